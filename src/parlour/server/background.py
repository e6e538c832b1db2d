"""Work that goes on beside the guests' apps."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar

from parlour.server.journal import note_fault

T = TypeVar("T")

# Each kind of slow work has threads of its own, so that a move never queues behind a password or a bot.
LOG_WRITERS = ThreadPoolExecutor(4, "logs")
PASSWORD_CHECKER = ThreadPoolExecutor(1, "passwords")
SETTINGS_KEEPER = ThreadPoolExecutor(1, "settings")
THINKER = ThreadPoolExecutor(1, "bots")

_running: set[asyncio.Task[None]] = set()


async def off_the_loop(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(threads, work)


def spawn(what: str, work: Callable[[], Coroutine[Any, Any, object]]) -> asyncio.Task[None]:
    """In an empty context: the caller's names a guest's app, which the task would keep alive."""

    async def guarded() -> None:
        try:
            await work()
        except Exception as error:
            await note_fault(what, error)

    task = asyncio.get_running_loop().create_task(guarded(), name=what, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard, context=Context())
    return task
