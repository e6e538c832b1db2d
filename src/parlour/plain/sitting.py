"""A match played by typed commands."""

import time

from parlour.core.engine import Action, AnyView, Deal
from parlour.core.errors import Refusal, unknown
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.plain.console import Console, split_command
from parlour.plain.dialect import Dialect, dialect_of, spoken
from parlour.plain.faults import recover
from parlour.plain.position import hands, own_hand, position, rules_in_force, the_cut
from parlour.plain.transcript import introduction, outcome, sentence, standings
from parlour.store.ledger import BY_HINT, Ledger
from parlour.store.log.errors import NotSaved

_COMMANDS = {
    "hand": "your cards",
    "table": "everything that you can see",
    "history": "the round so far",
    "scores": "the totals",
    "hint, or h": "a suggestion; twice to play it",
    "rules": "the rules in force",
    "help": "this list",
    "quit": "leave; every move is already saved",
}


class Sitting:
    def __init__(self, console: Console, table: Ledger, pause: float) -> None:
        self._console, self._table, self._pause = console, table, pause
        self._viewer: int | None = None
        """Whose cards may be on screen."""

    @property
    def _match(self) -> Match:
        return self._table.match

    @property
    def _dialect(self) -> Dialect:
        return dialect_of(self._match.game)

    @property
    def _voice(self) -> Voice:
        return spoken(self._match.header.names, self._viewer)

    @property
    def _bot_to_act(self) -> str | None:
        seat = self._match.state.to_act
        return None if seat is None else self._match.header.seats[seat].bot

    def play(self) -> None:
        """Returns when the match is over. Raises Leave."""
        self._welcome()
        while not self._match.is_over:
            seat, bot = self._match.state.to_act, self._bot_to_act
            if seat is None:
                if self._match.step and self._match.people:
                    self._wait_for(("", "deal"), "Press Enter to deal the next round.")
                self._do(Deal())
            elif bot is not None:
                time.sleep(self._pause)
                self._do(self._match.game.bot(bot)(self._match.view(seat)))
            else:
                self._take_turn(seat)

    def _welcome(self) -> None:
        match, people = self._match, self._match.people
        self._viewer = people[0] if len(people) == 1 else None
        self._console.say(introduction(match))
        self._console.say_exactly(f"Every move is saved in {self._table.path}")
        if people and not match.is_over:
            self._console.say("Type help for the commands, or quit to leave.")
        if not match.step:
            self._console.say(*the_cut(match, self._voice))
        elif match.state.to_act is None:
            self._console.say(f"Round {match.state.round} is over.", *outcome(match, match.step, self._voice))
        else:
            self._console.say(f"Round {match.state.round}. {standings(match.state.scores, self._voice)}")
            if self._viewer is not None:
                self._recap()

    def _do(self, action: Action, by: str | None = None) -> None:
        while True:
            try:
                self._table.play(action, by)
                break
            except NotSaved as trouble:
                if not recover(self._console, self._table, trouble):
                    self._welcome()
                    return
        self._console.note_progress()
        self._tell_latest()

    def _tell_latest(self) -> None:
        match, voice, say = self._match, self._voice, self._console.say
        if match.step == match.deals[-1]:
            say("", f"Round {match.state.round}.")
        say(sentence(match, match.step, voice))
        if match.state.to_act is None:
            view = match.view(self._viewer)
            say(*self._dialect.inspection(view, voice), *hands(view, voice), *outcome(match, match.step, voice))

    def _take_turn(self, seat: int) -> None:
        """Until the seat has acted, or the match has caught up with its file."""
        match = self._match
        if seat != self._viewer:
            self._change_viewer(seat)
        self._console.say("", *position(match.game, match.view(seat), self._voice))
        while self._match is match and match.state.to_act == seat:
            view = match.view(seat)
            self._console.say(*self._dialect.prompt(view, self._voice))
            self._act(view)
            if self._match is match and match.state.to_act == seat:
                self._console.say(own_hand(match.view(seat), self._voice))

    def _change_viewer(self, seat: int) -> None:
        names = self._match.header.names
        if self._console.is_terminal:
            if self._viewer is not None:
                self._wait_for(("",), f"{names[self._viewer]}, press Enter to hide your cards.")
            self._console.scroll_away()
        self._viewer = None
        self._wait_for(("ready", "r"), f"It is {names[seat]}'s turn. Everyone else looks away; then type ready.")
        self._viewer = seat
        self._recap()

    def _recap(self) -> None:
        match = self._match
        steps = match.round_steps(match.state.round)
        own = [step for step in steps[1:] if match.events[step - 1].seat == self._viewer]
        if missed := range(own[-1] + 1, steps.stop) if own else steps:
            self._console.say("Since your last turn:" if own else "So far:")
            self._console.say(*(sentence(match, step, self._voice) for step in missed))

    def _wait_for(self, answers: tuple[str, ...], request: str) -> None:
        self._console.say(request)
        while (verb := split_command(self._console.ask(">"))[0]) not in answers:
            self._console.say(*(self._look_up(verb) or ()), request)

    def _act(self, view: AnyView) -> None:
        hinted: Action | None = None
        while True:
            verb, rest = split_command(self._console.ask(f"{self._voice.names[view.seat or 0]}>"))
            try:
                if verb in ("hint", "h"):
                    if hinted is not None:
                        return self._do(hinted, BY_HINT)
                    hinted = self._hint(view)
                elif (action := self._dialect.read(verb, rest, view, self._voice)) is not None:
                    return self._do(action)
                elif verb:
                    self._console.say(*(self._look_up(verb) or [self._not_understood(verb)]))
                else:
                    self._console.say(*self._dialect.prompt(view, self._voice))
            except Refusal as refusal:
                self._console.say(str(refusal))

    def _hint(self, view: AnyView) -> Action:
        from parlour.play.coaching import hint

        found = hint(self._match.game, view, self._voice)
        self._console.say(found.reason, "Type hint again to play it.")
        return found.action

    def _look_up(self, verb: str) -> list[str] | None:
        match, voice = self._match, self._voice
        view = match.view(self._viewer)
        match verb:
            case "help" | "?":
                return [f"{typed}: {does}." for typed, does in {**self._dialect.commands, **_COMMANDS}.items()]
            case "hand" if self._viewer is not None:
                return [own_hand(view, voice)]
            case "table" | "look":
                return position(match.game, view, voice)
            case "history":
                return [sentence(match, step, voice) for step in match.round_steps(view.round)]
            case "scores" | "score":
                return [f"Round {view.round}, {match.engine.goal(match.rules)}. {standings(view.scores, voice)}"]
            case "rules":
                return rules_in_force(match.game, match.rules)
        return None

    def _not_understood(self, verb: str) -> str:
        verbs = dict.fromkeys(typed.split()[0].rstrip(",") for typed in (*self._dialect.commands, *_COMMANDS))
        return f"Sorry, {unknown('command', verb, verbs)}."
