"""Personal passwords: made here, shown once, and kept only as hashes."""

import hmac
import secrets
from hashlib import pbkdf2_hmac

from xkcdpass import xkcd_password

from parlour.core.errors import Refusal
from parlour.core.text import person

HASH_PATTERN = r"^pbkdf2-sha256:[1-9][0-9]{0,6}:[0-9a-f]{32}:[0-9a-f]{64}$"

# Six of the EFF's 4,438 shortest passphrase words carry more than 72 bits.
_WORDS, _LONGEST_WORD = 6, 7
_SHORTEST_OF_ONES_OWN = 16
_ITERATIONS = 100_000


def word_list() -> list[str]:
    words: list[str] = xkcd_password.generate_wordlist("eff-long", 3, _LONGEST_WORD, "[a-z]")
    return words


def new_password() -> str:
    words = word_list()
    return "-".join(secrets.choice(words) for _ in range(_WORDS))


def checked_password(typed: str) -> str:
    if len(_plain(typed)) < _SHORTEST_OF_ONES_OWN or len(set(_plain(typed))) < 8:
        raise Refusal(
            f"That is too easy to guess. Use a few words: {_SHORTEST_OF_ONES_OWN} letters at least."
        )
    return typed


def _plain(typed: str) -> str:
    """Capitals do not matter, and a space is as good as a hyphen: phones put in both by themselves."""
    return "-".join(person(typed).replace("-", " ").split())


def hashed(password: str, salt: str | None = None, iterations: int = _ITERATIONS) -> str:
    salt = salt or secrets.token_hex(16)
    digest = pbkdf2_hmac(
        "sha256", _plain(password).encode(errors="replace"), bytes.fromhex(salt), iterations
    )
    return f"pbkdf2-sha256:{iterations}:{salt}:{digest.hex()}"


def is_right(typed: str, stored: str | None) -> bool:
    """Slow on purpose, and as slow when nothing is stored, so that the time taken names no guest."""
    if stored is None:
        hashed(typed)
        return False
    _, iterations, salt, _ = stored.split(":")
    return hmac.compare_digest(hashed(typed, salt, int(iterations)), stored)
