"""What must hold of Go Fish and its bots, at every table size and under any house rules."""

from random import Random

import pytest

from parlour.core.cards import OF_RANK
from parlour.core.errors import ParlourError, Refusal
from parlour.core.manifest import LEVELS
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.go_fish.bots import prospects
from parlour.games.go_fish.coach import hint
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.memory import remember
from parlour.store.log.reader import read_action_line
from tests.games.children import played_out, steadily
from tests.positions import NAMES, find, new_match


@pytest.fixture(scope="module", params=range(15))
def match(request):
    chance = Random(request.param)
    players = 2 + request.param % 5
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


def test_no_book_is_left_in_a_hand(match):
    hands = [hand for state in match.states for hand in state.hands]
    most_alike = max((hand & alike).bit_count() for hand in hands for alike in OF_RANK)
    assert most_alike < match.rules.book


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
    engine = new_match("go-fish").engine
    line = {"do": "ask", "seat": 0, "of": 1, "rank": written}
    if rank is not None:
        assert read_action_line(engine, line).action() == Ask(0, 1, rank)
        return
    with pytest.raises(ParlourError, match="is not a rank"):
        read_action_line(engine, line)


@pytest.mark.parametrize("players", range(2, 7))
def test_picture_pairs_leaves_a_pond_at_every_table_and_little_is_as_it_was(players):
    presets = GAMES["go-fish"].presets
    match = played_out("go-fish", players, 1, **presets["picture-pairs"].sets(players))
    assert match.game.is_for_children(match.rules) and match.states[1].stock
    assert presets["little"].sets(players) == {"book": 2, "ranks": 8, "hand_size": 4}
