import json

from parlour.cli import run
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from tests.games.rummy.bots.positions import muddled_matches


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
        assert move["best"] in [action.line() for action in match.view(move["seat"], move["step"] - 1).legal]


def test_text_lists_the_marked_moves_and_says_that_they_are_estimates(tmp_path, capsys):
    assert run(["--ascii", "review", saved(muddled_matches()[0], tmp_path)]) == 0
    text = capsys.readouterr().out
    assert text.isascii()
    assert all(words in text for words in ("Round 2", ", blunder, ", "Mean loss", "estimates"))


def test_a_match_that_has_not_been_dealt_has_nothing_to_judge(tmp_path, capsys):
    assert run(["review", saved(muddled_matches()[0].cut_short(0), tmp_path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["moves"] == []


def test_old_maid_is_pure_chance(tmp_path, capsys):
    match = Match(GAMES["old-maid"], new_header(GAMES["old-maid"], [Seat(name="Ada"), Seat(name="Ben")]))
    assert run(["review", saved(match, tmp_path)]) == 1
    assert "pure chance" in capsys.readouterr().err
