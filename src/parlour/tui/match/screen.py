"""The one screen for a match, of any game. What is going on at it is said by the modes that it holds."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import Any, TypeVar

from textual.geometry import Region
from textual.message import Message

from parlour.core.match import Match
from parlour.store.preferences.keys import COMMANDS, EVERYWHERE, PHONE_KEYS, commands_in
from parlour.store.preferences.theme import Deck
from parlour.tui.kit.help import keys_chapter, rules_chapter
from parlour.tui.kit.page import Chapter, Offer, Page
from parlour.tui.look import BAD
from parlour.tui.match.board import Board, board_of
from parlour.tui.match.furniture import (
    Line,
    is_vast,
    latest_news,
    paint_aids,
    paint_aside,
    paint_summary,
    paint_talk,
    set_the_table,
    talk_rows,
)
from parlour.tui.match.motion import Motion
from parlour.tui.paint.bars import paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, band, centred
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import paint_scores
from parlour.tui.paint.tracker import paint_tracker

T = TypeVar("T")

TABLE, HAND, SCORES = PAGES = ("Table", "Hand", "Scores")
GENERAL = ["next_page", "previous_page", "history", "tracker", *commands_in(EVERYWHERE)]
"""The commands that work whatever the table is doing."""

Talk = list[Line]
"""The lines over the keys, the most important last."""
Offered = list[tuple[str, str]]
"""The commands for the bottom line, each with a word or two."""


class Mode:
    """One thing that is going on at the table. Modes lie in a pile, and the upper ones have the first say.

    A method that is given `below` gets what the modes under it have said, and returns that, amended or replaced.
    A command is the method `do_` and its id in the key catalogue.
    """

    screen: "MatchScreen"
    strip_rows = 2
    is_playable = False

    def enter(self) -> None:
        """It has been put on a screen that is open."""

    def leave(self) -> None:
        """It has been taken off, or the screen has closed."""

    def follow(self) -> None:
        """The table may have changed."""

    def shown(self, *, moved: bool) -> None:
        """There is a new scene, which may be of a new position."""

    def settings_changed(self) -> None:
        pass

    async def ready(self) -> None:
        """Holds the next key back."""

    def uses_up(self, key: str) -> bool:
        """Sees each key before the catalogue does. A click on the table comes as an empty key."""
        return False

    def handler(self, command: str) -> Callable[[], object] | None:
        found: Callable[[], object] | None = getattr(self, f"do_{command}", None)
        return found

    def commands(self, below: list[str]) -> list[str]:
        return [
            *(name for name in COMMANDS if name not in below and hasattr(self, f"do_{name}")),
            *below,
        ]

    def clicked(self, spot: Spot) -> bool:
        return False

    def dragged(self, spot: Spot, onto: Spot) -> None:
        pass

    def holds_the_frame(self) -> bool:
        return False

    def deck(self, below: Deck | None) -> Deck | None:
        return below

    def tags(self, below: Mapping[int, str]) -> Mapping[int, str]:
        return below

    def status(self, below: str) -> str:
        return below

    def news(self, below: str) -> str:
        return below

    def talk(self, below: Talk) -> Talk:
        return below

    def aside(self, below: Line | None) -> Line | None:
        """Something from outside the game, which takes the place of the title bar."""
        return below

    def offered(self, below: Offered) -> Offered:
        return below

    def offers(self, below: list[Offer]) -> list[Offer]:
        """For the menu."""
        return below

    def endings(self, below: list[Offer]) -> list[Offer]:
        """What to offer once the match is over."""
        return below

    def history(self, below: list[Chapter]) -> list[Chapter]:
        return below

    def paint_body(self, canvas: Canvas, area: Region) -> bool:
        """True if it has painted in place of the page."""
        return False

    def paint_strip(self, canvas: Canvas, area: Region) -> bool:
        """True if it has painted in place of the talk."""
        return False

    def paint_over(self, canvas: Canvas, body: Region) -> None:
        pass


class MatchScreen(Page):
    class Changed(Message):
        """Posted, never called, because at a shared table the news comes from another guest's app."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, MatchScreen.Changed)

    def __init__(self, match: Match, *modes: Mode) -> None:
        super().__init__()
        self.match, self.modes = match, list(modes)
        for mode in modes:
            mode.screen = self
        self.page, self.step = TABLE, 0
        self.board_type = board_of(match.game)
        self.scene: Scene[Any]
        self.board: Board[Any]
        self.beats = 999
        """How much of the round's summary has unfolded."""
        self.motion = Motion(self, self.redraw)
        self._boards: dict[int | None, Board[Any]] = {}
        self._hand_order = ""
        self._rounds_back = 0
        self._shown: tuple[Match, int] | None = None

    def opened(self) -> None:
        self.parlour.settle()
        for mode in list(self.modes):
            mode.enter()
        self.follow()

    def on_unmount(self) -> None:
        for mode in self.modes:
            mode.leave()

    def add(self, mode: Mode, *, above: Mode | None = None) -> None:
        mode.screen = self
        self.modes.insert(self.modes.index(above) + 1 if above else len(self.modes), mode)
        mode.enter()

    def drop(self, mode: Mode) -> None:
        if mode in self.modes:
            self.modes.remove(mode)
            mode.leave()

    def holds(self, *kinds: type[Mode]) -> bool:
        return any(isinstance(mode, kinds) for mode in self.modes)

    def _said(self, say: Callable[[Mode, T], T], first: T) -> T:
        return reduce(lambda below, mode: say(mode, below), self.modes, first)

    def follow(self) -> None:
        for mode in self.modes[::-1]:
            if mode in self.modes:
                mode.follow()

    def on_match_screen_changed(self) -> None:
        self.follow()
        self.redraw_at_once()

    def settings_changed(self) -> None:
        for mode in list(self.modes):
            mode.settings_changed()
        self.on_match_screen_changed()

    def redraw(self) -> None:
        if self.has_opened.is_set() and not any(mode.holds_the_frame() for mode in self.modes):
            super().redraw()

    @property
    def is_paced(self) -> bool:
        return self.parlour.profile.pause() > 0

    @property
    def deck(self) -> Deck | None:
        usual = self.parlour.profile.deck(self.match.game.deck_setting(self.match.rules))
        return self._said(lambda mode, below: mode.deck(below), usual)

    def tags(self) -> Mapping[int, str]:
        has_levels, seats = self.match.game.has_levels, enumerate(self.match.header.seats)
        bots: Mapping[int, str] = {
            at: seat.bot[:10] if has_levels else "bot" for at, seat in seats if seat.bot
        }
        return self._said(lambda mode, below: mode.tags(below), bots)

    def show(
        self, seat: int | None, step: int, you: int | None, *, all_hands: bool = False
    ) -> None:
        """Sets the scene: the match at a step, from a seat. The card of a single step onwards is seen to move."""
        match, profile = self.match, self.parlour.profile
        view = match.view(seat, step, all_hands=all_hands)
        glides = self._shown == (match, step - 1) and self.scene.view.seat == seat
        moved, self._shown, self.step = self._shown != (match, step), (match, step), step
        self.scene = Scene(
            view,
            self.parlour.look.voice(match.header.names, you, self.deck),
            match.results_at(step),
            self.deck,
            self.tags(),
        )
        if profile.settings.hand_order != self._hand_order:
            self._boards, self._hand_order = {}, profile.settings.hand_order
        if seat not in self._boards:
            playable = any(mode.is_playable for mode in self.modes)
            self._boards[seat] = self.board_type(
                view, profile.settings, profile.keymap, playable=playable
            )
        self.board = self._boards[seat]
        self.board.keymap = profile.keymap
        self.board.show(view)
        if moved:
            self.refusal = ""
            self.motion.launch(
                self.board.flight() if glides and self._has_motion else None,
                self.canvas_widget.canvas.spots,
            )
        for mode in list(self.modes):
            mode.shown(moved=moved)

    @property
    def _has_motion(self) -> bool:
        presence = self.parlour.account.presence
        return (
            self.parlour.profile.settings.motion
            and self.is_paced
            and not (presence and presence.venue.is_crowded)
        )

    async def ready_for(self, key: str) -> None:
        for mode in list(self.modes):
            await mode.ready()

    def commands(self) -> list[str]:
        return self._said(lambda mode, below: mode.commands(below), GENERAL)

    def is_general(self, key: str) -> bool:
        return self.keymap.command_for(key, [*GENERAL, "talk", "cheer", "agree"]) is not None

    def _is_used_up(self, key: str) -> bool:
        self.follow()
        return any(mode.uses_up(key) for mode in self.modes[::-1])

    def press(self, key: str) -> None:
        if self.keymap.command_for(key, self.commands()) is None:
            key = PHONE_KEYS.get(key, key)
        if not self._is_used_up(key):
            super().press(key)

    def run(self, command: str) -> None:
        handlers = (mode.handler(command) for mode in self.modes[::-1])
        (next(filter(None, handlers), None) or getattr(self, f"do_{command}"))()

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "tab":
            self.page = str(spot[1])
        elif spot[0] == "cut short":
            self.parlour.read("In full", [Chapter("", [("", str(spot[1]))])])
        elif not self._is_used_up(""):
            any(mode.clicked(spot) for mode in self.modes[::-1])

    def dragged(self, spot: Spot, onto: Spot) -> None:
        if not self._is_used_up(""):
            for mode in list(self.modes):
                mode.dragged(spot, onto)

    def scrolled(self, rows: int) -> None:
        self._rounds_back -= rows

    def do_next_page(self, pages: int = 1) -> None:
        self.page = PAGES[(PAGES.index(self.page) + pages) % len(PAGES)]

    def do_previous_page(self) -> None:
        self.do_next_page(-1)

    def do_tracker(self) -> None:
        self.add(_Tracker())

    def do_history(self) -> None:
        story = (
            "\n".join(self.sentences(self.scene.view.history))
            or "The cards have not been dealt yet."
        )
        chapters = [
            Chapter("This round", [("", story)], True),
            Chapter("By player", self.board.attention(self.scene)),
        ]
        self.parlour.read("History", self._said(lambda mode, below: mode.history(below), chapters))

    def do_back(self) -> None:
        if offers := self.offers():
            self.parlour.ask(
                "Menu", self.house_rules(), [("Back to the table", lambda: None), *offers]
            )
        else:
            self.parlour.go_back()

    def house_rules(self) -> str:
        return self.match.rules.told(len(self.match.header.seats))

    def offers(self) -> list[Offer]:
        return self._said(lambda mode, below: mode.offers(below), list[Offer]())

    def endings(self) -> list[Offer]:
        return (
            self._said(lambda mode, below: mode.endings(below), list[Offer]())
            if self.match.is_over
            else []
        )

    def palette_offers(self) -> list[Offer]:
        return [*self.endings(), *self.offers()]

    def help(self) -> list[Chapter]:
        match = self.match
        rules = rules_chapter("Rules", match.game, match.rules, len(match.header.seats))
        return [keys_chapter(self.keymap, self.commands(), game=match.game.title), rules]

    def sentences(self, events: Iterable[Any]) -> list[str]:
        return [self.match.engine.narrate(event, self.scene.voice) for event in events]

    def news(self) -> str:
        news = latest_news(self.scene, self.match.engine, self.size.width)
        return self._said(lambda mode, below: mode.news(below), news)

    def talk(self) -> Talk:
        talk = self._said(lambda mode, below: mode.talk(below), Talk())
        return [*talk[:-1], (self.refusal, BAD)] if self.refusal else talk

    def paint(self, canvas: Canvas) -> None:
        view, upper_first = self.scene.view, self.modes[::-1]
        detail = f"round {max(view.round, 1)} · {self.board.progress() or self.match.engine.goal(view.rules)}"
        status = self._said(lambda mode, below: mode.status(below), "")
        paint_title(canvas, self.match.game.title, detail, status, PAGES, self.page)
        strip_rows = talk_rows(canvas, max(mode.strip_rows for mode in self.modes))
        body = canvas.area.shrink((1, 0, 1 + strip_rows, 0))
        if aside := self._said(lambda mode, below: mode.aside(below), None):
            body = paint_aside(canvas, body, aside)
        table = set_the_table(canvas, body)
        if not any(mode.paint_body(canvas, table) for mode in upper_first):
            self.paint_page(canvas, table)
        strip = band(body, body.bottom, strip_rows)
        canvas.fill(strip, "panel")
        if not any(mode.paint_strip(canvas, strip) for mode in upper_first):
            paint_talk(canvas, strip, self.talk())
        offered = self._said(lambda mode, below: mode.offered(below), Offered())
        if canvas.width >= 60 and "back" not in dict(
            offered
        ):  # On a phone, the corner is the way out.
            offered = [*offered, ("back", "menu" if self.offers() else "back")]
        paint_keys(canvas, [self.key_hint(*offer) for offer in (*offered, ("help", "help"))])
        for mode in self.modes:
            mode.paint_over(canvas, body)

    def paint_page(self, canvas: Canvas, area: Region) -> None:
        view = self.scene.view
        if self.page == SCORES:
            self.paint_scores(canvas, area)
        elif view.result is not None:
            verdict = self.match.engine.verdict(view.history[-1], self.scene.voice)
            paint_summary(canvas, area, self.board, self.scene, verdict, self.beats)
        elif view.history:
            area = self._paint_aids(canvas, area)
            on_hand = self.page == HAND and view.seat is not None
            (self.board.paint_hand if on_hand else self.board.paint_table)(canvas, area, self.scene)
            self.motion.paint(canvas, area, self.deck)

    def _paint_aids(self, canvas: Canvas, area: Region) -> Region:
        """Small children need large cards more than they need a history."""
        is_for_children = "deck" in self.match.game.setup_settings
        tracking = self.parlour.profile.settings.tracker or (is_vast(area) and not is_for_children)
        stories = self._said(lambda mode, below: mode.history(below), list[Chapter]())
        if self.deck is None or (stories and is_vast(area)):
            story = "\n".join(self.sentences(self.scene.view.history[-area.height :]))
            known = self.board.tracked(self.scene) if tracking and self.deck is None else None
            return paint_aids(canvas, area, [Chapter("This round", [("", story)]), *stories], known)
        return area

    def paint_scores(self, canvas: Canvas, area: Region) -> None:
        rows = [self.board.score_row(result, self.scene.voice) for result in self.scene.results]
        self._rounds_back = paint_scores(
            canvas, area, self.scene, self.board.target(), rows, self._rounds_back
        )


class _Tracker(Mode):
    def uses_up(self, key: str) -> bool:
        self.screen.drop(self)
        return True

    def paint_over(self, canvas: Canvas, body: Region) -> None:
        inside = canvas.panel(centred(body, 48, 11), "Card tracker · any key closes it")
        paint_tracker(canvas, inside, self.screen.board.tracked(self.screen.scene))
        canvas.spots = {("key", "escape"): canvas.area}
