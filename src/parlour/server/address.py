"""Where the server listens and how guests find it, kept so that an invitation can say so."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import SplitResult, urlsplit

import ifaddr
from pydantic import BaseModel

from parlour.core.errors import ParlourError
from parlour.core.text import command_line, quoted
from parlour.server.folder import PRIVATE_FILE
from parlour.store.files import cause, write_whole

THIS_MACHINE = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
USUAL_PORT = 2222
USUAL_WEB_PORT = 8222
_EVERY_IPV6_ADDRESS = "::"
_PORT_THAT_SSH_ASSUMES = 22


class Address(NamedTuple):
    host: str
    port: int

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ip_address(self.host).is_loopback
        return self.host.lower() == "localhost"

    def for_guests(self) -> "Address":
        """The same, with an address that can be typed in place of "every address"."""
        if self.host == EVERY_ADDRESS and (own := addresses_of_this_machine()):
            return Address(str(own[0]), self.port)
        if self.host in (EVERY_ADDRESS, _EVERY_IPV6_ADDRESS):
            return Address(socket.gethostname(), self.port)
        return self

    def ssh_line(self, name: str) -> str:
        if self.port == _PORT_THAT_SSH_ASSUMES:
            return command_line("ssh", f"{name}@{self.host}")
        return command_line("ssh", "-p", self.port, f"{name}@{self.host}")

    @property
    def url(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}/"

    def __str__(self) -> str:
        return f"{self.host} port {self.port}"


class Addresses(BaseModel):
    """The contents of address.json."""

    host: str = THIS_MACHINE
    port: int = USUAL_PORT
    web_host: str = THIS_MACHINE
    web_port: int | None = None
    """That of the last server which let browsers in. None if there has been none."""
    public_url: str | None = None
    """What links start with, when a proxy stands in front."""
    public_address: str | None = None
    """What ssh lines show, as HOST or HOST:PORT, when that is not where the server listens."""

    @classmethod
    def read(cls, path: Path) -> Self:
        """The usual addresses, if the file is missing or damaged."""
        with suppress(OSError, ValueError):
            return cls.model_validate_json(path.read_bytes())
        return cls()

    @classmethod
    def change(cls, path: Path, **changes: str | int | None) -> None:
        """Raises a ParlourError if the change cannot be saved."""
        text = cls.read(path).model_copy(update=changes).model_dump_json(exclude_none=True)
        try:
            write_whole(path, text.encode(), replace=True, mode=PRIVATE_FILE)
        except OSError as error:
            raise ParlourError(f"{path} was not saved: {cause(error)}.") from None

    @property
    def listening(self) -> Address:
        return Address(self.host, self.port)

    @property
    def ssh(self) -> Address:
        """Where a guest's ssh should go."""
        public = _split(f"//{self.public_address or ''}")
        if public and public.hostname:
            return Address(public.hostname, public.port or self.port)
        return self.listening.for_guests()

    @property
    def page(self) -> str | None:
        """A guest's link, up to its token."""
        if self.web_port is None:
            return None
        return self.public_url or Address(self.web_host, self.web_port).for_guests().url

    @property
    def is_page_local(self) -> bool:
        """Whether links work on this machine alone."""
        return self.public_url is None and Address(self.web_host, 0).is_loopback


def _split(url: str) -> SplitResult | None:
    """The parts of a URL that has a host and at most a port and a path. None for any other."""
    if not url.isprintable() or re.search(r"[\s?#@]", url):
        return None
    try:
        parts = urlsplit(url)
        has_good_port = parts.port != 0
    except ValueError:
        return None
    has_good_host = re.fullmatch(r"[\w:][\w.:-]*", parts.hostname or "")
    return parts if has_good_port and has_good_host else None


def checked_public_url(text: str) -> str | None:
    """The URL with a slash at its end, or None for no text. Raises a ParlourError."""
    text = text.strip()
    if not text:
        return None
    parts = _split(text)
    if parts is None or parts.scheme not in ("http", "https"):
        example = "https://example.org/cards"
        raise ParlourError(f"{quoted(text)} is not a plain web address, such as {example}")
    return parts.geturl().rstrip("/") + "/"


def checked_public_address(text: str) -> str | None:
    """HOST or HOST:PORT, or None for no text. Raises a ParlourError."""
    text = text.strip()
    if not text:
        return None
    with suppress(ValueError):
        if ip_address(text).version == 6:
            return f"[{text}]"
    if "/" in text or _split(f"//{text}") is None:
        example = "example.org or example.org:2200"
        raise ParlourError(f"{quoted(text)} is not a name with or without a port, as in {example}")
    return text


def addresses_of_this_machine() -> list[IPv4Address]:
    """Those that another machine could reach, with a home network's first."""
    found = [
        IPv4Address(one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    reachable = [one for one in found if not (one.is_loopback or one.is_link_local)]
    return sorted(reachable, key=_distance_from_home)


def _distance_from_home(address: IPv4Address) -> int:
    if str(address).startswith("192.168."):
        return 0
    return 1 if address.is_private else 2
