"""Opens a server: alone until it is told to stop, or beside the host's own screen."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

from parlour.core.manifest import LEVELS
from parlour.games import GAMES
from parlour.play.background import JOURNAL
from parlour.play.limits import Limits
from parlour.server.address import EVERY_ADDRESS, THIS_MACHINE, USUAL_PORT, Address, Addresses
from parlour.server.folder import ServerFolder, only_process
from parlour.server.options import HostingOptions
from parlour.server.server import Server
from parlour.tui.shell import share_the_interpreter
from parlour.tui.terminal.textual_internals import let_go_of_painted_rows

Opened = Callable[[Server, Address], object]
_SECONDS_TO_COUNT_MATCHES = 0.5


@contextmanager
def prepared(folder: ServerFolder, limits: Limits, journal: logging.Handler) -> Iterator[Server]:
    """A server that has its folder to itself, and is not listening yet."""
    folder.prepare()
    with only_process(folder.lock, _how_to_join(folder)), _journal_to(journal):
        server = Server(folder, limits)
        # This also reports a damaged list now, and not at the first login.
        folder.rename_old_homes(server.guest_list.read())
        _warm_up()
        yield server


def check_nobody_is_hosting(folder: ServerFolder) -> None:
    """Raises a ParlourError that says how to join a server that has the folder."""
    if folder.lock.exists():
        with only_process(folder.lock, _how_to_join(folder)):
            pass


def _how_to_join(folder: ServerFolder) -> str:
    address = Addresses.read(folder.address).listening
    if address.host == EVERY_ADDRESS:
        address = Address(THIS_MACHINE, address.port)
    return (
        "Another Parlour is already hosting from this folder. To play at its tables, "
        f"run parlour invite NAME --me, and then {address.for_guests().ssh_line('NAME')}"
    )


def run(folder: ServerFolder, options: HostingOptions, opened: Opened) -> None:
    """Serves until a signal stops it. `opened` is called once it listens."""
    with prepared(folder, options.limits, logging.StreamHandler(sys.stderr)) as server:
        asyncio.run(_serve(server, options, opened))


@contextmanager
def _journal_to(printer: logging.Handler) -> Iterator[None]:
    """Writes the journal from a thread, so that a paused terminal or a full pipe stops no table."""
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler = QueueHandler(queue)
    listener = QueueListener(queue, printer)
    printer.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    JOURNAL.setLevel(logging.INFO)
    JOURNAL.addHandler(handler)
    listener.start()
    try:
        yield
    finally:
        JOURNAL.removeHandler(handler)
        listener.stop()
        printer.close()


def _warm_up() -> None:
    """Loads the bots and settles the garbage collector, which would later stall every table."""
    for game in GAMES.values():
        for level in LEVELS:
            game.bot(level)
    let_go_of_painted_rows()
    gc.collect()
    gc.freeze()
    # A frame makes thousands of short-lived objects, which would set off sweep after sweep.
    gc.set_threshold(20_000, 2, 2)
    share_the_interpreter()


async def _serve(server: Server, options: HostingOptions, opened: Opened) -> None:
    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    port = USUAL_PORT if options.port is None else options.port
    server.public_url = options.public_url
    address = await server.open(Address(options.host or THIS_MACHINE, port), options.web_port)
    try:
        await asyncio.wait([server.loading], timeout=_SECONDS_TO_COUNT_MATCHES)
        opened(server, address)
        await stopping.wait()
    finally:
        await server.close()
