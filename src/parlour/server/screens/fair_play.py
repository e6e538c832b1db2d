from typing import Any

from textual.app import App

from parlour.core.match import Match
from parlour.server.fair_play import account_of_the_shuffle
from parlour.tui.screens.dialogs import Choose


def show_fair_play(app: App[Any], match: Match) -> None:
    app.push_screen(Choose("Fair play", account_of_the_shuffle(match), [("Close", lambda: None)]))
