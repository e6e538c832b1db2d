"""Keeps a guest's child lock for their next connection, since a tablet reconnects by itself.

While the lock is on, a file in the guest's folder holds the name of the log that they are playing.
"""

import os
from pathlib import Path

_FILE_NAME = "child-lock"


def remember_lock(folder: Path, log_name: str) -> None:
    """Raises an OSError."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _FILE_NAME).write_bytes(os.fsencode(log_name))


def forget_lock(folder: Path) -> None:
    """Raises an OSError."""
    (folder / _FILE_NAME).unlink(missing_ok=True)


def locked_log_name(folder: Path) -> str | None:
    """None if the lock is off. It is empty if the lock is on, but at no known match."""
    try:
        return os.fsdecode((folder / _FILE_NAME).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        return ""
