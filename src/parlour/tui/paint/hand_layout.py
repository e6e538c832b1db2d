"""Where the cards of a hand go in the children's games: in rows, each with a line under it."""

from collections.abc import Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from parlour.tui.paint.canvas import Canvas, band
from parlour.tui.paint.cards import SIZES
from parlour.tui.paint.fan import CardPlace, spread
from parlour.tui.paint.picture_row import grid_for, paint_arrow


class HandLayout(NamedTuple):
    """The places of the cards that are in view."""

    places: Sequence[CardPlace] = ()
    first: int = 0
    """How many cards are out of sight to the left."""
    total: int = 0
    """How many there are in all."""

    @property
    def in_view(self) -> slice:
        return slice(self.first, self.first + len(self.places))

    def place_of(self, index: int | None) -> int | None:
        """Which of the places has the card at that index of the hand, if it is in view."""
        if index is None or not 0 <= index - self.first < len(self.places):
            return None
        return index - self.first

    def rows_from(self, index: int, rows: int) -> int | None:
        """The index of the card so many rows below this one, if there is such a row."""
        across = len([place for place in self.places if place.area.y == self.places[0].area.y])
        if across == len(self.places):
            return None
        if not 0 <= index // across + rows <= (self.total - 1) // across:
            return None
        return min(index + across * rows, self.total - 1)

    def page_from_here(self, direction: int) -> int:
        """The index of the furthest card that comes into view when an arrow is tapped."""
        if direction < 0:
            return max(self.first - len(self.places), 0)
        return min(self.first + 2 * len(self.places), self.total) - 1

    def paint_arrows(self, canvas: Canvas, area: Region) -> None:
        """Paints an arrow at each side that has cards out of sight."""
        if not self.places:
            return
        top = self.places[0].area.y
        beside = band(area, top, self.places[-1].area.bottom - top)
        if self.first:
            paint_arrow(canvas, beside, -1)
        if self.in_view.stop < self.total:
            paint_arrow(canvas, beside, 1)


def lay_out_pictures(area: Region, count: int, first: int, wanted: Sequence[int]) -> HandLayout:
    """Whole pictures, starting as near to `first` as keeps the `wanted` indexes in view."""
    grid = grid_for(area.size, count)
    for index in wanted:
        first = min(max(first, index - grid.holds + 1), index)
    first = max(min(first, count - grid.holds), 0)
    regions = grid.places(area, min(count, grid.holds))
    places = [CardPlace(region, region.width, on_another=False) for region in regions]
    return HandLayout(places, first, count)


def lay_out_playing_cards(area: Region, count: int, lines_under: int = 1) -> HandLayout:
    """All the cards, in as many rows as makes them easiest to read."""
    most_rows = min(max(area.height // (2 + lines_under), 1), count)
    layouts = (
        _in_rows(area, count, rows, size.height, lines_under)
        for rows, size in product(range(1, most_rows + 1), SIZES)
    )
    return HandLayout(max(layouts, key=Legibility.of, default=[]), 0, count)


def _in_rows(area: Region, count: int, rows: int, height: int, lines_under: int) -> list[CardPlace]:
    height = min(height, area.height // rows - lines_under)
    row = spread(band(area, 0, height), [ceil(count / rows)])
    pitch = row[0].area.height + lines_under
    top = area.y + (area.height - pitch * rows + 1) // 2 - row[0].area.y
    places = [
        place._replace(area=place.area.translate((0, top + at * pitch)))
        for at in range(rows)
        for place in row
    ]
    last = places[count - 1]
    return [*places[: count - 1], last._replace(showing=last.area.width)]


class Legibility(NamedTuple):
    """How easily a layout is read. The fields are in order of importance, so they compare."""

    index_columns: int
    is_whole: bool
    height: int
    columns: int

    @classmethod
    def of(cls, places: Sequence[CardPlace]) -> "Legibility":
        card = places[0]
        columns = card.visible.width
        is_whole = columns >= card.area.width and card.area.height > 3
        return cls(min(columns, 4), is_whole, card.area.height, columns)
