import pytest

from parlour.games import GAMES
from parlour.play.climbing import fails_to_climb

FALLING = {"scoring": "melds", "aces": "high", "hand_size": 4, "meld_first": True}


def verdict(rules, players, game="rummy"):
    return fails_to_climb(GAMES[game], GAMES[game].rules_for(rules, players), players)


def test_totals_that_fall_are_warned_of_and_the_proposed_rounds_end_the_warning():
    warning = verdict(FALLING | {"target": 1000}, 6)
    assert "totals fall" in warning.reason
    assert "1,000" in warning.reason
    assert verdict(FALLING | {"rounds": warning.rounds}, 6) is None


def test_rounds_that_are_nearly_always_blocked_are_warned_of():
    assert "hardly climb" in verdict({"empty_stock": "end", "hand_size": 7}, 6).reason


@pytest.mark.parametrize("rules", [{"jokers": 2}, {"scoring": "melds"}, {"target": 10_000}])
def test_a_mix_that_climbs_gets_no_warning_however_far_the_target(rules):
    assert verdict(rules, 3) is None


@pytest.mark.parametrize("game", GAMES)
def test_no_preset_gets_a_warning(game):
    for preset in GAMES[game].presets.values():
        for players in GAMES[game].players:
            assert verdict(preset.sets(players), players, game) is None
