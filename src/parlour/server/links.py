"""The tokens in personal links, which are shown once and kept only as hashes."""

import secrets
import string
from hashlib import sha256

HASH_PATTERN = r"^sha256:[0-9a-f]{64}$"

# These carry 142 bits. There is no punctuation, which messaging apps drop from the end of a link.
_ALPHABET = string.ascii_letters + string.digits
_LENGTH = 24


def new_token() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def hashed_token(token: str) -> str:
    """A token is too long to guess, so its hash needs no salt and need not be slow."""
    return f"sha256:{sha256(token.encode(errors='replace')).hexdigest()}"
