import tomllib
from pathlib import Path
from typing import Any

from parlour.core.errors import ParlourError
from parlour.store.files import read_text

MAX_BYTES = 64 << 10
# Word processors and web pages put these in by themselves.
_TYPESET = str.maketrans("\u00a0“”", ' ""')


def read_toml(path: Path) -> dict[str, Any]:
    """Raises a ParlourError that gives the cause but leaves the file's name to the caller."""
    try:
        return tomllib.loads(toml_text(path))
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
        except tomllib.TOMLDecodeError:
            return text.translate(_TYPESET)
    return text
