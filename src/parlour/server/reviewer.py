"""The one process that does every guest's reviews and puzzles.

A thread would take half of the interpreter's time from the tables.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import redirect_stderr, suppress
from functools import cache
from threading import Thread
from typing import TypeVar

from parlour.core.errors import ParlourError, Refusal
from parlour.play.background import write_fault_to_journal

T = TypeVar("T")

_LOW_PRIORITY = 10


async def run_in_reviewer(work: Callable[[], T]) -> T:
    """The result of the work. Whatever goes wrong is raised as a ParlourError.

    A process that has died is replaced, and the work is tried once more.
    """
    try:
        with suppress(BrokenExecutor):
            return await _submit(work)
        return await _submit(work)
    except ParlourError:
        raise
    except Exception as error:
        await write_fault_to_journal("The reviewer", error)
        raise Refusal("The server could not work that out. The host's journal says why.") from None


async def _submit(work: Callable[[], T]) -> T:
    # Starting a process hands it `sys.stderr`, which is no real file while the host's app runs.
    with redirect_stderr(sys.__stderr__):
        pool = _pool()
    try:
        with redirect_stderr(sys.__stderr__):
            future = pool.submit(work)
        return await asyncio.wrap_future(future)
    except BrokenExecutor:
        _pool.cache_clear()
        raise


@cache
def _pool() -> Executor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)


def _start() -> None:
    """Runs first in the new process."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_LOW_PRIORITY)
    Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
