"""What the coach says, in positions that are set out card by card."""

import re

import pytest

from benchmarks.reason_checker.cards import CARD
from benchmarks.review_reasons import one_round
from parlour.core.cards import in_words, parse_card
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.rummy.bots.expert import Option
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.coach.facts import LOOSE_POINTS, OUT, WORTH
from parlour.games.rummy.coach.habits import habit_of
from parlour.games.rummy.coach.play_outs import play_out
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from parlour.play.coaching import hint, review_round, shown
from tests.games.rummy.bots.positions import NAMES, cards, set_out

RUMMY = GAMES["rummy"]
FIVE_HUNDRED = RUMMY.presets["five-hundred"].sets(2)
VOICE = Voice(NAMES, you=0)
STOCK = Draw(0, "stock")


def throw(card):
    return Discard(0, parse_card(card))


def choice_between(match, advised, played, gap=8):
    """Draws, and then takes the advised line to be so much better, whatever the expert thinks."""
    match.play(STOCK)
    ranked = [Option(tuple(advised), gap, gap), Option(tuple(played), 0, 0)]
    return Choice(match.view(0), ranked, ranked[1])


def sentence(match, advised, played):
    return choice_between(match, advised, played).shown(VOICE).sentence


def test_a_reason_names_the_cards_that_are_kept_and_those_that_they_wait_for():
    match = set_out("2d 4d 7h Ts Kc", "Jh", stock="As", laid_before=[0])
    assert sentence(match, [throw("7h")], [throw("4d")]) == (
        "Discard the 7♥ rather than the 4♦: you then hold 2♦ 4♦, waiting for the 3♦. "
        "In all, 1 draw would let you lay more, instead of none."
    )


def test_a_discard_that_lets_the_next_player_go_out_is_the_reason_whatever_else_differs():
    match = set_out("6h 8s Ts Qc Kc Ks", "Qh", stock="As", melds=["6c 6d 6s"], rival="2d")
    said = sentence(match, [LayOff(0, parse_card("6h"), 0), throw("Ks")], [throw("6h")])
    assert "could take the 6♥ and lay it on 6♣ 6♦ 6♠, and then go out." in said


def test_a_pair_whose_cards_have_gone_is_not_worth_keeping():
    match = set_out("4c 4h 9s Ts Kd", "4d 4s Jh", stock="7h", laid_before=[0])
    assert sentence(match, [throw("4c")], [throw("9s")]).endswith(
        " There is little point in keeping 4♣ 4♥: the 4♦ and 4♠ are in the pile."
    )


def test_breaking_a_set_says_where_its_card_is_wanted():
    match = set_out("Jc Jd Jh Qc Kc 4d 5d 6d 2s 2h", "9h", stock="7d", laid_before=[0, 1])
    assert sentence(match, [throw("Jd")], [throw("2s")]).endswith(
        " It breaks up J♣ J♦ J♥, but the J♣ is wanted for J♣ Q♣ K♣."
    )


def test_holding_on_for_rummy_says_why_that_discard_is_the_one():
    match = set_out("5h 6h 7h 8h 9c 9d 9s 2c 3c Kd", "Qs", stock="2s")
    match.play(STOCK)
    found = hint(RUMMY, match.view(0), VOICE)
    assert found.reason.startswith("Discard the K♦ rather than lay ")
    assert found.reason.endswith(
        ": that keeps your chance of going rummy, for double points. "
        "The K♦ is your only card that no single draw would put in a meld."
    )
    assert any(row.cost > 5 for row in found.comparison.rows if row.move.startswith("Meld"))


def test_throwing_a_card_that_could_be_laid_is_explained():
    match = set_out("6h 6c 6d 2s 9c Kd", "Qs", stock="4d", **FIVE_HUNDRED)
    laying = [Meld.of(0, cards("6c 6d 6h")), throw("2s")]
    assert sentence(match, [throw("6h")], laying) == (
        "Discard the 6♥ rather than lay 6♣ 6♦ 6♥ and discard the 2♠: unless somebody takes the 6♥, "
        "you can dig for it later and still meld it with 6♣ 6♦. The cards thrown on it come too, "
        "giving you more chances to score."
    )


def test_only_a_discard_that_the_next_player_could_lay_has_fed_them():
    match = set_out("8s 2d 5h Kc", "Jh", stock="Td", melds=["8c 8d 8h"], laid_before=[0])
    choice = choice_between(match, [LayOff(0, parse_card("8s"), 0), throw("Kc")], [throw("8s")])
    comparison = choice.shown(VOICE)
    assert "Ben could take the 8♠ and lay it on 8♣ 8♦ 8♥." in comparison.sentence
    assert habit_of(choice).words == "fed the next player"
    assert [row.figure(comparison.facts[0]) for row in comparison.rows] == ["no", "yes"]


@pytest.mark.parametrize(("rival", "keeps_it"), [("3c 5s 6d 8h Tc Js", True), ("3c 5s", False)])
def test_a_high_card_is_worth_keeping_only_while_nobody_is_nearly_out(rival, keeps_it):
    match = set_out("2h As 9d 7c", "Qd", stock="4s", rival=rival, **FIVE_HUNDRED)
    words = sentence(match, [throw("2h")], [throw("As")])
    assert ("the A♠ could still score you 15 points" in words) == keeps_it


def test_a_draw_from_the_stock_is_credited_with_its_discard_too():
    match = set_out("4c 4h Jc", "9d", rival="2c 3d", laid_before=[0, 1])
    comparison = hint(RUMMY, match.view(0), VOICE).comparison
    points = {row.brief: row.figures[LOOSE_POINTS] for row in comparison.rows}
    assert points["Stock"] < points["Take 9♦"] < 4 + 4 + 10


@pytest.mark.parametrize("rules", [{}, FIVE_HUNDRED], ids=["family", "five-hundred"])
def test_with_a_whole_hand_to_lay_the_stock_is_as_good_a_way_out_as_the_pile(rules):
    match = set_out("Ac 2c 3c", "9s", stock="Js Kd 7h 5d", **rules)
    rows = hint(RUMMY, match.view(0), VOICE).comparison.rows
    assert [(row.cost, row.figures[OUT]) for row in rows] == [(0, True), (0, True)]


def test_play_outs_use_only_what_the_player_could_see():
    results = []
    for rival in ("2c 2d", "Kh Ks"):
        match = set_out("4c 5c 9h", "Jh", stock="Qd", rival=rival, laid_before=[0, 1])
        match.play(STOCK)
        results.append(play_out(match.view(0), [throw("9h")], [throw("4c")], deals=3))
    assert results[0] == results[1]
    assert results[0].advised != results[0].played


def test_a_heading_fits_two_lines_of_a_narrow_table():
    assert max(len(fact.heading) for fact in WORTH) <= 32


def test_cards_are_named_only_through_the_voice():
    voice = Voice(NAMES, card=in_words, separator=", ")
    for rules in ("five-hundred", "mixes"):
        for move in review_round(one_round(rules, 0, "voice"), 1).judgements:
            comparison = shown(move, voice)
            words = [comparison.sentence, *(row.in_full for row in comparison.rows)]
            assert not re.search(CARD, " ".join(words))
