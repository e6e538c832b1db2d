"""The app in a real pseudo-terminal at 80×24, beside an empty Textual app. Linux only.

python -m benchmarks.screen [starting] [cursor] [replay] [saves] [memory]
"""

import os
import sys
import time
from collections.abc import Callable, Mapping
from functools import partial
from operator import truediv
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any, NamedTuple

from benchmarks.scratch_home import home_variables, scratch_home
from parlour.store.ledger import Ledger
from parlour.store.saves import Saves
from tests.positions import my_turn, new_match, play_until
from tests.sample_logs import example, log_bytes
from tests.tui.pseudo_terminal import PseudoTerminal

RUNS = 31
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
RIGHT = "\x1b[C"
LEFT = "\x1b[D"
PAGE_UP = "\x1b[5~"
PAGE_DOWN = "\x1b[6~"
END = "\x1b[F"
PALETTE = "\x10"
AT_THE_TABLE = "points in hand"
_jitter = Random(0)

Launch = tuple[str, Callable[[], PseudoTerminal]]
"""The words that show that it is up, and how to start it."""


class Repaint(NamedTuple):
    seconds: float
    size: int


def start(*arguments: object, **options: Any) -> PseudoTerminal:
    return PseudoTerminal(*arguments, controlling=False, **options)


def empty_app() -> PseudoTerminal:
    return start(command=(sys.executable, "-c", EMPTY_APP))


def wait_for(terminal: PseudoTerminal, words: str) -> None:
    """In the raw bytes, since emulating the terminal would add to the time."""
    deadline, seen = time.perf_counter() + 120, b""
    while words.encode() not in seen:
        assert time.perf_counter() < deadline, seen[-500:]
        seen = seen[-2000:] + terminal.read_raw(1)


def drain(terminal: PseudoTerminal, quiet: float = 0.05) -> bytes:
    data = b""
    while chunk := terminal.read_raw(quiet):
        data += chunk
    return data


def one_key(terminal: PseudoTerminal, key: str) -> Repaint:
    """The jitter keeps keys out of step with the frame timer."""
    time.sleep(_jitter.uniform(0, 0.017))
    began = time.perf_counter()
    terminal.type(key)
    first = terminal.read_raw(5)
    return Repaint(time.perf_counter() - began, len(first + drain(terminal)))


def cpu_seconds(terminal: PseudoTerminal) -> float:
    tasks = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def megabytes(terminal: PseudoTerminal) -> float:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def compare_starts(launches: Mapping[str, Launch]) -> None:
    """Times each start in turn, against the first.

    A ratio is the median of each turn's ratio, since the machine's speed drifts.
    """
    clock, cpu = ({name: list[float]() for name in launches} for _ in range(2))
    for _ in range(RUNS):
        for name, (words, launch) in launches.items():
            began = time.perf_counter()
            with launch() as terminal:
                wait_for(terminal, words)
                clock[name].append(time.perf_counter() - began)
                cpu[name].append(cpu_seconds(terminal))
    first = next(iter(launches))
    for name in launches:
        told = (
            f"{median(of[name]) * 1000:.0f} ms, {median(map(truediv, of[name], of[first])):.2f} ×"
            for of in (clock, cpu)
        )
        print("{}: {}; in CPU time {}".format(name, *told))


def starting(log: Path) -> None:
    compare_starts(
        {
            "empty app": ("Ready", empty_app),
            "home screen": ("Continue", start),
            "resume at 5,000 actions": (AT_THE_TABLE, partial(start, "resume", log)),
        }
    )


def cursor(log: Path) -> None:
    with empty_app() as empty, start("resume", log) as table:
        empty.sees("Ready")
        table.sees(AT_THE_TABLE)
        drain(empty, 1), drain(table, 1)
        pairs = [(one_key(empty, RIGHT), one_key(table, RIGHT)) for _ in range(100)]
        line, move = (median(pair[side].seconds for pair in pairs) for side in (0, 1))
        sizes = [pair[1].size for pair in pairs]
        print(
            f"cursor move: {move * 1000:.1f} ms, "
            f"{move / line:.2f} × the empty app's {line * 1000:.1f} ms"
        )
        print(f"cursor move: {mean(sizes):.0f} bytes on average, {max(sizes)} at most")
        before = cpu_seconds(table), cpu_seconds(empty)
        sent = drain(table, 10)
        used = [
            (cpu_seconds(terminal) - was) * 10
            for terminal, was in zip((table, empty), before, strict=True)
        ]
        print(
            f"idle for 10 s: {len(sent)} bytes, {used[0]:.2f}% CPU (the empty app: {used[1]:.2f}%)"
        )


def replay(log: Path) -> None:
    with start("replay", log) as early, start("replay", log) as late:
        for terminal, typed in ((early, RIGHT * 5), (late, END + LEFT * 5)):
            terminal.sees("The highest card deals")
            terminal.type(typed)
            drain(terminal, 1)
        for name, room, keys in (
            ("step", "", (RIGHT, LEFT)),
            ("jump by a round", PAGE_UP * 2, (PAGE_DOWN, PAGE_UP)),
        ):
            late.type(room)
            drain(late, 0.5)
            pairs = [
                [one_key(terminal, key).seconds for terminal in (early, late)] for key in keys * 40
            ]
            first, last = (median(pair[side] for pair in pairs) * 1000 for side in (0, 1))
            print(
                f"replay {name}: {first:.1f} ms at action 5, "
                f"{last:.1f} ms at action 5,000, {last / first:.2f} ×"
            )


def saves(log: Path) -> None:
    """Times Home in the worst case: no match is indexed, and only the oldest is unfinished."""
    alone = home_variables(Path.home())
    with scratch_home():
        folder, whole = Saves.of_user().folder, log_bytes(example("rummy-to-500"))
        folder.mkdir(parents=True)
        os.link(log, folder / log.name)
        for number in range(999):
            (folder / f"{number}.jsonl").write_bytes(whole)
        compare_starts(
            {
                "home, one save": ("Continue", partial(start, **alone)),
                "home, 1,000": ("Continue", start),
            }
        )
        with start() as terminal:
            terminal.sees("Continue")
            began = time.perf_counter()
            terminal.type(PALETTE + "saved matches\r")
            wait_for(terminal, "1,000")
            print(f"the list of 1,000: {(time.perf_counter() - began) * 1000:.0f} ms")
            wait_for(terminal, "1,000 matches")
            print(
                f"filled in after {time.perf_counter() - began:.1f} s, "
                f"or {cpu_seconds(terminal):.1f} s of CPU"
            )


def memory(_: Path) -> None:
    """Measures memory over sixty rounds, with the cards in motion.

    Every move is a hint's, so that the expert and numpy are loaded.
    """
    log = Path.home() / "sixty.jsonl"
    readings: dict[int, float] = {}
    with start(
        "play", "rummy", "--seed=sixty", "--rule=target=10000", "--pace=fast", f"--save={log}"
    ) as terminal:
        terminal.sees("highest card")
        while (rounds := log.read_bytes().count(b'"deal"')) <= 60:
            readings.setdefault(rounds, megabytes(terminal))
            between_rounds = b'"scores"' in log.read_bytes()[-80:].splitlines()[-1]
            drain(terminal, 0.7 if between_rounds else 0.01)
            terminal.type("\r" if between_rounds else "h")
        readings[61] = megabytes(terminal)
    print(
        "memory:",
        ", ".join(f"{readings[after + 1]:.1f} MB after {after} rounds" for after in (10, 30, 60)),
    )


def main(chosen: list[str]) -> None:
    parts: dict[str, Callable[[Path], None]] = {
        part.__name__: part for part in (starting, cursor, replay, saves, memory)
    }
    if not set(chosen) <= parts.keys():
        sys.exit(__doc__)
    with scratch_home() as home:
        # An installed program has its bytecode, whatever this shell says about writing it.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=str(home / "bytecode"))
        match = new_match(target=10_000)
        play_until(
            match,
            lambda m: m.step >= 5000 and my_turn(m, "play") and m.state.hands[0].bit_count() == 11,
        )
        log = Ledger.start(match, Saves.of_user()).path
        for name in chosen or parts:
            parts[name](log)


if __name__ == "__main__":
    main(sys.argv[1:])
