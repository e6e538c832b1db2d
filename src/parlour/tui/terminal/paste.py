"""Makes pasted text safe to put in a line: no control sequences, and no line breaks."""

import re

_START = "\x1b[200~"
_END = "\x1b[201~"
_LONGEST_PASTE = 4096
_CONTROL_SEQUENCE = re.compile(
    r"""
    (?: \x1b\[ | \x9b ) [0-?]* [ -/]* [@-~]?                           # a colour, a cursor move
    | (?: \x1b[\]PX^_] | [\x90\x98\x9d-\x9f] )                         # a title, a link
        [^\x07\x1b\x9c]* (?: \x07 | \x1b\\ | \x9c )
    | \x1b [NO] [ -~]                                                  # a function key
    | \x1b [ -/]* [0-~]?                                               # any other
    """,
    re.VERBOSE,
)


def as_one_line(pasted: str) -> str:
    """The printable text of a paste, with a space for each tab or line break."""
    text = _CONTROL_SEQUENCE.sub("", pasted[:_LONGEST_PASTE])
    line = " ".join(text.expandtabs(1).splitlines())
    return "".join(filter(str.isprintable, line))


class PasteCleaner:
    """Cleans each paste in a terminal's input before the input is parsed.

    The parser would take an escape inside a paste for the start of a key, and type out its rest.
    """

    def __init__(self) -> None:
        self._latest = ""
        """The last few characters, in which the start or the end of a paste is looked for."""
        self._pasted: list[str] | None = None
        """The paste that is arriving, if one is."""

    def cleaned(self, text: str) -> str:
        """The input so far. A paste is held back until it has ended."""
        return "".join(map(self._take, text))

    def _take(self, character: str) -> str:
        self._latest = (self._latest + character)[-len(_START) :]
        if self._pasted is None:
            if self._latest == _START:
                self._pasted = []
            return character
        if len(self._pasted) < _LONGEST_PASTE:
            self._pasted.append(character)
        if self._latest != _END:
            return ""
        pasted = "".join(self._pasted).removesuffix(_END)
        self._pasted = None
        return as_one_line(pasted) + _END
