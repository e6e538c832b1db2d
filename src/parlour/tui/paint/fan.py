"""A row of cards that overlaps as much as it must, with its cursor, marks and labels."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import Card
from parlour.store.preferences.theme import Deck
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.cards import (
    BARE_PICTURE,
    DOUBLE_PICTURE,
    PICTURE,
    SIZES,
    largest,
    paint_card,
    sizes_of,
)


class CardPlace(NamedTuple):
    area: Region
    showing: int
    """The columns that the next card leaves uncovered."""
    on_another: bool

    @property
    def visible(self) -> Region:
        return Region(
            self.area.x, self.area.y, min(self.showing, self.area.width), self.area.height
        )


def _step(groups: Sequence[int], size: Size, gap: int, width: int) -> int:
    followers = sum(groups) - len(groups)
    room = width - len(groups) * (size.width + gap) + gap
    return min(room // followers, size.width + 1) if followers else (size.width if room >= 0 else 0)


def _least_step(size: Size) -> int:
    """An index reads in a few columns, but a picture needs most of its own."""
    return {DOUBLE_PICTURE: size.width, PICTURE: 9, BARE_PICTURE: size.width}.get(
        size, max(4, size.width // 2 + 1)
    )


def spread(
    area: Region, groups: Sequence[int], widest_step: int = 99, deck: Deck | None = None
) -> list[CardPlace]:
    """Places for groups of so many cards: the largest cards that can still be read, centred in the area."""
    if not sum(groups):
        return []
    fitting = (size for size in sizes_of(deck) if min(area.height, 4) <= size.height <= area.height)
    sizes = [size for size in fitting if size.width <= area.width] or [
        largest(area.height, area.width)
    ]
    whole = [sum(groups)]
    options = [
        *((groups, size, 2, _least_step(size)) for size in sizes),
        (groups, sizes[-1], 1, 3),
        *((whole, size, 0, 3) for size in sizes if size in SIZES),
        (whole, sizes[-1], 0, -99),
    ]
    groups, size, gap, _ = next(
        option for option in options if _step(*option[:3], area.width) >= option[3]
    )
    step = max(min(_step(groups, size, gap, area.width), widest_step), 1)
    if len(groups) > 1:
        step = min(step, size.width)  # Cards that touch read as one group.
    total = len(groups) * (size.width + gap) - gap + (sum(groups) - len(groups)) * step
    x, y = area.x + max(area.width - total, 0) // 2, area.y + (area.height - size.height) // 2
    places = []
    for count in groups:
        for at in range(count):
            last = at == count - 1
            places.append(
                CardPlace(Region(x, y, *size), 99 if last else step, at > 0 and step <= size.width)
            )
            x += size.width + gap if last else step
    return places


def paint_fan(
    canvas: Canvas,
    places: Sequence[CardPlace],
    cards: Sequence[Card | None],
    deck: Deck | None = None,
    marked: Collection[Card] = (),
    stands_for: Mapping[Card, Card] | None = None,
) -> None:
    """A marked card stands up out of the row, with a tick under it."""
    for place, card in zip(places, cards, strict=True):
        area = place.area.translate((0, -1)) if card in marked else place.area
        meant = stands_for.get(card) if stands_for and card is not None else None
        paint_card(
            canvas,
            area,
            card,
            deck,
            showing=place.showing,
            on_another=place.on_another,
            stands_for=meant,
        )
        if card is not None:
            canvas.spots["card", card] = place.area
        if card in marked:
            canvas.fill(Region(area.x, area.bottom, area.width, 1), "table")
            canvas.centre(place.visible, area.bottom, "*" if canvas.look.ascii_only else "✓", GOOD)


def paint_pointers(
    canvas: Canvas, places: Sequence[CardPlace], cursor: int | None, new: int | None = None
) -> None:
    """Under the cards and never on them, so that moving the cursor repaints one light row."""
    if new is not None:
        area = places[new].visible
        canvas.centre(area, area.bottom, "new" if area.width > 2 else "*", ACCENT)
    if cursor is not None:
        area = places[cursor].visible
        sign = "▲" if cursor != new else "▲ new" if area.width > 4 else "▲*"
        canvas.write(area.x, area.bottom, sign.center(area.width), CURSOR)


def paint_bracket(
    canvas: Canvas, places: Sequence[CardPlace], y: int, title: str, *, ready: bool
) -> None:
    x, width = places[0].area.x, places[-1].visible.right - places[0].area.x
    inner = (f" {title} " if len(title) + 4 <= width else title[: width - 2]).center(width - 2, "─")
    canvas.write(x, y, f"╰{inner}╯", GOOD if ready else QUIET)
