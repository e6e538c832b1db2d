"""Which way a game was played: by one of its presets, or by rules of the family's own."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pydantic import Field

from parlour.core.manifest import LITTLE, PICTURE_PAIRS, Game, Preset
from parlour.core.match import Match
from parlour.core.validation import Strict
from parlour.games import GAMES

if TYPE_CHECKING:
    from parlour.store.preferences.mixes import Mixes

_LENGTH_RULES = frozenset({"target", "rounds"})
"""These only say when a match ends, so a shorter match at a preset is still that preset."""


class Ruleset(Strict):
    game: str = ""
    players: int = 0
    preset: str | None = None
    """The name of the game's own preset, or None for any other mix of house rules."""
    changes: dict[str, bool | int | str] = Field(default_factory=dict)
    """The rules that differ from the rule sheet's."""

    @property
    def key(self) -> str:
        """Text that is equal for matches of one game whose figures can be compared."""
        if self.preset is not None:
            return self.preset
        return json.dumps(_without(self.changes, _LENGTH_RULES), sort_keys=True)

    def title(self, mixes: "Mixes | None" = None) -> str:
        """The game and its preset in a few words, or the name of one of these mixes."""
        game = GAMES[self.game]
        if mixes is not None and (name := self._mix_among(mixes)):
            return name
        if self.preset is None:
            return f"Custom {_preset_title(game, self._nearest_preset())}"
        return _preset_title(game, self.preset)

    def differences(self) -> list[str]:
        """The changes in plain words, but for the length of the match."""
        described = GAMES[self.game].engine.house_rules.described()
        changes = _without(self.changes, _LENGTH_RULES)
        return [described[name].answer(value) for name, value in changes.items()]

    def _nearest_preset(self) -> str:
        """The fullest preset whose rules are all in force, which may be the rule sheet itself."""
        game = GAMES[self.game]
        played = {**game.rules_for({}, self.players).model_dump(), **self.changes}
        sizes = {}
        for name, preset in game.presets.items():
            sets = _without(preset.sets(self.players), _LENGTH_RULES)
            if sets.items() <= played.items():
                sizes[name] = len(sets)
        return max(sizes, key=sizes.__getitem__, default=next(iter(game.presets)))

    def _mix_among(self, mixes: "Mixes") -> str | None:
        game = GAMES[self.game]
        presets = mixes.presets(game)
        # A mix that only shortens a preset names just the matches of its own length.
        ways_to_compare = [frozenset[str]()]
        if self.preset is None:
            ways_to_compare.append(_LENGTH_RULES)
        name = _first_match(game, presets, self.changes, self.players, ways_to_compare)
        return None if name in game.presets else name


def ruleset_of(match: Match) -> Ruleset:
    game = match.game
    players = len(match.header.seats)
    changes = match.rules.changes(players)
    gentle_rules = {name for name, _ in game.gentle_rules}
    ways_to_compare = [frozenset[str](), _LENGTH_RULES, _LENGTH_RULES | gentle_rules]
    preset = _first_match(game, game.presets, changes, players, ways_to_compare)
    return Ruleset(game=game.name, players=players, preset=preset, changes=changes)


def _first_match(
    game: Game,
    presets: Mapping[str, Preset],
    changes: Mapping[str, Any],
    players: int,
    ways_to_compare: list[frozenset[str]],
) -> str | None:
    """The first preset with the same rules. Each way to compare is a set of rules to ignore."""
    usual = game.rules_for({}, players).model_dump()
    for ignored in ways_to_compare:
        played = _without({**usual, **changes}, ignored)
        for name, preset in presets.items():
            if _without({**usual, **preset.sets(players)}, ignored) == played:
                return name
    return None


def _without(rules: Mapping[str, Any], ignored: frozenset[str]) -> dict[str, Any]:
    return {name: value for name, value in rules.items() if name not in ignored}


def _preset_title(game: Game, name: str) -> str:
    """A title that makes sense in a list of all games' matches."""
    if name == next(iter(game.presets)):
        return game.title
    if name == LITTLE:
        return f"Little {game.title}"
    if name == PICTURE_PAIRS:
        return f"Picture {game.title}"
    title = game.presets[name].title
    is_an_adjective = " " not in title
    return f"{title} {game.title}" if is_an_adjective else title
