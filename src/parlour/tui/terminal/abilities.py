"""What a terminal can show, judged from its environment."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Depth = Literal["truecolor", "256", "standard"]

_WITHOUT_SUIT_GLYPHS = ("linux", "ansi", "cons25", "vt", "wsvt", "sun", "pcvt")


class Terminal(NamedTuple):
    unicode: bool = True
    depth: Depth = "truecolor"
    no_colour: bool = False

    @classmethod
    def described_by(cls, environment: Mapping[str, str], encoding: str = "utf-8") -> "Terminal":
        term = environment.get("TERM", "").lower()
        is_console = term.startswith(_WITHOUT_SUIT_GLYPHS) and not term.startswith("vte")
        unicode = _is_utf8(_locale(environment)) and _is_utf8(encoding) and not is_console
        return cls(unicode, _depth(term, environment), bool(environment.get("NO_COLOR")))


def _locale(environment: Mapping[str, str]) -> str:
    names = ["LC_ALL", "LC_CTYPE", "LANG"]
    if environment.get("LC_CTYPE") == "C.UTF-8":
        names.remove("LC_CTYPE")  # Python sets this itself when it finds the C locale.
    return next((environment[name] for name in names if environment.get(name)), "utf-8")


def _is_utf8(name: str) -> bool:
    return "utf8" in name.lower().replace("-", "")


def _depth(term: str, environment: Mapping[str, str]) -> Depth:
    # No TERM at all means the Windows console, which has true colour.
    if not term or environment.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return "truecolor"
    if any(name in term for name in ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")):
        return "truecolor"
    return "256" if "256" in term or term in ("xterm", "screen", "tmux", "putty") else "standard"
