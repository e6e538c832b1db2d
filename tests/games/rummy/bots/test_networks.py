"""The weights that ship are those of today's features, and they play well."""

import shutil
from itertools import islice
from random import Random

import pytest

from benchmarks.playing import RUMMY, lead
from benchmarks.training import fingerprint, generalist
from benchmarks.training.simulation import Simulator
from parlour.games.rummy.bots.generalist import counting
from parlour.games.rummy.bots.generalist.values import network_for
from parlour.games.rummy.bots.network import NETWORKS, WEIGHTS, weights_file
from tests.games.rummy.bots.positions import new_match

FIVE_HUNDRED = dict(RUMMY.presets["five-hundred"].sets(2))


def test_every_file_of_weights_is_known():
    assert sorted(WEIGHTS.iterdir()) == sorted(map(weights_file, NETWORKS))


@pytest.mark.parametrize("name", NETWORKS)
def test_the_weights_were_trained_on_todays_features(name):
    changed = fingerprint.changed_features(name, weights_file(name))
    assert not changed, f"train again: python -m benchmarks.train_expert {name}"


def test_a_small_change_to_a_feature_is_noticed(monkeypatch):
    monkeypatch.setattr(counting, "_THROWN_BESIDE", 0.55)
    monkeypatch.setattr(fingerprint, "_of_generalist", fingerprint._of_generalist.__wrapped__)
    assert fingerprint.changed_features("crowd", weights_file("crowd"))


@pytest.mark.parametrize(
    ("name", "players", "rules", "rounds"),
    [
        ("basic", 2, {}, 30),
        ("five-hundred", 2, FIVE_HUNDRED, 20),
        ("crowd", 3, FIVE_HUNDRED, 24),
        ("hands", 2, {"aces": "high", "jokers": 1}, 30),
        ("melds", 2, {"scoring": "melds"}, 30),
        ("melds-crowd", 3, {"scoring": "melds", "jokers": 1}, 30),
    ],
)
def test_each_network_leads_steady(name, players, rules, rounds):
    assert name == "basic" or network_for(new_match(players, rules.items()).view(0)) == name
    points, _ = lead("expert", "steady", players, rules | {"rounds": 1}, rounds, "strength")
    assert points > 2


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_simulator_for_training_computes_the_products_features():
    course = generalist.COURSES["hands"]
    simulator = Simulator(course.widths)
    for number, table in enumerate(islice(generalist.tables(course, Random(0)), 0, 12, 2)):
        simulator.check_features(table, f"check {number}")
