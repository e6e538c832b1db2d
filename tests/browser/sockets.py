"""A guest who speaks the page's protocol without a browser, and reads frames as the page does."""

import asyncio
import json
import time
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.server.hosting import LOOPBACK, until

_KEYS = {"esc": "escape", "quit": "ctrl+q", "palette": "ctrl+p"}


def address_of(host):
    return f"http://{LOOPBACK}:{host.server.web.address.port}"


async def open_socket(address, **options):
    options.setdefault("origin", address)
    return await connect(f"ws{address.removeprefix('http')}/socket", proxy=None, **options)


class Visit:
    """Has the same methods as the SSH tests' client, so that their helpers work on it."""

    def __init__(self, socket, name="", is_in_lines=False):
        self.socket = socket
        self.name = name
        self.is_in_lines = is_in_lines
        self.received = ""
        self.messages = []
        self.facts = {}
        self.layers = []
        self.on_frame = None
        self.is_closed = False
        self._outbox = asyncio.Queue()
        self._writing = asyncio.create_task(self._write())
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def begin(cls, address, token, name="", size=(80, 24), headers=None, **hello):
        socket = await open_socket(address, additional_headers=headers)
        visit = cls(socket, name, hello.get("in_lines", False))
        columns, rows = size
        window = {"columns": columns, "rows": rows, "list_rows": rows}
        visit.send(type="hello", token=token, size=window, **hello)
        return visit

    async def _write(self):
        with suppress(ConnectionClosed):
            while True:
                await self.socket.send(await self._outbox.get())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for text in self.socket:
                self.receive(text)
        self.is_closed = True
        self._writing.cancel()

    def receive(self, text):
        message = json.loads(text)
        self.received += text
        self.messages.append(message)
        if message["type"] != "frame":
            return
        self.facts |= message
        del self.layers[len(message["layers"]) :]
        for at, change in enumerate(message["layers"]):
            if at == len(self.layers):
                self.layers.append({})
            _update(self.layers[at], change)
        if self.on_frame:
            self.on_frame(text)

    @property
    def rows(self):
        """Of every layer, with those that a dialog covers."""
        return ["".join(row) for layer in self.layers for row in layer["cells"]]

    @property
    def text(self):
        lines = (line for message in self.messages for line in message.get("lines", ()))
        return "\n".join([*self.rows, *lines])

    def send(self, **message):
        self.send_raw(json.dumps({"at": time.time() * 1000, **message}))

    def send_raw(self, data):
        self._outbox.put_nowait(data)

    def press(self, *keys):
        for key in keys:
            self.send(type="key", key=_KEYS.get(key, key))

    def type(self, *lines):
        for line in lines:
            self.send(type="line", text=line)

    def tap(self, x, y, reach=0):
        point = {"x": x, "y": y}
        self.send(type="pointer", start=point, end=point, reach=reach)

    async def choose(self, words):
        self.press("palette")
        self.send(type="text", erase=0, text=words)
        self.press("enter")

    async def sees(self, *words):
        await until(lambda: all(word in self.text for word in words), lambda: self.text)

    async def no_longer_sees(self, words):
        await until(lambda: words not in self.text, lambda: self.text)

    async def gets(self, kind):
        """The first message of a type."""

        def first():
            return next((each for each in self.messages if each["type"] == kind), None)

        return await until(first, lambda: self.text)

    async def ending(self):
        await until(lambda: self.is_closed, lambda: self.text)
        return await self.gets("end")


def _update(layer, change):
    layer |= change
    if area := change.get("area"):
        layer["cells"] = [[" "] * area["width"] for _ in range(area["height"])]
    for patch in change.get("patches", ()):
        cells = [cell for text in patch["runs"][1::2] for cell in text]
        layer["cells"][patch["y"]][patch["x"] : patch["x"] + len(cells)] = cells


async def visiting(host, name, **options):
    """With a new link."""
    return await Visit.begin(address_of(host), host.give_link(name), name, **options)


async def at_table(host, name, **options):
    """Takes the lobby's first offer, which is to continue."""
    visit = await visiting(host, name, **options)
    await visit.gets("frame")
    visit.press("enter")
    await visit.sees("≡")
    return visit
