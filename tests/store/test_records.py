import json
import re
import shutil
from unittest.mock import Mock

import pytest

from parlour.core.engine import Deal, Finish
from parlour.core.header import Origin, Seat
from parlour.core.match import Match, Remark, new_match
from parlour.games import GAMES
from parlour.store.log import reader
from parlour.store.records import HeadToHead, figures, records
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.positions import finished, round_over
from tests.sample_logs import case, example, write_log


@pytest.fixture
def saves():
    return Saves.of_user()


def save(saves, name, match, step=None, **header):
    changed = match.cut_short(step or match.step, match.header.model_copy(update=header))
    return write_log(saves.folder / f"{name}.jsonl", changed)


def test_a_rummy_record(saves):
    save(saves, "a", example("going-rummy"))
    [ada] = records(saves)
    assert (ada.name, ada.game, ada.matches, ada.matches_won, ada.rounds, ada.rounds_won) == (
        "Ada",
        "rummy",
        1,
        1,
        1,
        1,
    )
    assert (ada.points_per_round, ada.best_round, ada.counts["Rummies"], ada.trend) == (
        54,
        54,
        1,
        [54],
    )
    assert ada.head_to_head == [HeadToHead("Otto", 1, 0)]
    assert json.loads(parlour("stats", "--json").out)["records"][0]["best_round"] == 54
    assert re.search("Against steady bots +1–0", parlour("stats").out)


def test_an_old_maid_record_counts_losses_and_not_points(saves):
    save(saves, "a", example("old-maid-misplay"))
    ada, ben = records(saves)
    assert (ada.counts, ada.matches_won, ada.best_round) == (
        {"Times the Old Maid": 1, "Misplays": 1},
        0,
        0,
    )
    assert ben.head_to_head == [HeadToHead("Ada", 1, 0), HeadToHead("Otto", 0, 0)]


def test_rounds_of_an_unfinished_match_count_and_the_most_played_comes_first(saves):
    long = case("rummy-match-to-500")
    save(saves, "a", long, long.deals[3])
    save(saves, "b", example("going-rummy"))
    assert [(record.matches, record.rounds) for record in records(saves)] == [(1, 1), *[(0, 3)] * 4]


def test_copies_count_once_and_the_longest_is_taken(saves):
    match = example("going-rummy")
    for name, step in (("a", 5), ("b", None), ("c", None), ("d", 9)):
        save(saves, name, match, step)
    assert [record.matches for record in records(saves)] == [1]


@pytest.mark.parametrize(
    ("kind", "counts"), [("branch", False), ("same-deals", False), ("daily", True)]
)
def test_practice_is_not_a_win(saves, kind, counts):
    save(saves, "a", example("going-rummy"), origin=Origin(kind=kind))
    assert len(records(saves)) == counts


def test_a_seed_counts_only_the_first_time_that_a_person_plays_it(saves):
    match = example("going-rummy")
    save(saves, "again", match, id="2", created="2026-01-02")
    save(saves, "given up", match, 9, id="1", created="2026-01-01")
    save(
        saves,
        "friend",
        match,
        id="3",
        created="2026-01-03",
        seats=[Seat(name="Ben"), match.header.seats[1]],
    )
    assert [(record.name, record.matches_won) for record in records(saves)] == [("Ben", 1)]


@pytest.mark.parametrize(("hints", "wins"), [(2, 1), (15, 0)])
def test_moves_by_a_hint_are_not_the_players(saves, hints, wins):
    played = example("going-rummy")
    own_steps = [step for step, event in enumerate(played.events, 1) if event.seat == 0][1:]
    match = Match(played.game, played.header)
    for step, event in enumerate(played.events, 1):
        match.play(event.action, Remark(by="hint" if step in own_steps[:hints] else None))
    save(saves, "a", match)
    [ada] = records(saves)
    assert (ada.helped_moves, ada.matches_won, ada.rounds_won) == (hints, wins, wins)


def test_the_cache_can_be_used_damaged_or_deleted_and_a_bad_log_hides_nothing(saves):
    save(saves, "a", example("going-rummy"))
    first = records(saves)
    (saves.folder / "bad.jsonl").write_text("nonsense\n")
    assert records(saves) == first
    (saves.cache / "summaries.json").write_text("[")
    assert records(saves) == first
    shutil.rmtree(saves.cache)
    assert records(saves) == first != []


def test_bots_are_told_apart_by_level_and_from_a_person_of_their_name(saves):
    rummy, won = GAMES["rummy"], []
    for at, level in enumerate(("easy", "expert", "expert", None)):
        match = new_match(
            rummy, [Seat(name="Ada"), Seat(name="Otto", bot=level)], {"target": 1}, str(at)
        )
        while not match.is_over:
            seat = match.state.to_act
            match.play(Deal() if seat is None else rummy.bot("steady")(match.view(seat)))
        save(saves, at, match)
        won.append(int(0 in match.state.winners))
    ada = json.loads(parlour("stats", "--json").out)["records"][0]
    assert ada["head_to_head"] == [{"name": "Otto", "won": sum(won), "lost": 4 - sum(won)}]
    assert [(each["name"], each["won"]) for each in ada["against_bots"]] == [
        ("expert", sum(won[1:3])),
        ("easy", won[0]),
    ]
    assert dict(figures(records(saves)[0]))["Against Otto"] == f"{won[3]}–{1 - won[3]}"


def test_a_look_at_hidden_cards_makes_the_match_a_helped_one(saves):
    path = save(saves, "a", example("going-rummy"))
    path.write_bytes(
        path.read_bytes().replace(b'{"do":"discard"', b'{"looked":true,"do":"discard"', 1)
    )
    [ada] = records(saves)
    assert (ada.matches, ada.matches_won, ada.rounds, ada.helped_matches, ada.against_bots) == (
        0,
        0,
        0,
        1,
        [],
    )


def test_a_guests_record_spans_folders_and_holds_nobody_elses(saves, tmp_path):
    shared = Saves(tmp_path / "shared", tmp_path)
    save(
        saves,
        "a",
        example("going-rummy"),
        seats=[Seat(name="Ada", guest="ada"), Seat(name="Otto", bot="easy")],
    )
    seats = [
        Seat(name="Ada", guest="ada"),
        Seat(name="Ben", guest="ben"),
        Seat(name="Otto", bot="easy"),
    ]
    save(shared, "b", example("old-maid-misplay"), seats=seats)
    found = records(saves, shared, guest="ada")
    assert [(record.name, record.game) for record in found] == [
        ("Ada", "old-maid"),
        ("Ada", "rummy"),
    ]


def test_a_round_goes_to_the_most_points_and_digs_are_counted(saves):
    match = example("five-hundred")
    save(saves, "a", match)
    ada, ben = records(saves)
    [result] = match.results
    assert result.winners == (0,) and result.points[0] < result.points[1]
    assert (ada.rounds_won, ben.rounds_won) == (0, 1)
    assert (ada.counts["Plain wins"], ben.counts["Plain wins"]) == (0, 1)
    assert (ada.counts["Digs"], ben.counts["Digs"]) == (0, 2)


def test_each_preset_has_its_own_figures_and_the_json_keeps_one_record_a_game(saves):
    five_hundred = finished(**GAMES["rummy"].presets["five-hundred"].sets(2), rounds=2)
    save(saves, "a", five_hundred, seats=[Seat(name="Ada"), Seat(name="Otto", bot="steady")])
    save(saves, "b", example("going-rummy"))
    [record] = json.loads(parlour("stats", "--json").out)["records"]
    parts = {part["title"]: part for part in record["presets"]}
    assert record["matches"] == 2
    assert (parts["Rummy"]["preset"], parts["Rummy"]["points_per_round"]) == ("family", 54)
    assert parts["500 Rum"]["rounds"] == len(five_hundred.results)
    assert parts["Rummy"]["rating"]["rounds"] == 1
    told = parlour("stats").out
    assert re.search("Rating +too early to tell", told, re.IGNORECASE)
    assert "Ada at Rummy" in told and "Ada at 500 Rum" in told


def test_a_match_finished_early_counts_its_rounds_and_is_neither_won_nor_lost(saves):
    match = round_over()
    match.play(Finish())
    path = save(saves, "a", match)
    [ada] = records(saves)
    assert (ada.rounds, ada.matches, ada.finished_early, ada.helped_matches) == (2, 0, 1, 0)
    assert ada.head_to_head == ada.trend == []
    assert "finished early" in parlour("list").out
    transcript = parlour("show", path).out
    assert "neither won nor lost" in transcript and "the match!" not in transcript


def test_list_and_stats_read_each_log_once_between_them(saves, monkeypatch):
    """Neither match has a rating, for which the coach goes through the latest rounds itself."""
    save(saves, "a", example("five-hundred"))
    save(saves, "b", example("old-maid-misplay"))
    monkeypatch.setattr(reader, "read_bytes", Mock(wraps=reader.read_bytes))
    parlour("list")
    parlour("stats", "--json")
    assert reader.read_bytes.call_count == 2
