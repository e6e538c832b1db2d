"""Many guests on one server: the time from a key to its paint, and the memory. Needs Linux.

python -m benchmarks.hosting [--guests 50 ...] [--seconds 60] [--connections 300] [--beside review flood]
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
from pathlib import Path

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


class Listener(asyncssh.SSHClientSession[bytes]):
    """Waits for the words that a key should bring, so that someone else's move is not mistaken for its paint."""

    _painted: asyncio.Future[float] | None = None
    _wanted: re.Pattern[bytes]

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self.channel, self.connection = chan, chan.get_connection()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._painted and not self._painted.done() and self._wanted.search(data):
            self._painted.set_result(time.perf_counter())

    async def press(self, key: str, brings: str) -> float:
        self._wanted, self._painted = (
            re.compile(brings.encode()),
            asyncio.get_running_loop().create_future(),
        )
        pressed = time.perf_counter()
        self.channel.write(key.encode())
        return 1000 * (await asyncio.wait_for(self._painted, 60) - pressed)


class Log:
    def __init__(self, path: Path) -> None:
        self._path, self._size = path, 0

    @property
    def match(self) -> Match:
        if (size := self._path.stat().st_size) != self._size:
            self._size, self._match = size, read_log(self._path).match
        return self._match


Seats = dict[str, tuple[Log, int]]


class Process:
    def __init__(self, pid: int) -> None:
        self._folder = Path("/proc", str(pid))

    @property
    def megabytes(self) -> float:
        return int((self._folder / "status").read_text().split("VmRSS:")[1].split()[0]) * 1024 / 1e6

    @property
    def seconds(self) -> list[float]:
        """That its loop has run, and that it has waited for a core because other programs had them."""
        return [
            int(figure) / 1e9 for figure in (self._folder / "schedstat").read_text().split()[:2]
        ]


def seat_guests(host: Host, count: int) -> tuple[Seats, int]:
    """Six seats a table, with expert bots in those that guests do not take. A lone guest has two."""
    tables, seats = max(round(count / GUESTS_A_TABLE), 1), {}
    for table in range(tables):
        names = [f"Guest{number}" for number in range(table, count, tables)]
        bots = ["bot:expert"] * min(SEATS - len(names), 2)
        log = Log(host.save(dealt("rummy", names + bots, f"hosting-{table}", target=10_000)))
        for seat, name in enumerate(names):
            host.invite(name, settings="")
            seats[name] = log, seat
    return seats, tables


@asynccontextmanager
async def serving(guests: int) -> AsyncIterator[tuple[Host, Seats, int, Process]]:
    with scratch_home():
        host = Host()
        seats, tables = seat_guests(host, guests)
        server = await asyncio.create_subprocess_exec(
            sys.executable,
            "-c",
            SERVE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        assert server.stdout
        try:
            host.port = int(await server.stdout.readline())
            yield host, seats, tables, Process(server.pid)
        finally:
            await host.close()
            server.terminate()
            await server.wait()


async def sit_down(host: Host, name: str, size: tuple[int, int] = (80, 24)) -> Listener:
    connection = await host.connect(name)
    terminal = {"term_type": "xterm-256color", "term_size": size, "env": {"COLORTERM": "truecolor"}}
    guest: Listener = (await connection.create_session(Listener, encoding=None, **terminal))[1]
    await guest.press("", "Welcome|Scores")
    return guest


async def play(
    guest: Listener, log: Log, seat: int, until: float, times: dict[str, list[float]]
) -> None:
    """A key about every second, whoever's turn it is: draw, move, discard, and meanwhile look along the hand."""
    chance, has_moved = random.Random(f"{log.match.header.seed}/{seat}"), False
    while time.monotonic() < until:
        await asyncio.sleep(chance.uniform(*SECONDS_BETWEEN_KEYS))
        state = log.match.state
        if state.to_act is None:
            guest.channel.write(b"\r")
        elif state.to_act == seat and state.phase == "draw":
            times["move"].append(await guest.press("s", "You (drew|turned)"))
            has_moved = False
        elif state.to_act == seat and has_moved:
            times["move"].append(await guest.press("\r", "You discarded|s turn"))
        else:
            times["cursor"].append(await guest.press("\x1b[C", "▲|round is over"))
            has_moved = True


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
    guest, reviews = await sit_down(host, "Keen"), 0
    await guest.press("\x10replays\r\x1b[F", "rummy-to-500")
    while time.monotonic() < until:
        await guest.press("\r", "highest card")
        await guest.press("r", "reviewing")
        await guest.press("", "reviewing 5[0-7]")
        await guest.press("\x7f", "Replays")
        reviews += 1
    print(f"    {reviews} reviews")


Neighbour = Callable[[Host, float], Awaitable[None]]
NEIGHBOURS: dict[str, Neighbour] = {"review": review, "flood": flood}


async def measure(count: int, seconds: float, *neighbours: Neighbour) -> float:
    async with serving(count) as (host, seats, tables, server):
        empty, guests = server.megabytes, {}
        for name in seats:
            guests[name] = await sit_down(host, name)
            await guests[name].press("\r", "Scores")
        times: dict[str, list[float]] = {"cursor": [], "move": []}
        before, began = server.seconds, time.monotonic()
        beside = (neighbour(host, began + seconds) for neighbour in neighbours)
        await asyncio.gather(
            *beside, *(play(guests[name], *seats[name], began + seconds, times) for name in seats)
        )
        busy, queued = (
            (now - then) / (time.monotonic() - began)
            for then, now in zip(before, server.seconds, strict=True)
        )
        every = times["cursor"] + times["move"]
        print(
            f"{count:3} guests at {tables:2} tables: {len(every):5} keys, median {percentile(every, 50):5.1f} ms, "
            f"p95 {percentile(every, 95):6.1f} ms (cursor {percentile(times['cursor'], 95):.1f}, "
            f"moves {percentile(times['move'], 95):.1f}), worst {max(every):.0f} ms; "
            f"busy {busy:.0%}, waiting for a core {queued:.0%}; "
            f"{empty:.0f} MB empty, {(server.megabytes - empty) / count:.2f} MB a guest; load {os.getloadavg()[0]:.1f}",
            flush=True,
        )
        return percentile(every, 95)


async def come_and_go(connections: int) -> None:
    """Ten guests at a time sit down, look at two pages, and either quit or drop."""
    async with serving(10) as (host, seats, _, server):
        readings = []
        for done in range(10, connections + 1, 10):
            guests = [await sit_down(host, name) for name in seats]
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
        await measure(
            count, options.seconds * (3 if count == 1 else 1)
        )  # One guest presses few keys.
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
