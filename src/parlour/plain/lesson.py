"""A hands-on lesson by typed commands."""

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.plain.console import Console, Leave, explained, not_understood, split_command
from parlour.plain.dialect import dialect_of, own_hand, read_hand, spoken
from parlour.plain.position import look_up, position
from parlour.plain.transcript import step_told
from parlour.play.account import Account
from parlour.play.lessons import LEARNER, Lesson, Stage, bundled_match, lesson_titles

_COMMANDS = {
    "hand": "your cards",
    "table": "everything that you can see",
    "hint, or h": "what to do now; twice to have it done",
    "all": "tell the whole lesson, without playing it",
    "rules": "the rules in force",
    "done": "leave the lesson",
}


class _Done(Exception):
    """The learner has asked to leave the lesson."""


async def choose_lesson(console: Console, account: Account) -> Match | None:
    """Asks which lesson to take, and returns its log. Raises Leave."""
    entries = {str(number): entry for number, entry in enumerate(lesson_titles(), 1)}
    titles = {number: entry.title for number, entry in entries.items()}
    chosen = await console.choose("Which lesson?", {**titles, "back": "none of them"})
    if chosen == "back":
        return None
    return await account.run_blocking(lambda: bundled_match(entries[chosen].name))


async def take_lessons(console: Console, account: Account, lesson: Lesson) -> Match | None:
    """Teaches the lesson and any that the learner asks for next. Raises Leave.

    Returns the match that they want to play afterwards, if there is one.
    """
    while True:
        try:
            await _TypedLesson(console, lesson).teach()
        except _Done:
            return None
        sequels = {sequel.word: sequel for sequel in lesson.sequels(account.name)}
        choices = {word: sequel.title for word, sequel in sequels.items()}
        word = await console.choose("What now?", {**choices, "done": "Stop here"})
        if word == "done":
            return None
        following = await account.run_blocking(sequels[word].make)
        if isinstance(following, Match):
            return following
        lesson = following


class _TypedLesson:
    def __init__(self, console: Console, lesson: Lesson) -> None:
        self._console = console
        self._lesson = lesson
        self._dialect = dialect_of(lesson.match.game)
        self._voice = spoken(lesson.match.header.names, LEARNER)
        self._commands = {**self._dialect.commands, **_COMMANDS}

    async def teach(self) -> None:
        lesson = self._lesson
        say = self._console.say
        say(f"Lesson: {lesson.entry.title}.", *filter(None, lesson.guide.welcome.splitlines()))
        say("Type help for the commands, or done to leave the lesson.")
        await self._wait_to_begin()
        while lesson.stage is not Stage.FAREWELL:
            step_before = lesson.match.step
            if lesson.stage is Stage.TASK:
                await self._set_task()
            else:
                # A note stays on the screen here, so there is no need to wait for it to be read.
                say(*filter(None, [lesson.note]))
                lesson.go_on()
            self._console.note_progress()
            for step in range(step_before + 1, lesson.match.step + 1):
                say(*step_told(lesson.match, step, self._voice))
            if lesson.match.step < step_before:
                say("You took that back.")
        say(lesson.guide.farewell)

    async def _wait_to_begin(self) -> None:
        request = "Press Enter to deal the cards."
        self._console.say(request)
        try:
            line = await self._console.ask(">")
        except Leave:
            # With nothing at all on standard input, the reader is a pipe that wants the story.
            if self._console.has_ended and not self._console.is_terminal:
                self._console.say(*self._whole_lesson())
            raise
        while answer := self._look_up(*split_command(line)):
            self._console.say(*answer, request)
            line = await self._console.ask(">")

    def _whole_lesson(self) -> list[str]:
        script = self._lesson.script
        steps = range(1, script.step + 1)
        return [line for step in steps for line in step_told(script, step, self._voice)]

    async def _set_task(self) -> None:
        """Returns once the learner has made the move, or has undone the one before."""
        lesson = self._lesson
        say = self._console.say
        view = lesson.match.view(LEARNER)
        is_new_turn = lesson.match.step == 1 or lesson.match.states[-2].to_act != LEARNER
        if is_new_turn:
            say(*position(lesson.match.game, view, self._voice))
        else:
            say(own_hand(view, self._voice))
        say(lesson.note, lesson.how_by_typing())
        has_asked_for_a_hint = False
        while True:
            verb, rest = split_command(await self._console.ask("lesson>"))
            try:
                if verb in ("hint", "h") and has_asked_for_a_hint:
                    return lesson.attempt(lesson.next_action, self._voice)
                if verb in ("hint", "h"):
                    has_asked_for_a_hint = True
                    say(lesson.how_by_typing(), "Or type hint again to have it done.")
                elif (action := self._dialect.read(verb, rest, view, self._voice)) is not None:
                    return lesson.attempt(action, self._voice)
                elif verb:
                    say(*self._look_up(verb, rest) or [not_understood(verb, self._commands)])
                else:
                    say(lesson.note, lesson.how_by_typing())
            except Refusal as refusal:
                say(str(refusal), lesson.how_by_typing())

    def _look_up(self, verb: str, rest: str) -> list[str] | None:
        match = self._lesson.match
        view = match.view(LEARNER)
        if verb == "done":
            raise _Done
        if verb in ("help", "?"):
            return explained(self._commands)
        if verb == "all":
            return self._whole_lesson()
        if verb == "hand":
            return read_hand(match.game, view, self._voice, rest)
        return look_up(verb, match, view, self._voice)
