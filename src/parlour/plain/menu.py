"""Plain mode's home: choosing what to play or watch."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TypeVar

from parlour.core.engine import Json
from parlour.core.errors import ParlourError
from parlour.core.header import Seat
from parlour.core.manifest import Game
from parlour.core.match import Match, new_match
from parlour.core.text import capitalised, listed
from parlour.games import GAMES
from parlour.plain.console import Console, RunawayInput
from parlour.plain.position import rules_in_force
from parlour.play.seating import seats_for, usual_players
from parlour.store.folders import bundled_replays
from parlour.store.index import SavedFile
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from parlour.store.summary import Summary, when

_MOST_LISTED = 20
T = TypeVar("T")


class Menu:
    def __init__(self, console: Console, saves: Saves, own_name: str) -> None:
        self._console, self._saves, self._own_name = console, saves, own_name

    def choose(self) -> Ledger | Match | BadLog | None:
        """Something to play, watch or salvage, or None to ask again. Raises Leave."""
        latest = self._saves.latest(unfinished=True)
        choices = {
            **({"continue": _described(*latest)} if latest else {}),
            "new": "start a match",
            "saved": "resume or replay a saved match",
            "replays": "watch an example",
            "rules": "how to play",
        }
        match self._console.choose("Parlour. Type a number or a word, or quit.", choices):
            case "continue" if latest:
                return self._resume(latest[0].path)
            case "new":
                return self._new_match()
            case "saved":
                return self._saved_match()
            case "replays":
                return self._example()
        game = self._game()
        self._console.say(*rules_in_force(game, game.rules_for({}, game.usual_players)))
        return None

    def _game(self) -> Game:
        games = {name: f"for {game.players[0]} to {game.players[-1]} players" for name, game in GAMES.items()}
        return GAMES[self._console.choose("Which game?", games)]

    def _new_match(self) -> Ledger:
        game = self._game()
        usual = usual_players(game, self._own_name)

        def seats(text: str) -> list[Seat]:
            found = seats_for(text.split(",") if text else usual)
            game.rules_for({}, len(found))
            return found

        self._console.say("Who plays? Put commas between them. A bot is bot:easy, bot:steady or bot:expert.")
        seated = self._insist(f"Players, or Enter for {', '.join(usual)}:", seats)
        self._console.say(
            f"House rules are typed as NAME=VALUE: {listed(game.engine.house_rules.described(), 'or')}. "
            f"Or name a preset: {listed(game.presets, 'or')}."
        )
        match = self._insist(
            "House rules, or Enter for the usual ones:",
            lambda text: new_match(game, seated, _rules(game, text, len(seated))),
        )
        return Ledger.start(match, self._saves)

    def _insist(self, prompt: str, read: Callable[[str], T]) -> T:
        while True:
            try:
                return read(self._console.ask(prompt))
            except RunawayInput:
                raise
            except ParlourError as error:
                self._console.say(f"{capitalised(str(error))}.")

    def _saved_match(self) -> Ledger | Match | BadLog | None:
        found: dict[str, tuple[SavedFile, Summary]] = {}
        for file, summary in islice(self._saves.summaries(), _MOST_LISTED):
            name = file.path.name.lower()
            found[file.location if name in found else name] = file, summary
        if not found:
            self._console.say("There are no saved matches yet.")
            return None
        if len(found) == _MOST_LISTED:
            self._console.say(f"These are the latest {_MOST_LISTED}. The command parlour list shows them all.")
        choices = {name: _described(*saved) for name, saved in found.items()}
        chosen = self._console.choose("Which match?", {**choices, "back": "none of them"})
        if chosen == "back":
            return None
        file, summary = found[chosen]
        ways = {"resume": "go on playing", "replay": "watch it"}
        if summary.winners or (summary.is_unfinished and self._console.choose("What now?", ways) == "replay"):
            return read_log(file.path).match
        return self._resume(file.path)

    def _resume(self, path: Path) -> Ledger | BadLog:
        try:
            return Ledger.resume(path, self._saves)
        except BadLog as damage:
            if not damage.has_header:
                raise
            return damage

    def _example(self) -> Match | None:
        examples = {name: read_log(path).match for name, path in bundled_replays().items()}
        choices = {name: f"{match.game.title}, {match.step:,} actions" for name, match in examples.items()}
        return examples.get(self._console.choose("Which replay?", {**choices, "back": "none of them"}))


def _rules(game: Game, text: str, players: int) -> Json:
    rules: Json = {}
    for word in text.lower().replace(", ", " ").split():
        rules.update(
            game.presets[word].sets(players) if word in game.presets else [game.engine.house_rules.read_setting(word)]
        )
    return rules


def _described(file: SavedFile, summary: Summary) -> str:
    if summary.fault:
        return f"damaged at {summary.fault}"
    return f"{summary.title}, {summary.progress()}, {summary.standings()}, {when(file.modified_ns)}"
