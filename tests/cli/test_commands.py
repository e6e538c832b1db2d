import io
import json
import os
import re
import shlex
import subprocess
import sys
from types import SimpleNamespace

import pytest

from parlour import __version__
from parlour.cli import screen
from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.core.text import has_controls
from parlour.server.folder import ServerFolder
from parlour.store.files import write_whole
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from tests.command_line import PROGRAM, parlour, real_parlour
from tests.sample_logs import CASES, example, log_bytes, write_log

SOUND, DAMAGED = CASES / "rummy-round-2-players.jsonl", CASES / "rummy-refuses-ace-high.jsonl"
HOSTILE = "[red]\x1b[2J\udcff[/]"


@pytest.fixture
def opened(monkeypatch):
    """What the full-screen app was asked to open."""
    calls = []

    def run(start, **options):
        calls.append(SimpleNamespace(start=start, **options))
        return 0

    monkeypatch.setattr(screen, "why_not_full_screen", lambda: None)
    monkeypatch.setitem(sys.modules, "parlour.tui.launch", SimpleNamespace(run=run))
    return calls


def modules_loaded_by(*arguments):
    script = (
        "import sys, types; from parlour.cli import run, screen;"
        "sys.modules['parlour.tui.launch'] = types.SimpleNamespace(run=lambda *_, **__: 0);"
        "screen.why_not_full_screen = lambda: None;"
        "codes = [run(line.split()) for line in sys.argv[1:]]; "
        "print(*sys.modules); sys.exit(any(codes))"
    )
    done = subprocess.run(
        [sys.executable, "-Xutf8", "-c", script, *arguments], capture_output=True, cwd=CASES
    )
    assert done.returncode == 0, done.stderr
    return set(done.stdout.decode().splitlines()[-1].split())


def test_the_home_screen_is_reached_without_slow_imports():
    slow = {"typer.rich_utils", "parlour.games", "numpy", "asyncssh"}
    assert not modules_loaded_by("") & {*slow, "typer", "rich", "pydantic"}
    assert not modules_loaded_by(f"resume {SOUND.name}") & {"typer", "numpy", "asyncssh"}
    assert not modules_loaded_by("--ascii --theme felt") & slow


def test_reading_commands_do_not_import_textual():
    loaded = modules_loaded_by(f"show {SOUND.name}", f"verify {SOUND.name}", "list", "stats")
    assert "parlour.games" in loaded and not loaded & {"textual", "numpy"}


def test_version_and_help():
    assert parlour("--version")[:2] == (0, f"parlour {__version__}\n")
    assert all(
        re.search(f"^ +{name} +[A-Z]", parlour("--help").out, re.M) for name in ("play", "invite")
    )
    assert "--players" in parlour("play", "-h").out == parlour("help", "play").out


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("deal", "play, resume"),
        ("play", "old-maid"),
        ("play snap", "old-maid"),
        ("play rummy --colour", "--players, --seed"),
        ("play rummy --pace warp", "slow, normal, fast or instant"),
        ("play rummy --preset gin", "choose from family"),
        ("play rummy --rule trumps=2", "target, hand_size"),
        ("play rummy --rule target=0", "1 to 10,000"),
        ("play old-maid --rule misplays=no", "forfeit or refuse"),
        ("play rummy --players Ada", "2 to 6"),
        ("play rummy --players Ada,bot:genius", "easy, casual, steady, sharp or expert"),
        ("play rummy --players Ada,exec:true", "simulate"),
        ("play rummy --players Ada Ben", "commas between players"),
        ("play old maid --seed two words", '"words" is left over'),
        ("play rummy --save ~nobody-at-all/a.jsonl", "nobody's home folder"),
        ("play 500 rum", "rummy --preset five-hundred"),
        ("list all", '"all" is left over'),
        ("play rummy --daily --seed x", "--seed"),
        ("--theme tartan", "felt"),
        ("replay nothing", "going-rummy"),
        ("show going-rummy --step 32", "0 to 31"),
        ("show going-rummy --step -1", "0 to 31"),
        ("simulate rummy --bots easy,genius", "exec:COMMAND"),
        ("simulate rummy --bots easy", "2 to 6"),
        ("simulate rummy --bots easy,easy --jobs 0", "1 to"),
        ("simulate rummy --bots easy,exec:no-such-program", "no such program"),
    ],
)
def test_a_wrong_argument_names_the_choices_exits_2_and_saves_nothing(line, choices, opened):
    ran = parlour(*line.split())
    assert (ran.code, ran.out, opened, Saves.of_user().files()) == (2, "", [], [])
    assert choices in ran.err


@pytest.mark.parametrize(
    "line",
    [
        *("{}", "--{}", "list {}", "play {}", "play rummy --players A,{}", "play rummy --seed {}"),
        *(
            "play rummy --rule {}",
            "show {}",
            "show x --step {}",
            "verify {}",
            "resume {}",
            "replay {}",
        ),
        "simulate rummy --bots easy,exec:{}",
    ],
)
def test_no_argument_carries_a_control_character_to_the_terminal(line):
    ran = parlour(*(word.format(HOSTILE) for word in line.split()))
    assert ran.code in (1, 2) and "fault of its own" not in ran.err
    assert ran.err and not any(map(has_controls, (ran.out + ran.err).split("\n")))


def test_names_notes_and_paths_are_printed_as_they_are_but_harmless():
    data = (
        log_bytes(example("going-rummy")).replace(b"Ada", b"a[/]").replace(b"means", b"\\u001b[2J")
    )
    (folder := Saves.of_user().folder).mkdir(parents=True)
    (path := folder / "odd\x9b1m.jsonl").write_bytes(data)
    for arguments in (["show", path], ["list"], ["stats"], ["replay", "--plain"]):
        out = parlour(*arguments).out
        assert "a[/]" in out or "you 54" in out
        assert "\x1b" not in out and "\x9b" not in out


def test_play_starts_the_log_and_leaves_the_deal_to_the_screen(opened, tmp_path):
    line = "--ascii play rummy --players Ada,Ben,bot:expert --seed s --preset classic"
    line += " --rule throw-back=no --pace fast"
    assert parlour(*line.split(), "--theme", "felt", "--save", tmp_path / "a.jsonl").code == 0
    [call] = opened
    assert (call.theme, call.ascii_only, call.pace, call.start.match.step) == (
        "felt",
        True,
        "fast",
        0,
    )
    header = json.loads((tmp_path / "a.jsonl").read_text())
    assert (header["seed"], header["rules"]["long_runs"], header["rules"]["throw_back"]) == (
        "s",
        True,
        False,
    )
    assert [seat.get("bot") for seat in header["seats"]] == [None, None, "expert"]


@pytest.mark.parametrize(
    "line",
    [
        "play old maid --players Ada, 'Mary Ann', easy --rule rounds 3",
        "Play 'Old Maid' --players=Ada , 'Mary Ann' ,bot:easy --rule rounds = 3",
        "play --rule 'rounds 3' --players 'Ada，Mary Ann，Easy bot' old_maid",
        "play old-maid --players 'Ada,Mary Ann,bot easy' --rule=rounds:3",
    ],
)
def test_a_slip_with_one_meaning_is_taken_as_meant(line, opened):
    assert parlour(*shlex.split(line)).code == 0
    header = read_log(Saves.of_user().files()[0].path).match.header
    assert (header.game, header.rules["rounds"]) == ("old-maid", 3)
    assert [(seat.name, seat.bot) for seat in header.seats] == [
        ("Ada", None),
        ("Mary Ann", None),
        ("Otto", "easy"),
    ]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("Ada Ben", "put commas between them: Ada,Ben"),
        ("Ada;Ben", "put commas between them: Ada,Ben"),
        ("Ada,Ben bot:easy", "put commas between them: Ben,bot:easy"),
        ("Zo\u00eb,ZOE\u0308", "two players are called"),
    ],
)
def test_a_doubtful_list_of_players_is_refused_by_its_cause(players, cause):
    ran = parlour("play", "rummy", "--players", players)
    assert ran.code == 2 and cause in ran.err


def test_a_tilde_is_the_home_folder_in_every_path(opened, home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [
        "play rummy --save=~/a.jsonl",
        "simulate old-maid --bots easy,easy --matches 1 --out=~/logs",
    ]
    for line in [
        *lines,
        *(f"{command} ~/a.jsonl" for command in ("resume", "replay", "show", "verify")),
    ]:
        assert parlour(*line.split()).code == 0, line
    assert (
        (home / "a.jsonl").is_file()
        and any((home / "logs").iterdir())
        and not any(tmp_path.iterdir())
    )
    assert "already exists" in parlour(*lines[0].split()).err


@pytest.mark.parametrize("name", ["Going-Rummy", "going rummy", "GOING_RUMMY"])
def test_an_example_is_found_however_it_is_spelt(name):
    assert parlour("show", *name.split()) == parlour("show", "going-rummy")


def test_the_list_says_you_of_one_person_only():
    for name in ("Ada", "Ben"):
        data = log_bytes(example("going-rummy")).replace(b"Ada", name.encode())
        write_whole(Saves.of_user().folder / f"{name}.jsonl", data)
    listing = parlour("list").out
    assert re.search("You win +you 54.*Ada.jsonl", listing) and re.search(
        "Ben wins +Ben 54.*Ben.jsonl", listing
    )


def test_family_means_the_shared_tables_and_not_the_hosts_own_saves():
    match = example("going-rummy")
    seats = [Seat(name="Ada", guest="ada"), Seat(name="Ben", guest="ben")]
    shared = match.cut_short(match.step, match.header.model_copy(update={"seats": seats}))
    write_log(ServerFolder().matches / "shared.jsonl", shared)
    write_log(Saves.of_user().folder / "own.jsonl", match)
    _, row = parlour("list", "--family").out.splitlines()
    assert re.search("Ada wins.*shared.jsonl", row)
    assert re.search(
        r"Ben\n.*Won tonight +0 of 1.*Against Ada +0–1", parlour("stats", "--family").out, re.S
    )
    ada, ben = json.loads(parlour("stats", "--family", "--json").out)["family"]
    assert (ada["all_time"], ben["against"]) == (
        {"won": 1, "played": 1},
        {"Ada": {"won": 0, "played": 1}},
    )


def test_a_folder_is_called_a_folder(tmp_path):
    assert "this is a folder" in parlour("verify", tmp_path).err


def test_the_daily_match_has_one_seed_and_the_name_from_the_settings(opened):
    for _ in range(2):
        parlour("play", "rummy", "--daily")
    first, second = (call.start.match.header for call in opened)
    assert (first.seed, first.origin.kind, first.names[0]) == (second.seed, "daily", "Ada")


def test_play_never_overwrites(opened, tmp_path):
    (path := tmp_path / "mine").write_text("precious")
    assert parlour("play", "rummy", "--save", path).code == 2
    assert path.read_text() == "precious"


def test_resume_and_replay_default_to_the_latest(opened):
    assert parlour("resume").code == parlour("replay").code == 1
    unfinished = write_log(Saves.of_user().folder / "a.jsonl", example("lesson-old-maid"))
    os.utime(unfinished, (1, 1))
    write_log(Saves.of_user().folder / "b.jsonl", example("old-maid"))
    for command in ("resume", "replay"):
        parlour(command)
    assert opened[0].start.path == unfinished
    assert isinstance(opened[1].start, Match) and opened[1].start.is_over


def test_only_resume_offers_to_salvage(opened):
    assert parlour("replay", DAMAGED).code == parlour("resume", CASES / "expected.json").code == 1
    parlour("resume", DAMAGED)
    assert [type(call.start) for call in opened] == [BadLog]


@pytest.mark.parametrize("arguments", [[], ["play", "rummy"], ["resume", SOUND], ["replay", SOUND]])
def test_without_a_terminal_plain_is_suggested_and_nothing_is_saved(arguments):
    ran = parlour(*arguments)
    assert (ran.code, Saves.of_user().files()) == (1, [])
    assert "--plain" in ran.err


def test_a_bad_log_is_reported_before_a_missing_terminal():
    assert parlour("resume", DAMAGED).err.startswith(f"{DAMAGED}:")


@pytest.mark.parametrize(
    ("platform", "term", "piped", "usable"),
    [
        ("linux", "xterm", "stdout", True),
        ("linux", "xterm", "stderr", False),
        ("linux", "dumb", "stdout", False),
        ("linux", "", "stdout", False),
        ("win32", "", "stderr", True),
        ("win32", "", "stdout", False),
    ],
)
def test_full_screen_needs_a_capable_terminal_where_it_paints(
    platform, term, piped, usable, monkeypatch
):
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(
        screen, "sys", SimpleNamespace(platform=platform, **streams | {piped: io.StringIO()})
    )
    monkeypatch.setenv("TERM", term)
    assert screen.Screen().is_usable == usable


@pytest.mark.parametrize(
    "command", [["show"], ["show", "--json"], ["verify"], ["replay", "--plain"]]
)
def test_a_torn_tail_is_a_warning_and_is_left_alone(command, tmp_path):
    (path := tmp_path / "torn.jsonl").write_bytes(torn := SOUND.read_bytes()[:-9])
    ran = parlour(*command, path)
    assert (ran.code, path.read_bytes()) == (0, torn)
    assert "warning" in ran.err


def test_verify_goes_on_past_a_bad_log_and_list_past_a_bad_save():
    ran = parlour("verify", DAMAGED, SOUND, "missing")
    assert (ran.code, len(ran.out.splitlines()), len(ran.err.splitlines())) == (1, 1, 2)
    write_log(Saves.of_user().folder / "good.jsonl", example("old-maid"))
    (Saves.of_user().folder / "bad.jsonl").touch()
    ran = parlour("list")
    assert ran.code == 0 and "good.jsonl" in ran.out and "bad.jsonl:1: the file is empty" in ran.err


def test_a_transcript_of_an_unfinished_match_hides_its_hands_until_asked():
    assert "Otto holds 1 card" in parlour("show", "lesson-old-maid").out
    assert "Q♠" not in parlour("show", "lesson-old-maid").out
    assert "Q♠" in parlour("show", "lesson-old-maid", "--all-hands").out
    assert parlour("--ascii", "show", "lesson-old-maid").out.isascii()


def test_an_ascii_locale_gets_the_nearest_letters(tmp_path):
    (path := tmp_path / "a.jsonl").write_bytes(
        log_bytes(example("going-rummy")).replace(b"Ada", "Zoë".encode())
    )
    ran = real_parlour("show", path, PYTHONIOENCODING="ascii")
    assert (ran.code, ran.err) == (0, "")
    assert "Zoe discarded the Qs." in ran.out


def test_a_closed_pipe_is_not_complained_of():
    with subprocess.Popen(
        [*PROGRAM, "show", "rummy-to-500"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as shown:
        shown.stdout.close()
        assert shown.stderr.read() == b""
