"""Choosing a game, its players and its house rules."""

from collections.abc import Sequence
from contextlib import suppress

from textual.geometry import Region

from parlour.bots import DEFAULT_LEVEL, LEVELS
from parlour.errors import ParlourError
from parlour.folders import data_folder
from parlour.game import AnyGame, Json
from parlour.games import GAMES
from parlour.header import MAX_SEED, new_header
from parlour.preferences.last_game import LastGame, TableChoices
from parlour.seating import seats_for, usual_players
from parlour.ui.boards import BOARDS
from parlour.ui.fields import Button, Choice, Field, Text
from parlour.ui.local_app import LocalApp
from parlour.ui.paint.canvas import Canvas
from parlour.ui.paint.preview import paint_preview
from parlour.ui.rule_fields import rule_fields
from parlour.ui.screens.form import Form
from parlour.ui.setting_fields import setting_field
from parlour.validation import MAX_NAME

_KINDS = (None, *LEVELS)


class _Player(Text):
    """A person's name or a bot's level. Typing a name makes it a person."""

    def __init__(self, seat: int, player: str) -> None:
        self._level = player.removeprefix("bot:") if player.startswith("bot:") else None
        meaning = "Type a name for a person at this keyboard, or use ← → to choose a bot."
        super().__init__(f" Seat {seat + 1}", meaning, f"Player {seat + 1}" if self._level else player, MAX_NAME)

    @property
    def player(self) -> str:
        return f"bot:{self._level}" if self._level else self.text

    def shown(self, *, active: bool) -> str:
        who = f"{self._level} bot" if self._level else self.text + "_" * active
        return f"‹ {who} ›" if active else f"  {who}"

    def nudge(self, steps: int) -> None:
        self._level = _KINDS[(_KINDS.index(self._level) + steps) % len(_KINDS)]

    def type(self, text: str) -> None:
        self._level = None
        super().type(text)

    def erase(self) -> None:
        self._level = None
        super().erase()


class _Setup:
    """One game's choices."""

    def __init__(self, game: AnyGame, name: str, last: TableChoices | None) -> None:
        self.game = game
        players = usual_players(game, name)
        self.rules: Json = {}
        if last and len(last.players) in game.players:
            with suppress(ParlourError):
                seats = seats_for(last.players)
                game.house_rules.for_table(last.rules, len(seats))
                players = [f"bot:{seat.bot}" if seat.bot else seat.name for seat in seats]
                self.rules = dict(last.rules)
        self.count = len(players)
        spare = [f"bot:{DEFAULT_LEVEL}"] * (game.players[-1] - self.count)
        self.seats = [_Player(seat, player) for seat, player in enumerate(players + spare)]

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats[: self.count]]


class NewGame(Form):
    heading = "New game"
    enter_does = "start"

    def __init__(self, local: LocalApp) -> None:
        super().__init__()
        self.local = local
        self._memory = data_folder() / "last-game.json"
        self._last = last = LastGame.load(self._memory)
        name = local.profile.settings.name
        self._setups = {key: _Setup(game, name, last.tables.get(key)) for key, game in GAMES.items()}
        self._setup = self._setups.get(last.game or "") or next(iter(self._setups.values()))
        meaning = "Optional. The same seed gives the same deals, so a friend can play your cards."
        self._seed = Text("Seed", meaning, "", MAX_SEED, when_empty="(a fresh shuffle)")

    def _proposed(self) -> Json:
        return self.local.profile.settings.proposed_rules(self._setup.game)

    def build(self) -> Sequence[Field]:
        setup, game = self._setup, self._setup.game
        settings = BOARDS[game.name].setup_settings
        self.has_preview = "deck" in settings
        games = [(key, other.title) for key, other in GAMES.items()]
        counts = [(count, str(count)) for count in game.players]
        return [
            Choice("Game", "Choose with ← →. Enter starts the game from any row.", games, game.name, self._choose_game),
            Choice("Players", "People and bots together.", counts, setup.count, self._choose_count),
            *setup.seats[: setup.count],
            *(setting_field(self.local, name, self.rebuild) for name in settings),
            *rule_fields(game, setup.count, setup.rules, self._proposed(), self.rebuild),
            self._seed,
            Button("Start", "Cut for dealer, and deal.", self.submit),
        ]

    def _choose_game(self, name: str) -> None:
        self._setup = self._setups[name]
        self.rebuild()

    def _choose_count(self, count: int) -> None:
        self._setup.count = count
        self.rebuild()

    def submit(self) -> None:
        setup, game = self._setup, self._setup.game.name
        header = new_header(
            game, seats_for(setup.players), self._proposed() | setup.rules, self._seed.text.strip() or None
        )
        self.local.start(header)
        tables = self._last.tables | {game: TableChoices(players=setup.players, rules=setup.rules)}
        LastGame(game=game, tables=tables).save(self._memory)

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        paint_preview(canvas, area, canvas.look.deck, of_deck=True)
