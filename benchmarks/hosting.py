"""Many guests on one server: the time from a key to its paint, and the memory. Needs Linux.

python -m benchmarks.hosting [--guests 50 ...] [--seconds 60] [--connections 300] [--pest]
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import asyncssh

from benchmarks.scratch_home import scratch_home
from parlour.store.log.reader import read_log
from tests.server.hosting import LOOPBACK, Host, dealt

SEATS = 6
GUESTS_A_TABLE = 50 / 12
SECONDS_BETWEEN_KEYS = (0.5, 1.5)
SERVE = f"""
from parlour.server.launch import Address, Limits, ServerFolder, run
opened = lambda _, address: print(address.port, flush=True)
run(ServerFolder(), Address("{LOOPBACK}", 0), Limits(connections=1000), opened)
"""


class Listener(asyncssh.SSHClientSession):
    """Waits for the words that a key should bring, so that someone else's move is not mistaken for its paint."""

    _wanted = _painted = None

    def connection_made(self, chan):
        self.channel, self.connection = chan, chan.get_connection()

    def data_received(self, data, datatype):
        if self._painted and not self._painted.done() and self._wanted.search(data):
            self._painted.set_result(time.perf_counter())

    async def press(self, key, brings):
        self._wanted, self._painted = re.compile(brings.encode()), asyncio.get_running_loop().create_future()
        pressed = time.perf_counter()
        self.channel.write(key.encode())
        return 1000 * (await asyncio.wait_for(self._painted, 60) - pressed)


class Log:
    def __init__(self, path):
        self._path, self._size = path, 0

    @property
    def match(self):
        if (size := self._path.stat().st_size) != self._size:
            self._size, self._match = size, read_log(self._path).match
        return self._match


class Process:
    def __init__(self, pid):
        self._folder = Path("/proc", str(pid))

    @property
    def megabytes(self):
        return int(re.search(r"VmRSS:\s+(\d+)", (self._folder / "status").read_text())[1]) * 1024 / 1e6

    @property
    def seconds(self):
        """That its loop has run, and that it has waited for a core because other programs had them."""
        return [int(figure) / 1e9 for figure in (self._folder / "schedstat").read_text().split()[:2]]


def seat_guests(host, count):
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
async def serving(guests):
    with scratch_home():
        host = Host()
        seats, tables = seat_guests(host, guests)
        streams = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.DEVNULL}
        server = await asyncio.create_subprocess_exec(sys.executable, "-c", SERVE, **streams)
        try:
            host.port = int(await server.stdout.readline())
            yield host, seats, tables, Process(server.pid)
        finally:
            await host.close()
            server.terminate()
            await server.wait()


async def sit_down(host, name, size=(80, 24)):
    connection = await host.connect(name)
    terminal = {"term_type": "xterm-256color", "term_size": size, "env": {"COLORTERM": "truecolor"}}
    _, guest = await connection.create_session(Listener, encoding=None, **terminal)
    await guest.press("", "Welcome|Scores")
    return guest


async def play(guest, log, seat, until, times):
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


def percentile(times, share):
    return statistics.quantiles(times, n=100, method="inclusive")[share - 1]


async def pester(host, until):
    """Opens and closes the help as fast as the server takes keys, in the largest window."""
    host.invite("Pest")
    pest = await sit_down(host, "Pest", (250, 80))
    while time.monotonic() < until:
        pest.channel.write(b"?")
        await asyncio.sleep(1 / 40)


async def measure(count, seconds, *, pestered=False):
    async with serving(count) as (host, seats, tables, server):
        empty, guests = server.megabytes, {}
        for name in seats:
            guests[name] = await sit_down(host, name)
            await guests[name].press("\r", "Scores")
        times, before, began = {"cursor": [], "move": []}, server.seconds, time.monotonic()
        pest = [pester(host, began + seconds)] if pestered else []
        await asyncio.gather(*pest, *(play(guests[name], *seats[name], began + seconds, times) for name in seats))
        busy, queued = (
            (now - then) / (time.monotonic() - began) for then, now in zip(before, server.seconds, strict=True)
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


async def come_and_go(connections):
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


async def main(options):
    if options.guests:
        alone = await measure(1, 3 * options.seconds)  # One guest presses few keys.
        for count in options.guests:
            print(f"    {await measure(count, options.seconds) / alone:.2f} times the lone guest's p95")
    if options.pest:
        print("Beside a guest who floods the server with keys:")
        await measure(1, options.seconds, pestered=True)
    if options.connections:
        await come_and_go(options.connections)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, nargs="*", default=[50])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--connections", type=int, default=300)
    parser.add_argument("--pest", action="store_true")
    asyncio.run(main(parser.parse_args()))
