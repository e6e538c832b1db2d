"""Counts wrong passwords and links, to shut out whoever is guessing."""

from collections import deque
from collections.abc import Callable
from math import ceil
from time import monotonic
from typing import NamedTuple

from parlour.play.limits import Limits

_MOST_REMEMBERED = 10_000


class FailedLogin(NamedTuple):
    at: float
    address: str
    login: str


class FailedLogins:
    def __init__(self, limits: Limits, clock: Callable[[], float] = monotonic) -> None:
        self._limits = limits
        self._clock = clock
        self._failures: deque[FailedLogin] = deque(maxlen=_MOST_REMEMBERED)

    def add(self, address: str, login: str) -> None:
        self._failures.append(FailedLogin(self._clock(), address, login))

    def add_once(self, address: str, guess: str) -> None:
        """Records a failure in place of any earlier one with the same guess from that address."""
        self.forgive(address, guess)
        self.add(address, guess)

    def forgive(self, address: str, login: str) -> None:
        kept = [one for one in self._failures if one.address != address or one.login != login]
        self._failures = deque(kept, _MOST_REMEMBERED)

    def minutes_to_wait(self, address: str, login: str) -> int:
        """How long this address must wait before it tries this login. 0 if it need not."""
        failures = [one for one in self._failures if one.address == address and one.login == login]
        for_this_login = self._minutes_until_fewer(failures, self._limits.failures_a_name)
        return max(for_this_login, self.lockout_minutes(address))

    def lockout_minutes(self, address: str) -> int:
        """How long this address must wait before it tries anything. 0 if it need not."""
        failures = [one for one in self._failures if one.address == address]
        return self._minutes_until_fewer(failures, self._limits.failures_an_address)

    def _minutes_until_fewer(self, failures: list[FailedLogin], most: int) -> int:
        if len(failures) < most:
            return 0
        wears_off_at = failures[-most].at + self._limits.failure_seconds
        return max(ceil((wears_off_at - self._clock()) / 60), 0)
