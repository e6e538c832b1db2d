"""What must hold under every mix of Old Maid's house rules."""

import json
from itertools import product
from random import Random

import pytest

from parlour.arena.protocol import request
from parlour.core.cards import RED_JOKER, card_set, code, is_red, members, rank_of
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.old_maid.coach import hint
from parlour.games.old_maid.rules.pack import pack
from tests.command_line import parlour
from tests.games.children import played_out
from tests.positions import NAMES, new_match
from tests.sample_logs import log_bytes, parse


@pytest.fixture(params=product(("queen", "joker", "secret"), ("rank", "colour"), (4, 2)), ids=str)
def match(request):
    odd_card, pairs, copies = request.param
    chance = Random(str(request.param))
    players = chance.randint(2, 8)
    ranks = chance.choice([max(players, 3), 8, 13])
    rules = {"odd_card": odd_card, "pairs": pairs, "ranks": ranks, "copies": copies}
    return played_out("old-maid", players, chance.random(), **rules)


def test_the_whole_pack_pairs_up_but_for_the_card_that_has_no_partner(match):
    view = match.view(None)
    rules = match.rules
    (last,) = members(sum(match.state.hands))
    aside = [] if view.secret is None else [view.secret]
    assert sorted([last, *aside, *members(view.put_down)]) == members(pack(rules))
    assert (
        pack(rules).bit_count()
        == rules.copies * rules.ranks + {"queen": -1, "joker": 1, "secret": 0}[rules.odd_card]
    )
    assert rank_of(last) == {"queen": 11, "joker": rank_of(RED_JOKER)}.get(
        rules.odd_card, aside and rank_of(*aside)
    )
    for one, other in (members(cards) for _, cards in view.discards()):
        assert rank_of(one) == rank_of(other)
        assert rules.pairs == "rank" or is_red(one) == is_red(other)
    assert parse(log_bytes(match)).match.states == match.states


def test_only_the_card_that_loses_is_ever_called_the_old_maid_and_only_to_those_who_saw_it(match):
    for event in match.events:
        assert not event.is_old_maid or (
            1 << event.card in match.state.hands and match.rules.odd_card != "secret"
        )
        assert not match.engine.hide(event, None).is_old_maid


@pytest.mark.parametrize("pairs", ["rank", "colour"])
def test_a_secret_card_is_in_no_view_request_or_hint_until_the_round_ends(pairs):
    match = played_out("old-maid", 3, pairs, odd_card="secret", pairs=pairs, ranks=6)
    secret = match.state.secret
    voice = Voice(NAMES, card=code)
    for step, state in enumerate(match.states[1:-1], 1):
        view = match.view(state.to_act, step)
        other = state._replace(secret=secret ^ 1, seed="another")
        assert view == match.engine.view(other, state.to_act, match.events[:step])
        assert view.secret is None and not card_set([secret]) & (view.hand | view.put_down)
        assert f'"{code(secret)}"' not in json.dumps(request(match.game, view, match.events[:step]))
        assert code(secret) not in hint(view, voice).reason
    assert f"The secret card was the {code(secret)}." in match.engine.verdict(
        match.events[-1], voice
    )


def test_a_log_names_a_new_rule_only_when_it_is_used():
    assert new_match("old-maid", ranks=13, pairs="rank", copies=4).header.rules == {
        "rounds": 1,
        "misplays": "forfeit",
    }
    assert new_match("old-maid", ranks=6).header.rules == {
        "rounds": 1,
        "misplays": "forfeit",
        "ranks": 6,
    }


def test_the_little_pack_grows_with_the_table(tmp_path):
    for players, ranks in ((2, 6), (8, 8)):
        log = tmp_path / f"{players}.jsonl"
        bots = ",".join(["bot:easy"] * players)
        quickly = ["--plain", "--pace", "instant", "--save", log]
        parlour("play", "old-maid", "--preset", "little", "--players", bots, *quickly)
        rules = parse(log.read_bytes()).match.header.rules
        assert rules == {"rounds": 1, "misplays": "refuse", "ranks": ranks}


@pytest.mark.parametrize(("players", "ranks"), [(2, 10), (3, 13), (8, 13)])
def test_picture_pairs_is_two_of_each_picture_and_one_old_maid(players, ranks):
    chosen = GAMES["old-maid"].presets["picture-pairs"].sets(players)
    assert chosen == {"copies": 2, "odd_card": "joker", "misplays": "refuse", "ranks": ranks}
    match = played_out("old-maid", players, 1, **chosen)
    assert match.game.is_for_children(match.rules)
    assert members(sum(match.state.hands)) == [RED_JOKER]
