"""The lessons themselves: what they say, what they accept, and line mode."""

import re
import textwrap

import pytest

from parlour.core.errors import Refusal
from parlour.core.findings import marked
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Undo
from parlour.plain.console import split_command
from parlour.plain.dialect import dialect_of
from parlour.play.coaching import can_review, review_round
from parlour.play.lessons import LEARNER, Lesson, Stage, lesson_of, lesson_titles
from parlour.store.preferences.keys import COMMANDS, Keymap
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.sample_logs import example

VOICE = Voice(["Learner", "Otto", "Mina"], LEARNER)
every_lesson = pytest.mark.parametrize("entry", lesson_titles(), ids=lambda entry: entry.name)


def tasks_of(lesson):
    """Stops at each of the learner's moves, and makes it if the caller has not."""
    while lesson.stage is not Stage.FAREWELL:
        if lesson.stage is Stage.TASK:
            step = lesson.match.step
            yield lesson
            if lesson.match.step == step:
                lesson.attempt(lesson.next_action, VOICE)
        else:
            lesson.go_on()


def lesson_at(name, step):
    lesson = lesson_of(example(name))
    return next(task for task in tasks_of(lesson) if task.match.step == step)


def rows_on_a_phone(text):
    return len(textwrap.wrap(text, 38))


@every_lesson
def test_everything_that_a_lesson_says_fits_the_smallest_screen(entry):
    keymap = Keymap({})
    keys = {command: keymap.shown(command) for command in COMMANDS}
    lesson = Lesson(entry)
    for step in range(1, lesson.script.step + 1):
        assert rows_on_a_phone(lesson.script.note(step)) <= 3, step
    for task in tasks_of(lesson):
        assert task.note
        assert rows_on_a_phone(task.how_by_keys(keys, VOICE)) == 1, task.match.step


@every_lesson
def test_every_other_legal_move_is_explained_and_changes_nothing(entry):
    explained = 0
    for task in tasks_of(Lesson(entry)):
        step = task.match.step
        for action in task.match.view(LEARNER).legal:
            trial = lesson_at(entry.name, step)
            try:
                trial.attempt(action, VOICE)
            except Refusal as refusal:
                assert str(refusal).startswith("Taken back. ")
                assert rows_on_a_phone(str(refusal)) <= 3, refusal
                assert "not the move that this deal was prepared for" not in str(refusal), action
                assert trial.match.step == step
                explained += 1
            else:
                list(tasks_of(trial))
                assert trial.match.state.hands == trial.script.state.hands
    assert explained > 1


@pytest.mark.parametrize(
    "entry", [one for one in lesson_titles() if can_review(one.game)], ids=lambda entry: entry.name
)
def test_a_lesson_teaches_no_move_that_the_coach_would_mark(entry):
    script = Lesson(entry).script
    assert marked([review_round(script, 1)], [LEARNER]) == []
    assert script.state.winners == (LEARNER,)


def test_melds_may_be_laid_in_any_order_and_undone():
    lesson = lesson_at("lesson-going-rummy", 7)
    kings = lesson.script.events[10].action
    lesson.attempt(kings, VOICE)
    assert lesson.match.events[-1].action == kings
    assert "tens" in lesson.how_by_typing()
    lesson.attempt(Undo(LEARNER), VOICE)
    assert lesson.match.step == 7


def test_a_copy_of_a_lesson_that_was_played_differently_is_an_ordinary_replay():
    assert lesson_of(example("lesson-rummy")) is not None
    assert lesson_of(example("lesson-rummy").cut_short(5)) is None
    assert lesson_of(example("going-rummy")) is None


def what_to_type(lesson):
    """Follows the instruction, and of two choices or a range takes the one that is meant."""
    how = lesson.how_by_typing()
    if ", or take" in how:
        return "take" if lesson.next_action.pile == "discard" else "draw"
    if numbers := re.search(r"from 1 to (\d+)", how):
        return numbers[1]
    return how.removeprefix("Type ").removesuffix(".")


@every_lesson
def test_in_line_mode_typing_what_the_lesson_says_finishes_it(entry):
    typed = []
    dialect = dialect_of(entry.game)
    for task in tasks_of(Lesson(entry)):
        typed.append(what_to_type(task))
        view = task.match.view(LEARNER)
        task.attempt(dialect.read(*split_command(typed[-1]), view, VOICE), VOICE)
    ran = parlour("replay", entry.name, "--plain", typed=["", *typed, "done"])
    assert "What now?" in ran.out
    assert "Taken back" not in ran.out and "Sorry" not in ran.out
    assert Saves.of_user().files() == []


def test_in_line_mode_a_wrong_move_is_explained_and_a_hint_plays_the_right_one():
    typed = ["", "take", "dance", "hint", "hint", "discard 7h", "done"]
    told = parlour("replay", "lesson-rummy", "--plain", typed=typed).out
    assert "Taken back. That card makes no meld" in told
    assert "You drew the queen of spades" in told
    assert "The seven of hearts is half of a pair" in told


def test_a_pipe_is_told_the_whole_lesson():
    assert "You went out and scored 45" in parlour("replay", "lesson-rummy", "--plain").out
