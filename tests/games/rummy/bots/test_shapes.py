"""The bots' own meld search, against the rules."""

from random import Random

from parlour.core.cards import ALL_CARDS, OF_RANK, card_set, members, parse_card
from parlour.games.rummy.bots.network import fitted
from parlour.games.rummy.bots.shapes import extending, fullest, lays, melds_within, outlook, pips
from parlour.games.rummy.bots.specialist.inference import whereabouts
from parlour.games.rummy.bots.specialist.position import after_drawing, after_taking, position_of
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import TableMeld
from tests.games.rummy.bots.positions import muddled_matches, set_out, turns


def dense_hands(count):
    chance = Random(0)
    for _ in range(count):
        low = chance.randrange(13)
        pool = sum(OF_RANK[(low + step) % 13] for step in range(7))
        yield card_set(chance.sample(members(pool), chance.randint(1, 14)))


def test_melds_and_fits_are_those_of_the_rules():
    for hand in dense_hands(300):
        for long_runs in (False, True):
            melding = RummyRules(long_runs=long_runs).melding
            assert pips(hand) == melding.points(hand)
            melds = melds_within(hand, long_runs)
            assert sorted(melds) == sorted(meld.cards for meld in melding.melds_in(hand))
            assert [extending(meld, long_runs) for meld in melds] == [
                melding.fits(TableMeld(meld)) for meld in melds
            ]


def test_the_outlook_matches_trying_every_card():
    for dealt in dense_hands(150):
        table = melds_within(dealt, False)[-1:]
        hand = dealt ^ sum(table)
        sight, now = outlook(hand, table, False), fullest(lays(hand, table, False)).rest.bit_count()
        left = {
            card: fullest(lays(hand | 1 << card, table, False)).rest.bit_count()
            for card in members(ALL_CARDS ^ dealt)
        }
        assert sight.loose.bit_count() == now
        assert sight.winning == card_set(card for card in left if left[card] <= 1)
        assert sight.lays_one == card_set(card for card in left if left[card] == now)
        assert sight.lays_two == card_set(card for card in left if left[card] == now - 1)
        assert sight.lays_more == card_set(card for card in left if left[card] <= now - 2)


def test_an_imagined_draw_matches_the_real_one_and_uses_the_turned_over_stock():
    foreseen = 0
    for match, step, view in turns(muddled_matches()):
        action = match.events[step].action
        if isinstance(action, Draw):
            imagined = (after_taking if action.pile == "discard" else after_drawing)(
                position_of(view)
            )
            if imagined.hand != view.hand:
                foreseen += action.pile == "stock"
                assert imagined == position_of(match.view(view.seat, step + 1))
    assert foreseen > 20


def test_a_pick_up_makes_its_neighbours_likelier_and_a_discard_makes_them_less_so():
    match = set_out(
        "Ac 2c 4d 6d 9d Js Qd Kc 3s 7h", "5c", stock="Ah", rival="7c 7d Th 2d 3d 9s 5s Qc Kd As"
    )
    for action in (
        Draw(0, "stock"),
        Discard(0, parse_card("7h")),
        Draw(1, "discard"),
        Discard(1, parse_card("Th")),
    ):
        match.play(action)
    holds = whereabouts(position_of(match.view(0)), fitted("basic").clue_weights.tolist())[0]
    assert holds[parse_card("7h")] == 1
    assert holds[parse_card("7s")] > holds[parse_card("4s")] > holds[parse_card("Ts")]
    assert abs(sum(holds) - 10) < 0.1
