"""The list of a person's matches."""

from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from parlour.core.engine import Deal
from parlour.core.header import Seat
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.limits import Limits
from parlour.play.my_matches import MatchRow, Urgency, own_rows, shared_rows, worded
from parlour.play.venue import Venue
from parlour.store.saves import Saves
from parlour.store.summary import summary_of
from tests.server.playing import turn_of


@cache
def summary_against(name):
    seats = [Seat(name="Ada", guest="ada"), Seat(name=name, guest="other")]
    return summary_of(new_match(GAMES["rummy"], seats))


def row_against(name, number, urgency=Urgency.THEIR_TURN):
    summary = summary_against(name)
    return MatchRow(urgency, f"{number}.jsonl", summary, summary.title, "ada", 0, awaited=(name,))


NAMES = ["Ben", "Ben #1", "Ben #2", "Bartholomew the First", "Bartholomew the Second", "花子" * 9]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(NAMES), max_size=12), st.none() | st.integers(10, 40))
def test_no_two_headings_are_alike_or_too_wide(names, width):
    rows = [row_against(name, number) for number, name in enumerate(names)]
    headings = [text.heading for text in worded(rows, width)]
    assert len(set(headings)) == len(rows)
    assert width is None or all(cell_len(heading) <= width for heading in headings)
    assert headings == [text.heading for text in worded(rows[::-1], width)][::-1]


def test_a_narrow_heading_still_names_both_the_other_player_and_the_game():
    rows = [row_against("Ben", 1), row_against("Bartholomew the First", 2)]
    assert [text.heading for text in worded(rows, 13)] == ["Ben: Rummy", "Barth…: Rummy"]


def test_only_a_match_that_waits_for_me_says_your_turn_whatever_people_are_called():
    waiting, theirs = worded([row_against("Ben", 1, Urgency.MY_TURN), row_against("Your turn", 2)])
    assert "your turn" in waiting.line
    assert "your turn" not in theirs.line.lower()


async def test_the_matches_that_wait_for_me_come_first():
    saves = Saves.of_user()
    for match in (turn_of("Ada", "Ada", "Cy"), turn_of("Ben"), turn_of("Di", "Cy", "Di")):
        saves.create(match)
    venue = Venue(saves, Limits())
    await venue.load()
    texts = worded(shared_rows(venue, "ada"))
    assert [(text.heading, text.state) for text in texts] == [
        ("Rummy with Cy", "your turn"),
        ("Rummy with Ben", "Ben's turn"),
    ]


def test_a_match_in_which_nobody_has_moved_comes_after_an_older_real_one():
    account = Account()
    seats = [Seat(name="Ada"), Seat(name="Bo")]
    real = new_match(GAMES["rummy"], seats)
    real.play(Deal())
    real.play(real.game.bot("steady")(real.view(real.state.to_act)))
    untouched = new_match(GAMES["rummy"], seats)
    untouched.play(Deal())
    paths = [account.start(match).path for match in (real, untouched)]
    assert [row.path for row in own_rows(account)] == paths
