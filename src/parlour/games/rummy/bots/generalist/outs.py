"""Features that say how near a hand is to going out, and where its outs are.

An out is a card that would help the hand. Counting melds of three cannot tell whether they overlap
and knows nothing of jokers, so these features share the hand out among melds.
"""

from functools import lru_cache
from itertools import groupby
from math import sqrt
from typing import NamedTuple

from parlour.core.cards import ANY_JOKER, Card, CardSet, card_set, members
from parlour.games.rummy.bots.generalist.endings import NO_CARD, Ending, Laid
from parlour.games.rummy.bots.generalist.rivals import Rivals
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import MeldRules
from parlour.games.rummy.rules.view import RummyView

OUT_FEATURES = 48
_LARGEST_GROUPED = 14
"""A larger hand is far from going out, and has too many groupings to list."""
_LONGEST_MELD = 5
"""A longer run can be split into two melds."""


class Outs(NamedTuple):
    loose: CardSet
    """The cards that the fullest lay would leave."""
    winning: CardSet
    """The cards that would put the hand out."""
    nearly_winning: CardSet
    """The cards that would leave two unlaid, of which one is discarded."""
    laying: CardSet
    """The cards that could be laid at once."""
    melding: CardSet
    """The cards that would take two or more loose cards with them."""


class _Helpers(NamedTuple):
    """The cards that would go with some loose cards, by how many of those they would take along."""

    with_two: CardSet
    with_three: CardSet


def describe_outs(view: RummyView, rivals: Rivals, endings: list[Ending]) -> list[list[float]]:
    """A row of OUT_FEATURES numbers for each ending."""
    rows = []
    for laid, alike in groupby(endings, key=lambda ending: ending.laid):
        groupings = _groupings(laid, view.rules)
        pile = card_set(view.discards[: len(view.discards) - laid.taken])
        for ending in alike:
            outs = _outs(laid, groupings, ending.discard, view.rules)
            rows.append(
                _where_the_outs_are(rivals, ending, outs, pile)
                + _about_the_hand(view.rules.melding, ending, outs.loose, rivals.unseen)
                + _about_the_table(view, rivals, ending, pile)
            )
    return rows


def _own_draws(rivals: Rivals, ending: Ending) -> tuple[Card, ...]:
    """The cards that the seat will draw if nobody picks up, as far as they are known."""
    players = len(rivals.seats) + 1
    first = 0 if ending.is_blind else players - 1
    return rivals.stock[first::players]


def _where_the_outs_are(rivals: Rivals, ending: Ending, outs: Outs, pile: CardSet) -> list[float]:
    draws = _own_draws(rivals, ending)
    next_draw = card_set(draws[:1])
    later_draws = card_set(draws[1:3])
    unseen_count = max(rivals.unseen.bit_count(), 1)
    features: list[float] = []
    for cards in (outs.winning, outs.nearly_winning, outs.laying, outs.melding):
        features += [
            # The chance of drawing one, and how many are where a draw will not find them.
            sqrt((cards & rivals.unseen).bit_count() / unseen_count),
            sqrt((cards & pile).bit_count()),
            sqrt((cards & rivals.held_by_any).bit_count()),
            # Once the pile has been turned over unshuffled, the draws to come are known.
            (cards & next_draw).bit_count(),
            (cards & later_draws).bit_count(),
            # An out that is being thrown away is unlikely to come back.
            (cards & ending.thrown).bit_count(),
        ]
    return features


def _about_the_hand(
    melding: MeldRules, ending: Ending, loose: CardSet, unseen: CardSet
) -> list[float]:
    size = (ending.laid.lay.rest ^ ending.thrown).bit_count()
    count = loose.bit_count()
    paired = _paired_count(melding, loose, unseen)
    return [
        # Each small number of loose cards plays differently, so each has a flag of its own.
        *[count == number for number in range(7)],
        count,
        # The cards that are held back though they could be laid, and the cost of being caught.
        size - count,
        melding.points(loose),
        paired,
        count - paired,
        # A hand of four goes out with one meld, and a hand of five needs a lay-off too.
        size == 4,
        size == 5,
        # How near the hand is to going rummy, which doubles its score.
        0 if ending.laid.has_laid else 1 / (1 + count),
    ]


def _about_the_table(view: RummyView, rivals: Rivals, ending: Ending, pile: CardSet) -> list[float]:
    rules = view.rules
    return [
        # Whether the next draw is known, and the rules that the counting features leave out.
        bool(_own_draws(rivals, ending)),
        rules.reshuffle,
        rules.aces == "round",
        rules.hand_size,
        # A next player who has laid cannot go rummy.
        bool(view.laid[rivals.seats[0]]),
        # A previous player with few cards throws nearly all that they draw.
        sqrt(view.hand_sizes[rivals.seats[-1]]),
        (rivals.held_by_any & ANY_JOKER).bit_count(),
        (pile & ANY_JOKER).bit_count(),
        # The discard is sure to give the next player a meld.
        (ending.thrown & _completions(rules.melding, rivals.held[0])).bit_count(),
    ]


def _groupings(laid: Laid, rules: RummyRules) -> dict[CardSet, CardSet]:
    """By the cards that some choice of melds would leave, the cards that could then be laid off."""
    hand, melding = laid.lay.rest, rules.melding
    fitting = laid.fitting & ~ANY_JOKER
    may_lay_off = laid.has_laid or not rules.meld_first
    found = {hand: fitting if may_lay_off else 0}
    if hand.bit_count() > _LARGEST_GROUPED:
        return found

    def add_meld(meld: CardSet, ends: CardSet) -> None:
        for rest, open_to in list(found.items()):
            if not meld & ~rest:
                found[rest ^ meld] = found.get(rest ^ meld, 0) | open_to | fitting | ends

    real = hand & ~ANY_JOKER
    for meld in melding.melds_in(real, _LONGEST_MELD):
        add_meld(meld.cards, melding.ends(meld))
    for joker in members(hand & ANY_JOKER):
        for card in members(real):
            lower_cards = real & ((1 << card) - 1)
            for other in members(_completions(melding, 1 << card | ANY_JOKER) & lower_cards):
                pair = 1 << card | 1 << other
                add_meld(pair | 1 << joker, _completions(melding, pair))
    return found


def _outs(laid: Laid, groupings: dict[CardSet, CardSet], discard: Card, rules: RummyRules) -> Outs:
    """The outs of the hand that a discard leaves. Lay-offs that depend on each other are missed."""
    melding = rules.melding
    thrown = 0 if discard == NO_CARD else 1 << discard
    hand = laid.lay.rest ^ thrown
    # By how many cards they would leave unlaid.
    leaving = [0] * (hand.bit_count() + 3)
    best = hand
    for before, open_to in groupings.items():
        if thrown & ~before:
            continue
        rest = before ^ thrown
        loose = rest & ~(laid.fitting | ANY_JOKER) if open_to else rest
        size = loose.bit_count()
        if (size, loose) < (best.bit_count(), best):
            best = loose
        helpers = _helpers(melding, loose)
        spare_jokers = rest & ~loose & ANY_JOKER
        # The cards that would be laid alone, and those that would take one, two or three along.
        by_gain = (
            open_to | ANY_JOKER | _completions(melding, rest) if open_to else 0,
            _completions(melding, loose | spare_jokers) if spare_jokers else 0,
            helpers.with_two,
            helpers.with_three,
        )
        needs_a_discard = rules.last_discard and loose == rest
        most_gain = size - 1 if needs_a_discard else size
        for gain, cards in enumerate(by_gain[: most_gain + 1]):
            leaving[size - gain] |= cards
        leaving[size + 1] = melding.pack
    fewest = best.bit_count()
    for left in range(1, max(fewest, 2) + 1):
        leaving[left] |= leaving[left - 1]
    others = melding.pack & ~hand
    return Outs(
        loose=best,
        winning=leaving[1] & others,
        nearly_winning=leaving[2] & ~leaving[1] & others,
        laying=leaving[fewest] & others,
        melding=leaving[fewest - 2] & others if fewest >= 2 else 0,
    )


@lru_cache(maxsize=1 << 11)
def _completions(melding: MeldRules, cards: CardSet) -> CardSet:
    return melding.completions(cards)


@lru_cache(maxsize=1 << 11)
def _helpers(melding: MeldRules, loose: CardSet) -> _Helpers:
    real = loose & ~ANY_JOKER
    with_two = _completions(melding, loose) | ANY_JOKER if _completions(melding, real) else 0
    with_three = 0
    for shift in (0, 13, 26, 39):
        with_three |= _fourth_cards(melding, real >> shift & 0x1FFF) << shift
    return _Helpers(with_two, with_three)


@lru_cache(maxsize=1 << 12)
def _fourth_cards(melding: MeldRules, clubs: CardSet) -> CardSet:
    """The clubs that would make a run of four with three of these."""
    found = 0
    for start in range(13 if clubs.bit_count() >= 3 else 0):
        run = card_set((start + step) % 13 for step in range(4))
        if (run & clubs).bit_count() == 3 and melding.is_run(run):
            found |= run & ~clubs
    return found


@lru_cache(maxsize=1 << 8)
def _paired_count(melding: MeldRules, loose: CardSet, unseen: CardSet) -> int:
    """How many loose cards the hand needs in order to keep all of its unseen outs."""
    outs = _completions(melding, loose) & unseen
    needed = [card for card in members(loose) if outs & ~_completions(melding, loose ^ 1 << card)]
    return len(needed)
