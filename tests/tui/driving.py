"""Runs the app without a terminal, and works it by keys."""

import asyncio
from contextlib import asynccontextmanager

import tomlkit
from textual import events

from parlour.play.account import Account
from parlour.store.folders import config_folder
from parlour.store.ledger import Ledger
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves
from parlour.tui.app import ParlourApp
from parlour.tui.profile import Profile
from parlour.tui.terminal.abilities import Terminal

PATIENCE = 60


def settings_path():
    return config_folder() / "settings.toml"


def _hosting(app):
    from parlour.server.hosting import host_from

    host_from(app, port=0)


def make_app(opening=None, terminal=None, **settings):
    if not settings_path().exists():
        settings_path().parent.mkdir(parents=True, exist_ok=True)
        settings_path().write_text(
            tomlkit.dumps({"pace": "instant", "motion": False} | settings), "utf-8"
        )
    return ParlourApp(Profile(Account(), terminal or Terminal()), opening, hosting=_hosting)


def playing(match, path=None):
    return lambda app: app.play(Ledger.start(match, Saves.of_user(), path))


def replaying(match):
    return lambda app: app.replay(match)


class Player:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot
        self._ahead = 0.0

    async def press(self, *keys, apart=0.0):
        """All at once, as if typed ahead, unless they are stamped as so many seconds `apart`."""
        for key in keys:
            event = events.Key(key, key if len(key) == 1 else None)
            self._ahead += apart
            event.time += self._ahead
            self.app.post_message(event)
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    def wait(self, seconds):
        """Stamps the keys that follow as so much later."""
        self._ahead += seconds

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    await self.pilot.pause(0.01)
        except TimeoutError:
            raise AssertionError(f"it never happened; the screen shows\n{self.text}") from None

    async def sees(self, words):
        await self.until(lambda: words in " ".join(self.text.split()))

    @property
    def match(self):
        """As it is on disk."""
        return read_log(self.app.table.path).match

    @property
    def last_line(self):
        return list(self.match.lines())[-1]

    @property
    def hand(self):
        return self.app.screen.board.hand

    async def point_at(self, card):
        cards = self.hand.cards
        await self.press(*["right"] * ((cards.index(card) - self.hand.cursor) % len(cards)))

    async def go_to_row(self, label):
        """Of a form."""
        form = self.app.screen
        wanted = next(at for at, field in enumerate(form.fields) if label in field.label)
        await self.press(*["down"] * ((wanted - form.cursor.at) % len(form.fields)))

    async def click(self, kind, which):
        await self.until(lambda: (kind, which) in self.app.screen.canvas_widget.canvas.spots)
        widget = self.app.screen.canvas_widget
        area = widget.canvas.spots[kind, which].translate(widget.region.offset)
        await self.pilot.click(offset=(area.x + 1, area.y))

    async def drag(self, start, end):
        """Each is a spot, or a cell."""
        spots = self.app.screen.canvas_widget.canvas.spots
        start, end = (
            (spots[one].x + 1, spots[one].y) if one in spots else one for one in (start, end)
        )
        await self.pilot.mouse_down(offset=start)
        await self.pilot.mouse_up(offset=end)
        await self.pilot.pause(0)


@asynccontextmanager
async def running(opening=None, size=(80, 24), terminal=None, **settings):
    app = make_app(opening, terminal, **settings)
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0)
        yield Player(app, pilot)
