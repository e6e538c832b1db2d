"""Where the server listens, remembered so that an invitation can say where to go."""

import json
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_address
from pathlib import Path
from typing import NamedTuple

import ifaddr

from parlour.core.text import command_line
from parlour.server.folder import PRIVATE_FILE
from parlour.store.files import write_whole

_SSH_PORT = 22
THIS_MACHINE, EVERY_ADDRESS, USUAL_PORT = "127.0.0.1", "0.0.0.0", 2222


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def last_used(cls, path: Path, otherwise: "Address") -> "Address":
        with suppress(OSError, ValueError, TypeError, KeyError):
            stored = json.loads(path.read_bytes())
            return cls(str(stored["host"]), int(stored["port"]))
        return otherwise

    def remember(self, path: Path) -> None:
        with suppress(OSError):
            write_whole(path, json.dumps(self._asdict()).encode(), replace=True, mode=PRIVATE_FILE)

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ip_address(self.host).is_loopback
        return self.host.lower() == "localhost"

    def ssh_line(self, name: str) -> str:
        host = socket.gethostname() if self.host in ("0.0.0.0", "::") else self.host
        return command_line(
            "ssh", *["-p", str(self.port)] * (self.port != _SSH_PORT), f"{name}@{host}"
        )

    def __str__(self) -> str:
        return f"{self.host} port {self.port}"


def addresses_of_this_machine() -> list[IPv4Address]:
    """Those that another machine could reach, with a home network's first."""
    found = [
        IPv4Address(one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if isinstance(one.ip, str)
    ]
    reachable = [one for one in found if not (one.is_loopback or one.is_link_local)]
    return sorted(
        reachable, key=lambda one: (not one.is_private, not str(one).startswith("192.168."))
    )
