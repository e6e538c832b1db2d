"""The key bar as buttons, which a touch screen shows at the size of a thumb."""

from typing import TypedDict

from parlour.tui.kit.page import Page
from parlour.tui.paint.bars import CHOOSE
from parlour.tui.paint.canvas import KeyHint, Spot

_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_FIRST_OF_A_PAIR = {"←→": "left", "↑↓": "up"}


class TouchButton(TypedDict):
    label: str
    key: str
    is_general: bool
    """General buttons have a row of their own, so that they keep their places."""
    types: bool
    """Whether it opens a text field."""


def buttons_for(page: Page) -> list[TouchButton]:
    """A button for each key that the page offers."""

    def key_for(command: str) -> str:
        return page.keymap.keys[command][0]

    labels: dict[str, str] = {}
    for hint in page.canvas_widget.canvas.key_hints:
        labels |= _labels(hint)
    # A tab closes without a button, and the cheers are on the talk line.
    for unwanted in (*page.keymap.keys["quit"], "q", key_for("cheer")):
        labels.pop(unwanted, None)

    if page.is_modal:
        labels.setdefault("escape", "back")
        if page.takes_text:
            labels.setdefault("enter", "go")
    elif not page.parlour.is_locked:
        labels.setdefault(key_for("palette"), "more")
        if "talk" in page.commands():
            labels.setdefault(key_for("talk"), "talk")

    general = ["left", "right", "escape", *map(key_for, ("back", "talk", "help", "palette"))]
    general_keys = [key for key in dict.fromkeys(general) if key in labels]
    other_keys = [key for key in labels if key not in general]
    return [
        TouchButton(
            label=labels[key],
            key=key,
            is_general=key in general,
            types=page.leads_to_typing(Spot("key", key)),
        )
        for key in (*other_keys, *general_keys)
    ]


def _labels(hint: KeyHint) -> dict[str, str]:
    """The label for a hint's key, or for each key of a pair such as the arrows."""
    # A finger chooses a row by tapping it.
    if hint.click is None or (hint.keys, hint.does) == (CHOOSE.keys, CHOOSE.does):
        return {}
    onwards = hint.click
    backwards = hint.click_first or _FIRST_OF_A_PAIR.get(hint.keys)
    if backwards is None:
        return {onwards: hint.does}
    if (backwards, onwards) == ("left", "right"):
        return {key: _ARROWS[key] for key in (backwards, onwards)}
    return {
        backwards: f"{_ARROWS.get(backwards, '‹')} {hint.does}",
        onwards: f"{hint.does} {_ARROWS.get(onwards, '›')}",
    }
