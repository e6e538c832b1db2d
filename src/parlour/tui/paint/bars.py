"""The bar along the top of a screen and the keys along the bottom."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from parlour.tui.look import ACCENT, CURSOR, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, clipped, width_of

_ARROW_PAIRS = {"←→": "left", "↑↓": "up"}


class KeyHint(NamedTuple):
    keys: str
    does: str
    click: str | None = None
    """The key that a click on it stands for."""
    click_first: str | None = None
    """For a pair other than the arrows: the key that its first half stands for."""


CHOOSE = KeyHint("↑↓", "choose", "down")


def paint_title(
    canvas: Canvas,
    title: str,
    detail: str = "",
    status: str = "",
    tabs: Sequence[str] = (),
    current: str = "",
) -> None:
    """Its corner stands for Esc, which a phone lacks. In a narrow bar one tab shows, and leads to the next."""
    canvas.fill(band(canvas.area, 0, 1), "bar")
    end = canvas.right(canvas.width - 1, 0, clipped(status, canvas.width // 2), QUIET) - 2 * bool(
        status
    )
    shown = {tab: f" {tab} " for tab in tabs}
    if current in tabs and canvas.width < 60:
        shown = {tabs[(tabs.index(current) + 1) % len(tabs)]: f" {current} ›"}
    for tab, text in reversed(shown.items()):
        end = canvas.right(end, 0, text, CURSOR if tab == current or len(shown) == 1 else QUIET)
        canvas.spots["tab", tab] = Region(end, 0, len(text), 1)
    canvas.write(1, 0, "≡" if tabs else "‹", STRONG)
    x = canvas.write(3, 0, title, ACCENT, end - 4)
    canvas.spots["command", "back"] = Region(0, 0, x, 1)
    for part in filter(None, detail.split(" · ")):
        if x + width_of(part) + 4 <= end:
            x = canvas.write(x, 0, f" · {part}", TEXT)


def _brief(hint: KeyHint) -> tuple[str, str]:
    """`m meld` becomes `meld` with its m lit, and a key that a phone lacks gives way to what it does."""
    if hint.keys[0] in "←→↑↓?":
        return hint.keys, ""
    if len(hint.keys) > 1:
        return hint.does, ""
    return (
        (hint.keys, hint.does[1:])
        if hint.does.startswith(hint.keys)
        else (hint.keys, f" {hint.does}")
    )


def paint_keys(canvas: Canvas, hints: Sequence[KeyHint]) -> None:
    """Where room is short they are made brief, and then left out from the first. The bar's end then opens them all."""
    y, room = canvas.height - 1, canvas.width
    canvas.fill(band(canvas.area, y, 1), "bar")
    texts = [(hint, hint.keys, f" {hint.does}") for hint in hints]

    def needed() -> int:
        return sum(width_of(canvas.look.spelt(lit) + rest) + 2 for _, lit, rest in texts) - 1

    if needed() > room and room < 70:
        texts, room = [(hint, *_brief(hint)) for hint in hints], room - 3
        canvas.write(room + 1, y, "…", ACCENT)
        canvas.spots["command", "palette"] = Region(room, y, 3, 1)
    while texts and needed() > room:
        del texts[0]
    x = 0
    for text in texts:
        x = paint_hint(canvas, x, *text)


def paint_hint(canvas: Canvas, x: int, hint: KeyHint, lit: str, rest: str) -> int:
    """On the last row, with a space each side. Returns the column after it."""
    y = canvas.height - 1
    middle = canvas.write(x, y, f" {canvas.look.spelt(lit)}", ACCENT)
    end = canvas.write(canvas.write(middle, y, rest, QUIET), y, " ")
    if hint.click:
        canvas.spots["key", hint.click] = Region(x, y, end - x, 1)
    if first := hint.click_first or _ARROW_PAIRS.get(hint.keys):
        canvas.spots["key", first] = Region(x, y, (middle - x + 1) // 2, 1)
    return end


def paint_buttons(canvas: Canvas, area: Region, labels: Sequence[str], chosen: int) -> None:
    padding = " " * max(
        min((area.width - sum(len(label) + 1 for label in labels)) // (2 * len(labels) or 1), 2), 0
    )
    texts = [f"{padding}{label}{padding}" for label in labels]
    x = area.x + max(area.width + 1 - sum(len(text) + 1 for text in texts), 0) // 2
    for at, text in enumerate(texts):
        canvas.spots["button", at] = Region(x, area.y, len(text), 1)
        x = canvas.write(x, area.y, text, CURSOR if at == chosen else STRONG) + 1


def paint_meter(
    canvas: Canvas, x: int, y: int, width: int, share: float, *, leading: bool = False
) -> None:
    filled = max(min(round(width * share), width), 0)
    full, empty = "#." if canvas.look.ascii_only else "━─"
    canvas.write(
        canvas.write(x, y, full * filled, ACCENT if leading else STRONG),
        y,
        empty * (width - filled),
        QUIET,
    )
