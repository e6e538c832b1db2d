import pickle
import subprocess
import sys
from itertools import permutations

import pytest

from parlour.core.cards import parse_card
from parlour.core.engine import Deal
from parlour.core.errors import ParlourError
from parlour.core.findings import habits_in, marked, seat_summary
from parlour.core.header import Seat, new_header
from parlour.core.match import Match, Remark
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Undo
from parlour.play.account import Account
from parlour.play.coaching import (
    can_review,
    hint,
    judge_attempt,
    own_moves,
    review_for,
    review_round,
    shown,
)
from tests.games.rummy.bots.positions import (
    NAMES,
    cards,
    muddled_matches,
    new_match,
    play_on,
    set_out,
    turns,
)
from tests.sample_logs import example

NEARLY_RUMMY = "5h 6h 7h 8h 9c 9d 9s 2c 3c Kd"
TAKE, STOCK = Draw(0, "discard"), Draw(0, "stock")


def throw(card):
    return Discard(0, parse_card(card))


def meld(text):
    return Meld.of(0, cards(text))


def judged(match, *actions):
    for action in actions:
        match.play(action)
    return review_round(match, 1).judgements


def attempt(match, start, actions):
    trial = match.cut_short(start)
    for action in actions:
        trial.play(action)
    judgement = judge_attempt(trial, start)
    return judgement and judgement.loss


def test_passing_up_a_winning_card_is_a_blunder():
    (draw,) = judged(set_out(NEARLY_RUMMY, "4c"), STOCK)
    assert (draw.step, draw.start, draw.grade, draw.best) == (2, 1, "blunder", (TAKE,))
    assert shown(draw, Voice(NAMES)).sentence == (
        "Take the 4♣ rather than draw from the stock: you can then lay 5♥ 6♥ 7♥ 8♥, 9♣ 9♦ 9♠ "
        "and 2♣ 3♣ 4♣, and you go rummy, for double points."
    )
    assert draw.habit.words == "missed a way out"


def test_a_lucky_draw_changes_the_luck_and_not_the_judgement():
    lucky, unlucky = (
        set_out(NEARLY_RUMMY, "Qs", stock="Ac"),
        set_out(NEARLY_RUMMY, "Qs", stock="Js"),
    )
    assert judged(lucky, STOCK) == judged(unlucky, STOCK)
    play_on(lucky, GAMES["rummy"].bot("expert"), 1)
    unlucky.play(throw("Kd"))
    assert review_round(lucky, 1).luck[0] > review_round(unlucky, 1).luck[0] + 20
    assert sum(review_round(lucky, 1).luck) == pytest.approx(0, abs=0.02)


def test_the_order_of_melds_does_not_matter():
    lays = [meld("5h 6h 7h"), meld("9c 9d 9s"), LayOff(0, parse_card("Qd"), 0)]
    losses = {
        judged(
            set_out("5h 6h 7h 9c 9d 9s Qd 2c 3c Kc", "As", stock="7s", melds=["Qc Qh Qs"]),
            STOCK,
            *order,
            throw("2c"),
        )[-1].loss
        for order in permutations(lays)
    }
    assert len(losses) == 1
    assert losses.pop() > 0


def test_a_meld_of_four_is_the_same_as_three_and_a_lay_off():
    whole = judged(set_out(NEARLY_RUMMY, "Qs", stock="Js"), STOCK, meld("5h 6h 7h 8h"), throw("Kd"))
    parts = [meld("5h 6h 7h"), LayOff(0, parse_card("8h"), 0)]
    assert (
        judged(set_out(NEARLY_RUMMY, "Qs", stock="Js"), STOCK, *parts, throw("Kd"))[-1].loss
        == whole[-1].loss
        > 0
    )


def test_what_was_taken_back_is_not_judged():
    direct = judged(set_out(NEARLY_RUMMY, "Qs", stock="Js"), STOCK, throw("Kd"))
    dithering = [
        TAKE,
        meld("9c 9d 9s"),
        Undo(0),
        Undo(0),
        STOCK,
        meld("5h 6h 7h"),
        Undo(0),
        throw("Kd"),
    ]
    found = judged(set_out(NEARLY_RUMMY, "Qs", stock="Js"), *dithering)
    assert [(one.loss, one.best) for one in found] == [(one.loss, one.best) for one in direct]
    assert [(one.start, one.step) for one in found] == [(5, 6), (6, 9)]


def test_a_forced_discard_is_not_a_decision():
    match = set_out("Kd", "Qs", stock="2c", laid_before=[0])
    assert [one.step for one in judged(match, STOCK, throw("Kd"))] == [2]


def test_cutting_a_log_short_leaves_earlier_judgements_as_they_were():
    for match in muddled_matches()[2::2]:
        whole = review_round(match, 1).judgements
        for cut in (1, 6, 7, 8, len(match.round_steps(1)) // 2):
            part = review_round(match.cut_short(min(cut, match.step)), 1).judgements
            turn_began = max(step for step in range(cut + 1) if match.states[step].phase != "play")
            assert part == whole[: len(part)]
            assert len(part) >= sum(one.step <= turn_began for one in whole)


def test_the_best_play_is_legal_and_loses_nothing():
    for match in muddled_matches()[1::2]:
        for one in review_round(match, 2).judgements:
            assert attempt(match, one.start, one.best) == 0
            assert one.instead in match.view(one.seat, one.step - 1).legal
            assert not one.loss or one.instead != match.events[one.step - 1].action


def test_an_attempt_is_judged_once_it_is_complete():
    match = set_out(NEARLY_RUMMY, "Qs", stock="Js")
    played = judged(match, STOCK, meld("9c 9d 9s"), throw("2c"))[-1]
    assert attempt(match, 2, []) is None
    assert attempt(match, 2, [meld("9c 9d 9s")]) is None
    assert attempt(match, 2, [meld("9c 9d 9s"), throw("2c")]) == played.loss > 10
    assert attempt(match, 2, [meld("9c 9d 9s"), Undo(0), throw("Kd")]) == 0


def test_moves_made_by_a_hint_are_not_the_players():
    match = set_out(NEARLY_RUMMY, "4c", stock="Js")
    match.play(STOCK, Remark(by="hint"))
    draw, play = judged(match, throw("2c"))
    review = review_round(match, 1)
    own = seat_summary("Ada", 0, [review])
    assert (draw.by, play.by) == ("hint", None)
    assert (own.decisions, own.mean_loss, review.loss(0)) == (1, play.loss, play.loss)
    assert own_moves(match, 1, 0) == review.own(0)


def test_a_repeated_habit_is_one_finding():
    match = play_on(new_match(4), GAMES["rummy"].bot("steady"), 3)
    moves = marked([review_round(match, number) for number in (1, 2, 3)], range(4))
    first, *others = habits_in(moves)
    soon = [one.loss for one in moves if one.habit.id == "too_soon"]
    assert str(first) == f"laid too soon, {len(soon)} times, about {round(sum(soon))} points"
    assert first.times + sum(tally.times for tally in others) == len(moves)
    assert [one.loss for one in moves] == sorted((one.loss for one in moves), reverse=True)


def test_a_hint_is_the_experts_move():
    for _, _, view in turns(muddled_matches(), every=7):
        assert hint(GAMES["rummy"], view, Voice(NAMES)).action == GAMES["rummy"].bot("expert")(view)


def test_the_expert_is_never_marked():
    match = play_on(new_match(3), GAMES["rummy"].bot("expert"), 2)
    judgements = [one for number in (1, 2) for one in review_round(match, number).judgements]
    assert judgements
    assert not any(one.grade for one in judgements)


def test_old_maid_has_hints_and_no_review():
    match = Match(
        GAMES["old-maid"],
        new_header(GAMES["old-maid"], [Seat(name="Ada"), Seat(name="Ben")], {}, "s"),
    )
    match.play(Deal())
    while not match.is_over:
        view = match.view(match.state.to_act)
        advice = hint(GAMES["old-maid"], view, Voice(NAMES))
        assert advice.reason.endswith("make a pair." if view.phase == "pair" else "pure luck.")
        match.play(advice.action)
    assert not can_review(match.game)
    with pytest.raises(ParlourError, match="pure chance"):
        review_round(match, 1)


def test_importing_the_coach_does_not_import_numpy():
    script = (
        "import sys, parlour.play.coaching, parlour.games;"
        "parlour.play.coaching.can_review(parlour.games.GAMES['rummy']);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


async def test_a_round_is_sent_to_the_coach_alone_and_is_judged_the_same():
    match, sizes = example("rummy-to-500"), []

    class Afar(Account):
        async def coached(self, work, *arguments):
            sent = pickle.dumps(arguments)
            sizes.append(len(sent))
            return pickle.loads(pickle.dumps(work(*pickle.loads(sent))))

    voice, shown_moves = Voice(match.header.names), 0
    for number in (1, 2, 30, len(match.deals)):
        afar, here = await review_for(Afar(), match, number), review_round(match, number)
        assert afar == here
        for one, other in zip(marked([afar], [0, 1]), marked([here], [0, 1]), strict=True):
            assert shown(one, voice) == shown(other, voice)
            shown_moves += 1
    assert shown_moves and max(sizes) < len(pickle.dumps(match)) / 10


def test_the_facts_counted_for_a_move_are_not_sent_back_with_it():
    match = example("rummy-to-500")
    reviews = [review_round(match, number) for number in range(1, 6)]
    worst = marked(reviews, [0, 1])[0]
    size_before = len(pickle.dumps(worst))
    shown(worst, Voice(match.header.names))
    assert len(pickle.dumps(worst)) == size_before
