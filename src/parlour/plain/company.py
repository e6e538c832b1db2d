"""The house in line mode: its news, told as it happens, and the commands that work at every prompt."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from parlour.core.errors import ParlourError, Refusal, unknown
from parlour.core.text import listed, person
from parlour.plain.console import Console, split_command, whole_number
from parlour.play import standings
from parlour.play.account import Account, Presence
from parlour.play.fair_play import account_of_the_shuffle, sealed
from parlour.play.gathering import Gathering
from parlour.play.shared_table import Nudge, SharedTable
from parlour.play.table import SERVER_NOT_SAVED
from parlour.play.visitor import CHEERS, Place, Said

_COMMANDS = {
    "say WORDS": "talk to those in the lobby, or at your table",
    "cheer, or cheer NUMBER": "send a ready-made cheer",
    "mute": "stop hearing the talk, or hear it again",
    "who": "who is here, and the tables",
    "join, or join NAME": "sit down at a table, ask for a bot's seat, or take your own seat back",
    "watch NAME": "watch their table",
    "agree, or decline": "answer an invitation, or a latecomer",
    "nudge": "ring for whoever is holding the table up",
    "stand-in": "let a bot play for someone who is away or idle",
    "lobby": "leave the table for now",
    "family": "the family's records",
    "fair": "how to check the shuffle",
    "name WORDS, password, key TEXT": "change what you are called, get a new password, or add a public key",
}
WELCOME = "At any prompt: say and some words to talk, who to hear who is here, and party for more."


class Moved(Exception):
    """The guest is somewhere else now, so whatever they were being asked no longer matters."""


class Company:
    def __init__(self, console: Console, account: Account, presence: Presence) -> None:
        self._console, self._account, (self._venue, self._visitor) = console, account, presence
        self.place: Place | None = None
        """Where the guest has been told that they are."""
        self._heard: Said | None = next(reversed(self._venue.talk), None)
        self._facts: dict[str, str] = {}
        self._rung: Nudge | None = None

    @property
    def _table(self) -> SharedTable:
        if not isinstance(self.place, SharedTable):
            raise Refusal("You are not at a match.")
        return self.place

    def tell_news(self) -> None:
        if self._visitor.place is not self.place:
            raise Moved
        talk = [
            said
            for said in self._venue.talk_for(self._visitor)
            if not self._heard or said.at > self._heard.at
        ]
        self._heard = talk[-1] if talk else self._heard
        if self._account.settings_file.settings.chat:
            self._console.say(
                *(
                    f"{said.name} says: {said.text}"
                    for said in talk
                    if said.login != self._visitor.login
                )
            )
        facts, before = dict(self._what_is_so()), self._facts
        self._facts = facts
        self._console.say(
            *(ending for fact, ending in before.items() if ending and fact not in facts)
        )
        self._console.say(*(fact for fact in facts if fact not in before))
        if isinstance(table := self.place, SharedTable):
            nudge = table.nudges.get(table.owners.get(self._visitor.login, -1))
            if nudge and nudge is not self._rung:
                self._rung = nudge
                self._console.write("\a")
                self._console.say(f"{nudge.by} is ringing for you.")

    def arrive(self) -> None:
        self.place = self._visitor.place
        self._facts = {}

    def _what_is_so(self) -> Iterator[tuple[str, str]]:
        """Each fact is told once, and so is the sentence beside it when it stops being true."""
        venue, visitor, place = self._venue, self._visitor, self.place
        if invitation := venue.invitation_for(visitor):
            yield (
                f"{invitation.guests[0].name} invites you to {invitation.game.title}. Type agree, or decline.",
                "",
            )
        if isinstance(place, SharedTable):
            yield from self._at_the_table(place)
        elif isinstance(place, Gathering):
            yield from (
                (f"{one.name} is at the table.", f"{one.name} has got up.")
                for one in place.guests
                if one is not visitor
            )
            if not place.missing and visitor in place.guests[:1]:
                yield "Everyone is here. Type deal.", ""
        else:
            yield from (
                (f"{other.name} is here.", f"{other.name} has gone.")
                for other in venue.others(visitor)
            )
            for one in venue.gatherings:
                if one.free_seats and one is not invitation:
                    yield (
                        f"{one.guests[0].name} has a table of {one.game.title}. Type join {one.guests[0].name}.",
                        "",
                    )

    def _at_the_table(self, table: SharedTable) -> Iterator[tuple[str, str]]:
        own = table.owners.get(self._visitor.login)
        if table.trouble:
            yield SERVER_NOT_SAVED, ""
        if own in table.stand_ins:
            yield "A bot is playing for you. Type join to take your seat back.", ""
        for seat in set(table.owners.values()) - {own} if not table.match.is_over else ():
            name = table.name(seat)
            if seat in table.away:
                yield f"{name} is away.", f"{name} is back."
            elif table.is_idle(seat):
                yield f"{name} is idle." + " Type nudge to ring for them." * (own is not None), ""
            if seat in table.stand_ins:
                yield f"A bot is standing in for {name}.", ""
            elif seat in table.awaited and table.may_stand_in_for(seat) and own is not None:
                yield f"Type stand-in to let a bot play for {name}.", ""
        if (request := table.request) and own is not None:
            yield (
                f"{request.visitor.name} would like {table.name(request.seat)}'s seat. Type agree, or decline.",
                "",
            )

    async def obeys(self, line: str) -> bool:
        if self.place:
            self.place.touch(self._visitor)
        verb, rest = split_command(line)
        command: Callable[[str], Awaitable[list[str]]] | None = getattr(
            self, f"do_{verb.replace('-', '_')}", None
        )
        if verb in ("help", "?"):
            self._console.say(WELCOME)
        if command is None or (verb == "name" and not rest):
            return False
        try:
            self._console.say(*await command(rest))
        except ParlourError as error:
            self._console.say(self._account.explain(error))
        return True

    async def do_party(self, _: str) -> list[str]:
        return [f"{typed}: {does}." for typed, does in _COMMANDS.items()]

    async def do_say(self, words: str) -> list[str]:
        self._venue.say(self._visitor, words)
        return ["Said." if words else "Type say and then your words."]

    async def do_cheer(self, which: str) -> list[str]:
        number = whole_number(which or "1")
        if number is None or not 1 <= number <= len(CHEERS):
            return [", ".join(f"{at}: {cheer[2:]}" for at, cheer in enumerate(CHEERS, 1))]
        self._venue.say(self._visitor, CHEERS[number - 1])
        return [f"You cheer: {CHEERS[number - 1][2:]}"]

    async def do_mute(self, _: str) -> list[str]:
        stored = self._account.settings_file
        stored.change(chat=not stored.settings.chat)
        return [
            "You hear the talk again."
            if stored.settings.chat
            else "The talk is muted. Type mute to hear it again."
        ]

    async def do_who(self, _: str) -> list[str]:
        venue = self._venue
        others = listed(map(venue.doing, venue.others(self._visitor)))
        tables = [
            f"{venue.describe(table, self._visitor)}." for table in venue.tables if table.present
        ]
        return [f"Also here: {others}." if others else "Nobody else is here.", *tables]

    def _place_of(self, name: str) -> Place | None:
        others = self._venue.others(self._visitor)
        for other in others:
            if person(name) in (person(other.name), other.login):
                return other.place
        raise Refusal(
            f"Sorry, {unknown('person', name, (one.name for one in others))}."
            if others
            else "Nobody else is here."
        )

    async def do_join(self, name: str) -> list[str]:
        venue, visitor = self._venue, self._visitor
        filling = [one for one in venue.gatherings if one.free_seats]
        place = (
            self._place_of(name)
            if name
            else self.place or venue.invitation_for(visitor) or next(iter(filling), None)
        )
        if isinstance(place, Gathering):
            venue.sit_down(visitor, place)
        elif not isinstance(place, SharedTable):
            raise Refusal("There is no table to join. Type open at the menu to start one.")
        elif visitor.login in place.owners:
            venue.move(visitor, place)
            place.attend(visitor)
        else:
            venue.check_room_for_a_table(visitor)
            seat = place.seats_open_to(visitor)[0]
            venue.move(visitor, place)
            place.ask_for_seat(visitor, seat)
            return [
                f"You have asked for {place.name(seat)}'s seat. It is yours once the players agree."
            ]
        return []

    async def do_watch(self, name: str) -> list[str]:
        place = (
            self._place_of(name)
            if name
            else next((table for table in self._venue.tables if table.present), None)
        )
        if not isinstance(place, SharedTable):
            raise Refusal("No match is being played there.")
        self._venue.move(self._visitor, place)
        return []

    async def do_agree(self, _: str) -> list[str]:
        self._venue.answer(self._visitor, agreed=True)
        return []

    async def do_decline(self, _: str) -> list[str]:
        self._venue.answer(self._visitor, agreed=False)
        return ["Declined."]

    async def do_nudge(self, _: str) -> list[str]:
        return [f"You rang for {listed(map(self._table.name, self._table.nudge(self._visitor)))}."]

    async def do_stand_in(self, _: str) -> list[str]:
        table = self._table
        seats = [seat for seat in table.awaited if table.may_stand_in_for(seat)]
        if not seats or self._visitor.login not in table.owners:
            raise Refusal(
                "A player can ask for a stand-in once someone who is away, or long idle, holds the table up."
            )
        table.set_stand_in(seats[0], wanted=True)
        return []

    async def do_lobby(self, _: str) -> list[str]:
        self._venue.move(self._visitor, None)
        self._venue.announce()
        if self._visitor.is_busy:
            raise Moved
        return [] if self.place else ["You are in the lobby."]

    async def do_family(self, _: str) -> list[str]:
        return [
            f"{one.name}: tonight {one.tonight.won} of {one.tonight.played}, all time {one.all_time}. "
            + "".join(f"{label}, {figure}. " for label, figure in standings.figures(one))
            for one in standings.standings(self._venue.finished)
        ] or ["No match has been finished together yet."]

    async def do_fair(self, _: str) -> list[str]:
        place = self.place
        told = (
            sealed(place.seed_hash)
            if isinstance(place, Gathering)
            else account_of_the_shuffle(self._table.match)
        )
        return told.split("\n")

    async def do_name(self, name: str) -> list[str]:
        if login := self._account.login:
            await self._account.run_blocking(partial(login.rename, name))
            self._venue.rename(self._visitor, name)
        return [f"From your next match on, you are {self._visitor.name}."]

    async def do_password(self, words: str) -> list[str]:
        if not words or self._account.login is None:
            return [
                "Type password new to have one made up, or password and a few words of your own."
            ]
        change = partial(
            self._account.login.change_password, None if words.lower() == "new" else words
        )
        return [
            f"From now on, your password is: {(await self._account.run_blocking(change)).replace('-', ' ')}"
        ]

    async def do_key(self, text: str) -> list[str]:
        login = self._account.login
        return (
            [f"Added: {await self._account.run_blocking(partial(login.add_key, text))}"]
            if login
            else []
        )
