"""`serve` and `host` as real processes, on a free port of the loopback address."""

import asyncio
import os
import re
from contextlib import asynccontextmanager, suppress

from parlour.server.address import Addresses
from tests.command_line import PROGRAM
from tests.server.hosting import PATIENCE, until


async def start(*command, **streams):
    pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
    return await asyncio.create_subprocess_exec(*command, **pipes | streams)


async def _stop(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()


@asynccontextmanager
async def serving(host, *options):
    """Gives the process, whose `said` is what it printed as it opened."""
    process = await start(*PROGRAM, "serve", "--port", "0", *options)
    try:
        said = await asyncio.wait_for(process.stdout.readuntil(b"Only this machine"), PATIENCE)
        process.said = said.decode()
        host.port = int(re.search(r"listening on 127\.0\.0\.1 port (\d+)", process.said)[1])
        yield process
    finally:
        await _stop(process)


@asynccontextmanager
async def hosting_in_a_terminal(host):
    """Runs `parlour host` on a pseudo-terminal, which Windows does not have."""
    ours, theirs = os.openpty()
    loop = asyncio.get_running_loop()
    loop.add_reader(ours, os.read, ours, 65536)
    terminal = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = os.environ | {"TERM": "xterm-256color"}
    process = await start(*PROGRAM, "host", "--port", "0", env=environment, **terminal)
    try:
        await until(host.folder.address.exists)
        host.port = Addresses.read(host.folder.address).port
        yield process
    finally:
        await _stop(process)
        loop.remove_reader(ours)
        os.close(ours)
        os.close(theirs)
