"""Line mode's home, which is also a guest's lobby: choosing what to play or watch."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.core.text import counted
from parlour.plain.chosen import Chosen, start_match
from parlour.plain.console import Console
from parlour.plain.lesson import choose_lesson
from parlour.plain.new_match import choose_game, invite_by_turns, open_table, own_match
from parlour.plain.position import rules_in_force
from parlour.plain.practice import practise
from parlour.plain.records import tell_ratings, tell_records
from parlour.plain.table_commands import LeftTable, TableCommands
from parlour.play import lessons
from parlour.play.account import Account
from parlour.play.my_matches import MatchRow, RowText, in_order, own_rows, shared_rows, worded
from parlour.play.offers import OfferKind
from parlour.store.index import SavedFile
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.summary import Summary, when

_MOST_LISTED = 20
_MOST_OWN_ROWS = 9


class Entry(NamedTuple):
    meaning: str
    go: Callable[[], Awaitable[Chosen]]


class Menu:
    def __init__(self, console: Console, account: Account) -> None:
        self._console = console
        self._account = account

    async def choose(self, just_played: TableCommands | None) -> Chosen:
        """Lists the player's matches and the menu, and follows one choice. Raises Leave."""
        matches = worded(await self._my_matches())
        self._tell_matches(matches)
        entries = self._entries(matches)
        if just_played:
            entries |= self._endings(just_played)
        unlisted = self._unlisted(matches)
        # A guest's first Enter must not open a table for everyone.
        has_default = "continue" in entries or self._account.presence is None
        name = await self._console.choose(
            "Parlour. Type a number or a word, or quit.",
            {name: entry.meaning for name, entry in entries.items()},
            has_default=has_default,
            unlisted=unlisted,
        )
        return await (entries[name].go() if name in entries else unlisted[name]())

    def _entries(self, matches: list[RowText]) -> dict[str, Entry]:
        console = self._console
        account = self._account
        presence = account.presence
        entries = {}
        if matches:
            meaning = matches[0].line if len(matches) == 1 else "match 1"
            entries["continue"] = Entry(meaning, partial(self._open_row, matches[0].row))
        if presence:
            go = partial(open_table, console, account, presence)
            entries["open"] = Entry("open a table for the others", go)
        entries["new"] = Entry("start a match", self._new_match)
        entries["saved"] = Entry("resume or replay a saved match", self._saved_match)
        entries["replays"] = Entry("watch an example", self._example)
        entries["rules"] = Entry("how to play", self._tell_rules)
        entries["learn"] = Entry("a hands-on lesson", partial(choose_lesson, console, account))
        go = partial(practise, console, account)
        entries["puzzles"] = Entry("practise on set positions, or on your own mistakes", go)
        go = partial(tell_records, console, account)
        entries["records"] = Entry("wins, points and rivals", go)
        go = partial(tell_ratings, console, account)
        entries["rating"] = Entry("where you stand among the bots", go)
        if presence:
            go = partial(invite_by_turns, console, account, presence)
            entries["invite"] = Entry("start a match by turns with people, connected or not", go)
        return entries

    def _unlisted(self, matches: list[RowText]) -> dict[str, Callable[[], Awaitable[Chosen]]]:
        """The choices that the menu takes without numbering them."""
        unlisted: dict[str, Callable[[], Awaitable[Chosen]]] = {
            f"match {number}": partial(self._open_row, text.row)
            for number, text in enumerate(matches, 1)
        }
        for name in ("next", "continue"):
            unlisted[name] = self._most_pressing_match
        for name in ("matches", "menu", "help"):
            unlisted[name] = self._ask_again
        return unlisted

    def _endings(self, just_played: TableCommands) -> dict[str, Entry]:
        """What the table that has just been left still offers."""

        async def obey(command: str) -> Chosen:
            try:
                await just_played.obeys(command)
            except LeftTable as left:
                return (
                    await start_match(self._account, left.next_match) if left.next_match else None
                )
            return None

        meanings = just_played.listed()
        meanings[OfferKind.REMATCH] = "play the same game again"
        del meanings[OfferKind.LEAVE]
        return {name: Entry(meaning, partial(obey, name)) for name, meaning in meanings.items()}

    async def _ask_again(self) -> None:
        pass

    # My matches

    async def _my_matches(self) -> list[MatchRow]:
        account = self._account
        rows = await account.run_blocking(partial(own_rows, account))
        if presence := account.presence:
            rows += shared_rows(presence.venue, presence.visitor.login, account.mixes)
        return in_order(rows)

    def _tell_matches(self, matches: list[RowText]) -> None:
        """Lists every shared match, and the latest of the player's own."""
        if len(matches) < 2:
            return
        own = [text for text in matches if text.row.table is None]
        left_out = own[_MOST_OWN_ROWS:]
        self._console.say("Your matches. Type match and a number to open one.")
        for number, text in enumerate(matches, 1):
            if text not in left_out:
                self._console.say(f"Match {number}, {text.line}.")
        if left_out:
            older = counted(len(left_out), "older match", "older matches")
            self._console.say(f"Type saved for {older}.")

    async def _most_pressing_match(self) -> Chosen:
        rows = await self._my_matches()
        if not rows:
            raise Refusal("You have no unfinished match.")
        return await self._open_row(rows[0])

    async def _open_row(self, row: MatchRow) -> Chosen:
        account = self._account
        if row.table is None or account.presence is None:
            return await account.run_blocking(partial(account.resume, row.path))
        account.presence.venue.open_match(account.presence.visitor, row.table)
        return None

    # The other entries

    async def _new_match(self) -> Ledger:
        return await start_match(self._account, await own_match(self._console, self._account))

    async def _tell_rules(self) -> None:
        game = await choose_game(self._console)
        self._console.say(*rules_in_force(game, game.rules_for({}, game.usual_players)))

    async def _saved_match(self) -> Chosen:
        account = self._account
        presence = account.presence
        saved: dict[SavedFile, Summary] = await account.run_blocking(
            lambda: dict(islice(account.saves.summaries(), _MOST_LISTED))
        )
        if presence:
            saved.update(presence.venue.matches_of(presence.visitor))
        file = await self._choose_file(saved)
        if file is None:
            return None

        summary = saved[file]
        if presence and summary.is_unfinished and file.path.parent == presence.venue.saves.folder:
            # Its log holds everyone's cards, so it opens only at its table.
            for table in presence.venue.tables_of(presence.visitor):
                if table.path == file.path:
                    presence.venue.move(presence.visitor, table)
            return None
        ways = {"resume": "go on playing", "replay": "watch it"}
        is_for_watching = summary.is_over
        if summary.is_unfinished:
            is_for_watching = await self._console.choose("What now?", ways) == "replay"
        if is_for_watching:
            return (await account.run_blocking(partial(read_log, file.path))).match
        return await account.run_blocking(partial(account.resume, file.path))

    async def _choose_file(self, saved: dict[SavedFile, Summary]) -> SavedFile | None:
        files = sorted(saved, reverse=True)[:_MOST_LISTED]
        if not files:
            self._console.say("There are no saved matches yet.")
            return None
        if len(files) == _MOST_LISTED:
            self._console.say(f"These are the latest {_MOST_LISTED}.")
            if not self._account.is_guest:
                self._console.say("The command parlour list shows them all.")
        numbered = {str(number): file for number, file in enumerate(files, 1)}
        choices = {number: self._described(file, saved[file]) for number, file in numbered.items()}
        chosen = await self._console.choose("Which match?", {**choices, "back": "none of them"})
        return numbered.get(chosen)

    def _described(self, file: SavedFile, summary: Summary) -> str:
        if summary.fault:
            return f"{file.path.name} is damaged at {summary.fault}"
        you = self._account.you_in(summary)
        title = summary.title_among(self._account.mixes)
        parts = [title, summary.progress(you), summary.standings(you), when(file.modified_ns)]
        return ", ".join(parts)

    async def _example(self) -> Match | None:
        examples = await self._account.run_blocking(lessons.examples)
        choices = {
            name: f"{match.game.title}, {match.step:,} actions" for name, match in examples.items()
        }
        chosen = await self._console.choose("Which replay?", {**choices, "back": "none of them"})
        return examples.get(chosen)
