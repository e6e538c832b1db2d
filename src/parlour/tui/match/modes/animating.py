"""Plays a child's animations over the table, one after another, while the bots wait."""

import asyncio
from collections import deque
from time import monotonic

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.voice import Voice
from parlour.tui.look import STRONG
from parlour.tui.match.animations import Animation
from parlour.tui.match.childrens_board import ChildrensBoard
from parlour.tui.match.description import BLANK, Description, Line
from parlour.tui.match.finale import Celebration
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import SCORES, TAP, Mode
from parlour.tui.paint.canvas import Canvas

_FRAME_SECONDS = 1 / 15
_SPEEDS = {"slow": 0.8, "fast": 1.6}
"""Against the normal pace."""
_STILL_SECONDS = 0.7
"""How long after the last Enter or tap another counts as meant to skip, and not as drumming."""
_REST_SECONDS = 0.6
"""How long the table is seen after an animation, before a bot moves."""
_MOST_EVENTS = 12
"""How far back to look for what a child missed while someone else had the screen."""


class Animating(Mode):
    def __init__(self, seated: Seated) -> None:
        self._seated = seated
        self._queue: deque[Animation] = deque()
        self._started_at = 0.0
        self.ended_at = 0.0
        """When the last animation ended or was skipped."""
        self._confirmed_at = 0.0
        self._timer: Timer | None = None
        self._is_idle = asyncio.Event()
        self._is_idle.set()
        match = seated.table.match
        self._seen = dict.fromkeys(seated.seats, match.step)
        """The step up to which each seat has had its animations."""
        self._rounds_celebrated = len(match.results)

    @property
    def is_playing(self) -> bool:
        return bool(self._queue)

    def enter(self) -> None:
        self._timer = self.screen.set_interval(_FRAME_SECONDS, self._advance, pause=True)
        self._seated.table.waits.append(self._until_seen)

    def leave(self) -> None:
        self._is_idle.set()
        if self._until_seen in self._seated.table.waits:
            self._seated.table.waits.remove(self._until_seen)

    async def _until_seen(self) -> None:
        if self.is_playing:
            await self._is_idle.wait()
            await asyncio.sleep(_REST_SECONDS)

    # What there is to show

    @property
    def _is_wanted(self) -> bool:
        return self.screen.deck is not None and self.screen.has_motion

    def follow(self) -> None:
        """Queues what has happened to whoever has the screen. With open hands, that is everyone."""
        seated = self._seated
        match = seated.table.match
        if seated.plays_open_hands:
            watching = seated.seats
        else:
            watching = [] if seated.seat is None else [seated.seat]
        if not watching or not match.deals:
            return
        first = max(self._seen[watching[0]] + 1, match.deals[-1], match.step - _MOST_EVENTS)
        self._seen |= dict.fromkeys(watching, match.step)
        if self._is_wanted:
            for step in range(first, match.last_step_of_play + 1):
                self._add(self._animations_at(step, watching))

    def _animations_at(self, step: int, watching: list[int]) -> list[Animation]:
        """If two of those watching took part, the event is shown as the mover saw it."""
        match = self._seated.table.match
        board = self.screen.board_type
        if not issubclass(board, ChildrensBoard):
            return []
        mover = match.events[step - 1].seat
        for seat in sorted(watching, key=lambda seat: seat != mover):
            if found := board.animations(match.view(seat, step), self._voice()):
                return found
        return []

    def _voice(self) -> Voice:
        seats = self._seated.seats
        names = self._seated.table.match.header.names
        you = seats[0] if len(seats) == 1 else None
        return self.screen.parlour.look.voice(names, you, self.screen.deck)

    def shown(self, *, moved: bool) -> None:
        screen = self.screen
        rounds = len(screen.scene.results)
        if rounds <= self._rounds_celebrated:
            return
        self._rounds_celebrated = rounds
        if self._is_wanted and isinstance(screen.board, ChildrensBoard):
            finale = screen.board.finale(screen.scene)
            if finale and screen.match.game.is_for_children(screen.match.rules):
                self._add([*finale.opening, Celebration(finale, self._seated.seats)])

    # The clock

    def _add(self, animations: list[Animation]) -> None:
        if animations and not self._queue and self._timer:
            self._started_at = monotonic()
            self._is_idle.clear()
            self._timer.resume()
        self._queue.extend(animations)

    @property
    def _time(self) -> float:
        """How far the first animation has got, in its own seconds."""
        speed = _SPEEDS.get(self.screen.parlour.profile.settings.pace, 1.0)
        return (monotonic() - self._started_at) * speed

    def _advance(self) -> None:
        if self._queue and self._time >= self._queue[0].seconds:
            self._next()
        self.screen.redraw()

    def _next(self) -> None:
        self._queue.popleft()
        self._started_at = monotonic()
        if not self._queue and self._timer:
            self._timer.pause()
            self.ended_at = monotonic()
            self._is_idle.set()

    def settings_changed(self) -> None:
        while self._queue and not self._is_wanted:
            self._next()

    # The screen

    def intercept(self, key: str) -> bool:
        """A key skips the animation, unless it is one of a stream of Enters or taps."""
        screen = self.screen
        is_drumming = False
        if key == TAP or key in screen.keymap.keys["confirm"]:
            is_drumming = screen.pressed_at - self._confirmed_at < _STILL_SECONDS
            self._confirmed_at = screen.pressed_at
        if not self._queue or screen.is_general(key):
            return False
        if not is_drumming:
            self._next()
        return True

    def describe(self, parts: Description) -> None:
        if not self._queue or self.screen.page == SCORES:
            return
        animation = self._queue[0]
        time = min(self._time, animation.seconds)

        def paint(canvas: Canvas, area: Region) -> None:
            board = self.screen.board
            assert isinstance(board, ChildrensBoard)
            animation.paint(canvas, area, board.dressed(self.screen.scene), time)
            canvas.spots["animation", 0] = area

        parts.body = paint
        parts.strip = None
        parts.news = BLANK
        parts.prompt = Line(animation.words(time), STRONG)
        parts.keys = {"confirm": "skip"}
