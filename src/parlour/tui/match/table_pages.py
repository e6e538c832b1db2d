"""One position of a match on three pages: the table, the hand and the scores."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from textual.geometry import Region

from parlour.core.match import Match
from parlour.store.preferences.theme import Deck
from parlour.tui.kit.app_protocol import Chapter
from parlour.tui.kit.page import Page
from parlour.tui.match.board import Board, board_of
from parlour.tui.match.description import Description
from parlour.tui.match.furniture import (
    is_vast,
    paint_aids,
    paint_summary,
)
from parlour.tui.match.motion import Motion
from parlour.tui.match.narrator import Narrator
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import paint_scores

TABLE = "Table"
HAND_PAGE = "Hand"
SCORES = "Scores"
PAGES = (TABLE, HAND_PAGE, SCORES)


class _Position(NamedTuple):
    match: Match
    step: int


class TablePages(Page):
    """Holds a scene and paints its pages. `MatchScreen` adds the modes, the keys and the bars."""

    BLANK = True
    """Tells Textual not to render the screen itself, which the canvas covers."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.page = TABLE
        self.step = 0
        self.board_type = board_of(match.game)
        self.scene: Scene[Any]
        self.board: Board[Any]
        self.beats = 999
        """How much of the round's summary has unfolded."""
        self.uses_pictures = True
        """False to show ordinary cards even where the player has chosen a picture deck."""
        self.seat_tags: Mapping[int, str] = {}
        """A word beside a name, such as "away". It shows from the next call of `show`."""
        self.adjust_scene: Callable[[Scene[Any]], Scene[Any]] = lambda scene: scene
        """A mode may set this to change each scene before the board is given it."""
        self.painted = Description()
        """What the latest frame showed."""
        self.motion = Motion(self, self.redraw)
        self._boards: dict[int | None, Board[Any]] = {}
        self._hand_order = ""
        self._rounds_back = 0
        self._position: _Position | None = None

    @property
    def has_motion(self) -> bool:
        presence = self.parlour.account.presence
        if presence and presence.venue.is_crowded:
            return False
        return self.parlour.profile.settings.motion and self.is_paced

    @property
    def is_for_children(self) -> bool:
        return self.deck is not None or self.match.game.is_for_children(self.match.rules)

    @property
    def deck(self) -> Deck | None:
        if not self.uses_pictures:
            return None
        return self.parlour.profile.deck_for(self.match.game, self.match.rules)

    def tags(self) -> Mapping[int, str]:
        """The word beside each name that has one."""
        tags = {}
        for number, seat in enumerate(self.match.header.seats):
            if seat.bot:
                tags[number] = seat.bot[:10] if self.match.game.has_levels else "bot"
        return {**tags, **self.seat_tags}

    def show(
        self, seat: int | None, step: int, you: int | None, *, all_hands: bool = False
    ) -> None:
        """Shows the match at a step, as a seat saw it. Sentences call the seat `you` "You".

        When this is one step on from what was shown, the card is seen to move.
        """
        match = self.match
        is_next_step = self._position == _Position(match, step - 1)
        glides = is_next_step and self.scene.view.seat == seat and self.has_motion
        moved = self._position != _Position(match, step)
        self._position = _Position(match, step)
        self.step = step

        view = match.view(seat, step, all_hands=all_hands)
        voice = self.parlour.look.voice(match.header.names, you, self.deck)
        scene = Scene(
            view,
            voice,
            match.results_at(step),
            self.deck,
            self.tags(),
            is_finished_early=match.is_finished_early and step == match.step,
        )
        self.scene = self.adjust_scene(scene)
        self.board = self._board_for(seat)
        self.board.show(self.scene.view)
        if moved:
            self.refusal = ""
            flight = self.board.flight() if glides else None
            self.motion.launch(flight, self.canvas_widget.canvas.spots)
        self.scene_changed(moved=moved)

    def scene_changed(self, *, moved: bool) -> None:
        """Called at the end of `show`. `moved` says whether the position is a new one."""

    @property
    def is_playable(self) -> bool:
        """Whether the board should show a cursor."""
        return False

    def _board_for(self, seat: int | None) -> Board[Any]:
        """Each seat keeps its own board, with its cursor and the order of its hand."""
        profile = self.parlour.profile
        if profile.settings.hand_order != self._hand_order:
            self._hand_order = profile.settings.hand_order
            self._boards.clear()
        if seat not in self._boards:
            self._boards[seat] = self.board_type(
                self.scene.view, profile.settings, profile.keymap, playable=self.is_playable
            )
        board = self._boards[seat]
        board.keymap = profile.keymap
        return board

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.match, self.scene)

    def sentences(self, events: Iterable[Any]) -> list[str]:
        return [self.match.engine.narrate(event, self.scene.voice) for event in events]

    def house_rules(self) -> str:
        return self.match.rules.told(len(self.match.header.seats))

    def scrolled(self, rows: int) -> None:
        self._rounds_back -= rows

    # Painting

    def paint_page(self, canvas: Canvas, area: Region) -> None:
        """Paints the table, the hand or the scores, whichever page is chosen."""
        view = self.scene.view
        if self.page == SCORES:
            self._paint_scores(canvas, area)
        elif view.result is not None:
            paint_summary(canvas, area, self.board, self.scene, self.narrator.verdict(), self.beats)
        elif view.history:
            area = self._paint_aids(canvas, area)
            if self.page == HAND_PAGE and view.seat is not None:
                self.board.paint_hand(canvas, area, self.scene)
            else:
                self.board.paint_table(canvas, area, self.scene)
            self.motion.paint(canvas, area, self.deck)

    def _paint_aids(self, canvas: Canvas, area: Region) -> Region:
        """Paints the round's story and the tracker where they fit, and returns the room left.

        A picture game goes without, because small children need large cards more.
        """
        more_stories = self.painted.stories
        has_pictures = self.deck is not None
        if has_pictures and not (more_stories and is_vast(area)):
            return area
        is_for_children = "deck" in self.match.game.setup_settings
        has_room_to_track = is_vast(area) and not is_for_children
        wants_tracker = self.parlour.profile.settings.tracker or has_room_to_track
        known = self.board.tracked(self.scene) if wants_tracker and not has_pictures else None
        story = self.narrator.story(area.height)
        stories = [Chapter.of_text("This round", story), *more_stories]
        return paint_aids(canvas, area, stories, known)

    def _paint_scores(self, canvas: Canvas, area: Region) -> None:
        rows = [self.board.score_row(result, self.scene.voice) for result in self.scene.results]
        self._rounds_back = paint_scores(
            canvas, area, self.scene, self.board.target(), rows, self._rounds_back
        )
