"""The bar along the top of a screen and the keys along the bottom."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from parlour.tui.look import ACCENT, CURSOR, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, width_of


class KeyHint(NamedTuple):
    keys: str
    does: str
    click: str | None = None
    """The key that a click on it stands for."""


def paint_title(
    canvas: Canvas, title: str, detail: str = "", status: str = "", tabs: Sequence[str] = (), current: str = ""
) -> None:
    canvas.fill(band(canvas.area, 0, 1), "bar")
    end = canvas.right(canvas.width - 1, 0, status, QUIET) - 2 * bool(status)
    for tab in reversed(tabs):
        end = canvas.right(end, 0, f" {tab} ", CURSOR if tab == current else QUIET)
        canvas.spots["tab", tab] = Region(end, 0, len(tab) + 2, 1)
    x = canvas.write(1, 0, title, ACCENT, end - 2)
    for part in filter(None, detail.split(" · ")):
        if x + width_of(part) + 4 <= end:
            x = canvas.write(x, 0, f" · {part}", TEXT)


def paint_keys(canvas: Canvas, hints: Sequence[KeyHint]) -> None:
    """When they do not all fit, the first ones go: they are the ones that a player guesses."""
    y = canvas.height - 1
    canvas.fill(band(canvas.area, y, 1), "bar")
    hints = [hint._replace(keys=canvas.look.spelt(hint.keys)) for hint in hints]
    while sum(width_of(f"{hint.keys} {hint.does}  ") for hint in hints) > canvas.width:
        del hints[0]
    x = 1
    for hint in hints:
        end = canvas.write(canvas.write(x, y, hint.keys, ACCENT), y, f" {hint.does}", QUIET)
        if hint.click:
            canvas.spots["key", hint.click] = Region(x, y, end - x, 1)
        x = end + 2


def paint_buttons(canvas: Canvas, area: Region, labels: Sequence[str], chosen: int) -> None:
    padding = " " * (1 + (sum(len(label) + 5 for label in labels) <= area.width))
    texts = [f"{padding}{label}{padding}" for label in labels]
    x = area.x + max(area.width + 1 - sum(len(text) + 1 for text in texts), 0) // 2
    for at, text in enumerate(texts):
        canvas.spots["button", at] = Region(x, area.y, len(text), 1)
        x = canvas.write(x, area.y, text, CURSOR if at == chosen else STRONG) + 1


def paint_meter(canvas: Canvas, x: int, y: int, width: int, share: float, *, leading: bool = False) -> None:
    filled = min(round(width * share), width)
    full, empty = "#." if canvas.look.ascii_only else "━─"
    canvas.write(canvas.write(x, y, full * filled, ACCENT if leading else STRONG), y, empty * (width - filled), QUIET)
