"""The bots under the house rules that go beyond the basic game."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.playing import random_mix
from parlour.core.cards import ANY_JOKER, OF_RANK, card_set, members, parse_card
from parlour.core.manifest import LEVELS
from parlour.games import GAMES
from parlour.games.rummy.bots import expert
from parlour.games.rummy.bots.lays import way_out
from parlour.games.rummy.rules.actions import Discard, Draw, Swap
from parlour.games.rummy.rules.melds import cards_on
from tests.games.rummy.bots.positions import (
    can_go_out,
    cards,
    finish_turn,
    mixed_matches,
    muddled_matches,
    new_match,
    play_on,
    set_out,
    turns,
)

RUMMY = GAMES["rummy"]
FIVE_HUNDRED = RUMMY.presets["five-hundred"].sets(2)


def crowded(chance):
    """Seat 0 is to draw, with all the cards from a few ranks about the ace, and perhaps jokers."""
    match = set_out("2c", "3c", **random_mix(chance, 2) | {"scoring": "hands"})
    melding, table = match.rules.melding, []
    pool = sum(OF_RANK[rank] for rank in range(-3, 3)) | melding.jokers
    for _ in range(chance.randrange(3)):
        table.append(chance.choice(melding.melds_in(pool, 3)))
        pool ^= table[-1].cards
    loose = sorted(
        members(pool), key=lambda card: chance.random() / (4 if 1 << card & ANY_JOKER else 1)
    )
    loose = chance.sample(loose[:8], 8) + loose[8:]
    hand, pile = card_set(loose[3 : chance.randint(4, 8)]), tuple(loose[:3])
    laid = (cards_on(tuple(table[:1])), cards_on(tuple(table[1:])))[:: chance.choice([1, -1])]
    stock = tuple(
        members(melding.pack ^ hand ^ card_set(pile) ^ cards_on(tuple(table)) ^ cards("7c 8d"))
    )
    match.states[-1] = match.state._replace(
        hands=(hand, cards("7c 8d")), discards=pile, melds=tuple(table), laid=laid, stock=stock
    )
    return match


def test_a_way_out_is_found_exactly_when_there_is_one():
    chance, found = Random(1), 0
    for _ in range(150):
        match = crowded(chance)
        for draw in match.engine.legal(match.state)[1:]:
            state = match.engine.apply(match.state, draw)[0]
            out = way_out(state.holding(0))
            assert (out is not None) == can_go_out(RUMMY, state, set())
            if out:
                found += 1
                for action in (*out.actions, *(Discard(0, card) for card in members(out.rest))):
                    state, event = match.engine.apply(state, action)
                assert event.result.winners == (0,)
    assert found > 30


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_misses_a_way_out_through_the_pile(level):
    chance, found = Random(2), 0
    for _ in range(100):
        match = crowded(chance)
        held, pile = match.state.holding(0), match.state.discards
        if any(
            way_out(held.after_taking(pile[-draw.count :]))
            for draw in match.engine.legal(match.state)[1:]
        ):
            found += 1
            assert finish_turn(match, level).result.winners == (0,)
    assert found > 15


@pytest.mark.parametrize("level", LEVELS)
def test_plays_out_any_mix_and_takes_over_any_half_played_turn(level):
    for match in mixed_matches():
        assert play_on(
            new_match(len(match.state.hands), match.header.rules.items()), RUMMY.bot(level), 1
        ).results
    for _, _, view in turns(mixed_matches(), every=3):
        assert RUMMY.bot(level)(view) in view.legal


@pytest.mark.parametrize("level", ["steady", "expert"])
def test_digs_for_rich_melds_when_the_round_may_end(level):
    match = set_out(
        "Kc Kd Qc Qd 7d 9c", "Kh Qh", melds=["3c 4c 5c", "6s 7s 8s"], rival="2d", **FIVE_HUNDRED
    )
    assert RUMMY.bot(level)(match.view(0)) == Draw(0, "discard", 2)


@pytest.mark.parametrize("level", LEVELS)
def test_does_not_throw_a_joker(level):
    match = set_out("Kc 9d 2h 5s Xr", "Jd", stock="7c", jokers=2, throw_back=True)
    match.play(Draw(0, "stock"))
    assert finish_turn(match, level).action.card != parse_card("Xr")


def test_steady_wins_a_joker_back_to_use_it():
    match = set_out(
        "7s Kc Kd 2h 5c 9d", "Jd", stock="3s", melds=["7c 7d 7h Xr"], jokers=1, joker_swap=True
    )
    match.play(Draw(0, "stock"))
    assert isinstance(RUMMY.bot("steady")(match.view(0)), Swap)


@pytest.mark.parametrize(("scores", "goes_out"), [((490, 400), True), ((420, 540), False)])
def test_the_expert_goes_out_to_win_the_match_but_not_to_lose_it(scores, goes_out):
    match = set_out(
        "5h 6h 9c",
        "Kd",
        stock="7h",
        rival="2c 9d Js 4s",
        scores=scores,
        target=541,
        rounds=1,
        **FIVE_HUNDRED,
    )
    match.play(Draw(0, "stock"))
    assert bool(finish_turn(match, "expert").result) == goes_out


def test_each_option_can_be_played_and_is_valued_alike_when_named():
    for match, step, view in turns([*mixed_matches(), muddled_matches()[0]], every=7):
        found = expert.options(view)
        assert view.phase == "play" or {option.actions[0] for option in found} == set(view.legal)
        for option in found[:2] + found[-1:]:
            state = match.states[step]
            for action in option.actions + option.then:
                state, _ = match.engine.apply(state, action)
            assert state.to_act != view.seat or (view.phase == "draw" and not option.then)
            assert expert.value_of(view, option.actions).value == pytest.approx(
                option.value, abs=0.1
            )


def test_only_the_presets_count_as_measured():
    for preset in RUMMY.presets.values():
        assert expert.is_measured(RUMMY.rules_for({**preset.sets(4), "target": 100}, 4))
        assert not expert.is_measured(RUMMY.rules_for({**preset.sets(4), "jokers": 1}, 4))


def only_swaps(option):
    return [type(action) for action in option.then] == [Discard]


def test_the_expert_stops_swapping_cards_with_the_pile_in_a_stalled_round():
    match = play_on(new_match(2, FIVE_HUNDRED.items()), RUMMY.bot("expert"), 1)
    swaps = [
        view
        for _, _, view in turns([match])
        if view.phase == "draw" and only_swaps(expert.options(view)[0])
    ]
    assert swaps
    assert not any(only_swaps(expert.options(replace(view, idle_turns=35))[0]) for view in swaps)
