"""The one catalogue of commands and their keys, for screens, help, the palette and the settings."""

import re
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from parlour.core.errors import unknown
from parlour.core.text import quoted
from parlour.games import GAMES


class Command(NamedTuple):
    id: str
    keys: str
    """The defaults, with commas between them."""
    where: str
    does: str


EVERYWHERE, MATCH, HAND, REPLAY = "Everywhere", "In a match", "On your hand", "In a replay"

COMMANDS = {
    command.id: command
    for command in (
        Command("help", "?,f1", EVERYWHERE, "Help: the keys and the rules"),
        Command("back", "escape", EVERYWHERE, "Back, or the menu"),
        Command("palette", "ctrl+p", EVERYWHERE, "Search every command"),
        Command("quit", "ctrl+q,ctrl+c", EVERYWHERE, "Quit"),
        Command("next_page", "tab", MATCH, "Next page: table, hand, scores"),
        Command("previous_page", "shift+tab", MATCH, "Previous page"),
        Command("history", "i", MATCH, "History of the round"),
        Command("tracker", "c", MATCH, "Card tracker"),
        Command("left", "left", HAND, "Move the cursor left"),
        Command("right", "right", HAND, "Move the cursor right"),
        Command("down", "down", HAND, "Down (in Old Maid, to your own hand)"),
        Command("up", "up", HAND, "Up (in Old Maid, back to the fan)"),
        Command("mark", "space", HAND, "Mark or unmark the card"),
        Command("confirm", "enter", HAND, "Discard, put down or take; deal"),
        Command("order", "o", HAND, "Change the order of the hand"),
        Command("shift_left", "<", HAND, "Move the card left"),
        Command("shift_right", ">", HAND, "Move the card right"),
        Command("hint", "h", HAND, "Hint; again to play it"),
        *(Command(key.id, key.keys, game.title, key.does) for game in GAMES.values() for key in game.keys),
        Command("step_back", "left", REPLAY, "Back one action"),
        Command("step_on", "right", REPLAY, "On one action"),
        Command("turn_back", "up", REPLAY, "Back one turn"),
        Command("turn_on", "down", REPLAY, "On one turn"),
        Command("round_back", "pageup", REPLAY, "Back one round"),
        Command("round_on", "pagedown", REPLAY, "On one round"),
        Command("to_start", "home", REPLAY, "Go to the start"),
        Command("to_end", "end", REPLAY, "Go to the end"),
        Command("go_to_round", "g", REPLAY, "Go to any round"),
        Command("autoplay", "space", REPLAY, "Play or pause"),
        Command("faster", "+,=", REPLAY, "Play faster"),
        Command("slower", "-", REPLAY, "Play slower"),
        Command("viewpoint", "v", REPLAY, "View all hands, or one seat's"),
        Command("review", "r", REPLAY, "Review the match"),
        Command("next_mistake", "n", REPLAY, "Next mistake"),
        Command("previous_mistake", "b", REPLAY, "Previous mistake"),
        Command("worst_mistake", "w", REPLAY, "Worst mistake"),
        Command("try_again", "t", REPLAY, "Try the marked move again"),
        Command("answer", "h", REPLAY, "Show the better move"),
        Command("play_from_here", "p", REPLAY, "Play from here"),
        Command("same_deals", "s", REPLAY, "Play the same deals again"),
    )
}

RANK_KEYS = {key: rank for rank, keys in enumerate(("a", *"23456789", "t01", "j", "q", "k")) for key in keys}
"""These go to a card on a hand, and cannot be changed."""

_GAMES = {command.where for command in COMMANDS.values()} - {EVERYWHERE, MATCH, HAND, REPLAY}
_TOGETHER = [(EVERYWHERE, MATCH, REPLAY), *((EVERYWHERE, MATCH, HAND, game) for game in sorted(_GAMES))]
_NAMED = "space|enter|escape|tab|backspace|delete|insert|left|right|up|down|home|end|pageup|pagedown|f[1-9]|f1[0-2]"
_KEY = re.compile(rf"[^\s,]|(ctrl\+|shift\+)?({_NAMED})|ctrl\+[a-z]")
_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "esc", "pageup": "pgup", "pagedown": "pgdn"}


def split_keys(keys: str) -> list[str]:
    return [key if len(key) == 1 else key.lower() for key in map(str.strip, keys.split(","))]


class Keymap:
    def __init__(self, changes: Mapping[str, str]) -> None:
        self.keys = {name: split_keys(changes.get(name, command.keys)) for name, command in COMMANDS.items()}

    def command_for(self, key: str, among: Iterable[str]) -> str | None:
        return next((name for name in among if key in self.keys[name]), None)

    def shown(self, name: str) -> str:
        """The command's first key, as a footer shows it."""
        return shown_key(self.keys[name][0])


def shown_key(key: str) -> str:
    return _SIGNS.get(key, key)


def commands_in(*places: str) -> list[str]:
    return [name for name, command in COMMANDS.items() if command.where in places]


def checked_keys(changes: dict[str, str]) -> dict[str, str]:
    for name, keys in changes.items():
        if name not in COMMANDS:
            raise ValueError(unknown("command", name, COMMANDS))
        for key in split_keys(keys):
            if not _KEY.fullmatch(key):
                raise ValueError(f"{quoted(key)} is not a key; write one like x, space, f2 or ctrl+x")
            if key in RANK_KEYS and COMMANDS[name].where != REPLAY:
                raise ValueError(f"{quoted(key)} goes to a card of that rank, so it cannot also be {name}")
    keymap = Keymap(changes)
    for places in _TOGETHER:
        for one, other in combinations(commands_in(*places), 2):
            if shared := set(keymap.keys[one]) & set(keymap.keys[other]):
                raise ValueError(f"{quoted(min(shared))} cannot be both {one} and {other}")
    return changes
