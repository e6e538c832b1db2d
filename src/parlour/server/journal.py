"""The server's account of itself, for the host. Paths and faults go here, and never to a guest."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

from parlour.core.text import printable
from parlour.store import crash

_LOGGER = logging.getLogger("parlour.server")


def note(message: str) -> None:
    _LOGGER.info("%s", printable(message))


async def note_fault(where: str, error: BaseException) -> None:
    filed = (await asyncio.to_thread(crash.report, error, None)).split("\n")[-1]
    note(f"{where} stopped on a fault ({type(error).__name__}). {filed}")


@contextmanager
def journal_on_standard_error() -> Iterator[None]:
    """Written from a thread, so that a paused terminal or a full pipe stops no table."""
    queue: SimpleQueue[logging.LogRecord] = SimpleQueue()
    printer, handler = logging.StreamHandler(sys.stderr), QueueHandler(queue)
    printer.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    listener = QueueListener(queue, printer)
    _LOGGER.setLevel(logging.INFO)
    _LOGGER.addHandler(handler)
    listener.start()
    try:
        yield
    finally:
        _LOGGER.removeHandler(handler)
        listener.stop()
