"""A fan that is too long for its window, in several rows."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from textual.geometry import Region

from parlour.tui.paint.canvas import band
from parlour.tui.paint.fan import CardPlace, spread

LEAST_ROW = 3
"""The shortest cards, and a line under them for the cursor."""


def most_across(width: int, step: int = 2) -> int:
    return max((width - 5) // step + 1, 1)


def rows_needed(count: int, width: int, step: int = 2) -> int:
    return max(-(-count // most_across(width, step)), 1)


def spread_over(
    area: Region, groups: Sequence[int], rows: int, under: int, widest_step: int = 99
) -> list[CardPlace]:
    """With so many lines `under` each row. A row ends with a group where it can."""
    ends, total, most = list(accumulate(groups)), sum(groups), most_across(area.width)
    places: list[CardPlace] = []
    height = area.height // rows
    for left in range(rows, 0, -1):
        start = len(places)
        even = start + -(-(total - start) // left)
        near = [
            end
            for end in ends
            if abs(end - even) < 3 and total - most * (left - 1) <= end <= start + most
        ]
        stop = min(near, key=lambda end: abs(end - even), default=even)
        edges = [start, *(end for end in ends if start < end < stop), stop]
        row = band(area, area.y + (rows - left) * height, height - under)
        places += spread(row, [after - before for before, after in pairwise(edges)], widest_step)
    return places
