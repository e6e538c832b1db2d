"""What one player could know at a decision, and what each of their moves comes to."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from benchmarks.reason_checker.cards import (
    JOKERS,
    NONE,
    REAL,
    Cards,
    Meld,
    Rules,
    Seat,
    can_go_out,
    fits,
    is_meld,
    loose,
    remainders,
)

Json = dict[str, Any]


class Position:
    def __init__(self, log: Sequence[Json], shown: Json) -> None:
        """Takes the lines of a log, header first, and the true position at some step of it."""
        header = log[0]
        self.names = [seat["name"] for seat in header["seats"]]
        self.rules = Rules(**{k: v for k, v in header["rules"].items() if k in Rules._fields})
        self.seat: int = shown["to_act"]
        self.next = (self.seat + 1) % len(self.names)
        self.hands = [frozenset(hand) for hand in shown["hands"]]
        self.pile: list[str] = shown["discards"]
        self.stock: list[str] = shown["stock"]
        self.laid = [frozenset(cards) for cards in shown["laid"]]
        meanings = shown["stands_for"]
        self.table = tuple(
            Meld(frozenset(meld), frozenset(meanings.get(card, card) for card in meld) - JOKERS)
            for meld in shown["melds"]
        )
        self.is_stock_known = False
        self.seen_drawn = [set[str]() for _ in self.names]
        self.picked_up = [set[str]() for _ in self.names]
        dealt = header["rules"]["hand_size"] * len(self.names)
        self._draws_left = len(REAL) + self.rules.jokers - dealt - 1
        self._remember(log[1 : shown["step"] + 1])

    def _remember(self, lines: Sequence[Json]) -> None:
        """Goes back through the round to its deal, to find which cards were seen to be drawn."""
        deal = max(at for at, line in enumerate(lines) if line["do"] == "deal")
        played: list[Json] = []
        for line in lines[deal + 1 :]:
            if line["do"] == "undo":
                played.pop()
            else:
                played.append(line)
        discarded = ["the card turned up"]
        for line in played:
            if line["do"] == "discard":
                discarded.append(line["card"])
                self.seen_drawn[line["seat"]].discard(line["card"])
            elif line["do"] == "swap":
                self.seen_drawn[line["seat"]].add(line["joker"])
            elif line["do"] == "draw":
                self._remember_draw(line, discarded)

    def _remember_draw(self, line: Json, discarded: list[str]) -> None:
        card = line["card"]
        if line["from"] == "discard":
            count = line.get("count", 1)
            taken = {card, *discarded[-count:]}
            del discarded[-count:]
            self.picked_up[line["seat"]] |= taken
            self.seen_drawn[line["seat"]] |= taken
            return
        if self._draws_left == 0:
            self.is_stock_known = not self.rules.reshuffle
            self._draws_left = len(discarded)
            discarded.clear()
        self._draws_left -= 1
        if self.is_stock_known:
            self.seen_drawn[line["seat"]].add(card)

    def known_hand(self, seat: int) -> Cards:
        return self.hands[seat] if seat == self.seat else self.hands[seat] & self.seen_drawn[seat]

    @cached_property
    def unseen(self) -> Cards:
        """The cards whose place the player does not know."""
        hidden = [hand - self.known_hand(seat) for seat, hand in enumerate(self.hands)]
        return NONE.union(*hidden, () if self.is_stock_known else self.stock)

    @cached_property
    def drawable(self) -> Cards:
        return self.unseen.union(self.stock)

    @cached_property
    def out_of_sight(self) -> Cards:
        return NONE.union(*self.hands, self.stock) - self.hands[self.seat]

    @cached_property
    def known_order(self) -> list[str | None]:
        """The cards that the stock will give, with None for each that the player cannot know."""
        order = [card if self.is_stock_known else None for card in self.stock]
        if self.rules.empty_stock == "turn" and not self.rules.reshuffle:
            order += self.pile
        return order

    @property
    def mine(self) -> Seat:
        return Seat(self.hands[self.seat], self.table, bool(self.laid[self.seat]), self.rules)


class Move:
    """One row of the coach's table, played out on the position."""

    def __init__(self, position: Position, row: Json) -> None:
        self.position = position
        self.rules = position.rules
        self.row = row
        first = row["line"][0]
        self.is_draw = first["do"] == "draw"
        self.is_from_stock = first.get("from") == "stock"
        self.is_hand_as_it_stands = self.is_draw and not row["then"]
        self.taken: list[str] = []
        if self.is_from_stock:
            self.taken = [card for card in position.known_order[:1] if card]
        elif self.is_draw:
            self.taken = position.pile[-first.get("count", 1) :]
        self.after = position.mine
        if row["then"]:
            self.after = self.after.plus(*self.taken)
        self.laid = NONE
        self.jokers_won = NONE
        self.discard = ""
        for line in row["then"] if self.is_draw else row["line"]:
            self._play(line)

    def _play(self, line: Json) -> None:
        hand, table, has_melded, rules = self.after
        cards = frozenset(line.get("cards") or [line["card"]])
        assert cards <= hand, line
        hand -= cards
        faces = (cards - JOKERS).union(line.get("as", {}).values())
        melds = list(table)
        if line["do"] == "discard":
            self.discard = line["card"]
        elif line["do"] == "meld":
            melds.append(Meld(cards, faces))
            has_melded = True
        else:
            won = frozenset([line["joker"]] if line["do"] == "swap" else [])
            old = melds[line["meld"]]
            melds[line["meld"]] = Meld(old.cards - won | cards, old.faces | faces)
            hand |= won
            self.laid -= won
            self.jokers_won |= won
        if line["do"] != "discard":
            self.laid |= cards
        self.after = Seat(hand, tuple(melds), has_melded or bool(self.laid), rules)

    @cached_property
    def loose(self) -> Cards:
        return loose(self.after)

    @cached_property
    def pile_after(self) -> list[str]:
        pile = [card for card in self.position.pile if card not in self.taken]
        return [*pile, self.discard] if self.discard and not self.is_draw else pile

    @cached_property
    def drawable(self) -> Cards:
        return self.position.drawable - self.after.hand - self.laid - {self.discard}

    def helps(self, card: str) -> bool:
        return len(loose(self.after.plus(card))) <= len(self.loose)

    @cached_property
    def helping(self) -> Cards:
        return frozenset(filter(self.helps, self.drawable))

    @cached_property
    def finishing(self) -> Cards:
        return frozenset(card for card in self.drawable if can_go_out(self.after.plus(card)))

    def cards_due_to(self, seat: int) -> list[str | None]:
        """Returns the seat's next six cards from the stock, if everybody draws from it."""
        position = self.position
        players = len(position.names)
        order = position.known_order[1:] if self.is_from_stock else position.known_order
        cards = order[(seat - position.next) % players :: players]
        return [None if card in self.taken else card for card in cards[:6]]

    def helps_among(self, cards: Sequence[str | None]) -> Cards:
        return frozenset(card for card in cards if card and self.helps(card))

    def as_known(self, seat: int) -> Seat:
        """Returns a seat with only the cards that it is known to hold."""
        has_melded = bool(self.position.laid[seat])
        return Seat(self.position.known_hand(seat), self.after.table, has_melded, self.rules)

    @cached_property
    def gifts(self) -> Cards:
        others = set(range(len(self.position.names))) - {self.position.seat}
        return frozenset(
            card
            for seat in others
            for card in self.cards_due_to(seat)
            if card and self.as_known(seat).plus(card).first_lays(card)
        )

    @cached_property
    def due_soon(self) -> Cards:
        return self.helps_among(self.position.known_order[: 3 * len(self.position.names)])

    @cached_property
    def chance_to_meld(self) -> int:
        if not self.taken:
            return round(100 * len(self.helping) / len(self.drawable))
        before = self.position.mine
        left = len(loose(before.plus(*self.taken)))
        does_meld = len(self.taken) > 1 or left <= len(loose(before))
        return 100 if does_meld else 0

    @cached_property
    def melds_with_discard(self) -> list[Cards]:
        in_play = self.position.out_of_sight | self.after.hand
        if self.rules.deep_draw:
            in_play |= set(self.position.pile)
        near = [it for it in in_play & REAL if it[0] == self.discard[0] or it[1] == self.discard[1]]
        trios = (frozenset([self.discard, *pair]) for pair in combinations(near, 2))
        return [trio for trio in trios if is_meld(trio, self.rules)]

    @cached_property
    def next_player(self) -> Seat:
        return self.as_known(self.position.next)

    @cached_property
    def next_must_keep_a_known_card(self) -> bool:
        position = self.position
        return self.rules.last_discard and self.next_player.hand == position.hands[position.next]

    def dig_melds(self, seat: Seat, card: str, *, must_keep_one: bool) -> list[Cards]:
        """Returns the melds in which the seat could at once lay this card of the pile."""
        digging = seat.plus(*self.pile_after[self.pile_after.index(card) :])
        melds = digging.first_lays(card)
        return [meld for meld in melds if not must_keep_one or digging.hand - meld]

    @cached_property
    def next_can_dig_for(self) -> Cards:
        keeps = self.next_must_keep_a_known_card
        pile = self.pile_after
        return frozenset(
            c for c in pile if self.dig_melds(self.next_player, c, must_keep_one=keeps)
        )

    @property
    def digger(self) -> Seat:
        """The player, for a later dig. The discard after a draw is not yet decided."""
        return self.after.plus(self.discard) if self.is_draw and self.discard else self.after

    @cached_property
    def can_dig_for(self) -> Cards:
        keeps = self.rules.last_discard
        mine = (c for c in self.pile_after if self.dig_melds(self.digger, c, must_keep_one=keeps))
        return frozenset(mine) - self.next_can_dig_for

    @cached_property
    def next_can_lay(self) -> bool:
        keeps = self.next_must_keep_a_known_card
        for left in remainders(self.next_player.plus(self.discard)):
            if self.discard not in left and (left or not keeps):
                return True
        buried = self.position.pile if self.rules.deep_draw else []
        digs = (self.dig_melds(self.next_player, card, must_keep_one=keeps) for card in buried)
        return any(self.discard in meld for melds in digs for meld in melds)

    @cached_property
    def wanted_with(self) -> Cards:
        picked_up = self.next_player.hand & self.position.picked_up[self.position.next]
        possible = [meld for meld in self.melds_with_discard if not meld & self.after.hand]
        return frozenset(picked_up) & NONE.union(*possible)

    @cached_property
    def openings(self) -> Cards:
        hidden = self.position.out_of_sight
        table = self.after.table
        return frozenset(card for card in hidden if any(fits(it, card, self.rules) for it in table))

    @cached_property
    def pile_openers(self) -> Cards:
        if self.discard in JOKERS:
            return NONE
        pairs = [{self.discard, card} for card in self.position.pile if card in REAL]
        pairs = [pair for pair in pairs if any(len({it[at] for it in pair}) == 1 for at in (0, 1))]
        return frozenset(
            card
            for card in self.position.unseen
            if any(is_meld(frozenset(pair | {card}), self.rules) for pair in pairs)
        )

    @cached_property
    def loose_points(self) -> int:
        """At the end of the turn. For an unknown draw, the average over all that could come."""
        if not self.is_hand_as_it_stands:
            return self.rules.points(self.loose)
        totals = []
        for card in self.drawable:
            left = loose(self.after.plus(card))
            throwable = left if self.rules.throw_back or len(left) == 1 else left - {card}
            totals.append(
                self.rules.points(left) - max(map(self.rules.worth, throwable), default=0)
            )
        return round(sum(totals) / len(totals))

    @cached_property
    def remainders_after_the_draw(self) -> list[Cards]:
        """Before any discard. The deepest card of a dig must be laid."""
        left = remainders(self.position.mine.plus(*self.taken))
        return [cards for cards in left if len(self.taken) < 2 or self.taken[0] not in cards]

    @cached_property
    def points_laid(self) -> int:
        position = self.position
        own = position.laid[position.seat]
        before = sum(meld.points(own, self.rules) for meld in position.table)
        own = own - self.jokers_won | self.laid
        return sum(meld.points(own, self.rules) for meld in self.after.table) - before

    @cached_property
    def goes_out(self) -> bool:
        can_draw = bool(self.position.stock) or self.rules.empty_stock == "turn"
        return not self.after.hand or (self.is_hand_as_it_stands and can_draw and not self.loose)
