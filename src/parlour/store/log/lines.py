"""The bytes of a log: its limits, its lines, and its torn tail."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pydantic_core import from_json

from parlour.core.engine import Json
from parlour.core.errors import ParlourError

MAX_BYTES = 64 << 20
MAX_ACTIONS = 500_000
MAX_LINE = 64 << 10

BOM = b"\xef\xbb\xbf"
_BLANK = b" \t\r\n"
_LINE = re.compile(rb"[^ \t\r\n][^\r\n]*")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")


def encode(line: Json) -> bytes:
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def lines_in(data: bytearray, end: int) -> Iterator[tuple[int, bytes]]:
    """The offset and the content of each line that is not blank."""
    return (
        (line.start(), text) for line in _LINE.finditer(data, 0, end) if (text := _content(line))
    )


def _content(line: re.Match[bytes]) -> bytes:
    # Each `>>` in PowerShell may add a mark of its own, so they turn up on any line.
    return bytes(line[0]).removeprefix(BOM).strip(_BLANK)


def line_number(data: bytearray, offset: int) -> int:
    return (
        1
        + data.count(b"\n", 0, offset)
        + data.count(b"\r", 0, offset)
        - data.count(b"\r\n", 0, offset)
    )


def offset_of_line(data: bytearray, number: int) -> int:
    ending = next(islice(re.finditer(rb"\r\n?|\n", data), max(number - 2, 0), None), None)
    return ending.end() if ending else len(data)


class NotALog(ParlourError):
    """The file is plainly something else."""


def decode(line: bytes) -> object:
    try:
        return from_json(line)
    except ValueError as error:
        if line.startswith(_PICTURES):
            raise NotALog("this is a picture, not a Parlour log") from None
        raise ParlourError(_why_not_json(line, str(error))) from None


def _why_not_json(line: bytes, complaint: str) -> str:
    if 0 in line:
        return "this line holds NUL bytes, so it is not text"
    try:
        line.decode()
    except UnicodeDecodeError as error:
        if error.reason != "unexpected end of data":
            return "this line is not UTF-8 text; if the file is a log, save it as UTF-8"
    if "recursion" in complaint:
        return "this line is nested too deeply"
    if complaint.startswith(("EOF", "invalid unicode")):
        return "this line is cut short, so it is not valid JSON"
    return f"this line is not valid JSON ({complaint.replace('line 1 ', '')})"


def sound_length(data: bytearray) -> int:
    """The length without a torn tail: NUL bytes, or a last line that is unfinished JSON."""
    end = _length_without(data, len(data), _BLANK + b"\0")
    nul = data.find(0, end)
    end = len(data) if nul < 0 else nul
    start = max(data.rfind(b"\n", 0, end), data.rfind(b"\r", 0, end)) + 1
    last = _LINE.search(data, start, end)
    if last is None or end - last.start() > MAX_LINE or not _content(last):
        return end
    try:
        decode(_content(last))
    except ParlourError:
        return start
    return end


def _length_without(data: bytearray, end: int, tail: bytes) -> int:
    """As `len(data.rstrip(tail))`, without a copy of a large file."""
    while end:
        start = max(end - MAX_LINE, 0)
        if kept := len(data[start:end].rstrip(tail)):
            return start + kept
        end = start
    return 0


class Breach(NamedTuple):
    offset: int
    reason: str


def past_a_limit(data: bytearray, end: int) -> Breach | None:
    """The first breach of a limit. It is sought before any replay, so that refusal is quick."""
    if len(data) < 2 * MAX_ACTIONS and max(map(len, data.splitlines()), default=0) <= MAX_LINE:
        return None
    for count, line in enumerate(islice(_LINE.finditer(data, 0, end), MAX_ACTIONS + 2)):
        if line.end() - line.start() > MAX_LINE:
            return Breach(line.start(), "this line is longer than the limit of 64 KiB")
        if count > MAX_ACTIONS:
            reason = f"the log has more than the limit of {MAX_ACTIONS:,} actions"
            return Breach(line.start(), reason)
    return None
