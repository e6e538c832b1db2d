"""Where the home screen leads. Kept apart so that the home screen is painted before any of it is imported."""

from functools import partial
from pathlib import Path

from parlour.folders import bundled_replays
from parlour.game import AnyGame
from parlour.games import GAMES
from parlour.log.reader import read_log
from parlour.seating import daily_header
from parlour.ui.local_app import LocalApp
from parlour.ui.screens.dialogs import Choose
from parlour.ui.screens.lesson import Lesson
from parlour.ui.screens.new_game import NewGame
from parlour.ui.screens.page import Offer
from parlour.ui.screens.records import RecordsScreen
from parlour.ui.screens.replays import LESSON_PREFIX, ReplaysScreen
from parlour.ui.screens.saves import SavesScreen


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

    lessons = ((game.title, bundled_replays().get(LESSON_PREFIX + name)) for name, game in GAMES.items())
    offers: list[Offer] = [(title, partial(learn, path)) for title, path in lessons if path]
    message = "Watch a few turns, each one explained. Then the seat is yours."
    app.push_screen(Choose("How to play", message, offers))


def open_daily(app: LocalApp) -> None:
    def play(game: AnyGame) -> None:
        app.start(daily_header(game, app.profile.settings.name))

    offers: list[Offer] = [(game.title, partial(play, game)) for game in GAMES.values()]
    app.push_screen(Choose("Daily match", "A short match against bots. Everyone gets the same deals today.", offers))
