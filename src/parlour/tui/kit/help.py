"""The pages of help: the keys as they are bound now, and the rules in force."""

from collections.abc import Mapping, Sequence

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
from parlour.tui.kit.app_protocol import Chapter

_RULINGS = "These rules come from two family rule sheets. A ruling fills a gap that they left."
_MENUS = {"↑ ↓": "Choose", "← →": "Change a value", "enter": "Go"}
_RANKS = {"a 2-9 t j q k": "Go to a card of that rank"}
_MOUSE = {
    "click": "A choice, a tab or a key below",
    "click ≡ ‹": "The menu, or back",
    "wheel": "Scroll a list",
}
_MOUSE_AT_A_TABLE = {
    "click card": "Go to it; again to mark it",
    "click pile": "Take from it, or play to it",
    "drag card": "Play it there, or reorder",
}


def _columns(meanings: Mapping[str, str]) -> str:
    return "\n".join(f"{keys}\t{does}" for keys, does in meanings.items())


def keys_chapter(
    keymap: Keymap,
    commands: Sequence[str],
    first: Sequence[tuple[str, str]] = (),
    game: str = "",
    *,
    in_pictures: bool = False,
) -> Chapter:
    """The keys of some commands, by where they work. `first` are sections to put before them."""
    # Games may share a command, and then this game's own words for it are wanted.
    entries = {entry.id: entry for entry in CATALOGUE}
    entries |= {entry.id: entry for entry in CATALOGUE if entry.where == game}

    rows_by_place: dict[str, dict[str, str]] = {}
    for command in commands:
        entry = entries[command]
        has_rank_keys = entry.where == HAND and not in_pictures
        rows = rows_by_place.setdefault(entry.where, dict(_RANKS) if has_rank_keys else {})
        rows[" ".join(map(shown_key, keymap.keys[entry.id]))] = entry.does

    mouse = _MOUSE_AT_A_TABLE | _MOUSE if "mark" in commands else _MOUSE
    rows_by_place["With a mouse, or by touch"] = mouse
    rows_by_place["On a phone"] = {
        key: f"The same as {shown_key(lacking)}" for key, lacking in PHONE_KEYS.items()
    }
    sections = [(place, _columns(rows)) for place, rows in rows_by_place.items()]
    return Chapter("Keys", [*first, *sections])


def rules_chapter(
    title: str, game: Game, rules: HouseRules, players: int, *, in_pictures: bool = False
) -> Chapter:
    explain = game.engine.explain_in_pictures if in_pictures else game.engine.explain
    sections = [*explain(rules), ("Rulings", _RULINGS)]
    if differences := "\n".join(f"· {line}" for line in rules.differences(players)):
        sections.insert(0, ("Different at this table", differences))
    return Chapter(title, sections)


def general_help(keymap: Keymap) -> list[Chapter]:
    """The keys that work everywhere, and the usual rules of each game."""
    chapters = [keys_chapter(keymap, commands_in(EVERYWHERE), [("In a menu", _columns(_MENUS))])]
    for game in GAMES.values():
        usual_rules = game.rules_for({}, game.usual_players)
        chapters.append(rules_chapter(game.title, game, usual_rules, game.usual_players))
    return chapters
