"""Built-in players. A bot is a function of a seat's view alone, so it cannot cheat and never forgets."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from parlour.game import Action

Bot = Callable[[Any], Action]

LEVELS = ("easy", "steady", "expert")
DEFAULT_LEVEL = "steady"

# Modules are named and not imported, so that the expert's numpy is loaded only when it plays.
_MODULES = {
    "rummy": {level: f"rummy.{level}" for level in LEVELS},
    "old-maid": dict.fromkeys(LEVELS, "old_maid"),
}


def bot_for(game: str, label: str) -> Bot:
    """The built-in bot with that label, and the default for a label that is not a level."""
    module = _MODULES[game][label if label in LEVELS else DEFAULT_LEVEL]
    bot: Bot = import_module(f"parlour.bots.{module}").choose
    return bot
