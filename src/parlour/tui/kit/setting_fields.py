"""A form's row for each setting. A change holds at once, which is what makes the preview live."""

from collections.abc import Callable, Sequence
from typing import Any

from parlour.core.validation import MAX_NAME
from parlour.store.preferences.choices import PAUSES, STANDARD_DECK
from parlour.store.preferences.shelf import (
    deck_files,
    load_deck,
    load_each,
    load_theme,
    theme_files,
)
from parlour.tui.kit.fields import ChoiceField, Field, Text
from parlour.tui.kit.page import Parlour

Options = Sequence[tuple[Any, str]]
ON_OFF: Options = ((False, "off"), (True, "on"))
_DESCRIBED: dict[str, tuple[str, str, Options]] = {
    "theme": ("Theme", "Colours for the table and the cards.", ()),
    "deck": ("Deck", "How the cards look in the games that can be played with pictures.", ()),
    "childrens_deck": (
        "Children's deck",
        "The pictures in games for little ones. Nobody else's cards change.",
        (),
    ),
    "pace": ("Pace", "How long the bots take over each move.", [(pace, pace) for pace in PAUSES]),
    "hand_order": (
        "Hand order",
        "How your hand is sorted, until you change that at the table.",
        (
            ("meld", "by meld"),
            ("suit", "by suit"),
            ("rank", "by rank"),
            ("hand", "as I arrange it"),
        ),
    ),
    "tracker": (
        "Card tracker",
        "Keep all 52 cards on the table, as seen from your seat, where there is room.",
        ON_OFF,
    ),
    "discard_guard": ("Discard guard", "Ask before discarding a card that could be laid.", ON_OFF),
    "auto_pair": (
        "Pairing",
        "Finding the pairs is how children learn to match.",
        ((False, "find your own"), (True, "automatic")),
    ),
    "open_hands": (
        "Open hands",
        "In the children's games, people at one keyboard see each other's cards, with no curtain.",
        ON_OFF,
    ),
    "motion": ("Motion", "Cards glide from place to place.", ON_OFF),
    "bell": ("Bell", "Ring the terminal's bell when it is your turn.", ON_OFF),
    "chat": ("Talk", "Show what the others say at shared tables and in the lobby.", ON_OFF),
    "glyphs": (
        "Characters",
        "Choose ASCII if the suits or the lines look wrong.",
        (("auto", "automatic"), ("unicode", "Unicode"), ("ascii", "ASCII")),
    ),
}
SETTINGS = ("name", *_DESCRIBED)


def setting_field(app: Parlour, name: str, then: Callable[[], object] = lambda: None) -> Field:
    def change(value: Any) -> None:
        app.change_settings(**{name: value})
        then()

    value = getattr(app.profile.settings, name)
    if name == "name":
        return Text(
            "Name",
            "What you are called at a new table. Type to change it, and Enter keeps it.",
            value,
            MAX_NAME,
            change,
        )
    label, meaning, options = _DESCRIBED[name]
    return ChoiceField(label, meaning, options or _from_the_shelf(app, name), value, change)


def _from_the_shelf(app: Parlour, kind: str) -> Options:
    if kind == "theme":
        themes, problems = load_each(list(theme_files()), load_theme)
        options = [(name, theme.title) for name, theme in themes.items()]
    else:
        decks, problems = load_each([STANDARD_DECK, *deck_files()], load_deck)
        options = [(name, deck.title if deck else "Playing cards") for name, deck in decks.items()]
    app.warn_once(problems)
    return options
