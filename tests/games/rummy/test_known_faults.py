"""Faults that players have met in other card programs."""

import pytest

from parlour.core.cards import card_set, parse_card
from parlour.core.engine import Deal
from parlour.core.errors import Refusal
from parlour.games import GAMES
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.rummy.rules.actions import Discard, LayOff, Meld
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.moves import Turn
from tests.sample_logs import case, new_match, play_randomly

RUMMY = GAMES["rummy"].engine


def cards(text):
    return card_set(map(parse_card, text.split()))


def after_drawing(hand, melds=(), other="Kc Kd", scores=(0, 0), **rules):
    """Seat 0 has just drawn the last card named."""
    match = new_match(**rules)
    match.play(Deal())
    return match.state._replace(
        phase="play",
        to_act=0,
        hands=(cards(hand), cards(other)),
        melds=tuple(TableMeld(cards(meld)) for meld in melds),
        scores=scores,
        turn=Turn(parse_card(hand.split()[-1]), True),
    )


def test_a_card_that_fits_a_set_and_a_run_goes_where_the_player_chooses():
    state, seven = after_drawing("7s 2c 9d", ["7c 7d 7h", "4s 5s 6s"]), parse_card("7s")
    for place in (0, 1):
        assert LayOff(0, seven, place) in RUMMY.legal(state)
        melds = RUMMY.apply(state, LayOff(0, seven, place))[0].melds
        assert [bool(meld.cards & cards("7s")) for meld in melds] == [place == 0, place == 1]


def test_a_second_lay_off_builds_on_the_first():
    state = after_drawing("7s 8s 3s 2c 9d", ["4s 5s 6s"], long_runs=True)
    with pytest.raises(Refusal):
        RUMMY.apply(state, LayOff(0, parse_card("8s"), 0))
    for card in ("7s", "8s", "3s"):
        state, _ = RUMMY.apply(state, LayOff(0, parse_card(card), 0))
    assert state.melds == (TableMeld(cards("3s 4s 5s 6s 7s 8s")),)


def test_a_card_in_two_overlapping_melds_is_played_once():
    state = after_drawing("5s 6s 7s 7c 7d 2c 9d")
    state, _ = RUMMY.apply(state, Meld.of(0, cards("5s 6s 7s")))
    assert not any(isinstance(action, Meld) for action in RUMMY.legal(state))
    with pytest.raises(Refusal, match="not in your hand"):
        RUMMY.apply(state, Meld.of(0, cards("7s 7c 7d")))


def test_a_bot_with_overlapping_melds_plays_only_cards_that_it_holds():
    state = after_drawing("5s 6s 7s 8s 7c 7d 6c 6d 2c Jd")
    while state.to_act == 0:
        action = GAMES["rummy"].bot("steady")(RUMMY.view(state, 0, []))
        assert action in RUMMY.legal(state)
        state, _ = RUMMY.apply(state, action)
    assert state.melds


def test_the_match_goes_to_whoever_passed_the_target_not_to_whoever_is_next():
    state, _ = RUMMY.apply(after_drawing("2c", scores=(490, 499)), Discard(0, parse_card("2c")))
    assert (state.phase, state.scores, state.winners) == ("over", (530, 499), (0,))


@pytest.mark.parametrize("players", range(3, 9))
def test_an_old_maid_player_with_no_cards_is_never_drawn_back_in(players):
    match = play_randomly(new_match("old-maid", players), 1000)
    safe = set()
    for state in match.states[1:]:
        assert not any(state.hands[seat] for seat in safe)
        safe |= {seat for seat, hand in enumerate(state.hands) if not hand}
        assert not safe & {state.to_act, state.offering}
    assert len(safe) == players - 1


def test_no_old_maid_card_moves_without_an_action_that_shows_it():
    match = case("old-maid-round-5-players")
    for before, event, after in zip(
        match.states[1:], match.events[1:], match.states[2:], strict=False
    ):
        gone = sum(before.hands) ^ sum(after.hands)
        assert gone == (card_set(event.action.cards) if isinstance(event.action, Pair) else 0)
        assert (event.card is not None) == isinstance(event.action, Take)
