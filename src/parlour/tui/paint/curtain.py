"""What stands between one player's hand and the next at the same keyboard."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from parlour.tui.look import ACCENT, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, clipped, wrapped
from parlour.tui.paint.cards import DOUBLE_PICTURE, PICTURE
from parlour.tui.paint.emblems import colour_of, paint_portrait


def paint_curtain(
    canvas: Canvas, area: Region, name: str, news: Sequence[str], key: str | None, seat: int = 0
) -> None:
    """For those who cannot read yet: the player's picture and colour, and the key that lifts it, once it will work."""
    look = canvas.look
    folds = ("|  :  " if look.ascii_only else "░ ░▒░ ") * area.width
    cloth = (
        Ink(colour_of(seat, look), "back") if look.outlined else Ink("bar", colour_of(seat, look))
    )
    for y in range(area.y, area.bottom):
        canvas.write(area.x, y, folds[: area.width], cloth)
    width = min(area.width - 4, 66)
    portrait = (
        DOUBLE_PICTURE if area.height >= 32 else PICTURE if area.height >= 23 else Size(12, 5)
    )
    gap, keycap_rows = int(area.height >= 17), 3 if area.height >= 14 else 1
    rows = portrait.height + keycap_rows + 4 + gap
    news = [line for sentence in news for line in wrapped(sentence, width - 4)]
    news = news[max(len(news) - (area.height - rows - 2 * gap), 0) :]
    inside = canvas.panel(centred(area, width, rows + len(news)))
    paint_portrait(canvas, centred(band(inside, inside.y, portrait.height), *portrait), seat)
    top = inside.y + portrait.height + gap
    canvas.centre(inside, top, f"{clipped(name, inside.width - 18)}, it is your turn!", ACCENT)
    canvas.centre(inside, top + 1, "Everyone else: no peeking.", STRONG)
    for y, sentence in enumerate(news, top + 2):
        canvas.centre(inside, y, sentence, TEXT)
    if key:
        keycap = centred(
            band(inside, inside.bottom - keycap_rows, keycap_rows), len(key) + 6, keycap_rows
        )
        canvas.box(keycap, ACCENT)
        canvas.centre(keycap, keycap.y + keycap_rows // 2, key, ACCENT)
        canvas.spots["key", key] = area
