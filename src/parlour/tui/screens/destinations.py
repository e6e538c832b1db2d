"""Where the home screen leads. Kept apart so that the home screen is painted before any of it is imported."""

from functools import partial
from pathlib import Path

from parlour.core.manifest import Game
from parlour.games import GAMES
from parlour.play.seating import daily_match
from parlour.store.folders import bundled_replays
from parlour.store.log.reader import read_log
from parlour.tui.local_app import LocalApp
from parlour.tui.screens.dialogs import Choose
from parlour.tui.screens.lesson import Lesson
from parlour.tui.screens.new_game import NewGame
from parlour.tui.screens.page import Offer
from parlour.tui.screens.records import RecordsScreen
from parlour.tui.screens.replays import ReplaysScreen
from parlour.tui.screens.saves import SavesScreen


def open_new_game(app: LocalApp) -> None:
    app.push_screen(NewGame(app))


def open_saves(app: LocalApp) -> None:
    app.push_screen(SavesScreen(app))


def open_replays(app: LocalApp) -> None:
    app.push_screen(ReplaysScreen(app))


def open_records(app: LocalApp) -> None:
    app.push_screen(RecordsScreen(app.saves))


def open_lessons(app: LocalApp) -> None:
    def learn(path: Path) -> None:
        app.push_screen(Lesson(read_log(path).match, app))

    lessons = ((title, bundled_replays()[name]) for game in GAMES.values() for title, name in game.lessons)
    offers: list[Offer] = [(title, partial(learn, path)) for title, path in lessons]
    message = "Watch a few turns, each one explained. Then the seat is yours."
    app.push_screen(Choose("How to play", message, offers))


def open_daily(app: LocalApp) -> None:
    def play(game: Game) -> None:
        app.start(daily_match(game, app.profile.settings.name))

    offers: list[Offer] = [(game.title, partial(play, game)) for game in GAMES.values()]
    app.push_screen(Choose("Daily match", "A short match against bots. Everyone gets the same deals today.", offers))
