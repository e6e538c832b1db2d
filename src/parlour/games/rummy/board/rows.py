"""A fan that is too long for its window, in several rows."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import ceil

from textual.geometry import Region

from parlour.core.cards import Card
from parlour.tui.paint.canvas import band
from parlour.tui.paint.fan import CardPlace, spread

_CARD_WIDTH = 5
LEAST_ROW = 3
"""The shortest cards, and a line under them for the cursor."""


def most_across(width: int, step: int = 2) -> int:
    """How many cards fit in one row, if each covered one shows `step` columns."""
    return max((width - _CARD_WIDTH) // step + 1, 1)


def rows_needed(count: int, width: int, step: int = 2) -> int:
    return max(ceil(count / most_across(width, step)), 1)


def spread_over(
    area: Region, groups: Sequence[Sequence[Card]], rows: int, under: int, widest_step: int = 99
) -> list[CardPlace]:
    """Places for the cards in so many rows, with `under` lines left free below each.

    The rows are about as long as each other, and each ends with a whole group where it can.
    """
    cards = [card for group in groups for card in group]
    group_ends = list(accumulate(map(len, groups)))
    most = most_across(area.width)
    height = area.height // rows
    places: list[CardPlace] = []
    for row in range(rows):
        start = len(places)
        rows_below = rows - row - 1
        even_stop = start + ceil((len(cards) - start) / (rows_below + 1))
        possible_stops = range(len(cards) - most * rows_below, start + most + 1)
        near = [end for end in group_ends if end in possible_stops and abs(end - even_stop) < 3]
        stop = min(near, key=lambda end: abs(end - even_stop), default=even_stop)
        edges = [start, *(end for end in group_ends if start < end < stop), stop]
        counts = [after - before for before, after in pairwise(edges)]
        row_area = band(area, area.y + row * height, height - under)
        places += spread(row_area, counts, widest_step, cards=cards[start:stop])
    return places
