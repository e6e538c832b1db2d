"""Work that goes on beside the players' screens, and the server's journal."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar

from parlour.core.text import printable
from parlour.store import crash

T = TypeVar("T")

# Each kind of slow work has threads of its own, so that a move never queues behind a bot.
LOG_WRITERS = ThreadPoolExecutor(4, "logs")
SMALL_FILES = ThreadPoolExecutor(1, "settings")
BLOCKING_WORK = ThreadPoolExecutor(1, "blocking")
THINKER = ThreadPoolExecutor(1, "bots")
COACH = ThreadPoolExecutor(1, "coach")

JOURNAL = logging.getLogger("parlour.server")
"""For the host. Paths and faults go here, and never to a guest."""

_running: set[asyncio.Task[None]] = set()


def write_to_journal(message: str) -> None:
    """Writes a line in the journal."""
    JOURNAL.info("%s", printable(message))


async def write_fault_to_journal(where: str, error: BaseException) -> None:
    """Saves the traceback in a file, and names that file in the journal."""
    filed = await asyncio.to_thread(crash.file_traceback, error)
    write_to_journal(f"{where} stopped on a fault ({type(error).__name__}). {filed}")


async def off_the_loop(workers: Executor, work: Callable[[], T]) -> T:
    """The result of work that is done in one of those threads."""
    return await asyncio.get_running_loop().run_in_executor(workers, work)


def spawn(what: str, work: Callable[[], Coroutine[Any, Any, object]]) -> asyncio.Task[None]:
    """Starts a task whose faults go to the journal.

    It runs in an empty context, because the caller's refers to an app, which it would keep alive.
    """

    async def guarded() -> None:
        try:
            await work()
        except Exception as error:
            await write_fault_to_journal(what, error)

    task = asyncio.get_running_loop().create_task(guarded(), name=what, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard, context=Context())
    return task
