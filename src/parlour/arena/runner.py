"""Plays a plan's matches, in this process or in several."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from ctypes import c_bool
from itertools import islice
from threading import Thread
from typing import Any

from parlour.arena import outside
from parlour.arena.bout import Outcome, play_bout
from parlour.arena.plan import Plan
from parlour.core.errors import ParlourError

_MOST_JOBS = 61 if sys.platform == "win32" else sys.maxsize
"""Windows can wait on no more processes at once."""
_HANG_UP = [] if sys.platform == "win32" else [signal.SIGHUP]

_called_off = c_bool(False)
"""Whether the run has been abandoned. A worker shares it with the parent."""


class _CalledOff(Exception):
    """Abandons the match that a worker is playing."""


def outcomes(plan: Plan, jobs: int = 1) -> Generator[Outcome, None, None]:
    """Yields each outcome as its match finishes. Closing it abandons those that are under way."""
    jobs = min(jobs, plan.matches, _MOST_JOBS)
    try:
        # By default these signals would end this process and leave its outside bots running.
        with _handling(_ending_signals(), lambda number, _: sys.exit(128 + number)):
            if jobs > 1:
                yield from _in_workers(plan, jobs)
            else:
                yield from (_play(plan, number) for number in range(plan.matches))
    except BrokenExecutor:
        message = "A worker process was killed, perhaps for lack of memory. Try fewer --jobs."
        raise ParlourError(message) from None


def _in_workers(plan: Plan, jobs: int) -> Iterator[Outcome]:
    # Forking is unsafe once the progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    called_off = context.RawValue(c_bool, False)
    numbers = iter(range(plan.matches))
    # A pool starts a helper that tidies up after it, which must outlive a hang-up to do so.
    with _handling(_HANG_UP, signal.SIG_IGN):
        pool = ProcessPoolExecutor(jobs, context, _start_worker, (called_off,))

    def start(count: int) -> set[Future[Outcome]]:
        return {pool.submit(_play, plan, number) for number in islice(numbers, count)}

    with pool:
        try:
            # Workers inherit this from birth, so that Ctrl+C is the parent's business alone.
            with _handling([signal.SIGINT], signal.SIG_IGN):
                running = start(2 * jobs)
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                running |= start(len(done))
                yield from (future.result() for future in done)
        finally:
            called_off.value = True


def _ending_signals() -> list[int]:
    """The signals that end a run, apart from any that `nohup` has had ignored."""
    numbers = (signal.SIGTERM, *_HANG_UP)
    return [number for number in numbers if signal.getsignal(number) is not signal.SIG_IGN]


@contextmanager
def _handling(
    numbers: Iterable[int], handler: Callable[[int, Any], object] | signal.Handlers
) -> Iterator[None]:
    """Handles the signals in this way for the length of a `with` block."""
    before = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, usual in before.items():
            signal.signal(number, usual)


def _start_worker(called_off: c_bool) -> None:
    global _called_off
    _called_off = called_off
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in _ending_signals():
        signal.signal(number, _leave)
    Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _leave()


def _leave(*_: object) -> None:
    outside.kill_all()
    os._exit(1)


def _check_called_off() -> None:
    if _called_off.value:
        raise _CalledOff


def _play(plan: Plan, number: int) -> Outcome:
    _check_called_off()
    return play_bout(plan, number, _check_called_off)
