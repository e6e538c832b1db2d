"""Coming back to a match: what was missed in a few lines, each missed summary, and every step."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from time import monotonic

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.play.recap import Recap
from parlour.store.talk import Said
from parlour.tui.kit.app_protocol import Parlour
from parlour.tui.look import ACCENT, GOOD, STRONG, TEXT
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import TAP, MatchScreen, Mode
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped

_BREAK_SECONDS = 10 * 60
"""A match of one's own gets a recap only if it has been left for this long."""
_MOST_MOVES = 6
_MOST_REMARKS = 3
_WIDEST_PANEL = 72


def step_through(parlour: Parlour, recap: Recap) -> None:
    """Opens a screen that shows the missed steps one by one."""
    parlour.push_screen(MatchScreen(recap.match, RecapSteps(recap, recap.steps)))


class ComingBack(Mode):
    """Greets a player with what they missed, their own note and any unread talk.

    Enter, Esc or a tap only closes the greeting. Any other key closes it and does its usual work.
    """

    def __init__(self, seated: Seated) -> None:
        self._seated = seated
        self._participant = seated.participant
        self._not_greeted = set(seated.seats)
        self._is_after_a_break = seated.is_shared or self._seconds_since_saved() > _BREAK_SECONDS
        self._unread: list[Said] = self._participant.unread_talk()
        """What was said before they came. Later remarks show in the title bar."""
        self._showed_all_talk = False
        self._summaries_shown: set[int] = set()

    def _seconds_since_saved(self) -> float:
        with suppress(OSError):
            return time.time() - self._seated.table.path.stat().st_mtime
        return 0

    def enter(self) -> None:
        if not self.screen.parlour.profile.settings.chat:
            self._unread = []

    def follow(self) -> None:
        """Shows the summary of each round that ended, and was dealt over, while they were away."""
        recap = self._participant.unseen_recap()
        if recap is None or not self.screen.is_active:
            return
        missed = set(recap.round_ends) - self._summaries_shown - {recap.match.last_step_of_play}
        if missed:
            self._summaries_shown |= missed
            summaries = MissedSummaries(recap, sorted(missed))
            self.screen.parlour.push_screen(MatchScreen(recap.match, summaries))

    @property
    def _recap(self) -> Recap | None:
        return self._participant.unseen_recap() if self._is_after_a_break else None

    @property
    def _is_showing(self) -> bool:
        screen = self.screen
        if screen.scene.view.result is not None or screen.parlour.is_locked:
            return False
        is_arriving = self._seated.seat in self._not_greeted
        return bool(self._recap or (is_arriving and (self._participant.note or self._unread)))

    def intercept(self, key: str) -> bool:
        screen = self.screen
        if self._seated.seat is None:
            return False
        was_showing = self._is_showing
        self._not_greeted.discard(self._seated.seat)
        self._participant.catch_up()
        if not was_showing:
            return False
        if self._showed_all_talk and self._participant.unread_talk() == self._unread:
            self._participant.mark_talk_read()
        self._unread = []
        command = screen.keymap.command_for(key, ["confirm", "back"])
        return screen.is_paced and (key == TAP or command is not None)

    def describe(self, parts: Description) -> None:
        if not self._is_showing:
            return
        parts.overlays.append(self._paint)
        parts.spoken_first = [line.text for line in self._lines(_MOST_MOVES)]
        parts.keys = {"note": "note"}
        if self._unread:
            parts.keys["talk"] = "talk"
        if self._recap:
            parts.keys["recap"] = "step through"
        if self.screen.is_paced:
            parts.keys["confirm"] = "close"

    def _lines(self, most_moves: int) -> list[Line]:
        lines = []
        if recap := self._recap:
            lines += [Line(text, TEXT) for text in recap.lines(self.screen.scene.voice, most_moves)]
        lines += [Line(f"● {said}", GOOD) for said in self._unread[-_MOST_REMARKS:]]
        if note := self._participant.note:
            lines.append(Line(f"Your note: {note}", ACCENT))
        return lines

    def _rows(self, most_moves: int, width: int) -> list[Line]:
        spelt = self.screen.parlour.look.spelt
        lines = self._lines(most_moves)
        return [Line(row, line.ink) for line in lines for row in wrapped(spelt(line.text), width)]

    def _paint(self, canvas: Canvas, body: Region) -> None:
        """Paints a panel at the top of the table. It tells fewer moves to keep the hand in view."""
        width = min(body.width, _WIDEST_PANEL)
        for most_moves in range(_MOST_MOVES, 1, -1):
            rows = self._rows(most_moves, width - 4)
            if len(rows) + 2 <= body.height * 2 // 3:
                break
        fitting = rows[-(body.height - 2) :]
        self._showed_all_talk = len(self._unread) <= _MOST_REMARKS and fitting == rows

        recap = self._recap
        upper_part = band(body, body.y, max(body.height * 2 // 3, len(fitting) + 2))
        panel = centred(upper_part, width, len(fitting) + 2)
        heading = "New talk" if self._unread else "Welcome back"
        inside = canvas.panel(panel, recap.heading if recap else heading, ACCENT)
        for y, row in enumerate(fitting, inside.y):
            canvas.sentence(inside.x, y, row.text, row.ink, inside.width)
        canvas.spots[Spot("greeting")] = body


class RecapSteps(Mode):
    """Shows some steps of a match in turn, from the player's own seat, on a screen of its own."""

    def __init__(self, recap: Recap, steps: Sequence[int]) -> None:
        self._recap = recap
        self._steps = steps
        self._at = 0
        self._shown_at = 0.0

    def enter(self) -> None:
        seat = self._recap.seat
        self._shown_at = monotonic()
        self.screen.show(seat, self._steps[self._at], seat)

    def settings_changed(self) -> None:
        self.enter()

    @property
    def _is_at_the_last(self) -> bool:
        return self._at == len(self._steps) - 1

    def step_on(self) -> None:
        if self._is_at_the_last:
            self.screen.parlour.go_back()
        else:
            self._at += 1
            self.enter()

    def _step_back(self) -> None:
        if self._at == 0:
            raise Refusal("You saw everything before this.")
        self._at -= 1
        self.enter()

    def bind(self, controls: Controls) -> None:
        controls.commands["step_back"] = self._step_back
        for command in ("step_on", "recap", "confirm"):
            controls.commands[command] = self.step_on
        controls.other_taps = lambda spot: self.step_on()

    def describe(self, parts: Description) -> None:
        screen = self.screen
        parts.status = f"recap {self._at + 1}/{len(self._steps)}"
        parts.news = Line(self._recap.sentence(screen.step, screen.scene.voice), STRONG)
        onwards = "back to the table" if self._is_at_the_last else "next"
        prompt = f"This is how the table looked then. {self._how_to_go_on()}"
        # In a narrow window the prompt would leave no room to say what the move was.
        parts.prompt = Line(prompt) if len(prompt) < screen.size.width - 1 else BLANK
        parts.keys = {"back": "table", "step_back": "step", "confirm": onwards}
        parts.overlays.append(partial(_make_tappable, Spot("recap")))

    def _how_to_go_on(self) -> str:
        return f"Press {self.screen.keymap.shown('confirm')} to go on."


class MissedSummaries(RecapSteps):
    """The ends of the rounds that a player missed. A stray Enter cannot skip one unseen."""

    def step_on(self) -> None:
        if self.screen.has_been_seen_since(self._shown_at) or not self.screen.is_paced:
            super().step_on()

    def describe(self, parts: Description) -> None:
        super().describe(parts)
        parts.status = "missed"
        ended = f"Round {self.screen.scene.view.round} ended while you were away."
        parts.prompt = Line(f"{ended} {self._how_to_go_on()}", ACCENT)
        parts.keys = {"previous_page": "scores", "confirm": "go on"}


def _make_tappable(spot: Spot, canvas: Canvas, body: Region) -> None:
    canvas.spots[spot] = body
