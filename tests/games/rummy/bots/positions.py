"""Positions for the tests of bots and of the coach: played ones, and ones set out card by card."""

from functools import cache
from random import Random

from benchmarks.playing import random_mix
from parlour.core.cards import card_set, members, parse_card
from parlour.core.engine import Deal
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.games.rummy.rules.actions import Undo
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.moves import RummyEvent

NAMES = ["Ada", "Ben", "Cy", "Dot", "Eve", "Flo"]
TABLES = [
    (2, ()),
    (3, (("reshuffle", True), ("hand_size", 13))),
    (4, ()),
    (5, (("long_runs", True), ("throw_back", True))),
    (6, (("hand_size", 7),)),
    (2, (("hand_size", 13), ("long_runs", True))),
    (2, (("hand_size", 4), ("blocked_after", 10))),
]


def cards(text):
    return card_set(map(parse_card, text.split()))


def new_match(players=2, rules=(), seed="test"):
    return Match(
        GAMES["rummy"],
        new_header(
            GAMES["rummy"], [Seat(name=name) for name in NAMES[:players]], dict(rules), seed
        ),
    )


def play_on(match, choose, rounds):
    while len(match.results) < rounds and not match.is_over:
        seat = match.state.to_act
        match.play(Deal() if seat is None else choose(match.view(seat)))
    return match


def muddler(seed):
    """Plays as `steady` does, with odd melds, wasted cards and undos, as a person might."""
    chance, steady = Random(seed), GAMES["rummy"].bot("steady")

    def choose(view):
        roll = chance.random()
        if roll < 0.1 and view.can_undo:
            return Undo(view.seat)
        return chance.choice(view.legal) if roll < 0.3 else steady(view)

    return choose


@cache
def muddled_matches(rounds=2):
    """One for each kind of table. They are shared, so leave them unchanged."""
    return [
        play_on(new_match(players, rules, f"muddle-{number}"), muddler(number), rounds)
        for number, (players, rules) in enumerate(TABLES)
    ]


@cache
def mixed_matches():
    """A round under each of some random mixes of house rules, and of 500 Rum."""
    chance = Random(0)
    tables = [(players, random_mix(chance, players)) for players in (2, 2, 2, 2, 3, 3, 4, 4, 5, 6)]
    tables.append((2, GAMES["rummy"].presets["five-hundred"].sets(2)))
    return [
        play_on(
            new_match(players, {**rules, "blocked_after": 10}.items(), f"mix-{number}"),
            muddler(number),
            1,
        )
        for number, (players, rules) in enumerate(tables)
    ]


def turns(matches, every=1):
    """Each match and step at which a seat is to act, with that seat's view."""
    for match in matches:
        for step in range(0, match.step + 1, every):
            if (seat := match.states[step].to_act) is not None:
                yield match, step, match.view(seat, step)


def set_out(hand, top, *, stock="", melds=(), rival="", laid_before=(), scores=(0, 0), **rules):
    """A two-player match in which seat 0 is about to draw.

    Cards that are not named fill the rival's hand and the stock.
    `top` may be a whole pile, oldest first.
    """
    match = new_match(2, rules.items())
    table = tuple(map(cards, melds))
    first = [*map(parse_card, stock.split())]
    pile = tuple(map(parse_card, top.split()))
    spare = members(
        match.rules.melding.pack
        ^ (cards(hand) | cards(rival) | sum(table) | card_set(first) | card_set(pile))
    )
    Random(0).shuffle(spare)
    other = cards(rival) or card_set([spare.pop() for _ in range(10)])
    state = match.engine.apply(match.state, Deal())[0]._replace(
        to_act=0,
        hands=(cards(hand), other),
        stock=(*first, *spare),
        discards=pile,
        melds=tuple(map(TableMeld, table)),
        laid_before=frozenset(laid_before),
        scores=scores,
    )
    match.record(state, RummyEvent(Deal(), 1, upcard=pile[0]))
    return match


def finish_turn(match, level):
    seat = match.state.to_act
    while match.state.to_act == seat:
        match.play(GAMES["rummy"].bot(level)(match.view(seat)))
    return match.events[-1]


def can_go_out(game, state, seen):
    """By trying every order of legal actions."""
    key = state.holding(state.to_act)[2:]
    if key in seen:
        return False
    seen.add(key)
    for action in game.engine.legal(state):
        after, event = game.engine.apply(state, action)
        if event.result and event.result.winners:
            return True
        if after.to_act == state.to_act and can_go_out(game, after, seen):
            return True
    return False
