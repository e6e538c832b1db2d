from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from parlour.core.engine import RoundResult, V
from parlour.core.voice import Voice
from parlour.store.preferences.theme import Deck


@dataclass(frozen=True)
class Scene(Generic[V]):
    """All that a table screen shows. Play, replay and SSH guests differ only in how they come by it."""

    view: V
    voice: Voice
    results: Sequence[RoundResult]
    deck: Deck | None = None
    tags: Mapping[int, str] = field(default_factory=dict)
    """A word beside a name, such as a bot's level or "away"."""

    @property
    def seats(self) -> range:
        return range(len(self.view.hand_sizes))

    @property
    def others(self) -> list[int]:
        """In the order that they play after this seat."""
        seats, own = list(self.seats), self.view.seat
        return seats if own is None else seats[own + 1 :] + seats[:own]
