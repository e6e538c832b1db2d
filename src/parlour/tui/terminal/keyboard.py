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
_LAYOUTS = {
    "йцукенгшщзфывапролдячсмитьіўБЮ": "qwertyuiopasdfghjklzxcvbnmso<>",
    "љњѕџј": "qwzxj",
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
    "קראטוןםפשדגכעיחלךזסבהנמצ": "ertyuiopasdfghjklzxcvbnm",
    "ضصثقفغعهخحشسيبلاتنمئءؤرىة؟": "qwertyuiopasdfghjklzxcvnm?",
}
_IN_LATIN = {
    letter: latin
    for letters, latin_letters in _LAYOUTS.items()
    for letter, latin in zip(letters, latin_letters, strict=True)
}


def name_of(event: events.Key) -> str | None:
    """The name of a key, which is its character if it prints one. None for a lone modifier."""
    if event.key.split("+")[-1] in _NOT_KEYS:
        return None
    key = event.key
    if event.character and event.is_printable and key != "space":
        key = event.character
    if key in _ALIASES:
        return _ALIASES[key]
    modifiers, _, letter = key.rpartition("+")
    return f"{modifiers}+{in_latin(letter)}" if modifiers else key


def in_latin(key: str) -> str:
    """The same key without Caps Lock, on a Latin layout."""
    return _IN_LATIN.get(key) or _IN_LATIN.get(key.lower(), key.lower())
