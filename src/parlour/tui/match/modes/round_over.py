"""A round's summary and, at the end of a match, the buttons for what to do next."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.errors import Refusal
from parlour.play.coaching import can_review
from parlour.tui.look import ACCENT, QUIET, STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.playing import hand_commands
from parlour.tui.match.screen import SCORES, TABLE, Mode
from parlour.tui.paint.bars import paint_buttons
from parlour.tui.paint.canvas import Canvas, Spot, band

_SHORT_TITLES = {"Another game": "Another"}


class RoundOver(Mode):
    def __init__(
        self, go_on: Callable[[], None], review_round: Callable[[], None] | None, *, is_fresh: bool
    ) -> None:
        """A fresh summary is of a round that ended before the player's eyes, and unfolds slowly."""
        self._go_on = go_on
        self._review_round = review_round
        self._is_fresh = is_fresh
        self._appeared_at = monotonic() if is_fresh else 0.0
        self._chosen: str | None = None
        """The title of the chosen button. None is chosen at first, so Enter starts nothing."""
        self._needs_telling = False
        """Whether Enter has been pressed with no button chosen."""
        self._unfolding: Timer | None = None

    def enter(self) -> None:
        screen = self.screen
        profile = screen.parlour.profile
        beats = screen.beats = screen.board.summary_beats()
        if not self._is_fresh:
            return
        screen.page = TABLE
        if beats and screen.is_paced and profile.settings.motion:
            screen.beats = 0
            seconds = 2 * profile.pause() if beats == 1 else profile.pause()
            self._unfolding = screen.set_interval(seconds, self._unfold, repeat=beats)

    def leave(self) -> None:
        if self._unfolding:
            self._unfolding.stop()

    def _unfold(self) -> None:
        self.screen.beats += 1
        if not self._is_unfolding:
            self._appeared_at = monotonic()
            self.leave()
        self.screen.redraw()

    @property
    def _is_unfolding(self) -> bool:
        return self.screen.beats < self.screen.board.summary_beats()

    def _finish_unfolding(self) -> None:
        self.leave()
        self.screen.beats = self.screen.board.summary_beats()
        self._appeared_at = self.screen.pressed_at

    def bind(self, controls: Controls) -> None:
        screen = self.screen
        controls.other_taps = self._tap
        if self._review_round:
            controls.commands["review_round"] = self._review_round
        for_a_hand = controls.commands.keys() & {*hand_commands(screen), "hint"}
        if self._is_unfolding:
            controls.commands |= dict.fromkeys(for_a_hand, self._finish_unfolding)
            return
        if screen.page == SCORES:
            for_a_hand -= {"up", "down"}
        controls.commands |= dict.fromkeys(for_a_hand, self._refuse)
        controls.commands["confirm"] = self._confirm
        if screen.match.is_over:
            controls.commands["left"] = partial(self._choose, -1)
            controls.commands["right"] = partial(self._choose, 1)

    def _refuse(self) -> None:
        if self.screen.match.is_over:
            raise Refusal(f"The match is over. {self._how_to_choose()}")
        raise Refusal(f"The round is over. Press {self.screen.keymap.shown('confirm')} to go on.")

    def _how_to_choose(self) -> str:
        key = self.screen.keymap.shown
        return f"Choose with {key('left')} {key('right')}."

    def _choose(self, steps: int) -> None:
        titles = [offer.title for offer in self.screen.endings()]
        self._needs_telling = False
        if not titles:
            return
        if self._chosen in titles:
            self._chosen = titles[(titles.index(self._chosen) + steps) % len(titles)]
        else:
            self._chosen = titles[0] if steps > 0 else titles[-1]

    def _confirm(self) -> None:
        screen = self.screen
        if screen.match.is_over:
            self._press_chosen_button()
        elif screen.has_been_seen_since(self._appeared_at) or not screen.is_paced:
            screen.page = TABLE
            self._go_on()

    def _press_chosen_button(self) -> None:
        for offer in self.screen.endings():
            if offer.title == self._chosen:
                self._chosen = None
                offer.do()
                return
        self._needs_telling = True

    def _tap(self, spot: Spot) -> None:
        screen = self.screen
        if self._is_unfolding:
            self._finish_unfolding()
        elif spot.kind == "button" and isinstance(spot.value, int):
            for offer in screen.endings()[spot.value : spot.value + 1]:
                offer.do()
        elif not screen.match.is_over and screen.page != SCORES:
            self._confirm()

    def describe(self, parts: Description) -> None:
        screen = self.screen
        parts.overlays.append(self._make_tappable)
        parts.stress_news(QUIET)
        parts.prompt = BLANK
        parts.keys = self._keys()
        if self._is_unfolding:
            return
        if screen.match.is_over:
            parts.news = BLANK
            parts.strip = partial(self._paint_buttons, parts)
        else:
            key = screen.keymap.shown("confirm")
            parts.prompt = Line(f"Press {key} to deal round {screen.scene.view.round + 1}.", STRONG)

    def _keys(self) -> dict[str, str]:
        screen = self.screen
        keys = {"history": "history"}
        if screen.page == TABLE:
            keys["previous_page"] = "scores"
        else:
            keys["next_page"] = "next page"
        if self._review_round and can_review(screen.match.game):
            keys["review_round"] = "review round"
        if screen.match.is_over:
            keys["left"] = "choose"
        keys["confirm"] = "go" if screen.match.is_over else "deal"
        keys["back"] = "menu"
        return keys

    def _paint_buttons(self, parts: Description, canvas: Canvas, area: Region) -> None:
        line = parts.prompt
        if self._chosen is None and (self._needs_telling or not line.text):
            ink = ACCENT if self._needs_telling else QUIET
            line = Line(f"What next? {self._how_to_choose()}", ink)
        canvas.centre(area, area.y, line.text, line.ink)
        titles = [offer.title for offer in parts.endings.offers()]
        chosen = titles.index(self._chosen) if self._chosen in titles else -1
        if len("  ".join(titles)) > area.width:
            titles = [_SHORT_TITLES.get(title, title) for title in titles]
        paint_buttons(canvas, band(area, area.bottom - 1, 1), titles, chosen)

    def _make_tappable(self, canvas: Canvas, body: Region) -> None:
        """Lays a spot under all the others, so that a tap anywhere on the summary goes on."""
        canvas.spots = {Spot("summary"): body, **canvas.spots}
