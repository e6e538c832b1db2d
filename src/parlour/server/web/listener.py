"""Listens for browsers, and sorts their requests into files and WebSockets."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from typing import cast
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from parlour.play.background import write_fault_to_journal
from parlour.server.address import Address
from parlour.server.endings import FAULT
from parlour.server.server_state import ServerState
from parlour.server.web.conversation import Conversation
from parlour.server.web.door import MeteredSocket, WebDoor
from parlour.server.web.files import attachment, page_file, refusal
from parlour.server.web.messages import LONGEST_MESSAGE

# The library would log whole messages, and the first of them holds a token.
_NO_LOG = logging.getLogger("parlour.websockets")
_NO_LOG.disabled = True


async def listen(server: ServerState, address: Address) -> asyncio.Server:
    limits = server.limits
    listening = await serve(
        partial(_converse, server),
        address.host,
        address.port,
        create_connection=cast(type[ServerConnection], partial(MeteredSocket, server)),
        process_request=partial(_answer, server),
        server_header="Parlour",
        compression=None,  # A compressed flood would get past the meter.
        max_size=LONGEST_MESSAGE,
        open_timeout=limits.login_seconds,
        ping_interval=limits.keepalive_seconds,
        ping_timeout=limits.keepalive_seconds * limits.keepalives_missed,
        logger=_NO_LOG,
    )
    return listening.server


async def _converse(server: ServerState, socket: ServerConnection) -> None:
    assert isinstance(socket, MeteredSocket)
    try:
        await Conversation(server, socket).hold()
    except Exception as error:
        socket.door.close(FAULT)
        await write_fault_to_journal("A page's connection", error)


def _answer(server: ServerState, socket: ServerConnection, request: Request) -> Response | None:
    """The response to a request, or None to open a WebSocket."""
    assert isinstance(socket, MeteredSocket)
    # A proxy may or may not take its sub-path off.
    sub_path = urlsplit(server.public_url or "/").path
    name = request.path.partition("?")[0].removeprefix(sub_path).removeprefix("/")
    if name == "socket":
        if not _is_from_our_page(request, server.public_url):
            return refusal(HTTPStatus.FORBIDDEN)
        if server.public_url:
            socket.door.count_as_from(_address_behind_proxy(request, socket.door.address))
        return None
    for door in server.doors:
        if isinstance(door, WebDoor) and (download := door.downloads.find(name)):
            return attachment(download)
    return page_file(name)


def _is_from_our_page(request: Request, public_url: str | None) -> bool:
    """Whether the Origin is the address that was asked for, or the public one."""
    hosts = request.headers.get_all("Host")
    ours = [f"{scheme}://{host}" for host in hosts for scheme in ("http", "https")]
    if public_url:
        public = urlsplit(public_url)
        usual_port = ":443" if public.scheme == "https" else ":80"
        ours.append(f"{public.scheme}://{public.netloc.lower().removesuffix(usual_port)}")
    origins = request.headers.get_all("Origin")
    return len(origins) == 1 and origins[0] in ours


def _address_behind_proxy(request: Request, peer: str) -> str:
    """The guest's own address, so that a stranger's wrong links do not shut everyone out.

    Only a proxy on this machine is believed, and only the address that it added itself.
    """
    forwarded = ",".join(request.headers.get_all("X-Forwarded-For"))
    with suppress(ValueError):
        if ip_address(peer).is_loopback:
            return str(ip_address(forwarded.rpartition(",")[2].strip()))
    return peer
