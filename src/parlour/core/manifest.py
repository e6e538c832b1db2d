"""What a game says of itself.

Its parts are named and not imported, so that each is loaded only when it is used.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from parlour.core.errors import ParlourError

if TYPE_CHECKING:
    from parlour.core.engine import Action, AnyEngine
    from parlour.core.house_rules import HouseRules

LEVELS = ("easy", "casual", "steady", "sharp", "expert")
"""The built-in bots, weakest first."""
DEFAULT_LEVEL = "steady"
LITTLE = "little"
"""The name of a game's preset for small children, which scripts rely on."""
PICTURE_PAIRS = "picture-pairs"
"""The name of the preset that the screens offer to small children."""

Bot = Callable[[Any], "Action"]
"""A function of a seat's view alone, so it cannot cheat."""


class Key(NamedTuple):
    """A command of the game's own. Its board has a method called `do_` and the id."""

    id: str
    keys: str
    does: str


class Preset(NamedTuple):
    title: str
    about: str
    sets: Callable[[int], Mapping[str, Any]] = lambda players: {}
    """The house rules that it changes, for so many players."""
    minutes: Callable[[int], int] | None = None
    """About how long a match takes, for so many players."""
    is_offered: bool = True
    """False for a preset that scripts can still name, but that forms leave out."""


class Parts(NamedTuple):
    """Each is `module:name`, or a whole module."""

    engine: str
    """An `Engine`: the rules."""
    bots: Mapping[str, str]
    """A `Bot` for each level."""
    board: str
    """A `Board`, for the full screen."""
    dialect: str
    """A `Dialect`, for line mode."""
    hint: str | None = None
    """A `Hinter`. Without one, a hint is the best bot's move."""
    judge: str | None = None
    """A `Judge`, for the review."""
    highlights: str | None = None
    """A `Highlighter`: the game's own moments, for replays and records."""


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    players: range
    usual_players: int
    parts: Parts
    presets: Mapping[str, Preset]
    daily_rules: Mapping[str, Any]
    """House rules that make a short match."""
    keys: tuple[Key, ...] = ()
    lessons: tuple[tuple[str, str], ...] = ()
    """The title of each, and its name among the bundled replays."""
    gentle_rules: tuple[tuple[str, Any], ...] = ()
    """House rules to propose when a picture deck shows that the players are small."""
    is_for_children: Callable[[Any], bool] = lambda rules: False
    """Whether a match by these rules is drawn with the children's deck."""
    setup_settings: tuple[str, ...] = ()
    """The settings that New game offers too. With "deck" among them, the game has picture decks."""

    @cached_property
    def engine(self) -> "AnyEngine":
        engine: AnyEngine = resolve_name(self.parts.engine)()
        return engine

    @property
    def has_levels(self) -> bool:
        """False for a game of pure chance, where every level plays alike."""
        return len(set(self.parts.bots.values())) > 1

    def deck_setting(self, rules: "HouseRules") -> str | None:
        """The setting that names the deck for a match by these rules, if the game has decks."""
        if "deck" not in self.setup_settings:
            return None
        return "childrens_deck" if self.is_for_children(rules) else "deck"

    def bot(self, label: str) -> Bot:
        """The built-in bot with that label, and the default for a label that is not a level."""
        bot: Bot = resolve_name(self.parts.bots[label if label in LEVELS else DEFAULT_LEVEL])
        return bot

    def rules_for(self, chosen: Mapping[str, Any], players: int) -> "HouseRules":
        """The chosen rules with every gap filled, or a ParlourError."""
        if players not in self.players:
            allowed = f"{self.players[0]} to {self.players[-1]} players"
            raise ParlourError(f"{self.title} is for {allowed}, not {players}")
        return self.engine.house_rules.for_table(chosen, players)
