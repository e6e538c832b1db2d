"""A real Chromium, and a guest's page in it as a phone, a tablet or a desktop shows it."""

import asyncio
import os
import shutil
import time
from contextlib import asynccontextmanager

import pytest

from tests.server.hosting import PATIENCE

PHONE = {"viewport": {"width": 390, "height": 664}, "device_scale_factor": 2}
PHONE |= {"has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 750, "height": 342}}
TABLET = PHONE | {"viewport": {"width": 1080, "height": 740}, "device_scale_factor": 1.5}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_MIDDLE_OF_A_CELL = """async ([x, y]) => {
  const { grid } = (await import("./main.js")).screen.top;
  const { left, top } = grid.canvas.getBoundingClientRect();
  const middle = (edges, at) => (edges[at] + edges[at + 1]) / 2 / devicePixelRatio;
  const height = (grid.tops[y + 1] - grid.tops[y]) / devicePixelRatio;
  return { x: left + middle(grid.lefts, x), y: top + middle(grid.tops, y), height };
}"""
_IS_PAST_A_DOUBLE_TAP = """async () => {
  const { lastTap } = (await import("./main.js")).screen;
  const { DOUBLE_TAP_MS } = await import("./screen.js");
  return !lastTap || performance.now() - lastTap.event.timeStamp > DOUBLE_TAP_MS;
}"""
_TOP_CELLS = """async () => (await import("./main.js")).screen.top.grid.rows.map(
  (row) => row.map((cell) => [...cell.text][0] ?? " ").join(""))"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@asynccontextmanager
async def launched():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


async def eventually(read, holds):
    """Awaits `read` until its result satisfies `holds`, and returns that result."""
    deadline = time.monotonic() + PATIENCE
    while not holds(found := await read()):
        assert time.monotonic() < deadline, f"waited in vain\n{found}"
        await asyncio.sleep(0.03)
    return found


class Tab:
    def __init__(self, page):
        self.page = page
        self.faults = []
        """Uncaught errors and breaches of the content security policy."""
        self.requests = []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._note_breach)
        page.on("request", lambda request: self.requests.append(request.url))

    @classmethod
    async def open(cls, browser, address, device=PHONE, script=None):
        context = await browser.new_context(**device)
        if script:
            await context.add_init_script(script)
        tab = cls(await context.new_page())
        await tab.page.goto(address)
        return tab

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def text(self):
        return await self.page.evaluate("document.body.innerText")

    async def sees(self, *words):
        return await eventually(self.text, lambda text: all(word in text for word in words))

    async def no_longer_sees(self, words):
        await eventually(self.text, lambda text: words not in text)

    async def top_rows(self):
        """The top layer's rows, with one character for each cell."""
        return await self.page.evaluate(_TOP_CELLS)

    async def place_of(self, words):
        """Where the top layer last shows these words: x, y and the height of their row."""

        def holds_them(rows):
            return any(words in row for row in rows)

        await self.sees(words)
        rows = await eventually(self.top_rows, holds_them)
        y = max(at for at, row in enumerate(rows) if words in row)
        return await self.place_of_cell(rows[y].index(words) + len(words) // 2, y)

    async def place_of_cell(self, x, y):
        return await self.page.evaluate(_MIDDLE_OF_A_CELL, [x, y])

    async def tap(self, words):
        place = await self.place_of(words)
        await self.page.touchscreen.tap(place["x"], place["y"])

    async def tap_cell(self, x, y):
        place = await self.place_of_cell(x, y)
        await self.page.touchscreen.tap(place["x"], place["y"])

    async def press(self, label):
        """Taps one of the page's own buttons, too late to be taken for half of a double tap."""
        await eventually(lambda: self.page.evaluate(_IS_PAST_A_DOUBLE_TAP), bool)
        await self.button(label).tap()

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    async def tap_stamped(self, place, seconds):
        """Taps a place now, but tells the page that it was at that time."""
        session = await self.page.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", [place]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": seconds}
            await session.send("Input.dispatchTouchEvent", touch)
        await session.detach()

    async def slide(self, start, end):
        """Draws a finger from one place to another."""
        session = await self.page.context.new_cdp_session(self.page)
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {axis: start[axis] + (end[axis] - start[axis]) * share for axis in "xy"}
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await session.detach()


def required(found, how_to_get_it):
    """Skips the test if a tool is missing, except in CI, where that is a failure."""
    if not found:
        give_up = pytest.fail if os.environ.get("PARLOUR_MUST_TEST_BROWSER") else pytest.skip
        give_up(how_to_get_it)
    return found
