"""Playing Old Maid. The arrows and Enter are enough, and so are taps."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from textual.geometry import Region

from parlour.core.cards import DECK, JOKERS, RED_JOKER, Card, card_set, is_red, members, rank_of
from parlour.core.engine import Action, RoundResult
from parlour.core.errors import Refusal
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.old_maid.board import ending, story
from parlour.games.old_maid.board.story import OldMaidScene
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.moves import LAST_CARD, MISPLAY, ODD_QUEEN, mismatch, old_maid_of
from parlour.games.old_maid.rules.pack import pack, ranks_with_a_pair, split_into_pairs
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.store.preferences.settings import Settings
from parlour.tui.look import BAD
from parlour.tui.match.animations import Animation
from parlour.tui.match.board import Flight
from parlour.tui.match.childrens_board import ChildrensBoard, Loss, Staging
from parlour.tui.match.finale import Finale
from parlour.tui.match.hand import Group
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.fan import CardPlace, paint_bracket, paint_fan, paint_pointers
from parlour.tui.paint.rebus import paint_rebus
from parlour.tui.paint.scores import ScoreRow
from parlour.tui.paint.tracker import UNSEEN, TrackerMark

_TURNED_DOWN = BAD._replace(effect="bold reverse")


class OldMaidBoard(ChildrensBoard[OldMaidView]):
    when_empty = "safe!"
    _fan_cursor = 0
    _is_visiting_hand = False
    """Whether the cursor has left the fan, on a turn to take, to look at the player's own cards."""
    _is_marking = False
    """Whether the marks were made with the mark key, by a player who wants no help."""
    _wrong: tuple[Card, ...] = ()
    """The cards just turned down."""

    @staticmethod
    def automatic_phases(settings: Settings) -> Collection[str]:
        return ("pair",) if settings.auto_pair else ()

    def show(self, view: OldMaidView) -> None:
        is_new_position = self.view.history != view.history or not self.hand.cards
        self.view = view
        self._fan_cursor = 0
        self._is_visiting_hand = False
        self._wrong = ()
        by_colour = view.rules.pairs == "colour"
        in_order = sorted(
            members(view.hand), key=lambda card: (rank_of(card), by_colour and is_red(card))
        )
        self.hand.hold(view.hand, lambda: [Group(in_order)], self._newest_card())
        if is_new_position and view.rules.are_for_children:
            self._point_at_a_pair()

    def _newest_card(self) -> Card | None:
        """The card that this seat took last, if it still holds it."""
        for event in reversed(self.view.history):
            if event.seat == self.view.seat and event.card is not None:
                return event.card if event.card in members(self.view.hand) else None
        return None

    @property
    def _is_taking(self) -> bool:
        return self.my_turn and self.view.phase == "take"

    @property
    def _is_pairing(self) -> bool:
        return self.my_turn and self.view.phase == "pair"

    @property
    def _is_on_fan(self) -> bool:
        return self._is_taking and not self._is_visiting_hand

    def _are_a_pair(self, one: Card, other: Card) -> bool:
        return bool(ranks_with_a_pair(card_set((one, other)), self.view.rules))

    def _partner_of(self, card: Card | None) -> Card | None:
        if card is None:
            return None
        return next((other for other in self.hand.cards if self._are_a_pair(card, other)), None)

    def _point_at_a_pair(self) -> None:
        """Moves the cursor to a card that has a partner, unless it is on one or there is none."""
        for card in (self.hand.card, *self.hand.cards):
            if card is not None and self._partner_of(card) is not None:
                self.hand.point_at(card)
                return

    # Keys and taps

    def move_down(self, steps: int) -> None:
        index = None if self._is_on_fan else self.layout.rows_from(self.hand.cursor, steps)
        if index is not None:
            self.hand.cursor = index
        elif self._is_taking:
            self._is_visiting_hand = steps > 0
            self._wrong = ()
            self.hand.marks.clear()

    def move_across(self, steps: int) -> None:
        if self._is_on_fan:
            self._fan_cursor = (self._fan_cursor + steps) % len(self.view.legal)
        else:
            super().move_across(steps)

    def go_to_rank(self, rank: int) -> None:
        super().go_to_rank(rank)
        if self.hand.card is not None and rank_of(self.hand.card) == rank:
            self._is_visiting_hand = True

    def do_mark(self) -> Action | None:
        self._is_marking = True
        self._wrong = ()
        return self.do_confirm() if self._is_on_fan else super().do_mark()

    def do_pair_all(self) -> Action:
        seat = self.acting_seat()
        pairs, _ = split_into_pairs(self.view.hand, self.view.rules)
        if not pairs:
            raise Refusal("You have no pairs. Pick a card!")
        return Pair.of(seat, sum(pairs))

    def do_confirm(self) -> Action | None:
        seat = self.acting_seat()
        marks = self.hand.marks
        card = self.hand.card
        if self._is_on_fan or card is None:
            return Take(seat, self._fan_cursor)
        if len(marks) > 1:
            return Pair.of(seat, card_set(marks))
        if marks and self._is_marking and not self._are_a_pair(card, *marks):
            raise Refusal(f"Now find its partner, and mark that too ({self.keymap.shown('mark')}).")
        if self._is_taking:
            self._is_visiting_hand = False
            raise Refusal("Those are your own cards. Pick one of these.")
        if marks == {card}:
            self._lead_on(card)
            return None
        return self._choose(card)

    def _choose(self, card: Card) -> Action | None:
        """Chooses one card of a pair. A wrong second is turned down, so a slip is no misplay."""
        marks = self.hand.marks
        self._is_marking = False
        self._wrong = ()
        if len(marks) != 1 or card in marks:
            marks ^= {card}
            return None
        pair = Pair.of(self.acting_seat(), card_set((card, *marks)))
        if not self._are_a_pair(card, *marks):
            self.refused(pair)
            raise mismatch(self.view.rules)
        return pair

    def _lead_on(self, chosen: Card) -> None:
        """Moves to the chosen card's partner, or else to a pair, so that Enter alone can play."""
        partner = self._partner_of(chosen)
        if partner is None:
            self.hand.marks.clear()
            self._point_at_a_pair()
        else:
            self.hand.point_at(partner)

    def refused(self, action: Action) -> None:
        self.hand.marks.clear()
        self._wrong = action.cards if isinstance(action, Pair) else ()

    def tap(self, spot: Spot) -> Action | None:
        match spot:
            case ("fan", int(index)):
                return Take(self.own_seat(), index)
            case ("card", int(card)) if card in self.hand.cards:
                self.hand.point_at(card)
                return self._choose(card) if self._is_pairing else None
        return None

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        own_spots = (Spot("seat", self.view.seat), Spot("player", self.view.seat))
        match dragged:
            case ("fan", int(index)) if onto.kind == "card" or onto in own_spots:
                return Take(self.own_seat(), index)
            case ("card", int(card)) if onto.kind == "card" and self._is_pairing:
                self.hand.marks = {card} & set(self.hand.cards)
                return self.tap(onto)
        return super().drop(dragged, onto)

    def point_at(self, action: Action) -> None:
        self._is_visiting_hand = False
        self._wrong = ()
        if isinstance(action, Pair):
            self.hand.marks = set(action.cards)
            self.hand.point_at(action.cards[0])
        elif isinstance(action, Take):
            self._fan_cursor = action.index

    # What the screen says

    def prompt(self, scene: OldMaidScene) -> str:
        key = self.keymap.shown
        marked = len(self.hand.marks)
        if self._is_on_fan:
            return f"Pick a card ({key('confirm')})."
        if marked > 1 and marked % 2:
            return f"Mark its partner ({key('mark')})."
        if marked > 1:
            return f"Put them down ({key('confirm')})."
        if self._is_taking:
            return f"These are your cards. Go back up ({key('up')}) to pick one."
        if marked:
            return f"Now choose its partner ({key('confirm')})."
        return f"Choose two that match ({key('confirm')})."

    def key_labels(self) -> dict[str, str]:
        if self._is_on_fan:
            return {"down": "my cards", "left": "move", "confirm": "take"}
        if self._is_taking:
            return {"left": "move", "up": "back to picking"}
        return {
            "mark": "mark",
            "left": "move",
            "confirm": "choose",
            "pair_all": "pair for me",
        }

    def flight(self) -> Flight | None:
        event = self.view.history[-1]
        own = self.view.seat
        if isinstance(event.action, Pair):
            card = event.action.cards[0]
            start = Spot("card", card) if event.seat == own else Spot("seat", event.seat)
            return Flight(card, start, Spot("stage"))
        if not isinstance(event.action, Take):
            return None
        if event.seat == own:
            return Flight(None, Spot("fan", event.action.index), Spot("card", event.card))
        start = Spot("card", event.card) if event.giver == own else Spot("seat", event.giver)
        return Flight(None, start, Spot("stage"))

    def linger(self) -> float:
        """The same for every card, so that nobody can time who has the Old Maid."""
        if self.view.seat is None or not self.view.history:
            return 1.0
        last = self.view.history[-1]
        is_own_take = last.giver is not None and self.view.seat in (last.seat, last.giver)
        return 2.5 if is_own_take else 1.4

    def tracked(self, scene: OldMaidScene) -> dict[Card, TrackerMark]:
        cards = set(members(pack(self.view.rules)))
        jokers = dict.fromkeys(cards.intersection(JOKERS), UNSEEN)
        left_out = dict.fromkeys(set(DECK) - cards, TrackerMark("×", "left out"))
        paired = dict.fromkeys(members(self.view.put_down), TrackerMark("=", "paired"))
        return jokers | left_out | paired | super().tracked(scene)

    def attention(self, scene: OldMaidScene) -> list[tuple[str, str]]:
        sections = []
        for seat in scene.others:
            pairs = [
                scene.voice.cards(one.cards) for one in self.view.discards() if one.seat == seat
            ]
            sections.append((scene.voice.who(seat), f"Put down: {'; '.join(pairs) or 'nothing'}"))
        return sections

    def progress(self) -> str:
        if self.view.to_act is None:
            return "finished" if self.view.history else ""
        return f"{counted(sum(self.view.hand_sizes) // 2, 'pair')} to go"

    def summary_beats(self) -> int:
        result = self.view.result
        return len(self.view.discards()) - 1 if result and result.how == MISPLAY else 1

    def target(self) -> int:
        return self.view.rules.rounds

    def score_row(self, result: RoundResult, voice: Voice) -> ScoreRow:
        how = LAST_CARD if result.how == ODD_QUEEN and voice.in_pictures else result.how
        return ScoreRow(voice.who(old_maid_of(result)), "+1", how)

    def collected(self, seat: int) -> list[Card]:
        return [members(one.cards)[0] for one in self.view.discards() if one.seat == seat]

    def is_sorting(self) -> bool:
        return self._is_pairing and all(event.giver is None for event in self.view.history)

    def lost(self, scene: OldMaidScene) -> Loss | None:
        return story.loss(scene)

    def stage(self, scene: OldMaidScene) -> Staging:
        if self._wrong:
            return story.wrong_pair(scene, self._wrong)
        if self._is_taking:
            has_cursor = self.playable and self._is_on_fan
            return story.picking(scene, self._fan_cursor if has_cursor else None)
        last = self.view.history[-1]
        has_just_paired = last.seat == self.view.seat and bool(last.pairs)
        if self.my_turn and (self.hand.marks or not has_just_paired):
            return story.pairing(scene, sorted(self.hand.marks))
        return story.latest_move(scene)

    @classmethod
    def animations(cls, view: OldMaidView, voice: Voice) -> list[Animation]:
        return story.animations(view, voice)

    def finale(self, scene: OldMaidScene) -> Finale | None:
        return ending.finale(scene)

    # Painting

    def dressed(self, scene: OldMaidScene) -> OldMaidScene:
        if scene.deck and self.view.rules.pairs == "colour":
            return replace(scene, deck=scene.deck.in_colours())
        return scene

    def paint_cards(
        self, canvas: Canvas, area: Region, scene: OldMaidScene, *, at_length: bool
    ) -> None:
        hand = self.hand
        if not hand.cards:
            paint_rebus(canvas, area.shrink((0, 1, 1, 1)), scene, [Sign.STAR] * 3)
        has_brackets = at_length and scene.deck is None
        partner = hand.index(self._partner_of(hand.card))
        wanted = [hand.cursor] if partner is None else [partner, hand.cursor]
        layout = self.lay_out(area, scene, len(hand.cards), wanted, 2 if has_brackets else 1)
        cards = hand.cards[layout.in_view]
        places = dict(zip(cards, layout.places, strict=True))

        marked = story.faces(scene, hand.marks)
        paint_fan(canvas, layout.places, story.faces(scene, cards), scene.deck, marked)
        canvas.spots.pop(("card", RED_JOKER), None)  # It may have stood in for a queen.
        for card, place in places.items():
            canvas.spots["card", card] = place.visible
        if has_brackets:
            self._paint_brackets(canvas, places)
        cursor = self.cursor if self.shows_cursor(scene) and not self._is_on_fan else None
        new = hand.index(hand.new)
        paint_pointers(canvas, layout.places, layout.place_of(cursor), layout.place_of(new))
        for card in places.keys() & self._wrong:
            _paint_cross(canvas, places[card], has_cursor=hand.index(card) == cursor)

    def _paint_brackets(self, canvas: Canvas, places: dict[Card, CardPlace]) -> None:
        """Brackets each pair that lies side by side, under the row that the cursor moves in."""
        bracketed = None
        for one, other in pairwise(places):
            left = places[one]
            right = places[other]
            if one != bracketed and left.area.y == right.area.y and self._are_a_pair(one, other):
                paint_bracket(canvas, [left, right], left.area.bottom + 1, "pair", ready=True)
                bracketed = other

    def paint_summary(self, canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
        ending.paint_summary(canvas, area, self.dressed(scene), beats)


def _paint_cross(canvas: Canvas, place: CardPlace, *, has_cursor: bool) -> None:
    cross = "x" if canvas.look.ascii_only else "✗"
    if has_cursor:
        cross += "▲"
    canvas.write(place.area.x, place.area.bottom, cross.center(place.visible.width), _TURNED_DOWN)
