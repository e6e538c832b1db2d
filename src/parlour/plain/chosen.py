"""What line mode has been asked to open, by the command line or from its menu."""

from functools import partial

from parlour.core.match import Match
from parlour.play.account import Account
from parlour.store.ledger import Ledger
from parlour.store.log.errors import BadLog

Chosen = Ledger | Match | BadLog | None
"""A match to play, one to watch, or one to salvage. None leads to the menu."""


async def start_match(account: Account, match: Match) -> Ledger:
    """Begins the log of a match of the player's own. Raises a ParlourError."""
    return await account.run_blocking(partial(account.start, match))
