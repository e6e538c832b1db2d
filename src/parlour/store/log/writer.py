"""Appends to a log so that a line is either on disk or reported as not saved."""

import os
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from parlour.core.engine import Json
from parlour.core.match import Match
from parlour.store.files import as_utf8, cause, sync, wide_encoding, write_all, write_whole
from parlour.store.log import lines
from parlour.store.log.errors import BadLog, NotSaved, WentOnElsewhere
from parlour.store.log.lock import locked
from parlour.store.log.reader import Reading, parse_log, read_bytes

_ELSEWHERE = "The match went on elsewhere, or its file was replaced."
_TOO_LARGE = "The log has reached its limit of 64 MiB or 500,000 actions, so it cannot take more."


class FileTaken(NotSaved):
    """A new log would have overwritten a file."""


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _checked_line(line: Json) -> bytes:
    data = lines.encode(line)
    if len(data) > lines.MAX_LINE + 1:
        raise NotSaved("A line would be longer than the log's limit of 64 KiB.")
    return data


class LogFile:
    """A log that is being appended to.

    It holds no lock and no open file between appends, so another process can always take the match
    over.
    """

    def __init__(self, path: Path, content: bytes | bytearray, actions: int) -> None:
        self.path = path
        self._actions = actions
        self._expect(content)
        self._unmended = bytearray()
        """The file's content while it still has a torn tail or an odd encoding."""
        self._attempted = b""
        """A line whose write failed, some of which may be in the file."""

    def _expect(self, content: bytes | bytearray) -> None:
        self._size, self._digest = len(content), sha256(content)
        self._stamp: tuple[int, ...] | None = None

    @classmethod
    def create(cls, path: Path, match: Match, mode: int = 0o666) -> "LogFile":
        content = b"".join(map(_checked_line, match.lines()))
        if len(content) > lines.MAX_BYTES:
            raise NotSaved(_TOO_LARGE)
        try:
            write_whole(path, content, mode=mode)
        except FileExistsError:
            raise FileTaken(
                f"{path} already exists, and Parlour never overwrites a file."
            ) from None
        except OSError as error:
            raise NotSaved(f"Could not create {path}: {cause(error)}.") from None
        return cls(path, content, match.step)

    @classmethod
    def open(cls, path: Path) -> tuple["LogFile", Reading]:
        """Reads a log in order to go on with it, and mends its tail and encoding if it can."""
        if os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path):
            raise BadLog(path, 1, "only an ordinary file can be resumed")
        content = read_bytes(path)
        reading = parse_log(content, path)
        log = cls(path, content, reading.match.step)
        if reading.warning or _is_odd(content) or not content.endswith(b"\n"):
            log._unmended = content
            # If this fails, the first append tries again and tells the player why.
            with suppress(NotSaved, OSError):
                log._mend()
        return log, reading

    def append(self, line: Json) -> None:
        data = _checked_line(line)
        try:
            if self._unmended:
                self._mend()
            if self._actions >= lines.MAX_ACTIONS or self._size + len(data) > lines.MAX_BYTES:
                raise NotSaved(_TOO_LARGE)
            with locked(self.path) as descriptor:
                self._check_unchanged(descriptor)
                self._write(descriptor, data)
        except FileNotFoundError:
            raise NotSaved("The match's file has been deleted or moved.") from None
        except OSError as error:
            raise NotSaved(f"The move could not be saved: {cause(error)}.") from None
        self._actions += 1

    def _write(self, descriptor: int, data: bytes) -> None:
        self._stamp, self._attempted = None, data
        try:
            write_all(descriptor, data)
            sync(descriptor)
            status = self._status_if_still_at_path(descriptor)
        except (OSError, NotSaved):
            with suppress(OSError):
                self._cut(descriptor, self._size)
                self._attempted = b""
            raise
        self._size += len(data)
        self._digest.update(data)
        self._stamp, self._attempted = _stamp(status), b""

    def _status_if_still_at_path(self, descriptor: int) -> os.stat_result:
        status = os.fstat(descriptor)
        if not os.path.samestat(status, os.stat(self.path)):
            raise WentOnElsewhere(_ELSEWHERE)
        return status

    def _check_unchanged(self, descriptor: int) -> None:
        status = self._status_if_still_at_path(descriptor)
        if _stamp(status) == self._stamp:
            return
        # A backup or an editor may touch the file without changing it, so compare the bytes.
        if not self._size <= status.st_size <= self._size + len(self._attempted):
            raise WentOnElsewhere(_ELSEWHERE)
        with open(descriptor, "rb", closefd=False) as file:
            file.seek(0)
            digest, extra = sha256(file.read(self._size)).digest(), file.read()
        if digest != self._digest.digest() or not self._attempted.startswith(extra):
            raise WentOnElsewhere(_ELSEWHERE)
        if extra.endswith(b"\n"):
            # Another process may have read that whole line and shown it, so it stands.
            raise WentOnElsewhere("The move reached the file after all.")
        if extra:
            self._cut(descriptor, self._size)

    @staticmethod
    def _cut(descriptor: int, size: int) -> None:
        os.ftruncate(descriptor, size)
        sync(descriptor)

    def _mend(self) -> None:
        content = self._unmended
        text = as_utf8(content)
        plain = text[: lines.sound_length(text)].removeprefix(lines.BOM)
        plain = plain.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if not plain.endswith(b"\n"):
            plain += b"\n"
        if len(plain) > lines.MAX_BYTES:
            raise NotSaved(_TOO_LARGE)
        with ExitStack() as lock:
            descriptor = lock.enter_context(locked(self.path))
            try:
                self._check_unchanged(descriptor)
            except WentOnElsewhere:
                # An earlier try may have mended the file and then failed to sync it.
                if os.fstat(descriptor).st_size != len(plain) or self.path.read_bytes() != plain:
                    raise
                sync(descriptor)
            else:
                self._rewrite(descriptor, content, plain, lock)
        self._expect(plain)
        self._unmended = bytearray()

    def _rewrite(
        self, descriptor: int, content: bytearray, plain: bytearray, lock: ExitStack
    ) -> None:
        if content.startswith(plain):
            self._cut(descriptor, len(plain))
        elif plain.startswith(content):
            write_all(descriptor, plain[len(content) :])
            sync(descriptor)
        else:
            # Windows replaces no file that is open, so there the lock goes at the last moment.
            write_whole(
                self.path, plain, replace=True, check_draft=lambda _: _free_on_windows(lock)
            )


def _free_on_windows(lock: ExitStack) -> None:
    if os.name == "nt":
        lock.close()


def _is_odd(content: bytearray) -> bool:
    return wide_encoding(content) is not None or content.startswith(lines.BOM) or b"\r" in content
