"""A hands-on lesson on the match screen: the real board and keys, with a guide under them."""

from functools import partial

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.engine import Action
from parlour.core.match import Match
from parlour.play.lessons import LEARNER, NEXT_LESSON, Lesson, Stage
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.look import ACCENT, GOOD, STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.furniture import paint_lines
from parlour.tui.match.modes.playing import Playing, leave_scores
from parlour.tui.match.screen import GENERAL, TABLE, TAP, MatchScreen, Mode
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped

_STRIP_ROWS = 4
_WELCOME_WIDTH = 62
_PAUSES_A_MOVE = 1.5
"""A newcomer needs longer than a player does to follow a bot's move."""


def lesson_screen(lesson: Lesson, *more_modes: Mode) -> MatchScreen:
    teaching = Teaching(lesson)
    return MatchScreen(lesson.match, Playing(teaching.perform), teaching, *more_modes)


class Teaching(Mode):
    """Lies over `Playing`, and sends its moves to the lesson in place of a table."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._next_move: Timer | None = None
        self._is_pointing = False
        """Whether the hint key has just put the cursor on the right move."""

    def enter(self) -> None:
        self._show()

    def settings_changed(self) -> None:
        self._show()

    def leave(self) -> None:
        self._stop_timer()

    def _stop_timer(self) -> None:
        if self._next_move:
            self._next_move.stop()
        self._next_move = None

    def _show(self) -> None:
        screen = self.screen
        lesson = self._lesson
        self._stop_timer()
        self._is_pointing = False
        if not screen.is_paced:
            self._skip_watching()
        # The notes speak of ordinary cards, unless they are for children.
        screen.uses_pictures = lesson.match.game.is_for_children(lesson.match.rules)
        screen.match = lesson.match
        screen.show(LEARNER, lesson.match.step, LEARNER)
        if lesson.stage is Stage.WATCHING:
            seconds = _PAUSES_A_MOVE * screen.parlour.profile.pause()
            self._next_move = screen.set_timer(seconds, self._play_next_move)

    def _skip_watching(self) -> None:
        while self._lesson.stage is Stage.WATCHING:
            self._lesson.go_on()

    def _play_next_move(self) -> None:
        if self._lesson.stage is Stage.WATCHING:
            self._lesson.go_on()
            self._show()
            self.screen.redraw()

    def perform(self, action: Action, by: str | None) -> None:
        self._lesson.attempt(action, self.screen.scene.voice)
        self._show()

    def _go_on(self) -> None:
        lesson = self._lesson
        self.screen.page = TABLE
        if lesson.stage is Stage.WATCHING:
            self._skip_watching()
        else:
            lesson.go_on()
        self._show()
        if lesson.stage is Stage.FAREWELL:
            self._offer_sequels()

    def _offer_sequels(self) -> None:
        parlour = self.screen.parlour
        sequels = self._lesson.sequels(parlour.account.name)
        offers = [
            Offer(sequel.title, partial(parlour.run_blocking, sequel.make, self._open))
            for sequel in sequels
        ]
        if sequels[0].word != NEXT_LESSON:  # One Enter too many must not start a match.
            offers.insert(0, Offer("Look at the table"))
        offers.append(Offer("Home", parlour.go_home))
        parlour.ask("Well done", self._lesson.guide.farewell, offers)

    def _open(self, sequel: Match | Lesson) -> None:
        if isinstance(sequel, Match):
            self.screen.parlour.start(sequel)
        else:
            self.screen.app.pop_screen()
            self.screen.parlour.replay(sequel.script)

    def _hint(self) -> None:
        """Points at the move that the lesson wants, and the second time plays it."""
        leave_scores(self.screen)
        if self._is_pointing:
            self.perform(self._lesson.next_action, None)
        else:
            self.screen.board.point_at(self._lesson.next_action)
            self._is_pointing = True

    def intercept(self, key: str) -> bool:
        if key == TAP or self.screen.keymap.command_for(key, ["hint"]) is None:
            self._is_pointing = False
        return False

    def bind(self, controls: Controls) -> None:
        if self._lesson.stage is Stage.TASK:
            controls.commands["hint"] = self._hint
            return
        controls.keep_only([*GENERAL, "talk", "cheer"])
        controls.commands["confirm"] = self._go_on
        controls.other_taps = lambda spot: self._go_on()
        controls.drag = None

    def describe(self, parts: Description) -> None:
        lesson = self._lesson
        screen = self.screen
        parts.status = f"lesson {lesson.progress}"
        parts.strip_rows = _STRIP_ROWS
        parts.prompt = Line(lesson.note, GOOD)
        parts.stress_news(STRONG)
        if lesson.stage is Stage.TASK:
            parts.keys["hint"] = "play it" if self._is_pointing else "show me"
        else:
            parts.keys = {"back": "leave", "confirm": "go on"}
            parts.overlays.append(_make_tappable)
        if lesson.stage is Stage.WELCOME:
            parts.body = self._paint_welcome
        if screen.scene.view.to_act is None:
            parts.news = BLANK
        parts.strip = partial(self._paint_strip, parts, self._instruction())

    def _instruction(self) -> str:
        screen = self.screen
        keys = {command: screen.keymap.shown(command) for command in screen.keymap.keys}
        match self._lesson.stage:
            case Stage.TASK:
                return self._lesson.how_by_keys(keys, screen.scene.voice)
            case Stage.WELCOME:
                return f"Press {keys['confirm']} to deal the cards."
            case Stage.WATCHING:
                return ""
            case Stage.FAREWELL if not screen.is_active:
                return ""  # The question of what to do next lies over it.
        return f"Press {keys['confirm']} to go on."

    def _paint_strip(
        self, parts: Description, instruction: str, canvas: Canvas, area: Region
    ) -> None:
        """The news is left out where there is no room for all of it."""
        lines = [parts.news, parts.prompt, Line(instruction, ACCENT)]
        rows = sum(len(wrapped(line.text, area.width - 2)) for line in lines)
        paint_lines(canvas, area, lines if rows <= area.height else lines[1:])

    def _paint_welcome(self, canvas: Canvas, area: Region) -> None:
        width = min(area.width, _WELCOME_WIDTH)
        paragraphs = self._lesson.guide.welcome.splitlines()
        lines = [line for paragraph in paragraphs for line in wrapped(paragraph, width - 4) or [""]]
        box = centred(area, width, len(lines) + 2)
        inside = canvas.panel(box, f"Lesson: {self._lesson.entry.title}", ACCENT)
        for y, line in enumerate(lines[: inside.height], inside.y):
            canvas.paragraph(band(inside, y, 1), line)


def _make_tappable(canvas: Canvas, body: Region) -> None:
    canvas.spots = {Spot("lesson"): canvas.area.shrink((1, 0, 1, 0))} | canvas.spots
