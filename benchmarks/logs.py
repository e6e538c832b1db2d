"""What long logs, many saves and hostile files cost, measured in real processes."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev

from benchmarks.scratch_home import scratch_home
from parlour.core.engine import Deal
from parlour.store.log import lines
from parlour.store.saves import Saves
from tests.command_line import PROGRAM
from tests.sample_logs import example, log_bytes, new_match, play_randomly, write_log

RUNS = 9
LONG_RUNS = 100
"""5,000 actions add a fifth to start-up, so it takes many runs to see them through the noise."""
# A child inherits its parent's peak memory, so a small process starts it.
_METER = """
import os, subprocess, sys
quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
_, status, used = os.wait4(subprocess.Popen(sys.argv[1:], **quiet).pid, 0)
megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
print(os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, megabytes)
"""


def cost(*arguments: str | Path, code: int = 0) -> tuple[float, float]:
    """CPU seconds, and peak megabytes."""
    report = subprocess.check_output(
        [sys.executable, "-S", "-c", _METER, *PROGRAM, *arguments]
    ).split()
    assert int(report[0]) == code
    return float(report[1]), float(report[2])


def long_logs(home: Path) -> None:
    match = play_randomly(new_match(target=10_000), 50_000)
    assert match.step == 50_000
    paths = {
        size: write_log(home / f"{size}.jsonl", match.cut_short(size))
        for size in (1, 5_000, 50_000)
    }
    for command in (["verify"], ["resume", "--plain"]):
        # In a shuffled order, so that no size always runs in the wake of the largest.
        orders = (Random(run).sample(list(paths), len(paths)) for run in range(LONG_RUNS))
        runs = [{size: cost(*command, paths[size]) for size in order} for order in orders]
        for at, (unit, scale) in enumerate((("ms", 1000), ("MB", 1))):
            base, small, large = (scale * fmean(run[size][at] for run in runs) for size in paths)
            error = 2 * scale * stdev(run[5_000][at] - run[1][at] for run in runs) / LONG_RUNS**0.5
            print(
                f"{command[0]}: start-up {base:.0f} {unit}; "
                f"5,000 actions +{small - base:.1f} ± {error:.1f}; "
                f"50,000 +{large - base:.1f}; ratio {(large - base) / (small - base):.1f}"
            )


def many_saves() -> None:
    folder, finished = Saves.of_user().folder, log_bytes(example("rummy-to-500"))
    going = new_match()
    going.play(Deal())
    # Made the oldest, which is the worst case.
    os.utime(write_log(folder / "going.jsonl", going), (1, 1))
    for size in (1, 1000):
        for number in range(1, size):
            (folder / f"{number}.jsonl").write_bytes(finished)
        print(f"{size:,} saves: first list, with no index, {cost('list')[0]:.2f} s")
        print(f"{size:,} saves: list {min(cost('list')[0] for _ in range(RUNS)) * 1000:.0f} ms")
        to_continue = median(map(_time_to_continue, range(RUNS)))
        print(f"{size:,} saves: finding the match to continue {to_continue:.1f} ms")


def _time_to_continue(_: int) -> float:
    started = time.process_time()
    assert Saves.of_user().latest(unfinished=True)
    return (time.process_time() - started) * 1000


def refusals(home: Path) -> None:
    header, room = log_bytes(new_match()), lines.MAX_BYTES - 1024
    files: dict[str, Callable[[], bytes]] = {
        "500,001 actions": lambda: header + b'{"do":"deal"}\n' * 500_001,
        "one 64 MiB line": lambda: header + b"x" * room,
        "64 MiB of blank lines, then damage": lambda: header + b"\n" * room + b"x\n",
        "64 MiB of byte-order marks": lambda: header + (lines.BOM + b"\n") * (room // 4),
        "64 MiB of UTF-16": lambda: ("美" * (room // 2)).encode("utf-16"),
        "deep nesting": lambda: header + b"[" * 60_000 + b"\n",
    }
    for name, content in files.items():
        (home / "bad").write_bytes(content())
        print(
            "refusing {}: {:.2f} s, {:.0f} MB".format(name, *cost("verify", home / "bad", code=1))
        )
    print("refusing /dev/zero: {:.2f} s, {:.0f} MB".format(*cost("verify", "/dev/zero", code=1)))


if __name__ == "__main__":
    with scratch_home() as scratch:
        long_logs(scratch)
        refusals(scratch)
        many_saves()
