"""Writes an exported page to a new file."""

import os
from pathlib import Path

from parlour.core.errors import Refusal
from parlour.store.files import cause, write_whole


def check_free(path: Path) -> None:
    """Raises a Refusal now for a name that cannot be used, so that nobody waits for nothing."""
    if os.path.isdir(path):
        raise Refusal(f"{path} is a folder. Add a name for the page, such as match.html.")
    if os.path.lexists(path):
        raise _already_there(path)
    if not os.path.isdir(path.parent):
        raise Refusal(f"There is no folder called {path.parent}.")


def write_page(path: Path, content: bytes) -> None:
    """Writes the file whole or not at all, and never over another. Raises a Refusal."""
    try:
        write_whole(path, content)
    except FileExistsError:
        raise _already_there(path) from None
    except OSError as error:
        raise Refusal(f"{path} could not be written: {cause(error)}.") from None


def _already_there(path: Path) -> Refusal:
    return Refusal(f"{path} already exists, and is never overwritten. Choose another name.")
