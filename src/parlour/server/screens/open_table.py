"""Choosing the game, the number of seats and the house rules of a shared table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from parlour.core.engine import Json
from parlour.games import GAMES
from parlour.tui.fields import Button, Choice, Field
from parlour.tui.rule_fields import rule_fields
from parlour.tui.screens.form import Form

if TYPE_CHECKING:
    from parlour.server.app import GuestApp


class OpenTable(Form):
    heading = "Open a table"
    enter_does = "open"

    def __init__(self, guest: "GuestApp") -> None:
        super().__init__()
        self.guest = guest
        self._game = next(iter(GAMES.values()))
        idle = sum(visit.place is None for visit in guest.house.visits.values())
        self._seats = {name: min(max(game.usual_players, idle), game.players[-1]) for name, game in GAMES.items()}
        self._rules: dict[str, Json] = {name: {} for name in GAMES}

    def _proposed(self) -> Json:
        return self.guest.profile.settings.proposed_rules(self._game)

    def build(self) -> Sequence[Field]:
        game, seats = self._game, self._seats[self._game.name]
        games = [(name, other.title) for name, other in GAMES.items()]
        counts = [(count, str(count)) for count in game.players]
        return [
            Choice("Game", "Choose with ← →. Enter opens the table from any row.", games, game.name, self._choose_game),
            Choice(
                "Players", "Guests and bots together. Bots take any that stay free.", counts, seats, self._choose_seats
            ),
            *rule_fields(game, seats, self._rules[game.name], self._proposed(), self.rebuild),
            Button("Open", "The others see the table in the lobby, and can sit down.", self.submit),
        ]

    def _choose_game(self, name: str) -> None:
        self._game = GAMES[name]
        self.rebuild()

    def _choose_seats(self, count: int) -> None:
        self._seats[self._game.name] = count
        self.rebuild()

    def submit(self) -> None:
        guest, name = self.guest, self._game.name
        guest.house.open_table(
            guest.visit, self._game, self._proposed() | self._rules[name], [None] * self._seats[name]
        )
        guest.show_place()
