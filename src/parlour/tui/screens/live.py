"""A match in progress, at this keyboard or at a shared table: follows the table, and ends each round."""

from collections.abc import Callable, Sequence
from time import monotonic

from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.play.table import LiveTable
from parlour.store.preferences.keys import EVERYWHERE, MATCH, commands_in
from parlour.tui.look import BAD, QUIET, STRONG
from parlour.tui.paint.bars import paint_buttons
from parlour.tui.paint.canvas import Canvas, Spot, band
from parlour.tui.screens.page import Offer
from parlour.tui.screens.play import PlayScreen
from parlour.tui.screens.table import SCORES, TABLE, Talk

QUIET_SECONDS = 0.5
"""How long the keyboard must have been still before Enter dismisses something that should be seen."""


class LiveScreen(PlayScreen):
    class Changed(Message):
        """Posted, never called, because at a shared table the news comes from another guest's app."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, LiveScreen.Changed)

    def __init__(self, live: LiveTable, seat: int | None) -> None:
        super().__init__(live.table.match)
        self.live = live
        self.seat = seat
        """Whose cards are on screen."""
        self.disturbed_at = 0.0
        self._seen: tuple[object, ...] = ()
        self._button = 0
        self._unfolding: Timer | None = None

    def deal(self) -> None:
        """The player has seen the summary."""
        raise NotImplementedError

    def endings(self) -> Sequence[Offer]:
        """What to offer once the match is over."""
        raise NotImplementedError

    def you(self) -> int | None:
        return self.seat

    def opened(self) -> None:
        self.parlour.settle()
        self.live.listeners.append(self.post_change)
        self.follow()

    def on_unmount(self) -> None:
        if self.post_change in self.live.listeners:
            self.live.listeners.remove(self.post_change)

    def post_change(self) -> None:
        self.post_message(self.Changed())

    def on_live_screen_changed(self) -> None:
        self.follow()
        self.redraw()

    def settings_changed(self) -> None:
        self._seen = ()
        self.follow()
        super().settings_changed()

    def follow(self) -> None:
        """Brings the scene up to the table."""
        self.match = match = self.live.table.match
        now = (match, match.step, self.seat, self.tags())
        if now == self._seen:
            return
        moved, one_step = now[:2] != self._seen[:2], (match, match.step - 1, self.seat) == self._seen[:3]
        was_open, self._seen = bool(self._seen), now
        self.set_scene(self.seat, match.step, self.you(), all_hands=self.shows_all_hands())
        if moved:
            self.remark = self.refusal = ""
        if one_step:
            self.fly()
        elif moved:
            self.motion.stop()
        if moved and was_open and self.scene.view.result is not None:
            self._begin_summary()
        if moved and self.board.my_turn and self._was_anothers_turn() and self.parlour.profile.settings.bell:
            self.app.bell()

    def shows_all_hands(self) -> bool:
        return False

    def _was_anothers_turn(self) -> bool:
        return self.match.states[-2].to_act != self.seat

    def _begin_summary(self) -> None:
        self.page, self._button, self.disturbed_at = TABLE, 0, monotonic()
        beats = self.board.summary_beats()
        self.beats = 0 if self.is_paced and self.parlour.profile.settings.motion else beats
        if self._unfolding:
            self._unfolding.stop()
        if self.beats < beats:
            pause = self.parlour.profile.pause()
            self._unfolding = self.set_interval(pause * (2 if beats == 1 else 1), self._unfold, repeat=beats)

    def _unfold(self) -> None:
        self.beats += 1
        self.redraw()

    @property
    def is_unfolding(self) -> bool:
        return self.scene.view.result is not None and self.beats < self.board.summary_beats()

    def perform(self, action: Action, by: str | None = None) -> None:
        self.live.play(action, by)
        self.follow()

    def status(self) -> str:
        return "not saved" if self.live.trouble else "saved"

    def is_general(self, key: str) -> bool:
        """Whether the key works whatever the table is doing."""
        return self.keymap.command_for(key, commands_in(MATCH, EVERYWHERE)) is not None

    def was_quiet(self) -> bool:
        """Whether this key came on its own, and not in a stream that was meant for something earlier."""
        quiet = self.pressed_at - max(self.disturbed_at, self.parlour.confirmed_at) >= QUIET_SECONDS
        self.disturbed_at = max(self.disturbed_at, self.pressed_at)
        return quiet

    def press(self, key: str) -> None:
        self.follow()
        super().press(key)

    def run(self, command: str) -> None:
        if self.scene.view.to_act is not None or command in commands_in(MATCH, EVERYWHERE):
            super().run(command)
        elif self.is_unfolding:
            self.beats, self.disturbed_at = self.board.summary_beats(), self.pressed_at
        elif command in ("left", "right") and self.match.is_over:
            self._button = (self._button + (1 if command == "right" else -1)) % len(self.endings())
        elif command in ("up", "down") and self.page == SCORES:
            super().run(command)
        elif command != "confirm":
            over = "match" if self.match.is_over else "round"
            raise Refusal(f"The {over} is over. Press {self.keymap.shown('confirm')} to go on.")
        elif self.was_quiet() or not self.is_paced:
            self._go_on()()

    def _go_on(self) -> Callable[[], object]:
        self.page = TABLE
        return self.endings()[self._button][1] if self.match.is_over else self.deal

    def palette_offers(self) -> list[Offer]:
        return [*(self.endings() if self.match.is_over else ()), *self.offers()]

    def back(self) -> None:
        from parlour.tui.screens.dialogs import Choose

        self.app.push_screen(Choose("Menu", "", [("Back to the table", lambda: None), *self.offers()]))

    def clicked(self, spot: Spot) -> None:
        self.follow()
        if spot[0] == "button" and isinstance(spot[1], int) and self.match.is_over:
            self.endings()[spot[1]][1]()
        else:
            super().clicked(spot)

    def talk(self) -> Talk:
        if self.scene.view.to_act is not None:
            return super().talk()
        go_on = f"Press {self.keymap.shown('confirm')} to deal round {self.scene.view.round + 1}."
        return [(self.news(), QUIET), ("" if self.is_unfolding else go_on, STRONG)]

    def paint_talk(self, canvas: Canvas, area: Region) -> None:
        if not self.scene.view.winners or self.is_unfolding:
            super().paint_talk(canvas, area)
            return
        canvas.fill(area, "panel")
        canvas.centre(area, area.y, self.refusal, BAD)
        paint_buttons(canvas, band(area, area.bottom - 1, 1), [title for title, _ in self.endings()], self._button)

    def offered(self) -> list[tuple[str, str]]:
        if self.scene.view.to_act is not None:
            return super().offered()
        page = ("previous_page", "scores") if self.page == TABLE else ("next_page", "next page")
        go_on = [("left", "choose"), ("confirm", "go")] if self.scene.view.winners else [("confirm", "deal")]
        return [("history", "history"), page, *go_on, ("back", "menu")]
