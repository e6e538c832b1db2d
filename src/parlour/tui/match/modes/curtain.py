"""The curtain that hides every hand while people at one keyboard change places."""

from itertools import takewhile
from time import monotonic

from textual.geometry import Region

from parlour.tui.look import STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import GENERAL, SCORES, SECONDS_TO_SEE, TABLE, TAP, Mode
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.curtain import paint_curtain


class Curtain(Mode):
    """Enter or a tap lifts it, but not in its first moment, when that is the last player's key."""

    def __init__(self, seated: Seated, seat: int) -> None:
        self._seated = seated
        self._seat = seat
        self._appeared_at = monotonic()
        self._shows_its_key = False

    def enter(self) -> None:
        self.screen.page = TABLE
        self.screen.motion.stop()
        self.screen.set_timer(SECONDS_TO_SEE, self._show_key)

    def _show_key(self) -> None:
        self._shows_its_key = True
        self.screen.redraw()

    def bind(self, controls: Controls) -> None:
        controls.keep_only(GENERAL)

    def intercept(self, key: str) -> bool:
        screen = self.screen
        if screen.is_general(key):
            return False
        lifts_it = key == TAP or key in screen.keymap.keys["confirm"]
        if lifts_it and screen.has_been_seen_since(self._appeared_at):
            self._seated.show_seat(self._seat)
            screen.drop(self)
            screen.follow()
        return True

    def describe(self, parts: Description) -> None:
        screen = self.screen
        if screen.page != SCORES:
            parts.body = self._paint
        parts.news = BLANK
        parts.keys = {"back": "menu", "confirm": "show my cards"}
        if self._shows_its_key:
            name = screen.scene.voice.who(self._seat)
            key = screen.keymap.shown("confirm")
            parts.prompt = Line(f"{name}: press {key} to see your cards.", STRONG)
        else:
            parts.prompt = BLANK if screen.is_for_children else Line("One moment…")

    def _paint(self, canvas: Canvas, area: Region) -> None:
        screen = self.screen
        since_the_deal = screen.scene.view.history[1:]
        latest_first = takewhile(lambda event: event.seat != self._seat, reversed(since_the_deal))
        news = screen.sentences(latest_first)[::-1]
        key = screen.keymap.keys["confirm"][0] if self._shows_its_key else None
        canvas.spots[Spot("curtain")] = area
        paint_curtain(
            canvas,
            area,
            screen.scene.voice.who(self._seat),
            news,
            key,
            seat=screen.scene.emblem(self._seat),
            for_children=screen.deck is not None,
        )
