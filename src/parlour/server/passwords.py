"""Personal passwords: made here, shown once, and kept only as hashes."""

import hmac
import secrets
from hashlib import pbkdf2_hmac

HASH_PATTERN = r"^pbkdf2-sha256:[1-9][0-9]{0,6}:[0-9a-f]{32}:[0-9a-f]{64}$"

# Nothing that could be misread, and nothing that needs Shift. Sixteen of them carry 72 bits.
_LETTERS = "abcdefghjkmnpqrstuvwxyz"
_ITERATIONS = 100_000


def new_password() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def hashed(password: str, salt: str | None = None, iterations: int = _ITERATIONS) -> str:
    salt = salt or secrets.token_hex(16)
    digest = pbkdf2_hmac("sha256", password.encode(errors="replace"), bytes.fromhex(salt), iterations)
    return f"pbkdf2-sha256:{iterations}:{salt}:{digest.hex()}"


def is_right(typed: str, stored: str | None) -> bool:
    """Slow on purpose, and as slow when nothing is stored, so that the time taken names no guest."""
    if stored is None:
        hashed(typed)
        return False
    _, iterations, salt, _ = stored.split(":")
    return hmac.compare_digest(hashed(typed.strip(), salt, int(iterations)), stored)
