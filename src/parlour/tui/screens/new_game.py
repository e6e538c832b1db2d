"""Choosing a game, its players and its house rules."""

from collections.abc import Sequence
from contextlib import suppress

from textual.geometry import Region

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.header import MAX_SEED
from parlour.core.manifest import DEFAULT_LEVEL, LEVELS, Game
from parlour.core.match import new_match
from parlour.core.validation import MAX_NAME
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.background import SMALL_FILES
from parlour.play.gathering import TablePlan
from parlour.play.seating import seats_for, usual_players
from parlour.play.shared_table import SharedTable
from parlour.play.table import Table
from parlour.store.preferences.last_game import LastGame, TableChoices
from parlour.tui.kit.fields import Button, ChoiceField, Field, Text
from parlour.tui.kit.form import Form
from parlour.tui.kit.setting_fields import setting_field
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.preview import paint_preview
from parlour.tui.screens.house_rules import RuleChoices, RulesScreen
from parlour.tui.screens.little_ones import LittleOnes

_KINDS = (None, *LEVELS)


class _Player(Text):
    """A person's name or a bot's level. Typing a name makes it a person."""

    has_choices = True

    def __init__(self, seat: int, player: str) -> None:
        self._level = player.removeprefix("bot:") if player.startswith("bot:") else None
        meaning = "Type a name for a person at this keyboard, or use ← → to choose a bot."
        super().__init__(
            f" Seat {seat + 1}", meaning, f"Player {seat + 1}" if self._level else player, MAX_NAME
        )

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

    def edit(self, key: str) -> bool:
        if was_edited := super().edit(key):
            self._level = None
        return was_edited


class _Setup:
    """One game's choices."""

    def __init__(self, game: Game, account: Account, last: TableChoices | None) -> None:
        self.game = game
        players = usual_players(game, account.name)
        rules: Json = {}
        if last and len(last.players) in game.players:
            with suppress(ParlourError):
                seats = seats_for(last.players)
                game.rules_for(last.rules, len(seats))
                players = [f"bot:{seat.bot}" if seat.bot else seat.name for seat in seats]
                rules = dict(last.rules)
        self.rules = RuleChoices(
            game,
            len(players),
            rules,
            account.mixes,
            lambda: account.settings_file.settings.proposed_rules(game),
        )
        spare = [f"bot:{DEFAULT_LEVEL}"] * (game.players[-1] - len(players))
        self.seats = [_Player(seat, player) for seat, player in enumerate(players + spare)]

    @property
    def count(self) -> int:
        return self.rules.players

    @property
    def deck_setting(self) -> str | None:
        """Rules that clash are refused at the start; until then the usual ones decide."""
        rules = self.game.rules_for({}, self.count)
        with suppress(ParlourError):
            rules = self.game.rules_for(self.rules.rules, self.count)
        return self.game.deck_setting(rules)

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats[: self.count]]


class NewGame(Form):
    heading = "New game"
    enter_does = "start"
    has_preview = True

    def __init__(
        self, account: Account, *, shared: bool = False, after: Table | None = None
    ) -> None:
        """A shared table is filled from the lobby, or with everyone who was at the table that it comes after."""
        super().__init__()
        self._presence = account.presence if shared else None
        self._after = after if isinstance(after, SharedTable) else None
        self._memory = account.folder / "last-game.json"
        self._last = last = LastGame.load(self._memory)
        self._setups = {
            key: _Setup(game, account, last.tables.get(key)) for key, game in GAMES.items()
        }
        self._setup = self._setups.get(last.game or "") or next(iter(self._setups.values()))
        if self._presence:
            self.heading, self.enter_does = (
                "Same people, another game" if self._after else "Open a table",
                "open",
            )
            venue, visitor = self._presence
            party = (
                venue.party_of(self._after)
                if self._after
                else [visitor, *venue.at_leisure(visitor)]
            )
            for setup in self._setups.values():
                setup.rules.seat(
                    min(max(setup.game.usual_players, len(party)), setup.game.players[-1])
                )
        meaning = "Optional. The same seed gives the same deals, so a friend can play your cards."
        self._seed = Text("Seed", meaning, "", MAX_SEED, when_empty="(a fresh shuffle)")

    def opened(self) -> None:
        super().opened()
        if problem := self.parlour.account.mixes.problem:
            self.parlour.warn_once([self.parlour.account.explain(ParlourError(problem))])

    def build(self) -> Sequence[Field]:
        setup, game = self._setup, self._setup.game
        settings = [
            setup.deck_setting or name if name == "deck" else name for name in game.setup_settings
        ]
        games = [(key, other.title) for key, other in GAMES.items()]
        counts = [(count, str(count)) for count in game.players]
        opening = Button(
            "Open",
            "The others are told, and can sit down. Bots take any seats left free.",
            self.submit,
        )
        entered = "opens the table" if self._presence else "starts the game"
        starting = [
            self._seed,
            Button("Start", "Cut for dealer, and deal.", self.submit),
            Button(
                "For little ones",
                "A short game with pictures, for a child who cannot read yet.",
                self._for_little_ones,
            ),
        ]
        return [
            ChoiceField(
                "Game", f"Choose with ← →. Enter {entered}.", games, game.name, self._choose_game
            ),
            ChoiceField(
                "Players", "People and bots together.", counts, setup.count, self._choose_count
            ),
            *([] if self._presence else setup.seats[: setup.count]),
            *(
                setting_field(self.parlour, name, self.rebuild)
                for name in settings
                if name != "open_hands" or not self._presence
            ),
            setup.rules.field(self.rebuild),
            Button(
                "Change rules",
                "Answer a few questions on how your family plays.",
                self._change_rules,
            ),
            *([opening] if self._presence else starting),
        ]

    def _choose_game(self, name: str) -> None:
        self._setup = self._setups[name]
        self.rebuild()

    def _choose_count(self, count: int) -> None:
        self._setup.rules.seat(count)
        self.rebuild()

    def _for_little_ones(self) -> None:
        self.app.push_screen(LittleOnes(self.parlour.account))

    def _change_rules(self) -> None:
        self.app.push_screen(RulesScreen(self._setup.rules, self._rules_changed))

    def _rules_changed(self) -> None:
        """The cursor leaves the button, so that the next Enter starts the game."""
        self.rebuild()
        self.cursor.at -= 1

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "preset":
            self._setup.rules.use(str(spot[1]))
            self.rebuild()
        super().clicked(spot)

    def submit(self) -> None:
        setup, game = self._setup, self._setup.game.name
        rules = setup.rules.rules
        if self._presence:
            self._presence.venue.open_table(
                self._presence.visitor,
                TablePlan(setup.game, rules, [None] * setup.count),
                self._after,
            )
            self.parlour.show_place()
        else:
            self.parlour.start(
                new_match(
                    setup.game, seats_for(setup.players), rules, self._seed.text.strip() or None
                )
            )
        tables = self._last.tables | {
            game: TableChoices(players=setup.players, rules=setup.rules.chosen)
        }
        SMALL_FILES.submit(LastGame(game=game, tables=tables).save, self._memory)

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        if setting := self._setup.deck_setting:
            paint_preview(canvas, area, self.parlour.profile.deck(setting), of_deck=True)
        else:
            self._setup.rules.paint(canvas, area)
