"""The guest list. `parlour invite` writes it, and a running server reads it afresh."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import person, quoted
from parlour.core.validation import Name, SafeText, Strict, checked_name, validated
from parlour.play.visitor import HOST
from parlour.server import links, passwords
from parlour.server.folder import PRIVATE_FILE
from parlour.store.editing import editing, replace_checked
from parlour.store.files import read_text

_FORMAT = "parlour-guests"
_VERSION = 1


def login_of(name: str) -> str:
    """One spelling for a name in any letter case. Seats and settings are kept under it."""
    return person(name)


def checked_guest_name(text: str) -> str:
    name = checked_name(text)
    # Many scripts write vowels as marks, which are not letters to a regular expression.
    rest = "".join(sign for sign in name[1:] if not unicodedata.category(sign).startswith("M"))
    if not re.fullmatch(r"[^\W_][\w.-]*", name[0] + rest):
        advice = "use letters and digits, with - or . between them"
        raise ValueError(f"{quoted(name)} cannot be an SSH user name; {advice}")
    return name


class Guest(Strict):
    name: Annotated[str, AfterValidator(checked_guest_name)]
    password: Annotated[str, Field(pattern=passwords.HASH_PATTERN)] | None = None
    keys: list[SafeText] = Field(default_factory=list)
    """Each as its algorithm, a space and its base64."""
    link: Annotated[str, Field(pattern=links.HASH_PATTERN)] | None = None
    """The hash of the token in their personal link."""
    invited: SafeText = ""
    called: Name | None = None
    """What the others see, where that is not the name that the guest logs in with."""
    notify: str | None = Field(default=None, repr=False)
    """The Apprise URL at which they are told of their turn. It may hold a secret."""
    muted: bool = False
    """The guest has asked not to be told."""
    is_host: bool = False
    """This is the host's own way in, for when they are not at the server's keyboard."""

    @property
    def display_name(self) -> str:
        return self.called or self.name

    @property
    def login(self) -> str:
        return login_of(self.name)

    @property
    def seat_login(self) -> str:
        """What the venue knows them by. The host has the same seats by every way in."""
        return HOST if self.is_host else self.login

    @property
    def can_use_ssh(self) -> bool:
        return bool(self.password or self.keys)


class _GuestFile(Strict):
    format: str
    version: int
    guests: list[Guest]


class GuestList:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.last_read: dict[str, Guest] = {}
        """The list as this object last saw it, for whoever cannot wait for the disk."""

    def read(self) -> dict[str, Guest]:
        """The guests by login. Raises a ParlourError that names the file."""
        try:
            self.last_read = _read(self.path) if self.path.exists() else {}
        except ParlourError as error:
            raise ParlourError(f"{self.path}: {error}") from None
        return dict(self.last_read)

    def find(self, name: str) -> Guest:
        """The guest with that login, or else the one who is called so.

        Raises a ParlourError that suggests the nearest name.
        """
        guests = self.read()
        by_name = {person(guest.display_name): guest for guest in guests.values()}
        return _find(by_name | guests, name)

    def invite(self, guest: Guest) -> Guest | None:
        """Adds the guest, and returns their earlier invitation if they had one.

        A new link replaces only an earlier link. A new password or keys replace both of those.
        """
        with self._editing() as guests:
            earlier = guests.get(guest.login)
            _put(guests, _merged(earlier, guest) if earlier else guest)
        return earlier

    def change(self, name: str, changed: Callable[[Guest], Guest]) -> Guest:
        """Returns the guest as changed."""
        with self._editing() as guests:
            guest = changed(_find(guests, name))
            _put(guests, guest)
        return guest

    def set_notify_url(self, name: str, url: str | None) -> Guest:
        """Returns the guest as changed. If they have muted their notices, those stay muted."""
        return self.change(name, lambda guest: guest.model_copy(update={"notify": url}))

    def revoke(self, name: str) -> Guest:
        with self._editing() as guests:
            return guests.pop(_find(guests, name).login)

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Guest]]:
        with editing(self.path):
            guests = self.read()
            yield guests
            file = _GuestFile(format=_FORMAT, version=_VERSION, guests=list(guests.values()))
            text = json.dumps(file.model_dump(exclude_defaults=True), indent=2, ensure_ascii=False)
            replace_checked(self.path, f"{text}\n", _read, mode=PRIVATE_FILE)
            self.last_read = guests


class NotInvited(ParlourError):
    """Nobody of that name is on the list."""


def _find(guests: dict[str, Guest], name: str) -> Guest:
    if not guests:
        raise NotInvited("Nobody has been invited yet.")
    if login_of(name) not in guests:
        names = dict.fromkeys(guest.name for guest in guests.values())
        raise NotInvited(unknown("guest", name, names))
    return guests[login_of(name)]


def _merged(earlier: Guest, new: Guest) -> Guest:
    changes: dict[str, object] = {
        "invited": new.invited,
        "called": new.called or earlier.called,
        "link": new.link or earlier.link,
        "is_host": new.is_host or earlier.is_host,
    }
    if new.can_use_ssh:
        changes |= {"name": new.name, "password": new.password, "keys": new.keys}
    return earlier.model_copy(update=changes)


def _put(guests: dict[str, Guest], guest: Guest) -> None:
    others = [other for other in guests.values() if other.login != guest.login]
    for other in others:
        if guest.is_host and other.is_host:
            raise ParlourError(f"You already log in as {other.name}. Revoke that invitation first.")
    if any(person(other.display_name) == person(guest.display_name) for other in others):
        raise ParlourError(f"Another guest is already called {quoted(guest.display_name)}.")
    guests[guest.login] = guest


def _read(path: Path) -> dict[str, Guest]:
    return _parse(read_text(path))


@lru_cache(maxsize=1)
def _parse(text: str) -> dict[str, Guest]:
    """The guests by login. It is cached, because a server reads the same list every second."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ParlourError(f"this is not valid JSON: {str(error)[:120]}") from None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise ParlourError(f'this is not a guest list: it has no "format":"{_FORMAT}"')
    if data.get("version") != _VERSION:
        found = quoted(data.get("version"))
        raise ParlourError(f"this list is version {found}; this Parlour reads version {_VERSION}")
    return {guest.login: guest for guest in validated(_GuestFile, data).guests}
