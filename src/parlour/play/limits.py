"""What a guest or a stranger may ask of the server. docs/hosting.md lists the same figures."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

_KIB = 1024
_MIB = 1024 * _KIB


class Rate(NamedTuple):
    each_second: float
    at_once: float


class Limits(NamedTuple):
    connections: int = 100
    logins_at_once: int = 16
    """From one address."""
    login_seconds: float = 300
    """Enough to check a fingerprint and type six words on a phone."""
    passwords_a_connection: int = 3
    keys_a_connection: int = 20
    failures_a_name: int = 6
    """From one address, so that a stranger cannot lock a guest out."""
    failures_an_address: int = 30
    failure_seconds: float = 600
    tables_a_guest: int = 5
    own_matches: int = 200
    own_bytes: int = 32 * _MIB
    """Of a guest's own matches, together."""
    talk: Rate = Rate(0.4, 4)
    nudge_seconds: float = 10
    idle_seconds: float = 30
    stand_in_seconds: float = 60
    """How long someone who is connected may hold a table up before a bot may stand in."""
    notify_seconds: float = 120
    """How long a match waits for someone who is not at its table before they are told."""
    guests_with_motion: int = 10
    """With more at the tables, cards stop gliding. A glide costs each viewer seven frames."""
    columns: int = 250
    rows: int = 80
    keys: Rate = Rate(40, 120)
    typed_bytes: Rate = Rate(4 * _KIB, 32 * _KIB)
    link_bytes: Rate = Rate(16 * _KIB, 128 * _KIB)
    painted_bytes: Rate = Rate(64 * _KIB, 512 * _KIB)
    """Bytes stand for the work of painting them. Past this, a guest's keys wait."""
    queued_bytes: int = _MIB
    keepalive_seconds: float = 10
    keepalives_missed: int = 2


class Allowance:
    """An amount that fills at a steady rate, up to what may be spent at once."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = monotonic) -> None:
        self._rate = rate
        self._clock = clock
        self._left = rate.at_once
        self._filled_at = clock()

    def _fill(self) -> None:
        now = self._clock()
        earned = (now - self._filled_at) * self._rate.each_second
        self._left = min(self._left + earned, self._rate.at_once)
        self._filled_at = now

    def spend(self, amount: float = 1) -> bool:
        """Spends the amount if there is enough, and says whether there was."""
        self._fill()
        if amount > self._left:
            return False
        self._left -= amount
        return True

    def borrow(self, amount: float) -> float:
        """Spends the amount even if there is too little, and returns the seconds to pay it back.

        A debt is never more than one second's worth.
        """
        self._fill()
        self._left = max(self._left - amount, -self._rate.each_second)
        return max(-self._left / self._rate.each_second, 0)
