import pytest

from parlour.games.rummy.rules.moves import RUMMY
from tests.sample_logs import example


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
