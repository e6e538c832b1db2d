import tomllib
from pathlib import Path
from typing import Any

from parlour.errors import ParlourError
from parlour.files import read_text

MAX_BYTES = 64 << 10


def read_toml(path: Path) -> dict[str, Any]:
    """Raises a ParlourError that gives the cause but leaves the file's name to the caller."""
    try:
        return tomllib.loads(read_text(path, MAX_BYTES))
    except RecursionError:
        raise ParlourError("this is nested too deeply") from None
    except ValueError as error:
        raise ParlourError(f"this is not valid TOML: {str(error)[:120]}") from None
