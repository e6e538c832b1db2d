"""A match played by typed commands, at a table of one's own or a shared one.

The table's `Participant` says what is happening and what can be done. This only puts it in lines.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from parlour.core.engine import Action, AnyView, Deal
from parlour.core.errors import Refusal
from parlour.core.match import BY_HINT, announce_winners
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.plain.coaching import options
from parlour.plain.console import Console, explained, not_understood, split_command
from parlour.plain.dialect import dialect_of, own_hand, read_hand, spoken
from parlour.plain.faults import recover
from parlour.plain.news import News, NewsItem
from parlour.plain.position import hands, house_rules, look_up, position, the_cut
from parlour.plain.table_commands import TableCommands, kept_remark_line
from parlour.plain.transcript import introduction, outcome, sentence, step_told
from parlour.play.account import Account
from parlour.play.coaching import hint
from parlour.play.narration import scores_sentence
from parlour.play.offers import OfferKind
from parlour.play.participant import Participant
from parlour.play.status import NoticeKind, SeatState, Situation, TableStatus, seat_sentence

_COMMANDS = {
    "hand": "your cards; also hand by suit, or suits, and hand by groups, or groups",
    "table": "everything that you can see",
    "history": "the round so far",
    "scores": "the totals",
    "turn": "whose turn it is",
    "hint, or h": "a suggestion; twice to play it",
    "rules, or house rules": "the rules in force, or just those that differ from the usual",
    "menu": "what else you can do now",
    "help": "this list",
    "quit": "leave; every move is already saved",
}
_SUGGESTIONS = {
    OfferKind.DEAL: "Press Enter to deal the next round.",
    OfferKind.NUDGE: "Type nudge to ring for them.",
    OfferKind.STAND_IN: "Wait, or type stand-in to let a bot play for them.",
    OfferKind.TAKE_SEAT_BACK: "Type join to take your seat back.",
    OfferKind.NEXT_MATCH: "Type next for the next match that waits for you.",
}
_LINES_OF_RECAP = 12
_MOST_UNREAD_TOLD = 10


class PromptedFor(NamedTuple):
    """The prompt is said afresh whenever this changes."""

    step: int
    status: TableStatus
    is_saving: bool


class Sitting:
    def __init__(self, console: Console, account: Account, me: Participant) -> None:
        self._console = console
        self._account = account
        self._me = me
        self._table = me.table
        self._is_shared = me.is_shared
        self._commands = TableCommands(console, account, me)
        self._news = News(console)
        self._match = me.table.match
        self._told_step = 0
        self._told_status = ""
        """What was last said about whom the table waits for, so as not to repeat it."""
        self._prompted_step: int | None = None
        self._is_mid_turn = False
        """Whether the player has been told the whole position since their turn began."""
        self._hinted: Action | None = None

    @property
    def _voice(self) -> Voice:
        return spoken(self._match.header.names, self._me.seat)

    @property
    def _view(self) -> AnyView:
        return self._match.view(self._me.seat)

    async def play(self) -> None:
        """Returns when the match is over. Raises Leave, or LeftTable."""
        table = self._table
        self._welcome()
        table.listeners.append(self._console.wake)
        try:
            while True:
                await table.until_written()
                if self._console.surroundings and table.match.step > self._told_step:
                    # What was said before a move is told before it.
                    self._console.surroundings.tell_news()
                self._tell_what_happened()
                if self._match.is_over:
                    return
                await self._go_on()
        finally:
            table.listeners.remove(self._console.wake)

    async def _go_on(self) -> None:
        table = self._table
        if table.trouble and not table.is_served:
            await recover(self._console, table)
        elif not self._match.step and not table.trouble and not self._is_shared:
            table.play(Deal())
        elif table.moves_by_itself and not self._is_shared:
            await table.move_by_itself()
        else:
            await self._take_a_command()

    def note_all_seen(self) -> None:
        """Call it when the player types. Until then, a dead connection may have been told."""
        self._me.catch_up()
        if self._account.settings_file.settings.chat:
            self._me.mark_talk_read()

    # Telling

    def _welcome(self) -> None:
        match = self._table.match
        say = self._console.say
        self._match = match
        self._told_step = match.step
        self._prompted_step = None
        self._is_mid_turn = False
        self._hinted = None
        if len(self._me.seats) > 1:
            self._me.seat = None

        say(introduction(match), house_rules(match.rules, len(match.header.seats)))
        if not self._account.is_guest:
            self._console.say_exactly(f"Every move is saved in {self._table.path}")
        if match.people and not match.is_over:
            say("Type help for the commands, or quit to leave.")
        if not match.step:
            say(*the_cut(match, self._voice))
            return
        if match.state.to_act is None:
            self._tell_the_last_round()
        else:
            say(f"Round {match.state.round}. {scores_sentence(match.state.scores, self._voice)}")
            self._tell_recap()
        self._tell_note()
        self._tell_unread_talk()
        self._me.catch_up()

    def _tell_the_last_round(self) -> None:
        """For someone who arrives between rounds, or after the end."""
        match = self._match
        recap = self._me.unseen_recap()
        if recap is None or match.last_step_of_play not in recap.steps:
            self._console.say(f"Round {match.state.round} is over.")
            self._console.say(*outcome(match, match.last_step_of_play, self._voice))
            if match.is_finished_early:
                self._console.say(sentence(match, match.step, self._voice))
            return
        self._tell_recap()
        if match.is_over and not match.is_finished_early:
            self._console.say(announce_winners(match.state.winners, self._voice))

    def _tell_recap(self) -> None:
        recap = self._me.unseen_recap() if self._is_shared else self._me.recap()
        if recap is None:
            return
        lines = recap.lines(self._voice, _LINES_OF_RECAP, self._hands_at)
        self._console.say(f"{recap.heading}:", *lines)
        if recap.round_ends or len(recap.steps) > _LINES_OF_RECAP:
            self._console.say("Type recap to step through it.")
        self._me.catch_up()

    def _hands_at(self, step: int) -> list[str]:
        """What everyone was shown when a round ended at that step."""
        view = self._match.view(self._me.seat, step)
        inspection = dialect_of(self._match.game).inspection(view, self._voice)
        return [*inspection, *hands(view, self._voice)]

    def _tell_note(self) -> None:
        if self._me.note:
            self._console.say(f"Your private note: {self._me.note}")

    def _tell_unread_talk(self) -> None:
        unread = self._me.unread_talk()
        if not unread or not self._account.settings_file.settings.chat:
            return
        earlier = unread[:-_MOST_UNREAD_TOLD]
        if earlier:
            self._console.say(f"Type talk for {counted(len(earlier), 'earlier remark')}.")
        for said in unread[len(earlier) :]:
            self._console.say(kept_remark_line(said, is_unread=True))
        if not earlier:
            self._me.mark_talk_read()

    def _tell_what_happened(self) -> None:
        if self._table.match is not self._match:
            self._welcome()
        match = self._match
        while self._told_step < match.step:
            self._told_step += 1
            self._hinted = None
            self._console.note_progress()
            self._console.say(*step_told(match, self._told_step, self._voice))
            to_act = match.states[self._told_step].to_act
            if to_act != match.states[self._told_step - 1].to_act:
                self._is_mid_turn = False
                self._told_status = ""

    def _facts(self, status: TableStatus) -> Iterator[NewsItem]:
        """What holds beside the situation. `Company` tells the questions, and rings the bell."""
        for seat, state in status.seats.items():
            if seat != self._me.seat:
                name = self._voice.names[seat]
                afterwards = "" if state is SeatState.IDLE else f"{name} is back."
                yield NewsItem(seat_sentence(name, state), afterwards)
        for notice in status.notices:
            if notice.kind in (NoticeKind.PENDING, NoticeKind.NOT_SAVED):
                yield NewsItem(notice.sentence)

    def _status_line(self, status: TableStatus) -> str:
        """The status as one line, with the command that it suggests."""
        suggestion = _SUGGESTIONS[status.suggestion] if status.suggestion else ""
        if status.suggestion is OfferKind.DEAL:
            return suggestion
        return " ".join(part for part in (status.sentence, suggestion, status.advice) if part)

    async def _tell_status(self, status: TableStatus) -> None:
        names = self._voice.names
        in_the_status = [
            seat_sentence(names[seat], status.seats[seat])
            for seat in status.awaited[:1]
            if seat in status.seats
        ]
        self._news.tell(self._facts(status), told_elsewhere=in_the_status)
        if status.situation is Situation.MY_MOVE:
            self._told_status = ""
            if self._prompted_step != self._match.step:
                await self._prompt_for_a_move(status.awaited[0])
            return
        self._prompted_step = None
        is_passing = status.situation is Situation.BOT_MOVING or self._table.is_saving
        line = self._status_line(status)
        if line != self._told_status and not is_passing:
            self._told_status = line
            self._console.say(line)

    async def _prompt_for_a_move(self, seat: int) -> None:
        say = self._console.say
        if seat != self._me.seat:
            await self._change_viewer(seat)
        if self._is_mid_turn:
            say(own_hand(self._view, self._voice))
        else:
            if self._is_shared:
                if self._account.settings_file.settings.bell:
                    self._console.ring()
                say("It is your turn.")
            say(*position(self._match.game, self._view, self._voice))
        say(*dialect_of(self._match.game).prompt(self._view, self._voice))
        self._is_mid_turn = True
        self._prompted_step = self._match.step

    async def _change_viewer(self, seat: int) -> None:
        """Hides one person's cards, and waits until the next is alone at the keyboard."""
        names = self._match.header.names
        if self._console.is_terminal:
            if self._me.seat is not None:
                request = f"{names[self._me.seat]}, press Enter to hide your cards."
                await self._wait_for(("",), request)
            self._console.scroll_away()
        self._me.seat = None
        request = f"It is {names[seat]}'s turn. Everyone else looks away; then type ready."
        await self._wait_for(("ready", "r"), request)
        self._me.seat = seat
        self._tell_recap()
        self._tell_note()

    async def _wait_for(self, answers: tuple[str, ...], request: str) -> None:
        while True:
            self._console.say(request)
            verb, rest = split_command(await self._console.ask(">"))
            if verb in answers:
                return
            self._console.say(*(self._look_up(verb, rest) or []))

    # Listening

    def _moment(self) -> PromptedFor:
        return PromptedFor(self._table.match.step, self._me.status(), self._table.is_saving)

    async def _take_a_command(self) -> None:
        """Says what is awaited, and obeys one line unless the table changes first."""
        await self._tell_status(self._me.status())
        moment = self._moment()
        is_my_move = moment.status.situation is Situation.MY_MOVE
        prompt = f"{self._voice.names[moment.status.awaited[0]]}>" if is_my_move else ">"
        line = await self._console.listen(prompt, lambda: self._moment() != moment)
        if line is None:
            return
        # The table may have moved on between the typing of the line and now.
        self._tell_what_happened()
        self.note_all_seen()
        try:
            await self._obey(line, self._me.status())
        except Refusal as refusal:
            self._console.say(str(refusal))

    async def _obey(self, line: str, status: TableStatus) -> None:
        say = self._console.say
        verb, rest = split_command(line)
        is_my_move = status.situation is Situation.MY_MOVE
        if not verb and status.suggestion is OfferKind.DEAL:
            line = OfferKind.DEAL.value
        if is_my_move and await self._plays(verb, rest):
            return
        if await self._commands.obeys(line):
            return
        if answer := self._look_up(verb, rest):
            say(*answer)
            if status.situation is Situation.ROUND_OVER:
                say(self._status_line(status))
        elif not is_my_move:
            say(self._status_line(status))
            if verb and status.situation is Situation.HELD_UP:
                say("Type menu for what you can do meanwhile.")
        elif verb:
            say(not_understood(verb, self._all_commands))
        else:
            say(*dialect_of(self._match.game).prompt(self._view, self._voice))

    async def _plays(self, verb: str, rest: str) -> bool:
        """Makes the move that was typed, or gives a hint. False if the verb is neither."""
        if verb not in ("hint", "h"):
            action = dialect_of(self._match.game).read(verb, rest, self._view, self._voice)
            if action is not None:
                self._table.play(action)
            return action is not None
        if self._hinted is None:
            await self._give_a_hint()
        else:
            self._table.play(self._hinted, BY_HINT)
        return True

    async def _give_a_hint(self) -> None:
        self._me.check_hints_allowed()
        work = partial(hint, self._match.game, self._view, self._voice)
        found = await self._account.run_blocking(work)
        self._console.say(found.reason)
        if found.comparison:
            self._console.say(*options(found.comparison))
        self._console.say("Type hint again to play it.")
        self._hinted = found.action

    def _look_up(self, verb: str, rest: str) -> list[str] | None:
        """The answer to a command that only asks something. None if the verb is not one."""
        match = self._match
        voice = self._voice
        view = self._view
        match verb:
            case "help" | "?":
                return explained(self._all_commands)
            case "match" | "matches":
                return ["Type leave for the list of your matches."]
            case "menu":
                return explained(self._commands.listed())
            case "hand" | "suit" | "suits" | "groups" if self._me.seat is not None:
                return read_hand(match.game, view, voice, rest if verb == "hand" else verb)
            case "history":
                return [sentence(match, step, voice) for step in match.round_steps(view.round)]
            case "turn":
                status = self._me.status()
                return [f"{status.sentence} {status.advice}".strip()]
        return look_up(verb, match, view, voice)

    @property
    def _all_commands(self) -> dict[str, str]:
        return {**dialect_of(self._match.game).commands, **_COMMANDS}
