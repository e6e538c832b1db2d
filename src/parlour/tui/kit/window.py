"""What is painted round or in place of any page: its notices, and a plea for a larger window."""

from collections.abc import Callable

from textual.geometry import Size

from parlour.tui.look import ACCENT, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped

SMALLEST = Size(40, 18)
_MOST_NOTICE_ROWS = 6


def paint_too_small(canvas: Canvas, *, may_leave: bool) -> None:
    box = centred(canvas.area, canvas.width, 6)
    needs = f"Parlour needs {SMALLEST.width}×{SMALLEST.height}."
    y = canvas.paragraph(box, needs, STRONG, centred=True)
    advice = f"This window is {canvas.width}×{canvas.height}. Make it larger, or the text smaller."
    y = canvas.paragraph(band(box, y, box.bottom - y - 1), advice, TEXT, centred=True)
    if may_leave:
        canvas.centre(box, min(y, box.bottom - 1), "Press q to leave.", ACCENT)


def paint_with_notices(canvas: Canvas, paint_page: Callable[[Canvas], None], notices: str) -> None:
    """The notices take the page's last rows or, if it cannot spare them, lie over its first."""
    if not notices:
        paint_page(canvas)
        return
    whole = canvas.area
    rows = min(len(wrapped(notices, whole.width - 2)), _MOST_NOTICE_ROWS)
    strip = band(whole, 0, rows)
    if whole.height - rows >= SMALLEST.height:
        canvas.area, strip = whole.split_horizontal(-rows)
        canvas.height = canvas.area.height
    paint_page(canvas)
    canvas.area = whole
    canvas.height = whole.height
    canvas.fill(strip, "panel")
    canvas.paragraph(strip.shrink((0, 1, 0, 1)), notices, ACCENT)
