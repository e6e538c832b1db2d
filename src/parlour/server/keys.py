"""The server's own key, and guests' public ones."""

from contextlib import suppress
from pathlib import Path

import asyncssh

from parlour.core.errors import ParlourError
from parlour.server.folder import PRIVATE_FILE
from parlour.store.files import read_text, write_whole


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on first use."""
    if not path.exists():
        with suppress(FileExistsError):
            write_whole(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), mode=PRIVATE_FILE)
    try:
        return asyncssh.import_private_key(path.read_bytes())
    except ValueError:
        advice = "Restore it, or delete it to have a new one made, which every guest's ssh will warn of."
        raise ParlourError(f"{path} is not a private key. {advice}") from None


def key_text(key: asyncssh.SSHKey) -> str:
    """As the guest list keeps it: without the comment."""
    return b" ".join(key.export_public_key().split()[:2]).decode()


def fingerprint(text: str) -> str:
    try:
        return asyncssh.import_public_key(text).get_fingerprint()
    except ValueError:
        return "(damaged)"


def read_public_key(path: Path) -> str:
    try:
        text = read_text(path).strip()
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None
    if "PRIVATE KEY" in text or text.startswith("PuTTY-User-Key"):
        raise ParlourError(f"{path} is a private key, which its owner should keep. Ask for the file that ends in .pub")
    if "\n" in text and not text.startswith("----"):
        raise ParlourError(f"{path} has more than one line. Give each key a file, and a --key, of its own.")
    try:
        return key_text(asyncssh.import_public_key(text))
    except ValueError:
        raise ParlourError(f"{path} is not an SSH public key, which starts with a word like ssh-ed25519") from None
