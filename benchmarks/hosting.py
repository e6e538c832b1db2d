"""Many guests on one server: the time from a key to its paint, and the memory. Needs Linux.

python -m benchmarks.hosting [--guests 50 ...] [--seconds 60] [--connections 300]
                             [--beside review flood]
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import asyncssh

from benchmarks.scratch_home import scratch_home
from parlour.core.match import Match
from parlour.store.log.reader import read_log
from tests.server.hosting import LOOPBACK, Host, dealt

SEATS = 6
GUESTS_A_TABLE = 50 / 12
SECONDS_BETWEEN_KEYS = (0.5, 1.5)
SERVE = f"""
from parlour.server.launch import HostingOptions, Limits, ServerFolder, run
opened = lambda _, address: print(address.port, flush=True)
run(ServerFolder(), HostingOptions("{LOOPBACK}", 0, limits=Limits(connections=1000)), opened)
"""


class TimedGuest(asyncssh.SSHClientSession[bytes]):
    """Waits for the words that a key should bring, so that another's move is not taken for it."""

    _painted: asyncio.Future[float] | None = None
    _wanted: re.Pattern[bytes]

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel = chan
        self.connection = chan.get_connection()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._painted and not self._painted.done() and self._wanted.search(data):
            self._painted.set_result(time.perf_counter())

    async def press(self, key: str, brings: str) -> float:
        """Returns the milliseconds until those words arrive."""
        self._wanted = re.compile(brings.encode())
        self._painted = asyncio.get_running_loop().create_future()
        pressed = time.perf_counter()
        self.channel.write(key.encode())
        return 1000 * (await asyncio.wait_for(self._painted, 60) - pressed)


class Log:
    """A match as its log has it now."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._size = 0

    @property
    def match(self) -> Match:
        size = self._path.stat().st_size
        if size != self._size:
            self._size = size
            self._match = read_log(self._path).match
        return self._match


class Chair(NamedTuple):
    log: Log
    seat: int


class LoopTime(NamedTuple):
    """In seconds."""

    running: float
    waiting_for_a_core: float


class Process:
    def __init__(self, pid: int) -> None:
        self._folder = Path("/proc", str(pid))

    @property
    def megabytes(self) -> float:
        kibibytes = re.findall(r"VmRSS:\s*(\d+)", (self._folder / "status").read_text())
        return int(kibibytes[0]) * 1024 / 1e6

    @property
    def loop_time(self) -> LoopTime:
        return _thread_time(self._folder)

    @property
    def seconds_of_work(self) -> float:
        """Of all its threads together."""
        return sum(_thread_time(thread).running for thread in (self._folder / "task").iterdir())


def _thread_time(folder: Path) -> LoopTime:
    running, waiting, _ = (folder / "schedstat").read_text().split()
    return LoopTime(int(running) / 1e9, int(waiting) / 1e9)


class Served(NamedTuple):
    host: Host
    chairs: dict[str, Chair]
    process: Process


@dataclass
class Times:
    """In milliseconds."""

    cursor: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)


def tables_for(guests: int) -> int:
    return max(round(guests / GUESTS_A_TABLE), 1)


def seat_guests(host: Host, count: int) -> dict[str, Chair]:
    """Each table has up to six seats, and expert bots take up to two of them."""
    tables = tables_for(count)
    chairs = {}
    for table in range(tables):
        names = [f"Guest{number}" for number in range(table, count, tables)]
        bots = ["bot:expert"] * min(SEATS - len(names), 2)
        log = Log(host.save(dealt("rummy", names + bots, f"hosting-{table}", target=10_000)))
        for seat, name in enumerate(names):
            host.invite(name, settings="")
            chairs[name] = Chair(log, seat)
    return chairs


@asynccontextmanager
async def serving(guests: int) -> AsyncIterator[Served]:
    with scratch_home():
        host = Host()
        chairs = seat_guests(host, guests)
        command = [sys.executable, "-c", SERVE]
        server = await asyncio.create_subprocess_exec(
            *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.DEVNULL
        )
        assert server.stdout
        try:
            host.port = int(await server.stdout.readline())
            yield Served(host, chairs, Process(server.pid))
        finally:
            await host.close()
            server.terminate()
            await server.wait()


async def sit_down(host: Host, name: str, size: tuple[int, int] = (80, 24)) -> TimedGuest:
    connection = await host.connect(name)
    terminal = {"term_type": "xterm-256color", "term_size": size, "env": {"COLORTERM": "truecolor"}}
    guest: TimedGuest
    _, guest = await connection.create_session(TimedGuest, encoding=None, **terminal)
    await guest.press("", "Welcome|Scores")
    return guest


async def play(guest: TimedGuest, chair: Chair, until: float, times: Times) -> None:
    """Presses a key about every second: to draw, to discard, or else to look along the hand."""
    chance = random.Random(f"{chair.log.match.header.seed}/{chair.seat}")
    has_moved_the_cursor = False
    while time.monotonic() < until:
        await asyncio.sleep(chance.uniform(*SECONDS_BETWEEN_KEYS))
        state = chair.log.match.state
        if state.to_act is None:
            guest.channel.write(b"\r")
        elif state.to_act == chair.seat and state.phase == "draw":
            times.moves.append(await guest.press("s", "You (drew|turned)"))
            has_moved_the_cursor = False
        elif state.to_act == chair.seat and has_moved_the_cursor:
            times.moves.append(await guest.press("\r", "You discarded|s turn"))
        else:
            times.cursor.append(await guest.press("\x1b[C", "▲|round is over"))
            has_moved_the_cursor = True


def percentile(times: list[float], share: int) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[share - 1]


async def flood(host: Host, until: float) -> None:
    """Opens and closes the help as fast as the server takes keys, in the largest window."""
    host.invite("Pest")
    pest = await sit_down(host, "Pest", (250, 80))
    while time.monotonic() < until:
        pest.channel.write(b"?")
        await asyncio.sleep(1 / 40)


async def review(host: Host, until: float) -> None:
    """Reviews the 58 rounds of the longest example, again and again."""
    host.invite("Keen")
    guest = await sit_down(host, "Keen")
    await guest.press("\x10replays\r\x1b[F", "rummy-to-500")
    reviews = 0
    while time.monotonic() < until:
        await guest.press("\r", "highest card")
        await guest.press("r", "reviewing")
        await guest.press("", "reviewing 5[0-7]")
        await guest.press("\x7f", "Replays")
        reviews += 1
    print(f"    {reviews} reviews")


Neighbour = Callable[[Host, float], Awaitable[None]]
NEIGHBOURS: dict[str, Neighbour] = {"review": review, "flood": flood}


async def measure(count: int, seconds: float, *neighbours: Neighbour) -> None:
    async with serving(count) as (host, chairs, server):
        empty = server.megabytes
        guests = {}
        for name in chairs:
            guests[name] = await sit_down(host, name)
            await guests[name].press("\r", "Scores")
        times = Times()
        before = server.loop_time
        began = time.monotonic()
        await asyncio.gather(
            *(neighbour(host, began + seconds) for neighbour in neighbours),
            *(play(guests[name], chairs[name], began + seconds, times) for name in chairs),
        )
        elapsed = time.monotonic() - began
        after = server.loop_time
        each = (server.megabytes - empty) / count

    every = times.cursor + times.moves
    busy = (after.running - before.running) / elapsed
    queued = (after.waiting_for_a_core - before.waiting_for_a_core) / elapsed
    print(
        f"{count:3} guests at {tables_for(count):2} tables: {len(every):5} keys, "
        f"median {percentile(every, 50):5.1f} ms, p95 {percentile(every, 95):6.1f} ms "
        f"(cursor {percentile(times.cursor, 95):.1f}, moves {percentile(times.moves, 95):.1f}), "
        f"worst {max(every):.0f} ms; busy {busy:.0%}, waiting for a core {queued:.0%}; "
        f"{empty:.0f} MB empty, {each:.2f} MB a guest; load {os.getloadavg()[0]:.1f}",
        flush=True,
    )


async def come_and_go(connections: int) -> None:
    """Ten guests at a time sit down, look at two pages, and either quit or drop."""
    async with serving(10) as (host, chairs, server):
        readings = []
        for done in range(10, connections + 1, 10):
            guests = [await sit_down(host, name) for name in chairs]
            for guest in guests:
                if done == 10:
                    await guest.press("\r", "Scores")
                await guest.press("i", "History")
            for guest in guests[::2]:
                await guest.press("\x11", "Goodbye")
            for guest in guests:
                guest.connection.abort()
            if done == 10 or done % 50 == 0:
                readings.append(f"{done}: {server.megabytes:.1f}")
        print(f"MB after so many connections: {', '.join(readings)}")


async def main(options: argparse.Namespace) -> None:
    for count in options.guests:
        # A lone guest presses few keys, so they play for longer.
        await measure(count, options.seconds * 3 if count == 1 else options.seconds)
    for name in options.beside:
        print(f"Beside one more guest's {name}:")
        await measure(options.guests[-1], options.seconds, NEIGHBOURS[name])
    if options.connections:
        await come_and_go(options.connections)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, nargs="*", default=[1, 50])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--connections", type=int, default=300)
    parser.add_argument("--beside", nargs="*", choices=NEIGHBOURS, default=list(NEIGHBOURS))
    asyncio.run(main(parser.parse_args()))
