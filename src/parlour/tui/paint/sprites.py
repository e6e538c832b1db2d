"""Pictures that move: one is painted off the screen, and then stamped on it, whole or squeezed."""

from math import cos, floor, sin, tau
from random import Random

from textual.geometry import Offset, Region, Size

from parlour.core.cards import Card
from parlour.store.preferences.theme import Deck
from parlour.tui.look import Ink, Look
from parlour.tui.paint.canvas import Canvas, width_of
from parlour.tui.paint.cards import paint_card
from parlour.tui.paint.emblems import Sign, crayon, paint_sign

_PARTY_CRAYONS = "yrcgpvo"
_CELLS_PER_SCRAP = 9
_SPARKS = 24
_SPARK = ((0, 0), (-1, 0), (1, 0), (0, -0.5), (0, 0.5))
"""The half cells of one spark, as columns and rows from its middle."""


def card_sprite(size: Size, card: Card | None, deck: Deck | None, look: Look) -> Canvas:
    sprite = Canvas(size.width, size.height, look)
    paint_card(sprite, sprite.area, card, deck)
    return sprite


def sign_sprite(size: Size, sign: Sign, look: Look) -> Canvas:
    sprite = Canvas(size.width, size.height, look)
    paint_sign(sprite, sprite.area, sign)
    return sprite


def stamp(canvas: Canvas, room: Region, sprite: Canvas, at: Offset, squeeze: float = 1.0) -> None:
    """Copies the part of a sprite that falls within the room. Its bare table is see-through.

    `squeeze` narrows it about its middle, as a card looks while it is turned over.
    """
    width = max(round(sprite.width * squeeze / 2) * 2, 2) if squeeze < 1 else sprite.width
    placed = Region(at.x + (sprite.width - width) // 2, at.y, width, sprite.height)
    shown = placed.intersection(room)
    for y in range(shown.y, shown.bottom):
        characters = sprite.characters[y - placed.y]
        inks = sprite.inks[y - placed.y]
        x = shown.x
        while x < shown.right:
            column = (2 * (x - placed.x) + 1) * sprite.width // (2 * width)
            character = characters[column] or " "
            if x + width_of(character) > shown.right:
                character = " "
            ink = inks[column]
            if ink.on != "table":
                canvas.write(x, y, character, ink)
            elif character != " ":
                canvas.write(x, y, character, ink._replace(on=None))
            x += width_of(character)


def _paint_scrap(canvas: Canvas, room: Region, x: float, y: float, letter: str) -> None:
    """Paints half a cell of colour, so that it can move by half rows."""
    column = floor(x)
    row = floor(y)
    if not room.contains(column, row):
        return
    shape = "▀" if y - row < 0.5 else "▄"
    if canvas.look.ascii_only:
        shape = "*"
    elif canvas.characters[row][column] not in (" ", shape):
        shape = "█"
    canvas.write(column, row, shape, Ink(crayon(letter, canvas.look)))


def paint_confetti(canvas: Canvas, room: Region, seconds: float) -> None:
    """Paints confetti as it is so long after it began to fall. The same time gives the same."""
    dice = Random(0)
    for _ in range(room.area // _CELLS_PER_SCRAP):
        x = room.x + dice.uniform(0, room.width) + dice.uniform(-2, 2) * seconds
        fallen = (dice.uniform(0.4, 0.8) * seconds - dice.random()) * room.height
        letter = dice.choice(_PARTY_CRAYONS)
        if fallen >= 0:
            _paint_scrap(canvas, room, x, room.y + fallen % room.height, letter)


def paint_burst(canvas: Canvas, room: Region, around: Region, share: float) -> None:
    """Paints sparks that fly from the edge of `around` to that of the room, as `share` nears 1."""
    dice = Random(1)
    middle_x, middle_y = around.center
    for spark in range(_SPARKS):
        angle = tau * spark / _SPARKS
        flown = share * dice.uniform(0.5, 1.1)
        across = around.width + flown * (room.width - around.width + 8)
        down = around.height + flown * (room.height - around.height + 4)
        x = middle_x + cos(angle) * across / 2
        y = middle_y + sin(angle) * down / 2
        letter = dice.choice(_PARTY_CRAYONS)
        for right, below in _SPARK:
            _paint_scrap(canvas, room, x + right, y + below, letter)
