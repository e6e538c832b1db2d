"""What a key is called, whatever terminal and keyboard layout it came from."""

from textual import events

_HELD = ("shift", "control", "alt", "super", "hyper", "meta")
_NOT_KEYS = {
    *(f"{side}_{held}" for side in ("left", "right") for held in _HELD),
    *("caps_lock", "num_lock", "scroll_lock", "iso_level3_shift", "iso_level5_shift"),
}
"""The kitty protocol reports these on their own."""
_ALIASES = {
    "ctrl+j": "enter",
    "ctrl+h": "backspace",
    "ctrl+@": "ctrl+space",
    "ctrl+at": "ctrl+space",
}

# What Russian and its neighbours, Greek, Hebrew and Arabic layouts put on the keys of a Latin one.
_LAYOUTS = (
    ("йцукенгшщзфывапролдячсмитьіўБЮ", "qwertyuiopasdfghjklzxcvbnmso<>"),
    ("љњѕџј", "qwzxj"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
    ("ضصثقفغعهخحشسيبلاتنمئءؤرىة؟", "qwertyuiopasdfghjklzxcvnm?"),
)
_IN_LATIN = {letter: latin for layout in _LAYOUTS for letter, latin in zip(*layout, strict=True)}


def name_of(event: events.Key) -> str | None:
    """A printable key goes by its character. None for a modifier or a lock on its own."""
    if event.key.rpartition("+")[2] in _NOT_KEYS:
        return None
    key = (
        event.character
        if event.character and event.is_printable and event.key != "space"
        else event.key
    )
    held, plus, letter = key.rpartition("+")
    return _ALIASES.get(key) or (held + plus + in_latin(letter) if held else key)


def in_latin(key: str) -> str:
    """The same key without Caps Lock, on a Latin layout."""
    return _IN_LATIN.get(key) or _IN_LATIN.get(key.lower(), key.lower())
