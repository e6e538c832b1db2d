"""The name, spelt out in a fan of cards."""

from textual.geometry import Region

from parlour.core.text import listed
from parlour.games import GAMES
from parlour.tui.look import QUIET
from parlour.tui.paint.canvas import SUIT_INKS, Canvas
from parlour.tui.paint.cards import largest

_LETTERS = {
    "P": ("█▀▀▄", "█▄▄▀", "█   "),
    "A": ("▄▀▀▄", "█▄▄█", "█  █"),
    "R": ("█▀▀▄", "█▄▄▀", "█ ▀▄"),
    "L": ("█   ", "█   ", "█▄▄▄"),
    "O": ("▄▀▀▄", "█  █", "▀▄▄▀"),
    "U": ("█  █", "█  █", "▀▄▄▀"),
}
_ARC = (2, 1, 0, 0, 0, 1, 2)


def paint_banner(canvas: Canvas, area: Region) -> None:
    large = area.height >= 9 and area.width >= 66 and not canvas.look.ascii_only
    width, height = (
        (8, 7) if large else largest(min(area.height - 2, 5), max(area.width // 7 - 1, 5))
    )
    step = min(width + 1, area.width // 7)
    arc = _ARC if area.height >= height + 4 else tuple(drop // 2 for drop in _ARC)
    left = area.x + (area.width + 1 - 7 * step) // 2
    top = area.y + (area.height - height - arc[0] - 1) // 2
    for at, (letter, suit) in enumerate(zip("PARLOUR", "♠♥♣♦♠♥♣", strict=True)):
        card, ink = Region(left + at * step, top + arc[at], width, height), SUIT_INKS[suit]
        card = card.shrink((0, int(step == width), 0, 0))
        canvas.fill(card, "face")
        if canvas.look.outlined:
            canvas.box(card, ink)
        canvas.write(card.x + 1, card.y, suit, ink)
        canvas.write(card.right - 2, card.bottom - 1, suit, ink)
        rows = _LETTERS[letter] if large else (letter,)
        for y, row in enumerate(rows, card.y + (height - len(rows)) // 2):
            canvas.write(card.x + (card.width - len(row)) // 2, y, row, ink)
    canvas.centre(area, top + height + arc[0], listed(game.title for game in GAMES.values()), QUIET)
