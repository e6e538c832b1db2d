"""Following one card through a round of a replay."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from textual.geometry import Region

from parlour.core.cards import Card, by_rank, card_set, rank_of
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.play.card_trail import Sighting, cards_named_at, cards_to_follow, trail_of
from parlour.store.preferences.keys import RANK_KEYS
from parlour.tui.kit.dialogs import Dialog
from parlour.tui.look import ACCENT, CURSOR, STRONG, TEXT, Ink
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.modes.replaying import Replaying
from parlour.tui.match.screen import TABLE, Mode
from parlour.tui.paint.canvas import Canvas, KeyHint, Spot, band, width_of, wrapped
from parlour.tui.paint.menu import Cursor

_SIGN = "▲"
_QUESTION = "These are the cards that can be seen in this round."


class Following(Mode):
    """While a card is followed, the step keys go from one of its moves to the next."""

    def __init__(self, replaying: Replaying) -> None:
        self._replaying = replaying
        self._head = replaying.head
        self._card: Card | None = None
        self._trail: list[Sighting] = []
        replaying.more_marks.append(self._marks)

    def _marks(self) -> Mapping[int, tuple[str, Ink]]:
        return {sighting.step: (_SIGN, ACCENT) for sighting in self._trail}

    def shown(self, *, moved: bool) -> None:
        """The trail depends on the round, and on whose cards may be seen."""
        if self._card is not None:
            self._trail = trail_of(self._head, self._card, self.screen.scene.voice)

    def bind(self, controls: Controls) -> None:
        controls.commands["follow_card"] = self._ask_which_card
        if self._card is not None:
            controls.commands["step_back"] = self._go_back
            controls.commands["step_on"] = self._go_on
            controls.commands["back"] = self._stop

    def _ask_which_card(self) -> None:
        head = self._head
        voice = self.screen.scene.voice
        if head.step == 0:
            raise Refusal("The cards have not been dealt yet. Step on to a round first.")
        cards = cards_to_follow(head, voice)
        if not cards:
            raise Refusal("No card has been seen in this round yet.")
        self._replaying.pause()
        just_named = cards_named_at(head, head.step, voice)
        first = next((card for card in (*just_named, self._card) if card in cards), None)
        self.screen.app.push_screen(CardPicker(cards, first, voice, self._follow))

    def _follow(self, card: Card) -> None:
        """Goes to the card's first move, unless it moves at this very step."""
        self._card = card
        self.screen.page = TABLE
        steps = [sighting.step for sighting in trail_of(self._head, card, self.screen.scene.voice)]
        self._replaying.jump_to(self._head.step if self._head.step in steps else steps[0])

    def _stop(self) -> None:
        self._card = None
        self._trail = []

    def _go_on(self) -> None:
        later = [one.step for one in self._trail if one.step > self._head.step]
        if not later:
            raise Refusal(f"The {self._name} is not seen again in this round. {self._how_to_stop}")
        self._replaying.jump_to(later[0])

    def _go_back(self) -> None:
        earlier = [one.step for one in self._trail if one.step < self._head.step]
        if not earlier:
            raise Refusal(f"The {self._name} was not seen before this. {self._how_to_stop}")
        self._replaying.jump_to(earlier[-1])

    @property
    def _name(self) -> str:
        assert self._card is not None
        return self.screen.scene.voice.card(self._card)

    @property
    def _how_to_stop(self) -> str:
        return f"Press {self.screen.keymap.shown('back')} to stop."

    def describe(self, parts: Description) -> None:
        if self._card is None:
            return
        following = f"{_SIGN} Following the {self._name}"
        parts.prompt = Line(f"{following}.", ACCENT)
        if not self._trail:
            parts.prompt = Line(f"{following}, which is not seen in this round.", ACCENT)
        for number, sighting in enumerate(self._trail, 1):
            if sighting.step == self._head.step:
                parts.news = Line(f"{following}: {number} of {len(self._trail)}", ACCENT)
                parts.prompt = Line(sighting.text, STRONG)
        parts.overlays.append(self._paint_pointer)
        parts.keys = {
            "turn_back": "turn",
            "follow_card": "another card",
            "step_back": "its moves",
            "back": "stop",
        }

    def _paint_pointer(self, canvas: Canvas, body: Region) -> None:
        """Puts the sign on the card, wherever it is on the table."""
        assert self._card is not None
        area = canvas.spots.get(self.screen.board.spot_of(self._card))
        if area is not None and area.height > 1:
            canvas.write(area.x + 1, area.bottom - 1, _SIGN, CURSOR)


def _told_apart(names: list[str]) -> list[str]:
    """Numbers the cards that share a name, as they do in a picture deck."""
    return [
        f"{name} {names[: at + 1].count(name)}" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]


class CardPicker(Dialog):
    """A grid of cards in order of rank. A rank's key goes to it, as on a hand."""

    hints = (KeyHint("←→", "choose", "right", "left"), KeyHint("enter", "follow", "enter"))

    def __init__(
        self, cards: list[Card], first: Card | None, voice: Voice, chosen: Callable[[Card], None]
    ) -> None:
        super().__init__("Follow a card")
        self._cards = by_rank(card_set(cards))
        self._names = _told_apart([voice.card(card) for card in self._cards])
        self._chosen = chosen
        self._at = 0 if first is None else self._cards.index(first)
        self._cell_width = max(map(width_of, self._names)) + 1
        self._columns = 1
        self._rows = Cursor()

    def press(self, key: str) -> None:
        moves = {"left": -1, "right": 1, "up": -self._columns, "down": self._columns}
        if key in ("enter", "space"):
            self.close(partial(self._chosen, self._cards[self._at]))
        elif key in moves:
            self._at = max(min(self._at + moves[key], len(self._cards) - 1), 0)
        elif key in RANK_KEYS:
            self._go_to_rank(RANK_KEYS[key])
        else:
            super().press(key)

    def _go_to_rank(self, rank: int) -> None:
        places = [at for at, card in enumerate(self._cards) if rank_of(card) == rank]
        later = [at for at in places if at > self._at]
        if places:
            self._at = (later or places)[0]

    def clicked(self, spot: Spot) -> None:
        if spot.kind == "choice" and isinstance(spot.value, int):
            self.close(partial(self._chosen, self._cards[spot.value]))

    def _row_count(self, width: int) -> int:
        self._columns = max(width // self._cell_width, 1)
        return ceil(len(self._cards) / self._columns)

    def rows_wanted(self, width: int) -> int:
        return len(wrapped(_QUESTION, width)) + 1 + self._row_count(width)

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        top = canvas.paragraph(area, _QUESTION) + 1
        grid = band(area, top, area.bottom - top)
        row_count = self._row_count(area.width)
        self._rows.at = self._at // self._columns
        for number, row in self._rows.rows(canvas, grid, row_count):
            first = number * self._columns
            for at in range(first, min(first + self._columns, len(self._cards))):
                cell = Region(row.x + (at - first) * self._cell_width, row.y, self._cell_width, 1)
                self._paint_card(canvas, cell, at)

    def _paint_card(self, canvas: Canvas, cell: Region, at: int) -> None:
        name = self._names[at]
        if at == self._at:
            canvas.write(cell.x - 1, cell.y, f"▶{name}", CURSOR)
        else:
            canvas.sentence(cell.x, cell.y, name, TEXT)
        canvas.spots["choice", at] = cell
