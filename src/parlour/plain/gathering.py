"""A table that is filling, in line mode: its seats, invitations and the deal."""

from parlour.core.errors import Refusal
from parlour.core.manifest import LEVELS
from parlour.core.text import counted, listed
from parlour.plain.console import Console, explained, split_command, whole_number
from parlour.plain.new_match import login_of
from parlour.plain.position import house_rules
from parlour.play import new_tables
from parlour.play.account import Presence
from parlour.play.gathering import KIND_MEANINGS, KIND_TITLES, Gathering
from parlour.play.seating import typed_bot_level
from parlour.play.visitor import Visitor
from parlour.store.notes import TableKind

_COMMANDS = {
    "deal": "begin the match",
    "seats": "who has each seat",
    "invite NAME, or uninvite NAME": "keep a seat for someone, connected or not",
    "seat NUMBER LEVEL": f"put a bot there: {listed(LEVELS, 'or')}; or seat NUMBER free",
    "by-turns": KIND_MEANINGS[TableKind.BY_TURNS].removesuffix("."),
    "tonight": KIND_MEANINGS[TableKind.TONIGHT].removesuffix("."),
    "lobby": "get up",
}


class GatheringLines:
    def __init__(self, console: Console, presence: Presence, gathering: Gathering) -> None:
        self._console = console
        self._venue = presence.venue
        self._visitor = presence.visitor
        self._gathering = gathering

    async def attend(self) -> None:
        """Goes on until the guest is somewhere else, which raises Moved. Raises Leave."""
        console = self._console
        gathering = self._gathering
        await self._wait_for_the_deal()
        game = gathering.game
        players = len(gathering.chairs)
        goal = game.engine.goal(gathering.rules)
        console.say(
            f"A table of {game.title} for {counted(players, 'player')}, {goal}.",
            house_rules(gathering.rules, players),
        )
        while True:
            console.say(self._what_next())
            try:
                await self._obey(await console.ask(">"))
            except Refusal as refusal:
                console.refuse(refusal)

    async def _wait_for_the_deal(self) -> None:
        """Reads nothing meanwhile, so that lines typed ahead reach the match."""
        await self._gathering.until_dealt()
        if self._console.surroundings:
            self._console.surroundings.tell_news()

    def _what_next(self) -> str:
        gathering = self._gathering
        if self._visitor in gathering.guests[:1]:
            how = "Type deal to begin, help for invitations and bots, or lobby to get up."
        else:
            how = f"{gathering.guests[0].name} will deal. Wait, or type lobby to get up."
        return f"{gathering.missing} {how}" if gathering.missing else how

    async def _obey(self, line: str) -> None:
        gathering = self._gathering
        visitor = self._visitor
        verb, rest = split_command(line)
        match verb:
            case "deal":
                await self._deal()
            case "invite":
                self._invite(rest)
            case "uninvite":
                gathering.uninvite(visitor, login_of(rest, gathering.invited))
                self._tell_seats()
            case "seat" if rest:
                self._fill_seat(rest)
                self._tell_seats()
            case "by-turns" | "by" | "turns":
                self._set_kind(TableKind.BY_TURNS)
            case "tonight":
                self._set_kind(TableKind.TONIGHT)
            case "seats" | "seat" | "table":
                self._tell_seats()
            case "help" | "?" | "menu":
                self._console.say(*explained(_COMMANDS))

    async def _deal(self) -> None:
        gathering = self._gathering
        gathering.check_in_charge(self._visitor)
        ways = {
            "wait": "keep the seats for them",
            "deal": "deal now, and let bots take the free seats",
        }
        if gathering.missing and await self._console.choose(gathering.missing, ways) == "wait":
            return
        new_tables.deal_first_round(self._venue, self._visitor, gathering, self._console.say)
        await self._wait_for_the_deal()

    def _invite(self, name: str) -> None:
        people = self._venue.invitable(self._visitor)
        if not name:
            raise Refusal(f"Type invite and a name: {listed(people.values(), 'or')}.")
        login = login_of(name, people)
        new_tables.invite(self._venue, self._visitor, self._gathering, login)
        self._tell_seats()
        if login not in self._venue.visitors and self._gathering.kind is TableKind.TONIGHT:
            self._console.say(f"{people[login]} is not connected. Type by-turns to deal them in.")

    def _fill_seat(self, words: str) -> None:
        which, filling = split_command(words)
        seats = len(self._gathering.chairs)
        number = whole_number(which)
        level = filling.lower() if filling.lower() in LEVELS else typed_bot_level(filling)
        if number is None or not 1 <= number <= seats or (level is None and filling != "free"):
            choices = listed([*LEVELS, "free"], "or")
            raise Refusal(f"Type seat, a number from 1 to {seats}, and then {choices}.")
        self._gathering.set_bot(self._visitor, number - 1, level)

    def _set_kind(self, kind: TableKind) -> None:
        self._gathering.set_kind(self._visitor, kind)
        self._console.say(f"{KIND_TITLES[kind]}. {KIND_MEANINGS[kind]}")

    def _tell_seats(self) -> None:
        kept_for = self._gathering.kept_for
        for at, chair in enumerate(self._gathering.chairs):
            if isinstance(chair, Visitor):
                who = chair.name
            elif chair:
                who = f"a bot, {chair}"
            else:
                who = f"kept for {kept_for[at]}" if at in kept_for else "free"
            self._console.say(f"Seat {at + 1}: {who}.")
