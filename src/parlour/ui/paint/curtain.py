"""What stands between one player's hand and the next at the same keyboard."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.ui.look import ACCENT, QUIET, STRONG, TEXT, Ink
from parlour.ui.paint.canvas import Canvas, band, centred


def paint_curtain(canvas: Canvas, area: Region, name: str, news: Sequence[str]) -> None:
    folds = ("|  :  " if canvas.look.ascii_only else "░ ░▒░ ") * area.width
    for y in range(area.y, area.bottom):
        canvas.write(area.x, y, folds[: area.width], Ink("pattern", "back"))
    news = news[-(area.height - 9) :]
    inside = canvas.panel(centred(area, min(area.width - 6, 62), len(news) + 7))
    canvas.centre(inside, inside.y + 1, f"{name}, it is your turn!", ACCENT)
    canvas.centre(inside, inside.y + 2, "Everyone else: no peeking.", STRONG)
    for y, sentence in enumerate(news, inside.y + 4):
        canvas.centre(band(inside, y, 1), y, sentence, TEXT if y == inside.y + 3 + len(news) else QUIET)
