from collections.abc import Iterable
from difflib import get_close_matches

from parlour.core.text import listed, printable, quoted


class ParlourError(Exception):
    """Something that a player can understand and put right. Its message is safe to print."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class Refusal(ParlourError):
    """A well-formed action that the rules do not allow."""


def unknown(kind: str, name: object, choices: Iterable[str]) -> str:
    """Says that a name is not one of the choices, and which was probably meant."""
    choices = list(choices)
    close = get_close_matches(str(name)[:60].lower(), choices, n=1, cutoff=0.75)
    guess = f" (did you mean {close[0]}?)" if close else ""
    return f"unknown {kind} {quoted(name)}{guess}; choose from {listed(choices, 'or')}"
