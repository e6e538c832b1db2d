"""Choosing a game, its players and its house rules."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textual.geometry import Region

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.header import MAX_SEED
from parlour.core.manifest import DEFAULT_LEVEL, LEVELS, Game
from parlour.core.match import new_match
from parlour.core.text import counted
from parlour.core.validation import MAX_NAME
from parlour.games import GAMES
from parlour.play import new_tables
from parlour.play.account import Account, Presence
from parlour.play.background import SMALL_FILES
from parlour.play.climbing import NoClimb, fails_to_climb
from parlour.play.gathering import KIND_MEANINGS, KIND_TITLES, TablePlan
from parlour.play.seating import seats_for, typed_bot_level, usual_players
from parlour.play.shared_table import SharedTable
from parlour.play.table import Table
from parlour.store.notes import TableKind
from parlour.store.preferences.last_game import LastGame, TableChoices
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.fields import Button, ChoiceField, Field, Text
from parlour.tui.kit.form import Form
from parlour.tui.kit.setting_fields import setting_field
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.preview import paint_preview
from parlour.tui.screens.house_rules import RuleChoices, RulesScreen
from parlour.tui.screens.little_ones import LittleOnes

_PERSON_OR_LEVEL = (None, *LEVELS)
_SEED_MEANING = "Optional. The same seed gives the same deals, so a friend can play your cards."


class _Player(Text):
    """A person's name or a bot's level. Typing a name makes it a person."""

    arrows_change_value = True

    def __init__(self, seat: int, player: str) -> None:
        self._level = player.removeprefix("bot:") if player.startswith("bot:") else None
        name = f"Player {seat + 1}" if self._level else player
        meaning = "Type a name for a person at this keyboard, or use ← → to choose a bot."
        super().__init__(f" Seat {seat + 1}", meaning, name, MAX_NAME)
        self._spare_name = f"Player {seat + 1}"

    @property
    def player(self) -> str:
        return f"bot:{self._level}" if self._level else self.text

    def shown(self, *, active: bool) -> str:
        who = f"{self.text}_" if active else self.text
        if self._level:
            who = f"{self._level} bot"
        return f"‹ {who} ›" if active else f"  {who}"

    def nudge(self, steps: int) -> None:
        at = _PERSON_OR_LEVEL.index(self._level) + steps
        self._level = _PERSON_OR_LEVEL[at % len(_PERSON_OR_LEVEL)]

    def type(self, text: str) -> None:
        self._level = None
        super().type(text)

    def edit(self, key: str) -> bool:
        if was_edited := super().edit(key):
            self._level = None
        return was_edited

    def leave(self) -> None:
        """Seats a bot if what was typed is "bot", or a level such as "easy"."""
        if self.editor and (level := typed_bot_level(self.text)):
            self._level = level
            self.text = self._spare_name
        super().leave()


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

        def proposed() -> Json:
            return account.settings_file.settings.proposed_rules(game)

        self.rules = RuleChoices(game, len(players), rules, account.mixes, proposed)
        spare = [f"bot:{DEFAULT_LEVEL}"] * (game.players[-1] - len(players))
        self.seats = [_Player(seat, player) for seat, player in enumerate(players + spare)]

    @property
    def count(self) -> int:
        return self.rules.players

    @property
    def deck_setting(self) -> str | None:
        """The setting that chooses the deck. While the rules clash, the usual ones decide it."""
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
    starts_a_match = True
    has_preview = True

    def __init__(
        self, account: Account, *, shared: bool = False, after: Table | None = None
    ) -> None:
        """A shared table fills from the lobby, or with the people of the table it comes after."""
        super().__init__()
        self._presence = account.presence if shared else None
        self._after = after if isinstance(after, SharedTable) else None
        self._kind = self._after.notes.kind if self._after else TableKind.TONIGHT
        self._memory = account.folder / "last-game.json"
        self._last = LastGame.load(self._memory)
        self._setups = {
            name: _Setup(game, account, self._last.tables.get(name)) for name, game in GAMES.items()
        }
        self._setup = self._setups.get(self._last.game or "") or next(iter(self._setups.values()))
        self._seed = Text("Seed", _SEED_MEANING, "", MAX_SEED, when_empty="(a fresh shuffle)")
        if self._presence:
            self.heading = "Same people, another game" if self._after else "Open a table"
            self.enter_does = "open"
            self._make_room_for_the_party(self._presence)

    def _make_room_for_the_party(self, presence: Presence) -> None:
        if self._after:
            party = new_tables.party_of(presence.venue, self._after)
        else:
            party = [presence.visitor, *presence.venue.at_leisure(presence.visitor)]
        for setup in self._setups.values():
            wanted = max(setup.game.usual_players, len(party))
            setup.rules.seat(min(wanted, setup.game.players[-1]))

    def opened(self) -> None:
        super().opened()
        if problem := self.parlour.account.mixes.problem:
            self.parlour.warn_once([self.parlour.account.explain(ParlourError(problem))])

    def build(self) -> Sequence[Field]:
        setup = self._setup
        games = [(name, game.title) for name, game in GAMES.items()]
        counts = [(count, str(count)) for count in setup.game.players]
        enter_does = "opens the table" if self._presence else "starts the game"
        how = f"Choose with ← →. Enter {enter_does}."
        who = "People and bots together."
        questions = "Answer a few questions on how your family plays."
        return [
            ChoiceField("Game", how, games, setup.game.name, self._choose_game),
            ChoiceField("Players", who, counts, setup.count, self._choose_count),
            *([] if self._presence else setup.seats[: setup.count]),
            *self._setting_fields(),
            setup.rules.field(self.rebuild),
            Button("Change rules", questions, self._change_rules),
            *self._last_fields(),
        ]

    def _kind_field(self) -> Field:
        kinds = list(KIND_TITLES.items())
        meaning = KIND_MEANINGS[self._kind]
        return ChoiceField("Played", meaning, kinds, self._kind, self._choose_kind)

    def _setting_fields(self) -> list[Field]:
        fields = []
        for name in self._setup.game.setup_settings:
            if name == "open_hands" and self._presence:
                continue  # It is for people at one keyboard.
            setting = self._setup.deck_setting if name == "deck" else None
            fields.append(setting_field(self.parlour, setting or name, self.rebuild))
        return fields

    def _last_fields(self) -> list[Field]:
        if self._presence:
            meaning = "Then others can sit down, and you can invite people who are not connected."
            return [self._kind_field(), Button("Open", meaning, self.submit)]
        little = "A short game with pictures, for a child who cannot read yet."
        return [
            self._seed,
            Button("Start", "Cut for dealer, and deal.", self.submit),
            Button("For little ones", little, self._for_little_ones),
        ]

    def _choose_game(self, name: str) -> None:
        self._setup = self._setups[name]
        self.rebuild()

    def _choose_count(self, count: int) -> None:
        self._setup.rules.seat(count)
        self.rebuild()

    def _choose_kind(self, kind: TableKind) -> None:
        self._kind = kind
        self.rebuild()

    def _for_little_ones(self) -> None:
        self.app.push_screen(LittleOnes(self.parlour.account))

    def _change_rules(self) -> None:
        self.app.push_screen(RulesScreen(self._setup.rules, self._rules_changed))

    def _rules_changed(self) -> None:
        """Moves the cursor off the button, so that the next Enter starts the game."""
        self.rebuild()
        if isinstance(self.field, Button):
            labels = [field.label for field in self.fields]
            self.cursor.at = labels.index("Change rules") - 1

    def clicked(self, spot: Spot) -> None:
        if spot.kind == "preset":
            self._setup.rules.use(str(spot.value))
            self.rebuild()
        super().clicked(spot)

    def submit(self) -> None:
        """Starts the match, unless its totals would not climb and it might never end."""
        setup = self._setup
        rules = setup.game.rules_for(setup.rules.rules, setup.count)
        check = partial(fails_to_climb, setup.game, rules, setup.count)
        self.parlour.run_blocking(check, self._start_or_warn)

    def _start_or_warn(self, warning: NoClimb | None) -> None:
        if warning is None:
            self._start()
            return
        rounds = counted(warning.rounds, "round")
        offers = [
            Offer(f"Play {rounds} instead", partial(self._start_with_rounds, warning.rounds)),
            Offer("Change the rules", self._change_rules),
            Offer("Play it as it is", self._start),
        ]
        self.parlour.ask("This match may never end", warning.reason, offers)

    def _start_with_rounds(self, rounds: int) -> None:
        choices = self._setup.rules
        choices.chosen = {**choices.chosen, "rounds": rounds}
        self.rebuild()
        self._start()

    def _start(self) -> None:
        setup = self._setup
        rules = setup.rules.rules
        if self._presence:
            plan = TablePlan(setup.game, rules, [None] * setup.count, self._kind)
            new_tables.open_table(self._presence.venue, self._presence.visitor, plan, self._after)
            self.parlour.show_place()
        else:
            seed = self._seed.text.strip() or None
            self.parlour.start(new_match(setup.game, seats_for(setup.players), rules, seed))
        self._remember_choices()

    def _remember_choices(self) -> None:
        setup = self._setup
        choices = TableChoices(players=setup.players, rules=setup.rules.chosen)
        last = LastGame(game=setup.game.name, tables=self._last.tables | {setup.game.name: choices})
        SMALL_FILES.submit(last.save, self._memory)

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        if setting := self._setup.deck_setting:
            paint_preview(canvas, area, self.parlour.profile.deck(setting), of_deck=True)
        else:
            self._setup.rules.paint(canvas, area)
