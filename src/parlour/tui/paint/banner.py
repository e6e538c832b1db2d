"""The name, spelt out in a fan of cards."""

from textual.geometry import Region, Size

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
"""How far each card drops below the middle ones."""
_LARGE_CARD = Size(8, 7)


def paint_banner(canvas: Canvas, area: Region) -> None:
    """Paints PARLOUR on seven cards, with the names of the games under them."""
    is_large = area.height >= 9 and area.width >= 66 and not canvas.look.ascii_only
    size = _LARGE_CARD
    if not is_large:
        size = largest(min(area.height - 2, 5), max(area.width // 7 - 1, 5))
    step = min(size.width + 1, area.width // 7)
    arc = _ARC if area.height >= size.height + 4 else tuple(drop // 2 for drop in _ARC)
    left = area.x + (area.width + 1 - 7 * step) // 2
    top = area.y + (area.height - size.height - max(arc) - 1) // 2
    for at, (letter, suit) in enumerate(zip("PARLOUR", "♠♥♣♦♠♥♣", strict=True)):
        card = Region(left + at * step, top + arc[at], *size)
        if step == size.width:
            card = card.shrink((0, 1, 0, 0))  # Leaves a gap before the next card.
        _paint_letter_card(canvas, card, suit, _LETTERS[letter] if is_large else (letter,))
    games = listed(game.title for game in GAMES.values())
    canvas.centre(area, top + size.height + max(arc), games, QUIET)


def _paint_letter_card(canvas: Canvas, card: Region, suit: str, rows: tuple[str, ...]) -> None:
    ink = SUIT_INKS[suit]
    canvas.fill(card, "face")
    if canvas.look.outlined:
        canvas.box(card, ink)
    canvas.write(card.x + 1, card.y, suit, ink)
    canvas.write(card.right - 2, card.bottom - 1, suit, ink)
    for y, row in enumerate(rows, card.y + (card.height - len(rows)) // 2):
        canvas.write(card.x + (card.width - len(row)) // 2, y, row, ink)
