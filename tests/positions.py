"""Matches in known positions, played by a fixed policy so that changing a bot changes none."""

from parlour.core.engine import Deal
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES

NAMES = ("Ada", "Otto", "Mina", "Bea", "Gus", "Ivy", "Ned", "Pia")


def new_match(game="rummy", players=2, seed="holly", people=1, names=NAMES, **rules):
    seats = [Seat(name=names[at], bot=None if at < people else "steady") for at in range(players)]
    return Match(GAMES[game], new_header(GAMES[game], seats, rules, seed))


def simple_move(match):
    """Lays whatever it can, takes a discard that lets it, and discards its least connected card."""
    game, state = match.game, match.state
    legal = game.engine.legal(state)
    if state.phase == "draw":
        with_top = game.engine.apply(state, legal[1])[0]
        return legal[1] if game.engine.legal(with_top)[0].line()["do"] != "discard" else legal[0]
    return legal[0] if legal[0].line()["do"] != "discard" else _least_connected(match, legal)


def _least_connected(match, legal):
    hand = match.state.hands[match.state.to_act]

    def neighbours(discard):
        near = (card for card in range(52) if hand >> card & 1)
        return sum(card % 13 == discard.card % 13 or abs(card - discard.card) == 1 for card in near)

    turn = match.step % len(legal)
    return min([*legal[turn:], *legal[:turn]], key=neighbours)


def play_until(match, reached, policy=simple_move):
    while not reached(match):
        assert not match.is_over and match.step < 20_000, "the position never came"
        match.play(policy(match))
    return match


def find(reached, game="rummy", players=2, policy=simple_move, **options):
    """The first round, over a run of seeds, that comes to such a position."""
    for number in range(3000):
        match = new_match(game, players, f"find-{number}", **options)
        match.play(Deal())
        play_until(match, lambda match: reached(match) or match.state.to_act is None, policy)
        if reached(match):
            return match
    raise AssertionError("no seed gives that position")


def my_turn(match, phase=None):
    return match.state.to_act == 0 and phase in (None, match.state.phase)


def mid_match(players=3):
    match = new_match("rummy", players, "holly")
    return play_until(
        match, lambda m: m.state.round > 6 and my_turn(m, "play") and len(m.state.melds) == 3
    )


def twelve_melds():
    def threes_only(match):
        state = match.state
        legal = match.engine.legal(state)
        lays = [action for action in legal if action.line()["do"] in ("meld", "layoff")]
        threes = [action for action in lays if len(action.line().get("cards", ())) == 3]
        return (
            threes[0]
            if threes
            else _least_connected(match, legal[len(lays) :])
            if lays
            else simple_move(match)
        )

    def reached(match):
        return len(match.state.melds) == 12 and my_turn(match, "draw")

    return find(reached, players=6, policy=threes_only, hand_size=7, blocked_after=500)


def fourteen_cards():
    return find(lambda m: my_turn(m, "play"), players=3, hand_size=13)


def eight_old_maids():
    return find(lambda m: my_turn(m, "take") and 0 in m.state.hands, "old-maid", 8)


def twenty_six_cards():
    return find(lambda m: my_turn(m) and m.state.hands[0].bit_count() == 26, "old-maid")


def taking():
    return find(lambda m: my_turn(m, "take"), "old-maid", 3)


def round_over(game="rummy", players=3, **rules):
    return play_until(new_match(game, players, **rules), lambda m: len(m.results) == 2)


def finished(game="rummy", players=2, **rules):
    return play_until(new_match(game, players, **rules), lambda m: m.is_over)
