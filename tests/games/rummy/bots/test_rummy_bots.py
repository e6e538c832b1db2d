import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from parlour.core.cards import DECK, JOKERS, OF_RANK, card_set, code, members, parse_card
from parlour.core.manifest import LEVELS
from parlour.games import GAMES
from parlour.games.rummy.bots.shapes import melds_within
from parlour.games.rummy.bots.specialist.stakes import closing_stakes, plain_stakes, stakes_for
from parlour.games.rummy.rules.actions import Discard, Draw, Meld
from parlour.games.rummy.rules.memory import remember
from parlour.store.log.reader import read_log
from tests.games.rummy.bots.positions import (
    TABLES,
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

CAREFUL = ["steady", "expert"]


def crowded_position(chance):
    """A hand and a table from a few neighbouring ranks, so that melds and lay-offs compete."""
    long_runs, low = chance.random() < 0.5, chance.randrange(9)
    pool = sum(OF_RANK[low : low + 5])
    table = []
    for _ in range(chance.randrange(3)):
        table.append(
            chance.choice([meld for meld in melds_within(pool, False) if meld.bit_count() == 3])
        )
        pool ^= table[-1]
    top, *hand = map(code, chance.sample(members(pool), chance.randint(2, 13)))
    melds = [" ".join(map(code, members(meld))) for meld in table]
    return set_out(" ".join(hand), top, melds=melds, long_runs=long_runs)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_plays_a_round_at_every_table(level, players, rules):
    assert play_on(new_match(players, rules), GAMES["rummy"].bot(level), 1).results


@pytest.mark.parametrize("level", LEVELS)
def test_can_take_over_any_half_played_turn(level):
    for _, _, view in turns(muddled_matches(), every=2):
        assert GAMES["rummy"].bot(level)(view) in view.legal


@pytest.mark.parametrize("level", LEVELS)
def test_moving_the_cards_that_a_bot_cannot_know_changes_nothing(level):
    choose, chance, moved = GAMES["rummy"].bot(level), Random(1), 0
    for match, step, view in turns([*muddled_matches(), *mixed_matches()], every=7):
        state, unseen = match.states[step], members(remember(view).unseen)
        swap = {card: card for card in DECK + JOKERS} | dict(
            zip(unseen, chance.sample(unseen, len(unseen)), strict=True)
        )
        other = state._replace(
            seed="another",
            hands=tuple(card_set(swap[card] for card in members(hand)) for hand in state.hands),
            stock=tuple(swap[card] for card in state.stock),
        )
        history = [
            event._replace(card=swap[event.card])
            if event.seat != view.seat and event.action == Draw(event.seat, "stock")
            else event
            for event in match.events[match.deals[state.round - 1] - 1 : step]
        ]
        moved += other.hands != state.hands
        assert choose(match.engine.view(other, view.seat, history)) == choose(view)
    assert moved > 100


@pytest.mark.parametrize("level", LEVELS)
def test_never_misses_a_way_out(level):
    chance, ways_out = Random(2), 0
    for _ in range(400):
        match = crowded_position(chance)
        if can_go_out(match.game, match.engine.apply(match.state, Draw(0, "discard"))[0], set()):
            ways_out += 1
            assert finish_turn(match, level).result.winners == (0,)
    assert ways_out > 40


@pytest.mark.parametrize("level", CAREFUL)
def test_goes_out_by_a_chain_of_lay_offs_that_a_tempting_set_would_break(level):
    match = set_out("7h 7c 7d 7s 8h Kc", "2d", stock="9h", melds=["4h 5h 6h"], long_runs=True)
    match.play(Draw(0, "stock"))
    assert finish_turn(match, level).result.winners == (0,)


@pytest.mark.parametrize("level", LEVELS)
def test_overlapping_melds_never_lead_to_a_card_that_is_gone(level):
    chance = Random(3)
    for match in [set_out("5h 6h 7h 7c 7d Kc 2s 9d", "Qs", laid_before=[0])] + [
        crowded_position(chance) for _ in range(60)
    ]:
        while match.state.to_act == 0:
            action = GAMES["rummy"].bot(level)(view := match.view(0))
            assert action in view.legal
            match.play(action)


@pytest.mark.parametrize("level", LEVELS)
def test_a_resumed_match_continues_as_the_unbroken_one(level, tmp_path):
    whole = play_on(new_match(3), GAMES["rummy"].bot(level), 2)
    for stop in (2, whole.step // 2, whole.step // 2 + 1):
        path = tmp_path / f"{stop}.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in whole.cut_short(stop).lines()))
        assert play_on(read_log(path).match, GAMES["rummy"].bot(level), 2).events == whole.events


def test_choices_are_the_same_in_threads_and_in_another_process():
    views = [view for _, _, view in turns(muddled_matches()[:1])]
    expected = [GAMES["rummy"].bot(level)(view) for level in LEVELS for view in views]
    with ThreadPoolExecutor(4) as pool:
        assert [
            action for level in LEVELS for action in pool.map(GAMES["rummy"].bot(level), views)
        ] == expected
    script = (
        "import sys\n"
        "from parlour.core.manifest import LEVELS\n"
        "from tests.games.rummy.bots.positions import *\n"
        "views = [view for _, _, view in turns(muddled_matches()[:1])]\n"
        "assert 'numpy' not in sys.modules\n"
        "print([GAMES['rummy'].bot(level)(view) for level in LEVELS for view in views])"
    )
    root = Path(__file__).parents[4]
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, cwd=root
    )
    assert ran.stdout.strip() == str(expected)


def test_steady_lays_at_once_where_the_expert_holds_out_for_rummy():
    match = set_out("5h 6h 7h 9c 9d 9s 2c 3c Kd Js", "Ah", stock="4d")
    match.play(Draw(0, "stock"))
    assert isinstance(GAMES["rummy"].bot("steady")(match.view(0)), Meld)
    assert isinstance(GAMES["rummy"].bot("expert")(match.view(0)), Discard)


def test_the_expert_lays_its_melds_when_a_rival_is_nearly_out():
    match = set_out(
        "Jh Qh Kh Tc Td Ts 2c 7d 5s Ad",
        "Ah",
        stock="9c",
        melds=["3s 3d 3h", "5c 6c 7c"],
        rival="8d",
        laid_before=[1],
    )
    match.play(Draw(0, "stock"))
    finish_turn(match, "expert")
    assert not match.state.hands[0] & cards("Jh Qh Kh Tc Td Ts")


@pytest.mark.parametrize("level", CAREFUL)
def test_lets_go_of_a_dead_pair_and_keeps_a_live_one(level):
    match = set_out(
        "8c 8d Kc Kd 3h 4h",
        "As",
        stock="Ad",
        melds=["8h 9h Th Jh", "5s 6s 7s 8s"],
        laid_before=[0, 1],
    )
    match.play(Draw(0, "stock"))
    assert finish_turn(match, level).action.card in (parse_card("8c"), parse_card("8d"))


def test_near_the_target_winning_counts_for_more_than_the_size_of_the_win():
    assert stakes_for(0, (0, 0), 500) == pytest.approx(plain_stakes(2), abs=0.01)
    nearly_home, rival_nearly_home = stakes_for(0, (495, 495), 500), stakes_for(0, (300, 495), 500)
    assert nearly_home.gained < 0.1
    assert nearly_home.won > 30
    assert abs(rival_nearly_home.conceded) < 0.1 < rival_nearly_home.gained


def test_in_the_last_round_a_leader_plays_safe_and_a_trailer_needs_a_large_win():
    level, leading, trailing = (
        closing_stakes(0, scores, 0) for scores in ((0, 0), (60, 0), (0, 60))
    )
    assert leading.gained < level.gained < trailing.gained
    assert leading.conceded < level.conceded < trailing.conceded
