"""The guest's page and the exported page in a real Chromium, which these tests share."""

import asyncio
import shutil
import time
from importlib.util import find_spec

import pytest
import pytest_asyncio

from parlour.core.engine import Deal
from parlour.core.header import Seat
from parlour.core.match import Remark, new_match
from parlour.games import GAMES
from parlour.games.rummy.rules.actions import Discard
from parlour.store.log.reader import read_log
from tests.browser.chromium import (
    DESKTOP,
    PHONE,
    PHONE_ON_ITS_SIDE,
    TABLET,
    Tab,
    eventually,
    find_chromium,
    launched,
    required,
)
from tests.browser.relay import Network, nginx
from tests.browser.sockets import address_of
from tests.browser.touching import Finger
from tests.command_line import parlour
from tests.sample_logs import example, write_log
from tests.server.hosting import Host, dealt, until
from tests.server.playing import play_one_move, played_by_bots, round_is_over

pytestmark = pytest.mark.asyncio(loop_scope="module")

MARKUP = "</script><img src=x>"
RECORD_SPEECH = "window.said = []; speechSynthesis.speak = (it) => said.push(it.text);"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    how = 'The browser tests need Playwright and Chromium: pip install -e ".[browser-test]", '
    how += "and put chromium or google-chrome on the PATH."
    required(find_spec("playwright") and find_chromium(), how)
    async with launched() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def host(home):
    host = Host()
    yield host
    await host.close()


@pytest_asyncio.fixture(loop_scope="module")
async def open_tab(browser):
    """Opens an address. Afterwards, no page may have met an error or asked another host."""
    tabs = {}

    async def open_tab(address, device=PHONE, script=None):
        tab = await Tab.open(browser, address, device, script)
        tabs[tab] = address.partition("#")[0]
        return tab

    yield open_tab
    for tab, address in tabs.items():
        await tab.page.context.close()
        assert tab.faults == []
        assert all(request.startswith((address, "blob:")) for request in tab.requests)


def adas_turn():
    """She has missed no move, so no recap covers the table."""
    match = dealt("rummy", ["Ben", "Ada"])
    assert match.state.to_act == 1
    return match


def link_for(host, name, address=None):
    return f"{address or address_of(host)}/#{host.give_link(name)}"


async def at_table(host, open_tab, name, device=PHONE, address=None, script=None):
    tab = await open_tab(link_for(host, name, address), device, script)
    await tab.sees(" with ", "round 1")
    await tab.page.keyboard.press("Enter")
    await tab.sees("≡")
    return tab


async def play_on(host, finger, terminal=None, stop=round_is_over):
    table = host.venue.tables[0]
    match = table.match
    while not (stop(match) or round_is_over(match)):
        step = match.step
        mover = match.header.names[match.state.to_act]
        if mover == finger.name:
            await finger.play_one_move(match)
        elif terminal and mover == terminal.name:
            await play_one_move(host, table, terminal)
        else:
            await until(lambda step=step: match.step > step)


async def test_an_evening_by_phone_and_ssh_with_a_drop_a_reload_and_a_restart(host, open_tab):
    await host.open(dealt("rummy", ["Ada", "Ben"], target=1), web_port=0)
    web_port = host.server.web.address.port
    async with Network(web_port) as network:
        ada = await open_tab(link_for(host, "Ada", network.address))
        await ada.tap("Rummy with")
        await ada.sees("≡")
        ben = await host.at_table("Ben")
        finger = Finger(host, "Ada", ada)

        await ada.press("talk")
        assert await ada.page.evaluate("document.activeElement.id") == "typing"
        await ada.page.keyboard.insert_text(f"{MARKUP} hallo")
        for _ in "allo":
            await ada.page.keyboard.press("Backspace")
        await ada.page.keyboard.insert_text("i")
        await ada.press("send")
        await ben.sees(f"Ada: {MARKUP} hi")
        await play_on(host, finger, ben, lambda match: match.step > 4)

        first_visit = host.venue.visitors["ada"]
        network.drop()
        await until(lambda: host.venue.visitors.get("ada") not in (None, first_visit))
        await play_on(host, finger, ben, lambda match: match.step > 8)
        await ada.page.reload()
        await ada.sees("≡")
        await play_on(host, finger, ben, lambda match: match.step > 12)

        await host.close()
        await ada.sees("The server is stopping")
        await host.open(web_port=web_port)
        await ada.no_longer_sees("The server is stopping")
        ben = await host.at_table("Ben")
        [table] = host.venue.tables
        await play_on(host, finger, ben)

        await ada.sees("the match!")
        await ada.tap("Replay")
        await ada.press("more")
        await ada.page.keyboard.type("web page")
        await ada.press("go")
        async with ada.page.expect_download() as downloading:
            await ada.page.get_by_role("link", name="Download rummy").tap()
        page = await (await downloading.value).path()
        assert "Ada and Ben" in page.read_text("utf-8")
        assert read_log(table.path).match.is_over


@pytest.mark.parametrize(
    ("game", "rules", "device"),
    [
        ("old-maid", {"ranks": 4}, TABLET),
        ("go-fish", {"ranks": 6, "hand_size": 4, "book": 2}, PHONE_ON_ITS_SIDE),
    ],
    ids=["old maid on a tablet", "go fish on a phone on its side"],
)
async def test_a_childrens_round_is_played_by_touch(host, open_tab, game, rules, device):
    await host.open(dealt(game, ["Ada", "bot:easy", "bot:easy"], **rules), web_port=0)
    match = host.venue.tables[0].match
    ada = await at_table(host, open_tab, "Ada", device)
    await play_on(host, Finger(host, "Ada", ada))
    assert sum(event.seat == 0 for event in match.events[1:]) >= 2


async def test_the_table_fills_the_window_either_way_up_and_a_thumb_can_hit_things(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    ada = await at_table(host, open_tab, "Ada")
    for device in (PHONE_ON_ITS_SIDE, PHONE):
        await ada.page.set_viewport_size(device["viewport"])
        is_upright = device is PHONE
        await eventually(ada.top_rows, lambda rows, it=is_upright: (len(rows[0]) == 40) == it)
        stage = await ada.page.locator("#stage").bounding_box()
        canvas = await ada.page.locator("#stage canvas").bounding_box()
        assert canvas == pytest.approx(stage, abs=1)
        for button in await ada.page.locator("#buttons button:visible").all():
            box = await button.bounding_box()
            assert min(box["width"], box["height"]) >= 40
            assert box["x"] + box["width"] <= device["viewport"]["width"]
            assert box["y"] + box["height"] <= device["viewport"]["height"]


async def test_a_menu_too_long_for_a_low_window_keeps_its_rows_high_and_is_swiped(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    ada = await at_table(host, open_tab, "Ada", PHONE_ON_ITS_SIDE)
    await ada.tap("≡")
    window = PHONE_ON_ITS_SIDE["viewport"]["height"]
    settings = await ada.place_of("Settings")
    assert settings["height"] >= 33 and settings["y"] > window - settings["height"]
    await ada.slide({"x": 300, "y": 300}, {"x": 300, "y": 100})
    await ada.tap("Settings")
    await ada.sees("Theme")


async def test_a_page_that_loses_its_signal_says_so_and_plays_no_tap_later(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    match = host.venue.tables[0].match
    step = match.step
    async with Network(host.server.web.address.port) as network:
        ada = await at_table(host, open_tab, "Ada", address=network.address)
        await eventually(ada.page.title, lambda title: title.startswith("Your turn"))
        first_visit = host.venue.visitors["ada"]
        network.is_up.clear()
        await ada.press("draw")
        await ada.sees("The connection is lost")
        await ada.page.keyboard.press("s")
        network.is_up.set()
        await until(lambda: host.venue.visitors.get("ada") not in (None, first_visit))
        await ada.no_longer_sees("The connection is lost")
        await ada.page.keyboard.press("z")
        await ada.sees("does nothing")
        assert match.step == step


async def test_a_second_tab_takes_over_and_a_dead_link_shows_one_sentence(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    first = await at_table(host, open_tab, "Ada")
    second = await open_tab(first.page.url, DESKTOP)
    await first.sees("somewhere else", "Come back in")
    await second.sees("Scores")
    await second.page.keyboard.press("s")
    await second.sees("You drew")
    host.guest_list.revoke("Ada")
    await first.page.reload()
    for tab in (first, second):
        assert await tab.sees("new one") == "This link does not work. Ask your host for a new one."


async def test_a_double_tap_does_not_press_the_button_that_comes_next(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    match = host.venue.tables[0].match
    ada = await at_table(host, open_tab, "Ada")
    box = await ada.button("take").bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    first_tap = time.time()
    await ada.tap_stamped(place, first_tap)
    await ada.button("discard").wait_for()
    await ada.page.keyboard.press("ArrowRight")  # The card just taken could not be thrown.
    step = match.step

    await ada.tap_stamped(place, first_tap + 0.2)
    await ada.press("talk")
    await ada.button("send").wait_for()
    assert match.step == step


async def test_line_mode_is_the_first_control_and_an_ordinary_page(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    ada = await at_table(host, open_tab, "Ada", DESKTOP)
    first_control = ada.page.get_by_role("button").first
    assert "line mode" in await first_control.inner_text()
    await first_control.press("Enter")
    await ada.sees("Your hand")
    await ada.page.keyboard.type("draw\n")
    await eventually(ada.page.get_by_role("log").inner_text, lambda text: "You drew" in text)


async def test_reading_aloud_speaks_the_tables_sentences_with_cards_in_words(host, open_tab):
    await host.open(adas_turn(), web_port=0)
    ada = await at_table(host, open_tab, "Ada", script=RECORD_SPEECH)
    for button in ("Page options", "Read aloud", "Done", "draw"):
        await ada.press(button)
    said = await eventually(
        lambda: ada.page.evaluate("said.join(' ')"), lambda said: "You drew" in said
    )
    assert " of " in said.partition("You drew")[2] and not set(said) & set("♣♦♥♠")


async def test_the_manuals_proxy_works_with_tls_under_a_sub_path(host, open_tab, tmp_path):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    required(program, "The test of a real proxy needs nginx on the PATH.")
    await host.open(adas_turn(), web_port=0)
    async with nginx(program, tmp_path, host.server.web.address.port) as public_url:
        host.server.public_url = public_url
        device = PHONE | {"ignore_https_errors": True}
        ada = await at_table(host, open_tab, "Ada", device, public_url.removesuffix("/"))
        await ada.press("draw")
        await ada.sees("You drew")
        token = ada.page.url.partition("#")[2]
    assert token not in (tmp_path / "access.log").read_text()


async def exported(open_tab, log, folder, device=DESKTOP):
    page = folder / "match.html"
    ran = await asyncio.to_thread(parlour, "export", log, "-o", page)
    assert ran.code == 0, ran.err
    tab = await open_tab(page.as_uri(), device)
    await tab.sees("Round 1 · 1 of")
    return tab


async def test_an_exported_page_steps_by_keys_buttons_and_slider(open_tab, tmp_path):
    match = dealt("rummy", ["Ada", "Ben"], target=10_000)
    played_by_bots(match, round_is_over).play(Deal())
    played_by_bots(match, round_is_over)
    first_turn = 1 + [type(event.action) for event in match.events].index(Discard)
    tab = await exported(open_tab, write_log(tmp_path / "match.jsonl", match), tmp_path)
    for key, step in (
        ("ArrowDown", first_turn),
        ("ArrowLeft", first_turn - 1),
        ("PageDown", match.deals[1]),
        ("End", match.step),
        ("Home", 1),
    ):
        await tab.page.keyboard.press(key)
        await tab.sees(f"· {step} of {match.step}")
    await tab.page.get_by_label("On one round").click()
    await tab.sees(f"Round 2 · {match.deals[1]} of")
    await tab.page.get_by_role("slider").fill("2")
    await tab.sees("Round 1 · 2 of", "Total")
    assert not await tab.page.locator("#log").is_visible()


async def test_a_finished_match_offers_its_log_and_shows_its_notes(open_tab, tmp_path):
    match = example("going-rummy")
    tab = await exported(open_tab, "going-rummy", tmp_path, PHONE)
    assert await tab.page.locator("#note").inner_text() == match.note(1)
    async with tab.page.expect_download() as downloading:
        await tab.page.get_by_role("link", name="Download the log").tap()
    log = await (await downloading.value).path()
    assert list(read_log(log).match.lines()) == list(match.lines())


async def test_names_and_notes_stay_text_in_an_exported_page(open_tab, tmp_path):
    match = new_match(GAMES["rummy"], [Seat(name=MARKUP), Seat(name="$script")])
    match.play(Deal(), Remark(note=f"<!-- {MARKUP}"))
    tab = await exported(open_tab, write_log(tmp_path / "match.jsonl", match), tmp_path)
    await tab.sees(f"{MARKUP} and $script", f"<!-- {MARKUP}")
    assert await tab.page.locator("img").count() == 0
