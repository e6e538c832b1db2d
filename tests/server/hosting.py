"""A server of the test's own on loopback, and guests who see it as a terminal would."""

import asyncio
import codecs
import re
import time
from contextlib import suppress

import asyncssh
import pyte

from parlour.core.engine import Deal
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.limits import Limits, Rate
from parlour.server.address import Address
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList
from parlour.server.hosting import host_from
from parlour.server.keys import host_key, key_text
from parlour.server.links import hashed_token, new_token
from parlour.server.options import HostingOptions
from parlour.server.server import Server
from parlour.tui.app import ParlourApp
from parlour.tui.profile import Profile
from parlour.tui.terminal.abilities import Terminal

LOOPBACK = "127.0.0.1"
PATIENCE = 60
KEY = asyncssh.generate_private_key("ssh-ed25519")
KEYS = {"enter": "\r", "space": " ", "tab": "\t", "esc": "\x1b", "quit": "\x11", "palette": "\x10"}
KEYS |= {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
QUICK_FINGERS = Limits(keys=Rate(1e4, 1e4), painted_bytes=Rate(1e9, 1e9))
_END_OF_FRAME = re.compile(r"\x1b\[\d+;\d+H$")


async def until(condition, what=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{what()}"
        await asyncio.sleep(0.005)
    return found


def dealt(game, players, seed="holly-and-ivy", **rules):
    """Each player is a guest's name, or `bot:LEVEL`."""
    seats = [
        Seat(name=f"Bot{at}", bot=name[4:])
        if name.startswith("bot:")
        else Seat(name=name, guest=name.lower())
        for at, name in enumerate(players)
    ]
    match = Match(GAMES[game], new_header(GAMES[game], seats, rules, seed))
    match.play(Deal())
    return match


class Client(asyncssh.SSHClientSession):
    def __init__(self, size):
        self.received = ""
        self.errors = ""
        self.is_closed = False
        self.on_frame = None
        self.is_in_lines = False
        self._heard = 0
        self.terminal = pyte.Screen(*size)
        self._stream = pyte.Stream(self.terminal)
        self._shown = 0
        self._complete = 0
        self._rows = [""] * size[1]
        self._decode = codecs.getincrementaldecoder("utf-8")().decode

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        if datatype:
            self.errors += data.decode()
            return
        self.received += self._decode(data)
        # A frame ends by parking the cursor. A large one comes in several packets.
        if _END_OF_FRAME.search(self.received[-16:]):
            self._complete = len(self.received)
            if self.on_frame:
                self.on_frame(self._catch_up())

    def connection_lost(self, exc):
        self.is_closed = True

    def _catch_up(self):
        text = self.received[self._shown : self._complete]
        self._shown = self._complete
        # Colours are most of pyte's work, and no test reads them from it.
        self._stream.feed(re.sub("\x1b\\[[0-9;]*m", "", text))
        while self.terminal.dirty:
            if (y := self.terminal.dirty.pop()) < len(self._rows):
                line = self.terminal.buffer[y]
                self._rows[y] = "".join([line[x].data for x in range(self.terminal.columns)])
        return text

    @property
    def rows(self):
        self._catch_up()
        return list(self._rows)

    @property
    def bells(self):
        """The same byte also ends a command to the terminal."""
        return re.sub("\x1b][^\a]*\a", "", self.received).count("\a")

    @property
    def text(self):
        return "\n".join(self.rows)

    def press(self, *keys):
        self.channel.write("".join(KEYS.get(key, key) for key in keys).encode())

    async def sees(self, *words):
        await until(
            lambda: (text := self.text) and all(word in text for word in words), lambda: self.text
        )

    def type(self, *lines):
        self.channel.write("".join(f"{line}\n" for line in lines).encode())

    async def hears(self, *words, any_one=False):
        """In line mode, since the last time."""
        found = any if any_one else all
        await until(
            lambda: found(word in self.received[self._heard :] for word in words),
            lambda: self.received,
        )
        self._heard = max(self.received.find(word, self._heard) + len(word) for word in words)

    async def no_longer_sees(self, words):
        await until(lambda: words not in self.text, lambda: self.text)

    async def choose(self, words):
        """From the palette, which offers all that the menu does."""
        self.press("palette", words, "enter")

    async def last_words(self):
        await until(lambda: self.is_closed, lambda: self.text)
        return self.errors or self.received.rpartition("\x1b[?25h")[2]

    def drop(self):
        self.channel.get_connection().abort()


class Host:
    def __init__(self, command="serve"):
        """With "host", the server runs inside the host's own app, as `parlour host` has it."""
        self.command = command
        self._hosts_app = None
        self.folder = ServerFolder()
        self.folder.prepare()
        self.guest_list = GuestList(self.folder.guest_list)
        self.server = None
        self.port = None
        self._connections = []

    def invite(self, name, settings='pace = "instant"'):
        self.guest_list.invite(Guest(name=name, keys=[key_text(KEY)]))
        self.folder.settings_of(name.lower()).write_text(settings)

    def give_link(self, name):
        """Returns its token."""
        if name.lower() not in self.guest_list.read():
            self.invite(name)
        token = new_token()
        self.guest_list.invite(Guest(name=name, link=hashed_token(token)))
        return token

    def save(self, match):
        return self.folder.saves().create(match).path

    async def open(self, *matches, limits=QUICK_FINGERS, loaded=True, web_port=None):
        for match in matches:
            self.save(match)
        if self.command == "host":
            await self._open_in_the_hosts_app(HostingOptions(LOOPBACK, 0, web_port, limits=limits))
        else:
            self.server = Server(self.folder, limits)
            await self.server.open(Address(LOOPBACK, 0), web_port)
        self.venue = self.server.venue
        self.port = self.server.ssh.address.port
        if loaded:
            await self.server.loading

    async def _open_in_the_hosts_app(self, options):
        def begin(app):
            app.go_home()
            host_from(app, options=options)

        app = ParlourApp(Profile(Account(), Terminal()), begin)
        self._hosts_app = app
        self._hosts_task = asyncio.create_task(app.run_async(headless=True, size=(80, 24)))
        await until(lambda: app.hosting)
        self.server = app.hosting.server
        # The host steps out of the lobby, so that it looks to the guests as it does under `serve`.
        self.server.venue.depart(app.hosting.host)

    async def close(self):
        for connection in self._connections:
            connection.abort()
        if self._hosts_app:
            self._hosts_app.exit()
            await self._hosts_task
            assert self._hosts_app.failure is None
        elif self.server:
            await self.server.close()
        if self.server:
            await until(lambda: not self.venue.listeners)
        self.server = None
        self._hosts_app = None

    async def connect(self, name, *, keys=(KEY,), password=None, **options):
        trusted = [host_key(self.folder.host_key).convert_to_public()], [], []
        keys = None if password else list(keys)
        options |= {
            "config": None,
            "agent_path": None,
            "gss_host": None,
            "x509_trusted_certs": None,
        }
        connection = await asyncssh.connect(
            LOOPBACK,
            self.port,
            username=name,
            client_keys=keys,
            password=password,
            known_hosts=trusted,
            **options,
        )
        self._connections.append(connection)
        return connection

    async def log_in(self, name, *, size=(80, 24), term="xterm-256color", password=None, **options):
        if name.lower() not in self.guest_list.read():
            self.invite(name)
        connection = await self.connect(name, password=password)
        terminal = {"term_type": term, "term_size": size} if term else {}
        _, client = await connection.create_session(
            lambda: Client(size), encoding=None, **terminal, **options
        )
        client.name = name
        return client

    async def run(self, name, command, **options):
        """As `ssh NAME@HOST COMMAND` would."""
        connection = await self.connect(name)
        return await asyncio.wait_for(connection.run(command, **options), PATIENCE)

    async def at_table(self, name, **options):
        """Takes the lobby's first offer, which is to continue."""
        client = await self.log_in(name, **options)
        client.press("enter")
        await client.sees("Scores" if client.terminal.columns >= 60 else "You")
        return client

    async def in_lines(self, name):
        client = await self.log_in(name, term=None)
        client.is_in_lines = True
        await client.hears("Type a number or a word")
        return client

    async def watching(self, name, **options):
        client = await self.log_in(name, **options)
        await client.choose("watch")
        await client.sees("watching", "≡")
        return client

    def app_of(self, name):
        """The app of the guest's latest connection, by whichever door."""
        return self.venue.visitors[name.lower()].end.__self__.app


async def closes(connection):
    with suppress(asyncssh.Error):
        await asyncio.wait_for(connection.wait_closed(), PATIENCE)
