"""What stands between one player's hand and the next at the same keyboard."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.tui.look import ACCENT, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped


def paint_curtain(canvas: Canvas, area: Region, name: str, news: Sequence[str], key: str | None) -> None:
    """The key that lifts it is drawn as a key, for those who cannot read yet, once it will work."""
    folds = ("|  :  " if canvas.look.ascii_only else "░ ░▒░ ") * area.width
    for y in range(area.y, area.bottom):
        canvas.write(area.x, y, folds[: area.width], Ink("pattern", "back"))
    width = min(area.width - 6, 66)
    news = [line for sentence in news for line in wrapped(sentence, width - 4)][-(area.height - 11) :]
    inside = canvas.panel(centred(area, width, len(news) + 8 + bool(news)))
    canvas.centre(inside, inside.y + 1, f"{name}, it is your turn!", ACCENT)
    canvas.centre(inside, inside.y + 2, "Everyone else: no peeking.", STRONG)
    for y, sentence in enumerate(news, inside.y + 4):
        canvas.centre(inside, y, sentence, TEXT)
    if key:
        keycap = centred(band(inside, inside.bottom - 3, 3), len(key) + 6, 3)
        canvas.box(keycap, ACCENT)
        canvas.centre(keycap, keycap.y + 1, key, ACCENT)
        canvas.spots["key", key] = keycap
