"""A row of cards that overlaps as much as it must, with its cursor, marks and labels."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region, Size

from parlour.core.cards import RANKS, Card, rank_of
from parlour.store.preferences.theme import Deck
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.cards import (
    BARE_PICTURE,
    DOUBLE_PICTURE,
    PICTURE,
    ROOM_FOR_A_TEN,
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
        return self.area._replace(width=min(self.showing, self.area.width))


_TEN = RANKS.index("T")
UNCOVERED = 99


class _RowLayout(NamedTuple):
    """One way to lay out a row of cards."""

    groups: Sequence[int]
    """How many cards each group has."""
    size: Size
    gap: int
    """The columns between two groups."""

    def step(self, width: int) -> int:
        """The most columns that each covered card can show within a width."""
        covered = sum(self.groups) - len(self.groups)
        spare = width - self.width(step=0)
        if not covered:
            return self.size.width if spare >= 0 else 0
        return min(spare // covered, self.size.width + 1)

    def width(self, step: int) -> int:
        covered = sum(self.groups) - len(self.groups)
        return len(self.groups) * (self.size.width + self.gap) - self.gap + covered * step


def _least_step(size: Size) -> int:
    """How much of a covered card must show. An index needs little, and a picture nearly all."""
    if size in (DOUBLE_PICTURE, BARE_PICTURE):
        return size.width
    return 9 if size == PICTURE else max(4, size.width // 2 + 1)


def _best_layout(area: Region, groups: Sequence[int], deck: Deck | None) -> _RowLayout:
    """The largest cards that can be read. When room runs out, the gaps between groups go first."""
    sizes = [
        size
        for size in sizes_of(deck)
        if min(area.height, 4) <= size.height <= area.height and size.width <= area.width
    ]
    sizes = sizes or [largest(area.height, area.width)]
    for size in sizes:
        roomy = _RowLayout(groups, size, gap=2)
        if roomy.step(area.width) >= _least_step(size):
            return roomy
    one_group = [sum(groups)]
    tight = [_RowLayout(groups, sizes[-1], gap=1)]
    tight += [_RowLayout(one_group, size, gap=0) for size in sizes if size in SIZES]
    readable = (layout for layout in tight if layout.step(area.width) >= ROOM_FOR_A_TEN)
    return next(readable, _RowLayout(one_group, sizes[-1], gap=0))


def spread(
    area: Region,
    groups: Sequence[int],
    widest_step: int = 99,
    deck: Deck | None = None,
    cards: Sequence[Card] = (),
) -> list[CardPlace]:
    """Places for groups of so many cards, centred in the area.

    Given the cards themselves, a crowded row makes room for the second digit of each ten.
    """
    if not sum(groups):
        return []
    layout = _best_layout(area, groups, deck)
    size = layout.size
    step = max(min(layout.step(area.width), widest_step), 1)
    if len(layout.groups) > 1:
        step = min(step, size.width)  # Cards that touch read as one group.
    total = layout.width(step)
    tens = [at for at, card in enumerate(cards[:-1]) if rank_of(card) == _TEN]
    if step != ROOM_FOR_A_TEN - 1 or total + len(tens) > area.width:
        tens = []
    x = area.x + max(area.width - total - len(tens), 0) // 2
    y = area.y + (area.height - size.height) // 2
    places: list[CardPlace] = []
    for count in layout.groups:
        for at in range(count):
            card_area = Region(x, y, *size)
            on_another = at > 0 and step <= size.width
            if at == count - 1:
                showing = UNCOVERED
                x += size.width + layout.gap
            else:
                showing = ROOM_FOR_A_TEN if len(places) in tens else step
                x += showing
            places.append(CardPlace(card_area, showing, on_another))
    return places


def paint_fan(
    canvas: Canvas,
    places: Sequence[CardPlace],
    cards: Sequence[Card | None],
    deck: Deck | None = None,
    marked: Collection[Card] = (),
    stands_for: Mapping[Card, Card] | None = None,
) -> None:
    """Paints cards in their places. A marked one stands up from the row, with a tick under it."""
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
    """Points at the cursor's card and the new one, from below so that a move repaints one row."""
    if new is not None:
        area = places[new].visible
        canvas.centre(area, area.bottom, "new" if area.width > 2 else "*", ACCENT)
    if cursor is not None:
        area = places[cursor].visible
        sign = "▲"
        if cursor == new:
            sign = "▲ new" if area.width > 4 else "▲*"
        canvas.write(area.x, area.bottom, sign.center(area.width), CURSOR)


def paint_bracket(
    canvas: Canvas, places: Sequence[CardPlace], y: int, title: str, *, ready: bool
) -> None:
    """Paints a titled bracket under a group, in the colour of praise if it is ready to lay."""
    x = places[0].area.x
    width = places[-1].visible.right - x
    fitted = f" {title} " if len(title) + 4 <= width else title[: width - 2]
    canvas.write(x, y, f"╰{fitted.center(width - 2, '─')}╯", GOOD if ready else QUIET)
