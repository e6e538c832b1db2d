"""Reading files as people save them, and writing files that survive a power cut."""

import codecs
import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from parlour.core.errors import ParlourError

if sys.platform == "darwin":
    import fcntl

_SECONDS_FOR_A_READER = 1.0
BINARY = getattr(os, "O_BINARY", 0)
_NO_WAIT = getattr(os, "O_NONBLOCK", 0)
_CHUNK = 1 << 20
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CAUSES = {
    errno.ENOENT: "there is no such file or folder",
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied",
    errno.EISDIR: "this is a folder, not a file",
    errno.ENOTDIR: "part of that path is not a folder",
}


def is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def cause(error: OSError) -> str:
    if (
        sys.platform == "win32"
        and error.errno == errno.EACCES
        and os.path.isdir(error.filename or "")
    ):
        return _CAUSES[errno.EISDIR]
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def _size_in_words(size: int) -> str:
    return f"{size >> 20} MiB" if size >= _CHUNK else f"{size >> 10} KiB"


def read_at_most(path: Path, limit: int) -> bytearray:
    """The whole file or pipe, or a ParlourError. An endless input stops at the limit."""
    too_large = f"this is larger than the limit of {_size_in_words(limit)}"
    try:
        # Without O_NONBLOCK, opening a pipe that nobody writes to would wait for ever.
        descriptor = os.open(path, os.O_RDONLY | BINARY | _NO_WAIT)
        try:
            status = os.fstat(descriptor)
            if stat.S_ISDIR(status.st_mode) or os.isatty(descriptor):
                raise ParlourError(
                    f"this is a {'terminal' if os.isatty(descriptor) else 'folder'}, not a file"
                )
            if status.st_size > limit:
                raise ParlourError(too_large)
            if _NO_WAIT:
                os.set_blocking(descriptor, True)
            data = bytearray()
            while chunk := os.read(descriptor, _CHUNK):
                data += chunk
                if len(data) > limit:
                    raise ParlourError(too_large)
            return data
        finally:
            os.close(descriptor)
    except OSError as error:
        raise ParlourError(cause(error)) from None


def wide_encoding(data: bytes | bytearray) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the NUL beside a first ASCII character."""
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    if len(data) >= 4 and data[:4].count(0) == 2 and bool(data[0]) == bool(data[2]):
        return "utf-16-le" if data[0] else "utf-16-be"
    return None


def as_utf8(data: bytearray, limit: int | None = None) -> bytearray:
    """Re-encodes UTF-16 or UTF-32 as UTF-8, and returns anything else as it is.

    A last character that is cut short is left out.
    """
    encoding = wide_encoding(data)
    if encoding is None:
        return data
    decoder = codecs.getincrementaldecoder(encoding)()
    plain = bytearray()
    try:
        for at in range(0, len(data), _CHUNK):
            plain += decoder.decode(data[at : at + _CHUNK]).encode()
            if limit is not None and len(plain) > limit:
                raise ParlourError(
                    f"as UTF-8, this is larger than the limit of {_size_in_words(limit)}"
                )
    except UnicodeError:
        raise ParlourError(
            f"this starts like {encoding[:6].upper()} text, but does not go on like it"
        ) from None
    return plain


def read_text(path: Path, limit: int = _CHUNK) -> str:
    """A small text file in UTF-8 or UTF-16, with any line endings."""
    data = as_utf8(read_at_most(path, limit))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ParlourError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_all(descriptor: int, data: bytes | bytearray) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def sync(descriptor: int) -> None:
    """Returns once the bytes would survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":
        # There, fsync stops at the drive's own cache.
        with _where_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


@contextmanager
def _where_supported() -> Iterator[None]:
    """Some file systems, most of them on networks, cannot sync all that is asked."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):
            raise


def sync_folder(folder: Path) -> None:
    if os.name == "nt":
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with _where_supported():
            sync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path, mode: int = 0o777) -> None:
    """Makes the folder and its parents, syncing each new name."""
    if not folder.is_dir() and folder != folder.parent:
        make_folder(folder.parent)
        try:
            folder.mkdir(mode, exist_ok=True)
        except FileExistsError:
            raise NotADirectoryError(errno.ENOTDIR, "not a folder") from None
        sync_folder(folder.parent)


def write_whole(
    path: Path,
    data: bytes | bytearray,
    *,
    replace: bool = False,
    mode: int = 0o666,
    check_draft: Callable[[Path], object] = lambda draft: None,
) -> None:
    """Writes a file so that it appears whole or not at all.

    An existing file is a FileExistsError, unless `replace` is set. `check_draft` runs just before
    the draft takes the file's name, and may raise to stop that.
    """
    if replace and path.exists():
        path = path.resolve()
        mode = stat.S_IMODE(path.stat().st_mode)
    make_folder(path.parent)
    draft = path.with_name(f".parlour-{os.urandom(6).hex()}.tmp")
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY, mode)
        try:
            write_all(descriptor, data)
            sync(descriptor)
        finally:
            os.close(descriptor)
        check_draft(draft)
        if replace:
            _replace(draft, path)
        else:
            _claim_name(draft, path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
    try:
        sync_folder(path.parent)
    except OSError:
        if not replace:
            with suppress(OSError):
                os.unlink(path)
        raise


def _replace(draft: Path, path: Path) -> None:
    """Windows cannot replace a file that somebody is reading, so there it waits for them."""
    deadline = time.monotonic() + _SECONDS_FOR_A_READER
    while True:
        try:
            os.replace(draft, path)
            return
        except PermissionError as error:
            is_from_windows = getattr(error, "winerror", None) is not None
            if not is_from_windows or time.monotonic() > deadline:
                raise
        time.sleep(0.01)


def _claim_name(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # FAT and some network file systems have no hard links.
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "the file exists") from None
        os.rename(draft, path)
