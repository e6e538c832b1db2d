"""Line mode's home: choosing what to play or watch."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice

from parlour.core.engine import Json
from parlour.core.errors import Refusal
from parlour.core.manifest import Game
from parlour.core.match import Match, new_match
from parlour.core.text import listed
from parlour.games import GAMES
from parlour.plain.console import Console, whole_number
from parlour.plain.position import rules_in_force
from parlour.play.account import Account, Presence
from parlour.play.gathering import TablePlan
from parlour.play.seating import rematch, seats_typed, usual_players
from parlour.play.shared_table import SharedTable
from parlour.store.folders import bundled_replays
from parlour.store.index import SavedFile
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.summary import Summary, when

_MOST_LISTED = 20

Chosen = Ledger | Match | BadLog | None
"""Something to play, to watch or to salvage."""


class Menu:
    def __init__(self, console: Console, account: Account) -> None:
        self._console, self._account = console, account

    async def choose(self, just_played: Match | None) -> Chosen:
        """None to ask again. Raises Leave."""
        account, presence = self._account, self._account.presence
        entries: dict[str, tuple[str, Callable[[], Awaitable[Chosen]]]] = {}
        if presence and (tables := presence.venue.tables_of(presence.visitor)):
            table = max(tables, key=lambda table: bool(table.present))
            entries["continue"] = (
                presence.venue.describe(table, presence.visitor),
                partial(self._go_to, presence, table),
            )
        elif latest := await account.run_blocking(partial(account.saves.latest, unfinished=True)):
            entries["continue"] = self._described(*latest), partial(self._resume, latest[0])
        if presence:
            entries["open"] = (
                "open a table for the others",
                partial(self.open_table, presence, None),
            )
        entries |= {
            "new": ("start a match", self._new_match),
            "saved": ("resume or replay a saved match", self._saved_match),
            "replays": ("watch an example", self._example),
            "rules": ("how to play", self._tell_rules),
        }
        if just_played:
            entries["again"] = "play the same game again", partial(self.start, rematch(just_played))
        meanings = {name: meaning for name, (meaning, _) in entries.items()}
        return await entries[
            await self._console.choose("Parlour. Type a number or a word, or quit.", meanings)
        ][1]()

    async def start(self, match: Match) -> Ledger:
        return await self._account.run_blocking(partial(self._account.start, match))

    async def _go_to(self, presence: Presence, table: SharedTable) -> None:
        if table in presence.venue.tables:
            presence.venue.move(presence.visitor, table)

    async def _resume(self, file: SavedFile) -> Chosen:
        return await self._account.run_blocking(partial(self._account.resume, file.path))

    async def _game(self) -> Game:
        games = {
            name: f"for {game.players[0]} to {game.players[-1]} players"
            for name, game in GAMES.items()
        }
        return GAMES[await self._console.choose("Which game?", games)]

    async def _tell_rules(self) -> None:
        game = await self._game()
        self._console.say(*rules_in_force(game, game.rules_for({}, game.usual_players)))

    async def _new_match(self) -> Ledger:
        game = await self._game()
        usual = ", ".join(usual_players(game, self._account.name))
        self._console.say(
            "Who plays? Put commas between them. A bot is bot:easy, bot:steady or bot:expert."
        )
        seats = await self._console.insist(
            f"Players, or Enter for {usual}:", lambda text: seats_typed(game, text or usual)
        )
        return await self.start(new_match(game, seats, await self._rules(game, len(seats))))

    async def open_table(self, presence: Presence, after: SharedTable | None) -> None:
        venue, visitor = presence
        game = await self._game()
        party = len(venue.party_of(after)) if after else 1 + len(venue.at_leisure(visitor))
        usual = min(max(game.usual_players, party), game.players[-1])

        def read(text: str) -> int:
            if (count := whole_number(text or str(usual))) is None or count not in game.players:
                raise Refusal(f"Type a number from {game.players[0]} to {game.players[-1]}.")
            return count

        players = await self._console.insist(
            f"How many players, bots included? Enter for {usual}:", read
        )
        venue.open_table(
            visitor, TablePlan(game, await self._rules(game, players), [None] * players), after
        )

    async def _rules(self, game: Game, players: int) -> Json:
        mixes, house_rules = self._account.mixes, game.engine.house_rules

        def read(text: str) -> Json:
            words = text.replace(", ", " ").split()
            named = " ".join(word for word in words if "=" not in word)
            if rule := house_rules.described().get(named.lower()):
                answers = [
                    f"{named}={str(choice).lower()}: {rule.answer(choice)}."
                    for choice in rule.choices
                ]
                raise Refusal(" ".join([rule.title, *(answers or [f"Type {named}=NUMBER."])]))
            rules = dict(mixes.named(game, named).sets(players)) if named else {}
            rules.update(house_rules.read_setting(word) for word in words if "=" in word)
            game.rules_for(rules, players)
            return rules

        self._console.say(
            *(f"{preset.title}: {preset.about}" for preset in mixes.presets(game).values()),
            f"Name one of those, or type house rules as NAME=VALUE: {listed(house_rules.described(), 'or')}.",
            "Type a rule's name alone to hear its choices.",
        )
        return await self._console.insist("House rules, or Enter for the usual ones:", read)

    async def _saved_match(self) -> Chosen:
        account, presence = self._account, self._account.presence
        own = await account.run_blocking(
            lambda: list(islice(account.saves.summaries(), _MOST_LISTED))
        )
        shared = dict(presence.venue.matches_of(presence.visitor)) if presence else {}
        found = sorted([*own, *shared.items()], key=lambda saved: saved[0], reverse=True)[
            :_MOST_LISTED
        ]
        if not found:
            self._console.say("There are no saved matches yet.")
            return None
        if len(found) == _MOST_LISTED:
            more = " The command parlour list shows them all." * (not account.is_guest)
            self._console.say(f"These are the latest {_MOST_LISTED}.{more}")
        choices = {str(number): self._described(*saved) for number, saved in enumerate(found, 1)}
        chosen = await self._console.choose("Which match?", {**choices, "back": "none of them"})
        if chosen == "back":
            return None
        file, summary = found[int(chosen) - 1]
        if presence and file in shared and not summary.winners:
            for table in presence.venue.tables_of(presence.visitor):
                if table.path == file.path:
                    await self._go_to(presence, table)
            return None
        ways = {"resume": "go on playing", "replay": "watch it"}
        if summary.winners or (
            summary.is_unfinished and await self._console.choose("What now?", ways) == "replay"
        ):
            return (await account.run_blocking(partial(read_log, file.path))).match
        return await self._resume(file)

    async def _example(self) -> Match | None:
        paths = bundled_replays()
        examples = await self._account.run_blocking(
            lambda: {name: read_log(path).match for name, path in paths.items()}
        )
        choices = {
            name: f"{match.game.title}, {match.step:,} actions" for name, match in examples.items()
        }
        return examples.get(
            await self._console.choose("Which replay?", {**choices, "back": "none of them"})
        )

    def _described(self, file: SavedFile, summary: Summary) -> str:
        if summary.fault:
            return f"{file.path.name} is damaged at {summary.fault}"
        you = self._account.you_in(summary)
        return f"{summary.title}, {summary.progress(you)}, {summary.standings(you)}, {when(file.modified_ns)}"
