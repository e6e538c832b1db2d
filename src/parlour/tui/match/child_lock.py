"""What the child lock leaves of the match screen: the cards, and the way to ask a grown-up."""

from parlour.core.manifest import Game
from parlour.store.preferences.keys import commands_in
from parlour.tui.match.description import Controls, Description, Handler, MatchMenu

_FOR_THE_CARDS = (
    *("left", "right", "up", "down", "mark", "confirm"),
    *("order", "shift_left", "shift_right", "hint"),
)


def _commands_allowed(game: Game) -> list[str]:
    return [*_FOR_THE_CARDS, *commands_in(game.title)]


def restrict_to_the_game(controls: Controls, game: Game, ask_to_unlock: Handler) -> None:
    """Drops every command that could lead away from the cards."""
    controls.keep_only(_commands_allowed(game))
    controls.commands["back"] = ask_to_unlock
    controls.taps.pop("aside", None)


def describe_lock(parts: Description, game: Game) -> None:
    """Says that the lock is on, and takes away what it does not allow."""
    allowed = _commands_allowed(game)
    parts.status = "locked"
    parts.keys = {command: label for command, label in parts.keys.items() if command in allowed}
    parts.keys["back"] = "grown-ups"
    parts.menu = MatchMenu()
    parts.endings.look_back = []
    parts.endings.leave = []
