"""The one screen for a match of any game. The modes that it holds say what is going on at it."""

from functools import cache

from textual.geometry import Region
from textual.message import Message

from parlour.core.match import Match
from parlour.store.preferences.keys import EVERYWHERE, HAND, MATCH, PHONE_KEYS, REPLAY, commands_in
from parlour.tui.kit.app_protocol import Chapter, Offer
from parlour.tui.kit.help import keys_chapter, rules_chapter
from parlour.tui.look import BAD
from parlour.tui.match.child_lock import describe_lock, restrict_to_the_game
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.furniture import (
    outcome_of,
    paint_aside,
    paint_lines,
    paint_table_edge,
    strip_height,
)
from parlour.tui.match.table_pages import HAND_PAGE, PAGES, SCORES, TABLE, TablePages
from parlour.tui.paint.bars import paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, band, centred
from parlour.tui.paint.tracker import paint_tracker

__all__ = [
    "GENERAL",
    "HAND_PAGE",
    "NOT_DEALT",
    "SCORES",
    "SECONDS_TO_SEE",
    "TABLE",
    "TAP",
    "MatchScreen",
    "Mode",
]

GENERAL = ["next_page", "previous_page", "history", "tracker", *commands_in(EVERYWHERE)]
"""The screen's own commands, which work whatever the table is doing."""
TAP = ""
"""What `Mode.intercept` is given in place of a key, for a tap or a drag."""

SECONDS_TO_SEE = 0.5
"""How long a summary or a curtain must have been up before Enter dismisses it."""
NOT_DEALT = "The cards have not been dealt yet."

_PHONE_WIDTH = 60


class Mode:
    """One thing that is going on at the match screen, such as playing, a curtain or a review.

    Modes lie in a pile. `bind` and `describe` are called from the bottom up, so an upper mode
    replaces what a lower one has filled in. `follow` and `intercept` go from the top down.
    """

    screen: "MatchScreen"
    is_playable = False
    """Whether the board should show a cursor while this mode is on the screen."""

    def enter(self) -> None:
        """Called when the mode is put on an open screen, or when its screen opens."""

    def leave(self) -> None:
        """Called when the mode is taken off, or when its screen closes."""

    def follow(self) -> None:
        """Called whenever the table may have changed."""

    def settings_changed(self) -> None:
        """Called after the player has changed a setting."""

    def shown(self, *, moved: bool) -> None:
        """Called after each `MatchScreen.show`. `moved` says whether the position is a new one."""

    async def wait_until_ready(self) -> None:
        """Holds the next key back for as long as it takes."""

    def should_delay_repaint(self) -> bool:
        """True while the screen must go on showing its last frame."""
        return False

    def intercept(self, key: str) -> bool:
        """Sees each key, and each `TAP`, before the controls do. True stops it going further."""
        return False

    def bind(self, controls: Controls) -> None:
        """Fills in what the keys and the mouse do now. It must change nothing else."""

    def describe(self, parts: Description) -> None:
        """Fills in what the screen shows now. It must change nothing else."""


@cache
def _in_help_order(game: str) -> list[str]:
    places = (game, REPLAY, HAND, MATCH, EVERYWHERE)
    return [command for place in places for command in commands_in(place)]


class MatchScreen(TablePages):
    works_under_lock = True

    class Changed(Message):
        """The table has changed. It is a message because it may come from another guest's app."""

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, MatchScreen.Changed)

    def __init__(self, match: Match, *modes: Mode) -> None:
        super().__init__(match)
        self.modes = list(modes)
        for mode in modes:
            mode.screen = self

    # The pile of modes

    def opened(self) -> None:
        self.parlour.settle()
        for mode in list(self.modes):
            mode.enter()
        self.follow()

    def on_unmount(self) -> None:
        for mode in self.modes:
            mode.leave()

    def add(self, mode: Mode, *, above: Mode | None = None) -> None:
        """Puts a mode on top of the pile, or just above another."""
        mode.screen = self
        height = self.modes.index(above) + 1 if above else len(self.modes)
        self.modes.insert(height, mode)
        mode.enter()

    def drop(self, mode: Mode) -> None:
        if mode in self.modes:
            self.modes.remove(mode)
            mode.leave()

    def holds(self, *kinds: type[Mode]) -> bool:
        return any(isinstance(mode, kinds) for mode in self.modes)

    def follow(self) -> None:
        for mode in self.modes[::-1]:
            if mode in self.modes:  # A mode above it may have dropped it.
                mode.follow()

    def on_match_screen_changed(self) -> None:
        self.follow()
        self.redraw_at_once()

    def on_screen_resume(self) -> None:
        if self.has_opened.is_set() and self.is_active:
            self.follow()

    def settings_changed(self) -> None:
        for mode in list(self.modes):
            mode.settings_changed()
        self.on_match_screen_changed()

    def describe(self) -> Description:
        """What the screen shows now."""
        parts = Description(news=Line(self.narrator.news(self.size.width)))
        for mode in self.modes:
            mode.describe(parts)
        if self.parlour.is_locked:
            describe_lock(parts, self.match.game)
        if self.refusal:
            parts.prompt = Line(self.refusal, BAD)
        return parts

    def controls(self) -> Controls:
        """What the keys and the mouse do now."""
        controls = Controls({name: getattr(self, f"do_{name}") for name in GENERAL})
        for mode in self.modes:
            mode.bind(controls)
        if self.parlour.is_locked:
            restrict_to_the_game(controls, self.match.game, self.parlour.ask_to_unlock)
        return controls

    @property
    def is_playable(self) -> bool:
        return any(mode.is_playable for mode in self.modes)

    def scene_changed(self, *, moved: bool) -> None:
        for mode in list(self.modes):
            mode.shown(moved=moved)

    # Keys and the mouse

    async def ready_for(self, key: str) -> None:
        for mode in list(self.modes):
            await mode.wait_until_ready()

    def commands(self) -> list[str]:
        """In the order that Help lists them: the game's own first."""
        bound = self.controls().commands
        in_order = [name for name in _in_help_order(self.match.game.title) if name in bound]
        return list(dict.fromkeys([*in_order, *bound]))

    def is_general(self, key: str) -> bool:
        """Whether a key has nothing to do with the cards, so that a pause should let it through."""
        return self.keymap.command_for(key, commands_in(MATCH, EVERYWHERE)) is not None

    def has_been_seen_since(self, appeared_at: float) -> bool:
        """Whether something had been up for long enough to be seen when this key was pressed.

        The time starts again if an Enter has uncovered this screen, but not for any other key.
        """
        return self.pressed_at - max(appeared_at, self.entered_at) >= SECONDS_TO_SEE

    def _is_intercepted(self, key: str) -> bool:
        self.follow()
        return any(mode.intercept(key) for mode in self.modes[::-1])

    def press(self, key: str) -> None:
        if self.parlour.is_locked:
            self._press_under_lock(key)
            return
        if key in PHONE_KEYS and self.keymap.command_for(key, self.commands()) is None:
            key = PHONE_KEYS[key]
        if not self._is_intercepted(key):
            super().press(key)

    def _press_under_lock(self, key: str) -> None:
        """Plays the game's own keys, and ignores the rest without a word."""
        if key in self.keymap.keys["back"]:
            self.parlour.ask_to_unlock()
        elif not self._is_intercepted(key):
            command = self.keymap.command_for(key, self.commands())
            if command:
                self.run(command)

    def run(self, command: str) -> None:
        # The palette may offer a command that the table has moved on from.
        if handler := self.controls().commands.get(command):
            handler()

    def clicked(self, spot: Spot) -> None:
        if spot.kind in ("tab", "cut short") and self.parlour.is_locked:
            return
        if spot.kind == "tab":
            self.page = str(spot.value)
        elif spot.kind == "cut short":
            self.parlour.read("In full", [Chapter.of_text("", str(spot.value))])
        elif not self._is_intercepted(TAP):
            controls = self.controls()
            if handler := controls.taps.get(spot.kind, controls.other_taps):
                handler(spot)

    def dragged(self, spot: Spot, onto: Spot) -> None:
        if self._is_intercepted(TAP):
            return
        if handler := self.controls().drag:
            handler(spot, onto)

    def do_next_page(self, pages: int = 1) -> None:
        self.page = PAGES[(PAGES.index(self.page) + pages) % len(PAGES)]

    def do_previous_page(self) -> None:
        self.do_next_page(-1)

    def do_tracker(self) -> None:
        self.add(_Tracker())

    def do_history(self) -> None:
        story = self.narrator.story()
        chapters = [
            Chapter.of_text("This round", story or NOT_DEALT, from_the_end=True),
            Chapter("By player", self.board.attention(self.scene)),
        ]
        self.parlour.read("History", [*chapters, *self.describe().stories])

    def do_back(self) -> None:
        menu = self.describe().menu
        if offers := menu.offers():
            message = f"{self.house_rules()}\n{menu.footnote}".strip()
            self.parlour.ask("Menu", message, [Offer("Back to the table"), *offers])
        else:
            self.parlour.go_back()

    def offers(self) -> list[Offer]:
        return self.describe().menu.offers()

    def endings(self) -> list[Offer]:
        return self.describe().endings.offers() if self.match.is_over else []

    def palette_offers(self) -> list[Offer]:
        return [*self.endings(), *self.offers()]

    def help(self) -> list[Chapter]:
        match = self.match
        players = len(match.header.seats)
        in_pictures = self.deck is not None
        keys = keys_chapter(
            self.keymap, self.commands(), game=match.game.title, in_pictures=in_pictures
        )
        rules = rules_chapter("Rules", match.game, match.rules, players, in_pictures=in_pictures)
        return [*self.describe().help, keys, rules]

    @property
    def is_my_turn(self) -> bool:
        return self.painted.is_my_turn

    def spoken(self) -> list[str]:
        parts = self.painted
        lines = (parts.aside, parts.news, parts.prompt)
        sentences = [line.text for line in lines if line]
        if self.has_opened.is_set() and self.scene.view.result is not None:
            outcome = outcome_of(self.scene)
            sentences = [self.narrator.verdict(), outcome, *sentences]
        return list(filter(None, [*parts.spoken_first, *sentences]))

    # Painting

    def redraw(self) -> None:
        is_delayed = any(mode.should_delay_repaint() for mode in self.modes)
        if self.has_opened.is_set() and not is_delayed:
            super().redraw()

    def paint(self, canvas: Canvas) -> None:
        parts = self.painted = self.describe()
        self._paint_title(canvas, parts.status)

        strip_rows = strip_height(canvas, parts.strip_rows)
        body = canvas.area.shrink((1, 0, 1 + strip_rows, 0))
        if parts.aside:
            body = paint_aside(canvas, body, parts.aside)
        paint_body = parts.body or self.paint_page
        paint_body(canvas, paint_table_edge(canvas, body))

        strip = band(body, body.bottom, strip_rows)
        canvas.fill(strip, "panel")
        if parts.strip:
            parts.strip(canvas, strip)
        else:
            paint_lines(canvas, strip, [parts.news, parts.prompt])

        self._paint_keys(canvas, parts)
        for paint_overlay in parts.overlays:
            paint_overlay(canvas, body)

    def _paint_title(self, canvas: Canvas, status: str) -> None:
        view = self.scene.view
        progress = self.board.progress() or self.match.engine.goal(view.rules)
        detail = f"round {max(view.round, 1)} · {progress}"
        tabs = () if self.parlour.is_locked else PAGES
        paint_title(canvas, self.match.game.title, detail, status, tabs, self.page)

    def _paint_keys(self, canvas: Canvas, parts: Description) -> None:
        keys = dict(parts.keys)
        if canvas.width >= _PHONE_WIDTH:  # On a phone, the title bar's corner is the way out.
            keys.setdefault("back", "menu" if parts.menu.offers() else "back")
        if not self.parlour.is_locked:
            keys["help"] = "help"
        hints = [self.key_hint(command, label) for command, label in keys.items()]
        paint_keys(canvas, hints, has_palette=not self.parlour.is_locked)


class _Tracker(Mode):
    """The card tracker, in a panel over the table. Any key closes it."""

    def intercept(self, key: str) -> bool:
        self.screen.drop(self)
        return True

    def describe(self, parts: Description) -> None:
        parts.overlays.append(self._paint)

    def _paint(self, canvas: Canvas, body: Region) -> None:
        inside = canvas.panel(centred(body, 48, 11), "Card tracker · any key closes it")
        paint_tracker(canvas, inside, self.screen.board.tracked(self.screen.scene))
        canvas.spots = {Spot("key", "escape"): canvas.area}
