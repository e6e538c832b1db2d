"""A lock on the log itself, so that it needs no second file and dies with its process."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from parlour.store.log.errors import NotSaved

PATIENCE = 1.0
"""Seconds. An append takes a millisecond, so whoever holds the lock for longer is frozen."""

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, held: bool) -> None:
        # Windows locks stop readers too, so lock a byte far past the end of any log.
        os.lseek(descriptor, 1 << 30, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _set_lock(descriptor: int, held: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


@contextmanager
def locked(path: os.PathLike[str]) -> Iterator[int]:
    """The existing file, open for reading and appending, for this process alone."""
    descriptor = os.open(path, os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0))
    try:
        deadline = time.monotonic() + PATIENCE
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                raise NotSaved("Another program has the file locked, and seems to be frozen.")
            time.sleep(0.005)
        try:
            yield descriptor
        finally:
            # A line that is synced is saved. To call it unsaved now would have it written twice.
            with suppress(OSError):
                _set_lock(descriptor, False)
    finally:
        with suppress(OSError):
            os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        _set_lock(descriptor, True)
    except (BlockingIOError, PermissionError):
        return False
    return True
