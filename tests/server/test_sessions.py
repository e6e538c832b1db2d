"""Each guest has a terminal and settings of their own, and cannot disturb the others."""

import asyncio
import gc
import re
import socket
import stat
import sys
import weakref

import pytest

from parlour.play.account import Account
from parlour.play.limits import Allowance, Limits, Rate
from parlour.store.folders import config_folder, crash_folder
from parlour.store.saves import Saves
from parlour.tui.match.motion import Motion
from parlour.tui.match.screen import MatchScreen
from tests.server.hosting import QUICK_FINGERS, dealt, until
from tests.server.playing import turn_of

UNDER_BOTH_COMMANDS = True
TRUE_COLOUR = "[;[][34]8;2;"
COLOUR_256 = "[;[][34]8;5;"


async def still_plays(client):
    client.press("enter")
    await client.sees("Players")


async def test_colours_and_characters_follow_each_guests_terminal_and_not_the_servers(
    host, monkeypatch
):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "vt100")
    host.invite("Cy", 'theme = "felt"')
    await host.open()
    terminals = {
        "Ada": {"env": {"COLORTERM": "truecolor"}},
        "Ben": {},
        "Cy": {"term": "linux"},
        "Di": {"env": {"NO_COLOR": "1"}},
        "Ed": {"env": {"COLORTERM": "truecolor"}},
    }
    sent = {}
    for name, terminal in terminals.items():
        client = await host.log_in(name, **terminal)
        await client.sees("Welcome")
        client.press("?")
        await client.sees("In a menu")
        sent[name] = client.received
    depths = [
        [bool(re.search(kind, text)) for kind in (TRUE_COLOUR, COLOUR_256)]
        for text in sent.values()
    ]
    assert depths == [[True, False], [False, True], [False, False], [False, False], [True, False]]
    assert sent["Cy"].isascii() and not sent["Ben"].isascii()
    behind = [re.findall(r"48;2;(\d+);(\d+);(\d+)", sent[name]) for name in ("Ada", "Ed")]
    assert all(any(red != green for red, green, _ in colours) for colours in behind)


async def test_settings_are_each_guests_own_private_and_kept(host):
    await host.open()
    ada, _ = await host.log_in("Ada"), await host.log_in("Ben")
    host.folder.settings_of("ada").unlink()
    await ada.choose("settings")
    ada.press("down", "right")
    await until(
        lambda: "ada" in host.venue.visitors and host.app_of("Ada").look.theme.name != "felt"
    )
    chosen = host.app_of("Ada").look.theme.name
    await (await host.log_in("Ada")).sees("Welcome")
    assert (host.app_of("Ada").look.theme.name, host.app_of("Ben").look.theme.name) == (
        chosen,
        "felt",
    )
    if sys.platform != "win32":  # It has no such modes.
        assert stat.S_IMODE(host.folder.settings_of("ada").stat().st_mode) == 0o600
    assert not Account().settings_path.exists()


async def test_problems_with_the_servers_files_are_named_to_the_host_alone(host, home, caplog):
    host.invite("Ada", "pace = [")
    (config_folder() / "themes").mkdir(parents=True)
    (config_folder() / "themes" / "broken.toml").write_text("colours = 3")
    await host.open()
    ada = await host.log_in("Ada")
    await ada.sees("The server has a problem")
    await ada.choose("settings")
    ada.press("down", "right")
    await until(
        lambda: all(
            name in caplog.text for name in ("guest-ada.toml", "broken.toml", "needs mending")
        )
    )
    ada.press("quit")
    await ada.last_words()
    assert home.name not in ada.received and "toml" not in ada.received


async def test_the_hosts_own_saves_are_not_offered(host):
    Saves.of_user().create(dealt("rummy", ["Ada", "bot:easy"]))
    await host.open()
    ada = await host.log_in("Ada")
    await ada.sees("Welcome")
    await ada.choose("saved")
    await ada.sees("No saved matches yet")


async def test_one_guests_crash_is_filed_for_the_host_and_leaves_the_table_running(
    host, home, monkeypatch, caplog
):
    await host.open(dealt("rummy", ["Ada", "Ben"]))
    ada, ben = await host.at_table("Ada"), await host.at_table("Ben")
    await ada.no_longer_sees("away")
    monkeypatch.setattr(MatchScreen, "do_history", lambda _: {}["a secret"])
    ben.press("i")
    assert "stopped on a fault" in await ben.last_words()
    assert not re.search(f"Traceback|secret|{home.name}", ben.received)
    await ada.sees("away")
    await until(lambda: "Ben's screen stopped on a fault (KeyError)" in caplog.text)
    assert "a secret" in next(crash_folder().iterdir()).read_text()
    await (await host.log_in("Ben")).sees("Welcome, Ben", "Continue")


async def test_leaving_restores_the_terminal_and_keeps_nothing_of_the_guest(host):
    await host.open(dealt("rummy", ["Ada", "Ben", "bot:steady"]))
    streams = sys.stdout, sys.stderr
    ada, _ = await host.at_table("Ada"), await host.at_table("Ben")
    app = weakref.ref(host.app_of("Ada"))
    assert (sys.stdout, sys.stderr) == streams
    assert asyncio.get_running_loop().get_task_factory() is None
    ada.press("quit")
    assert "Goodbye" in await ada.last_words()
    assert ada.channel.get_exit_status() == 0
    assert all(f"[?{mode}l" in ada.received for mode in re.findall(r"\[\?(\d{4})h", ada.received))
    await until(lambda: len(host.server.doors) == 1)
    await until(lambda: gc.collect() is not None and app() is None)


async def test_odd_bytes_and_a_size_smuggled_among_the_keys_change_nothing(host):
    await host.open()
    ada = await host.log_in("Ada")
    ada.channel.write(b"\xff\xfe\x1b[48;9999;9999;0;0t\x1b[<0;5;5M")
    ada.channel.write(b"\x1b[99999999u")
    ada.press("x")
    await ada.sees("The key x does nothing")
    assert host.app_of("Ada").size == (80, 24)


async def test_a_window_is_followed_up_to_the_limit(host):
    await host.open(limits=Limits(columns=100, rows=30))
    ada = await host.log_in("Ada", size=(120, 40))
    await ada.sees("paints at most 100×30")
    assert host.app_of("Ada").size == (100, 30)
    ada.channel.change_terminal_size(40, 10)
    await ada.sees("This window is 40×10")
    ada.channel.change_terminal_size(4_000_000_000, 25)
    await until(lambda: host.app_of("Ada").size == (100, 25))


async def test_a_click_chooses_from_the_lobby(host):
    await host.open()
    ada = await host.log_in("Ada")
    await ada.sees("Settings")
    y = next(y for y, row in enumerate(ada.rows, 1) if "Settings" in row)
    ada.press(f"\x1b[<0;10;{y}M\x1b[<0;10;{y}m")
    await ada.sees("Theme")


async def test_keys_past_the_rate_are_dropped_with_a_warning(host):
    await host.open(limits=Limits(keys=Rate(0.001, 4)))
    ada = await host.log_in("Ada")
    await ada.sees("Welcome")
    ada.press("dddd", "quit")
    await ada.sees("Some keys were dropped")
    await until(lambda: "The key d" in host.app_of("Ada").screen.refusal)
    assert not ada.is_closed


@pytest.mark.parametrize(
    ("start", "rate"),
    [("", Rate(1, 8000)), ("\x1b[200~", Rate(1e9, 8000))],
    ids=["keys", "endless paste"],
)
async def test_a_flood_closes_that_connection_alone(host, start, rate):
    flood = start + "x" * 50_000
    await host.open(limits=Limits(typed_bytes=rate))
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    await ada.sees("Welcome")
    for at in range(0, len(flood), 1000):
        ada.press(flood[at : at + 1000])
    assert "more input than a keyboard makes" in await ada.last_words()
    await still_plays(ben)


async def test_a_guest_who_has_had_their_share_of_painting_waits_while_others_do_not(host):
    await host.open()
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    await ada.sees("Welcome")
    waits = []
    app = host.app_of("Ada")
    app.painting.borrow = lambda painted: waits.append(painted) or 1
    ada.press("down")
    await until(lambda: 0 in waits)
    assert app.screen._cursor.at == 0
    await still_plays(ben)
    await ada.sees("▶ Family records")
    assert sum(waits) > 0


async def test_cards_stop_gliding_when_the_tables_are_crowded(host, monkeypatch):
    flights = []
    monkeypatch.setattr(
        Motion, "launch", lambda _, flight, spots: flight and flights.append(flight.start)
    )
    host.invite("Ada", 'pace = "fast"')
    await host.open(turn_of("Ada"), limits=Limits(guests_with_motion=1))
    ada = await host.at_table("Ada")
    ada.press("s")
    await ada.sees("You drew")
    await host.at_table("Ben")
    ada.press("right", "enter")
    await ada.sees("You discarded")
    assert flights == [("stock", 0)]


async def test_packets_past_the_links_rate_wait(host):
    await host.open(limits=Limits(link_bytes=Rate(1, 20_000)))
    ada, ben = await host.log_in("Ada"), await host.log_in("Ben")
    await ada.sees("Welcome")
    for _ in range(40):
        ada.channel.get_connection().send_debug("x" * 1000)
    await until(lambda: any(not door._meter._transport.is_reading() for door in host.server.doors))
    await still_plays(ben)


@pytest.mark.parametrize("window", [4096, 1 << 30], ids=["in the channel", "in the socket"])
async def test_a_guest_who_stops_reading_is_cut_off_before_the_queue_grows(host, caplog, window):
    await host.open(limits=QUICK_FINGERS._replace(queued_bytes=40_000))
    ada = await host.log_in("Ada", window=window)
    [door] = host.server.doors
    ben = await host.log_in("Ben")
    await ada.sees("Welcome")
    door._connection.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ada.channel.get_connection()._transport.pause_reading()
    for _ in range(1000):
        if "ada" not in host.venue.visitors:
            break
        host.app_of("Ada").screen.refresh()
        await asyncio.sleep(0.02)
    assert "Ada left. Your connection fell too far behind." in caplog.text
    await still_plays(ben)


async def test_a_frozen_link_is_noticed_and_shows_as_away(host):
    await host.open(dealt("rummy", ["Ada", "Ben"]))
    ada, ben = await host.at_table("Ada"), await host.at_table("Ben")
    await ada.no_longer_sees("away")
    door = next(door for door in host.server.doors if door.guest.name == "Ben")
    assert door._connection._keepalive_interval == Limits().keepalive_seconds
    ben.channel.get_connection()._transport.pause_reading()
    door._connection.set_keepalive(0.01)
    await ada.sees("away")


def test_an_allowance_refills_at_its_rate_and_no_further():
    now = 0
    allowance = Allowance(Rate(2, 3), lambda: now)
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    now = 100
    assert not allowance.spend(4)
    assert [allowance.borrow(4), allowance.borrow(100)] == [0.5, 1]
