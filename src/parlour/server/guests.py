"""The guest list. `parlour invite` writes it, and a running server reads it afresh."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import person, quoted
from parlour.core.validation import Name, SafeText, Strict, checked_name, validated
from parlour.server.folder import PRIVATE_FILE, only_process
from parlour.server.passwords import HASH_PATTERN
from parlour.store.files import read_text, write_whole

_FORMAT, _VERSION = "parlour-guests", 1


def login_of(name: str) -> str:
    """One spelling for a name in any letter case. Seats, settings and visits go by it."""
    return person(name)


def checked_guest_name(text: str) -> str:
    name = checked_name(text)
    # Many scripts write vowels as marks, which are not letters to a regular expression.
    unmarked = name[0] + "".join(
        sign for sign in name[1:] if not unicodedata.category(sign).startswith("M")
    )
    if not re.fullmatch(r"[^\W_][\w.-]*", unmarked):
        raise ValueError(
            f"{quoted(name)} cannot be an SSH user name; use letters and digits, with - or . between them"
        )
    return name


class Guest(Strict):
    name: Annotated[str, AfterValidator(checked_guest_name)]
    password: Annotated[str, Field(pattern=HASH_PATTERN)] | None = None
    keys: list[SafeText] = Field(default_factory=list)
    """Each as its algorithm, a space and its base64."""
    invited: SafeText = ""
    called: Name | None = None
    """What the others see, where that is not the name that the guest logs in with."""

    @property
    def display_name(self) -> str:
        return self.called or self.name

    @property
    def ways_in(self) -> object:
        return self.password, self.keys

    @property
    def login(self) -> str:
        return login_of(self.name)


class _File(Strict):
    format: str
    version: int
    guests: list[Guest]


class GuestList:
    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> dict[str, Guest]:
        """By login. Raises a ParlourError that names the file."""
        if not self.path.exists():
            return {}
        try:
            return {guest.login: guest for guest in _parse(read_text(self.path)).guests}
        except ParlourError as error:
            raise ParlourError(f"{self.path}: {error}") from None

    def invite(self, guest: Guest) -> bool:
        """True if this replaces an earlier invitation."""
        with self._editing() as guests:
            was_invited = guest.login in guests
            called = guest.called or (guests[guest.login].called if was_invited else None)
            _put(guests, guest.model_copy(update={"called": called}))
        return was_invited

    def change(self, login: str, changed: Callable[[Guest], Guest]) -> None:
        with self._editing() as guests:
            if login not in guests:
                raise ParlourError("Your invitation has been withdrawn.")
            _put(guests, changed(guests[login]))

    def revoke(self, name: str) -> Guest:
        with self._editing() as guests:
            if login_of(name) not in guests:
                names = [guest.name for guest in guests.values()]
                raise ParlourError(
                    unknown("guest", name, names) if names else "Nobody has been invited yet."
                )
            return guests.pop(login_of(name))

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Guest]]:
        with only_process(
            self.path.with_suffix(".lock"), "Another program is changing the guest list. Try again."
        ):
            guests = self.read()
            yield guests
            file = _File(format=_FORMAT, version=_VERSION, guests=list(guests.values()))
            text = (
                json.dumps(file.model_dump(exclude_defaults=True), indent=2, ensure_ascii=False)
                + "\n"
            )
            write_whole(self.path, text.encode(), replace=True, mode=PRIVATE_FILE)


def _put(guests: dict[str, Guest], guest: Guest) -> None:
    others = (other for other in guests.values() if other.login != guest.login)
    if any(person(other.display_name) == person(guest.display_name) for other in others):
        raise ParlourError(f"Another guest is already called {quoted(guest.display_name)}.")
    guests[guest.login] = guest


def _parse(text: str) -> _File:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ParlourError(f"this is not valid JSON: {str(error)[:120]}") from None
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise ParlourError(f'this is not a guest list: it has no "format":"{_FORMAT}"')
    if data.get("version") != _VERSION:
        raise ParlourError(
            f"this list is version {quoted(data.get('version'))}; this Parlour reads version {_VERSION}"
        )
    return validated(_File, data)
