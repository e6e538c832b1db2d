"""Personal passwords: made here, shown once, and kept only as hashes."""

import hmac
import secrets
from hashlib import pbkdf2_hmac

from xkcdpass import xkcd_password

from parlour.core.errors import Refusal
from parlour.core.text import person

HASH_PATTERN = r"^pbkdf2-sha256:[1-9][0-9]{0,6}:[0-9a-f]{32}:[0-9a-f]{64}$"

# Six of the EFF's 4,438 shortest passphrase words carry more than 72 bits.
_WORDS = 6
_SHORTEST_WORD = 3
_LONGEST_WORD = 7
_ITERATIONS = 100_000

# For a password that a guest chooses.
_FEWEST_LETTERS = 16
_FEWEST_DIFFERENT_LETTERS = 8


def word_list() -> list[str]:
    words = xkcd_password.generate_wordlist("eff-long", _SHORTEST_WORD, _LONGEST_WORD, "[a-z]")
    return list(words)


def new_password() -> str:
    words = word_list()
    return "-".join(secrets.choice(words) for _ in range(_WORDS))


def checked_password(typed: str) -> str:
    """Raises a Refusal for one that is too easy to guess."""
    letters = _normalised(typed)
    if len(letters) < _FEWEST_LETTERS or len(set(letters)) < _FEWEST_DIFFERENT_LETTERS:
        advice = f"Use a few words: {_FEWEST_LETTERS} letters at least."
        raise Refusal(f"That is too easy to guess. {advice}")
    return typed


def _normalised(typed: str) -> str:
    """Drops capitals and makes spaces into hyphens, because phones put in both by themselves."""
    return "-".join(person(typed).replace("-", " ").split())


def hashed(password: str, salt: str | None = None, iterations: int = _ITERATIONS) -> str:
    salt = salt or secrets.token_hex(16)
    data = _normalised(password).encode(errors="replace")
    digest = pbkdf2_hmac("sha256", data, bytes.fromhex(salt), iterations)
    return f"pbkdf2-sha256:{iterations}:{salt}:{digest.hex()}"


def is_right(typed: str, stored: str | None) -> bool:
    """Checks a password. It is as slow when none is stored, so that the time names no guest."""
    if stored is None:
        hashed(typed)
        return False
    _, iterations, salt, _ = stored.split(":")
    return hmac.compare_digest(hashed(typed, salt, int(iterations)), stored)
