import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import pytest

from parlour.arena import bout, outside, runner
from parlour.arena.plan import Plan, read_entrants
from parlour.arena.results import ratio_interval, results, wilson_interval
from parlour.store.log import lines
from parlour.store.log.reader import read_log
from tests.command_line import PROGRAM, parlour

SHORT = {"rummy": ("--rule", "target=40"), "old-maid": ("--rule", "rounds=2")}
FALLING = [
    f"--rule={rule}" for rule in ("scoring=melds", "aces=high", "hand_size=4", "meld_first=true")
]
MANUAL = Path(__file__).parents[2] / "docs" / "arena.md"


@pytest.fixture
def program(tmp_path):
    def entry(source):
        (path := tmp_path / "my, bot.py").write_text(source)
        return "exec:" + shlex.join([sys.executable, "-S", str(path)])

    return entry


def simulate(game, bots, *options):
    return parlour("simulate", game, "--bots", bots, *SHORT[game], *options)


def matches_in(folder):
    return [read_log(path).match for path in sorted(folder.iterdir())]


@pytest.mark.parametrize("game", SHORT)
def test_the_totals_are_those_of_the_logs_and_each_bot_gets_each_seat_of_a_deal(game, tmp_path):
    found = json.loads(
        simulate(game, "easy,steady,easy", "--matches", 6, "--out", tmp_path, "--json").out
    )
    matches = matches_in(tmp_path)
    rounds = [result for match in matches for result in match.results]
    assert (found["matches"], found["rounds"]) == (6, len(rounds))
    assert found["blocked"] == sum(result.how.startswith("blocked") for result in rounds)
    assert found["actions"] == sum(match.step for match in matches)
    for place, bot in enumerate(found["bots"], 1):
        seated = [(match, match.header.names.index(f"{bot['name']} {place}")) for match in matches]
        assert len({(match.header.seed, seat) for match, seat in seated}) == 6
        assert bot["points"] == sum(match.state.scores[seat] for match, seat in seated)
        assert bot["matches_won"] == sum(seat in match.state.winners for match, seat in seated)
        assert bot["rounds_won"] == sum(
            seat in each.winners for match, seat in seated for each in match.results
        )
    assert (
        len({match.header.seed for match in matches}),
        len({match.header.id for match in matches}),
    ) == (2, 6)


def test_the_same_arguments_give_the_same_logs_whatever_the_jobs(tmp_path):
    runs = [
        simulate("rummy", "easy,steady", "--matches", 6, "--jobs", n, "--out", tmp_path / n)
        for n in "12"
    ]
    one, two = (
        {
            path.name: re.sub(rb'"created":"[^"]*"', b"", path.read_bytes())
            for path in (tmp_path / n).iterdir()
        }
        for n in "12"
    )
    assert runs[0] == runs[1] and "95%" in runs[0].out
    assert one == two and len(one) == 6
    assert simulate("rummy", "easy,steady", "--out", tmp_path / "1").code == 2


@pytest.mark.parametrize("game", SHORT)
def test_the_bot_in_the_manual_plays(game, program, tmp_path):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert len(source.splitlines()) <= 20
    assert (
        simulate(game, f"{program(source)},easy", "--matches", 2, "--out", tmp_path / "logs").code
        == 0
    )
    first, second = matches_in(tmp_path / "logs")
    assert first.is_over and first.header.seats[0].bot == second.header.seats[1].bot == "external"


@pytest.mark.parametrize("game", SHORT)
def test_an_outside_bot_is_told_all_that_it_saw_and_no_more(game, program, tmp_path):
    spy = program(
        "import json, sys\n"
        "heard = []\n"
        "for line in sys.stdin:\n"
        "    heard.append(json.loads(line))\n"
        "    answer = heard[-1]['legal'][0]\n"
        "    print(json.dumps({**answer, 'cards': answer.get('cards', [])[::-1]}), flush=True)\n"
        f"open({str(tmp_path / 'heard')!r}, 'w').write(json.dumps(heard))\n"
    )
    assert (
        simulate(
            game, f"{spy},easy,easy", "--matches", 1, "--seed", "secret", "--out", tmp_path / "logs"
        ).code
        == 0
    )
    [match], text = matches_in(tmp_path / "logs"), (tmp_path / "heard").read_text()
    assert "secret" not in text
    seen = [match.engine.line(event) for event in match.events]
    for line, event in zip(seen, match.events, strict=True):
        if event.seat and (line.get("from") == "stock" or getattr(event, "giver", None)):
            del line["card"]
    heard = [line for request in json.loads(text) for line in request["events"]]
    assert heard == seen[: max(at for at, line in enumerate(seen) if line.get("seat") == 0)]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("raise SystemExit(3)", "exited with code 3"),
        ("print('hello \\x1b[2J')", "not valid JSON"),
        ("""print('{"do":"undo","seat":0}')""", "not among"),
        ("while True: print('x' * 999, end='')", "illegal answer"),
        ("import time; time.sleep(600)", "silent"),
    ],
)
def test_a_faulty_bot_stops_the_run_by_name_and_cause(source, cause, program, monkeypatch):
    if cause == "silent":
        monkeypatch.setattr(outside, "PATIENCE", 0.2)
    ran = simulate("rummy", f"{program(source)},easy")
    assert (ran.code, ran.out) == (1, "")
    assert "bot.py" in ran.err and cause in ran.err and "\x1b" not in ran.err


def test_a_fault_in_a_worker_reaches_the_user_the_same(program):
    ran = simulate("rummy", f"easy,{program('')}", "--jobs", 2)
    assert ran.code == 1 and "exited with code 0" in ran.err


def test_bots_that_block_every_round_stop_at_the_limit_with_a_sound_log(
    program, tmp_path, monkeypatch
):
    monkeypatch.setattr(lines, "MAX_ACTIONS", 350)
    idle = program(
        "import json, sys\n"
        "for line in sys.stdin: print(json.dumps(json.loads(line)['legal'][-1]), flush=True)"
    )
    ran = simulate("rummy", f"{idle},{idle}", "--out", tmp_path / "logs")
    assert ran.code == 1
    assert "limit of 350 actions with no winner" in ran.err
    assert "3 of 3 rounds were blocked" in ran.err
    assert [match.step for match in matches_in(tmp_path / "logs")] == [350]


def test_a_match_whose_totals_fall_stops_the_run_and_says_why(monkeypatch):
    monkeypatch.setattr(bout, "_ROUNDS_TO_CLIMB", 20)
    ran = parlour("simulate", "rummy", "--bots", ",".join(["steady"] * 6), *FALLING)
    assert (ran.code, ran.out) == (1, "")
    assert "the totals are not climbing" in ran.err
    assert "--rule rounds=5" in ran.err


@pytest.mark.parametrize("totals", [(-300, -20), (-10, 90), (-50, 50), (0, 0), (0, 70), (30, 10)])
def test_a_share_of_points_follows_the_points_or_is_null(totals):
    plan = Plan("rummy", tuple(read_entrants("easy,steady")), {}, "seed", matches=4)
    played = [
        bout.Outcome(number, 9, 1, 0, [True, False], [1, 0], list(totals)) for number in range(4)
    ]
    for bot, total in zip(results(plan, played).bots, totals, strict=True):
        if min(totals) < 0 or not any(totals):
            assert (bot.points_share, bot.points_interval) == (None, None)
        else:
            assert bot.points_share == total / sum(totals)
            assert 0 <= bot.points_interval.low <= bot.points_interval.high <= 1


def test_the_table_says_why_it_has_no_shares():
    options = (*FALLING, "--rule=rounds=1", "--matches=2")
    ran = parlour("simulate", "rummy", "--bots", ",".join(["easy"] * 6), *options)
    assert "A total is below zero" in ran.out


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("jobs", "12")
def test_ctrl_c_reports_what_has_been_played(jobs, tmp_path):
    command = [
        *PROGRAM,
        "simulate",
        "old-maid",
        "--bots",
        "easy,easy",
        "--matches",
        "9999",
        "--json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*command, "--jobs", jobs, "--out", tmp_path], **pipes, start_new_session=True
    ) as run:
        while run.poll() is None and not (tmp_path / "old-maid-0012.jsonl").exists():
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=30)
    found = json.loads(out)
    assert (run.returncode, err, found["interrupted"]) == (130, b"", True)
    assert 0 < found["matches"] <= len(list(tmp_path.glob("*.jsonl")))


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize(
    ("jobs", "how", "send"),
    [
        ("1", "SIGTERM", "kill"),
        ("2", "SIGTERM", "kill"),
        ("2", "SIGHUP", "killpg"),
        ("2", "SIGKILL", "kill"),
    ],
)
def test_no_outside_bot_outlives_the_run(jobs, how, send, program):
    stuck = program("import os, time; input(); os.write(2, b'thinking\\n'); time.sleep(60)")
    command = [*PROGRAM, "simulate", "old-maid", "--bots", f"{stuck},easy", "--jobs", jobs]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as run:
        assert [run.stderr.readline() for _ in range(int(jobs))] == [b"thinking\n"] * int(jobs)
        getattr(os, send)(run.pid, getattr(signal, how))
        # The bots share the run's standard error, so it ends only when they do.
        assert b"Traceback" not in run.communicate(timeout=20)[1]
    assert run.returncode != 0


def test_a_backslash_is_an_escape_except_on_windows():
    [entrant] = read_entrants(rf"exec:{shlex.quote(sys.executable)} C:\bots\my.py")
    assert entrant.command[1:] == (r"C:\bots\my.py" if os.name == "nt" else "C:botsmy.py",)


@pytest.mark.skipif(os.name != "nt", reason="only Windows limits the workers")
def test_more_jobs_than_windows_can_wait_on(monkeypatch):
    pools = []
    monkeypatch.setattr(
        runner, "_in_workers", lambda plan, jobs: pools.append(ProcessPoolExecutor(jobs)) or ()
    )
    assert simulate("old-maid", "easy,easy", "--matches", 62, "--jobs", 62).err == "" and pools


def test_a_quoted_comma_belongs_to_its_command():
    entrants = read_entrants(f"""easy, exec:{shlex.quote(sys.executable)} "a,b" 'c,d',bot:Expert""")
    assert [(each.label, each.command[1:]) for each in entrants] == [
        ("easy", ()),
        ("external", ("a,b", "c,d")),
        ("expert", ()),
    ]


def test_intervals_hold_the_truth_about_nineteen_times_in_twenty():
    chance, held = Random(1), 0
    for _ in range(2000):
        parts = [round(chance.gauss(600, 100)) for _ in range(8)]
        low, high = ratio_interval(parts, [part + round(chance.gauss(400, 100)) for part in parts])
        held += low <= 0.6 <= high
    assert 1860 < held < 1940
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert ratio_interval([1], [2]) is wilson_interval(0, 0) is None
