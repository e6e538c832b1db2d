"""Stepping through a match, on the pages that it was played on."""

from collections.abc import Callable, Mapping
from functools import partial

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.dealing import cuts
from parlour.core.errors import Refusal
from parlour.play.playhead import LOOK_WARNING, Hands, Playhead, Viewpoint, replay_sentence
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Ask
from parlour.tui.look import ACCENT, GOOD, QUIET, STRONG, Ink
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.screen import NOT_DEALT, SCORES, Mode
from parlour.tui.paint.bars import paint_meter
from parlour.tui.paint.canvas import Canvas, Spot, band, clipped
from parlour.tui.paint.scores import paint_cut, paint_players
from parlour.tui.paint.skill import paint_marks

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
"""Actions a second."""
_STRIP_ROWS = 4

Marks = Callable[[], Mapping[int, tuple[str, Ink]]]
"""Gives a sign and its ink for each step that is to be marked on the timeline."""


class Replaying(Mode):
    you: int | None = None
    """The seat that sentences call "You". In a replay there is none."""

    def __init__(self, head: Playhead) -> None:
        self.head = head
        self._match = head.match
        self.marks: Marks = dict
        """The review's marks."""
        self.more_marks: list[Marks] = []
        """Other modes' marks, which give way to the review's."""
        steps = range(1, self._match.step + 1)
        self._has_notes = any(self._match.remark(step).note for step in steps)
        self._speed = _SPEEDS.index(1)
        self._autoplay: Timer | None = None

    def enter(self) -> None:
        # Notes speak of ordinary cards, unless they are for children.
        is_for_children = self._match.game.is_for_children(self._match.rules)
        self.screen.uses_pictures = is_for_children or not self._has_notes
        self.go_to(self.head.step)

    def settings_changed(self) -> None:
        self.enter()

    def bind(self, controls: Controls) -> None:
        head = self.head
        controls.taps["step"] = self._tap_timeline
        controls.commands |= {
            "step_back": lambda: self._move_to(head.step - 1),
            "step_on": lambda: self._move_to(head.step + 1),
            "turn_back": lambda: self._move_to(head.turn_end(-1)),
            "turn_on": lambda: self._move_to(head.turn_end(1)),
            "round_back": lambda: self._move_to(head.round_start(-1)),
            "round_on": lambda: self._move_to(head.round_start(1)),
            "to_start": lambda: self._move_to(0),
            "to_end": lambda: self._move_to(self._match.step),
            "go_to_round": self._ask_for_a_round,
            "autoplay": self._play_or_pause,
            "faster": lambda: self._play_at(self._speed + 1),
            "slower": lambda: self._play_at(self._speed - 1),
            "viewpoint": self._change_viewpoint,
        }

    def intercept(self, key: str) -> bool:
        """Enter steps on too, unless another mode has a use for it."""
        screen = self.screen
        if key not in screen.keymap.keys["confirm"] or "confirm" in screen.commands():
            return False
        screen.run("step_on")
        return True

    # Moving about

    def go_to(self, step: int) -> None:
        head = self.head
        head.go_to(step)
        self.screen.show(head.seat, head.step, self.you, all_hands=head.viewpoint is Hands.ALL)

    def jump_to(self, step: int) -> None:
        """Goes to a step that the viewer has chosen, and stays there."""
        self.pause()
        self.go_to(step)

    def _move_to(self, step: int) -> None:
        """Raises a Refusal if there is no further to go."""
        step_before = self.head.step
        self.jump_to(step)
        if self.head.step != step_before:
            return
        if step_before == 0 and step <= 0:
            raise Refusal("This is the start of the match.")
        raise Refusal(self.head.why_no_further)

    def _tap_timeline(self, spot: Spot) -> None:
        if isinstance(spot.value, int):
            self.jump_to(spot.value)

    def _ask_for_a_round(self) -> None:
        deals = self._match.deals
        if not deals:
            raise Refusal("No round has been dealt.")

        def read(text: str) -> Callable[[], None]:
            is_a_number = text.isdecimal() and len(text) < 9
            if not is_a_number or not 1 <= int(text) <= len(deals):
                raise Refusal(f"Type a number from 1 to {len(deals)}.")
            return partial(self.jump_to, deals[int(text) - 1])

        question = f"Which round, from 1 to {len(deals)}?"
        self.screen.app.push_screen(Ask("Go to round", question, read))

    # Playing by itself

    @property
    def _is_at_the_end(self) -> bool:
        return self.head.step == self._match.step

    def _play_or_pause(self) -> None:
        if self._autoplay:
            self.pause()
        else:
            self.go_to(0 if self._is_at_the_end else self.head.step + 1)
            self._play_at(self._speed)

    def _play_at(self, speed: int) -> None:
        """`speed` is a place in `_SPEEDS`."""
        self._speed = max(min(speed, len(_SPEEDS) - 1), 0)
        self.pause()
        if not self._is_at_the_end:
            tick = partial(self.screen.call_later, self._tick)
            self._autoplay = self.screen.set_interval(1 / _SPEEDS[self._speed], tick)

    def _tick(self) -> None:
        if self._autoplay and self.screen.is_active:
            self.go_to(self.head.step + 1)
        if self._is_at_the_end or not self.screen.is_active:
            self.pause()
        self.screen.redraw()

    def pause(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None

    # Whose cards are shown

    def _change_viewpoint(self) -> None:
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

    # What the screen shows

    def describe(self, parts: Description) -> None:
        parts.status = self._viewpoint_name()
        parts.news = Line(self._sentence(), STRONG)
        parts.prompt = self._note()
        parts.strip = partial(self._paint_strip, parts)
        parts.strip_rows = _STRIP_ROWS
        if self.head.step == 0 and self.screen.page != SCORES:
            parts.body = self._paint_start
        parts.keys = {
            "round_back": "round",
            "turn_back": "turn",
            "autoplay": "pause" if self._autoplay else "play",
            "viewpoint": "view",
            "step_back": "step",
        }

    def _viewpoint_name(self) -> str:
        viewpoint = self.head.viewpoint
        if isinstance(viewpoint, Hands):
            return viewpoint.value
        return f"as {clipped(self.screen.scene.voice.names[viewpoint], 8)}"

    def _sentence(self) -> str:
        head = self.head
        scene = self.screen.scene
        if head.step == 0 and self.screen.is_for_children:
            return NOT_DEALT
        if head.step == 0:
            return "The players cut for the first deal."
        # The review shows a marked move from its player's own seat, whatever the viewpoint.
        seen_by = head.viewpoint
        if scene.view.seat is not None and scene.view.open_hands is None:
            seen_by = scene.view.seat
        return replay_sentence(self._match, head.step, scene.voice, seen_by)

    def _note(self) -> Line:
        """The note on this step or, at the latest move of a live match, how to take it back."""
        note = self._match.note(self.head.step)
        is_latest_move = self._is_at_the_end and not self._match.is_over
        if note or not (is_latest_move and self.head.may_branch):
            return Line(note, GOOD)
        back = self.screen.keymap.shown("step_back")
        play = self.screen.keymap.shown("play_from_here")
        return Line(f"To take back a move, step back with {back} and then press {play}.")

    def _paint_start(self, canvas: Canvas, area: Region) -> None:
        scene = self.screen.scene
        if self.screen.is_for_children:
            paint_players(canvas, area, scene)
        else:
            paint_cut(canvas, area, scene, cuts(self._match.header.seed, len(scene.seats)))

    def _paint_strip(self, parts: Description, canvas: Canvas, area: Region) -> None:
        self._paint_timeline(canvas, band(area, area.y, 1).shrink((0, 1, 0, 1)))
        room = area.shrink((1, 1, 0, 1))
        # With nothing under it, a long sentence may take the other rows too.
        news_rows = 1 if parts.prompt.text else room.height
        canvas.paragraph(band(room, room.y, news_rows), parts.news.text, parts.news.ink)
        canvas.paragraph(room.shrink((1, 0, 0, 0)), parts.prompt.text, parts.prompt.ink)

    def _paint_timeline(self, canvas: Canvas, row: Region) -> None:
        """Paints the round's number, a meter of its steps, and the step or the speed."""
        match = self._match
        number = self.screen.scene.view.round
        rounds = str(len(match.deals))
        left = canvas.write(row.x, row.y, f"round {number:>{len(rounds)}}/{rounds} ", QUIET)
        if self._autoplay:
            canvas.right(row.right, row.y, f"▶ {_SPEEDS[self._speed]:g}×", ACCENT)
        else:
            canvas.right(row.right, row.y, f"{self.head.step}/{match.step}", QUIET)
        counter_width = max(len(f" {match.step}/{match.step}"), 8)
        meter = Region(left, row.y, row.right - left - counter_width, 1)
        self._paint_meter(canvas, meter, match.round_steps(number) if number else range(1))

    def _paint_meter(self, canvas: Canvas, meter: Region, steps: range) -> None:
        here = self.head.step

        def column(step: int) -> int:
            # An early finish comes after the last step of its round.
            along = min(step, steps[-1]) - steps[0]
            return meter.x + along * (meter.width - 1) // max(len(steps) - 1, 1)

        paint_meter(canvas, meter.x, meter.y, meter.width, (column(here) - meter.x) / meter.width)
        for x in range(meter.width):
            step = steps[x * len(steps) // meter.width]
            canvas.spots["step", step] = Region(meter.x + x, meter.y, meter.width - x, 1)
        canvas.write(column(here), meter.y, "●", ACCENT)

        signs = dict(self.marks())
        for marks in self.more_marks:
            signs |= {step: sign for step, sign in marks().items() if step not in signs}
        placed = []
        for step, (sign, ink) in signs.items():
            if step in steps or step == here:
                shown_ink = Ink(ink.colour, None, "bold reverse") if step == here else ink
                placed.append((column(step), sign, shown_ink))
        paint_marks(canvas, meter, placed)
