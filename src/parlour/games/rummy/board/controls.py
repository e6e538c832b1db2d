"""Playing Rummy by keys and mouse."""

from textual.geometry import Region

from parlour.core.cards import Card, card_set, label, members
from parlour.core.engine import Action, RoundResult
from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.games.rummy.board import pages
from parlour.games.rummy.board.grouping import grouped
from parlour.games.rummy.board.pages import RummyScene
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Undo
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.refusals import why_not_a_meld
from parlour.games.rummy.rules.view import RummyView
from parlour.tui.board import Board, Flight
from parlour.tui.paint.canvas import Canvas, Spot


class RummyBoard(Board[RummyView]):
    _choices: tuple[int, ...] = ()
    """The melds that a card fits while the player chooses among them, with the chosen one first."""

    def show(self, view: RummyView) -> None:
        self.view, self._choices = view, ()
        new = view.drawn if view.drawn is not None and view.hand >> view.drawn & 1 else None
        self.hand.hold(view.hand, lambda: grouped(view.hand, view.melds, view.rules.melding), new)

    def _melds_fitting(self, card: Card) -> tuple[int, ...]:
        melding = self.view.rules.melding
        return tuple(place for place, meld in enumerate(self.view.melds) if melding.fits(meld) >> card & 1)

    def _meld_holding(self, card: Card) -> int:
        """The meld that the card is shown in, or else the largest that it could be in."""
        view = self.view
        shown = [card_set(group.cards) for group in grouped(view.hand, view.melds, view.rules.melding) if group.ready]
        others = sorted(
            (meld.cards for meld in view.rules.melding.melds_in(view.hand)), key=int.bit_count, reverse=True
        )
        return next((meld for meld in shown + others if meld >> card & 1), 0)

    def move_across(self, steps: int) -> None:
        if self._choices:
            self._choices = self._choices[steps:] + self._choices[:steps]
        else:
            super().move_across(steps)

    def move_down(self, steps: int) -> None:
        (self.move_across if self._choices else super().move_down)(steps)

    def go_to_rank(self, rank: int) -> None:
        self._choices = ()
        super().go_to_rank(rank)

    def cancel(self) -> bool:
        choosing, self._choices = bool(self._choices), ()
        return choosing or super().cancel()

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
        if self._choices:
            return self.do_lay_off()
        return self.do_meld() if self.hand.marks else Discard(*self._seat_and_card())

    def _seat_and_card(self) -> tuple[int, Card]:
        seat = self.acting_seat()
        if self.view.phase == "draw":
            raise Refusal(f"Draw first. {self._how_to_draw()}")
        return seat, self.hand.cards[self.hand.cursor]

    def do_meld(self) -> Action:
        (seat, card), self._choices = self._seat_and_card(), ()
        cards = card_set(self.hand.marks) or self._meld_holding(card)
        if not cards:
            raise Refusal(
                f"The {label(card)} is not in a meld. A meld is three of a rank, or three in a row in a suit."
            )
        return Meld.of(seat, cards)

    def do_lay_off(self) -> Action | None:
        seat, card = self._seat_and_card()
        if self._choices:
            return LayOff(seat, card, self._choices[0])
        choices = self._melds_fitting(card)
        if not choices:
            there = "does not fit any meld on the table" if self.view.melds else "has no meld to go on yet"
            raise Refusal(f"The {label(card)} {there}.")
        if len(choices) == 1:
            return LayOff(seat, card, choices[0])
        self._choices = choices
        return None

    def click(self, spot: Spot) -> Action | None:
        kind, which = spot
        self._choices = ()
        if kind == "card" and isinstance(which, int):
            on_table = [place for place, meld in enumerate(self.view.melds) if meld.cards >> which & 1]
            kind, which = ("meld", on_table[0]) if on_table else spot
        if kind == "stock" or (kind == "pile" and self.view.phase == "draw"):
            return Draw(self.own_seat(), "stock" if kind == "stock" else "discard")
        if kind == "pile" and self.hand.card is not None:
            return Discard(self.own_seat(), self.hand.card)
        if kind == "meld" and isinstance(which, int) and self.hand.card is not None:
            return LayOff(self.own_seat(), self.hand.card, which)
        return super().click(spot)

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        self._choices = ()
        match dragged, onto:
            case ("card", int(card)), (kind, _) if card in self.hand.cards and kind != "stock":
                if kind == "card" and onto[1] in self.hand.cards:
                    return super().drop(dragged, onto)
                self.hand.point_at(card)
                if kind == "pile":
                    return Discard(*self._seat_and_card())
                return self.click(onto)
            case ("stock" | "pile", _), (kind, which) if self.view.phase == "draw":
                is_hand = which in self.hand.cards if kind == "card" else onto == ("seat", self.view.seat)
                return self.click(dragged) if is_hand else None
        return None

    def point_at(self, action: Action) -> None:
        self.hand.marks.clear()
        self._choices = ()
        if isinstance(action, Meld):
            self.hand.marks.update(action.cards)
            self.hand.point_at(action.cards[0])
        elif isinstance(action, LayOff | Discard):
            self.hand.point_at(action.card)

    def is_final(self, action: Action) -> bool:
        return isinstance(action, Discard)

    def second_thought(self, action: Action) -> str | None:
        if not isinstance(action, Discard) or action not in self.view.legal or len(self.hand.cards) == 1:
            return None
        if fitting := self._melds_fitting(action.card):
            return f"The {label(action.card)} could be laid off on meld {fitting[0] + 1}."
        if meld := self._meld_holding(action.card):
            return f"The {label(action.card)} could be melded: {' '.join(map(label, members(meld)))}."
        return None

    def _how_to_draw(self) -> str:
        stock = "draws from the stock" if self.view.stock_size else "turns the pile over"
        key = self.keymap.shown
        return f"Key {key('draw_stock')} {stock}; {key('take_discard')} takes the {label(self.view.discards[-1])}."

    def prompt(self, scene: RummyScene) -> str:
        view, card, key = self.view, self.hand.cards[self.hand.cursor], self.keymap.shown
        if view.phase == "draw":
            stock = "Draw from the stock" if view.stock_size else "Turn the pile over"
            return f"{stock} ({key('draw_stock')}), or take the {label(view.discards[-1])} ({key('take_discard')})."
        if self._choices:
            meld = " ".join(map(label, view.melds[self._choices[0]].in_order()))
            return f"Lay the {label(card)} on meld {self._choices[0] + 1}, {meld}? Arrows choose another."
        if marks := card_set(self.hand.marks):
            if view.rules.melding.readings(marks):
                return f"That is a meld. Lay it with {key('meld')}."
            return (
                "Mark the rest of the meld." if len(self.hand.marks) < 3 else why_not_a_meld(marks, view.rules.melding)
            )
        if fitting := self._melds_fitting(card):
            melds = f"meld{'s' * (len(fitting) > 1)} {listed(str(place + 1) for place in fitting)}"
            return f"The {label(card)} fits {melds}. Lay it off ({key('lay_off')}), or discard."
        if self._meld_holding(card):
            return f"The {label(card)} is in a meld. Lay it ({key('meld')}), or hold it and discard."
        if Discard(self.own_seat(), card) not in view.legal:
            return f"The {label(card)} is new, so choose another card to discard."
        return f"Discard the {label(card)} ({key('confirm')}) to end your turn."

    def offered(self) -> list[tuple[str, str]]:
        if self._choices:
            return [("left", "choose"), ("confirm", "lay off"), ("back", "cancel")]
        if self.view.phase == "draw":
            return [("order", "order"), ("left", "move"), ("draw_stock", "draw"), ("take_discard", "take discard")]
        undo = [("undo", "undo")] if self.view.can_undo else []
        confirm = ("confirm", "meld" if self.hand.marks else "discard")
        return [("left", "move"), ("mark", "mark"), ("meld", "meld"), ("lay_off", "lay off"), confirm, *undo]

    def flight(self) -> Flight | None:
        event = self.view.history[-1]

        def held(card: Card | None) -> Spot:
            return ("card", card) if event.seat == self.view.seat and card is not None else ("seat", event.seat)

        match event.action:
            case Draw(pile=pile):
                return Flight(event.card, ("stock" if pile == "stock" else "pile", 0), held(event.card))
            case Discard(card=card):
                return Flight(card, held(card), ("pile", 0))
            case LayOff(card=card, meld=place):
                return Flight(card, held(card), ("meld", place))
            case Meld(cards=cards):
                return Flight(cards[0], held(cards[0]), ("meld", len(self.view.melds) - 1))
        return None

    def attention(self, scene: RummyScene) -> list[tuple[str, str]]:
        memory = remember(self.view)
        return [
            (
                scene.voice.who(seat),
                f"Picked up: {scene.voice.separator.join(map(label, memory.taken[seat])) or 'nothing'}\n"
                f"Discarded: {scene.voice.separator.join(map(label, memory.thrown[seat])) or 'nothing'}",
            )
            for seat in scene.others
        ]

    def tracked(self, scene: RummyScene) -> dict[Card, tuple[str, str]]:
        memory = remember(self.view)
        known = dict.fromkeys(memory.stock or (), ("s", "stock"))
        known |= dict.fromkeys(self.view.discards, ("×", "discarded"))
        known |= dict.fromkeys(members(self.view.on_table), ("=", "melded"))
        for number, seat in enumerate(scene.others, 1):
            known |= dict.fromkeys(members(memory.held[seat]), (str(number), scene.voice.who(seat)))
        return known | super().tracked(scene)

    def target(self) -> int:
        return self.view.rules.target

    def score_row(self, result: RoundResult, voice: Voice) -> tuple[str, str, str]:
        if not result.winners:
            return "Nobody", "", result.how
        return voice.who(result.winners[0]), f"+{sum(result.points)}", result.how

    def _pointers(self) -> pages.Pointers:
        drawing = self.playable and self.my_turn and self.view.phase == "draw"
        keys = f"{self.keymap.shown('draw_stock')} {self.keymap.shown('take_discard')}" if drawing else ""
        return pages.Pointers(self.cursor, self._choices[0] if self._choices else None, keys)

    def paint_table(self, canvas: Canvas, area: Region, scene: RummyScene) -> None:
        pages.paint_table(canvas, area, scene, self.hand, self._pointers())

    def paint_hand(self, canvas: Canvas, area: Region, scene: RummyScene) -> None:
        pages.paint_hand(canvas, area, scene, self.hand, self._pointers())

    def paint_summary(self, canvas: Canvas, area: Region, scene: RummyScene, beats: int) -> None:
        pages.paint_summary(canvas, area, scene)
