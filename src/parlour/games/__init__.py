"""The list of games."""

from parlour.errors import ParlourError, unknown
from parlour.game import AnyGame
from parlour.games.old_maid import OldMaid
from parlour.games.rummy import Rummy

GAMES: dict[str, AnyGame] = {game.name: game for game in (Rummy(), OldMaid())}


def game_named(name: str) -> AnyGame:
    if name not in GAMES:
        raise ParlourError(unknown("game", name, GAMES))
    return GAMES[name]
