"""Making a way in for a guest, and the message that tells them how to use it."""

import re
from collections.abc import Collection, Sequence
from datetime import date
from itertools import count
from typing import NamedTuple

from anyascii import anyascii

from parlour.core.validation import MAX_NAME, validated
from parlour.server.address import Addresses
from parlour.server.guests import Guest
from parlour.server.keys import check_user_name
from parlour.server.links import hashed_token, new_token
from parlour.server.passwords import hashed, new_password

_ROOM_FOR_A_NUMBER = 3


class Invitation(NamedTuple):
    """A guest, with the secrets that are shown once and are not stored."""

    guest: Guest
    password: str | None = None
    token: str | None = None

    def link(self, addresses: Addresses) -> str | None:
        return f"{addresses.page}#{self.token}" if self.token else None

    def message(self, addresses: Addresses, fingerprint: str) -> list[str]:
        """Paragraphs to forward to the guest. What they must type or tap has one to itself."""
        paragraphs = [
            f"{self.guest.display_name}, you are invited to play cards with us in Parlour."
        ]
        if link := self.link(addresses):
            paragraphs += [
                "There is nothing to install, and no password, so keep your link to yourself.",
                "Open it on a phone, a tablet or a computer whenever you want to play.",
                link,
            ]
        if self.guest.can_use_ssh:
            paragraphs += self._ssh_steps(addresses, fingerprint)
        return paragraphs

    def _ssh_steps(self, addresses: Addresses, fingerprint: str) -> list[str]:
        steps = [
            "Open Terminal (or PowerShell on Windows), type this line and press Enter.",
            addresses.ssh.ssh_line(self.guest.name),
            "The first time, it asks whether to go on. Type yes if it shows this code.",
            f"The server's fingerprint: {fingerprint}",
        ]
        if self.password:
            steps.append("Then it asks for your password. Nothing shows while you type it.")
            steps.append(f"Password: {self.password}")
        elif self.guest.keys:
            steps.append("Your key lets you in, so you will not be asked for a password.")
        else:
            steps.append("Then it asks for your password, which is the one that you already have.")
        return steps


def invitation_for(
    name: str,
    called: str | None = None,
    keys: Sequence[str] = (),
    *,
    with_link: bool = False,
    is_host: bool = False,
) -> Invitation:
    """A new invitation, which has a password unless it has keys or a link.

    Raises a ParlourError for a name that will not do.
    """
    token = new_token() if with_link else None
    password = None if keys or with_link else new_password()
    fields = {
        "name": name,
        "called": called,
        "password": hashed(password) if password else None,
        "keys": list(keys),
        "link": hashed_token(token) if token else None,
        "invited": str(date.today()),
        "is_host": is_host,
    }
    guest = validated(Guest, fields)
    check_user_name(guest.name)
    return Invitation(guest, password, token)


def login_for(called: str, taken: Collection[str]) -> str:
    """A free name that is easy to type on any keyboard: "Aunt Zoë" logs in as aunt-zoe."""
    words = re.findall("[a-z0-9]+", anyascii(called).lower())
    stem = "-".join(words)[: MAX_NAME - _ROOM_FOR_A_NUMBER].strip("-") or "guest"
    if stem not in taken:
        return stem
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(login for login in numbered if login not in taken)
