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
from parlour.server.address import Address
from parlour.server.folder import ServerFolder, only_process
from parlour.server.server import Server
from parlour.tui.shell import share_the_interpreter
from parlour.tui.terminal.textual_internals import let_go_of_painted_rows

Opened = Callable[[Server, Address], object]
_SECONDS_TO_COUNT_MATCHES = 0.5


@contextmanager
def prepared(folder: ServerFolder, limits: Limits, journal: logging.Handler) -> Iterator[Server]:
    """A server that has its folder to itself, and is not listening yet."""
    folder.prepare()
    with (
        only_process(
            folder.path / "serve.lock", f"Another Parlour is already hosting from {folder.path}"
        ),
        _journal_to(journal),
    ):
        server = Server(folder, limits)
        server.guest_list.read()  # A damaged list is better reported now than at the first login.
        _warm_up()
        yield server


def run(folder: ServerFolder, address: Address, limits: Limits, opened: Opened) -> None:
    with prepared(folder, limits, logging.StreamHandler(sys.stderr)) as server:
        asyncio.run(_serve(server, address, opened))


@contextmanager
def _journal_to(printer: logging.Handler) -> Iterator[None]:
    """Written from a thread, so that a paused terminal or a full pipe stops no table."""
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    handler, listener = QueueHandler(queue), QueueListener(queue, printer)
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
        await asyncio.wait([server.loading], timeout=_SECONDS_TO_COUNT_MATCHES)
        opened(server, address)
        await stopping.wait()
    finally:
        await server.close()
