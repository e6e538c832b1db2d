"""What passes on a page's WebSocket: a token, and then messages for the guest's session."""

import math
from contextlib import suppress
from time import time

from websockets.exceptions import ConnectionClosed

from parlour.play.limits import Allowance
from parlour.server.endings import DROPPED, FLOODED, Ending, Flood, TurnedAway
from parlour.server.server_state import ServerState
from parlour.server.web.door import MeteredSocket
from parlour.server.web.messages import FromPage, Hello, Ping, parse_message
from parlour.server.web.session import PageSession

# page/connection.js waits longer than this before it says that it is cut off.
_MOST_SECONDS_LATE = 5
_MALFORMED = Ending("refused", "The page sent something that Parlour cannot read.", "Reload it.")
_TOO_LATE = Ending("dropped", "The connection stalled, so what came late was not played.")


class Conversation:
    def __init__(self, server: ServerState, socket: MeteredSocket) -> None:
        self._server = server
        self._socket = socket
        self._door = socket.door
        self._bytes = Allowance(server.limits.typed_bytes)
        self._least_delay = math.inf

    async def hold(self) -> None:
        """Returns when the connection has closed."""
        door = self._door
        try:
            with suppress(ConnectionClosed):
                await self._follow(await self._admit())
        except TurnedAway as refusal:
            door.turn_away(refusal.ending)
        except Flood:
            door.close(FLOODED)
        else:
            if door.end_session:
                door.end_session(DROPPED)

    async def _admit(self) -> PageSession:
        door = self._door
        if door.no_room:
            raise TurnedAway(door.no_room)
        hello = await self._next_message()
        if not isinstance(hello, Hello):
            raise TurnedAway(_MALFORMED)
        door.admit(await self._server.guest_with_link(hello.token, door.address))
        session = PageSession(self._server, door, hello)
        session.begin()
        return session

    async def _follow(self, session: PageSession) -> None:
        while True:
            message = await self._next_message()
            if isinstance(message, Hello):
                raise TurnedAway(_MALFORMED)
            if isinstance(message, Ping):
                self._door.send({"type": "pong"})
            elif self._seconds_late(message) > _MOST_SECONDS_LATE:
                session.end(_TOO_LATE)
            elif not session.has_ended:
                session.receive(message)

    async def _next_message(self) -> FromPage:
        data = await self._socket.recv(decode=False)
        if not self._bytes.spend(len(data)):
            raise Flood
        try:
            message = parse_message(data)
        except ValueError:
            raise TurnedAway(_MALFORMED) from None
        self._least_delay = min(self._least_delay, _delay(message))
        return message

    def _seconds_late(self, message: FromPage) -> float:
        """How much longer this took to arrive than the quickest message did.

        A network that comes back delivers the taps made while it was away, and they must not play.
        """
        return _delay(message) - self._least_delay


def _delay(message: FromPage) -> float:
    """The seconds that a message took, plus the difference between the two clocks."""
    return time() - message.at / 1000
