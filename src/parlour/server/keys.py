"""What SSH knows people by: the server's own key, and guests' user names and public keys."""

import re
from collections.abc import Iterable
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

KEY_START = re.compile(r"(?P<algorithm>(?:ssh|ecdsa|sk)-[-\w@.]+)[\s>]+(?=AAAA)|-{4,5} ?BEGIN ")
_LONGEST_KEY = 4096
_COMMENT_LINES = re.compile(r"^[ \t>]*#.*", re.MULTILINE)
_OPTIONS = re.compile(r'^[\s>]*(?:[-\w]+="|no-\w|restrict\b|cert-authority\b)', re.MULTILINE)


class PublicKeys(NamedTuple):
    texts: list[str]
    had_options: bool
    """Such as `from="…"` in a line of authorized_keys. They are not kept."""


def host_key(path: Path) -> asyncssh.SSHKey:
    """The server's own key, which is made on first use."""
    if not path.exists():
        new_key = asyncssh.generate_private_key("ssh-ed25519")
        with suppress(FileExistsError):
            write_whole(path, new_key.export_private_key(), mode=PRIVATE_FILE)
    try:
        return asyncssh.import_private_key(path.read_bytes())
    except ValueError:
        advice = (
            "Restore it, or delete it to have a new one made. Every guest's ssh will then warn."
        )
        raise ParlourError(f"{path} is not a private key. {advice}") from None


def key_text(key: asyncssh.SSHKey) -> str:
    """A public key as the guest list keeps it, without its comment."""
    algorithm, data, *_ = key.export_public_key().decode().split()
    return f"{algorithm} {data}"


def fingerprint(text: str) -> str:
    try:
        return asyncssh.import_public_key(text).get_fingerprint()
    except ValueError:
        return "(damaged)"


def check_user_name(name: str) -> None:
    """Raises a ParlourError for a name that SSH's own tidying of user names would spoil."""
    if _survives(name):
        return
    if _survives(person(name)):
        advice = f"try {quoted(person(name))}"
    else:
        advice = "try simpler letters, all of one script"
    fault = f"SSH's own rules for user names would never let {quoted(name)} in"
    raise ParlourError(f"{fault}; {advice}")


def _survives(name: str) -> bool:
    try:
        return person(saslprep(name)) == person(name)
    except ValueError:
        return False


def public_keys(text: str, source: str) -> PublicKeys:
    """Every key in a file or a message, however it was wrapped, quoted or commented on the way."""
    if "PRIVATE KEY" in text or "PuTTY-User-Key" in text:
        advice = "Ask for the file that ends in .pub"
        raise ParlourError(f"{source} is a private key, which its owner should keep. {advice}")
    text = _COMMENT_LINES.sub("", text)
    keys = []
    for start in KEY_START.finditer(text):
        key = _key_at(start)
        if key is None:
            fault = "has a key that is cut short, changed or of an unknown kind"
            raise ParlourError(f"{source} {fault}. Ask for it again.")
        keys.append(key_text(key))
    if not keys:
        fault = "is not an SSH public key, which starts with a word like ssh-ed25519"
        raise ParlourError(f"{source} {fault}")
    return PublicKeys(keys, had_options=bool(_OPTIONS.search(text)))


def _key_at(start: re.Match[str]) -> asyncssh.SSHKey | None:
    """The key that starts at a match of KEY_START, or None if it cannot be read."""
    rest = start.string[start.end() :][:_LONGEST_KEY]
    if algorithm := start["algorithm"]:
        # Where a wrapped key stops and its comment starts shows only by adding a piece at a time.
        pieces = re.findall("[A-Za-z0-9+/=]+", rest)
        candidates: Iterable[str] = (f"{algorithm} {data}" for data in accumulate(pieces))
    else:
        candidates = [start.group() + rest]
    for candidate in candidates:
        with suppress(ValueError):
            return asyncssh.import_public_key(candidate.encode())
    return None
