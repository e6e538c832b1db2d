"""The file that a guest has asked for, kept until their page fetches it."""

import secrets
from typing import NamedTuple


class Download(NamedTuple):
    address: str
    """Relative to the page. It cannot be guessed, so whoever asks for it is the guest."""
    name: str
    content: bytes


class Downloads:
    """One connection's. It holds only the latest file, and goes when the connection does."""

    def __init__(self) -> None:
        self._latest: Download | None = None

    def offer(self, name: str, content: bytes) -> str:
        """Returns the address from which the file can be fetched."""
        self._latest = Download(f"download/{secrets.token_urlsafe(24)}", name, content)
        return self._latest.address

    def find(self, address: str) -> Download | None:
        if self._latest is None or not address.isascii():
            return None
        return self._latest if secrets.compare_digest(self._latest.address, address) else None
