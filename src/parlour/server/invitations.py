"""Making a way in for a guest: the host's invitation, and the changes that a guest makes to their own."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from anyascii import anyascii

from parlour.core.errors import ParlourError
from parlour.core.validation import MAX_NAME, validated
from parlour.server.address import Address
from parlour.server.guests import Guest, GuestList, NotInvited
from parlour.server.keys import check_user_name, fingerprint, public_keys
from parlour.server.passwords import checked_password, hashed, new_password

_MOST_KEYS = 20


class Invitation(NamedTuple):
    guest: Guest
    password: str | None

    def lines(self, address: Address, server_fingerprint: str) -> list[str]:
        """What to send the guest."""
        password = [f"Password: {self.password}"] * bool(self.password)
        return [
            address.ssh_line(self.guest.name),
            *password,
            f"The server's fingerprint: {server_fingerprint}",
        ]


def invitation_for(name: str, called: str | None = None, keys: Sequence[str] = ()) -> Invitation:
    """With a new password, unless there are keys. Raises a ParlourError for a name that will not do."""
    password = None if keys else new_password()
    fields = {
        "name": name,
        "called": called,
        "password": password and hashed(password),
        "keys": list(keys),
    }
    guest = validated(Guest, {**fields, "invited": str(date.today())})
    check_user_name(guest.name)
    return Invitation(guest, password)


def login_for(called: str, taken: Sequence[str]) -> str:
    """A name that is easy to type on any keyboard: "Aunt Zoë" logs in as aunt-zoe."""
    stem = (
        "-".join(re.findall("[a-z0-9]+", anyascii(called).lower()))[: MAX_NAME - 3].strip("-")
        or "guest"
    )
    logins = (stem if copy == 1 else f"{stem}-{copy}" for copy in range(1, len(taken) + 2))
    return next(login for login in logins if login not in taken)


class OwnLogin:
    def __init__(
        self, guest_list: GuestList, login: str, changing: Callable[[Guest], object]
    ) -> None:
        """`changing` is told before the list is, so that the server does not take the change for the host's."""
        self._guest_list, self._login, self._changing = guest_list, login, changing

    def _change(self, changes: Callable[[Guest], dict[str, Any]]) -> None:
        def changed(guest: Guest) -> Guest:
            self._changing(guest := validated(Guest, guest.model_dump() | changes(guest)))
            return guest

        try:
            self._guest_list.change(self._login, changed)
        except NotInvited:
            raise ParlourError("Your invitation has been withdrawn.") from None
        except OSError:
            raise ParlourError(
                "The server could not save that. Ask the host to look at its disk."
            ) from None

    def rename(self, name: str) -> None:
        self._change(lambda _: {"called": name})

    def change_password(self, password: str | None) -> str:
        chosen = new_password() if password is None else checked_password(password)
        self._change(lambda _: {"password": hashed(chosen)})
        return chosen

    def add_key(self, text: str) -> str:
        keys = public_keys(text, "That").texts
        self._change(
            lambda guest: {"keys": list(dict.fromkeys([*guest.keys, *keys]))[-_MOST_KEYS:]}
        )
        return fingerprint(keys[0])
