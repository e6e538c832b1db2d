"""Playing Go Fish: choose a card, then whom to ask if there is a choice, and fish when sent."""

from textual.geometry import Region

from parlour.core.cards import DECK, OF_RANK, Card, CardSet, card_set, members, rank_of
from parlour.core.engine import Action, RoundResult
from parlour.core.text import listed, signed
from parlour.core.voice import Voice
from parlour.games.go_fish.board import story
from parlour.games.go_fish.board.story import GoFishScene
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.memory import remember
from parlour.games.go_fish.rules.moves import BLOCKED, GoFishEvent, ranks_in
from parlour.games.go_fish.rules.narration import book_word, why_fishing
from parlour.games.go_fish.rules.view import GoFishView
from parlour.tui.look import Ink
from parlour.tui.match.animations import Animation
from parlour.tui.match.board import IN_HAND, Flight
from parlour.tui.match.childrens_board import ChildrensBoard, Loss, Staging
from parlour.tui.match.finale import Finale
from parlour.tui.match.hand import Group
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.fan import paint_fan, paint_pointers
from parlour.tui.paint.picture_row import MORE
from parlour.tui.paint.rebus import Player
from parlour.tui.paint.scores import ScoreRow
from parlour.tui.paint.tracker import TrackerMark


class GoFishBoard(ChildrensBoard[GoFishView]):
    """A player asks for a rank and not a card, so `hand` holds the ranks that the seat has.

    That works because the number of a rank is also the number of its club.
    """

    when_empty = "no cards"
    _asking: int | None = None
    """The seat pointed at, once a rank has been chosen."""
    _painted: tuple[Card, ...] = ()
    """The cards as they were last laid out."""

    def show(self, view: GoFishView) -> None:
        self.view = view
        self._asking = None
        gained = 0
        if view.history and view.history[-1].seat == view.seat:
            gained = _cards_gained(view.history[-1]) & view.hand
        ranks = ranks_in(view.hand)
        self.hand.hold(card_set(ranks), lambda: [Group(ranks)], min(ranks_in(gained), default=None))

    @property
    def set_word(self) -> str:
        return book_word(self.view.rules)

    @property
    def _is_fishing(self) -> bool:
        return self.my_turn and self.view.phase == "fish"

    def _alike(self, rank: int) -> list[Card]:
        return members(self.view.hand & OF_RANK[rank])

    def _first_to_ask(self, rank: int) -> int:
        """The player who was asked for the rank longest ago, so that Enter alone tries each."""
        last_asked = {
            event.action.of: at
            for at, event in enumerate(self.view.history)
            if isinstance(event.action, Ask)
            and event.seat == self.view.seat
            and event.action.rank == rank
        }
        return min(self.view.askable, key=lambda seat: last_asked.get(seat, -1))

    # Keys and taps

    def move_across(self, steps: int) -> None:
        if self._asking is None:
            super().move_across(steps)
        else:
            seats = self.view.askable
            self._asking = seats[(seats.index(self._asking) + steps) % len(seats)]

    def move_down(self, steps: int) -> None:
        ranks = [rank_of(card) for card in self._painted]
        if self._asking is not None:
            if steps > 0:
                self._asking = None
        elif self.hand.card in ranks:
            index = self.layout.rows_from(ranks.index(self.hand.card), steps)
            if index is not None:
                self.hand.point_at(ranks[index])

    def go_to_rank(self, rank: int) -> None:
        super().go_to_rank(rank)
        self._asking = None

    def cancel(self) -> bool:
        was_asking = self._asking is not None
        self._asking = None
        return was_asking

    def do_mark(self) -> Action | None:
        return self.do_confirm()

    def do_confirm(self) -> Action | None:
        seat = self.acting_seat()
        rank = self.hand.card
        if self._is_fishing or rank is None:
            return Fish(seat)
        if self._asking is not None:
            return Ask(seat, self._asking, rank)
        if len(self.view.askable) == 1:
            return Ask(seat, self.view.askable[0], rank)
        self._asking = self._first_to_ask(rank)
        return None

    def click(self, spot: Spot) -> Action | None:
        if spot.kind == MORE:
            self._asking = None
        return super().click(spot)

    def tap(self, spot: Spot) -> Action | None:
        match spot:
            case ("pond", _) if self._is_fishing:
                return Fish(self.own_seat())
            case ("card", int(card)) if card in members(self.view.hand):
                self.go_to_rank(rank_of(card))
                return self.do_confirm() if self.my_turn and not self._is_fishing else None
            case ("player" | "seat", int(seat)) if seat in self.view.askable:
                if self._asking is not None:
                    self._asking = seat
                    return self.do_confirm()
        return None

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        match dragged, onto:
            case ("pond", _), ("pond" | "card" | "seat" | "player", _):
                return self.tap(dragged)
            case ("card", int(card)), ("player" | "seat", int(seat)) if seat != self.view.seat:
                return Ask(self.own_seat(), seat, rank_of(card))
            case ("card", int(card)), ("card", int(other)):
                return super().drop(Spot("card", rank_of(card)), Spot("card", rank_of(other)))
        return None

    def point_at(self, action: Action) -> None:
        if isinstance(action, Ask):
            self.hand.point_at(action.rank)
            self._asking = action.of if len(self.view.askable) > 1 else None

    # What the screen says

    def prompt(self, scene: GoFishScene) -> str:
        key = self.keymap.shown("confirm")
        if self._is_fishing or self.hand.card is None:
            return f"{why_fishing(self.view)} Take a card ({key})."
        askable = self.view.askable
        whom = askable[0] if len(askable) == 1 else self._asking
        ask = "Ask" if whom is None else f"Ask {scene.voice.whom(whom)}"
        return f"{ask} for {scene.voice.plural(self.hand.card)} ({key})."

    def key_labels(self) -> dict[str, str]:
        if self._is_fishing:
            return {"confirm": "fish"}
        asking = {"left": "move", "confirm": "ask"}
        return asking if self._asking is None else {"down": "another card", **asking}

    def flight(self) -> Flight | None:
        event = self.view.history[-1]
        end = Spot("seat", event.seat)
        if isinstance(event.action, Ask) and event.got:
            return Flight(members(event.got)[0], Spot("seat", event.action.of), end)
        if isinstance(event.action, Fish):
            return Flight(event.card, Spot("pond"), end)
        return None

    def linger(self) -> float:
        if not self.view.history:
            return 1.5
        last = self.view.history[-1]
        is_another_fishing = isinstance(last.action, Fish) and last.seat != self.view.seat
        return 1.5 if is_another_fishing else 2.5

    def tracked(self, scene: GoFishScene) -> dict[Card, TrackerMark]:
        view = self.view
        left_out = [card for card in DECK if rank_of(card) >= view.rules.ranks]
        marks = dict.fromkeys(left_out, TrackerMark("×", "left out"))
        for number, seat in enumerate(scene.others, 1):
            marks |= dict.fromkeys(
                self.known(seat), TrackerMark(str(number), scene.voice.who(seat))
            )
        for book in view.books:
            marks |= dict.fromkeys(members(book.cards), TrackerMark("=", "put down"))
        return marks | dict.fromkeys(members(view.hand), IN_HAND)

    def known(self, seat: int) -> list[Card]:
        held = 0
        for event in self.view.history:
            seen = _cards_gained(event) if event.got or event.is_catch else 0
            held = held | seen if event.seat == seat else held & ~seen
        put_down = sum(book.cards for book in self.view.books)
        return sorted(members(held & ~put_down), key=rank_of)

    def attention(self, scene: GoFishScene) -> list[tuple[str, str]]:
        holdings = remember(self.view)
        sections = []
        for seat in scene.others:
            shown = [rank for rank, count in enumerate(holdings[seat].shown) if count]
            must_have = listed(map(scene.voice.plural, shown)) or "who knows?"
            sections.append((scene.voice.who(seat), f"Must have: {must_have}"))
        return sections

    def progress(self) -> str:
        return "finished" if self.view.result else f"{self.view.stock_size} in the pond"

    def target(self) -> int:
        return 0

    def score_row(self, result: RoundResult, voice: Voice) -> ScoreRow:
        how = BLOCKED if result.how == BLOCKED else ""
        return ScoreRow(listed(map(voice.who, result.winners)), signed(max(result.points)), how)

    def collected(self, seat: int) -> list[Card]:
        return story.collected(self.view, seat)

    def lost(self, scene: GoFishScene) -> Loss | None:
        for event in reversed(self.view.history):
            if event.seat == self.view.seat or self._asking is not None:
                return None
            if isinstance(event.action, Ask) and event.action.of == self.view.seat and event.got:
                return Loss(members(event.got)[0], event.seat)
        return None

    def stage(self, scene: GoFishScene) -> Staging:
        view = self.view
        if self._is_fishing:
            return story.fishing(view, 0 if self.playable else None)
        if self._asking is not None and self.hand.card is not None:
            return story.whom_to_ask(view, self._alike(self.hand.card)[0], self._asking)
        last = view.history[-1]
        is_a_move = isinstance(last.action, Ask | Fish)
        if is_a_move and (last.seat == view.seat or not self.my_turn):
            return story.latest_move(scene)
        caption = "Ask for a card!" if self.my_turn else ""
        return Staging([Player(view.to_act or 0), Sign.YOUR_TURN], caption)

    @classmethod
    def animations(cls, view: GoFishView, voice: Voice) -> list[Animation]:
        return story.animations(view, voice)

    def finale(self, scene: GoFishScene) -> Finale | None:
        return story.finale(scene)

    # Painting

    def paint_cards(
        self, canvas: Canvas, area: Region, scene: GoFishScene, *, at_length: bool
    ) -> None:
        """Pictures that are alike lie in one pile, with a dot for each card of the book."""
        piles = [self._alike(rank) for rank in self.hand.cards]
        if scene.deck:
            self._painted = tuple(pile[0] for pile in piles)
        else:
            self._painted = tuple(card for pile in piles for card in pile)
        layout = self.lay_out(area, scene, len(self._painted), [self.hand.cursor])
        cards = self._painted[layout.in_view]
        chosen = []
        if self._asking is not None and self.hand.card is not None:
            chosen = self._alike(self.hand.card)
        paint_fan(canvas, layout.places, cards, scene.deck, chosen)

        is_pointing = self.shows_cursor(scene) and not chosen and not self._is_fishing
        for at, (card, place) in enumerate(zip(cards, layout.places, strict=True)):
            held = len(self._alike(rank_of(card)))
            if scene.deck and held > 1:
                dots = ("●" * held).ljust(self.view.rules.book, "·")
                top = place.area.y - 1 if card in chosen else place.area.y
                canvas.right(place.visible.right, top, dots, Ink(canvas.look.black, "accent"))
            if is_pointing and rank_of(card) == self.hand.card:
                paint_pointers(canvas, layout.places, at)

    def paint_summary(self, canvas: Canvas, area: Region, scene: GoFishScene, beats: int) -> None:
        story.paint_summary(canvas, area, scene)


def _cards_gained(event: GoFishEvent) -> CardSet:
    """The cards that came to the player, as far as this seat saw."""
    return event.got if event.card is None else 1 << event.card
