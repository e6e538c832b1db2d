"""What must hold of Go Fish and its bots, at every table size and under any house rules."""

import json
from random import Random

import pytest

from parlour.arena.protocol import request
from parlour.core.cards import OF_RANK, card_set, members
from parlour.core.errors import ParlourError, Refusal
from parlour.core.manifest import LEVELS
from parlour.core.voice import Voice
from parlour.games.go_fish.bots import prospects
from parlour.games.go_fish.coach import hint
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.memory import remember
from parlour.store.log.reader import read_action_line
from tests.games.children import played_out, steadily
from tests.positions import NAMES, find, new_match
from tests.sample_logs import log_bytes, parse


@pytest.fixture(scope="module", params=range(15))
def match(request):
    chance, players = Random(request.param), 2 + request.param % 5
    ranks = chance.randint(6, 13)
    hand_size = chance.randint(3, min(9, 4 * ranks // players))
    rules = {
        "book": (4, 2)[request.param % 2],
        "ranks": ranks,
        "hand_size": hand_size,
        "rounds": chance.randint(1, 2),
    }
    return played_out("go-fish", players, request.param, **rules)


def some_turns(match, count=12):
    turns = [(step, state) for step, state in enumerate(match.states) if state.to_act is not None]
    return Random(0).sample(turns, min(count, len(turns)))


def test_no_card_is_lost_and_no_book_is_left_in_a_hand(match):
    for state in match.states[1:]:
        piles = (*state.hands, *(book.cards for book in state.books))
        cards = [*state.stock, *(card for pile in piles for card in members(pile))]
        assert sorted(cards) == members(sum(OF_RANK[: match.rules.ranks]))
        assert all(
            (hand & alike).bit_count() < match.rules.book
            for hand in state.hands
            for alike in OF_RANK
        )
    assert parse(log_bytes(match)).match.states == match.states


def test_just_the_listed_actions_are_taken_and_the_rest_are_refused_with_a_reason(match):
    seats = range(-1, len(match.state.hands) + 1)
    for _, state in some_turns(match, 5):
        legal = match.engine.legal(state)
        for action in [
            *map(Fish, seats),
            *(Ask(state.to_act, of, rank) for of in seats for rank in range(13)),
        ]:
            if action in legal:
                match.engine.apply(state, action)
                continue
            with pytest.raises(Refusal, match=r"^[A-Z].+\.$"):
                match.engine.apply(state, action)


def test_moving_cards_that_a_seat_cannot_see_changes_neither_its_view_nor_its_request(match):
    chance = Random(1)
    for step, state in some_turns(match):
        seat = chance.randrange(len(state.hands))
        unseen = [*state.stock, *members(sum(state.hands) ^ state.hands[seat])]
        chance.shuffle(unseen)
        hands = [
            hand if at == seat else card_set(unseen.pop() for _ in members(hand))
            for at, hand in enumerate(state.hands)
        ]
        events = match.events[match.deals[state.round - 1] - 1 : step]
        blind = [
            e._replace(card=0)
            if e.action == Fish(e.seat) and e.seat != seat and not e.is_catch
            else e
            for e in events
        ]
        view = match.engine.view(
            state._replace(hands=tuple(hands), stock=tuple(unseen), seed="another"), seat, blind
        )
        assert view == match.view(seat, step)
        assert json.dumps(request(match.game, view, blind)) == json.dumps(
            request(match.game, view, events)
        )


def test_what_is_remembered_is_true(match):
    for step, state in some_turns(match):
        for hand, holding in zip(state.hands, remember(match.view(None, step)), strict=True):
            assert sum(holding.shown) + len(holding.hidden) == hand.bit_count()
            assert all(
                shown <= (hand & alike).bit_count()
                for shown, alike in zip(holding.shown, OF_RANK, strict=True)
            )


def test_every_bot_plays_legally_and_a_hint_is_the_experts_move_with_a_true_reason(match):
    for step, state in some_turns(match):
        view = match.view(state.to_act, step)
        assert all(match.game.bot(level)(view) in view.legal for level in LEVELS)
        advice = hint(view, Voice(NAMES, state.to_act))
        assert advice.action == match.game.bot("expert")(view)
        if "there will be some" in advice.reason:
            assert state.hands[advice.action.of] & OF_RANK[advice.action.rank]


def test_only_easy_forgets_what_was_asked():
    def was_asked_long_ago(match):
        if match.state.phase != "ask":
            return False
        view = match.view(match.state.to_act)
        sure = [prospect.ask for prospect in prospects(view) if prospect.chance == 1]
        lately = {getattr(event.action, "rank", None) for event in view.history[-4:]}
        return (
            len(sure) == 1
            and sure[0].rank not in lately
            and match.game.bot("easy")(view) != sure[0]
        )

    match = find(was_asked_long_ago, "go-fish", 3, steadily)
    view = match.view(match.state.to_act)
    for level in ("steady", "expert"):
        assert match.engine.apply(match.state, match.game.bot(level)(view))[1].got


@pytest.mark.parametrize(
    ("written", "rank"), [("T", 9), ("10", 9), ("q", 11), (7, None), ("", None), ("X", None)]
)
def test_a_rank_is_read_as_in_a_card(written, rank):
    engine, line = new_match("go-fish").engine, {"do": "ask", "seat": 0, "of": 1, "rank": written}
    if rank is not None:
        assert read_action_line(engine, line).action() == Ask(0, 1, rank)
        return
    with pytest.raises(ParlourError, match="is not a rank"):
        read_action_line(engine, line)
