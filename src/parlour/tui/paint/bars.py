"""The bar along the top of a screen and the keys along the bottom."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region, clamp

from parlour.tui.look import ACCENT, CURSOR, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, clipped, width_of
from parlour.tui.paint.canvas import KeyHint as KeyHint

_ARROW_PAIRS = {"←→": "left", "↑↓": "up"}
_BUTTON = Ink("text", "table", "bold")
_NARROW_TITLE = 60
_NARROW_KEYS = 70
CHOOSE = KeyHint("↑↓", "choose", "down")


def paint_title(
    canvas: Canvas,
    title: str,
    detail: str = "",
    status: str = "",
    tabs: Sequence[str] = (),
    current: str = "",
) -> None:
    """Paints the top bar. A tap on its corner stands for Esc, which a phone lacks."""
    canvas.fill(band(canvas.area, 0, 1), "bar")
    end = canvas.width - 1
    if status:
        end = canvas.right(end, 0, clipped(status, canvas.width // 2), QUIET) - 2
    end = _paint_tabs(canvas, end, tabs, current)
    canvas.write(1, 0, "≡" if tabs else "‹", STRONG)
    x = canvas.write(3, 0, title, ACCENT, end - 4)
    canvas.spots["command", "back"] = Region(0, 0, x, 1)
    for part in filter(None, detail.split(" · ")):
        if x + width_of(part) + 4 <= end:
            x = canvas.write(x, 0, f" · {part}", TEXT)


def _paint_tabs(canvas: Canvas, end: int, tabs: Sequence[str], current: str) -> int:
    """Returns the column where the tabs start. In a narrow bar one shows, and leads to the next."""
    shown = {tab: f" {tab} " for tab in tabs}
    if current in tabs and canvas.width < _NARROW_TITLE:
        following = tabs[(tabs.index(current) + 1) % len(tabs)]
        shown = {following: f" {current} ›"}
    for tab, text in reversed(shown.items()):
        ink = CURSOR if tab == current or len(shown) == 1 else QUIET
        end = canvas.right(end, 0, text, ink)
        canvas.spots["tab", tab] = Region(end, 0, len(text), 1)
    return end


class _Worded(NamedTuple):
    """A hint as it is painted: a bright part and then a quiet one."""

    hint: KeyHint
    bright: str
    quiet: str


def _brief(hint: KeyHint) -> _Worded:
    """`m meld` becomes `meld` with its m bright. A key that a phone lacks becomes what it does."""
    if hint.keys[0] in "←→↑↓?":
        return _Worded(hint, hint.keys, "")
    if len(hint.keys) > 1:
        return _Worded(hint, hint.does, "")
    if hint.does.startswith(hint.keys):
        return _Worded(hint, hint.keys, hint.does[1:])
    return _Worded(hint, hint.keys, f" {hint.does}")


def paint_keys(canvas: Canvas, hints: Sequence[KeyHint], *, has_palette: bool = True) -> None:
    """Paints the bottom line of keys.

    Where room is short the hints are made brief, and then left out from the first. A tap on the end
    of the bar then lists them all, on a screen that has the palette.
    """
    canvas.key_hints = list(hints)
    y = canvas.height - 1
    room = canvas.width
    canvas.fill(band(canvas.area, y, 1), "bar")
    shown = [_Worded(hint, hint.keys, f" {hint.does}") for hint in hints]

    def needed() -> int:
        return sum(width_of(canvas.look.spelt(one.bright) + one.quiet) + 2 for one in shown) - 1

    if needed() > room and room < _NARROW_KEYS:
        shown = [_brief(hint) for hint in hints]
        if has_palette:
            room -= 3
            canvas.write(room + 1, y, "…", ACCENT)
            canvas.spots["command", "palette"] = Region(room, y, 3, 1)
    while shown and needed() > room:
        del shown[0]
    x = 0
    for one in shown:
        x = paint_hint(canvas, x, one.hint, one.bright, one.quiet)


def paint_hint(canvas: Canvas, x: int, hint: KeyHint, bright: str, quiet: str) -> int:
    """Paints one hint on the last row, with a space each side. Returns the column after it."""
    y = canvas.height - 1
    middle = canvas.write(x, y, f" {canvas.look.spelt(bright)}", ACCENT)
    end = canvas.write(middle, y, quiet, QUIET)
    end = canvas.write(end, y, " ")
    if hint.click:
        canvas.spots["key", hint.click] = Region(x, y, end - x, 1)
    if first := hint.click_first or _ARROW_PAIRS.get(hint.keys):
        canvas.spots["key", first] = Region(x, y, (middle - x + 1) // 2, 1)
    return end


def paint_buttons(canvas: Canvas, area: Region, labels: Sequence[str], chosen: int) -> None:
    """Paints a centred row of buttons, padded as far as the width allows."""
    spare = area.width - sum(len(label) + 1 for label in labels)
    padding = " " * clamp(spare // (2 * len(labels) or 1), 0, 2)
    texts = [f"{padding}{label}{padding}" for label in labels]
    x = area.x + max(area.width + 1 - sum(len(text) + 1 for text in texts), 0) // 2
    for at, text in enumerate(texts):
        canvas.spots["button", at] = Region(x, area.y, len(text), 1)
        x = canvas.write(x, area.y, text, CURSOR if at == chosen else _BUTTON) + 1


def paint_meter(
    canvas: Canvas, x: int, y: int, width: int, share: float, *, leading: bool = False
) -> None:
    """Paints a bar that is filled to a share between 0 and 1."""
    filled = max(min(round(width * share), width), 0)
    full, empty = "#." if canvas.look.ascii_only else "━─"
    x = canvas.write(x, y, full * filled, ACCENT if leading else STRONG)
    canvas.write(x, y, empty * (width - filled), QUIET)
