"""Stepping through a match on the pages that it was played on, and a lesson, which is a replay with a purpose."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.dealing import cuts
from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.play.playhead import LOOK_WARNING, Hands, Playhead, Viewpoint
from parlour.play.seating import branch
from parlour.store.ledger import BY_HINT
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.page import Offer
from parlour.tui.look import ACCENT, QUIET, STRONG, Ink
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.screen import GENERAL, SCORES, Mode
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas, Spot, band, clipped
from parlour.tui.paint.scores import paint_cut
from parlour.tui.paint.skill import paint_marks

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
"""Actions a second."""
_LEARNER = 0
_STRIP_ROWS = 4


class Replaying(Mode):
    you: int | None = None

    def __init__(self, head: Playhead) -> None:
        self.head, self._match = head, head.match
        self.marks: Callable[[], Mapping[int, tuple[str, Ink]]] = dict
        """Signs for the timeline, by step."""
        self._has_notes = any(
            self._match.remark(step).note for step in range(1, self._match.step + 1)
        )
        self._speed = 2
        self._autoplay: Timer | None = None

    def enter(self) -> None:
        # Notes speak of ordinary cards, unless they are for children.
        is_for_children = self._match.game.is_for_children(self._match.rules)
        self.screen.uses_pictures = is_for_children or not self._has_notes
        self.go_to(self.head.step)

    settings_changed = enter

    def go_to(self, step: int) -> None:
        head = self.head
        head.go_to(step)
        self.screen.show(head.seat, head.step, self.you, all_hands=head.viewpoint is Hands.ALL)

    def bind(self, controls: Controls) -> None:
        controls.taps["step"] = self._tap_timeline
        controls.commands |= {
            "step_back": self.do_step_back,
            "step_on": self.do_step_on,
            "turn_back": self.do_turn_back,
            "turn_on": self.do_turn_on,
            "round_back": self.do_round_back,
            "round_on": self.do_round_on,
            "to_start": self.do_to_start,
            "to_end": self.do_to_end,
            "go_to_round": self.do_go_to_round,
            "autoplay": self.do_autoplay,
            "faster": self.do_faster,
            "slower": self.do_slower,
            "viewpoint": self.do_viewpoint,
        }

    def _move_to(self, step: int) -> None:
        self.pause()
        before = self.head.step
        self.go_to(step)
        if self.head.step == before:
            raise Refusal(f"This is the {'end' if before else 'start'} of the match.")

    def intercept(self, key: str) -> bool:
        if (
            is_enter := key in self.screen.keymap.keys["confirm"]
            and "confirm" not in self.screen.commands()
        ):
            self.do_step_on()
        return is_enter

    def do_step_back(self) -> None:
        self._move_to(self.head.step - 1)

    def do_step_on(self) -> None:
        self._move_to(self.head.step + 1)

    def do_turn_back(self) -> None:
        self._move_to(self.head.turn_end(-1))

    def do_turn_on(self) -> None:
        self._move_to(self.head.turn_end(1))

    def do_round_back(self) -> None:
        self._move_to(self.head.round_start(-1))

    def do_round_on(self) -> None:
        self._move_to(self.head.round_start(1))

    def do_to_start(self) -> None:
        self._move_to(0)

    def do_to_end(self) -> None:
        self._move_to(self._match.step)

    def do_go_to_round(self) -> None:
        deals = self._match.deals
        if not deals:
            raise Refusal("No round has been dealt.")

        def read(text: str) -> Callable[[], None]:
            if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= len(deals)):
                raise Refusal(f"Type a number from 1 to {len(deals)}.")
            return partial(self.go_to, deals[int(text) - 1])

        self.screen.app.push_screen(
            Ask("Go to round", f"Which round, from 1 to {len(deals)}?", read)
        )

    def do_autoplay(self) -> None:
        if self._autoplay:
            self.pause()
        else:
            self.go_to(self.head.step + 1 if self.head.step < self._match.step else 0)
            self.do_faster(0)

    def do_faster(self, notches: int = 1) -> None:
        self._speed = max(min(self._speed + notches, len(_SPEEDS) - 1), 0)
        self.pause()
        if self.head.step < self._match.step:
            screen = self.screen
            self._autoplay = screen.set_interval(
                1 / _SPEEDS[self._speed], lambda: screen.call_later(self._tick)
            )

    def do_slower(self) -> None:
        self.do_faster(-1)

    def _tick(self) -> None:
        if self._autoplay and self.screen.is_active:
            self.go_to(self.head.step + 1)
        if self.head.step == self._match.step or not self.screen.is_active:
            self.pause()
        self.screen.redraw()

    def pause(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None

    def do_viewpoint(self) -> None:
        wanted = self.head.next_viewpoint
        if self.head.needs_a_look(wanted):
            offers = [Offer("Keep them hidden"), Offer("Show me", partial(self._look, wanted))]
            self.screen.parlour.ask("Look at the hidden cards?", LOOK_WARNING, offers)
        else:
            self._look_from(wanted)

    def _look(self, viewpoint: Viewpoint) -> None:
        self.head.look()
        self._look_from(viewpoint)

    def _look_from(self, viewpoint: Viewpoint) -> None:
        self.head.look_from(viewpoint)
        self.go_to(self.head.step)

    def _tap_timeline(self, spot: Spot) -> None:
        if isinstance(spot.value, int):
            self.pause()
            self.go_to(spot.value)

    def _viewpoint_name(self) -> str:
        seen = self.head.viewpoint
        return (
            seen.value
            if isinstance(seen, Hands)
            else f"as {clipped(self.screen.scene.voice.names[seen], 8)}"
        )

    def _sentence(self) -> str:
        history = self.screen.scene.view.history
        if not history:
            return "The players cut for the first deal."
        by = self._match.remark(self.head.step).by
        helped = "" if by is None else " (by hint)" if by == BY_HINT else " (by a stand-in)"
        return self.screen.sentences(history[-1:])[0] + helped

    def describe(self, parts: Description) -> None:
        parts.status = self._viewpoint_name()
        parts.news = Line(self._sentence(), STRONG)
        parts.prompt = self._note()
        parts.strip = partial(self._paint_strip, parts)
        parts.strip_rows = _STRIP_ROWS
        if self.head.step == 0 and self.screen.page != SCORES:
            parts.body = self._paint_cut
        parts.keys = {
            "round_back": "round",
            "turn_back": "turn",
            "autoplay": "pause" if self._autoplay else "play",
            "viewpoint": "view",
            "step_back": "step",
        }

    def _note(self) -> Line:
        """The note on this step or, at the latest move of a live match, how to take it back."""
        note = self._match.note(self.head.step)
        is_latest_move = self.head.step == self._match.step and not self._match.is_over
        if note or not (is_latest_move and self.head.may_branch):
            return Line(note, Ink("good"))
        back = self.screen.keymap.shown("step_back")
        play = self.screen.keymap.shown("play_from_here")
        return Line(f"To take back a move, step back with {back} and then press {play}.")

    def _paint_cut(self, canvas: Canvas, area: Region) -> None:
        scene = self.screen.scene
        paint_cut(canvas, area, scene, cuts(self._match.header.seed, len(scene.seats)))

    def _paint_strip(self, parts: Description, canvas: Canvas, area: Region) -> None:
        self._paint_timeline(canvas, band(area, area.y, 1).shrink((0, 1, 0, 1)))
        room = area.shrink((1, 1, 0, 1))
        canvas.sentence(room.x, room.y, parts.news.text, parts.news.ink, room.width)
        canvas.paragraph(room.shrink((1, 0, 0, 0)), parts.prompt.text, parts.prompt.ink)

    def _paint_timeline(self, canvas: Canvas, row: Region) -> None:
        match, here, number = self._match, self.head.step, self.screen.scene.view.round
        steps = match.round_steps(number) if number else range(1)
        playing = f"▶ {_SPEEDS[self._speed]:g}×" if self._autoplay else f"{here}/{match.step}"
        digits = len(str(len(match.deals)))
        left = canvas.write(row.x, row.y, f"round {number:>{digits}}/{len(match.deals)} ", QUIET)
        canvas.right(row.right, row.y, playing, ACCENT if self._autoplay else QUIET)
        width = row.right - left - max(2 * len(str(match.step)) + 2, 8)

        def column(step: int) -> int:
            return left + (step - steps[0]) * (width - 1) // max(len(steps) - 1, 1)

        paint_meter(canvas, left, row.y, width, (column(here) - left) / width)
        for x in range(width):
            canvas.spots["step", steps[x * len(steps) // width]] = Region(
                left + x, row.y, width - x, 1
            )
        canvas.write(column(here), row.y, "●", ACCENT)
        marks = [
            (column(step), sign, Ink(ink.colour, None, "bold reverse") if step == here else ink)
            for step, (sign, ink) in self.marks().items()
        ]
        paint_marks(canvas, Region(left, row.y, width, 1), marks)


class Lesson(Mode):
    """Lies over a replay from the learner's own seat, and ends by handing that seat over."""

    def __init__(self, replaying: Replaying) -> None:
        self._replaying, self._head = replaying, replaying.head
        replaying.you = _LEARNER
        self._head.go_to(1)

    @property
    def _is_at_the_end(self) -> bool:
        return self._head.step == self._head.match.step

    def bind(self, controls: Controls) -> None:
        controls.keep_only(["step_back", "to_start", "to_end", *GENERAL])
        controls.commands["step_on"] = self.do_step_on
        controls.commands["confirm"] = self.do_step_on

    def intercept(self, key: str) -> bool:
        """A learner who tries the key that a note names gets the next step, and not a refusal."""
        if is_a_try := self.screen.keymap.command_for(key, self.screen.commands()) is None:
            self.do_step_on()
        return is_a_try

    def do_step_on(self) -> None:
        if not self._is_at_the_end:
            self._replaying.do_step_on()
            return
        match, parlour = self._head.match, self.screen.parlour
        seats = list(match.header.seats)
        if parlour.account.name not in match.header.names:
            seats[_LEARNER] = Seat(name=parlour.account.name)
        parlour.start(branch(match, match.step, seats))

    def describe(self, parts: Description) -> None:
        parts.status = "lesson"
        parts.prompt = Line(self._head.match.note(self._head.step), Ink("good"))
        onwards = "take the seat and play" if self._is_at_the_end else "next"
        parts.keys = {"back": "leave", "step_back": "step", "confirm": onwards}
