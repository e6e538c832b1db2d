"""What a page costs: bytes for a cursor move and at rest, time from key to frame, and an export.

python -m benchmarks.browser [traffic] [guests] [export] [--guests 50] [--seconds 60]

The guests speak the page's protocol over loopback, so no browser's own painting is timed. Needs
Linux.
"""

import argparse
import asyncio
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from benchmarks.hosting import (
    SECONDS_BETWEEN_KEYS,
    Log,
    Process,
    percentile,
    seat_guests,
    tables_for,
)
from benchmarks.scratch_home import scratch_home
from parlour.core.engine import Deal
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.play.seating import seats_for
from parlour.server.address import Addresses
from tests.browser.relay import Network
from tests.browser.sockets import Visit
from tests.sample_logs import write_log
from tests.server.hosting import LOOPBACK, Host, until
from tests.server.playing import turn_of

WINDOWS = {"phone": (40, 28), "tablet": (90, 27), "desktop": (130, 36), "largest": (250, 80)}
IDLE_SECONDS = 35


@asynccontextmanager
async def serving(host: Host) -> AsyncIterator[tuple[int, Process]]:
    """Runs `parlour serve`, and gives its port for browsers."""
    command = [sys.executable, "-m", "parlour", "serve", "--port", "0", "--web", "0"]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        await until(host.folder.address.exists)
        port = Addresses.read(host.folder.address).web_port
        assert port is not None
        yield port, Process(server.pid)
    finally:
        server.terminate()
        await asyncio.to_thread(server.wait)


async def press(visit: Visit, key: str, is_its_frame: Callable[[str], object]) -> tuple[float, int]:
    """The milliseconds until the key's own frame, and that frame's size in bytes."""
    arrival: asyncio.Future[tuple[float, int]] = asyncio.get_running_loop().create_future()
    pressed = time.perf_counter()

    def on_frame(frame: str) -> None:
        if not arrival.done() and is_its_frame(frame):
            arrival.set_result((1000 * (time.perf_counter() - pressed), len(frame.encode())))

    visit.on_frame = on_frame
    visit.press(key)
    return await asyncio.wait_for(arrival, 60)


def moves_the_cursor(frame: str) -> bool:
    return "▲" in frame


async def traffic() -> None:
    host = Host()
    log = host.save(turn_of("Ada"))
    token = host.give_link("Ada")
    async with serving(host) as (port, _), Network(port) as network:
        for name, size in WINDOWS.items():
            visit = await Visit.begin(network.address, token, size=size, match=log.name)
            await visit.sees("▲")
            await asyncio.sleep(1)
            opening = len(visit.received.encode())
            visit.press("right")  # The first key also closes the recap.
            await asyncio.sleep(1)
            sizes = []
            for _ in range(20):
                _, frame_size = await press(visit, "right", moves_the_cursor)
                sizes.append(frame_size)
            print(
                f"{name} {size}: {opening:,} bytes to open the table, "
                f"{min(sizes)} to {max(sizes)} for a cursor move"
            )
        messages = len(visit.messages)
        relayed = network.bytes_relayed
        await asyncio.sleep(IDLE_SECONDS)
        print(
            f"Idle for {IDLE_SECONDS} s: {len(visit.messages) - messages} messages, "
            f"and {network.bytes_relayed - relayed} bytes of keep-alives in both directions"
        )


async def play(visit: Visit, log: Log, seat: int, deadline: float) -> list[float]:
    """Presses a key about every second, as benchmarks.hosting does, and returns their times."""

    def shows(pattern: str) -> Callable[[str], object]:
        return lambda frame: re.search(pattern, "\n".join(visit.rows))

    def is_answer_to_an_arrow(frame: str) -> bool:
        return moves_the_cursor(frame) or log.match.state.to_act is None

    chance = random.Random(f"{log.match.header.seed}/{seat}")
    times = []
    has_looked = False
    while time.monotonic() < deadline:
        await asyncio.sleep(chance.uniform(*SECONDS_BETWEEN_KEYS))
        state = log.match.state
        if state.to_act is None:
            visit.press("enter")
            continue
        if state.to_act == seat and state.phase == "draw":
            delay, _ = await press(visit, "s", shows("You (drew|turned)"))
            has_looked = False
        elif state.to_act == seat and has_looked:
            delay, _ = await press(visit, "enter", shows("You discarded|s turn"))
        else:
            delay, _ = await press(visit, "right", is_answer_to_an_arrow)
            has_looked = True
        times.append(delay)
    return times


async def guests(count: int, seconds: float) -> None:
    host = Host()
    chairs = seat_guests(host, count)
    tokens = {name: host.give_link(name) for name in chairs}
    async with serving(host) as (port, server):
        empty = server.megabytes
        visits = {}
        for name, token in tokens.items():
            visits[name] = visit = await Visit.begin(f"http://{LOOPBACK}:{port}", token)
            await visit.sees("Rummy")
            visit.press("enter")
            await visit.sees("≡")
        deadline = time.monotonic() + seconds
        before = server.loop_time
        playing = (play(visits[name], *chairs[name], deadline) for name in chairs)
        times = [delay for delays in await asyncio.gather(*playing) for delay in delays]
        busy = server.loop_time.running - before.running
        queued = server.loop_time.waiting_for_a_core - before.waiting_for_a_core
        print(
            f"{count} guests at {tables_for(count)} tables: {len(times)} keys, "
            f"median {percentile(times, 50):.1f} ms, p95 {percentile(times, 95):.1f} ms, "
            f"worst {max(times):.0f} ms; {(server.megabytes - empty) / count:.2f} MB a guest; "
            f"busy {busy / seconds:.0%}, "
            f"waiting for a core {queued / seconds:.0%}; "
            f"load {os.getloadavg()[0]:.1f}"
        )


def steady_match(folder: Path, players: int) -> Path:
    game = GAMES["rummy"]
    match = new_match(game, seats_for(["bot:steady"] * players), {}, "export")
    bot = game.bot("steady")
    while not match.is_over:
        seat = match.state.to_act
        match.play(Deal() if seat is None else bot(match.view(seat)))
    print(f"{players} steady bots, {len(match.deals)} rounds, {match.step} actions:", end=" ")
    return Path(write_log(folder / f"{players}.jsonl", match))


def time_export(log: Path | str, page: Path) -> None:
    began = time.perf_counter()
    command = [sys.executable, "-m", "parlour", "export", str(log), "-o", str(page)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    print(f"{page.stat().st_size / 1e6:.2f} MB in {time.perf_counter() - began:.1f} s", flush=True)


def export() -> None:
    folder = Path.home()
    print("rummy-to-500:", end=" ")
    time_export("rummy-to-500", folder / "example.html")
    for players in (2, 3, 4, 6):
        time_export(steady_match(folder, players), folder / f"{players}.html")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["traffic", "guests", "export"])
    parser.add_argument("--guests", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "traffic": lambda: asyncio.run(traffic()),
        "guests": lambda: asyncio.run(guests(options.guests, options.seconds)),
        "export": export,
    }
    for name in options.parts:
        with scratch_home():
            parts[name]()


if __name__ == "__main__":
    main()
