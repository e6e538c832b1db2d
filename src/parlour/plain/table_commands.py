"""A table's offers as typed commands: the same things that the full screen has in its menu."""

from collections.abc import Awaitable, Callable, Sequence

from parlour.core.errors import Refusal, unknown
from parlour.core.match import Match
from parlour.core.text import capitalised, counted, person
from parlour.core.voice import Voice
from parlour.plain.console import Console, split_command, whole_number
from parlour.plain.dialect import spoken
from parlour.plain.transcript import step_told
from parlour.play.account import Account
from parlour.play.fair_play import account_of_the_shuffle
from parlour.play.offers import Confirmation, OfferKind, TableOffer
from parlour.play.participant import Participant
from parlour.play.playhead import playhead_for
from parlour.play.seating import rematch
from parlour.store.summary import when
from parlour.store.talk import Said

_REMARKS_A_PAGE = 15
_KINDS = {kind.value: kind for kind in OfferKind}
_OTHER_SPELLINGS = {
    "finish-here": OfferKind.FINISH,
    "next-match": OfferKind.NEXT_MATCH,
    "same-deals": OfferKind.SAME_DEALS,
    "play-again": OfferKind.REMATCH,
    "rematch": OfferKind.REMATCH,
    "ring": OfferKind.NUDGE,
    "home": OfferKind.LEAVE,
}


class LeftTable(Exception):
    """The player has left a table of their own, for the menu or for a new match."""

    def __init__(self, next_match: Match | None = None) -> None:
        self.next_match = next_match


class TableCommands:
    def __init__(self, console: Console, account: Account, me: Participant) -> None:
        self._console = console
        self._account = account
        self._me = me
        self._openers: dict[OfferKind, Callable[[str], Awaitable[None]]] = {
            OfferKind.REPLAY: lambda _: self._look_back(None),
            OfferKind.REVIEW: lambda _: self._look_back("review"),
            OfferKind.SAME_DEALS: lambda _: self._look_back("same"),
            OfferKind.RECAP: self._step_through_recap,
            OfferKind.NOTE: self._note,
            OfferKind.TALK: self._read_talk,
            OfferKind.FAIR_PLAY: self._fair_play,
            OfferKind.ANOTHER_GAME: self._another_game,
            OfferKind.REMATCH: self._own_rematch,
            OfferKind.LEAVE: self._go_home,
        }
        """What line mode does for each offer that opens something of the front end's own."""

    @property
    def _voice(self) -> Voice:
        return spoken(self._me.table.match.header.names, self._me.seat)

    def listed(self) -> dict[str, str]:
        """The title of each offer, by the command for it."""
        offers = self._me.offers()
        return {self._command_for(offer, offers): offer.title for offer in offers}

    @staticmethod
    def every_word() -> list[str]:
        """Every command for an offer, whether or not it is on offer now."""
        return [*_KINDS, *_OTHER_SPELLINGS]

    def _command_for(self, offer: TableOffer, offers: Sequence[TableOffer]) -> str:
        """The offer's word, and a name after it where the word alone would not say which."""
        alike = [other for other in offers if other.kind is offer.kind]
        if offer.seat is None or len(alike) == 1:
            return offer.kind.value
        return f"{offer.kind.value} {self._voice.names[offer.seat]}"

    async def obeys(self, line: str) -> bool:
        """Performs the offer that a line names. False if it names none. Raises a Refusal."""
        verb, rest = split_command(line)
        second, after_second = split_command(rest)
        spellings = _KINDS | _OTHER_SPELLINGS
        if f"{verb}-{second}" in spellings:
            verb = f"{verb}-{second}"
            rest = after_second
        if verb not in spellings:
            return False

        offer = self._me.offer(spellings[verb])
        if offer.seat is not None and rest:
            offer = self._me.offer(offer.kind, self._seat_called(rest))
        if offer.needs_front_end:
            await self._openers[offer.kind](rest)
        elif offer.confirmation is None or await self._is_sure(offer.confirmation):
            sentence = self._me.perform(offer)
            if sentence:
                self._console.say(sentence)
        return True

    def _seat_called(self, name: str) -> int:
        names = self._voice.names
        for seat, known in enumerate(names):
            if person(known) == person(name).removeprefix("for "):
                return seat
        raise Refusal(f"Sorry, {unknown('player', name, names)}.")

    async def _is_sure(self, confirmation: Confirmation) -> bool:
        question = f"{confirmation.heading} {confirmation.message}"
        answers = {"no": confirmation.no, "yes": confirmation.yes}
        if await self._console.choose(question, answers) == "yes":
            return True
        self._console.say("Nothing has changed.")
        return False

    async def _look_back(self, first_command: str | None) -> None:
        from parlour.plain.replay import Replay

        table = self._me.table
        head = playhead_for(self._account, table.match, table)
        new_match = await Replay(self._console, head, self._account).watch(first_command)
        if new_match is not None:
            raise LeftTable(new_match)
        self._console.say("You are back at the table.")

    async def _step_through_recap(self, _: str) -> None:
        recap = self._me.recap()
        assert recap is not None
        moves = counted(len(recap.steps), "move")
        self._console.say(f"{recap.heading}: {moves}. Press Enter for each, or type all, or done.")
        is_stepping = True
        for number, step in enumerate(recap.steps):
            if is_stepping and number:
                answer = (await self._console.ask(f"{number} of {len(recap.steps)}>")).lower()
                if answer not in ("", "next", "n", "all"):
                    if answer != "done":
                        self._console.say("That only ended the recap, so type it again.")
                    break
                is_stepping = answer != "all"
            self._console.say(*step_told(recap.match, step, self._voice))
            await self._console.breathe()
        self._console.say("You are back at the table.")

    async def _note(self, words: str) -> None:
        if words:
            self._me.set_note("" if words.lower() == "clear" else words)
        if self._me.note:
            self._console.say(f"Your private note: {self._me.note}")
        else:
            self._console.say("You have no note. Type note and some words; nobody else sees them.")
        if self._me.note and not words:
            self._console.say("Type note and some words to replace it, or note clear.")

    async def _read_talk(self, page: str) -> None:
        talk = list(self._me.table.notes.talk)
        if not talk:
            self._console.say("Nothing has been said at this table.")
            return
        pages_back = whole_number(page or "1")
        if not pages_back or (pages_back - 1) * _REMARKS_A_PAGE >= len(talk):
            raise Refusal("There is no such page of the talk. Type talk for the latest.")
        end = len(talk) - (pages_back - 1) * _REMARKS_A_PAGE
        start = max(end - _REMARKS_A_PAGE, 0)
        unread = self._me.unread_talk()
        for said in talk[start:end]:
            self._console.say(kept_remark_line(said, is_unread=said in unread))
        self._me.mark_talk_read()
        if start:
            self._console.say(f"Type talk {pages_back + 1} for what was said before that.")

    async def _fair_play(self, _: str) -> None:
        self._console.say(*account_of_the_shuffle(self._me.table.match).split("\n"))

    async def _another_game(self, _: str) -> None:
        from parlour.plain.new_match import open_table
        from parlour.play.shared_table import SharedTable

        table = self._me.table
        assert isinstance(table, SharedTable) and self._account.presence is not None
        await open_table(self._console, self._account, self._account.presence, after=table)

    async def _own_rematch(self, _: str) -> None:
        raise LeftTable(rematch(self._me.table.match))

    async def _go_home(self, _: str) -> None:
        raise LeftTable


def kept_remark_line(said: Said, *, is_unread: bool) -> str:
    """A remark with the time at which it was made."""
    moment = when(int(said.at * 1e9))
    return f"New, {moment}. {said}" if is_unread else f"{capitalised(moment)}. {said}"
