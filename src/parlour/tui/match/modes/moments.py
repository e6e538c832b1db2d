"""Finding the moment in a replay: the list of moments, and the viewer's own bookmarks."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from textual.geometry import Region

from parlour.core.findings import Judgement
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.play import moments
from parlour.play.bookmarks import Bookmarks
from parlour.play.moments import Moment
from parlour.play.playhead import Playhead
from parlour.store.notes import LONGEST_NOTE, one_line
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.listing import Listing
from parlour.tui.look import ACCENT, CURSOR, QUIET, Ink
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.modes.replaying import Replaying
from parlour.tui.match.screen import TABLE, Mode
from parlour.tui.paint.canvas import Canvas, KeyHint, Spot, band, width_of

_BOOKMARK_SIGN = "★"
_KIND_KEYS = {"left": -1, "right": 1, "shift+tab": -1, "tab": 1}
_ROUNDS_A_FRAME = 4
"""A frame for every round of a long review would take too much of a server's time."""


class FindingMoments(Mode):
    def __init__(self, replaying: Replaying, go_to_move: Callable[[Judgement], None]) -> None:
        """`go_to_move` shows a mistake, with the review's verdict on it."""
        self._replaying = replaying
        self._head = replaying.head
        self._go_to_move = go_to_move
        replaying.more_marks.append(self._marks)

    @cached_property
    def _bookmarks(self) -> Bookmarks:
        return Bookmarks(self.screen.parlour.account.saves, self._head.match)

    def enter(self) -> None:
        if self._bookmarks.problem:
            self.screen.parlour.tell(self._bookmarks.problem)

    def _marks(self) -> Mapping[int, tuple[str, Ink]]:
        return dict.fromkeys(self._bookmarks.comments, (_BOOKMARK_SIGN, ACCENT))

    def bind(self, controls: Controls) -> None:
        controls.commands["moments"] = self._open_list
        controls.commands["bookmark"] = self._bookmark_this_step

    def describe(self, parts: Description) -> None:
        comment = self._bookmarks.comments.get(self._head.step)
        if comment is not None:
            words = f"{_BOOKMARK_SIGN} {comment or 'Bookmarked.'}"
            note = self._head.match.note(self._head.step)
            parts.prompt = Line(f"{words} · {note}" if note else words, ACCENT)
        elif self._head.step == 0:
            parts.prompt = Line(self._introduction())
        parts.keys = {"follow_card": "follow", "bookmark": "bookmark", **parts.keys}
        parts.keys["moments"] = "moments"

    def _introduction(self) -> str:
        """Names the keys for which the bottom line has no room."""
        key = self.screen.keymap.shown
        return (
            f"Press {key('moments')} to jump to a moment, {key('follow_card')} to follow a card, "
            f"or {key('bookmark')} to bookmark."
        )

    def _open_list(self) -> None:
        self._replaying.pause()
        voice = self.screen.scene.voice
        listing = MomentsScreen(self._head, voice, self._bookmarks.comments, self._jump_to)
        self.screen.app.push_screen(listing)

    def _jump_to(self, moment: Moment) -> None:
        self.screen.page = TABLE
        if moment.move is None:
            self.screen.attempt(partial(self._replaying.jump_to, moment.step))
        else:
            self.screen.attempt(partial(self._go_to_move, moment.move))

    def _bookmark_this_step(self) -> None:
        self._replaying.pause()
        comment = self._bookmarks.comments.get(self._head.step)
        if comment is None:
            self._ask_for_a_comment("")
            return
        offers = [
            Offer("Change the comment", partial(self._ask_for_a_comment, comment)),
            Offer("Remove the bookmark", partial(self._save, self._bookmarks.remove)),
        ]
        self.screen.parlour.ask("Bookmark", comment, offers)

    def _ask_for_a_comment(self, comment: str) -> None:
        def read(text: str) -> Callable[[], None]:
            checked = one_line(text, LONGEST_NOTE)
            return partial(self._save, partial(self._bookmarks.put, comment=checked))

        question = "What happens here? You may leave this empty."
        self.screen.app.push_screen(Ask("Bookmark", question, read, comment))

    def _save(self, change: Callable[[int], None]) -> None:
        """Makes a change to the bookmark on this step."""
        work = partial(change, self._head.step)
        self.screen.parlour.run_blocking(work, lambda _: self.screen.redraw())


class MomentsScreen(Listing):
    """The list opens at once, and the worst moves join it when the coach has found them."""

    heading = "Moments"
    when_empty = "Nothing to jump to yet. The end of each round, and your bookmarks, show here."
    widths = (10, 12)

    def __init__(
        self,
        head: Playhead,
        voice: Voice,
        bookmarks: Mapping[int, str],
        jump_to: Callable[[Moment], None],
    ) -> None:
        super().__init__()
        self._head = head
        self._find = partial(moments.moments_of, head, voice, bookmarks)
        self._jump_to = jump_to
        self._all = self._find()
        self._kind: str | None = None
        """The kind that is listed, or None for all."""
        self._listed: list[Moment] = []
        self._rounds_left = len(moments.rounds_left_to_review(head))
        self._list_from(head.step)

    def opened(self) -> None:
        self.in_background(self._review_each_round)

    async def _review_each_round(self) -> None:
        while rounds := moments.rounds_left_to_review(self._head):
            self._rounds_left = len(rounds)
            if len(rounds) % _ROUNDS_A_FRAME == 0:
                self.redraw()
            await moments.review_a_round(self.parlour.account, self._head, rounds[0])
        self._rounds_left = 0
        self._take_in_the_mistakes()

    def _take_in_the_mistakes(self) -> None:
        """The cursor stays on its moment while others appear around it."""
        chosen = self._listed[self.cursor.at] if self._listed else None
        self._all = self._find()
        self._list_from(chosen.step if chosen else self._head.step)
        if chosen in self._listed:
            self.cursor.at = self._listed.index(chosen)
        self.redraw()

    def _list_from(self, step: int) -> None:
        """Lists the chosen kind, with the cursor on its first moment at or after the step."""
        self._listed = moments.of_kind(self._all, self._kind)
        earlier = [moment for moment in self._listed if moment.step < step]
        self.cursor.go_to(len(earlier), len(self._listed))

    @property
    def _kinds(self) -> list[str | None]:
        return [None, *moments.kinds_among(self._all)]

    def _show_kind(self, place: int) -> None:
        kinds = self._kinds
        self._kind = kinds[place % len(kinds)]
        self._list_from(self._head.step)

    @property
    def _kind_place(self) -> int:
        return self._kinds.index(self._kind) if self._kind in self._kinds else 0

    def press(self, key: str) -> None:
        if key in _KIND_KEYS:
            self._show_kind(self._kind_place + _KIND_KEYS[key])
        elif key in self.keymap.keys["moments"]:
            self.do_back()
        else:
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        if spot.kind == "kind" and isinstance(spot.value, int):
            self._show_kind(spot.value)
        else:
            super().clicked(spot)

    def choose(self, row: int) -> None:
        self.app.pop_screen()
        self._jump_to(self._listed[row])

    def length(self) -> int:
        return len(self._listed)

    def cells(self, row: int) -> Sequence[str]:
        moment = self._listed[row]
        return moment.when, moment.kind, moment.text

    def about(self, row: int) -> str:
        return self._listed[row].text

    def status(self) -> str:
        if self._rounds_left:
            return f"reviewing: {counted(self._rounds_left, 'round')} left"
        return counted(self.length(), "moment")

    def hints(self) -> list[KeyHint]:
        return [KeyHint("←→", "kind", "right", "left"), KeyHint("enter", "jump", "enter")]

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        self._paint_kinds(canvas, band(area, area.y, 1).shrink((0, 1, 0, 1)))
        super().paint_list(canvas, area.shrink((1, 0, 0, 0)))

    def _paint_kinds(self, canvas: Canvas, row: Region) -> None:
        """Paints a tab for each kind. Where they do not all fit, the first ones scroll away."""
        tabs = [f" {kind or 'All'} " for kind in self._kinds]
        chosen = self._kind_place
        first = 0
        while first < chosen and width_of("".join(tabs[first : chosen + 2])) > row.width:
            first += 1
        x = row.x + max(row.width - width_of("".join(tabs)), 0) // 2
        for place in range(first, len(tabs)):
            ink = CURSOR if place == chosen else QUIET
            end = canvas.write(x, row.y, tabs[place], ink, row.right - x)
            canvas.spots["kind", place] = Region(x, row.y, end - x, 1)
            x = end
