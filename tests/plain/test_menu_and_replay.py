from parlour.core.engine import Deal
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.play.seating import seats_for
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.command_line import parlour
from tests.games.children import find_picture_pairs
from tests.positions import my_turn
from tests.sample_logs import NEARLY_WON, example, write_log
from tests.server.playing import played_by_bots, round_is_over


def last_answer(name, *typed):
    return parlour("replay", name, "--plain", typed=typed).out.rpartition(f"> {typed[-1]}")[2]


def test_the_menu_starts_a_match_and_asks_again_after_a_wrong_answer():
    typed = ["new", "rummy", "Ada", "Ada, Ben, bot:easy", "target=0", "classic target=1,000"]
    ran = parlour("--plain", typed=typed)
    assert "2 to 6 players" in ran.out and "1 to 10,000" in ran.out
    [file] = Saves.of_user().files()
    match = read_log(file.path).match
    assert (match.header.names, match.rules.target, match.rules.long_runs) == (
        ["Ada", "Ben", "Otto"],
        1000,
        True,
    )


def test_enter_continues_the_latest_match_and_the_menu_comes_back():
    write_log(Saves.of_user().folder / "a.jsonl", example("lesson-old-maid"))
    ran = parlour(
        "--plain", typed=["", "take", "pair twos", "saved", "1", "end", "done", "rules", "old"]
    )
    assert ran.out.count("Otto is the Old Maid!") == 2 and "Pairs come first." in ran.out


def test_a_bad_save_does_not_end_the_menu():
    Saves.of_user().folder.mkdir(parents=True)
    (Saves.of_user().folder / "bad.jsonl").touch()
    ran = parlour("--plain", typed=["saved", "1", "replays", "going", "all"])
    assert ran.code == 0 and "the file is empty" in ran.out and "Ada wins the match!" in ran.out


def test_a_replay_moves_by_action_turn_and_round():
    assert "Otto drew the king of clubs" in last_answer("going-rummy", "", "next")
    assert "Note: Ada means" in last_answer("going-rummy", "", "", "back")
    assert last_answer("going-rummy", "", "turn").endswith(
        "Otto discarded the nine of spades.\n4> \n"
    )
    assert "Round 17." in last_answer("rummy-to-500", "round 17")
    assert "from 1 to 58" in last_answer("rummy-to-500", "round 59")


def test_an_unfinished_replay_hides_cards_until_asked():
    assert "king" not in last_answer(str(NEARLY_WON), "end", "table")
    assert "king" not in last_answer(str(NEARLY_WON), "end", "view learner")
    assert "king" not in last_answer(str(NEARLY_WON), "end", "view all", "no", "table")
    assert "king of clubs" in last_answer(str(NEARLY_WON), "end", "view all", "yes")


def test_with_no_input_a_replay_tells_the_whole_match():
    assert "Bea is the Old Maid!" in parlour("replay", "old-maid", "--plain").out


def test_playing_on_from_a_replay_makes_a_branch():
    parlour(
        "replay",
        str(NEARLY_WON),
        "--plain",
        typed=["end", "play Learner", "yes", "take", "meld", "x q"],
    )
    [file] = Saves.of_user().files()
    match = read_log(file.path).match
    assert (match.header.origin.kind, match.header.origin.step, match.is_over) == (
        "branch",
        17,
        True,
    )


def test_the_menu_tells_records_and_a_rating_once_there_are_any():
    ran = parlour("--plain", typed=["records", "rating"])
    assert "No records yet." in ran.out and "A rating comes from" in ran.out
    write_log(Saves.of_user().folder / "a.jsonl", one_family_round())
    told = parlour("--plain", typed=["records", "rating"]).out
    assert told.count("Ada at Rummy:") == 2 and "Looking through your rounds." in told


def one_family_round():
    match = new_match(GAMES["rummy"], seats_for(["Ada", "bot:easy"]), seed="records")
    match.play(Deal())
    return played_by_bots(match, round_is_over)


def test_the_menu_lists_every_unfinished_match_and_no_two_alike():
    for name in ("a", "b"):
        write_log(Saves.of_user().folder / f"{name}.jsonl", one_family_round())
    ran = parlour("--plain", typed=["match 3", "match 2"])
    assert "Rummy with Otto #1: your turn" in ran.out and "Rummy with Otto #2: your turn" in ran.out
    assert 'unknown choice "match 3"' in ran.out and "Press Enter to deal" in ran.out


def test_a_replay_tells_of_the_cut_unless_the_game_is_for_children(tmp_path):
    write_log(tmp_path / "pictures.jsonl", find_picture_pairs(my_turn, "old-maid"))
    childrens = parlour("replay", str(tmp_path / "pictures.jsonl"), "--plain", typed=["quit"])
    ordinary = parlour("replay", "going-rummy", "--plain", typed=["quit"])
    assert "Press Enter for each" in childrens.out and "The cut" not in childrens.out
    assert "The cut for dealer" in ordinary.out
