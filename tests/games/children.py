"""Positions in the children's games, played by the steady bot."""

from random import Random

from parlour.core.engine import Deal
from parlour.games import GAMES
from tests.positions import find, new_match, play_until


def steadily(match):
    seat = match.state.to_act
    return Deal() if seat is None else match.game.bot("steady")(match.view(seat))


def little(game, players):
    return GAMES[game].presets["little"].sets(players)


def find_little(reached, game, players=2, **options):
    return find(reached, game, players, steadily, **little(game, players) | options)


def played_out(game, players, seed, **rules):
    """By random legal moves."""
    chance = Random(seed)
    match = new_match(game, players, str(seed), **rules)
    return play_until(match, lambda m: m.is_over, lambda m: chance.choice(m.engine.legal(m.state)))


def picture_pairs(game, players=3, seed="1", **options):
    """A new match of the preset that the screens offer to children."""
    rules = GAMES[game].presets["picture-pairs"].sets(players)
    return new_match(game, players, seed, **rules | options)


def find_picture_pairs(reached, game, players=3, **options):
    rules = GAMES[game].presets["picture-pairs"].sets(players)
    return find(reached, game, players, steadily, **rules | options)
