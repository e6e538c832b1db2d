"""The changes that a guest can make to their own entry in the guest list."""

from collections.abc import Callable
from typing import Any

from parlour.core.errors import ParlourError, Refusal
from parlour.core.validation import validated
from parlour.server.endings import WITHDRAWN
from parlour.server.guests import Guest, GuestList, NotInvited
from parlour.server.keys import fingerprint, public_keys
from parlour.server.passwords import checked_password, hashed, new_password

_MOST_KEYS = 20


class OwnLogin:
    """A guest's `Login`."""

    def __init__(
        self, guest_list: GuestList, login: str, before_change: Callable[[Guest], object]
    ) -> None:
        """`before_change` lets the door tell the guest's own change from one that the host made."""
        self._guest_list = guest_list
        self._login = login
        self._before_change = before_change

    def _change(self, changes_to: Callable[[Guest], dict[str, Any]]) -> None:
        def changed(guest: Guest) -> Guest:
            new = validated(Guest, guest.model_dump() | changes_to(guest))
            self._before_change(new)
            return new

        try:
            self._guest_list.change(self._login, changed)
        except NotInvited:
            raise ParlourError(WITHDRAWN.words) from None
        except OSError:
            advice = "Ask the host to look at its disk."
            raise ParlourError(f"The server could not save that. {advice}") from None

    def rename(self, name: str) -> None:
        self._change(lambda _: {"called": name})

    def change_password(self, password: str | None) -> str:
        chosen = new_password() if password is None else checked_password(password)
        self._change(lambda _: {"password": hashed(chosen)})
        return chosen

    def add_key(self, text: str) -> str:
        added = public_keys(text, "That").texts

        def with_added_keys(guest: Guest) -> dict[str, Any]:
            keys = list(dict.fromkeys([*guest.keys, *added]))
            return {"keys": keys[-_MOST_KEYS:]}

        self._change(with_added_keys)
        return fingerprint(added[0])

    @property
    def is_notified(self) -> bool | None:
        guest = self._guest_list.last_read.get(self._login)
        if guest is None or guest.notify is None:
            return None
        return not guest.muted

    def set_notified(self, wanted: bool) -> None:
        if self.is_notified is None:
            raise Refusal("The host has not set up a way to tell you. Ask them to.")
        self._change(lambda _: {"muted": not wanted})
