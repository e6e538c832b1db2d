"""The app in a real pseudo-terminal at 80×24, beside an empty Textual app. Linux only.

python -m benchmarks.screen
"""

import os
import sys
import time
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks.scratch_home import scratch_home
from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from tests.positions import my_turn, new_match, play_until
from tests.tui.pseudo_terminal import PseudoTerminal

RUNS = 15
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    presses = 0
    def compose(self):
        yield Static("Ready")
    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"Ready {self.presses}")

Empty().run()
"""
RIGHT, LEFT, PAGE_UP, PAGE_DOWN, END = "\x1b[C", "\x1b[D", "\x1b[5~", "\x1b[6~", "\x1b[F"
_jitter = Random(0)


def start(*arguments, **options):
    return PseudoTerminal(*arguments, controlling=False, **options)


def empty_app():
    return start(command=(sys.executable, "-c", EMPTY_APP))


def seconds_to(words, launch):
    began, seen = time.perf_counter(), b""
    with launch() as terminal:
        while words not in seen:
            assert time.perf_counter() < began + 60, seen[-500:]
            seen += terminal.read_raw(1)
        return time.perf_counter() - began


def drain(terminal, quiet=0.05):
    data = b""
    while chunk := terminal.read_raw(quiet):
        data += chunk
    return data


def one_key(terminal, key):
    """The seconds until the repaint arrives, and its size. The jitter keeps keys out of step with the frame timer."""
    time.sleep(_jitter.uniform(0, 0.017))
    began = time.perf_counter()
    terminal.type(key)
    first = terminal.read_raw(5)
    return time.perf_counter() - began, len(first + drain(terminal))


def cpu_seconds(terminal):
    tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def megabytes(terminal):
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def starting(log):
    launches = {
        "empty app": (b"Ready", empty_app),
        "home screen": (b"Continue", start),
        "resume at 5,000 actions": (b"lay off", lambda: start("resume", log)),
    }
    times = {name: [] for name in launches}
    for _ in range(RUNS):
        for name, (words, launch) in launches.items():
            times[name].append(seconds_to(words, launch))
    for name, taken in times.items():
        print(f"start to {name}: {median(taken) * 1000:.0f} ms, {median(taken) / median(times['empty app']):.2f} ×")


def cursor_and_idle(log):
    with empty_app() as empty, start("resume", log) as table:
        empty.sees("Ready")
        table.sees("lay off")
        drain(empty, 1), drain(table, 1)
        pairs = [(one_key(empty, RIGHT), one_key(table, RIGHT)) for _ in range(100)]
        line, move = (median(pair[side][0] for pair in pairs) for side in (0, 1))
        sizes = [pair[1][1] for pair in pairs]
        print(f"cursor move: {move * 1000:.1f} ms, {move / line:.2f} × the empty app's {line * 1000:.1f} ms")
        print(f"cursor move: {mean(sizes):.0f} bytes on average, {max(sizes)} at most")
        before = cpu_seconds(table), cpu_seconds(empty)
        sent = drain(table, 10)
        used = [(cpu_seconds(terminal) - was) * 10 for terminal, was in zip((table, empty), before, strict=True)]
        print(f"idle for 10 s: {len(sent)} bytes, {used[0]:.2f}% CPU (the empty app: {used[1]:.2f}%)")


def replaying(log):
    with start("replay", log) as early, start("replay", log) as late:
        for terminal, keys in ((early, RIGHT * 5), (late, END + LEFT * 5)):
            terminal.sees("The highest card deals")
            terminal.type(keys)
            drain(terminal, 1)
        for name, keys in (("step", (RIGHT, LEFT)), ("jump by a round", (PAGE_DOWN, PAGE_UP))):
            late.type(PAGE_UP * 2 if name != "step" else "")
            drain(late, 0.5)
            pairs = [[one_key(terminal, key)[0] for terminal in (early, late)] for key in keys * 40]
            first, last = (median(pair[side] for pair in pairs) * 1000 for side in (0, 1))
            print(f"replay {name}: {first:.1f} ms at action 5, {last:.1f} ms at action 5,000, {last / first:.2f} ×")


def many_saves(log):
    """Copies of a long match, none of them indexed: the worst case."""
    with scratch_home():
        crowded = {name: value for name, value in os.environ.items() if name.startswith("XDG_")}
        folder = Saves.of_user().folder
        folder.mkdir(parents=True)
        for number in range(1000):
            os.link(log, folder / f"{number}.jsonl")
        alone = {name: value.replace(str(folder.parents[2]), str(log.parents[3])) for name, value in crowded.items()}
        homes = [[seconds_to(b"Continue", partial(start, **home)) for home in (alone, crowded)] for _ in range(RUNS)]
        one, thousand = (median(pair[side] for pair in homes) * 1000 for side in (0, 1))
        print(f"home screen: {one:.0f} ms with one save, {thousand:.0f} ms with 1,000, {thousand / one:.2f} ×")
        with start() as terminal:
            terminal.sees("round")
            began = time.perf_counter()
            terminal.type("\x1b[B\x1b[B\r")
            terminal.sees("1,000 matches")
            print(f"the list of 1,000: {(time.perf_counter() - began) * 1000:.0f} ms")


def sixty_rounds(folder):
    """Every move by a hint, so that the expert and its numpy are loaded, and with the cards in motion."""
    log = folder / "sixty.jsonl"
    readings = {}
    with start("play", "rummy", "--seed=sixty", "--rule=target=10000", "--pace=fast", f"--save={log}") as terminal:
        terminal.sees("highest card")
        while (rounds := log.read_bytes().count(b'"deal"')) <= 60:
            readings.setdefault(rounds, megabytes(terminal))
            between_rounds = b'"scores"' in log.read_bytes()[-80:].splitlines()[-1]
            drain(terminal, 0.7 if between_rounds else 0.01)
            terminal.type("\r" if between_rounds else "h")
        readings[61] = megabytes(terminal)
    print("memory:", ", ".join(f"{readings[after + 1]:.1f} MB after {after} rounds" for after in (10, 30, 60)))


def main():
    with scratch_home() as folder:
        match = new_match(target=10_000)
        play_until(match, lambda m: m.step >= 5000 and my_turn(m, "play") and m.state.hands[0].bit_count() == 11)
        log = Ledger.start(match, Saves.of_user()).path
        starting(log)
        cursor_and_idle(log)
        replaying(log)
        many_saves(log)
        sixty_rounds(Path(folder))


if __name__ == "__main__":
    main()
