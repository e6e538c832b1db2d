"""What one guest, or one stranger, may ask of the server. docs/hosting.md lists the same figures."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple


class Rate(NamedTuple):
    each_second: float
    at_once: float


class Limits(NamedTuple):
    connections: int = 100
    logins_at_once: int = 16
    """From one address."""
    login_seconds: float = 60
    passwords_a_connection: int = 3
    keys_a_connection: int = 20
    failures_a_name: int = 6
    """From one address, so that a stranger cannot lock a guest out."""
    failures_an_address: int = 30
    failure_seconds: float = 600
    tables_a_guest: int = 5
    own_matches: int = 200
    own_bytes: int = 32 << 20
    """Of a guest's own matches, together."""
    talk: Rate = Rate(0.4, 4)
    nudge_seconds: float = 10
    idle_seconds: float = 30
    stand_in_seconds: float = 60
    """How long someone who is connected may hold a table up before a bot can be asked to stand in."""
    guests_with_motion: int = 10
    """With more at the tables, cards stop gliding: a glide costs seven frames for everyone who sees it."""
    columns: int = 250
    rows: int = 80
    keys: Rate = Rate(40, 120)
    typed_bytes: Rate = Rate(4 << 10, 32 << 10)
    link_bytes: Rate = Rate(16 << 10, 128 << 10)
    painted_bytes: Rate = Rate(64 << 10, 512 << 10)
    """Bytes stand for the work of painting them. Past this, a guest's keys wait."""
    queued_bytes: int = 1 << 20
    keepalive_seconds: float = 10
    keepalives_missed: int = 2


class Allowance:
    """Fills at a steady rate, up to what may be spent at once."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._left, self._filled_at = rate.at_once, clock()

    def _fill(self) -> None:
        now = self._clock()
        self._left = min(
            self._left + (now - self._filled_at) * self._rate.each_second, self._rate.at_once
        )
        self._filled_at = now

    def spend(self, amount: float = 1) -> bool:
        """False, with nothing spent, if there is not enough."""
        self._fill()
        enough = amount <= self._left
        self._left -= amount * enough
        return enough

    def borrow(self, amount: float) -> float:
        """Spends it whatever is left, and returns the seconds until the debt is paid: one at most."""
        self._fill()
        self._left = max(self._left - amount, -self._rate.each_second)
        return max(-self._left / self._rate.each_second, 0)
