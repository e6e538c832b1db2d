"""A match of one's own: the cut, the pauses that a key skips, and the curtain between people at one keyboard."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from time import monotonic

from textual.geometry import Region

from parlour.core.dealing import cuts
from parlour.core.engine import Deal
from parlour.play.playhead import Playhead
from parlour.play.seating import rematch
from parlour.tui.kit.page import Offer
from parlour.tui.look import STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.branching import offer_same_deals
from parlour.tui.match.modes.playing import whose_turn
from parlour.tui.match.modes.seated import QUIET_SECONDS, Seated, Stillness
from parlour.tui.match.screen import GENERAL, SCORES, TABLE, Mode
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.curtain import paint_curtain
from parlour.tui.paint.scores import paint_cut

_CUT_PAUSES, _HANDOVER_PAUSES = 3, 2


class OwnTable(Mode):
    def __init__(self, seated: Seated) -> None:
        self._seated, self._table = seated, seated.table
        self._is_asking_about_trouble = False
        self._is_new = self._table.match.step == 0

    def enter(self) -> None:
        screen, table = self.screen, self._table
        table.pause = lambda: screen.parlour.profile.pause() * screen.board.linger()
        if self._is_new:
            table.play(Deal())
        if table.ledger.warning:
            screen.parlour.tell("The last line of this match's file was torn, and has been mended.")
        if self._is_new and screen.is_paced:
            screen.add(Cut(_CUT_PAUSES, self._start), above=self)
        else:
            self._start()

    def _start(self) -> None:
        self.screen.in_background(self._table.run)

    def follow(self) -> None:
        screen, seated, table = self.screen, self._seated, self._table
        seat = table.match.state.to_act
        if len(seated.seats) > 1 and not screen.holds(Pause, Curtain):
            if seat is None:
                seated.seat = None
            elif seat in seated.seats and seat != seated.seat and not table.moves_by_itself:
                if seated.seat is not None and screen.is_paced:
                    screen.add(Handover(_HANDOVER_PAUSES, self._change_seat), above=self)
                else:
                    self._change_seat()
        if table.trouble and not table.is_served and not self._is_asking_about_trouble:
            self._ask_about_trouble()

    def _change_seat(self) -> None:
        seated, seat = self._seated, self._table.match.state.to_act
        if seat is None or seated.shows_all_hands:
            seated.seat = seat
        else:
            seated.seat = None
            self.screen.add(Curtain(seated, seat), above=self)

    def _ask_about_trouble(self) -> None:
        from parlour.tui.match.trouble import ask_about_trouble

        def settled() -> None:
            self._is_asking_about_trouble = False
            self.screen.follow()

        self._is_asking_about_trouble = True
        ask_about_trouble(self.screen, self._table, settled)

    async def wait_until_ready(self) -> None:
        if not self.screen.is_paced and self._seated.seats:
            await self._table.until_a_person_is_needed()

    def intercept(self, key: str) -> bool:
        is_for_the_pause = self._table.moves_by_itself and not self.screen.is_general(key)
        if is_for_the_pause:
            self._table.skip_pause()
        return is_for_the_pause

    def describe(self, parts: Description) -> None:
        parlour = self.screen.parlour
        match = self._table.match
        if self._table.moves_by_itself and self.screen.is_paced:
            parts.stress_news(STRONG)
            parts.prompt = Line(f"{whose_turn(self.screen)} Any key skips the wait.")
        look_back = partial(self._seated.look_back, match.step)
        parts.menu.table.append(Offer("Replay so far, or take back a move", look_back))
        parts.endings.play_again.append(Offer("Rematch", lambda: parlour.start(rematch(match))))
        parts.endings.look_back.append(Offer("Same deals", self._offer_same_deals))
        parts.endings.leave.append(Offer("Home", parlour.go_home))

    def _offer_same_deals(self) -> None:
        playhead = Playhead(self._table.match, self._table.ledger.notes)
        offer_same_deals(self.screen.parlour, playhead)


class Pause(Mode):
    """A wait that any key cuts short."""

    def __init__(self, pauses: float, then: Callable[[], None]) -> None:
        self._pauses, self._then = pauses, then

    def enter(self) -> None:
        self.screen.set_timer(self._pauses * self.screen.parlour.profile.pause(), self._end)

    def _end(self) -> None:
        if self in self.screen.modes:
            self.screen.drop(self)
            self._then()
            self.screen.follow()
            self.screen.redraw()

    def intercept(self, key: str) -> bool:
        if self.screen.is_general(key):
            return False
        self._end()
        return True

    def bind(self, controls: Controls) -> None:
        controls.keep_only(GENERAL)

    def describe(self, parts: Description) -> None:
        parts.overlays.append(self._make_tappable)

    def _make_tappable(self, canvas: Canvas, body: Region) -> None:
        canvas.spots[Spot("pause")] = body


class Cut(Pause):
    def describe(self, parts: Description) -> None:
        super().describe(parts)
        parts.body = self._paint
        parts.news = BLANK
        parts.prompt = Line("Press any key to start.")
        parts.keys = {"back": "menu"}

    def _paint(self, canvas: Canvas, area: Region) -> None:
        scene = self.screen.scene
        paint_cut(canvas, area, scene, cuts(self.screen.match.header.seed, len(scene.seats)))


class Handover(Pause):
    """A last look at what one's move did, before it is the next person's turn."""

    def enter(self) -> None:
        self._pauses *= self.screen.board.linger()
        super().enter()

    def describe(self, parts: Description) -> None:
        super().describe(parts)
        coming = "The curtain is about to come down."
        if self.screen.scene.view.open_hands:
            coming = whose_turn(self.screen)
        parts.stress_news(STRONG)
        parts.prompt = Line(f"{coming} Any key skips the wait.")


class Curtain(Mode):
    def __init__(self, seated: Seated, seat: int) -> None:
        self._seated, self._seat = seated, seat
        self._stillness = Stillness(self, monotonic())
        self._is_armed = False

    def enter(self) -> None:
        self.screen.page = TABLE
        self.screen.motion.stop()
        self.screen.set_timer(QUIET_SECONDS, self._arm)

    def _arm(self) -> None:
        still_for = monotonic() - self._stillness.since
        self._is_armed = still_for >= QUIET_SECONDS
        if not self._is_armed and self in self.screen.modes:
            self.screen.set_timer(QUIET_SECONDS - still_for, self._arm)
        self.screen.redraw()

    def bind(self, controls: Controls) -> None:
        controls.keep_only(GENERAL)

    def intercept(self, key: str) -> bool:
        screen = self.screen
        if screen.is_general(key):
            return False
        if self._stillness.came_after_a_pause() and key in ("", *screen.keymap.keys["confirm"]):
            self._seated.seat = self._seat
            screen.drop(self)
            screen.follow()
        elif self._is_armed:
            self._is_armed = False
            screen.set_timer(QUIET_SECONDS, self._arm)
        return True

    def describe(self, parts: Description) -> None:
        screen = self.screen
        if screen.page != SCORES:
            parts.body = self._paint
        parts.news = BLANK
        parts.prompt = Line("Hands off the keys for a moment…")
        if self._is_armed:
            name = screen.scene.voice.who(self._seat)
            key = screen.keymap.shown("confirm")
            parts.prompt = Line(f"{name}: press {key} to see your cards.", STRONG)
        parts.keys = {"back": "menu", "confirm": "show my cards"}

    def _paint(self, canvas: Canvas, area: Region) -> None:
        screen = self.screen
        key = screen.keymap.keys["confirm"][0] if self._is_armed else None
        since = takewhile(lambda event: event.seat != self._seat, screen.scene.view.history[:0:-1])
        canvas.spots["curtain", 0] = area
        paint_curtain(
            canvas,
            area,
            screen.scene.voice.who(self._seat),
            screen.sentences(since)[::-1],
            key,
            seat=self._seat,
        )
