"""The server commits to a seed before anyone sits down, and shows it when the match is over."""

import secrets
from hashlib import sha256

from parlour.core.match import Match


def new_seed() -> str:
    return secrets.token_hex(16)


def seed_hash(seed: str) -> str:
    """What `printf %s SEED | sha256sum` prints."""
    return sha256(seed.encode()).hexdigest()


def shown_seed(match: Match) -> str | None:
    """The seed, once the match is over. No seed reaches a guest except through this."""
    return match.header.seed if match.is_over else None


def account_of_the_shuffle(match: Match) -> str:
    """What a player needs in order to check that a match's shuffle was fixed beforehand."""
    return sealed(seed_hash(match.header.seed), shown_seed(match))


def sealed(digest: str, seed: str | None = None) -> str:
    """Explains the seed's hash, and how to check it if the seed is given."""
    halves = f"  {digest[:32]}\n  {digest[32:]}"
    if seed is None:
        return (
            f"Every deal follows from a seed with this SHA-256:\n\n{halves}\n\n"
            "The seed is shown when the match is over."
        )
    return (
        "Every deal followed from the seed. To check it, run\n\n"
        f"  printf %s \\\n  {seed} | sha256sum\n\n"
        f"It should print the hash from the start:\n\n{halves}"
    )
