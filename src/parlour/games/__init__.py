"""The list of games. Each is one folder, which holds all of it."""

import copyreg

from parlour.core.errors import ParlourError, unknown
from parlour.core.manifest import Game
from parlour.games import go_fish, old_maid, rummy

GAMES: dict[str, Game] = {folder.GAME.name: folder.GAME for folder in (rummy, old_maid, go_fish)}


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise ParlourError(unknown("game", name, GAMES))
    return GAMES[name]


# A match that is sent to another process names its game, and finds it in that process's list.
copyreg.pickle(Game, lambda game: (game_named, (game.name,)))
