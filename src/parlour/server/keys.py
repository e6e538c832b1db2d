"""What SSH knows people by: the server's own key, and guests' user names and public keys."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import asyncssh
from asyncssh.saslprep import saslprep

from parlour.core.errors import ParlourError
from parlour.core.text import person, quoted
from parlour.server.folder import PRIVATE_FILE
from parlour.store.files import write_whole

KEY_START = re.compile(r"((?:ssh|ecdsa|sk)-[-\w@.]+)[\s>]+(?=AAAA)|-{4,5} ?BEGIN ")
_LONGEST_KEY = 4096
_OPTIONS = re.compile(r'^[\s>]*(?:[-\w]+="|no-\w|restrict\b|cert-authority\b)', re.MULTILINE)


class PublicKeys(NamedTuple):
    texts: list[str]
    had_options: bool
    """Such as `from="…"` in a line of authorized_keys. They are not kept."""


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on first use."""
    if not path.exists():
        with suppress(FileExistsError):
            write_whole(
                path,
                asyncssh.generate_private_key("ssh-ed25519").export_private_key(),
                mode=PRIVATE_FILE,
            )
    try:
        return asyncssh.import_private_key(path.read_bytes())
    except ValueError:
        advice = (
            "Restore it, or delete it to have a new one made, which every guest's ssh will warn of."
        )
        raise ParlourError(f"{path} is not a private key. {advice}") from None


def key_text(key: asyncssh.SSHKey) -> str:
    """As the guest list keeps it: without the comment."""
    return b" ".join(key.export_public_key().split()[:2]).decode()


def fingerprint(text: str) -> str:
    try:
        return asyncssh.import_public_key(text).get_fingerprint()
    except ValueError:
        return "(damaged)"


def check_user_name(name: str) -> None:
    """SSH tidies a user name by rules of its own, and some names do not come through them."""
    if not _survives(name):
        advice = (
            f"try {quoted(person(name))}"
            if _survives(person(name))
            else "try simpler letters, all of one script"
        )
        raise ParlourError(
            f"SSH's own rules for user names would never let {quoted(name)} in; {advice}"
        )


def _survives(name: str) -> bool:
    try:
        return person(saslprep(name)) == person(name)
    except ValueError:
        return False


def public_keys(text: str, source: object) -> PublicKeys:
    """Every key in a file or a message, however it was wrapped, quoted or commented on the way."""
    if "PRIVATE KEY" in text or "PuTTY-User-Key" in text:
        raise ParlourError(
            f"{source} is a private key, which its owner should keep. Ask for the file that ends in .pub"
        )
    text = re.sub(r"(?m)^[ \t>]*#.*", "", text)
    keys = []
    for start in KEY_START.finditer(text):
        if (key := next(_readings(start), None)) is None:
            raise ParlourError(
                f"{source} has a key that is cut short, changed or of an unknown kind. Ask for it again."
            )
        keys.append(key_text(key))
    if not keys:
        raise ParlourError(
            f"{source} is not an SSH public key, which starts with a word like ssh-ed25519"
        )
    return PublicKeys(keys, bool(_OPTIONS.search(text)))


def _readings(start: re.Match[str]) -> Iterator[asyncssh.SSHKey]:
    """Where a wrapped key stops and its comment starts shows only by trying each piece in turn."""
    rest = start.string[start.end() :][:_LONGEST_KEY]
    wholes = (f"{start[1]} {data}" for data in accumulate(re.findall("[A-Za-z0-9+/=]+", rest)))
    for whole in wholes if start[1] else [start[0] + rest]:
        with suppress(ValueError):
            yield asyncssh.import_public_key(whole.encode())
