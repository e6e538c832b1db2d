"""Hints, the review, progress and puzzles, by their keys."""

import threading
from datetime import date, timedelta
from functools import cache, partial

import pytest
from textual.geometry import Region

from parlour.core.cards import members
from parlour.core.findings import marked
from parlour.core.voice import Voice
from parlour.games.rummy.coach.play_outs import play_out
from parlour.games.rummy.rules.actions import Draw
from parlour.play.account import Account
from parlour.play.coaching import move_played, review_round, shown
from parlour.play.practice import next_puzzle, themes
from parlour.play.progress import Pupil
from parlour.play.trial import Trial
from parlour.store.folders import data_folder
from parlour.store.preferences.shelf import bundled_theme
from parlour.store.puzzles import PuzzleBook
from parlour.store.saves import Saves
from parlour.tui.look import TEXT, Look
from parlour.tui.match.modes.try_again import TryAgain
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.skill import paint_marks
from tests.games.rummy.bots.positions import set_out
from tests.games.rummy.test_board import make_move
from tests.positions import finished
from tests.sample_logs import write_log
from tests.tui.driving import playing, replaying, running
from tests.tui.test_replay import shown_cards


@cache
def reviewed():
    """A match, and the first seat's marked moves."""
    match = finished(target=100)
    return match, marked(
        [review_round(match, number + 1) for number in range(len(match.deals))], [0]
    )


async def open_from_home(player, title):
    await player.press("ctrl+p", *title.lower(), "enter")


async def test_a_mark_is_seen_from_its_players_seat_and_tried_again_before_its_answer():
    match, moves = reviewed()
    first = min(moves, key=lambda one: one.start)
    sentence = shown(first, Voice(match.header.names)).sentence
    async with running(replaying(match), size=(160, 30)) as player:
        await player.press("n")
        await player.sees("Try it again")
        assert player.app.screen.step == first.start
        assert not shown_cards(player) & set(members(match.states[first.start].hands[1]))
        assert "rather than" not in player.text
        await player.press("t")
        for action in first.best:
            await make_move(player, action)
        await player.sees("That is the best move")
        await player.press("escape", "h")
        await player.sees(sentence[:100])
        await player.sees("(played)")
        await player.press("?")
        await player.sees("What a move gives up beside the best")


async def test_the_summary_lists_the_worst_first_and_p_plays_on_from_just_before_it():
    match, (worst, second, *_) = reviewed()
    async with running(replaying(match)) as player:
        await player.press("r")
        await player.until(lambda: "Habits" in player.text and "reviewing" not in player.text)
        await player.press("enter")
        assert player.app.screen.step == worst.start
        await player.press("w", "w")
        assert player.app.screen.step == second.start
        await player.press("p", "enter")
        assert player.match.step == player.match.header.origin.step == second.start


async def test_w_works_while_the_review_is_still_running(monkeypatch):
    (match, moves), go_on = reviewed(), threading.Event()
    early = min(one.round for one in moves)

    def slow_review(match, number):
        assert number <= early or go_on.wait(60)
        return review_round(match, number)

    monkeypatch.setattr("parlour.play.coaching.review_round", slow_review)
    async with running(replaying(match)) as player:
        try:
            await player.press("right", "w")
            await player.sees("Try it again")
            assert "reviewing" in player.text
            assert player.app.screen.step == next(one.start for one in moves if one.round == early)
        finally:
            go_on.set()


async def test_a_try_never_turns_up_the_stock():
    match = set_out("5h 6h 7h 8h 9c 9d 9s 2c 3c Kd", "4c", stock="Js")
    match.play(Draw(0, "stock"))
    (mark,) = review_round(match, 1).judgements
    async with running(
        lambda app: app.push_screen(TryAgain(Trial(match, mark)).on_a_screen())
    ) as player:
        await player.press("s")
        await player.sees("That loses about")
        assert "J♠" not in player.text and len(player.hand.cards) == 10
        await player.press("d")
        await player.sees("you go rummy")


@pytest.mark.parametrize("columns", [(5, 6, 6), (17, 18, 19), range(12)])
def test_marks_on_the_timeline_never_touch(columns):
    canvas = Canvas(30, 1, Look(bundled_theme()))
    signs = [("?", "??")[at % 2] for at in range(len(columns))]
    paint_marks(
        canvas,
        Region(0, 0, 20, 1),
        [(x, sign, TEXT) for x, sign in zip(columns, signs, strict=True)],
    )
    painted = "".join(canvas.characters[0]).rstrip()
    assert painted.split() == signs[:8] and len(painted) <= 20


async def test_a_puzzle_is_solved_only_at_the_first_try():
    match, moves = reviewed()
    by_start = {move.start: move for move in moves}
    write_log(Saves.of_user().folder / "one.jsonl", match)
    book = PuzzleBook(data_folder() / "puzzles.json")
    async with running() as player:
        await open_from_home(player, "Puzzles")
        await player.until(lambda: book.read() and "none yet" not in player.text)
        first, second, *_ = book.due(date.today())
        await player.press("home", "enter")
        played = move_played(by_start[first.start], Voice(match.header.names))
        await player.sees(f"chose to {played}. Find a better move.")
        await player.press("h")
        await player.sees("back tomorrow")
        await player.sees("(played)")
        await player.press("enter")
        await player.until(lambda: getattr(player.app.screen, "step", 0) == second.start)
        for action in by_start[second.start].best:
            await make_move(player, action)
        await player.press("escape")
        await player.sees(f"1 of {len(book.read())} solved")
    assert book.due(date.today() + timedelta(1))[0].start == first.start


@pytest.mark.parametrize("size", [(40, 18), (80, 24)], ids=["40x18", "80x24"])
async def test_there_are_puzzles_on_the_first_day_and_each_answer_is_shown_whole(size):
    posed = next_puzzle(Pupil.of(Account()), themes()[0], date.today())
    answer = shown(posed.judgement, Voice(posed.match.header.names))
    async with running(size=size) as player:
        await open_from_home(player, "Puzzles")
        await player.sees(themes()[0].about[:30])
        await player.press("enter")
        await player.sees("Find the best move.")
        for action in posed.judgement.best:
            await make_move(player, action)
        await player.sees(answer.sentence)
        assert "played" not in player.text
        await player.press("escape")
        await player.sees("1 of 6")


async def test_a_mark_without_a_reason_is_played_out(monkeypatch):
    monkeypatch.setattr("parlour.games.rummy.coach.choice.best_reason", lambda *_: None)
    monkeypatch.setattr("parlour.games.rummy.coach.choice.play_out", partial(play_out, deals=2))
    match = finished(target=100)
    first_round = match.cut_short(match.deals[1] - 1)
    async with running(replaying(first_round), size=(160, 30)) as player:
        await player.press("n")
        await player.sees("Try it again")
        await player.press("h")
        await player.sees("with the round played out 2 times, this move averaged")


async def test_records_lead_to_habits_and_the_loss_a_move():
    match, moves = reviewed()
    write_log(Saves.of_user().folder / "one.jsonl", match)
    async with running() as player:
        await open_from_home(player, "Records")
        await player.sees("habits and progress")
        await player.press("enter")
        await player.sees("you easy steady expert")
        assert moves[0].habit.words in player.text.lower()


@pytest.mark.parametrize("size", [(40, 18), (80, 24)], ids=["40x18", "80x24"])
def test_a_hint(shot, size):
    assert shot(playing(reviewed()[0].cut_short(reviewed()[1][0].start)), ["h"], size=size)


def test_the_summary(shot):
    assert shot(replaying(reviewed()[0]), ["r"], sees="Scores review ╭─ Review")


async def test_one_escape_leaves_an_answer_that_points_at_a_dig():
    digging = next(at for at, theme in enumerate(themes()) if theme.title == "Digging")
    async with running() as player:
        await open_from_home(player, "Puzzles")
        await player.sees(themes()[0].about[:30])
        await player.press(*["down"] * digging, "enter")
        await player.sees("Find the best move.")
        await player.press("h")
        await player.sees("best")
        await player.press("escape")
        await player.sees(themes()[digging].about[:30])
