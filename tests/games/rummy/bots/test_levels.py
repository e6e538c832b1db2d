"""How the five levels differ, and that none of them stalls a round."""

from itertools import pairwise

import pytest

from benchmarks.playing import RUMMY, lead, play_match
from parlour.core.cards import parse_card
from parlour.games.rummy.bots.turn import is_going_in_circles
from parlour.games.rummy.rules.actions import Discard, Draw
from tests.games.rummy.bots.positions import finish_turn, muddled_matches, set_out, turns


@pytest.mark.parametrize(("weak", "strong"), list(pairwise(["easy", "casual", "steady"])))
def test_each_simple_level_leads_the_one_below(weak, strong):
    points, _ = lead(strong, weak, 2, {"rounds": 1}, rounds=150, seed="levels")
    assert points > 0


def test_casual_forgets_an_old_discard_and_so_holds_a_dead_pair():
    def thrown_by(level, pile):
        match = set_out("8c 8d Kc Qc Kd 2h 3h", pile, stock="Ad", laid_before=[0])
        match.play(Draw(0, "stock"))
        return finish_turn(match, level).action.card

    eights = {parse_card("8c"), parse_card("8d")}
    assert thrown_by("steady", "8h 8s 5s 9h Js") in eights
    assert thrown_by("casual", "8h 8s 5s 9h Js") not in eights
    assert thrown_by("casual", "5s 9h Js 8h 8s") in eights


def test_sharp_mostly_plays_as_the_expert_and_slips_only_into_steadys_move():
    slips = agreed = 0
    for _, _, view in turns(muddled_matches()[1:2]):
        move = RUMMY.bot("sharp")(view)
        if move == RUMMY.bot("expert")(view):
            agreed += 1
        else:
            slips += 1
            assert move == RUMMY.bot("steady")(view)
    assert 0 < slips < agreed / 4


def test_a_seat_knows_when_its_own_discard_has_come_back_with_nothing_changed():
    match = set_out("2c 5d 8h Js", "Kc", rival="3c 6d 9h Qs")
    for seat, card in [(0, "2c"), (1, "3c"), (0, "5d"), (1, "2c")]:
        assert not is_going_in_circles(match.view(seat))
        match.play(Draw(seat, "discard"))
        match.play(Discard(seat, parse_card(card)))
    assert is_going_in_circles(match.view(0))
    assert RUMMY.bot("expert")(match.view(0)) == Draw(0, "stock")


@pytest.mark.parametrize("seed", ["l8", "l19", "l23", "l30"])
def test_two_experts_do_not_sit_out_a_long_limit_of_idle_turns(seed):
    rules = {"hand_size": 4, "blocked_after": 500}
    match = play_match(["expert", "expert"], seed, rules, most_rounds=1)
    assert max(state.idle_turns for state in match.states) < 100
