"""A match at one keyboard: its bots, the waits that a key skips, and passing the keyboard on."""

from collections.abc import Callable

from textual.geometry import Region

from parlour.core.dealing import cuts
from parlour.core.engine import Deal
from parlour.tui.look import STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.curtain import Curtain
from parlour.tui.match.modes.playing import whose_turn
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import GENERAL, Mode
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.scores import paint_cut

# Each multiplies the seconds that the player's pace setting gives a bot's move.
_CUT_DELAY_FACTOR = 3
_HANDOVER_DELAY_FACTOR = 2


class OwnTable(Mode):
    """Deals, runs the bots, changes whose cards show, and asks what to do when a save fails."""

    def __init__(self, seated: Seated) -> None:
        self._seated = seated
        self._table = seated.table
        self._is_asking_about_trouble = False

    def enter(self) -> None:
        screen = self.screen
        table = self._table
        table.pause = lambda: screen.parlour.profile.pause() * screen.board.linger()
        is_new = table.match.step == 0
        if is_new:
            table.play(Deal())
        if table.ledger.warning:  # Its only warning is of a half-written last line.
            screen.parlour.tell("The last line of this match's file was torn, and has been mended.")
        if is_new and screen.is_paced and not screen.is_for_children:
            screen.add(CutForDeal(_CUT_DELAY_FACTOR, self._start_bots), above=self)
        else:
            self._start_bots()

    def _start_bots(self) -> None:
        self.screen.in_background(self._table.run)

    def follow(self) -> None:
        if len(self._seated.seats) > 1 and not self.screen.holds(Pause, Curtain):
            self._pass_the_keyboard()
        # On a server the save is tried again for us, so there is nothing to ask.
        must_ask_about_save = self._table.trouble and not self._table.is_served
        is_in_front = self.screen.is_active  # Or the question would take another page's keys.
        if must_ask_about_save and is_in_front and not self._is_asking_about_trouble:
            self._ask_about_trouble()

    def _pass_the_keyboard(self) -> None:
        """Changes whose cards are showing, if it has become another person's turn."""
        seated = self._seated
        to_act = self._table.match.state.to_act
        if to_act is None:
            seated.show_seat(None)  # The round is over, and its summary is for everyone.
            return
        is_a_persons_move = to_act in seated.seats and not self._table.moves_by_itself
        if not is_a_persons_move or to_act == seated.seat:
            return
        if seated.seat is not None and self.screen.is_paced:
            factor = _HANDOVER_DELAY_FACTOR * self.screen.board.linger()
            self.screen.add(Handover(factor, self._change_seat, seated), above=self)
        else:
            self._change_seat()

    def _change_seat(self) -> None:
        seated = self._seated
        to_act = self._table.match.state.to_act
        if to_act is None or seated.plays_open_hands:
            seated.show_seat(to_act)
        else:
            seated.show_seat(None)
            self.screen.add(Curtain(seated, to_act), above=self)

    def _ask_about_trouble(self) -> None:
        from parlour.tui.match.trouble import TroubleQuestion

        def settled() -> None:
            self._is_asking_about_trouble = False
            self.screen.follow()

        self._is_asking_about_trouble = True
        TroubleQuestion(self.screen.parlour, self._table, settled).ask()

    async def wait_until_ready(self) -> None:
        """At the instant pace, a key that is typed ahead waits for the bots, so none is dropped."""
        if not self.screen.is_paced and self._seated.seats:
            await self._table.until_a_person_is_needed()

    def intercept(self, key: str) -> bool:
        skips_a_pause = self._table.moves_by_itself and not self.screen.is_general(key)
        if skips_a_pause:
            self._table.skip_pause()
        return skips_a_pause

    def describe(self, parts: Description) -> None:
        if self._table.moves_by_itself and self.screen.is_paced:
            parts.stress_news(STRONG)
            parts.prompt = Line(f"{whose_turn(self.screen)} Any key skips the wait.")


class Pause(Mode):
    """A wait that any key cuts short."""

    def __init__(self, delay_factor: float, then: Callable[[], None]) -> None:
        self._delay_factor = delay_factor
        self._then = then

    def enter(self) -> None:
        seconds = self._delay_factor * self.screen.parlour.profile.pause()
        self.screen.set_timer(seconds, self._end)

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
        """A tap counts only on a spot. This one has no handler: `intercept` gets it as `TAP`."""
        canvas.spots[Spot("pause")] = body


class CutForDeal(Pause):
    """Shows the cards that were cut for the first deal."""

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

    def __init__(self, delay_factor: float, then: Callable[[], None], seated: Seated) -> None:
        super().__init__(delay_factor, then)
        self._seated = seated

    def describe(self, parts: Description) -> None:
        super().describe(parts)
        next_up = "The curtain is about to come down."
        if self._seated.plays_open_hands:
            next_up = whose_turn(self.screen)
        parts.stress_news(STRONG)
        parts.prompt = Line(f"{next_up} Any key skips the wait.")
