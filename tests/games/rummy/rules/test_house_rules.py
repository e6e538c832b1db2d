"""What the logs with known answers leave out: the words, the memory, and what a bot is told."""

import pickle
from itertools import combinations, permutations
from random import Random

import pytest

from parlour.arena.protocol import request
from parlour.core.cards import ANY_JOKER, JOKERS, OF_RANK, OF_SUIT, card_set, code, members
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Draw, Undo
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.memory import remember
from parlour.store.log.reader import read_action_line, read_log
from tests.games.rummy.bots.positions import NAMES, cards, mixed_matches, new_match, set_out
from tests.sample_logs import CASES

VOICE = Voice(NAMES, you=0)


def case(name):
    return read_log(CASES.with_name("cases-house") / f"rummy-{name}.jsonl").match


def play(match, **line):
    return match.play(read_action_line(match.engine, {"seat": 0, **line}).action())


@pytest.mark.parametrize("aces", ["low", "high", "round"])
@pytest.mark.parametrize("long_runs", [False, True])
def test_the_melds_listed_are_exactly_those_allowed(aces, long_runs):
    melding = RummyRules(aces=aces, long_runs=long_runs, jokers=2).melding
    hand, allowed = cards("Qh Kh Ah 3h Ac Ad Xr Xb"), set()
    for chosen in (
        card_set(it) for size in range(3, 7) for it in combinations(members(hand), size)
    ):
        jokers = members(chosen & ANY_JOKER)
        namings = [
            tuple(zip(jokers, faces, strict=True))
            for faces in permutations(members(OF_SUIT[2]), len(jokers))
        ]
        allowed |= {
            meld for naming in [(), *namings] if melding.is_meld(meld := TableMeld(chosen, naming))
        }
    assert sorted(melding.melds_in(hand)) == sorted(allowed)


@pytest.mark.parametrize(
    ("held", "aces", "orders"),
    [
        ("5h 7h Xr", "low", ["5h Xr 7h"]),
        ("5h 6h Xr", "low", ["Xr 5h 6h", "5h 6h Xr"]),
        ("Qh Kh Xr", "low", ["Xr Qh Kh"]),
        ("Kh Ah Xr", "round", ["Xr Kh Ah", "Kh Ah Xr"]),
        ("5h 8h Xr Xb", "low", ["5h Xr Xb 8h"]),
        ("5h 5c Xb", "low", ["5c 5h Xb"]),
    ],
)
def test_a_joker_has_two_readings_only_when_the_choice_is_real(held, aces, orders):
    readings = RummyRules(jokers=2, aces=aces).melding.readings(cards(held))
    assert [" ".join(map(code, meld.in_order())) for meld in readings] == orders


def test_completions_are_the_cards_that_make_a_meld():
    chance = Random(0)
    for aces in ("low", "high", "round"):
        melding = RummyRules(jokers=1, aces=aces).melding
        for _ in range(30):
            hand = card_set(
                chance.sample([*members(OF_SUIT[0] | OF_RANK[0] | OF_RANK[12]), JOKERS[0]], 3)
            )
            wanted = [card for card in range(52) if melding.melds_with(card, hand | 1 << card, 3)]
            assert melding.completions(hand) == card_set(wanted) & ~hand


@pytest.mark.parametrize(
    ("meld", "rules", "reason"),
    [
        ("Qh Kh Ah", {}, "Aces are low"),
        ("Kh Ah 2h", {"aces": "high"}, "cannot go round the corner"),
        ("Jh Kh Ah", {"aces": "high"}, "it needs the Q♥"),
        ("Qh Kh Ac", {"aces": "high"}, "all one suit"),
        ("Qh Kh Ah 2h 3h", {"aces": "round"}, "three or four cards long"),
        ("5h Xr Xb", {"jokers": 2}, "two real cards"),
        ("5h 5c 5d 5s Xr", {"jokers": 1}, "at most four cards"),
        ("2h 9h Xr", {"jokers": 1}, "more gaps than one joker"),
        ("5h 6h Xr", {"jokers": 1}, "must stand for the 4♥ or 7♥"),
    ],
)
def test_a_refused_meld_gives_this_tables_rule(meld, rules, reason):
    match = set_out(meld, "Td", **rules)
    match.play(Draw(0, "discard"))
    with pytest.raises(Refusal, match=reason):
        play(match, do="meld", cards=meld.split())


@pytest.mark.parametrize(
    ("hand", "rules", "reason"),
    [
        ("2c 9d", {}, "cannot lay the 7♥ at once, so"),
        ("2c 9d", {"meld_first": True}, "before a meld of your own"),
    ],
)
def test_a_refused_dig_names_the_card_and_the_cause(hand, rules, reason):
    match = set_out(hand, "7h Ks", melds=["4h 5h 6h"] if rules else [], deep_draw=True, **rules)
    with pytest.raises(Refusal, match=reason):
        match.play(Draw(0, "discard", 2))


def test_a_dig_shows_what_it_brings_and_is_told_and_taken_back():
    match = set_out("8h 9h 2c", "Jd 7h Ks 3d", deep_draw=True)
    [dig] = match.view(0).digs()
    assert ([*map(code, dig.cards)], dig.lays[0].line()["cards"]) == (
        ["7h", "Ks", "3d"],
        ["7h", "8h", "9h"],
    )
    told = [match.engine.narrate(match.play(action), VOICE) for action in (dig.draw, Undo(0))]
    assert told == [
        "You took 3 cards from the discard pile, down to the 7♥.",
        "You put the 3 cards back on the discard pile.",
    ]


def test_the_verdict_gives_everyone_their_sum():
    match = case("melds-negative-total")
    event = next(event for event in match.events if event.result)
    verdict = match.engine.verdict(event, VOICE)
    assert (
        all(f" {points}" in verdict for points in event.result.points) and "No score" not in verdict
    )


def test_the_rules_explained_are_the_tables_own():
    def text(**rules):
        match = new_match(2, rules.items())
        return " ".join(paragraph for _, paragraph in match.engine.explain(match.rules))

    changes = {
        "aces": "high",
        "jokers": 1,
        "deep_draw": True,
        "meld_first": True,
        "last_discard": True,
        "rounds": 3,
    }
    changes |= {"empty_stock": "end", "scoring": "melds", "values": "fives"}
    texts = {
        text(),
        text(jokers=1, joker_swap=True),
        *(text(**{name: value}) for name, value in changes.items()),
    }
    assert len(texts) == len(changes) + 2
    assert "oker" not in text(joker_swap=True) and "Going rummy" not in text(scoring="melds")


def test_what_a_seat_remembers_is_true_and_complete():
    known = 0
    for match in mixed_matches():
        for step in range(1, match.step + 1, 3):
            state, memory = match.states[step], remember(match.view(None, step))
            assert all(
                not held & ~hand for held, hand in zip(memory.held, state.hands, strict=True)
            )
            assert memory.stock in (None, state.stock)
            assert memory.unseen == sum(state.hands) - sum(memory.held) + (
                0 if memory.stock else card_set(state.stock)
            )
            known += sum(memory.held).bit_count()
    assert known > 100


def test_a_swapped_joker_is_known_to_be_in_the_swappers_hand():
    match = case("swap-in-a-run")
    swap = match.events[-1].action
    assert remember(match.view(None)).held[swap.seat] >> swap.joker & 1


@pytest.mark.parametrize(
    ("rules", "keys"),
    [
        ({}, set()),
        ({"jokers": 1}, {"stands_for"}),
        ({"meld_first": True}, {"laid"}),
        ({"scoring": "melds", "deep_draw": True}, {"laid", "must_lay"}),
    ],
)
def test_a_new_rule_is_in_the_header_and_the_request_only_when_it_is_used(rules, keys):
    match = set_out("2c 9d", "7h", **rules)
    asked = request(match.game, match.view(0), [])
    of_the_sheet = ["target", "hand_size", "long_runs", "throw_back", "reshuffle", "blocked_after"]
    assert asked.keys() & {"stands_for", "laid", "must_lay"} == keys
    assert asked["rules"] == match.header.rules
    assert (
        list(asked["rules"])[:6] == of_the_sheet
        and asked["rules"].keys() - of_the_sheet == rules.keys()
    )


def test_a_played_match_can_be_sent_to_another_process():
    match = mixed_matches()[0]
    copy = pickle.loads(pickle.dumps(match))
    assert copy.states == match.states and copy.rules.melding is match.rules.melding
