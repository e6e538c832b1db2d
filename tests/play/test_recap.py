"""What a player is told that they missed."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.engine import Deal
from parlour.core.voice import Voice
from parlour.play.recap import recap_since_last_turn, recap_since_seen
from tests.server.hosting import dealt
from tests.server.playing import played_by_bots, round_is_over, turn_of


@cache
def three_rounds(game):
    match = played_by_bots(dealt(game, ["Ada", "Ben", "Cy"], rounds=3), round_is_over)
    while not match.is_over:
        match.play(Deal())
        played_by_bots(match, round_is_over)
    return match


@pytest.mark.parametrize("game", ["rummy", "old-maid", "go-fish"])
@settings(max_examples=25)
@given(data=st.data())
def test_every_missed_step_is_told_or_counted_and_no_round_end_is_left_out(game, data):
    whole = three_rounds(game)
    match = whole.cut_short(data.draw(st.integers(2, whole.step)))
    recap = recap_since_seen(match, 0, data.draw(st.integers(1, match.step - 1)))
    lines = recap.lines(Voice(match.header.names, 0))

    results = [line for line in lines if re.match(r"Round \d: ", line)]
    gaps = [
        found for line in lines if (found := re.fullmatch(r"After (\d+) earlier moves?(.*):", line))
    ]
    counted = sum(int(gap[1]) for gap in gaps) + len([gap for gap in gaps if "round" in gap[2]])
    assert len(results) == len(recap.round_ends)
    assert len(lines) - len(results) - len(gaps) + counted == len(recap.steps)
    assert len(lines) <= max(6, 3 * len(results) + 2)


def test_a_turn_left_half_played_is_recapped_from_the_turn_before():
    match = turn_of("Ada")
    played_by_bots(match, lambda match: match.state.to_act == 1)
    turn_ended = match.step
    played_by_bots(match, lambda match: match.state.to_act == 0)
    match.play(match.game.bot("steady")(match.view(0)))
    assert recap_since_last_turn(match, 0).steps == range(turn_ended + 1, match.step + 1)
