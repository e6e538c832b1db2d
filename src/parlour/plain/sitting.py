"""A match played by typed commands, at a table of one's own or a shared one."""

from collections.abc import Callable
from functools import partial

from parlour.core.engine import Action, AnyView, Deal
from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.plain.coaching import options
from parlour.plain.console import Console, explained, not_understood, split_command
from parlour.plain.dialect import dialect_of, own_hand, read_hand, spoken
from parlour.plain.faults import recover
from parlour.plain.position import house_rules, look_up, position, standings, the_cut
from parlour.plain.transcript import introduction, outcome, sentence, step_told
from parlour.play.account import Account
from parlour.play.coaching import hint
from parlour.play.shared_table import SharedTable
from parlour.play.table import Table
from parlour.store.ledger import BY_HINT

_COMMANDS = {
    "hand": "your cards; also hand by suit, or suits, and hand by groups, or groups",
    "table": "everything that you can see",
    "history": "the round so far",
    "scores": "the totals",
    "turn": "whose turn it is",
    "hint, or h": "a suggestion; twice to play it",
    "rules, or house rules": "the rules in force, or just those that differ from the usual",
    "help": "this list",
    "quit": "leave; every move is already saved",
}


class Sitting:
    def __init__(self, console: Console, account: Account, table: Table) -> None:
        self._console, self._account, self._table = console, account, table
        self._shared = table if isinstance(table, SharedTable) else None
        self._seats = table.match.people
        """Those played from here: none for a watcher, and several for people at one keyboard."""
        if self._shared:
            self._seats = [
                seat for guest, seat in self._shared.owners.items() if guest == account.guest
            ]
        self._viewer: int | None = None
        """Whose cards may be on screen."""
        self._match, self._told = table.match, 0
        self._turn_told: int | None = None

    @property
    def _voice(self) -> Voice:
        return spoken(self._match.header.names, self._viewer)

    @property
    def _view(self) -> AnyView:
        return self._match.view(self._viewer)

    async def play(self) -> None:
        """Returns when the match is over. Raises Leave."""
        table = self._table
        self._welcome()
        table.listeners.append(self._console.wake)
        try:
            while True:
                await table.until_written()
                self._tell_what_happened()
                if self._match.is_over:
                    return
                await self._go_on()
        finally:
            table.listeners.remove(self._console.wake)

    async def _go_on(self) -> None:
        table, seat = self._table, self._match.state.to_act
        if table.trouble and not table.is_served:
            await recover(self._console, table)
        elif not self._match.step and not table.trouble:
            table.play(Deal())
        elif table.moves_by_itself and not self._shared:
            await table.move_by_itself()
        elif not self._is_awaited:
            await self._wait()
        elif seat is None:
            if await self._wait_for(("", "deal"), "Press Enter to deal the next round."):
                table.go_on(self._seats[0])
        else:
            await self._take_turn(seat)

    @property
    def _is_awaited(self) -> bool:
        return not self._table.trouble and (
            not self._shared or bool(set(self._seats) & set(self._shared.awaited))
        )

    def _moves_on(self) -> Callable[[], bool]:
        """Whether what the player is being asked has stopped being the question."""
        was_awaited = self._is_awaited
        return lambda: self._table.match.step != self._told or self._is_awaited != was_awaited

    def _welcome(self) -> None:
        match, say = self._table.match, self._console.say
        self._match, self._told, self._turn_told = match, match.step, None
        self._viewer = self._seats[0] if len(self._seats) == 1 else None
        say(introduction(match), house_rules(match.rules, len(match.header.seats)))
        if not self._account.is_guest:
            self._console.say_exactly(f"Every move is saved in {self._table.path}")
        if match.people and not match.is_over:
            say("Type help for the commands, or quit to leave.")
        if not match.step:
            say(*the_cut(match, self._voice))
        elif match.state.to_act is None:
            say(f"Round {match.state.round} is over.", *outcome(match, match.step, self._voice))
        else:
            say(f"Round {match.state.round}. {standings(match.state.scores, self._voice)}")
            if self._viewer is not None:
                self._recap()

    def _tell_what_happened(self) -> None:
        if self._table.match is not self._match:
            self._welcome()
        match = self._match
        while self._told < match.step:
            self._told += 1
            self._console.note_progress()
            self._console.say(*step_told(match, self._told, self._voice))
            if match.states[self._told].to_act != self._turn_told:
                self._turn_told = None

    def _whose_turn(self) -> str:
        seat, voice = self._match.state.to_act, self._voice
        if seat is not None:
            return f"It is {voice.whose(seat)} turn."
        awaited = listed(map(voice.whom, self._shared.awaited)) if self._shared else ""
        return f"Waiting for {awaited} to go on." if awaited else "The round is over."

    async def _wait(self) -> None:
        seat = self._match.state.to_act
        if (
            (seat is None or seat != self._turn_told)
            and not self._table.moves_by_itself
            and not self._table.is_saving
        ):
            self._turn_told = None if seat in self._seats else seat
            self._console.say(self._whose_turn())
        while (line := await self._console.listen(">", self._moves_on())) is not None:
            self._console.say(*(self._look_up(*split_command(line)) or [self._whose_turn()]))

    async def _wait_for(self, answers: tuple[str, ...], request: str) -> bool:
        self._console.say(request)
        while (line := await self._console.listen(">", self._moves_on())) is not None:
            if split_command(line)[0] in answers:
                return True
            self._console.say(*(self._look_up(*split_command(line)) or ()), request)
        return False

    async def _take_turn(self, seat: int) -> None:
        """Until the seat has made one move, or the table has moved on without it."""
        match, say = self._match, self._console.say
        if seat != self._viewer:
            await self._change_viewer(seat)
        if seat == self._turn_told:
            say(own_hand(self._view, self._voice))
        else:
            bell = self._shared and self._account.settings_file.settings.bell
            self._console.write("\a" * bool(bell))
            say(
                *["It is your turn."] * bool(self._shared),
                *position(match.game, self._view, self._voice),
            )
        self._turn_told = seat
        say(*dialect_of(match.game).prompt(self._view, self._voice))
        await self._act()

    async def _change_viewer(self, seat: int) -> None:
        names = self._match.header.names
        if self._console.is_terminal:
            if self._viewer is not None:
                await self._wait_for(
                    ("",), f"{names[self._viewer]}, press Enter to hide your cards."
                )
            self._console.scroll_away()
        self._viewer = None
        await self._wait_for(
            ("ready", "r"),
            f"It is {names[seat]}'s turn. Everyone else looks away; then type ready.",
        )
        self._viewer = seat
        self._recap()

    def _recap(self) -> None:
        match = self._match
        steps = match.round_steps(match.state.round)
        own = [step for step in steps[1:] if match.events[step - 1].seat == self._viewer]
        if missed := range(own[-1] + 1, steps.stop) if own else steps:
            self._console.say("Since your last turn:" if own else "So far:")
            self._console.say(*(sentence(match, step, self._voice) for step in missed))

    async def _act(self) -> None:
        hinted: Action | None = None
        view, voice, dialect = self._view, self._voice, dialect_of(self._match.game)
        while (
            line := await self._console.listen(f"{voice.names[view.seat or 0]}>", self._moves_on())
        ) is not None:
            verb, rest = split_command(line)
            try:
                if verb in ("hint", "h"):
                    if hinted is not None:
                        return self._table.play(hinted, BY_HINT)
                    hinted = await self._hint(view)
                elif (action := dialect.read(verb, rest, view, voice)) is not None:
                    return self._table.play(action)
                elif verb:
                    self._console.say(
                        *(self._look_up(verb, rest) or [not_understood(verb, self._commands)])
                    )
                else:
                    self._console.say(*dialect.prompt(view, voice))
            except Refusal as refusal:
                self._console.say(str(refusal))
        return None

    async def _hint(self, view: AnyView) -> Action:
        if self._shared and len(self._match.people) > 1:
            raise Refusal("There are no hints against other people.")
        found = await self._account.run_blocking(partial(hint, self._match.game, view, self._voice))
        self._console.say(
            found.reason,
            *(options(found.comparison) if found.comparison else ()),
            "Type hint again to play it.",
        )
        return found.action

    def _look_up(self, verb: str, rest: str) -> list[str] | None:
        match, voice, view = self._match, self._voice, self._view
        match verb:
            case "help" | "?":
                return explained(self._commands)
            case "hand" | "suit" | "suits" | "groups" if self._viewer is not None:
                return read_hand(match.game, view, voice, rest if verb == "hand" else verb)
            case "history":
                return [sentence(match, step, voice) for step in match.round_steps(view.round)]
            case "turn":
                return [self._whose_turn()]
        return look_up(verb, match, view, voice)

    @property
    def _commands(self) -> dict[str, str]:
        return {**dialect_of(self._match.game).commands, **_COMMANDS}
