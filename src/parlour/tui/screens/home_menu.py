"""The list on Home: its entries, those for unfinished matches, and how they are painted."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Region

from parlour.tui.kit.app_protocol import Parlour
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.canvas import Canvas, Spot, band, clipped, width_of
from parlour.tui.paint.menu import Scroll

if TYPE_CHECKING:
    from parlour.play.my_matches import MatchRow

NARROW = 60
"""In a window narrower than this, an entry has no room for its detail beside its title."""
_TITLE_WIDTH = 15
_POINTER_WIDTH = 3


class HomeEntry(NamedTuple):
    about: Hashable
    """What it stands for, so that the cursor can stay on it while other entries come and go."""
    title: str
    detail: str
    go: Callable[[], object]
    call: str = ""
    """Why to choose it now. It is shown at the right."""
    call_ink: Ink = GOOD
    second_line: str = ""
    """Only a match has one. In a narrow window, its detail then takes the place of its title."""
    is_idle: bool = False

    @property
    def height(self) -> int:
        return 2 if self.second_line else 1

    def on_one_line(self) -> "HomeEntry":
        return self._replace(detail=f"{self.detail}, {self.second_line}", second_line="", call="")


def open_match(parlour: Parlour, row: "MatchRow") -> None:
    presence = parlour.account.presence
    if row.table and presence:
        presence.venue.open_match(presence.visitor, row.table)
        parlour.show_place()
    else:
        parlour.resume(row.path)


def match_entries(parlour: Parlour, rows: Sequence["MatchRow"], width: int) -> list[HomeEntry]:
    """An entry for each match, no two of which look alike in a window of this width."""
    if not rows:
        return []
    from parlour.play.my_matches import Urgency, worded

    is_narrow = width < NARROW
    heading_width = width - 20 if is_narrow else min(width, 78) - 42
    entries = []
    for text in worded(rows, heading_width):
        row = text.row
        go = partial(open_match, parlour, row)
        if row.urgency is Urgency.THEIR_TURN:
            ink = GOOD if row.present else QUIET
        else:
            ink = TEXT if row.urgency is Urgency.OWN else ACCENT
        title = "Invitation" if row.invited_by else "Continue"
        state = "invited" if is_narrow and row.urgency is Urgency.INVITED else text.state
        if row.urgency is Urgency.UNSEEN_END:
            title = "Ended"
            state = "ended" if is_narrow else state
        call = f"● {state}" if row.unread else state
        entries.append(HomeEntry(row.path, title, text.heading, go, call, ink, text.detail))
    return entries


class MenuPainter:
    """Paints entries of one or two lines, and scrolls to keep the chosen one in sight."""

    def __init__(self) -> None:
        self._scroll = Scroll()
        self.shows_all_of_chosen = True
        """False if the last painting left out, or cut short, the chosen entry's words."""

    def paint(
        self, canvas: Canvas, area: Region, entries: Sequence[HomeEntry], chosen: int, gap: int
    ) -> None:
        """`gap` is the number of empty rows between entries."""
        tops = list(accumulate((entry.height + gap for entry in entries), initial=0))
        scroll = self._scroll
        lowest_top = tops[chosen] + entries[chosen].height - area.height
        scroll.top = max(min(scroll.top, tops[chosen]), lowest_top)
        scroll.paint(canvas, area, [("", TEXT)] * (tops[-1] - gap))
        for at, entry in enumerate(entries):
            place = band(area, area.y + tops[at] - scroll.top, entry.height)
            if area.contains_region(place):
                canvas.spots[Spot("entry", entry.about)] = place
                is_whole = _paint_entry(canvas, place, entry, is_chosen=at == chosen)
                if at == chosen:
                    self.shows_all_of_chosen = is_whole


def _paint_entry(canvas: Canvas, place: Region, entry: HomeEntry, *, is_chosen: bool) -> bool:
    """Returns whether its detail, or its second line, fitted."""
    is_narrow = canvas.width < NARROW
    title = entry.detail if is_narrow and entry.second_line else entry.title
    padding = " " * max(_TITLE_WIDTH - width_of(title), 0)
    title_ink = QUIET if entry.is_idle else STRONG
    pointer = " ▶ " if is_chosen else " " * _POINTER_WIDTH
    ink = CURSOR if is_chosen else title_ink
    x = canvas.write(place.x - 1, place.y, f"{pointer}{title}{padding}", ink) + 1

    call = clipped(entry.call, min(place.right - x, 20))
    end = place.right
    if call:
        end = canvas.right(place.right, place.y, call, entry.call_ink) - 1
    detail_ink = TEXT if is_chosen else QUIET
    if not is_narrow:
        canvas.write(x, place.y, entry.detail, STRONG if entry.second_line else detail_ink, end - x)
    if not entry.second_line:
        return not is_narrow and width_of(entry.detail) <= end - x
    left = place.x + _POINTER_WIDTH - 1 if is_narrow else x
    canvas.write(left, place.y + 1, entry.second_line, detail_ink, place.right - left)
    return width_of(entry.second_line) <= place.right - left
