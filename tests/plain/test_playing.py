import errno
import json
import os
from itertools import chain, repeat
from random import Random

import pytest

from parlour.core.cards import in_words, members
from parlour.core.engine import Deal
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.games.rummy.rules.actions import LayOff
from parlour.plain import console
from parlour.play.seating import seats_for
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.command_line import parlour, real_parlour
from tests.sample_logs import case, example, log_bytes, nearly_won, write_log
from tests.server.playing import played_by_bots, round_is_over

WINNING_TURN = ["take", "meld", "discard queen"]


@pytest.fixture
def lesson(tmp_path):
    return write_log(tmp_path / "lesson.jsonl", nearly_won())


def resume(path, *typed):
    return parlour("resume", path, "--plain", typed=typed)


@pytest.mark.parametrize(
    "typed",
    [
        WINNING_TURN,
        ["d", "m 8d 8H,8♠", "x Qs"],
        ["Draw from the discard pile", "meld eights", "throw queen of spades"],
    ],
)
def test_a_turn_can_be_typed_in_many_ways(lesson, typed):
    ran = resume(lesson, *typed)
    assert ran.code == 0 and "You win the match!" in ran.out
    assert not set(ran.out) & set("♣♦♥♠\x1b")
    assert read_log(lesson).match.state.scores == (41, 0)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("dance", "choose from draw, take"),
        ("draw", "already drawn"),
        ("discard 8h", "just picked up the eight of hearts"),
        ("discard 8", "Which one"),
        ("discard king", "You have no kings"),
        ("discard zz", "not a card"),
        ("meld 8d 8h qs", "A meld is"),
        ("lay qs", "fits no meld"),
        ("lay qs on 9", "no meld 9"),
    ],
)
def test_a_refusal_gives_its_reason_and_saves_nothing(lesson, typed, reason):
    assert reason in resume(lesson, "take", typed).out
    assert read_log(lesson).match.step == 18


def test_a_card_that_fits_two_melds_goes_where_the_player_says(tmp_path):
    match = case("rummy-card-fits-set-and-run")
    laid = match.events[-1].action
    assert isinstance(laid, LayOff)
    path = write_log(tmp_path / "a.jsonl", match.cut_short(match.step - 1))
    ran = resume(
        path,
        "ready",
        f"lay {in_words(laid.card)}",
        f"lay off {in_words(laid.card)} on {laid.meld + 1}",
    )
    assert "Say which" in ran.out
    assert read_log(path).match.state == match.state


def test_the_end_of_input_leaves_the_match_saved_and_says_how_to_go_on(lesson):
    ran = resume(lesson, "take")
    assert ran.code == 0 and f"parlour resume --plain {lesson}" in ran.out
    assert "You win" in resume(lesson, "meld", "discard q").out


@pytest.mark.parametrize(("game", "rule"), [("rummy", "target=20"), ("old-maid", "rounds=2")])
def test_a_whole_match_can_be_played_by_hints_which_the_log_owns_up_to(game, rule, tmp_path):
    path = tmp_path / "a.jsonl"
    ran = parlour(
        "play",
        game,
        "--plain",
        "--seed",
        "s",
        "--rule",
        rule,
        "--save",
        path,
        typed=["hint", "h", ""] * 300,
    )
    assert ran.code == 0 and read_log(path).match.is_over
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert all((line.get("by") == "hint") == (line.get("seat") == 0) for line in lines)


def test_one_card_is_a_slip_but_two_unlike_are_a_misplay_and_are_inspected(tmp_path):
    path = write_log(tmp_path / "a.jsonl", example("old-maid-misplay").cut_short(14))
    ran = resume(path, "ready", "pair jh", "pair", "take 9", "pair 10h jh")
    for told in (
        "Name its partner",
        "You have no pair",
        "from 1 to 5",
        "two of spades. A pair.",
        "Not a pair.",
    ):
        assert told in ran.out
    assert read_log(path).match.state.scores == (1, 0, 0)


def test_no_hand_is_told_until_its_owner_is_ready(tmp_path):
    match = example("old-maid-misplay").cut_short(11)
    path = write_log(tmp_path / "a.jsonl", match)
    curtained = resume(path, "", "hand", "table", "hint", "1").out.partition("It is Ada's turn")[2]
    assert curtained and not any(
        in_words(card) in curtained for card in members(sum(match.state.hands))
    )
    bens = resume(path, "ready", "1", "ready").out.partition("It is Ben's turn")[2]
    assert (
        "Since your last turn:\nOtto took the ten of diamonds from you.\nAda took a card from Otto."
        in bens
    )


def test_on_a_terminal_a_hand_is_scrolled_away_before_the_next_player_sits(tmp_path, monkeypatch):
    real = console.OwnConsole.__init__
    monkeypatch.setattr(
        console.OwnConsole,
        "__init__",
        lambda self: real(self) or setattr(self, "is_terminal", True),
    )
    path = write_log(tmp_path / "a.jsonl", example("old-maid-misplay").cut_short(11))
    out = resume(path, "ready", "1", "").out
    assert "\n" * 20 in out[out.rindex("Your hand") : out.index("It is Ben's turn")]


def test_a_full_disk_is_told_and_the_move_can_be_retried(lesson, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "")

    with monkeypatch.context() as disk:
        ran = resume(
            lesson, lambda: disk.setattr(os, "write", full), "take", "retry", disk.undo, "retry"
        )
    assert ran.out.count("the disk is full") == 2
    assert read_log(lesson).match.step == 18


def test_after_a_deleted_file_the_match_goes_on_in_another(lesson, tmp_path):
    other = tmp_path / "Other.jsonl"
    resume(
        lesson,
        lesson.unlink,
        "take",
        "another",
        str(tmp_path),
        "another",
        str(other),
        "meld",
        "x q",
    )
    assert read_log(other).match.is_over


def test_leaving_with_a_move_unsaved_is_a_failure(lesson):
    ran = resume(lesson, lesson.unlink, "take")
    assert ran.code == 1 and "not saved" in ran.err and "The match is saved" not in ran.out


def test_a_match_that_went_on_elsewhere_is_caught_up_with(lesson):
    def elsewhere():
        table = Ledger.resume(lesson, Saves.of_user())
        table.play(table.match.game.bot("steady")(table.match.view(0)))

    ran = resume(lesson, elsewhere, "draw", "catch up", "meld", "x q")
    assert "went on elsewhere" in ran.out and read_log(lesson).match.is_over


@pytest.mark.parametrize(("typed", "code"), [(["yes", *WINNING_TURN], 0), (["no"], 1), ([], 1)])
def test_a_damaged_log_is_offered_a_new_file(lesson, typed, code):
    lesson.write_bytes(damaged := log_bytes(nearly_won()) + b"oops\n")
    ran = resume(lesson, *typed)
    assert (ran.code, lesson.read_bytes()) == (code, damaged)
    assert ran.err.startswith(f"{lesson}:19: ")
    assert [read_log(file.path).match.is_over for file in Saves.of_user().files()] == [True] * (
        not code
    )


@pytest.mark.parametrize("line", ["", "y", "x" * 5000])
def test_endless_nonsense_is_not_read_for_ever(lesson, line):
    assert parlour("resume", lesson, "--plain", typed=repeat(line)).code == 1


def test_input_that_is_not_utf8_is_only_an_unknown_command(lesson):
    ran = real_parlour("resume", lesson, "--plain", typed=b"\xff\xfe\r\ntake\r\nmeld\r\nx q\r\n")
    assert (ran.code, ran.err) == (0, "") and "You win" in ran.out


@pytest.mark.parametrize(
    "start", [[], ["play", "rummy"], ["play", "old-maid"], ["replay", "old-maid"]]
)
def test_random_typing_never_crashes_or_spoils_a_log(start):
    chance = Random(len(start))
    playing = "draw take meld lay discard undo pair 1 2 3 ready menu note recap finish yes"
    looking = "hand table history scores rules help back turn round step view end play replay done"
    verbs = [*playing.split(), *looking.split(), ""]
    words = [
        *"A23456789TJQK0²٣\x1b\0",
        "7h",
        "hearts",
        "on",
        "all",
        "-1",
        "Otto",
        "[/]",
        *[""] * 25,
    ]
    typed = (
        f"{chance.choice(verbs)} {chance.choice(words)} {chance.choice(words)}" for _ in range(900)
    )
    ran = parlour("--plain", *start, typed=chain(["new", "1", "Al,Bo", ""], typed))
    assert (ran.code, ran.err) == (0, "") and "\x1b" not in ran.out
    for file in Saves.of_user().files():
        read_log(file.path)


def test_a_note_comes_back_with_the_match_and_stays_out_of_its_log(lesson):
    resume(lesson, "note Otto wants sevens")
    out = resume(lesson, "note clear", "note").out
    assert "Your private note: Otto wants sevens" in out and "You have no note" in out
    assert "Otto wants" not in lesson.read_text("utf-8")


def test_at_one_keyboard_a_note_is_shown_only_behind_its_own_curtain(tmp_path):
    path = write_log(tmp_path / "a.jsonl", example("old-maid-misplay").cut_short(11))
    resume(path, "ready", "note only for Ada")
    before_ada, _, rest = resume(path, "note", "ready", "1", "ready").out.partition("Your private")
    assert "only for Ada" not in before_ada
    assert "only for Ada" not in rest.partition("It is Ben's turn")[2]
    assert rest.startswith(" note: only for Ada")


@pytest.mark.parametrize("game", ["rummy", "old-maid", "go-fish"])
def test_a_match_can_be_finished_between_rounds_and_not_before(game, tmp_path):
    seats = seats_for(["Ada", "bot:easy"])
    rules = {} if game == "rummy" else {"rounds": 2}
    match = new_match(GAMES[game], seats, rules, "finishing")
    match.play(Deal())
    path = write_log(tmp_path / "a.jsonl", match)
    assert "once a round is over" in resume(path, "finish").out

    path = write_log(tmp_path / "b.jsonl", played_by_bots(match, round_is_over))
    out = resume(path, "finish", "", "finish here", "yes").out
    assert "Nothing has changed." in out and "the match!" not in out
    assert read_log(path).match.is_finished_early


def test_the_end_of_a_match_offers_what_the_full_screen_does(lesson):
    out = resume(lesson, *WINNING_TURN, "replay", "done", "same", "1").out
    assert "Type again to play again, or replay, review or same." in out
    origins = [read_log(file.path).match.header.origin for file in Saves.of_user().files()]
    assert "same-deals" in [origin.kind for origin in origins if origin]


def test_damaged_notes_are_reported_until_a_move_sets_them_aside(lesson):
    resume(lesson, "note sevens")
    [notes] = Saves.of_user().folder.glob(".notes/*.json")
    notes.write_text("oops")
    assert "could not be read: the file is damaged" in resume(lesson, "take").out
    assert "could not be read" not in resume(lesson).out
