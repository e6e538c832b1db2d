"""The Table, Hand and Scores pages of any game, for playing and for replaying."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from textual.geometry import Region, Size

from parlour.core.cards import rank_of
from parlour.core.match import Match, announce_winners
from parlour.core.voice import Voice
from parlour.store.preferences.keys import EVERYWHERE, MATCH, commands_in
from parlour.store.preferences.theme import Deck
from parlour.tui.board import Board, board_of
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG, TEXT, Ink
from parlour.tui.motion import Motion
from parlour.tui.paint.bars import paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped
from parlour.tui.paint.scene import Scene
from parlour.tui.paint.scores import paint_scores
from parlour.tui.paint.tracker import paint_tracker
from parlour.tui.screens.page import PaintedPage

if TYPE_CHECKING:
    from parlour.tui.screens.reader import Chapter

TABLE, HAND, SCORES = PAGES = ("Table", "Hand", "Scores")
_SIDE_PANEL = 34
_LARGEST_TABLE = Size(170, 42)
Talk = list[tuple[str, Ink]]


class TableScreen(PaintedPage):
    playable = False
    talk_rows = 2
    """Rows between the table and the keys."""

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.page = TABLE
        self.board_type = board_of(match.game)
        self.scene: Scene[Any]
        self.board: Board[Any]
        self.beats = 999
        """How much of the round's summary has unfolded."""
        self.motion = Motion(self, self.redraw)
        self._boards: dict[int | None, Board[Any]] = {}
        self._hand_order = ""
        self._rounds_back = 0
        self._peeking = False

    @property
    def deck(self) -> Deck | None:
        return self.parlour.look.deck if "deck" in self.match.game.setup_settings else None

    def voice(self, you: int | None) -> Voice:
        if (deck := self.deck) is None:
            return Voice(self.match.header.names, you)
        pictures = deck.pictures
        return Voice(
            self.match.header.names, you, lambda card: pictures[rank_of(card)].name, lambda r: pictures[r].plural, ", "
        )

    def set_scene(self, seat: int | None, step: int, you: int | None, *, all_hands: bool = False) -> None:
        view = self.match.view(seat, step, all_hands=all_hands)
        self.scene = Scene(view, self.voice(you), self.match.results_at(step), self.deck, self.tags())
        profile = self.parlour.profile
        if profile.settings.hand_order != self._hand_order:
            self._boards, self._hand_order = {}, profile.settings.hand_order
        if seat not in self._boards:
            self._boards[seat] = self.board_type(view, profile.settings, profile.keymap, playable=self.playable)
        self.board = self._boards[seat]
        self.board.keymap = profile.keymap
        self.board.show(view)

    def fly(self) -> None:
        """Shows the latest action's card moving."""
        settings = self.parlour.profile.settings
        moving = settings.motion and settings.pace != "instant" and self.scene.view.history
        self.motion.launch(self.board.flight() if moving else None, self.sheet.canvas.spots)

    def tags(self) -> Mapping[int, str]:
        has_levels = self.match.game.has_levels
        return {
            at: seat.bot[:10] if has_levels else "bot" for at, seat in enumerate(self.match.header.seats) if seat.bot
        }

    def status(self) -> str:
        return ""

    def talk(self) -> Talk:
        """The lines over the keys, the most important last."""
        raise NotImplementedError

    def offered(self) -> list[tuple[str, str]]:
        """The commands for the bottom line, each with a word or two."""
        raise NotImplementedError

    def commands(self) -> list[str]:
        return commands_in(MATCH, EVERYWHERE)

    def press(self, key: str) -> None:
        if self._peeking:
            self._peeking = False
        else:
            self.table_key(key)

    def table_key(self, key: str) -> None:
        super().press(key)

    def run(self, command: str) -> None:
        if command in ("next_page", "previous_page"):
            self.page = PAGES[(PAGES.index(self.page) + (1 if command == "next_page" else -1)) % len(PAGES)]
        elif command == "history":
            self._show_history()
        elif command == "tracker":
            self._peeking = True
        else:
            super().run(command)

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "tab":
            self.page = str(spot[1])

    def scrolled(self, rows: int) -> None:
        self._rounds_back -= rows

    def help(self) -> list["Chapter"]:
        from parlour.tui.screens.help import keys_chapter, rules_chapter

        return [keys_chapter(self.keymap, self.commands()), rules_chapter("Rules", self.match.game, self.match.rules)]

    def sentences(self, events: Iterable[Any]) -> list[str]:
        return [self.match.engine.narrate(event, self.scene.voice) for event in events]

    def _show_history(self) -> None:
        from parlour.tui.screens.reader import Chapter, Reader

        story = "\n".join(self.sentences(self.scene.view.history)) or "The cards have not been dealt yet."
        chapters = [Chapter("This round", [("", story)], True), Chapter("By player", self.board.attention(self.scene))]
        self.app.push_screen(Reader("History", chapters))

    def paint(self, canvas: Canvas) -> None:
        game, view = self.match.game, self.scene.view
        detail = f"round {max(view.round, 1)} · {self.board.progress() or game.engine.goal(view.rules)}"
        paint_title(canvas, game.title, detail, self.status(), PAGES, self.page)
        body = canvas.area.shrink((1, 0, 1 + self.talk_rows, 0))
        self.paint_body(canvas, _set_the_table(canvas, body))
        self.paint_talk(canvas, band(body, body.bottom, self.talk_rows))
        paint_keys(canvas, [self.key_hint(*offer) for offer in (*self.offered(), ("help", "help"))])
        if self._peeking:
            inside = canvas.panel(centred(body, 48, 11), "Card tracker · any key closes it")
            paint_tracker(canvas, inside, self.board.tracked(self.scene))
            canvas.spots = {("key", "escape"): canvas.area}

    def paint_talk(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, "panel")
        talk = self.talk()
        if self.refusal:
            talk[-1:] = [(self.refusal, BAD)]
        room = area.shrink((0, 1, 0, 1))
        for text, ink in reversed(talk):
            rows = min(len(wrapped(canvas.look.spelt(text), room.width)), room.height)
            canvas.paragraph(band(room, room.bottom - rows, rows), text, ink)
            room = room.shrink((0, 0, rows, 0))

    def paint_body(self, canvas: Canvas, area: Region) -> None:
        view = self.scene.view
        if self.page == SCORES:
            self.paint_scores(canvas, area)
        elif view.result is not None:
            self._paint_summary(canvas, area)
        elif view.history:
            area = self._paint_aids(canvas, area)
            on_hand = self.page == HAND and view.seat is not None
            (self.board.paint_hand if on_hand else self.board.paint_table)(canvas, area, self.scene)
            self.motion.paint(canvas, area, self.deck)

    def paint_scores(self, canvas: Canvas, area: Region) -> None:
        rows = [self.board.score_row(result, self.scene.voice) for result in self.scene.results]
        self._rounds_back = paint_scores(canvas, area, self.scene, self.board.target(), rows, self._rounds_back)

    def _paint_summary(self, canvas: Canvas, area: Region) -> None:
        view, voice = self.scene.view, self.scene.voice
        top = area.y + (area.height > 16) + max(area.height - 30, 0) // 2
        if self.beats >= self.board.summary_beats():
            verdict = self.match.engine.verdict(view.history[-1], voice)
            y = canvas.paragraph(band(area, top, 2), verdict, STRONG if view.winners else ACCENT, centred=True)
            if view.winners and y == top + 1:
                canvas.centre(area, y, f"★ {announce_winners(view.winners, voice)} ★", ACCENT)
        self.board.paint_summary(canvas, band(area, top + 2, min(area.bottom - top - 2, 28)), self.scene, self.beats)

    def _paint_aids(self, canvas: Canvas, area: Region) -> Region:
        """The history and the tracker, as far as there is room for them. Returns what is left for the table."""
        if self.deck is not None:
            return area  # Small children need large cards more.
        tracking = self.parlour.profile.settings.tracker
        if area.width < (118 if tracking else 140):
            if not tracking or area.height < 19:
                return area
            area, strip = area.split_horizontal(-5)
            canvas.fill(strip, "panel")
            paint_tracker(canvas, centred(strip, min(strip.width - 2, 66), 5), self.board.tracked(self.scene))
            return area
        area, side = area.split_vertical(-_SIDE_PANEL)
        if tracking:
            side, under = side.split_horizontal(-11)
            paint_tracker(canvas, canvas.panel(under, "Card tracker"), self.board.tracked(self.scene))
        inside = canvas.panel(side, "This round")
        told = self.sentences(self.scene.view.history[-inside.height :])
        lines = [(line, at) for at, sentence in enumerate(told, 1) for line in _hanging(sentence, inside.width)]
        for y, (line, at) in enumerate(lines[-inside.height :], inside.y):
            canvas.sentence(inside.x, y, line, TEXT if at == len(told) else QUIET)
        return area


def _set_the_table(canvas: Canvas, room: Region) -> Region:
    """In a very large window the table stops growing, and gets an edge."""
    if room.height < _LARGEST_TABLE.height + 4 or room.width < 100:
        return centred(room, *_LARGEST_TABLE)
    table = centred(room.shrink((0, 2, 0, 2)), *_LARGEST_TABLE)
    canvas.fill(room, "bar")
    canvas.fill(table.grow((1, 2, 1, 2)), "table")
    canvas.box(table.grow((1, 2, 1, 2)), QUIET)
    return table


def _hanging(sentence: str, width: int) -> Sequence[str]:
    first, *rest = wrapped(sentence, width - 1)
    return [first, *(f" {line}" for line in rest)]
