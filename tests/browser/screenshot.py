"""Takes the README's picture of a phone at the table. It needs Playwright and Chromium.

python -m tests.browser.screenshot
"""

import asyncio
from base64 import b64encode
from pathlib import Path

from benchmarks.scratch_home import scratch_home
from tests.browser.chromium import PHONE, Tab, launched
from tests.browser.sockets import address_of
from tests.positions import play_until
from tests.server.hosting import Host, dealt

PICTURE = Path(__file__).parents[2] / "docs" / "phone.png"
PLAYERS = ["Mina", "Otto", "Bea"]
CASE = (
    '<img src="data:image/png;base64,{}" '
    'style="width: 390px; padding: 30px 11px; border-radius: 30px; background: #1b1b1f">'
)


def is_worth_showing(match):
    state = match.state
    is_my_draw = state.to_act == 0 and state.phase == "draw"
    is_under_way = min(state.scores) > 30 and len(state.melds) >= 2
    return is_my_draw and is_under_way and state.hands[0].bit_count() >= 6


async def take():
    host = Host()
    await host.open(play_until(dealt("rummy", PLAYERS), is_worth_showing), web_port=0)
    [table] = host.venue.tables
    for name in PLAYERS:
        table.notes.of(name.lower()).seen_step = table.match.step
    for name in PLAYERS[1:]:
        await host.at_table(name)
    async with launched() as browser:
        link = f"{address_of(host)}/#{host.give_link(PLAYERS[0])}"
        tab = await Tab.open(browser, link, PHONE | {"viewport": {"width": 390, "height": 760}})
        await tab.tap("Rummy with")
        await tab.press("draw")
        await tab.sees("You drew")
        screen = await tab.page.screenshot()
        case = await browser.new_page(device_scale_factor=PHONE["device_scale_factor"])
        await case.set_content(CASE.format(b64encode(screen).decode()))
        await case.locator("img").screenshot(path=PICTURE, omit_background=True)
    await host.close()


if __name__ == "__main__":
    with scratch_home():
        asyncio.run(take())
