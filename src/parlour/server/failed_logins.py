"""Counts wrong passwords, to shut out whoever is guessing."""

from collections import deque
from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import NamedTuple

from parlour.play.limits import Limits


class Failure(NamedTuple):
    at: float
    address: str
    login: str


class FailedLogins:
    def __init__(self, limits: Limits, clock: Callable[[], float] = monotonic) -> None:
        self._limits, self._clock = limits, clock
        self._failures: deque[Failure] = deque(maxlen=10_000)

    def add(self, address: str, login: str) -> None:
        self._failures.append(Failure(self._clock(), address, login))

    def forgive(self, address: str, login: str) -> None:
        kept = [one for one in self._failures if (one.address, one.login) != (address, login)]
        self._failures = deque(kept, self._failures.maxlen)

    def minutes_to_wait(self, address: str, login: str) -> int:
        limits, since = self._limits, self._clock() - self._limits.failure_seconds
        from_there = [one for one in self._failures if one.address == address and one.at > since]
        as_them = [one for one in from_there if one.login == login]
        counts = ((from_there, limits.failures_an_address), (as_them, limits.failures_a_name))
        return max(
            (ceil((found[-most].at - since) / 60) for found, most in counts if len(found) >= most),
            default=0,
        )
