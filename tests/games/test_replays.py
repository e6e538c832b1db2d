import pytest

from parlour.games.rummy.rules.moves import RUMMY
from tests.sample_logs import example

LESSONS = ("lesson-rummy", "lesson-old-maid", "lesson-go-fish")


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("rummy-to-500", "went out"),
        ("going-rummy", RUMMY),
        ("old-maid", "odd queen"),
        ("old-maid-misplay", "misplay"),
        ("go-fish", "all down"),
    ],
)
def test_an_example_is_finished_as_its_name_says_and_has_notes(name, ending):
    match = example(name)
    assert match.is_over
    assert match.results[-1].how == ending
    assert match.note(1) and match.note(match.step)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_a_short_note_on_every_step(name):
    match = example(name)
    assert all(0 < len(match.note(step)) <= 150 for step in range(1, match.step + 1))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_hands_the_learner_a_turn_from_which_steady_play_wins(name):
    match = example(name)
    assert [seat.bot is None for seat in match.header.seats] == [
        at == 0 for at in range(len(match.header.seats))
    ]
    assert match.state.to_act == 0
    while not match.is_over:
        seat = match.state.to_act
        match.play(match.game.bot(match.header.seats[seat].bot or "steady")(match.view(seat)))
    assert 0 in match.state.winners
