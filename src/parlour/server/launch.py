"""Runs the server until it is told to stop."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import suppress

from parlour.core.manifest import LEVELS
from parlour.games import GAMES
from parlour.server.address import Address
from parlour.server.folder import ServerFolder, only_process
from parlour.server.journal import journal_on_standard_error
from parlour.server.limits import Limits
from parlour.server.server import Server
from parlour.tui.app import share_the_interpreter
from parlour.tui.textual_internals import let_go_of_painted_rows

Opened = Callable[[Server, Address], object]


def run(folder: ServerFolder, address: Address, limits: Limits, opened: Opened) -> None:
    folder.prepare()
    busy = f"Another parlour serve is already using {folder.path}"
    with only_process(folder.path / "serve.lock", busy), journal_on_standard_error():
        server = Server(folder, limits)
        server.guest_list.read()  # A damaged list is better reported now than at the first login.
        _warm_up()
        asyncio.run(_serve(server, address, opened))


def _warm_up() -> None:
    """Loading a bot, or sweeping everything loaded for garbage, would later stall every table."""
    for game in GAMES.values():
        for level in LEVELS:
            game.bot(level)
    let_go_of_painted_rows()
    gc.collect()
    gc.freeze()
    # Each frame makes thousands of short-lived objects, which at the usual threshold set off sweep after sweep.
    gc.set_threshold(20_000, 2, 2)
    share_the_interpreter()


async def _serve(server: Server, wanted: Address, opened: Opened) -> None:
    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    address = await server.open(wanted)
    try:
        address.remember(server.folder.address)
        opened(server, address)
        await stopping.wait()
    finally:
        await server.close()
