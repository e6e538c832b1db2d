"""Has the independent checker read a small sample of reviews, and checks the checker too."""

import re
import subprocess
import sys
from copy import deepcopy
from functools import cache
from pathlib import Path

import pytest

from benchmarks.reason_checker.cards import CARD
from benchmarks.reason_checker.check import check
from benchmarks.review_reasons import checked_moves, one_round

ROUNDS = {"family": 2, "classic": 1, "five-hundred": 2, "mixes": 4}


@cache
def sample():
    matches = [one_round(rules, n, "test") for rules in ROUNDS for n in range(ROUNDS[rules])]
    return [checked for match in matches for checked in checked_moves(match, every=8)]


def explained_marks():
    return [it for it in sample() if it.move["grade"] and it.verdict.fact]


def faults_after(spoil, checked):
    move = deepcopy(checked.move)
    spoil(move)
    assert move != checked.move
    match = checked.match
    return check(list(match.lines()), match.position(move["start"]), move).faults


def test_every_sentence_and_every_figure_is_true():
    faulty = [(it.move["reason"], it.verdict.faults) for it in sample() if it.verdict.faults]
    assert not faulty
    assert len({it.verdict.fact for it in sample()}) >= 9


def test_nearly_every_mark_has_a_reason():
    marks = [it for it in sample() if it.move["grade"]]
    assert len(marks) >= 20
    # The sample is small. The benchmark holds the true share to 90%.
    assert len(explained_marks()) >= 0.8 * len(marks)


def change_a_figure(move):
    facts = move["options"][0]["facts"]
    facts["loose_cards"] += 1


def blame_the_wrong_habit(move):
    move["habit"] = "stayed_in" if move["habit"] == "fed" else "fed"


def add_a_remark(move):
    move["reason"] += " It is early."


def name_the_wrong_cards(move):
    """Every card after the colon becomes a joker, or a king if it was one."""
    lead, why = move["reason"].split(": ", 1)
    why = re.sub(CARD, lambda card: "K♠" if card[0].startswith("Jo") else "Jo☆", why)
    move["reason"] = f"{lead}: {why}"


def give_the_wrong_number(move):
    lead, why = move["reason"].split(": ", 1)
    why = re.sub(r"\b\d+(?= [a-z]|%)", lambda number: str(int(number[0]) + 1), why)
    move["reason"] = f"{lead}: {why}"


@pytest.mark.parametrize(
    ("spoil", "needs"),
    [
        (change_a_figure, ""),
        (blame_the_wrong_habit, ""),
        (add_a_remark, ""),
        (name_the_wrong_cards, CARD),
        (give_the_wrong_number, r"\b\d+(?= (point|card|draw|new)|%)"),
    ],
)
def test_the_checker_finds_a_lie(spoil, needs):
    fitting = [it for it in explained_marks() if re.search(f": .*{needs}", it.move["reason"])]
    of_each_fact = {it.verdict.fact: it for it in fitting}
    assert len(of_each_fact) >= 3
    for checked in of_each_fact.values():
        assert faults_after(spoil, checked), checked.move["reason"]


def test_the_checker_shares_no_code_with_parlour():
    script = "import sys, benchmarks.reason_checker.check; sys.exit('parlour' in sys.modules)"
    root = Path(__file__).parents[4]
    assert subprocess.run([sys.executable, "-c", script], cwd=root, check=False).returncode == 0
