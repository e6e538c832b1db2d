"""Rummy positions for the board and line mode: found by play, or dealt to order."""

from pathlib import Path

from parlour.core.cards import card_set, parse_card
from parlour.core.engine import Deal
from parlour.games import GAMES
from parlour.games.rummy.rules.actions import Discard, Draw, Meld
from parlour.store.log.reader import read_log
from tests.positions import find, my_turn, new_match, play_until, simple_move

FIVE_HUNDRED = GAMES["rummy"].presets["five-hundred"].sets(2)
JOKERS = {"jokers": 2, "joker_swap": True}


def cards(text):
    return [parse_card(card) for card in text.split()]


def dealt(monkeypatch, own, other, pile_and_stock, **rules):
    """A two-player round from a stacked pack. Ada plays first, and Otto is a bot."""
    own, other, rest = cards(own), cards(other), cards(pile_and_stock)
    top = [card for pair in zip(own, other, strict=True) for card in pair] + rest
    monkeypatch.setattr("parlour.games.rummy.rules.moves.first_dealer", lambda *_: 1)
    monkeypatch.setattr(
        "parlour.games.rummy.rules.moves.shuffled",
        lambda pack, *_: top + [card for card in pack if card not in top],
    )
    match = new_match(hand_size=len(own), **rules)
    match.play(Deal())
    return match


def turn(match, *melds, discard=None):
    """Draws from the stock, lays the melds, and ends the turn if there is a card to discard."""
    seat = match.state.to_act
    match.play(Draw(seat, "stock"))
    for meld in melds:
        match.play(Meld.of(seat, *match.rules.melding.readings(card_set(cards(meld)))[0]))
    if discard:
        match.play(Discard(seat, parse_card(discard)))
    return match


def from_the_stock(match):
    return Draw(match.state.to_act, "stock") if match.state.phase == "draw" else simple_move(match)


def thirty_in_the_pile():
    def reached(match):
        return len(match.state.discards) >= 30 and my_turn(match, "draw") and match.view(0).digs()

    return find(reached, policy=from_the_stock, **FIVE_HUNDRED | JOKERS)


def dug_to_the_bottom():
    match = thirty_in_the_pile()
    match.play(match.view(0).digs()[-1].draw)
    return match


def jokers_on_the_table():
    def reached(match):
        return (
            my_turn(match, "play") and sum(len(meld.stands_for) for meld in match.state.melds) == 2
        )

    return find(reached, players=4, **FIVE_HUNDRED | JOKERS)


def to_the_end(match):
    return play_until(match, lambda match: match.state.to_act is None)


def shared_win():
    return read_log(
        next(Path(__file__).parents[2].glob("cases*/rummy-melds-shared-win.jsonl"))
    ).match
