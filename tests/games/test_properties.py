"""What must hold of every game, at every table size, under any house rules."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.playing import random_mix
from parlour.arena.protocol import request
from parlour.core.cards import DECK, JOKERS, OF_RANK, card_set, members, parse_card
from parlour.core.engine import Deal
from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.old_maid.rules.pack import pack
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap, Undo
from parlour.store.log.reader import read_action_line
from tests.sample_logs import NAMES, log_bytes, new_match, parse

TABLES = [(name, players) for name, game in GAMES.items() for players in game.players]
STEPS = 120


def old_maid_rules(players, chance):
    return {
        "rounds": chance.randint(1, 3),
        "misplays": chance.choice(["forfeit", "refuse"]),
        "ranks": chance.choice([13, chance.randint(max(players, 3), 13)]),
        "odd_card": chance.choice(["queen", "joker", "secret"]),
        "pairs": chance.choice(["rank", "colour"]),
        "copies": chance.choice([4, 2]),
    }


def go_fish_rules(players, chance):
    ranks = chance.randint(6, 13)
    return {
        "rounds": chance.randint(1, 3),
        "book": chance.choice([4, 2]),
        "ranks": ranks,
        "hand_size": chance.randint(3, min(9, 4 * ranks // players)),
    }


def house_rules(game, players, chance):
    if game == "old-maid":
        return old_maid_rules(players, chance)
    if game == "go-fish":
        return go_fish_rules(players, chance)
    length = {"target": [500, 60, 1], "rounds": [0, 1, 2], "blocked_after": [50, 10]}
    hand_size = chance.randint(4, min(13, 42 // players))
    return (
        random_mix(chance, players)
        | {name: chance.choice(it) for name, it in length.items()}
        | {"hand_size": hand_size}
    )


def any_action(state, chance):
    """Mostly illegal, and sometimes from another game."""
    seat = (
        state.to_act
        if state.to_act is not None and chance.random() < 0.8
        else chance.randint(-1, 8)
    )
    pool = members(state.hands[seat % len(state.hands)]) + chance.sample(DECK, 1)
    cards = tuple(sorted(chance.choices(pool, k=chance.randint(0, 4))))
    stands_for = tuple((joker, chance.choice(DECK)) for joker in JOKERS if chance.random() < 0.2)
    return chance.choice(
        [
            Deal(),
            Undo(seat),
            Draw(seat, chance.choice(["stock", "discard"]), chance.choice([1, 1, 2, 3, 9, 0, -1])),
            Meld(seat, cards, stands_for),
            LayOff(seat, chance.choice(pool), chance.randint(-1, 4), stands_for),
            Swap(seat, chance.choice(pool), chance.randint(-1, 4), chance.choice([*JOKERS, 0])),
            Discard(seat, chance.choice(pool)),
            Pair(seat, cards),
            Take(seat, chance.randint(-1, 14)),
            Ask(seat, chance.randint(-1, 6), chance.randrange(13)),
            Fish(seat),
        ]
    )


def wander(match, chance):
    """Legal moves, with now and then an undo, a misplay or a refusal."""
    while match.step < STEPS and not match.is_over:
        try:
            wild = chance.random() < 0.2
            match.play(
                any_action(match.state, chance)
                if wild
                else chance.choice(match.engine.legal(match.state))
            )
        except Refusal:
            pass
    return match


def for_every_table(check):
    @pytest.mark.parametrize(("game", "players"), TABLES)
    @settings(max_examples=5)
    @given(data=st.data())
    def test(game, players, data):
        seed = data.draw(st.integers(0, 10**6))
        chance = Random(seed)
        check(
            wander(
                new_match(game, players, str(seed), **house_rules(game, players, chance)), chance
            ),
            chance,
        )

    return test


def whole_pack(match):
    if match.game.name == "old-maid":
        return members(pack(match.rules))
    if match.game.name == "go-fish":
        return members(sum(OF_RANK[: match.rules.ranks]))
    return [*DECK, *JOKERS[: match.rules.jokers]]


def cards_put_aside(match, step):
    """The cards that a position's JSON does not list one by one."""
    state = match.states[step]
    if match.game.name == "old-maid":
        secret = [] if state.secret is None else [state.secret]
        return secret + members(match.view(None, step).put_down)
    if match.game.name == "go-fish":
        return [card for book in state.books for card in members(book.cards)]
    return []


@for_every_table
def test_no_card_is_lost_or_doubled(match, chance):
    for step in range(1, match.step + 1):
        position = match.position(step)
        piles = [
            *position["hands"],
            *position.get("melds", ()),
            position.get("stock", ()),
            position.get("discards", ()),
        ]
        cards = [parse_card(card) for pile in piles for card in pile]
        assert sorted(cards + cards_put_aside(match, step)) == whole_pack(match)


@for_every_table
def test_each_listed_action_applies_and_survives_its_log_line(match, chance):
    for state in match.states:
        legal = match.engine.legal(state)
        assert bool(legal) == (state.phase != "over")
        assert len(set(legal)) == len(legal)
        for action in legal:
            match.engine.apply(state, action)
            assert read_action_line(match.engine, action.line()).action() == action


@for_every_table
def test_an_unlisted_action_is_refused_with_a_reason_and_changes_nothing(match, chance):
    for step in chance.choices(range(match.step + 1), k=12):
        part = match.cut_short(step)
        before = part.position(step)
        for action in (any_action(part.state, chance) for _ in range(15)):
            if action in part.game.engine.legal(part.state) or isinstance(action, Undo | Pair):
                continue
            with pytest.raises(Refusal, match=r"^[A-Z].+\.$"):
                part.play(action)
            assert (part.step, part.position(step)) == (step, before)


@for_every_table
def test_any_prefix_of_the_log_resumes_to_the_live_position(match, chance):
    lines = log_bytes(match).splitlines(keepends=True)
    assert parse(b"".join(lines)).match.states == match.states
    for step in chance.choices(range(match.step + 1), k=6):
        resumed = parse(b"".join(lines[: step + 1])).match
        assert resumed.state == match.states[step]
        assert resumed.view(resumed.state.to_act) == match.view(resumed.state.to_act, step)


def with_unseen_cards_moved(state, seat, chance):
    others = [at for at in range(len(state.hands)) if at != seat]
    unseen = [
        *getattr(state, "stock", ()),
        *(card for at in others for card in members(state.hands[at])),
    ]
    chance.shuffle(unseen)
    hands = list(state.hands)
    for at in others:
        hands[at] = card_set(unseen.pop() for _ in range(hands[at].bit_count()))
    return state._replace(
        hands=tuple(hands), seed="another", **({"stock": tuple(unseen)} if unseen else {})
    )


def with_unseen_card_changed(event, seat, chance):
    blind = (
        isinstance(event.action, Take)
        or (isinstance(event.action, Fish) and not event.is_catch)
        or (event.action == Draw(event.seat, "stock") and not event.result)
    )
    witnesses = {event.seat, getattr(event, "giver", event.seat)}
    return event._replace(card=chance.choice(DECK)) if blind and seat not in witnesses else event


@for_every_table
def test_moving_cards_that_a_seat_cannot_see_leaves_its_view_unchanged(match, chance):
    game = match.game
    for step, state in enumerate(match.states):
        if state.to_act is not None:
            seat = chance.choice([None, state.to_act, *range(len(state.hands))])
            events = match.events[match.deals[state.round - 1] - 1 : step]
            changed = [with_unseen_card_changed(event, seat, chance) for event in events]
            view = game.engine.view(with_unseen_cards_moved(state, seat, chance), seat, changed)
            assert view == match.view(seat, step)
            assert json.dumps(request(game, view, changed)) == json.dumps(
                request(game, view, events)
            )


@for_every_table
def test_every_action_and_ending_has_a_sentence(match, chance):
    voice = Voice(NAMES, you=0)
    for event in match.events:
        for seen in (event, match.engine.hide(event, None)):
            assert match.engine.narrate(seen, voice).startswith(voice.who(event.seat))
        if event.result:
            assert match.engine.verdict(event, voice).endswith((".", "!"))


@for_every_table
def test_an_undo_restores_the_position_before(match, chance):
    for before, after, event in zip(match.states, match.states[1:], match.events, strict=False):
        revocable = (
            isinstance(event.action, Meld | LayOff | Swap)
            or getattr(event.action, "pile", "") == "discard"
        )
        if revocable and not event.result:
            assert match.engine.apply(after, Undo(event.seat))[0] == before
