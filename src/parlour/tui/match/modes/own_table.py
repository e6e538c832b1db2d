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
from parlour.tui.look import QUIET, STRONG
from parlour.tui.match.modes.branching import offer_same_deals
from parlour.tui.match.modes.playing import whose_turn
from parlour.tui.match.modes.seated import QUIET_SECONDS, Seated, Stillness
from parlour.tui.match.screen import GENERAL, SCORES, TABLE, Mode, Offered, Talk
from parlour.tui.paint.canvas import Canvas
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

    async def ready(self) -> None:
        if not self.screen.is_paced and self._seated.seats:
            await self._table.until_a_person_is_needed()

    def uses_up(self, key: str) -> bool:
        is_for_the_pause = self._table.moves_by_itself and not self.screen.is_general(key)
        if is_for_the_pause:
            self._table.skip_pause()
        return is_for_the_pause

    def news(self, below: str) -> str:
        match, scene = self._table.match, self.screen.scene
        if match.step != 1:
            return below
        dealer, last_cut = scene.view.dealer, cuts(match.header.seed, len(scene.seats))[-1]
        return f"{scene.voice.who(dealer)} cut highest, with the {scene.voice.card(last_cut[dealer])}, and dealt."

    def talk(self, below: Talk) -> Talk:
        if self._table.moves_by_itself and self.screen.is_paced:
            return [
                (self.screen.news(), STRONG),
                (f"{whose_turn(self.screen)} Any key skips the wait.", QUIET),
            ]
        return below

    def offers(self, below: list[Offer]) -> list[Offer]:
        return [
            (
                "Replay so far, or take back a move",
                lambda: self._seated.look_back(self._table.match.step),
            ),
            *below,
        ]

    def endings(self, below: list[Offer]) -> list[Offer]:
        parlour, match = self.screen.parlour, self._table.match
        return [
            ("Rematch", lambda: parlour.start(rematch(match))),
            *below,
            (
                "Same deals",
                partial(offer_same_deals, parlour, Playhead(match, self._table.ledger.notes)),
            ),
            ("Home", parlour.go_home),
        ]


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

    def uses_up(self, key: str) -> bool:
        if self.screen.is_general(key):
            return False
        self._end()
        return True

    def commands(self, below: list[str]) -> list[str]:
        return GENERAL

    def paint_over(self, canvas: Canvas, body: Region) -> None:
        canvas.spots["pause", 0] = body


class Cut(Pause):
    def talk(self, below: Talk) -> Talk:
        return [("Press any key to start.", QUIET)]

    def offered(self, below: Offered) -> Offered:
        return [("back", "menu")]

    def paint_body(self, canvas: Canvas, area: Region) -> bool:
        scene = self.screen.scene
        paint_cut(canvas, area, scene, cuts(self.screen.match.header.seed, len(scene.seats)))
        return True


class Handover(Pause):
    """A last look at what one's move did, before it is the next person's turn."""

    def enter(self) -> None:
        self._pauses *= self.screen.board.linger()
        super().enter()

    def talk(self, below: Talk) -> Talk:
        coming = (
            whose_turn(self.screen)
            if self.screen.scene.view.open_hands
            else "The curtain is about to come down."
        )
        return [(self.screen.news(), STRONG), (f"{coming} Any key skips the wait.", QUIET)]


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

    def commands(self, below: list[str]) -> list[str]:
        return GENERAL

    def uses_up(self, key: str) -> bool:
        screen = self.screen
        if screen.is_general(key):
            return False
        if self._stillness.was_broken_by_this_key() and key in ("", *screen.keymap.keys["confirm"]):
            self._seated.seat = self._seat
            screen.drop(self)
            screen.follow()
        elif self._is_armed:
            self._is_armed = False
            screen.set_timer(QUIET_SECONDS, self._arm)
        return True

    def talk(self, below: Talk) -> Talk:
        screen = self.screen
        lift = f"{screen.scene.voice.who(self._seat)}: press {screen.keymap.shown('confirm')} to see your cards."
        return [(lift, STRONG) if self._is_armed else ("Hands off the keys for a moment…", QUIET)]

    def offered(self, below: Offered) -> Offered:
        return [("back", "menu"), ("confirm", "show my cards")]

    def paint_body(self, canvas: Canvas, area: Region) -> bool:
        screen = self.screen
        if screen.page == SCORES:
            return False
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
        return True
