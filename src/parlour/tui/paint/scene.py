"""What a table screen has to show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from parlour.core.engine import RoundResult, V
from parlour.core.voice import Voice
from parlour.store.preferences.theme import Deck


@dataclass(frozen=True)
class Scene(Generic[V]):
    """One seat's view, with the names and pictures to show it by. Play and replay both use it."""

    view: V
    voice: Voice
    results: Sequence[RoundResult]
    deck: Deck | None = None
    tags: Mapping[int, str] = field(default_factory=dict)
    """A word beside a name, such as a bot's level or "away"."""
    emblems: Sequence[int] = ()
    """Each seat's own picture. With none, the seats have them in order."""
    is_finished_early: bool = False
    """Whether the players ended the match by agreement, so that its leaders have not won."""

    @property
    def seats(self) -> range:
        return range(len(self.view.hand_sizes))

    @property
    def others(self) -> list[int]:
        """The other seats, in the order that they play after this one."""
        seats = list(self.seats)
        own = self.view.seat
        return seats if own is None else seats[own + 1 :] + seats[:own]

    def emblem(self, seat: int) -> int:
        return self.emblems[seat] if self.emblems else seat
