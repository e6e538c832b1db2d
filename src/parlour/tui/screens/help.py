"""The pages of help: the keys as they are bound now, and the rules in force."""

from collections.abc import Sequence

from parlour.core.house_rules import HouseRules
from parlour.core.manifest import Game
from parlour.games import GAMES
from parlour.store.preferences.keys import COMMANDS, EVERYWHERE, HAND, Keymap, commands_in, shown_key
from parlour.tui.screens.reader import Chapter

_RULINGS = "These rules come from two family rule sheets. A ruling fills a gap that they left."
_MENUS = (("↑ ↓", "Choose"), ("← →", "Change a value"), ("enter", "Go"))


def _rows(rows: Sequence[tuple[str, str]]) -> str:
    return "\n".join(f"  {keys:<15} {does}" for keys, does in rows)


def keys_chapter(keymap: Keymap, commands: Sequence[str], first: Sequence[tuple[str, str]] = ()) -> Chapter:
    sections = list(first)
    for place in dict.fromkeys(COMMANDS[name].where for name in commands):
        names = [name for name in commands if COMMANDS[name].where == place]
        rows = [(" ".join(map(shown_key, keymap.keys[name])), COMMANDS[name].does) for name in names]
        ranks = [("a 2…9 t j q k", "Go to a card of that rank")] if place == HAND else []
        sections.append((place, _rows(ranks + rows)))
    return Chapter("Keys", sections)


def rules_chapter(title: str, game: Game, rules: HouseRules) -> Chapter:
    return Chapter(title, [*game.engine.explain(rules), ("Rulings", _RULINGS)])


def general_help(keymap: Keymap) -> list[Chapter]:
    usual = (rules_chapter(game.title, game, game.rules_for({}, game.usual_players)) for game in GAMES.values())
    return [keys_chapter(keymap, commands_in(EVERYWHERE), [("In a menu", _rows(_MENUS))]), *usual]
