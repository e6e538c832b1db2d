"""Puzzles, by typed commands."""

from datetime import date
from functools import partial

from parlour.core.errors import Refusal
from parlour.core.voice import Voice
from parlour.plain.coaching import options
from parlour.plain.console import Console, explained, not_understood, split_command
from parlour.plain.dialect import dialect_of, own_hand, read_hand, spoken
from parlour.plain.position import house_rules, look_up, position
from parlour.plain.transcript import sentence
from parlour.play.account import Account
from parlour.play.practice import (
    OWN_MISTAKES,
    Posed,
    TopicScore,
    next_puzzle,
    record_first_try,
    set_puzzles,
    topic_scores,
)
from parlour.play.progress import Pupil, study_more
from parlour.play.trial import Trial

_COMMANDS = {
    "answer, or h": "see the answer; the puzzle then comes back tomorrow",
    "hand": "your cards; also hand by suit, and hand by groups",
    "table": "everything that you can see",
    "history": "the round so far",
    "rules": "the rules in force",
    "back": "leave this puzzle for later",
    "help": "this list",
}


async def practise(console: Console, account: Account) -> None:
    """Offers the topics, and sets puzzles until the player goes back. Raises Leave."""
    pupil = Pupil.of(account)
    while True:
        found = await account.coached(topic_scores, pupil, date.today())
        choices = {score.topic.id: _described(score) for score in found}
        chosen = await console.choose("Which puzzles?", {**choices, "back": "none of them"})
        if chosen == "back":
            return
        topic = next(score.topic for score in found if score.topic.id == chosen)
        console.say(topic.about)
        if topic == OWN_MISTAKES:
            await _look_for_mistakes(console, account, pupil)
        while posed := await account.coached(next_puzzle, pupil, topic, date.today()):
            if not await _PuzzleByLines(console, account, posed).run():
                break
        else:
            found = await account.coached(topic_scores, pupil, date.today())
            console.say(*(it.why_none_is_due for it in found if it.topic == topic))


def _described(score: TopicScore) -> str:
    if not score.total:
        return score.topic.title
    return f"{score.topic.title}, {score.in_brief}"


async def _look_for_mistakes(console: Console, account: Account, pupil: Pupil) -> None:
    studied = await account.coached(study_more, pupil)
    if studied.matches_left:
        console.say("Looking through your matches. This may take a little while.")
    while studied.matches_left:
        studied = await account.coached(study_more, pupil)
    await account.coached(set_puzzles, pupil, studied.complete, date.today())


class _PuzzleByLines:
    def __init__(self, console: Console, account: Account, posed: Posed) -> None:
        self._console = console
        self._account = account
        self._posed = posed
        self._trial = Trial(posed.match, posed.judgement, was_played=posed.topic == OWN_MISTAKES)
        self._seat = posed.judgement.seat
        self._voice: Voice = spoken(posed.match.header.names, self._seat)
        self._dialect = dialect_of(posed.match.game)
        self._has_counted = False

    async def run(self) -> bool:
        """Returns whether the player wants another puzzle."""
        console = self._console
        match = self._posed.match
        console.note_progress()
        console.say(house_rules(match.rules, len(match.header.seats)))
        console.say(*self._since_the_last_turn())
        console.say(*position(match.game, match.view(self._seat), self._voice))
        console.say(self._trial.task(self._voice), *self._prompt())
        console.say("Or type answer, back or help.")
        is_answered = False
        while not is_answered:
            verb, rest = split_command(await console.ask("puzzle>"))
            if verb in ("back", "done"):
                return False
            try:
                is_answered = await self._obey(verb, rest)
            except Refusal as refusal:
                console.say(str(refusal))
        answer = self._trial.answer(self._voice)
        console.say(answer.sentence, *options(answer))
        console.say("Press Enter for the next puzzle, or type back.")
        return (await console.ask(">")).lower() not in ("back", "done")

    def _since_the_last_turn(self) -> list[str]:
        """Tells what has happened since the player last ended a turn."""
        match = self._posed.match
        steps = match.round_steps(match.state.round)
        turn_ends = [step for step in steps if match.states[step].to_act != self._seat]
        earlier = [step for step in turn_ends if match.events[step - 1].seat == self._seat]
        first = earlier[-1] + 1 if earlier else steps.start
        return [sentence(match, step, self._voice) for step in range(first, steps.stop)]

    def _prompt(self) -> list[str]:
        return self._dialect.prompt(self._trial.position.view(self._seat), self._voice)

    async def _obey(self, verb: str, rest: str) -> bool:
        """Does as one line says. Returns whether it is time to give the answer."""
        say = self._console.say
        if verb in ("answer", "hint", "h"):
            await self._count(is_right=False)
            return True
        action = self._dialect.read(verb, rest, self._trial.position.view(self._seat), self._voice)
        if action is None:
            say(*self._look_up(verb, rest))
            return False
        finished = self._trial.play(action)
        if finished is None:
            match = self._trial.position
            say(sentence(match, match.step, self._voice))
            say(own_hand(match.view(self._seat), self._voice), *self._prompt())
            return False
        feedback = await self._account.run_blocking(partial(self._trial.judge, finished))
        say(feedback.words)
        await self._count(is_right=feedback.is_right)
        if not feedback.is_right:
            say("Your cards are back as they were. Have another try, or type answer.")
        return feedback.is_right

    async def _count(self, *, is_right: bool) -> None:
        """Records the first try. Later ones do not count."""
        if self._has_counted:
            return
        self._has_counted = True
        pupil = Pupil.of(self._account)
        puzzle = self._posed.puzzle
        await self._account.coached(record_first_try, pupil, puzzle, is_right, date.today())
        if not is_right:
            self._console.say("This puzzle will come back tomorrow.")

    def _look_up(self, verb: str, rest: str) -> list[str]:
        match = self._trial.position
        view = match.view(self._seat)
        commands = {**self._dialect.commands, **_COMMANDS}
        if not verb:
            return self._prompt()
        if verb in ("help", "?"):
            return explained(commands)
        if verb == "hand":
            return read_hand(match.game, view, self._voice, rest)
        if verb == "history":
            return [sentence(match, step, self._voice) for step in match.round_steps(view.round)]
        return look_up(verb, match, view, self._voice) or [not_understood(verb, commands)]
