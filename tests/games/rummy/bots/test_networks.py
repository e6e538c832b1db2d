"""The weights that ship are those of today's features, and they play well."""

import os
import shutil
from functools import cache
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from benchmarks.playing import RUMMY, lead
from benchmarks.training import fingerprint, generalist
from benchmarks.training.simulation import Simulator, TrainingTable
from parlour.games.rummy.bots import expert
from parlour.games.rummy.bots.generalist import counting, values
from parlour.games.rummy.bots.network import NETWORKS, WEIGHTS, fitted, weights_file
from parlour.games.rummy.rules.house_rules import RummyRules
from tests.games.rummy.bots.positions import new_match

FIVE_HUNDRED = dict(RUMMY.presets["five-hundred"].sets(2))
TABLES = {
    "basic": (2, {}),
    "five-hundred": (2, FIVE_HUNDRED),
    "crowd": (3, FIVE_HUNDRED),
    "hands": (2, {"aces": "high"}),
    "melds": (2, {"scoring": "melds"}),
    "melds-crowd": (3, {"scoring": "melds"}),
}
needs_a_compiler = pytest.mark.skipif(
    os.name == "nt" or not shutil.which("cc"), reason="the simulator needs a C compiler"
)


def test_every_file_of_weights_is_known():
    assert sorted(WEIGHTS.iterdir()) == sorted(map(weights_file, NETWORKS))


@pytest.mark.parametrize("name", NETWORKS)
def test_the_weights_were_trained_on_todays_features(name):
    changed = fingerprint.changed_features(name, weights_file(name))
    assert not changed, f"train again: python -m benchmarks.train_expert {name}"


def test_the_expert_has_been_told_of_every_house_rule():
    """For a new rule, add its default to `expert._BASIC_GAME` and `values._FIVE_HUNDRED`, and
    teach it to the generalist's features and to the simulator. Then train again."""
    known_either_way = {"target", "rounds", "hand_size", "reshuffle", "blocked_after", "joker_swap"}
    rules = set(RummyRules.model_fields) - known_either_way
    assert set(values._FIVE_HUNDRED) == rules
    assert set(expert._BASIC_GAME) == rules - {"long_runs", "throw_back"}


def test_a_small_change_to_a_feature_is_noticed(monkeypatch):
    monkeypatch.setattr(counting, "_THROWN_BESIDE", 0.55)
    monkeypatch.setattr(fingerprint, "_of_generalist", fingerprint._of_generalist.__wrapped__)
    assert fingerprint.changed_features("crowd", weights_file("crowd"))


@pytest.mark.parametrize("name", NETWORKS)
def test_each_network_plays_at_its_own_table(name):
    players, rules = TABLES[name]
    view = new_match(players, rules.items()).view(0)
    assert name == ("basic" if expert.is_basic_game(view.rules) else values.network_for(view))


@pytest.mark.parametrize("name", ["basic", "hands"])
def test_the_expert_leads_easy_in_the_real_game(name):
    """So few rounds catch only weights that are plainly bad. Where melds score, not even those."""
    players, rules = TABLES[name]
    points, _ = lead("expert", "easy", players, rules | {"rounds": 1}, 30, "strength")
    assert points > 5


@cache
def simulator(widths):
    return Simulator(widths)


def simulated_lead(network, players, rules):
    """The points a round by which a network leads imitations of steady, over many rounds."""
    widths = (len(network.first), len(network.second), *network.last.shape)
    table = TrainingTable(players, RUMMY.rules_for(rules, players), "steady")
    leads = {}
    simulator(widths).gather(network, [table] * 1000, 60_000, 0, Random("strength"), leads)
    [by_round] = leads.values()
    return fmean(by_round)


@needs_a_compiler
@pytest.mark.parametrize("name", generalist.COURSES)
def test_each_of_the_generalists_networks_leads_steady_in_the_simulator(name):
    assert simulated_lead(fitted(name), *TABLES[name]) > 0


@needs_a_compiler
def test_the_simulator_for_training_computes_the_products_features():
    course = generalist.COURSES["hands"]
    for number, table in enumerate(islice(generalist.tables(course, Random(0)), 0, 12, 2)):
        simulator(course.widths).check_features(table, f"check {number}")
