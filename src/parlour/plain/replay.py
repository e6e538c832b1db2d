"""Stepping through a match by typed commands."""

from parlour.core.engine import AnyView
from parlour.core.errors import ParlourError, unknown
from parlour.core.match import Match
from parlour.core.text import capitalised, counted
from parlour.core.voice import Voice
from parlour.plain.console import Console, Leave, split_command, whole_number
from parlour.plain.dialect import dialect_of, spoken
from parlour.plain.position import position, rules_in_force, the_cut
from parlour.plain.transcript import introduction, outcome, sentence, standings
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
    "play NAME": "play on from here in that seat, as a new match",
    "rules": "the rules in force",
    "done": "stop watching",
}


class Replay:
    def __init__(self, console: Console, match: Match, own_name: str) -> None:
        self._console, self._match, self._own_name = console, match, own_name
        self._step = 0
        self._seat: int | None = None
        self._all_hands = match.is_over

    @property
    def _voice(self) -> Voice:
        return spoken(self._match.header.names, self._seat)

    @property
    def _view(self) -> AnyView:
        return self._match.view(self._seat, self._step, all_hands=self._all_hands)

    def watch(self) -> Match | None:
        """The new match, if the viewer wants to play on. Raises Leave."""
        match, say = self._match, self._console.say
        length = f"{counted(match.step, 'action')} in {counted(match.state.round, 'round')}"
        say(introduction(match), f"{length}. Press Enter for each, or type help.")
        if not match.is_over:
            say("This match is unfinished, so its hands stay hidden until you type view.")
        say(*the_cut(match, self._voice))
        line = self._first_command()
        while (command := split_command(line))[0] != "done":
            try:
                if command[0] == "play":
                    return self._branch(command[1])
                self._obey(*command)
            except ParlourError as error:
                say(f"{capitalised(str(error))}.")
            line = self._console.ask(f"{self._step}>")
        return None

    def _first_command(self) -> str:
        try:
            return self._console.ask("0>")
        except Leave:
            # With nothing at all on standard input, the reader is a pipe that wants the whole story.
            if self._console.has_ended and not self._console.is_terminal:
                self._tell_until(self._match.step)
            raise

    def _obey(self, verb: str, rest: str) -> None:
        match, say = self._match, self._console.say
        match verb:
            case "" | "next" | "n":
                self._tell_until(self._step + 1)
            case "back" | "b":
                self._go_to(max(self._step - 1, 0))
            case "turn" | "t":
                self._tell_until(self._end_of_turn())
            case "round" | "r" if not rest:
                self._go_to(next((deal for deal in match.deals if deal > self._step), match.step))
            case "round" | "r":
                self._go_to(match.deals[_number_in(rest, range(1, len(match.deals) + 1), "round") - 1])
            case "step":
                self._go_to(_number_in(rest, range(match.step + 1), "step"))
            case "start" | "end":
                self._go_to(0 if verb == "start" else match.step)
            case "all":
                self._tell_until(match.step)
            case "view" | "v" | "table" | "look":
                if verb in ("view", "v"):
                    self._look_as(rest)
                say(*position(match.game, self._view, self._voice))
            case "scores":
                say(standings(self._view.scores, self._voice))
            case "rules":
                say(*rules_in_force(match.game, match.rules))
            case "help" | "?":
                say(*(f"{typed}: {does}." for typed, does in _COMMANDS.items()))
            case _:
                raise ParlourError(unknown("command", verb, (typed.split()[0].rstrip(",") for typed in _COMMANDS)))

    def _end_of_turn(self) -> int:
        states, step = self._match.states, self._step + 1
        while step < self._match.step and states[step].to_act == states[self._step].to_act:
            step += 1
        return step

    def _tell_until(self, last: int) -> None:
        if self._step == self._match.step:
            self._console.say("That is the end. Type start, back or done.")
        for step in range(self._step + 1, min(last, self._match.step) + 1):
            self._go_to(step)

    def _go_to(self, step: int) -> None:
        match, voice, say = self._match, self._voice, self._console.say
        if step != self._step:
            self._console.note_progress()
        self._step = step
        if not step:
            say("This is the start, before the first deal.")
            return
        if match.states[step].round > match.states[step - 1].round:
            say(f"Round {match.states[step].round}.")
        say(sentence(match, step, voice, all_hands=self._all_hands))
        if note := match.note(step):
            say(f"Note: {note}")
        if match.states[step].to_act is None:
            say(*dialect_of(match.game).inspection(self._view, voice), *outcome(match, step, voice))

    def _look_as(self, whom: str) -> None:
        self._seat = None if whom.lower() in ("all", "none") else self._seat_of(whom, "all", "none")
        self._all_hands = whom.lower() == "all"

    def _seat_of(self, name: str, *others: str) -> int:
        names = self._match.header.names
        for seat, known in enumerate(names):
            if name.casefold() in (known.casefold(), str(seat + 1)):
                return seat
        raise ParlourError(unknown("player", name, [*names, *others]))

    def _branch(self, name: str) -> Match:
        match = self._match
        if match.states[self._step].phase == "over":
            raise ParlourError("the match is over here, so go back first")
        seat = self._seat if self._seat is not None and not name else self._seat_of(name)
        return branch(match, self._step, reseated(match.header, seat, self._own_name))


def _number_in(text: str, allowed: range, noun: str) -> int:
    number = whole_number(text)
    if number is None or number not in allowed:
        raise ParlourError(
            f"choose a {noun} from {allowed.start} to {allowed[-1]}" if allowed else f"there is no {noun}"
        )
    return number
