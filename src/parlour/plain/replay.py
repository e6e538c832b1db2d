"""Stepping through a match by typed commands."""

from parlour.core.engine import AnyView
from parlour.core.errors import ParlourError, Refusal, unknown
from parlour.core.findings import RoundReview, marked
from parlour.core.match import Match
from parlour.core.text import person
from parlour.core.voice import Voice
from parlour.plain.coaching import report, whole_choice
from parlour.plain.console import (
    Console,
    Leave,
    explained,
    not_understood,
    split_command,
    whole_number,
)
from parlour.plain.dialect import spoken
from parlour.plain.position import house_rules, look_up, position, the_cut
from parlour.plain.transcript import introduction, length, step_told
from parlour.play.account import Account
from parlour.play.coaching import review_for, seats_in_review
from parlour.play.playhead import BRANCH_WARNING, LOOK_WARNING, Hands, Playhead, Viewpoint
from parlour.play.seating import branch, reseated

_COMMANDS = {
    "next, or Enter": "the next action",
    "back": "the action before",
    "turn": "the rest of this turn, or the next",
    "round": "go to the next round, or as in round 7 to any",
    "step NUMBER": "go to any action",
    "start": "go to the start",
    "end": "go to the end",
    "all": "tell everything from here to the end",
    "table": "the position",
    "scores": "the totals",
    "view all, view none, or view NAME": "whose cards are shown",
    "review": "the marked moves, the loss in each round, and habits",
    "mistake, or m": "go to the next marked move, and hear its options",
    "worst": "the same for the worst",
    "play NAME": "play on from here in that seat, as a new match",
    "rules": "the rules in force",
    "done": "stop watching",
}


class Replay:
    def __init__(self, console: Console, head: Playhead, account: Account) -> None:
        self._console, self._head, self._match, self._account = console, head, head.match, account
        self._reviews: list[RoundReview] = []

    @property
    def _seat(self) -> int | None:
        return self._head.viewpoint if isinstance(self._head.viewpoint, int) else None

    @property
    def _all_hands(self) -> bool:
        return self._head.viewpoint is Hands.ALL

    @property
    def _voice(self) -> Voice:
        return spoken(self._match.header.names, self._seat)

    @property
    def _view(self) -> AnyView:
        return self._match.view(self._seat, self._head.step, all_hands=self._all_hands)

    async def watch(self) -> Match | None:
        """The new match, if the viewer wants to play on. Raises Leave."""
        match, say = self._match, self._console.say
        say(introduction(match), house_rules(match.rules, len(match.header.seats)))
        say(f"{length(match)}. Press Enter for each, or type help.")
        if not match.is_over:
            say("This match is unfinished, so its hands stay hidden until you type view.")
            self._head.look_from(Hands.NONE)
        say(*the_cut(match, self._voice))
        line = await self._first_command()
        while (command := split_command(line))[0] != "done":
            try:
                if command[0] == "play":
                    return await self._branch(command[1])
                await self._obey(*command)
            except ParlourError as error:
                self._console.refuse(error)
            line = await self._console.ask(f"{self._head.step}>")
        return None

    async def _first_command(self) -> str:
        try:
            return await self._console.ask("0>")
        except Leave:
            # With nothing at all on standard input, the reader is a pipe that wants the whole story.
            if self._console.has_ended and not self._console.is_terminal:
                await self._tell_until(self._match.step)
            raise

    async def _obey(self, verb: str, rest: str) -> None:
        match, say = self._match, self._console.say
        match verb:
            case "" | "next" | "n":
                await self._tell_until(self._head.step + 1)
            case "back" | "b":
                self._go_to(max(self._head.step - 1, 0))
            case "turn" | "t":
                await self._tell_until(self._head.turn_end(1))
            case "round" | "r" if not rest:
                self._go_to(self._head.round_start(1))
            case "round" | "r":
                self._go_to(
                    match.deals[_number_in(rest, range(1, len(match.deals) + 1), "round") - 1]
                )
            case "step":
                self._go_to(_number_in(rest, range(match.step + 1), "step"))
            case "start" | "end":
                self._go_to(0 if verb == "start" else match.step)
            case "all":
                await self._tell_until(match.step)
            case "view" | "v":
                await self._look_as(rest)
                say(*position(match.game, self._view, self._voice))
            case "review":
                seats = await self._review()
                say(*report(match, self._reviews, seats, self._voice))
            case "mistake" | "m" | "worst":
                self._tell_mistake(await self._review(), worst=verb == "worst")
            case "help" | "?":
                say(*explained(_COMMANDS))
            case _:
                say(
                    *(
                        look_up(verb, match, self._view, self._voice)
                        or [not_understood(verb, _COMMANDS)]
                    )
                )

    async def _review(self) -> list[int]:
        """Returns the seats that it may speak of."""
        seats = seats_in_review(self._head)
        for number in self._head.rounds_to_review[len(self._reviews) :]:
            self._reviews.append(await review_for(self._account, self._match, number))
        return seats

    def _tell_mistake(self, seats: list[int], *, worst: bool) -> None:
        if not (moves := marked(self._reviews, seats)):
            raise Refusal("The review found no mistakes by the players in view.")
        move = (
            moves[0]
            if worst
            else min(moves, key=lambda one: (one.start <= self._head.step, one.start))
        )
        self._console.note_progress()
        self._head.go_to(move.start)
        self._console.say(*whole_choice(self._match, move, self._voice))

    async def _tell_until(self, last: int) -> None:
        if self._head.step == self._match.step:
            self._console.say("That is the end. Type start, back or done.")
        for step in range(self._head.step + 1, min(last, self._match.step) + 1):
            self._go_to(step)
            await self._console.breathe()

    def _go_to(self, step: int) -> None:
        if step != self._head.step:
            self._console.note_progress()
        self._head.go_to(step)
        if step:
            self._console.say(*step_told(self._match, step, self._voice, all_hands=self._all_hands))
        else:
            self._console.say("This is the start, before the first deal.")

    async def _look_as(self, whom: str) -> None:
        hands = {"all": Hands.ALL, "none": Hands.NONE}
        viewpoint: Viewpoint = hands.get(whom.lower()) or self._seat_of(whom, *hands)
        if self._head.needs_a_look(viewpoint):
            await self._ask_to_look(LOOK_WARNING)
        self._head.look_from(viewpoint)

    async def _ask_to_look(self, warning: str) -> None:
        if await self._console.choose(warning, {"no": "leave it", "yes": "go ahead"}) == "no":
            raise Refusal("The cards stay hidden.")
        self._head.look()

    def _seat_of(self, name: str, *others: str) -> int:
        names = self._match.header.names
        for seat, known in enumerate(names):
            if person(name) in (person(known), str(seat + 1)):
                return seat
        raise ParlourError(unknown("player", name, [*names, *others]))

    async def _branch(self, name: str) -> Match:
        match = self._match
        if match.states[self._head.step].phase == "over":
            raise ParlourError("the match is over here, so go back first")
        allowed = self._head.seats_to_play_from()
        seat = self._seat_of(name) if name else self._seat if self._seat in allowed else allowed[0]
        if seat not in allowed:
            raise Refusal(
                "That would show other people's cards. Type play alone, to keep everyone in their seat."
            )
        if self._head.may_look and not self._head.has_looked:
            await self._ask_to_look(BRANCH_WARNING)
        return branch(match, self._head.step, reseated(match.header, seat, self._account.name))


def _number_in(text: str, allowed: range, noun: str) -> int:
    number = whole_number(text)
    if number is None or number not in allowed:
        raise ParlourError(
            f"choose a {noun} from {allowed.start} to {allowed[-1]}"
            if allowed
            else f"there is no {noun}"
        )
    return number
