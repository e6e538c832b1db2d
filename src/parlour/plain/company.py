"""The venue in line mode: its news, told as it happens, and the commands for every prompt."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from parlour.core.errors import ParlourError, Refusal, unknown
from parlour.core.text import listed, person
from parlour.plain.console import Console, explained, split_command, whole_number
from parlour.plain.news import News, NewsItem
from parlour.play import new_tables, standings
from parlour.play.account import Account, Login, Presence
from parlour.play.fair_play import account_of_the_shuffle, sealed
from parlour.play.gathering import Gathering
from parlour.play.my_matches import Urgency, shared_rows, worded
from parlour.play.questions import notices_for, question_for
from parlour.play.seat_changes import ask_for_seat, seats_open_to
from parlour.play.shared_table import SharedTable
from parlour.play.status import NoticeKind
from parlour.play.visitor import CHEERS, Place
from parlour.store.talk import Said

_COMMANDS = {
    "say WORDS": "talk to those in the lobby, or at your table",
    "cheer, or cheer NUMBER": "send a ready-made cheer",
    "mute": "stop hearing the talk, or hear it again",
    "who": "who is here, and the tables",
    "join, or join NAME": "sit down at a table, ask for a bot's seat, or take your own seat back",
    "watch NAME": "watch their table",
    "agree, or decline": "answer an invitation, a latecomer, or a wish to finish",
    "menu": "at a table, all that you can do there now",
    "lobby": "leave the table for now",
    "family": "the family's records",
    "fair": "how to check the shuffle",
    "notify on, or notify off": "whether to be sent word when it is your turn",
    "name WORDS": "change what you are called",
    "password": "get a new password",
    "key TEXT": "add a public key",
}
WELCOME = "At any prompt: say and some words to talk, who to hear who is here, and party for more."


class Moved(Exception):
    """The guest is somewhere else now, so whatever they were being asked no longer matters."""


class Company:
    """Each command is the method called `do_` and its name. It returns the lines to say."""

    def __init__(self, console: Console, account: Account, presence: Presence) -> None:
        self._console = console
        self._account = account
        self._presence = presence
        self._venue = presence.venue
        self._visitor = presence.visitor
        self.place: Place | None = None
        """Where the guest has been told that they are."""
        self._last_heard = 0
        """The number of the last remark that was told, in that place."""
        self._news = News(console)

    def arrive(self) -> None:
        """Starts on the place where the guest now is. Each place tells its own arrival."""
        self.place = self._visitor.place
        talk = self._venue.talk_for(self._visitor)
        self._last_heard = talk[-1].number if talk else 0
        self._news.start_afresh(known=self._waiting_matches())
        self._console.say(*self._visitor.take_messages())

    def tell_news(self) -> None:
        """Raises Moved if the guest is no longer where they think."""
        if self._visitor.place is not self.place:
            raise Moved
        self._console.say(*self._visitor.take_messages())
        self._tell_the_talk()
        self._news.tell([*self._notices(), *self._who_is_here(), *self._waiting_matches()])

    def _tell_the_talk(self) -> None:
        is_heard = self._account.settings_file.settings.chat
        for said in list(self._venue.talk_for(self._visitor)):
            if said.number <= self._last_heard:
                continue
            self._last_heard = said.number
            if not said.login or (is_heard and said.login != self._visitor.login):
                self._console.say(remark_line(said))

    def _notices(self) -> Iterator[NewsItem]:
        for notice in notices_for(self._presence):
            if notice.kind is NoticeKind.RUNG:
                yield NewsItem(notice.sentence, rung_at=notice.at)
            else:
                yield NewsItem(f"{notice.sentence} Type agree, or decline.")

    def _who_is_here(self) -> Iterator[NewsItem]:
        venue = self._venue
        visitor = self._visitor
        if isinstance(self.place, Gathering):
            for one in self.place.guests:
                if one is not visitor:
                    yield NewsItem(f"{one.name} is at the table.", f"{one.name} has got up.")
            if not self.place.missing and visitor in self.place.guests[:1]:
                who = "Every seat is taken or kept" if self.place.invited else "Everyone is here"
                yield NewsItem(f"{who}. Type deal.")
        elif self.place is None:
            for other in venue.others(visitor):
                yield NewsItem(f"{other.name} is here.", f"{other.name} has gone.")
            for gathering in venue.gatherings:
                if gathering.free_seats and visitor.login not in gathering.invited:
                    name = gathering.guests[0].name
                    yield NewsItem(
                        f"{name} has a table of {gathering.game.title}. Type join {name}."
                    )

    def _waiting_matches(self) -> Iterator[NewsItem]:
        """The guest's other matches that need them."""
        for text in worded(shared_rows(self._venue, self._visitor.login)):
            if text.row.urgency is not Urgency.THEIR_TURN and text.row.table is not self.place:
                yield NewsItem(f"{text.heading}: {text.state}. Type next to go there.")

    async def obeys(self, line: str) -> bool:
        if self.place:
            self.place.touch(self._visitor)
        verb, rest = split_command(line)
        if verb in ("help", "?"):
            self._console.say(WELCOME)
        command: Callable[[str], Awaitable[list[str]]] | None = getattr(self, f"do_{verb}", None)
        # Alone, "name" is more likely the start of some menu's choice.
        if command is None or (verb == "name" and not rest):
            return False
        try:
            self._console.say(*await command(rest))
        except ParlourError as error:
            self._console.say(self._account.explain(error))
        return True

    async def do_party(self, _: str) -> list[str]:
        return explained(_COMMANDS)

    async def do_say(self, words: str) -> list[str]:
        self._venue.say(self._visitor, words)
        return ["Said." if words else "Type say and then your words."]

    async def do_cheer(self, which: str) -> list[str]:
        words = [cheer.partition(" ")[2] for cheer in CHEERS]
        number = whole_number(which or "1")
        if number is None or not 1 <= number <= len(CHEERS):
            return [", ".join(f"{at}: {cheer}" for at, cheer in enumerate(words, 1))]
        self._venue.say(self._visitor, CHEERS[number - 1])
        return [f"You cheer: {words[number - 1]}"]

    async def do_mute(self, _: str) -> list[str]:
        stored = self._account.settings_file
        stored.change(chat=not stored.settings.chat)
        if stored.settings.chat:
            return ["You hear the talk again."]
        return ["The talk is muted. Type mute to hear it again."]

    async def do_who(self, _: str) -> list[str]:
        venue = self._venue
        others = listed(map(venue.doing, venue.others(self._visitor)))
        in_play = [table for table in venue.tables if table.present]
        return [
            f"Also here: {others}." if others else "Nobody else is here.",
            *(f"{venue.describe(table, self._visitor)}." for table in in_play),
        ]

    def _place_of(self, name: str) -> Place | None:
        others = self._venue.others(self._visitor)
        if not others:
            raise Refusal("Nobody else is here.")
        for other in others:
            if person(name) in (person(other.name), other.login):
                return other.place
        raise Refusal(f"Sorry, {unknown('person', name, (one.name for one in others))}.")

    def _likeliest_place_to_join(self) -> Place | None:
        filling = [one for one in self._venue.gatherings if one.free_seats]
        invitation = new_tables.invitation_for(self._venue, self._visitor)
        return self.place or invitation or next(iter(filling), None)

    async def do_join(self, name: str) -> list[str]:
        venue = self._venue
        visitor = self._visitor
        place = self._place_of(name) if name else self._likeliest_place_to_join()
        if isinstance(place, Gathering):
            new_tables.sit_down(venue, visitor, place)
            return []
        if not isinstance(place, SharedTable):
            raise Refusal("There is no table to join. Type open at the menu to start one.")
        if visitor.login in place.owners:
            venue.move(visitor, place)
            place.attend(visitor)
            return []
        return [ask_for_seat(venue, visitor, place, seats_open_to(visitor, place)[0])]

    async def do_watch(self, name: str) -> list[str]:
        in_play = [table for table in self._venue.tables if table.present]
        place = self._place_of(name) if name else next(iter(in_play), None)
        if not isinstance(place, SharedTable):
            raise Refusal("No match is being played there.")
        self._venue.move(self._visitor, place)
        return []

    async def do_agree(self, _: str) -> list[str]:
        question = question_for(self._presence)
        if question is None:
            raise Refusal("Nobody is waiting for your answer.")
        question.agree()
        return ["Agreed."]

    async def do_decline(self, _: str) -> list[str]:
        question = question_for(self._presence)
        if question is None:
            raise Refusal("Nobody is waiting for your answer.")
        question.decline()
        return ["Declined."]

    async def do_lobby(self, _: str) -> list[str]:
        self._venue.move(self._visitor, None)
        if self._visitor.is_busy:
            raise Moved
        return [] if self.place else ["You are in the lobby."]

    async def do_family(self, _: str) -> list[str]:
        lines = []
        for one in standings.standings(self._venue.finished):
            tonight = f"tonight {one.tonight.won} of {one.tonight.played}"
            figures = [f"{label}, {figure}." for label, figure in standings.figures(one)]
            lines.append(" ".join([f"{one.name}: {tonight}, all time {one.all_time}.", *figures]))
        return lines or ["No match has been finished together yet."]

    async def do_fair(self, _: str) -> list[str]:
        if isinstance(self.place, Gathering):
            return sealed(self.place.seed_hash).split("\n")
        if isinstance(self.place, SharedTable):
            return account_of_the_shuffle(self.place.match).split("\n")
        raise Refusal("You are not at a shared table.")

    @property
    def _login(self) -> Login:
        if self._account.login is None:
            raise Refusal("Only a guest has a login to change.")
        return self._account.login

    async def do_notify(self, switch: str) -> list[str]:
        login = self._login
        if login.is_notified is None:
            return ["The host has not set up a way to tell you when it is your turn."]
        if switch.lower() in ("on", "off"):
            await self._account.run_blocking(partial(login.set_notified, switch.lower() == "on"))
        if login.is_notified:
            return ["You are sent word when it is your turn. Type notify off to stop that."]
        return ["You are not sent word of your turn. Type notify on to have it again."]

    async def do_name(self, name: str) -> list[str]:
        await self._account.run_blocking(partial(self._login.rename, name))
        self._venue.rename(self._visitor, name)
        return [f"From your next match on, you are {self._visitor.name}."]

    async def do_password(self, words: str) -> list[str]:
        if not words:
            return [
                "Type password new to have one made up, or password and a few words of your own."
            ]
        chosen = None if words.lower() == "new" else words
        password = await self._account.run_blocking(partial(self._login.change_password, chosen))
        return [f"From now on, your password is: {password.replace('-', ' ')}"]

    async def do_key(self, text: str) -> list[str]:
        fingerprint = await self._account.run_blocking(partial(self._login.add_key, text))
        return [f"Added: {fingerprint}"]


def remark_line(said: Said) -> str:
    """A remark as it is told at the moment when it is made."""
    return f"{said.name} says: {said.text}" if said.login else said.text
