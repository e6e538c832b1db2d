"""From a file to a Match, checking every line against the rules."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from parlour.core.engine import Action, ActionLine, AnyEngine
from parlour.core.errors import ParlourError, unknown
from parlour.core.header import read_header
from parlour.core.match import NO_REMARK, Match, Remark
from parlour.core.text import printable, quoted
from parlour.core.validation import validated
from parlour.games import game_named
from parlour.store.files import as_utf8, read_at_most
from parlour.store.log import lines
from parlour.store.log.errors import BadLog

_SHORT_LINE = 200


class Reading(NamedTuple):
    match: Match
    warning: str | None
    """Says so if a torn tail was left out."""


def read_bytes(path: Path) -> bytearray:
    try:
        return read_at_most(path, lines.MAX_BYTES)
    except ParlourError as error:
        raise BadLog(path, 1, str(error)) from None


def read_log(path: Path) -> Reading:
    """Raises BadLog, and never changes the file."""
    return parse_log(read_bytes(path), path)


def salvage(damage: BadLog) -> Match:
    """The match as far as the line before the damage."""
    try:
        return parse_log(read_bytes(damage.path), damage.path, before_line=damage.line).match
    except BadLog as earlier:
        # A broken limit is reported before any line is replayed, so it can hide other damage.
        if earlier.has_header and earlier.line < damage.line:
            return salvage(earlier)
        raise


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pauses the garbage collector. Positions hold no cycles, and looking for some is slow."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def parse_log(raw: bytearray, path: Path, before_line: int | None = None) -> Reading:
    try:
        data = as_utf8(raw, lines.MAX_BYTES)
    except ParlourError as error:
        raise BadLog(path, 1, str(error)) from None
    end = (
        lines.sound_length(data) if before_line is None else lines.offset_of_line(data, before_line)
    )
    breach = lines.past_a_limit(data, end)
    match, offset = None, 0
    try:
        for offset, line in lines.lines_in(data, breach.offset if breach else end):  # noqa: B007
            if match is None:
                header = read_header(_first_line(line))
                match = Match(game_named(header.game), header)
            elif breach:
                break
            else:
                _replay(match, line)
        if breach:
            offset = breach.offset
            raise ParlourError(breach.reason)
        if match is None:
            offset = end if end < len(data) else 0
            torn_header = bytes(data[end : end + lines.MAX_LINE]).removeprefix(lines.BOM).strip()
            _first_line(torn_header.rstrip(b"\0") or torn_header)
            raise ParlourError("this is not a Parlour log")
    except ParlourError as error:
        raise BadLog(
            path, lines.line_number(data, offset), str(error), has_header=match is not None
        ) from None
    if end == len(data):
        return Reading(match, None)
    warning = (
        f"{path}:{lines.line_number(data, end)}: warning: the last line is torn, and was left out"
    )
    return Reading(match, printable(warning))


def _first_line(line: bytes) -> object:
    if not line:
        raise ParlourError("the file is empty, so it is not a Parlour log")
    if line in (b"{", b"["):
        raise ParlourError(
            "this is not a Parlour log, which has one whole JSON object on each line"
        )
    try:
        return lines.decode(line)
    except lines.NotALog:
        raise
    except ParlourError as error:
        raise ParlourError(f"no Parlour header: {error}") from None


def read_action_line(engine: AnyEngine, line: object) -> ActionLine:
    if not isinstance(line, dict) or "do" not in line:
        raise ParlourError('an action is a JSON object with a "do"')
    model = engine.lines.get(line["do"]) if isinstance(line["do"], str) else None
    if model is None:
        raise ParlourError(unknown("action", line["do"], engine.lines))
    return validated(model, line)


class _ParsedLine(NamedTuple):
    line: ActionLine
    action: Action
    remark: Remark


def _parse_line(engine: AnyEngine, text: bytes) -> _ParsedLine:
    line = read_action_line(engine, lines.decode(text))
    remark = Remark(line.note, line.by, line.model_extra or None)
    return _ParsedLine(line, line.action(), NO_REMARK if remark == NO_REMARK else remark)


_parse_short_line = lru_cache(maxsize=4096)(_parse_line)
"""A game has only some hundreds of short lines, so most of any log has been read before."""


def _replay(match: Match, text: bytes) -> None:
    parse = _parse_short_line if len(text) < _SHORT_LINE else _parse_line
    line, action, remark = parse(match.engine, text)
    state, event = match.engine.apply(match.state, action)
    line.check(event)
    if event.result is not None and line.scores not in (None, list(event.result.scores)):
        raise ParlourError(
            f"the line records the scores {quoted(line.scores)}, but they are {list(state.scores)}"
        )
    match.record(state, event, remark)
