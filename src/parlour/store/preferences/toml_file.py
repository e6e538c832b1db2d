import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.core.text import quoted
from parlour.store.files import read_text

MAX_BYTES = 64 << 10
_MOST_LINES = 200
"""To try one by one, since each try reads all those before it."""
# Word processors and web pages put these in by themselves.
_TYPESET = str.maketrans("\u00a0“”", ' ""')


def read_toml(path: Path) -> dict[str, Any]:
    """Raises a ParlourError that gives the cause but leaves the file's name to the caller."""
    return _parsed(toml_text(path))


def read_sound_lines(path: Path) -> tuple[dict[str, Any], list[str]]:
    """What the file says without its lines that are not TOML, and the fault of each of those."""
    text = toml_text(path)
    with suppress(ParlourError):
        return _parsed(text), []
    kept = ""
    faults = []
    for line in text.split("\n", _MOST_LINES):
        try:
            _parsed(f"{kept}{line}\n")
            kept += line
        except ParlourError as error:
            faults.append(f"{quoted(line.strip())}: {error}")
        kept += "\n"
    return _parsed(kept), faults


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ParlourError("this is nested too deeply") from None
    except ValueError as error:
        raise ParlourError(f"this is not valid TOML: {str(error)[:120]}") from None


def toml_text(path: Path) -> str:
    """Typeset spaces and quotes are straightened only if the file does not read with them."""
    text = read_text(path, MAX_BYTES)
    if not text.isascii():
        try:
            tomllib.loads(text)
        except (ValueError, RecursionError):
            return text.translate(_TYPESET)
    return text
