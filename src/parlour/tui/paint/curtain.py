"""What stands between one player's hand and the next at the same keyboard."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from parlour.tui.look import ACCENT, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, wrapped
from parlour.tui.paint.cards import DOUBLE_PICTURE, PICTURE
from parlour.tui.paint.emblems import Sign, colour_of, paint_button_face, paint_portrait
from parlour.tui.paint.picture_row import largest_picture

_SMALL_PORTRAIT = Size(12, 5)
_NO_PEEKING = "Everyone else: no peeking."


def paint_curtain(
    canvas: Canvas,
    area: Region,
    name: str,
    news: Sequence[str],
    key: str | None,
    seat: int = 0,
    *,
    for_children: bool = False,
) -> None:
    """Paints a curtain in the next player's colour, with their picture and the way to lift it.

    `seat` is that player's emblem. `key` is None until a key will lift the curtain.
    """
    _paint_cloth(canvas, area, seat)
    if for_children:
        _paint_pictures(canvas, area, name, seat, can_be_lifted=key is not None)
    else:
        _paint_notice(canvas, area, name, news, key, seat)
    if key:
        canvas.spots["key", key] = area


def _paint_cloth(canvas: Canvas, area: Region, emblem: int) -> None:
    look = canvas.look
    folds = ("|  :  " if look.ascii_only else "░ ░▒░ ") * area.width
    colour = colour_of(emblem, look)
    cloth = Ink(colour, "back") if look.outlined else Ink("bar", colour)
    for y in range(area.y, area.bottom):
        canvas.write(area.x, y, folds[: area.width], cloth)


def _paint_greeting(canvas: Canvas, inside: Region, y: int, name: str) -> None:
    canvas.centre(inside, y, f"{clipped(name, inside.width - 18)}, it is your turn!", ACCENT)
    canvas.centre(inside, y + 1, _NO_PEEKING, STRONG)


def _paint_pictures(
    canvas: Canvas, area: Region, name: str, emblem: int, *, can_be_lifted: bool
) -> None:
    """The child's own picture, beside a button with a pair of eyes."""
    size = largest_picture(Size(area.width - 10, area.height - 6), across=2)
    width = 2 * size.width + 2
    inside = canvas.panel(centred(area, max(width + 6, 34), size.height + 5))
    pair = centred(band(inside, inside.y, size.height), width, size.height)
    paint_portrait(canvas, Region(pair.x, pair.y, *size), emblem)
    if can_be_lifted:
        paint_button_face(canvas, Region(pair.right - size.width, pair.y, *size), Sign.LOOK)
    _paint_greeting(canvas, inside, pair.bottom + 1, name)


def _portrait_size(height: int) -> Size:
    if height >= 32:
        return DOUBLE_PICTURE
    return PICTURE if height >= 23 else _SMALL_PORTRAIT


def _paint_notice(
    canvas: Canvas, area: Region, name: str, news: Sequence[str], key: str | None, emblem: int
) -> None:
    """The player's picture and name, what has happened since their turn, and the key to press."""
    width = min(area.width - 4, 66)
    portrait = _portrait_size(area.height)
    gap = 1 if area.height >= 17 else 0
    keycap_rows = 3 if area.height >= 14 else 1
    rows = portrait.height + keycap_rows + 4 + gap
    lines = [line for sentence in news for line in wrapped(sentence, width - 4)]
    room_for_news = area.height - rows - 2 * gap
    lines = lines[max(len(lines) - room_for_news, 0) :]

    inside = canvas.panel(centred(area, width, rows + len(lines)))
    paint_portrait(canvas, centred(band(inside, inside.y, portrait.height), *portrait), emblem)
    top = inside.y + portrait.height + gap
    _paint_greeting(canvas, inside, top, name)
    for y, line in enumerate(lines, top + 2):
        canvas.centre(inside, y, line, TEXT)
    if key:
        foot = band(inside, inside.bottom - keycap_rows, keycap_rows)
        keycap = centred(foot, len(key) + 6, keycap_rows)
        canvas.box(keycap, ACCENT)
        canvas.centre(keycap, keycap.y + keycap_rows // 2, key, ACCENT)
