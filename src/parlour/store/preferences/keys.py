"""The one catalogue of commands and their keys, for screens, help, the palette and the settings."""

import re
from collections.abc import Iterable, Iterator, Mapping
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


EVERYWHERE = "Everywhere"
MATCH = "In a match"
HAND = "On your hand"
REPLAY = "In a replay"

CATALOGUE = (
    Command("help", "?,f1", EVERYWHERE, "Help: the keys and the rules"),
    Command("back", "escape", EVERYWHERE, "Back, or the menu"),
    Command("palette", "ctrl+p", EVERYWHERE, "Search every command"),
    Command("quit", "ctrl+q,ctrl+c", EVERYWHERE, "Quit"),
    Command("next_page", "tab", MATCH, "Next page: table, hand, scores"),
    Command("previous_page", "shift+tab", MATCH, "Previous page"),
    Command("history", "i", MATCH, "History of the round"),
    Command("tracker", "c", MATCH, "Card tracker"),
    Command("talk", "/", MATCH, "Say something"),
    Command("cheer", "!", MATCH, "Send a cheer"),
    Command("agree", "y", MATCH, "Say yes to an offer or a latecomer"),
    Command("left", "left", HAND, "Move the cursor left"),
    Command("right", "right", HAND, "Move the cursor right"),
    Command("down", "down", HAND, "Move the cursor down"),
    Command("up", "up", HAND, "Move the cursor up"),
    Command("mark", "space", HAND, "Mark or unmark the card"),
    Command("confirm", "enter", HAND, "Discard, put down or take; deal"),
    Command("order", "o", HAND, "Change the order of the hand"),
    Command("shift_left", "<", HAND, "Move the card left"),
    Command("shift_right", ">", HAND, "Move the card right"),
    Command("hint", "h", HAND, "Hint; again to play it"),
    Command("nudge", "n", HAND, "Nudge whoever is holding the table up"),
    Command("review_round", "r", HAND, "Review the round that has ended"),
    Command("next_match", "g", HAND, "Go to the next match that waits for me"),
    Command("recap", "w", HAND, "What happened since I last looked"),
    Command("note", "e", HAND, "My private note on this match"),
    *(
        Command(key.id, key.keys, game.title, key.does)
        for game in GAMES.values()
        for key in game.keys
    ),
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
    Command("moments", "m", REPLAY, "Moments: jump to one"),
    Command("follow_card", "f", REPLAY, "Follow one card"),
    Command("bookmark", "k", REPLAY, "Bookmark this step"),
    Command("export", "x", REPLAY, "Save the match as a web page"),
)
"""Games may share an id, with the same keys, so that one binding serves them all."""


def _first_of_each_id() -> dict[str, Command]:
    commands: dict[str, Command] = {}
    for command in CATALOGUE:
        commands.setdefault(command.id, command)
    return commands


COMMANDS = _first_of_each_id()

_KEYS_OF_EACH_RANK = ("a", "2", "3", "4", "5", "6", "7", "8", "9", "t01", "j", "q", "k")
RANK_KEYS = {key: rank for rank, keys in enumerate(_KEYS_OF_EACH_RANK) for key in keys}
"""These go to a card on a hand, and cannot be changed."""

PHONE_KEYS = {
    ",": "left",
    ".": "right",
    "(": "up",
    ")": "down",
    "backspace": "escape",
    ";": "tab",
    ":": "ctrl+p",
}
"""Each stands for a key that a phone lacks, wherever it means nothing else."""

_FIRST_RELEASE = frozenset(
    """
    help back palette quit next_page previous_page history tracker left right shift_left
    shift_right down up mark confirm order hint draw_stock take_discard meld lay_off undo pair_all
    step_back step_on turn_back turn_on round_back round_on to_start to_end go_to_round autoplay
    faster slower viewpoint review next_mistake previous_mistake worst_mistake try_again answer
    play_from_here same_deals
    """.split()  # noqa: SIM905
)
"""The commands of 1.0. Only they can refuse a stored binding; a newer command gives way to it."""
_SPARE_KEYS = [
    *(f"f{number}" for number in range(2, 13)),
    *(f"ctrl+{letter}" for letter in "bdefgklnortuvwxy"),
]
_NAMED = (
    "space|enter|escape|tab|backspace|delete|insert|left|right|up|down|home|end|pageup|pagedown|"
    "f[1-9]|f1[0-2]"
)
_KEY = re.compile(rf"\S|(ctrl\+|shift\+)?({_NAMED})|ctrl\+[a-z]")
_SPELLING = re.compile(r"(?:(ctrl|control|shift) *[-+ ] *|(\^))?(.+)")
_RARELY_SENT = re.compile(r"ctrl\+([him]|tab)|(ctrl|shift)\+(enter|escape|backspace)|shift\+space")
_SIGNS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "esc",
    "pageup": "pgup",
    "pagedown": "pgdn",
}
_OTHER_NAMES = {
    "return": "enter",
    "spacebar": "space",
    "del": "delete",
    "ins": "insert",
    "comma": ",",
} | {sign: name for name, sign in _SIGNS.items()}


def split_keys(keys: str) -> list[str]:
    return [_usual_name(key.strip()) for key in keys.split(",")] if keys != "," else [keys]


def _usual_name(key: str) -> str:
    """The key as Textual names it, so that `Esc`, `Page Up`, `Ctrl-X` and `^X` all serve."""
    spelling = _SPELLING.fullmatch(key.lower())
    if len(key) == 1 or spelling is None:
        return _OTHER_NAMES.get(key, key)
    modifier, caret, name = spelling.groups()
    name = name.replace(" ", "").replace("_", "")
    name = _OTHER_NAMES.get(name, name)
    if modifier == "shift":
        return name.upper() if len(name) == 1 and name.isalpha() else f"shift+{name}"
    if modifier or caret:
        return "ctrl+space" if name == "@" else f"ctrl+{name}"
    return name


def _share_a_screen(one: str, other: str) -> bool:
    """Whether some screen has both commands, so that they cannot have the same key."""
    if one == other:
        return False
    # Two commands of 1.0 are judged by where they stood then, so that old bindings still hold.
    among = COMMANDS.values() if {one, other} <= _FIRST_RELEASE else CATALOGUE
    here = {command.where for command in among if command.id == one}
    there = {command.where for command in among if command.id == other}
    either = here | there
    if here & there or EVERYWHERE in either or MATCH in either:
        return True
    return HAND in either and REPLAY not in either


class BindingFault(NamedTuple):
    command: str
    reason: str


class Keymap:
    """The keys of every command.

    The player's own bindings win. A command that loses its last key to one of them gets a spare.
    """

    def __init__(self, changes: Mapping[str, str]) -> None:
        self._own = {name: split_keys(keys) for name, keys in changes.items()}
        self.keys = {name: self._own.get(name) or self._defaults_left(name) for name in COMMANDS}
        taken = {key for keys in self.keys.values() for key in keys}
        spares = (key for key in _SPARE_KEYS if key not in taken)
        self.keys = {name: keys or [next(spares, "no key")] for name, keys in self.keys.items()}

    def _defaults_left(self, name: str) -> list[str]:
        return [key for key in split_keys(COMMANDS[name].keys) if not self._rivals(name, key)]

    def _rivals(self, name: str, key: str) -> list[str]:
        """The commands that the player has bound to this key, on a screen that has `name` too."""
        bound = (other for other, keys in self._own.items() if key in keys)
        return [other for other in bound if _share_a_screen(name, other)]

    def clashes(self) -> Iterator[BindingFault]:
        """Each binding that takes a key which another command cannot do without."""
        keyless = [
            name for name in COMMANDS if name in _FIRST_RELEASE and not self._defaults_left(name)
        ]
        for name in dict.fromkeys([*self._own, *keyless]):
            for key in self._own.get(name) or split_keys(COMMANDS[name].keys):
                for rival in self._rivals(name, key):
                    yield BindingFault(rival, f"{quoted(key)} cannot be both {name} and {rival}")

    def command_for(self, key: str, among: Iterable[str]) -> str | None:
        bound = (name for name in among if key in self.keys[name])
        return min(bound, key=lambda name: name not in self._own, default=None)

    def shown(self, name: str) -> str:
        """The command's first key, as a footer shows it."""
        return shown_key(self.keys[name][0])


def shown_key(key: str) -> str:
    return _SIGNS.get(key, key)


def commands_in(*places: str) -> list[str]:
    return list(dict.fromkeys(command.id for command in CATALOGUE if command.where in places))


def binding_faults(changes: Mapping[str, str]) -> Iterator[BindingFault]:
    """Each binding that cannot stand. Only the first is sure, since the rest may follow from it."""
    for name, keys in changes.items():
        if name not in COMMANDS:
            yield BindingFault(name, unknown("command", name, COMMANDS))
            continue
        for key in split_keys(keys):
            if not _KEY.fullmatch(key):
                reason = f"{quoted(key)} is not a key; write one like x, space, f2 or ctrl+x"
                yield BindingFault(name, reason)
            elif key in RANK_KEYS and COMMANDS[name].where != REPLAY:
                reason = f"{quoted(key)} goes to a card of that rank, so it cannot also be {name}"
                yield BindingFault(name, reason)
    yield from Keymap(changes).clashes()


def checked_keys(changes: dict[str, str]) -> dict[str, str]:
    """The bindings as they are, or a ValueError that gives the first fault."""
    if fault := next(binding_faults(changes), None):
        raise ValueError(fault.reason)
    return changes


def binding_warnings(changes: Mapping[str, str]) -> Iterator[str]:
    for name, keys in changes.items():
        if all(map(_RARELY_SENT.fullmatch, split_keys(keys))):
            yield f"most terminals cannot send {keys}, so give {name} another key too"
