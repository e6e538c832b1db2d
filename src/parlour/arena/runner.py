"""Plays a plan's matches, in this process or in several."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from ctypes import c_bool
from itertools import islice
from threading import Thread

from parlour.arena.bout import Bout, Outcome
from parlour.arena.plan import Plan
from parlour.core.errors import ParlourError

_called_off = c_bool(False)
"""In a worker, shared with the parent."""


class _CalledOff(Exception):
    pass


def outcomes(plan: Plan, jobs: int = 1) -> Generator[Outcome, None, None]:
    """As the matches finish. Closing the generator abandons those that are under way."""
    jobs = min(jobs, plan.matches)
    if jobs == 1:
        yield from (_play(plan, number) for number in range(plan.matches))
        return
    try:
        yield from _in_workers(plan, jobs)
    except BrokenExecutor:
        raise ParlourError("A worker process was killed, perhaps for lack of memory. Try fewer --jobs.") from None


def _in_workers(plan: Plan, jobs: int) -> Iterator[Outcome]:
    # Forking is unsafe once the progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    called_off = context.RawValue(c_bool, False)
    numbers = iter(range(plan.matches))
    running: set[Future[Outcome]] = set()
    with ProcessPoolExecutor(jobs, context, _start_worker, (called_off,)) as pool:
        try:
            with _interrupts_ignored():
                running = {pool.submit(_play, plan, number) for number in islice(numbers, 2 * jobs)}
            while running:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                running |= {pool.submit(_play, plan, number) for number in islice(numbers, len(done))}
                yield from (future.result() for future in done)
        finally:
            called_off.value = True


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """Workers inherit this from birth, so that Ctrl+C is the parent's business alone."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _start_worker(called_off: c_bool) -> None:
    global _called_off
    _called_off = called_off
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _heed() -> None:
    if _called_off.value:
        raise _CalledOff


def _play(plan: Plan, number: int) -> Outcome:
    _heed()
    return Bout(plan, number).play(_heed)
