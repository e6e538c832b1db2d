"""Playing Old Maid. The arrows and Enter are enough, or taps."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import pairwise

from textual.geometry import Region

from parlour.core.cards import DECK, JOKERS, RED_JOKER, Card, card_set, is_red, members, rank_of
from parlour.core.engine import Action, RoundResult
from parlour.core.errors import Refusal
from parlour.core.text import capitalised, counted
from parlour.core.voice import Voice
from parlour.games.old_maid.board import ending
from parlour.games.old_maid.board.ending import OldMaidScene
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.moves import MISPLAY, mismatch, old_maid_of
from parlour.games.old_maid.rules.pack import old_maids, pack, paired_ranks, split_into_pairs
from parlour.games.old_maid.rules.view import OldMaidView
from parlour.store.preferences.settings import Settings
from parlour.tui.look import BAD
from parlour.tui.match.board import Flight
from parlour.tui.match.childrens_board import ChildrensBoard, Stage
from parlour.tui.match.hand import Group
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.emblems import Sign
from parlour.tui.paint.fan import paint_bracket, paint_fan, paint_pointers
from parlour.tui.paint.rebus import Cards, Player, paint_rebus
from parlour.tui.paint.tracker import UNSEEN

_CHEERS = ("Hooray!", "Well done!", "Yes!", "Super!", "Brilliant!")
_TURNED_DOWN = BAD._replace(effect="bold reverse")


class OldMaidBoard(ChildrensBoard[OldMaidView]):
    when_empty = "safe!"
    _fan_cursor = 0
    _visiting_hand = False
    _marking = False
    """Whether the marks were made with the mark key, by a player who wants no help."""
    _wrong: tuple[Card, ...] = ()
    """The cards just turned down."""

    @staticmethod
    def automatic_phases(settings: Settings) -> Collection[str]:
        return ("pair",) if settings.auto_pair else ()

    def show(self, view: OldMaidView) -> None:
        self.view, self._fan_cursor, self._visiting_hand, self._wrong = view, 0, False, ()
        takes = (
            event
            for event in reversed(view.history)
            if event.giver is not None and event.seat == view.seat
        )
        taken = next((event.card for event in takes), None)
        new = taken if taken is not None and view.hand >> taken & 1 else None
        in_order = sorted(
            members(view.hand), key=lambda card: (rank_of(card), self._by_colour and is_red(card))
        )
        self.hand.hold(view.hand, lambda: [Group(in_order)], new)

    @property
    def _by_colour(self) -> bool:
        return self.view.rules.pairs == "colour"

    @property
    def _taking(self) -> bool:
        return self.my_turn and self.view.phase == "take"

    @property
    def _on_fan(self) -> bool:
        return self._taking and not self._visiting_hand

    def _match(self, one: Card, other: Card) -> bool:
        return bool(paired_ranks(card_set((one, other)), self.view.rules))

    def move_down(self, steps: int) -> None:
        row = None if self._on_fan else self.move_to_row(steps, self.hand.cursor)
        if row is not None:
            self.hand.cursor = row
        elif self._taking:
            self._visiting_hand, self._wrong = steps > 0, ()
            self.hand.marks.clear()

    def move_across(self, steps: int) -> None:
        if self._on_fan:
            self._fan_cursor = (self._fan_cursor + steps) % len(self.view.legal)
        else:
            super().move_across(steps)

    def go_to_rank(self, rank: int) -> None:
        super().go_to_rank(rank)
        self._visiting_hand = True

    def do_mark(self) -> Action | None:
        self._marking, self._wrong = True, ()
        return self.do_confirm() if self._on_fan else super().do_mark()

    def do_pair_all(self) -> Action:
        seat, (pairs, _) = self.acting_seat(), split_into_pairs(self.view.hand, self.view.rules)
        if not pairs:
            raise Refusal("You have no pairs. Pick a card!")
        return Pair.of(seat, sum(pairs))

    def do_confirm(self) -> Action | None:
        seat, marks, card = self.acting_seat(), self.hand.marks, self.hand.card
        if self._on_fan or card is None:
            return Take(seat, self._fan_cursor)
        if len(marks) > 1:
            return Pair.of(seat, card_set(marks))
        if marks and self._marking and not self._match(card, *marks):
            raise Refusal(f"Now find its partner, and mark that too ({self.keymap.shown('mark')}).")
        if self._taking:
            self._visiting_hand = False
            raise Refusal("Those are your own cards. Pick one of these.")
        if marks == {card}:
            self._lead_on(card)
            return None
        return self._choose(card)

    def _choose(self, card: Card) -> Action | None:
        """The first of a pair, or the second. A wrong second card is turned down here, so a slip is never a misplay."""
        marks, self._marking, self._wrong = self.hand.marks, False, ()
        if len(marks) != 1 or card in marks:
            marks ^= {card}
            return None
        pair = Pair.of(self.acting_seat(), card_set((card, *marks)))
        if not self._match(card, *marks):
            self.refused(pair)
            raise mismatch(self.view.rules)
        return pair

    def _lead_on(self, card: Card) -> None:
        """For a child who knows only the one key."""
        if partners := [other for other in self.hand.cards if self._match(card, other)]:
            self.hand.point_at(partners[0])
            return
        self.refused(Pair.of(self.own_seat(), 1 << card))
        self.hand.move(1)
        raise Refusal("That one has no partner yet. Try another.")

    def refused(self, action: Action) -> None:
        self.hand.marks.clear()
        self._wrong = action.cards if isinstance(action, Pair) else ()

    def click(self, spot: Spot) -> Action | None:
        match spot:
            case ("fan", int(index)):
                return Take(self.own_seat(), index)
            case ("card", int(card)) if card in self.hand.cards:
                self.hand.point_at(card)
                return self._choose(card) if self.my_turn and not self._taking else None
        return None

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        mine = self.view.seat
        match dragged, onto:
            case ("fan", int(index)), (kind, _) if kind == "card" or onto in (
                ("seat", mine),
                ("player", mine),
            ):
                return Take(self.own_seat(), index)
            case ("card", int(card)), ("card", _) if self.my_turn and not self._taking:
                self.hand.marks = {card} & set(self.hand.cards)
                return self.click(onto)
        return super().drop(dragged, onto)

    def point_at(self, action: Action) -> None:
        self._visiting_hand, self._wrong = False, ()
        if isinstance(action, Pair):
            self.hand.marks = set(action.cards)
            self.hand.point_at(action.cards[0])
        elif isinstance(action, Take):
            self._fan_cursor = action.index

    def prompt(self, scene: OldMaidScene) -> str:
        key, marked = self.keymap.shown, len(self.hand.marks)
        if self._on_fan:
            return f"Pick a card ({key('confirm')})."
        if marked > 1:
            return (
                f"Mark its partner ({key('mark')})."
                if marked % 2
                else f"Put them down ({key('confirm')})."
            )
        if self._taking:
            return f"These are your cards. Go back up ({key('up')}) to pick one."
        return (
            f"Now choose its partner ({key('confirm')})."
            if marked
            else f"Choose two that match ({key('confirm')})."
        )

    def offered(self) -> list[tuple[str, str]]:
        if self._on_fan:
            return [("down", "my cards"), ("left", "move"), ("confirm", "take")]
        if self._taking:
            return [("left", "move"), ("up", "back to picking")]
        return [
            ("mark", "mark"),
            ("left", "move"),
            ("confirm", "choose"),
            ("pair_all", "pair for me"),
        ]

    def flight(self) -> Flight | None:
        event, mine = self.view.history[-1], self.view.seat
        if isinstance(event.action, Pair):
            card = event.action.cards[0]
            return Flight(
                card, ("card", card) if event.seat == mine else ("seat", event.seat), ("stage", 0)
            )
        if isinstance(event.action, Take) and event.seat == mine:
            return Flight(None, ("fan", event.action.index), ("card", event.card))
        if event.giver is not None:
            return Flight(
                None,
                ("card", event.card) if event.giver == mine else ("seat", event.giver),
                ("stage", 0),
            )
        return None

    def linger(self) -> float:
        last = self.view.history[-1] if self.view.history else None
        if last is None or self.view.seat is None or self.view.seat not in (last.seat, last.giver):
            return 1.0
        return 2.0 + last.is_old_maid

    def tracked(self, scene: OldMaidScene) -> dict[Card, tuple[str, str]]:
        cards = members(pack(self.view.rules))
        left_out = dict.fromkeys(set(DECK) - set(cards), ("×", "left out"))
        paired = dict.fromkeys(members(self.view.put_down), ("=", "paired"))
        return (
            dict.fromkeys(set(JOKERS) & set(cards), UNSEEN)
            | left_out
            | paired
            | super().tracked(scene)
        )

    def attention(self, scene: OldMaidScene) -> list[tuple[str, str]]:
        discards, voice = self.view.discards(), scene.voice
        return [
            (
                voice.who(seat),
                f"Put down: {'; '.join(voice.cards(c) for s, c in discards if s == seat) or 'nothing'}",
            )
            for seat in scene.others
        ]

    def progress(self) -> str:
        if self.view.to_act is None:
            return "finished" if self.view.history else ""
        return f"{counted(sum(self.view.hand_sizes) // 2, 'pair')} to go"

    def summary_beats(self) -> int:
        result = self.view.result
        return len(self.view.discards()) - 1 if result and result.how == MISPLAY else 1

    def target(self) -> int:
        return self.view.rules.rounds

    def score_row(self, result: RoundResult, voice: Voice) -> tuple[str, str, str]:
        return voice.who(old_maid_of(result)), "+1", result.how

    def collected(self, seat: int) -> list[Card]:
        return [members(cards)[0] for owner, cards in self.view.discards() if owner == seat]

    def is_sorting(self) -> bool:
        return (
            self.my_turn
            and not self._taking
            and all(event.giver is None for event in self.view.history)
        )

    def _faces(self, cards: Iterable[Card], scene: OldMaidScene) -> list[Card]:
        """A deck draws a joker as the Old Maid, so a joker stands in for a queen who is known to be her."""
        odd = old_maids(self.view.rules, self.view.put_down) if scene.deck else 0
        return [RED_JOKER if odd >> card & 1 else card for card in cards]

    def lost(self, scene: OldMaidScene) -> tuple[Card, int] | None:
        view = self.view
        event = next(
            (
                e
                for e in reversed(view.history)
                if e.giver is not None and view.seat in (e.seat, e.giver)
            ),
            None,
        )
        if event is None or event.card is None or event.seat == view.seat:
            return None
        return RED_JOKER if event.is_old_maid and scene.deck else event.card, event.seat

    def stage(self, scene: OldMaidScene) -> Stage:
        view, voice, last = self.view, scene.voice, self.view.history[-1]
        if self._wrong:
            return Stage([Cards(self._faces(self._wrong[:4], scene)), Sign.NO], "No, try again")
        if self._taking and view.offering is not None:
            cursor = self._fan_cursor if self.playable and self._on_fan else None
            fan = Cards([None] * len(view.legal), "fan", cursor)
            return Stage(
                [Player(self.own_seat()), Sign.LEFT, fan],
                f"Pick one of {voice.whose(view.offering)} cards",
            )
        if self.my_turn and (self.hand.marks or last.seat != view.seat or not last.pairs):
            new = [last.card] if last.seat == view.seat and last.card is not None else []
            chosen = self._faces(sorted(self.hand.marks)[:4] or new, scene)
            sought = Cards(chosen) if chosen else Sign.YOUR_TURN
            return Stage([Player(self.own_seat()), sought, Sign.ASK], "Find two that match!")
        if last.pairs:
            pair, mine = members(last.pairs[-1]), last.seat == view.seat
            what = (
                f"two {voice.plural(rank_of(pair[0]))}"
                if len(last.pairs) == 1
                else counted(len(last.pairs), "pair")
            )
            cheer = f"★ {capitalised(what)}! {_CHEERS[len(view.discards()) % len(_CHEERS)]} ★"
            return Stage(
                [Player(last.seat), Cards(pair), Sign.YES], cheer if mine else capitalised(what)
            )
        if last.giver is None:
            return Stage([Player(view.to_act or 0), Sign.YOUR_TURN])
        card = Cards([None] if last.card is None else self._faces([last.card], scene))
        if last.is_old_maid and (last.seat == view.seat or view.open_hands):
            return Stage([Player(last.seat), card, Sign.UH_OH], "Uh-oh!")
        took = f"{voice.who(last.seat)} took a card from {voice.whom(last.giver)}"
        return Stage([Player(last.seat), Sign.LEFT, card, Player(last.giver)], took)

    def dressed(self, scene: OldMaidScene) -> OldMaidScene:
        return (
            replace(scene, deck=scene.deck.in_colours())
            if scene.deck and self._by_colour
            else scene
        )

    def paint_cards(
        self, canvas: Canvas, area: Region, scene: OldMaidScene, *, at_length: bool
    ) -> None:
        hand = self.hand
        if not hand.cards:
            paint_rebus(canvas, area.shrink((0, 0, 1, 0)), scene, [Sign.STAR] * 3)
        places, faces = (
            self.lay_out(area, len(hand.cards), scene.deck),
            self._faces(hand.cards, scene),
        )
        paint_fan(canvas, places, faces, scene.deck, self._faces(hand.marks, scene))
        canvas.spots.pop(("card", RED_JOKER), None)
        canvas.spots.update(
            (("card", card), place.visible) for card, place in zip(hand.cards, places, strict=True)
        )
        bracketed = None
        for (one, left), (other, right) in (
            pairwise(zip(hand.cards, places, strict=True)) if at_length else ()
        ):
            if one != bracketed and left.area.y == right.area.y and self._match(one, other):
                paint_bracket(canvas, [left, right], left.area.bottom, "pair", ready=True)
                bracketed = other
        cursor = self.cursor if self.shows_cursor(scene) and not self._on_fan else None
        paint_pointers(canvas, places, cursor, hand.index(hand.new))
        for at, (card, place) in enumerate(zip(hand.cards, places, strict=True)):
            if card in self._wrong:
                cross = ("x" if canvas.look.ascii_only else "✗") + "▲" * (at == cursor)
                canvas.write(
                    place.area.x, place.area.bottom, cross.center(place.visible.width), _TURNED_DOWN
                )

    def paint_summary(self, canvas: Canvas, area: Region, scene: OldMaidScene, beats: int) -> None:
        ending.paint_summary(canvas, area, self.dressed(scene), beats)
