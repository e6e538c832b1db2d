"""Changing a file that a person, or another running Parlour, may be changing too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.store.files import make_folder, write_whole

_PATIENCE_SECONDS = 2.0


@contextmanager
def editing(path: Path) -> Iterator[None]:
    """Holds the file's lock. Read, change and replace the file inside, so that no change is lost.

    The lock is a hidden file beside it, because the file itself is replaced.
    Raises an OSError, or a ParlourError if another program keeps the lock.
    """
    from filelock import FileLock, Timeout  # Slow to import, and most runs change nothing.

    make_folder(path.parent)
    lock_file = path.with_name(f".{path.name}.lock")
    lock = FileLock(lock_file, timeout=_PATIENCE_SECONDS, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise ParlourError(f"another program has {path.name} locked") from None
    try:
        yield
    finally:
        lock.release()


def replace_checked(
    path: Path, text: str, read_back: Callable[[Path], object], *, mode: int = 0o666
) -> None:
    """Writes the text to a draft, and replaces the file only if `read_back` accepts the draft.

    `read_back` is the file's own reader, so nothing is saved that could not be opened again.
    Raises an OSError, or whatever `read_back` raises.
    """
    write_whole(path, text.encode(), replace=True, mode=mode, check_draft=read_back)
