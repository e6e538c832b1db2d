"""A server with many matches that wait: its start, its idling, and `status`. Needs Linux.

python -m benchmarks.waiting_matches [--matches 200] [--rounds 10] [--seconds 20]
"""

import argparse
import asyncio
import os
import statistics
import time

from benchmarks.hosting import Process
from benchmarks.scratch_home import scratch_home
from parlour.core.engine import Deal
from parlour.core.match import Match
from tests.server.hosting import Host, dealt
from tests.server.processes import serving

MATCHES_A_GUEST = 5
DIFFERENT_MATCHES = 5
STATUS_RUNS = 30
NEVER = "1000000"


def waiting_match(names: list[str], seed: str, rounds: int) -> Match:
    """A match of Rummy that has so many rounds behind it, and waits for a move."""
    match: Match = dealt("rummy", names, seed, target=10_000)
    bot = match.game.bot("steady")
    while match.state.round <= rounds:
        seat = match.state.to_act
        match.play(Deal() if seat is None else bot(match.view(seat)))
    return match


def fill_the_folder(host: Host, matches: int, rounds: int) -> None:
    """Pairs of guests have five matches each. Every guest has a URL, so every turn is watched."""
    played = [waiting_match(["A", "B"], str(seed), rounds) for seed in range(DIFFERENT_MATCHES)]
    for number in range(matches):
        pair = number // MATCHES_A_GUEST
        names = [f"Guest{2 * pair}", f"Guest{2 * pair + 1}"]
        original = played[number % DIFFERENT_MATCHES]
        match = dealt("rummy", names, original.header.seed, target=10_000)
        for event in original.events[1:]:
            match.play(Deal() if type(event.action) is Deal else event.action)
        host.save(match)
        if number % MATCHES_A_GUEST == 0:
            for name in names:
                host.invite(name)
                host.guest_list.set_notify_url(name, "json://127.0.0.1:9")


async def time_status(host: Host) -> float:
    """Milliseconds to connect, log in with a key, and read the answer."""
    began = time.perf_counter()
    ran = await host.run("Guest0", "status")
    elapsed = time.perf_counter() - began
    assert len(ran.stdout.splitlines()) == MATCHES_A_GUEST
    return 1000 * elapsed


async def measure(host: Host, label: str, idle_seconds: float) -> None:
    began = time.perf_counter()
    async with serving(host, "--notify-after", NEVER) as server:
        announced = time.perf_counter() - began
        process = Process(server.pid)
        await time_status(host)
        answered = time.perf_counter() - began
        print(f"{label}: open in {announced:.2f} s, first status answered by {answered:.2f} s")
        loop_time = process.loop_time
        print(f"    of which {loop_time.waiting_for_a_core:.2f} s was spent waiting for a core")
        times = [await time_status(host) for _ in range(STATUS_RUNS)]
        print(f"    status: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
        await host.close()
        if idle_seconds:
            before = process.seconds_of_work
            await asyncio.sleep(idle_seconds)
            busy = (process.seconds_of_work - before) / idle_seconds
            print(f"    idle: {busy:.2%} of a core, {process.megabytes:.0f} MB")
        server.terminate()
        await server.wait()


async def main(options: argparse.Namespace) -> None:
    with scratch_home():
        host = Host()
        fill_the_folder(host, options.matches, options.rounds)
        await measure(host, "With no cache of summaries", 0)
        await measure(host, "An ordinary restart", options.seconds)
    print(f"Load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=20)
    asyncio.run(main(parser.parse_args()))
