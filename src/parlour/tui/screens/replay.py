"""Stepping through a match, on the same pages that it was played on."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.dealing import cuts
from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.store.ledger import BY_HINT
from parlour.store.preferences.keys import REPLAY, commands_in
from parlour.store.preferences.theme import Deck
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG, Ink
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas, Spot, band, clipped
from parlour.tui.paint.scores import paint_cut
from parlour.tui.screens.table import SCORES, TableScreen, Talk

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
"""Actions a second."""
_STEPPING = commands_in(REPLAY)[: commands_in(REPLAY).index("viewpoint") + 1]
ALL_HANDS, NO_HANDS = "all hands", "no hands"


class ReplayScreen(TableScreen):
    talk_rows = 4

    def __init__(self, match: Match, step: int = 0) -> None:
        super().__init__(match)
        self.step = step
        self._people = [at for at, seat in enumerate(match.header.seats) if seat.bot is None]
        self.viewpoint: int | str = ALL_HANDS
        if not match.is_over:
            self.viewpoint = self._people[0] if len(self._people) == 1 else NO_HANDS
        self._viewpoints = list(dict.fromkeys([self.viewpoint, ALL_HANDS, *range(len(match.header.seats))]))
        self._has_notes = any(match.remark(step).note for step in range(1, match.step + 1))
        self._speed = 2
        self._autoplay: Timer | None = None

    def opened(self) -> None:
        self.parlour.settle()
        self.go_to(self.step)

    def go_to(self, step: int) -> None:
        before, self.step = self.step, max(min(step, self.match.step), 0)
        viewpoint = self.viewpoint
        seat = viewpoint if isinstance(viewpoint, int) else [*self._people, 0][0] if viewpoint == ALL_HANDS else None
        self.set_scene(seat, self.step, self.you(), all_hands=viewpoint == ALL_HANDS)
        if self.step == before + 1:
            self.fly()
        else:
            self.motion.stop()

    @property
    def deck(self) -> Deck | None:
        """Notes speak of ordinary cards."""
        return None if self._has_notes else super().deck

    def you(self) -> int | None:
        return None

    def settings_changed(self) -> None:
        self.go_to(self.step)
        super().settings_changed()

    def commands(self) -> list[str]:
        return [*_STEPPING, *super().commands()]

    def _destinations(self) -> dict[str, Callable[[], int]]:
        deals = self.match.deals
        return {
            "step_back": lambda: self.step - 1,
            "step_on": lambda: self.step + 1,
            "turn_back": lambda: self._turn_end(-1),
            "turn_on": lambda: self._turn_end(1),
            "round_back": lambda: [0, *deals][bisect_left(deals, self.step)],
            "round_on": lambda: [*deals, self.match.step][bisect_right(deals, self.step)],
            "to_start": lambda: 0,
            "to_end": lambda: self.match.step,
        }

    def _turn_end(self, direction: int) -> int:
        """The nearest step at which the turn has just passed on."""
        states, step = self.match.states, self.step + direction
        while 0 < step < self.match.step and states[step].to_act == states[step - 1].to_act:
            step += direction
        return step

    def run(self, command: str) -> None:
        if destination := self._destinations().get(command):
            self.pause()
            before = self.step
            self.go_to(destination())
            if self.step == before:
                raise Refusal(f"This is the {'end' if self.step else 'start'} of the match.")
        elif command == "autoplay":
            (self.pause if self._autoplay else self._play)()
        elif command in ("faster", "slower"):
            self._speed = max(min(self._speed + (1 if command == "faster" else -1), len(_SPEEDS) - 1), 0)
            self._keep_playing()
        elif command == "viewpoint":
            self.viewpoint = self._viewpoints[(self._viewpoints.index(self.viewpoint) + 1) % len(self._viewpoints)]
            self.go_to(self.step)
        elif command == "go_to_round":
            self._ask_for_round()
        else:
            super().run(command)

    def _play(self) -> None:
        self.go_to(self.step + 1 if self.step < self.match.step else 0)
        self._keep_playing()

    def _keep_playing(self) -> None:
        self.pause()
        if self.step < self.match.step:
            self._autoplay = self.set_interval(1 / _SPEEDS[self._speed], lambda: self.call_later(self._tick))

    def _tick(self) -> None:
        if self._autoplay:
            self.go_to(self.step + 1)
            if self.step == self.match.step:
                self.pause()
            self.redraw()

    def pause(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None

    def on_screen_suspend(self) -> None:
        self.pause()

    def _ask_for_round(self) -> None:
        from parlour.tui.screens.dialogs import Ask

        deals = self.match.deals
        if not deals:
            raise Refusal("No round has been dealt.")

        def read(text: str) -> Callable[[], None]:
            if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(deals)):
                raise Refusal(f"Type a number from 1 to {len(deals)}.")
            return lambda: self.go_to(deals[int(text) - 1])

        self.app.push_screen(Ask("Go to round", f"Which round, from 1 to {len(deals)}?", read))

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "step" and isinstance(spot[1], int):
            self.pause()
            self.go_to(spot[1])
        super().clicked(spot)

    def status(self) -> str:
        viewpoint = self.viewpoint
        return viewpoint if isinstance(viewpoint, str) else f"as {clipped(self.match.header.names[viewpoint], 8)}"

    def sentence(self) -> str:
        history = self.scene.view.history
        if not history:
            return "The players cut for the first deal."
        by = self.match.remark(self.step).by
        helped = "" if by is None else " (by hint)" if by == BY_HINT else " (by a stand-in)"
        return self.sentences(history[-1:])[0] + helped

    def talk(self) -> Talk:
        return [(self.sentence(), STRONG), (self.match.note(self.step), Ink("good"))]

    def marks(self) -> Mapping[int, tuple[str, Ink]]:
        """Signs for the timeline, by step."""
        return {}

    def paint_body(self, canvas: Canvas, area: Region) -> None:
        if self.step == 0 and self.page != SCORES:
            paint_cut(canvas, area, self.scene, cuts(self.match.header.seed, len(self.scene.seats)))
        else:
            super().paint_body(canvas, area)

    def paint_talk(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, "panel")
        self._paint_timeline(canvas, band(area, area.y, 1).shrink((0, 1, 0, 1)))
        (sentence, ink), rest = self.talk()
        room = area.shrink((1, 1, 0, 1))
        canvas.sentence(room.x, room.y, sentence, ink, room.width)
        canvas.paragraph(room.shrink((1, 0, 0, 0)), *((self.refusal, BAD) if self.refusal else rest))

    def _paint_timeline(self, canvas: Canvas, row: Region) -> None:
        number = self.scene.view.round
        steps = self.match.round_steps(number) if number else range(1)
        playing = f"▶ {_SPEEDS[self._speed]:g}×" if self._autoplay else f"{self.step}/{self.match.step}"
        digits = len(str(len(self.match.deals)))
        left = canvas.write(row.x, row.y, f"round {number:>{digits}}/{len(self.match.deals)} ", QUIET)
        canvas.right(row.right, row.y, playing, ACCENT if self._autoplay else QUIET)
        width = row.right - left - max(2 * len(str(self.match.step)) + 2, 8)

        def column(step: int) -> int:
            return left + (step - steps[0]) * (width - 1) // max(len(steps) - 1, 1)

        paint_meter(canvas, left, row.y, width, (column(self.step) - left) / width)
        for x in range(width):
            canvas.spots["step", steps[x * len(steps) // width]] = Region(left + x, row.y, width - x, 1)
        canvas.write(column(self.step), row.y, "●", ACCENT)
        for step, (sign, ink) in self.marks().items():
            here = Ink(ink.colour, None, "bold reverse") if step == self.step else ink
            canvas.write(min(column(step), left + width - len(sign)), row.y, sign, here)

    def offered(self) -> list[tuple[str, str]]:
        playing = ("autoplay", "pause" if self._autoplay else "play")
        return [("round_back", "round"), ("turn_back", "turn"), playing, ("viewpoint", "view"), ("step_back", "step")]
