"""Playing Rummy by keys and mouse."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.core.cards import Card, card_set, label, members
from parlour.core.engine import Action, RoundResult
from parlour.core.errors import Refusal
from parlour.core.text import signed
from parlour.core.voice import Voice
from parlour.games.rummy.board import pages, summary
from parlour.games.rummy.board.centre import Pointers
from parlour.games.rummy.board.melds import named
from parlour.games.rummy.board.pages import RummyScene
from parlour.games.rummy.board.prompts import Prompter
from parlour.games.rummy.grouping import Part, grouped, meld_with, notes, rival_meld
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, LayOff, Meld, Swap, Undo
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView
from parlour.games.rummy.ways import distinct, ways_to_add, ways_to_meld
from parlour.tui.match.board import Board, Flight
from parlour.tui.match.hand import Group
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.scores import ScoreRow
from parlour.tui.paint.tracker import UNSEEN, TrackerMark


class RummyBoard(Board[RummyView]):
    _choices: Sequence[Draw | Laying] = ()
    """The moves that the player is choosing among with the arrows, the chosen one first."""

    def show(self, view: RummyView) -> None:
        if (view.history, view.legal) != (self.view.history, self.view.legal):
            self._choices = ()
        self.view = view
        new = view.drawn if view.drawn is not None and view.hand >> view.drawn & 1 else None
        self.hand.hold(view.hand, self._groups, new)

    def _groups(self) -> list[Group]:
        return [Group(part.cards, part.kind, ready=part.meld is not None) for part in self._parts]

    @property
    def _parts(self) -> list[Part]:
        arranged = tuple(self.hand.cards) if self.hand.order == "hand" else ()
        return grouped(self.view.holding, arranged) if self.view.hand else []

    @property
    def _choice(self) -> Draw | Laying | None:
        return self._choices[0] if self._choices else None

    def _ask(self, ways: Sequence[Laying]) -> Action | None:
        """Returns the move if there is only one, and otherwise starts the choice among them."""
        real = distinct(ways, self.view)
        self._choices = real if len(real) > 1 else ()
        return None if self._choices else real[0]

    def _dig(self, depth: int | None = None) -> None:
        """Puts the cursor in the pile: so deep, or on the nearest card that can be dug to."""
        deepest_first = reversed(self.view.legal)
        draws = [it for it in deepest_first if isinstance(it, Draw) and it.pile == "discard"]
        shallowest_dig = len(draws) - 2  # The last draw is of the top card alone.
        at = [draw.count for draw in draws].index(depth) if depth else shallowest_dig
        self._choices = draws[at:] + draws[:at]

    def move_across(self, steps: int) -> None:
        if self._choices:
            self._choices = [*self._choices[steps:], *self._choices[:steps]]
        else:
            super().move_across(steps)

    def move_down(self, steps: int) -> None:
        if isinstance(self._choice, Draw) and steps > 0:
            self._choices = ()
        elif self._choices:
            self.move_across(steps)
        elif steps < 0 and self.view.rules.deep_draw and self.my_turn and self.view.phase == "draw":
            if not self.view.digs():
                raise Refusal("You could not lay any buried card at once, so you cannot dig.")
            self._dig()
        else:
            super().move_down(steps)

    def go_to_rank(self, rank: int) -> None:
        self._choices = ()
        super().go_to_rank(rank)

    def cancel(self) -> bool:
        if self._choices:
            self._choices = ()
            return True
        return super().cancel()

    def do_draw_stock(self) -> Action:
        return Draw(self.acting_seat(), "stock")

    def do_take_discard(self) -> Action:
        return Draw(self.acting_seat(), "discard")

    def do_undo(self) -> Action:
        return Undo(self.acting_seat())

    def do_mark(self) -> Action | None:
        self._choices = ()
        return super().do_mark()

    def do_confirm(self) -> Action | None:
        if self._choice:
            return self._choice
        card = self._card_to_play()
        if self.hand.marks:
            return self.do_meld()
        if self.view.must_lay is None:
            return Discard(self.acting_seat(), card)
        return self.do_meld() if meld_with(card, self._parts) else self.do_lay_off()

    def _check_has_drawn(self) -> None:
        self.acting_seat()  # Refuses when it is not this player's turn.
        if self.view.phase == "draw":
            raise Refusal(f"Draw first. {self._prompter().to_draw()}")

    def _card_to_play(self) -> Card:
        """The card under the cursor, or after a dig the one that must be laid."""
        self._check_has_drawn()
        if self.view.must_lay is not None:
            return self.view.must_lay
        return self.hand.cards[self.hand.cursor]

    def do_meld(self) -> Action | None:
        if isinstance(self._choice, Meld):
            return self._choice
        card = self._card_to_play()
        self._choices = ()
        meld = meld_with(card, self._parts)
        if cards := card_set(self.hand.marks) or (meld.cards if meld else 0):
            return self._ask(ways_to_meld(cards, self.view))
        if rival := rival_meld(card, self.view.holding):
            # Only marked, so that the prompt can say which meld it would break up.
            self.hand.marks.update(members(rival.cards))
            return None
        raise Refusal(
            f"The {label(card)} is not in a meld: three of a rank, or three in a row in a suit."
        )

    def do_lay_off(self) -> Action | None:
        if isinstance(self._choice, LayOff | Swap):
            return self._choice
        return self._ask(ways_to_add(self._card_to_play(), self.view))

    def _whole(self, spot: Spot) -> Spot:
        """What a tap on the spot means: a melded card's meld, or the pile down to a discard."""
        card = spot.value
        if spot.kind != "card" or not isinstance(card, int):
            return spot
        if card in self.view.discards:
            return Spot("pile", len(self.view.discards) - self.view.discards.index(card))
        for place, meld in enumerate(self.view.melds):
            if meld.cards >> card & 1:
                return Spot("meld", place)
        return spot

    def click(self, spot: Spot) -> Action | None:
        chosen = self._choice
        self._choices = ()
        match self._whole(spot):
            case "stock", _:
                return self.do_draw_stock()
            case "pile", int(depth) if self.view.phase == "draw":
                draw = Draw(self.acting_seat(), "discard", max(depth, 1))
                if depth < 2 or draw == chosen or draw not in self.view.legal:
                    return draw
                self._dig(depth)  # A first tap shows what it would bring.
                return None
            case "pile", int(depth) if depth > 1:
                raise Refusal("To discard, tap the top card of the pile.")
            case "pile", _:
                return Discard(self.acting_seat(), self._card_to_play())
            case "meld", int(place) if isinstance(chosen, LayOff | Swap) and chosen.meld == place:
                return chosen
            case "meld", int(place):
                return self._ask(ways_to_add(self._card_to_play(), self.view, place))
        return super().click(spot)

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        self._choices = ()
        is_on_own_card = onto.kind == "card" and onto.value in self.hand.cards
        on_hand = is_on_own_card or onto == Spot("seat", self.view.seat)
        match self._whole(dragged), self._whole(onto):
            case ("card", int(card)), ("pile", _) if card in self.hand.cards:
                self._check_has_drawn()
                self.hand.point_at(card)
                return Discard(self.acting_seat(), card)
            case ("card", int(card)), ("meld", int(place)) if card in self.hand.cards:
                self._check_has_drawn()
                self.hand.point_at(card)
                return self._ask(ways_to_add(card, self.view, place))
            case ("stock", _), _ if on_hand:
                return self.do_draw_stock()
            case ("pile", int(depth)), _ if on_hand:
                return Draw(self.acting_seat(), "discard", max(depth, 1))
        return super().drop(dragged, onto)

    def point_at(self, action: Action) -> None:
        self.hand.marks.clear()
        self._choices = ()
        if isinstance(action, Meld):
            self.hand.marks.update(action.cards)
            self.hand.point_at(action.cards[0])
        elif isinstance(action, LayOff | Swap | Discard):
            self.hand.point_at(action.card)
        elif isinstance(action, Draw) and action.count > 1 and action in self.view.legal:
            self._dig(action.count)

    def is_final(self, action: Action) -> bool:
        return isinstance(action, Discard)

    def second_thought(self, action: Action) -> str | None:
        if (
            not isinstance(action, Discard)
            or action not in self.view.legal
            or len(self.hand.cards) == 1
        ):
            return None
        if fitting := self.view.holding.additions(1 << action.card):
            return f"The {label(action.card)} could be laid off on meld {fitting[0].meld + 1}."
        if meld := meld_with(action.card, self._parts):
            return f"The {label(action.card)} could be melded: {named(meld)}."
        return None

    def _prompter(self) -> Prompter:
        return Prompter(self.view, self._parts, self.keymap.shown)

    def prompt(self, scene: RummyScene) -> str:
        prompter = self._prompter()
        if self._choice:
            return prompter.to_choose(self._choice)
        if self.view.phase == "draw":
            return prompter.to_draw()
        if self.hand.marks:
            return prompter.on_marks(card_set(self.hand.marks))
        return prompter.on_card(self._card_to_play())

    def key_labels(self) -> dict[str, str]:
        view = self.view
        if isinstance(self._choice, Draw):
            return {"down": "back", "left": "choose", "confirm": "take"}
        if self._choice:
            return {"back": "cancel", "left": "choose", "confirm": "lay it"}
        if view.phase == "draw":
            return self._labels_for_drawing()
        labels = {"left": "move", "mark": "mark"}
        if self.hand.marks:
            labels |= {"back": "unmark", "confirm": "meld"}
        elif view.must_lay is not None:
            labels["confirm"] = "lay it"
        else:
            labels |= {"lay_off": "lay off", "meld": "meld", "confirm": "discard"}
        if view.can_undo:
            labels["undo"] = "undo"
        return labels

    def _labels_for_drawing(self) -> dict[str, str]:
        view = self.view
        ends_the_round = view.rules.empty_stock == "end" and not view.stock_size
        labels = {"order": "order", "left": "move"}
        labels["draw_stock"] = "end round" if ends_the_round else "draw"
        labels["take_discard"] = "take"
        if any(isinstance(move, Draw) and move.count > 1 for move in view.legal):
            labels["up"] = "dig"
        return labels

    def spot_of(self, card: Card) -> Spot:
        is_top_discard = card in self.view.discards[-1:]
        return Spot("pile") if is_top_discard else super().spot_of(card)

    def flight(self) -> Flight | None:
        event = self.view.history[-1]

        def held(card: Card | None) -> Spot:
            if event.seat == self.view.seat and card is not None:
                return Spot("card", card)
            return Spot("seat", event.seat)

        match event.action:
            case Draw(pile=pile) if not event.result:
                source = Spot("stock" if pile == "stock" else "pile")
                return Flight(event.card, source, held(event.card))
            case Discard(card=card):
                return Flight(card, held(card), Spot("pile"))
            case LayOff(card=card, meld=place) | Swap(card=card, meld=place):
                return Flight(card, held(card), Spot("meld", place))
            case Meld(cards=cards):
                return Flight(cards[0], held(cards[0]), Spot("meld", len(self.view.melds) - 1))
        return None

    def attention(self, scene: RummyScene) -> list[tuple[str, str]]:
        memory = remember(self.view)

        def labels(cards: Sequence[Card]) -> str:
            return scene.voice.separator.join(map(label, cards)) or "nothing"

        return [
            (
                scene.voice.who(seat),
                f"Picked up: {labels(memory.taken[seat])}\n"
                f"Discarded: {labels(memory.thrown[seat])}",
            )
            for seat in scene.others
        ]

    def tracked(self, scene: RummyScene) -> dict[Card, TrackerMark]:
        view = self.view
        memory = remember(view)
        known = dict.fromkeys(members(view.rules.melding.jokers), UNSEEN)
        known |= dict.fromkeys(memory.stock or (), TrackerMark("s", "stock"))
        known |= dict.fromkeys(view.discards, TrackerMark("×", "discarded"))
        known |= dict.fromkeys(members(view.on_table), TrackerMark("=", "melded"))
        for number, seat in enumerate(scene.others, 1):
            in_their_hand = TrackerMark(str(number), scene.voice.who(seat))
            known |= dict.fromkeys(members(memory.held[seat]), in_their_hand)
        return known | super().tracked(scene)

    def target(self) -> int:
        return 0 if self.view.rules.rounds else self.view.rules.target

    def score_row(self, result: RoundResult, voice: Voice) -> ScoreRow:
        if not result.winners:
            return ScoreRow("Nobody", "", result.how)
        seat = result.winners[0]
        return ScoreRow(voice.who(seat), signed(result.points[seat]), result.how)

    def _pointers(self) -> Pointers:
        choice = self._choice
        key = self.keymap.shown
        drawing = self.playable and self.my_turn and self.view.phase == "draw"
        return Pointers(
            card=None if isinstance(choice, Draw) else self.cursor,
            meld=choice.meld if isinstance(choice, LayOff | Swap) else None,
            depth=choice.count if isinstance(choice, Draw) else 0,
            stock_key=key("draw_stock") if drawing else "",
            pile_key=key("take_discard") if drawing else "",
        )

    def paint_table(self, canvas: Canvas, area: Region, scene: RummyScene) -> None:
        pages.paint_table(canvas, area, scene, self.hand, self._pointers())

    def paint_hand(self, canvas: Canvas, area: Region, scene: RummyScene) -> None:
        pages.paint_hand(
            canvas,
            area,
            scene,
            self.hand,
            self._pointers(),
            notes(self._parts, self.view, scene.voice),
        )

    def paint_summary(self, canvas: Canvas, area: Region, scene: RummyScene, beats: int) -> None:
        summary.paint_summary(canvas, area, scene, self.target())
