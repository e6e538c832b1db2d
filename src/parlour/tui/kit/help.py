"""The pages of help: the keys as they are bound now, and the rules in force."""

from collections.abc import Sequence

from parlour.core.house_rules import HouseRules
from parlour.core.manifest import Game
from parlour.games import GAMES
from parlour.store.preferences.keys import (
    CATALOGUE,
    EVERYWHERE,
    HAND,
    PHONE_KEYS,
    Keymap,
    commands_in,
    shown_key,
)
from parlour.tui.kit.page import Chapter

_RULINGS = "These rules come from two family rule sheets. A ruling fills a gap that they left."
_MENUS = (("↑ ↓", "Choose"), ("← →", "Change a value"), ("enter", "Go"))
_MOUSE = (
    ("click", "A choice, a tab or a key below"),
    ("click ≡ ‹", "The menu, or back"),
    ("wheel", "Scroll a list"),
)
_MOUSE_AT_A_TABLE = (
    ("click card", "Go to it; again to mark it"),
    ("click pile", "Take from it, or play to it"),
    ("drag card", "Play it there, or reorder"),
)


def _rows(rows: Sequence[tuple[str, str]]) -> str:
    return "\n".join(f"{keys}\t{does}" for keys, does in rows)


def keys_chapter(
    keymap: Keymap, commands: Sequence[str], first: Sequence[tuple[str, str]] = (), game: str = ""
) -> Chapter:
    sections = list(first)
    shown = {
        one.id: one
        for one in sorted(CATALOGUE, key=lambda one: one.where == game)
        if one.id in commands
    }
    for place in dict.fromkeys(shown[name].where for name in commands):
        names = [name for name in commands if shown[name].where == place]
        rows = [(" ".join(map(shown_key, keymap.keys[name])), shown[name].does) for name in names]
        ranks = [("a 2-9 t j q k", "Go to a card of that rank")] if place == HAND else []
        sections.append((place, _rows(ranks + rows)))
    mouse = _MOUSE_AT_A_TABLE * ("mark" in commands) + _MOUSE
    phone = [(key, f"The same as {shown_key(lacking)}") for key, lacking in PHONE_KEYS.items()]
    return Chapter(
        "Keys",
        [*sections, ("With a mouse, or by touch", _rows(mouse)), ("On a phone", _rows(phone))],
    )


def rules_chapter(title: str, game: Game, rules: HouseRules, players: int) -> Chapter:
    differences = "\n".join(f"· {line}" for line in rules.differences(players))
    return Chapter(
        title,
        [
            *[("Different at this table", differences)] * bool(differences),
            *game.engine.explain(rules),
            ("Rulings", _RULINGS),
        ],
    )


def general_help(keymap: Keymap) -> list[Chapter]:
    usual = (
        rules_chapter(game.title, game, game.rules_for({}, game.usual_players), game.usual_players)
        for game in GAMES.values()
    )
    return [keys_chapter(keymap, commands_in(EVERYWHERE), [("In a menu", _rows(_MENUS))]), *usual]
