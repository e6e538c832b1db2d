"""A form's row for each setting. A change holds at once, which is what makes the preview live."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from parlour.core.validation import MAX_NAME
from parlour.store.preferences.choices import PAUSES
from parlour.store.preferences.shelf import decks_to_choose, themes_to_choose
from parlour.tui.kit.app_protocol import Parlour
from parlour.tui.kit.fields import ChoiceField, Field, Text

Options = Sequence[tuple[Any, str]]
ON_OFF: Options = ((False, "off"), (True, "on"))


class _SettingRow(NamedTuple):
    label: str
    meaning: str
    options: Options = ON_OFF
    """Empty for a theme or a deck, whose options are the files that can be found."""


_ROWS = {
    "theme": _SettingRow("Theme", "Colours for the table and the cards.", ()),
    "deck": _SettingRow(
        "Deck", "How the cards look in the games that can be played with pictures.", ()
    ),
    "childrens_deck": _SettingRow(
        "Children's deck", "The pictures in games for little ones. Nobody else's cards change.", ()
    ),
    "pace": _SettingRow(
        "Pace", "How long the bots take over each move.", [(pace, pace) for pace in PAUSES]
    ),
    "hand_order": _SettingRow(
        "Hand order",
        "How your hand is sorted, until you change that at the table.",
        (
            ("meld", "by meld"),
            ("suit", "by suit"),
            ("rank", "by rank"),
            ("hand", "as I arrange it"),
        ),
    ),
    "tracker": _SettingRow(
        "Card tracker",
        "Keep all 52 cards on the table, as seen from your seat, where there is room.",
    ),
    "discard_guard": _SettingRow(
        "Discard guard", "Ask before discarding a card that could be laid."
    ),
    "auto_pair": _SettingRow(
        "Pairing",
        "Finding the pairs is how children learn to match.",
        ((False, "find your own"), (True, "automatic")),
    ),
    "open_hands": _SettingRow(
        "Open hands",
        "In the children's games, people at one keyboard see each other's cards, with no curtain.",
    ),
    "motion": _SettingRow("Motion", "Cards glide, and the children's games have celebrations."),
    "bell": _SettingRow("Bell", "Ring the terminal's bell when it is your turn."),
    "chat": _SettingRow("Talk", "Show what the others say at shared tables and in the lobby."),
    "glyphs": _SettingRow(
        "Characters",
        "Choose ASCII if the suits or the lines look wrong.",
        (("auto", "automatic"), ("unicode", "Unicode"), ("ascii", "ASCII")),
    ),
}
SETTINGS = ("name", *_ROWS)


def setting_field(app: Parlour, name: str, then: Callable[[], object] = lambda: None) -> Field:
    """The field that changes a setting, and calls `then` after each change."""

    def change(value: Any) -> None:
        app.change_settings(**{name: value})
        then()

    value = getattr(app.profile.settings, name)
    if name == "name":
        meaning = "What you are called at a new table. Type to change it, and Enter keeps it."
        return Text("Name", meaning, value, MAX_NAME, change)
    row = _ROWS[name]
    options = row.options or _files_to_choose(app, name)
    return ChoiceField(row.label, row.meaning, options, value, change)


def _files_to_choose(app: Parlour, setting: str) -> Options:
    shelf = themes_to_choose() if setting == "theme" else decks_to_choose()
    app.warn_once(shelf.problems)
    return list(shelf.titles.items())
