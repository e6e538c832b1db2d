"""The browser's door keeps the same limits and secrets as the SSH one. These need no browser."""

import asyncio
import json
import re
import time
from random import Random
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import InvalidStatus

from parlour.core.cards import label, members
from parlour.play.limits import Limits, Rate
from parlour.server.web.files import page_files
from parlour.server.web.frames import visible_pages
from tests.browser.sockets import Visit, address_of, at_table, open_socket, visiting
from tests.server.hosting import QUICK_FINGERS, dealt, until
from tests.server.playing import play_on, played_by_bots, round_is_over, turn_of
from tests.server.test_fair_play import SEED, TABLES, Inspector

WRONG = "NobodyWasGivenThisToken0"


async def fetch(host, path):
    def get():
        try:
            response = build_opener(ProxyHandler({})).open(f"{address_of(host)}/{path}")
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    return await asyncio.to_thread(get)


def finished(*players):
    return played_by_bots(dealt("old-maid", players, ranks=4), round_is_over)


async def test_the_page_is_small_names_no_other_host_and_has_a_strict_policy(host):
    await host.open(web_port=0)
    assert sum(map(len, page_files().values())) < 60_000
    assert not any(re.search(rb"https?://", content) for content in page_files().values())
    status, headers, body = await fetch(host, "")
    assert status == 200 and b"<title>Parlour" in body
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in ("cells.py", "../listener.py", "page/main.js", "download/x", "%00"):
        status, _, _ = await fetch(host, path)
        assert status == 404


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", None])
async def test_a_socket_from_another_page_is_refused(host, origin):
    await host.open(web_port=0)
    with pytest.raises(InvalidStatus, match="403"):
        await open_socket(address_of(host), origin=origin)


async def test_wrong_tokens_are_limited_and_no_token_reaches_the_journal(host, caplog):
    caplog.set_level("DEBUG", "parlour")
    await host.open(web_port=0, limits=QUICK_FINGERS._replace(failures_an_address=2))
    token = host.give_link("Ada")
    await (await Visit.begin(address_of(host), token)).sees("Ada")
    for attempt in "12":
        stranger = await Visit.begin(address_of(host), WRONG + attempt)
        assert (await stranger.ending())["then"] == "refuse"
        assert len(stranger.messages) == 1
    late = await Visit.begin(address_of(host), token)
    assert "Too many wrong links" in (await late.ending())["text"]
    assert "Turned away" in caplog.text
    assert token not in caplog.text and WRONG not in caplog.text


@pytest.mark.parametrize("is_behind_a_proxy", [True, False])
async def test_only_a_proxy_may_say_whose_wrong_token_it_was(host, is_behind_a_proxy):
    await host.open(web_port=0, limits=QUICK_FINGERS._replace(failures_an_address=1))
    host.server.public_url = "https://cards.example/" if is_behind_a_proxy else None
    address = address_of(host)
    stranger = await Visit.begin(address, WRONG, headers={"X-Forwarded-For": "192.0.2.1"})
    await stranger.ending()
    ada = await visiting(host, "Ada", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.2"})
    await ada.gets("frame" if is_behind_a_proxy else "end")


async def test_behind_a_proxy_each_visitor_has_their_own_share_of_logins(host):
    await host.open(web_port=0, limits=QUICK_FINGERS._replace(logins_at_once=1))
    host.server.public_url = "https://cards.example/"
    stranger = {"X-Forwarded-For": "192.0.2.1"}
    silent = await open_socket(address_of(host), additional_headers=stranger)
    second = await Visit.begin(address_of(host), WRONG, headers=stranger)
    assert "Too many logins" in (await second.ending())["text"]
    await (await visiting(host, "Ada", headers={"X-Forwarded-For": "192.0.2.2"})).gets("frame")
    await silent.close()


async def test_a_malformed_message_closes_that_connection_alone(host, caplog):
    await host.open(turn_of("Ada"), web_port=0)
    ada = await at_table(host, "Ada")
    point = {"x": 1e99, "y": 0}
    for message in (
        "not JSON",
        b"\xff\xfe",
        "[" * 5000,
        json.dumps({"type": "launch", "at": 0}),
        json.dumps({"type": "key", "key": "\x1b", "at": 0}),
        json.dumps({"type": "pointer", "start": point, "end": point, "reach": 0, "at": 0}),
        " " * 20_000,
    ):
        ben = await visiting(host, "Ben")
        ben.send_raw(message)
        await until(lambda ben=ben: ben.is_closed)
    ada.press("s")
    await ada.sees("You drew")
    assert "fault" not in caplog.text


async def test_both_doors_share_the_limit_on_connections(host):
    await host.open(web_port=0, limits=QUICK_FINGERS._replace(connections=1))
    await (await host.log_in("Ada")).sees("Ada")
    ending = await (await visiting(host, "Ben")).ending()
    assert "Parlour is full" in ending["text"] and ending["then"] == "retry later"


async def test_a_socket_that_never_gives_a_token_is_closed(host):
    await host.open(web_port=0, limits=QUICK_FINGERS._replace(login_seconds=0.5))
    silent = Visit(await open_socket(address_of(host)))
    assert "Logging in took" in (await silent.ending())["text"]


async def test_too_many_keys_are_dropped_and_a_flood_is_cut_off(host):
    await host.open(web_port=0, limits=Limits(keys=Rate(1, 3)))
    ada = await visiting(host, "Ada")
    await ada.gets("frame")
    ada.press(*["down"] * 10)
    await ada.sees("Some keys were dropped")
    for _ in range(5):
        ada.send(type="text", erase=0, text="a" * 10_000)
    assert "far more input" in (await ada.ending())["text"]


async def test_a_page_that_stops_reading_is_cut_off(host, caplog):
    await host.open(web_port=0)
    ada = await visiting(host, "Ada")
    await ada.gets("frame")
    ada.socket.transport.pause_reading()
    app = host.app_of("Ada")
    for _ in range(100):
        app.offer_download("x" * 500_000, b"")
    assert "fell too far behind" in caplog.text and not host.venue.visitors
    ada.socket.transport.abort()


async def test_a_tap_that_a_stalled_network_delivers_late_is_not_played(host):
    await host.open(turn_of("Ada"), web_port=0)
    ada = await at_table(host, "Ada")
    match = host.venue.tables[0].match
    step = match.step
    ada.send(type="key", key="s", at=(time.time() - 60) * 1000)
    assert (await ada.ending())["then"] == "reconnect"
    assert match.step == step


async def test_revoking_or_replacing_a_link_ends_its_page(host):
    await host.open(web_port=0)
    pages = [await visiting(host, name) for name in ("Ada", "Ben")]
    for page in pages:
        await page.gets("frame")
    host.guest_list.revoke("Ada")
    host.give_link("Ben")
    for page in pages:
        assert (await page.ending())["then"] == "refuse"


async def test_ssh_takes_over_from_a_page_which_does_not_come_back_by_itself(host):
    await host.open(turn_of("Ada"), web_port=0)
    page = await at_table(host, "Ada")
    terminal = await host.log_in("Ada")
    await terminal.sees("Scores")
    assert (await page.ending())["then"] == "wait"


async def test_a_page_comes_back_to_a_match_of_its_own_but_to_no_other_file(host):
    await host.open(web_port=0)
    token = host.give_link("Ada")
    first = await Visit.begin(address_of(host), token)
    await first.gets("frame")
    await first.choose("daily")
    first.press("enter")
    await first.sees("≡")
    name = first.facts["match"]
    again = await Visit.begin(address_of(host), token, match=name)
    await until(lambda: again.facts.get("match") == name)
    for other in (name, f"../guest-ada/matches/{name}"):
        ben = await visiting(host, "Ben", match=other)
        await ben.sees("Ben")
        assert ben.facts["match"] is None


async def test_a_near_miss_counts_under_a_finger_and_not_under_a_mouse(host):
    await host.open(turn_of("Ada"), web_port=0)
    ada = await at_table(host, "Ada")
    stock = host.app_of("Ada").screen.canvas_widget.canvas.spots["stock", 0]
    ada.tap(stock.x - 0.5, stock.y + 1, reach=0)
    ada.press("z")
    await ada.sees("does nothing")
    assert host.venue.tables[0].match.state.phase == "draw"
    ada.tap(stock.x - 0.5, stock.y + 1, reach=2)
    await ada.sees("You drew")


async def test_text_from_a_phones_keyboard_never_plays_a_card(host):
    await host.open(turn_of("Ada"), web_port=0)
    ada = await at_table(host, "Ada")
    ada.send(type="text", erase=1, text="s")
    await ada.sees("nowhere to paste")
    assert host.venue.tables[0].match.state.phase == "draw"


async def test_a_cursor_move_sends_a_few_cells_and_leaves_the_page_as_the_app_has_it(host):
    await host.open(turn_of("Ada"), web_port=0)
    ada = await at_table(host, "Ada")
    frames = []
    ada.on_frame = frames.append
    for count in range(1, 5):
        ada.press("right")
        await until(lambda count=count: len(frames) >= count)
    assert len(frames[-1].encode()) < 1000
    canvas = host.app_of("Ada").screen.canvas_widget
    await until(lambda: ada.layers[0]["cells"] == canvas.canvas.characters)


@pytest.mark.parametrize("seed", range(2))
async def test_after_random_touches_and_turns_the_page_shows_what_the_app_does(host, caplog, seed):
    await host.open(turn_of("Ada", "Ada", "bot:easy"), web_port=0)
    ada = await at_table(host, "Ada", size=(40, 28), aloud=True)
    app = host.app_of("Ada")
    chance = Random(seed)
    for count in range(1, 61):
        start, end = ({"x": chance.uniform(-2, 42), "y": chance.uniform(-2, 30)} for _ in "ab")
        window = {"columns": chance.choice((20, 40, 66)), "rows": 28, "list_rows": 18}
        messages = [
            {"type": "pointer", "start": start, "end": start, "reach": 2},
            {"type": "pointer", "start": start, "end": end, "reach": 2},
            {"type": "key", "key": chance.choice(ada.facts["buttons"])["key"]},
            {"type": "scroll", "rows": chance.randint(-3, 3)},
            {"type": "text", "erase": 1, "text": "é猫"},
            {"type": "size", "size": window},
        ]
        [message] = chance.choices(messages, weights=(6, 1, 6, 1, 1, 1))
        ada.send(**message)
        ada.send(type="ping")
        await until(lambda count=count: ada.is_closed or ada.received.count('"pong"') == count)

    def agrees():
        canvases = [page.canvas_widget.canvas for page in visible_pages(app.pages)]
        return [layer["cells"] for layer in ada.layers] == [each.characters for each in canvases]

    await until(lambda: ada.is_closed or agrees(), lambda: ada.text)
    assert "fault" not in caplog.text


@pytest.mark.parametrize(("game", "rules"), TABLES)
async def test_no_frame_shows_a_guest_or_a_watcher_a_hidden_card(host, game, rules):
    for name in ("Ada", "Ben", "Cy"):
        host.invite(name, 'pace = "instant"\nchildrens_deck = "standard"')
    await host.open(dealt(game, ["Ada", "Ben", "bot:steady"], SEED, **rules), web_port=0)
    [table] = host.venue.tables
    pages, inspectors = [], []
    for name, seat, size in (("Ada", 0, (80, 24)), ("Ben", 1, (40, 30)), ("Cy", None, (120, 30))):
        page = await visiting(host, name, size=size, aloud=True, match=table.path.name)
        pages.append(page)
        inspectors.append(Inspector(page, table.match, seat))
        await page.sees("≡")
    await play_on(host, table, pages[:2])

    summary = set(map(label, members(sum(table.match.state.hands))))
    for page, inspector in zip(pages, inspectors, strict=True):
        await until(lambda it=inspector: summary <= it.seen, lambda page=page: page.text)
        assert inspector.leaked == set()
        assert inspector.frames > 2 and SEED not in page.received


async def test_a_guest_downloads_a_finished_match_from_an_address_that_goes_with_them(host):
    await host.open(finished("Ada", "Ben"), web_port=0)
    ada = await visiting(host, "Ada")
    await ada.gets("frame")
    await ada.choose("saved matches")
    await ada.sees("Old Maid")
    ada.press("x")
    offer = await ada.gets("download")
    status, headers, body = await fetch(host, offer["address"])
    assert status == 200 and headers["Content-Disposition"].startswith("attachment")
    assert b"Old Maid: Ada and Ben" in body
    ada.press("quit")
    await until(lambda: not host.server.doors)
    status, _, _ = await fetch(host, offer["address"])
    assert status == 404


async def test_a_guest_cannot_download_a_match_that_is_not_over(host):
    await host.open(turn_of("Ada"), web_port=0)
    ada = await at_table(host, "Ada")
    await ada.choose("replay")
    ada.press("x")
    await ada.sees("once it is over")
