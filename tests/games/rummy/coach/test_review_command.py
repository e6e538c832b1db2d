import json
from functools import partial

from benchmarks.reason_checker.check import check
from parlour.cli import run
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.games.rummy.coach.play_outs import play_out
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.games.rummy.bots.positions import muddled_matches
from tests.sample_logs import example, write_log


def saved(match, folder):
    path = folder / "match.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in match.lines()))
    return str(path)


def test_json_has_seats_and_moves_that_agree(tmp_path, capsys):
    match = muddled_matches()[0]
    assert run(["review", saved(match, tmp_path), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    for seat, summary in enumerate(report["seats"]):
        losses = [move["loss"] for move in report["moves"] if move["seat"] == seat]
        assert (summary["name"], summary["decisions"]) == (match.header.names[seat], len(losses))
        assert abs(summary["mean_loss"] - sum(losses) / len(losses)) < 0.001
    for move in report["moves"]:
        assert match.events[move["step"] - 1].seat == move["seat"]
        assert move["best"] in move["best_line"]
        assert move["best"] in [
            action.line() for action in match.view(move["seat"], move["step"] - 1).legal
        ]


def test_json_keeps_every_key_of_the_first_release_and_adds_the_options(capsys):
    assert run(["review", "going-rummy", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    figures = {
        "name",
        "decisions",
        "mean_loss",
        "loss",
        "luck",
        "inaccuracies",
        "mistakes",
        "blunders",
    }
    assert all(figures <= set(seat) for seat in report["seats"])
    for move in report["moves"]:
        assert {
            "step",
            "seat",
            "loss",
            "grade",
            "best",
            "start",
            "best_line",
            "reason",
            "by",
        } <= set(move)
        assert [option["cost"] for option in move["options"] if option["played"]] == [move["loss"]]


def test_one_step_is_shown_from_its_players_seat(capsys):
    assert run(["review", "going-rummy", "--step", "2"]) == 0
    text = capsys.readouterr().out
    assert all(
        words in text for words in ("Your hand: ", "holds 10 cards", "(played)", "rather than")
    )
    assert (
        run(["review", "going-rummy", "--step", "1"])
        == run(["review", "going-rummy", "--step", "999"])
        == 1
    )


def test_a_mark_without_a_reason_is_played_out_when_it_is_asked_for(tmp_path, monkeypatch):
    monkeypatch.setattr("parlour.games.rummy.coach.choice.best_reason", lambda *_: None)
    monkeypatch.setattr("parlour.games.rummy.coach.choice.play_out", partial(play_out, deals=2))
    match = example("going-rummy")
    path = saved(match, tmp_path)
    quick = json.loads(parlour("review", path, "--json").out)["moves"]
    assert not any(move["play_outs"] for move in quick)
    moves = json.loads(parlour("review", path, "--json", "--play-outs").out)["moves"]
    assert [bool(move["play_outs"]) for move in moves] == [bool(move["grade"]) for move in moves]
    mark = next(move for move in moves if move["grade"])
    assert not check(list(match.lines()), match.position(mark["start"]), mark).faults
    assert mark["reason"] in parlour("review", path, "--step", mark["step"]).out


def test_a_round_in_play_shows_nobody_elses_cards(tmp_path, capsys):
    whole = muddled_matches()[0]
    path = saved(whole.cut_short(whole.deals[1] - 2), tmp_path)
    assert run(["review", path]) == 0
    assert "hand" not in capsys.readouterr().out
    assert run(["review", path, "--step", "2"]) == 1
    assert "stay hidden" in capsys.readouterr().err


def test_text_lists_the_marked_moves_and_says_that_they_are_estimates(tmp_path, capsys):
    assert run(["--ascii", "review", saved(muddled_matches()[0], tmp_path)]) == 0
    text = capsys.readouterr().out
    assert text.isascii()
    assert all(
        words in text
        for words in (
            "worst first",
            ", blunder, ",
            "(played)",
            "in each round",
            "Mean loss",
            "estimates",
        )
    )


def test_a_match_that_has_not_been_dealt_has_nothing_to_judge(tmp_path, capsys):
    assert run(["review", saved(muddled_matches()[0].cut_short(0), tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["moves"] == []


def test_old_maid_is_pure_chance(tmp_path, capsys):
    match = Match(
        GAMES["old-maid"], new_header(GAMES["old-maid"], [Seat(name="Ada"), Seat(name="Ben")])
    )
    assert run(["review", saved(match, tmp_path)]) == 1
    assert "pure chance" in capsys.readouterr().err


def test_stats_give_each_players_habits_and_loss_a_move(capsys):
    write_log(Saves.of_user().folder / "one.jsonl", example("going-rummy"))
    assert run(["stats", "--coach"]) == 0
    assert "beside each bot" in capsys.readouterr().out
    assert run(["stats", "--coach", "--json"]) == 0
    (ada,) = json.loads(capsys.readouterr().out)["progress"]
    assert (ada["name"], list(ada["matches"][0]["bots"])) == ("Ada", ["easy", "steady", "expert"])


def test_line_mode_gives_the_options_of_a_mistake_and_of_a_hint():
    told = parlour("replay", "going-rummy", "--plain", typed=["view Otto", "worst", "review"]).out
    assert all(
        words in told for words in ("You laid too soon", "(played): costs", "lost in each round")
    )
    assert ": best;" in parlour("play", "rummy", "--plain", "--seed", "s", typed=["hint"]).out
