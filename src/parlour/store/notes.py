"""What belongs with a match and is not a move: talk, private notes, bookmarks, who agreed to what.

A log holds only actions, so all of this lives in one small JSON file in `.notes/` beside it. The
file is named after the match's identity, so it still applies when the log is renamed or copied.
docs/by-turns.md describes the format.
"""

import json
import unicodedata
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from parlour.core.cards import Card, code, parse_card
from parlour.core.errors import ParlourError, Refusal
from parlour.core.match import Match
from parlour.core.text import has_controls, printable
from parlour.core.validation import SafeText
from parlour.store.files import cause, make_folder, write_whole
from parlour.store.log.errors import NotSaved
from parlour.store.talk import Said

if TYPE_CHECKING:
    from pydantic import TypeAdapter

    from parlour.store.summary import LogSummary

VERSION = 2
"""Release 1.1 wrote no version, which counts as 1."""
REMARKS_KEPT = 200
LONGEST_NOTE = 300
MOST_BOOKMARKS = 200
_LOCK_SECONDS = 5
_LATEST_TIME = 1e11
_FROM_A_NEWER_PARLOUR = "This match's notes are from a newer Parlour, so they are left alone."


class TableKind(StrEnum):
    TONIGHT = "tonight"
    """Any player may ask a bot to stand in for someone who holds the table up."""
    BY_TURNS = "by-turns"
    """No bot plays a person's cards unless that person has allowed it."""


@dataclass
class PlayerNotes:
    """What is kept for one person at a match."""

    note: SafeText = ""
    """Shown to nobody else."""
    seen_step: int = 0
    read_remark: int = 0
    """The number of the last remark that they have read."""
    allows_stand_in: bool = False
    invited_by: SafeText | None = None
    """The name of whoever invited them, until they answer."""
    wants_to_finish: bool = False
    missed_the_end: bool = False
    notified_turn: int | None = None
    """The turn, by the step at which it began, that they were last notified of."""


@dataclass
class _Stored:
    """The file's content. The first three fields are release 1.1's."""

    looked: bool = False
    left_by: list[str] = field(default_factory=list)
    orders: dict[int, list[str]] = field(default_factory=dict)
    version: int = VERSION
    kind: TableKind = TableKind.TONIGHT
    players: dict[str, PlayerNotes] = field(default_factory=dict)
    talk: list[Said] = field(default_factory=list)
    bookmarks: dict[int, SafeText] = field(default_factory=dict)


@dataclass
class _Versioned:
    version: int = 1


class _NewerVersion(ValueError):
    pass


class HasFolder(Protocol):
    """The `Saves` that a match's notes are kept in."""

    folder: Path


Snapshot = dict[str, Any]


class Notes:
    """The notes of one match. Change the attributes, and then call `save`."""

    def __init__(self, saves: HasFolder, match: Match | str) -> None:
        """Reads the notes of a match, which may be given by its identity."""
        identity = match if isinstance(match, str) else match.header.identity
        self.path = saves.folder / ".notes" / f"{sha256(identity.encode()).hexdigest()[:24]}.json"
        self.problem: str | None = None
        """Why the file could not be read, if it could not."""
        try:
            stored = _parse(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            stored = _Stored()
        except (OSError, ValueError) as error:
            self.problem = _why_unreadable(error)
            # Nobody's consent is known any more, so no stand-in may play.
            stored = _Stored(kind=TableKind.BY_TURNS)

        self.has_looked = stored.looked
        """Whether the player has seen hidden cards. Every later line of the log records that."""
        self.orders: dict[int, list[Card]] = {
            seat: [parse_card(text) for text in hand] for seat, hand in stored.orders.items()
        }
        """The hands that their players arranged themselves, by seat."""
        self.left_by = set(stored.left_by)
        """The guests who have given up a seat for good."""
        self.kind = stored.kind
        self.players = stored.players
        self.talk = deque(stored.talk, maxlen=REMARKS_KEPT)
        self.bookmarks: dict[int, str] = stored.bookmarks
        """The comment on each bookmarked step, which may be empty."""
        self._last_saved = _as_json(_Stored()) if self.problem else self.snapshot()

    @classmethod
    def of_summary(cls, saves: HasFolder, summary: "LogSummary") -> "Notes":
        """The notes of a saved match, without reading its log."""
        return cls(saves, summary.identity)

    def delete(self) -> None:
        """Removes the file of a match that has been deleted. One left behind does no harm."""
        with suppress(OSError):
            self.path.unlink()

    def of(self, player: str) -> PlayerNotes:
        """The part for one person: a guest's login, or `seat N` in a match at one keyboard."""
        if player not in self.players:
            self.players[player] = PlayerNotes()
        return self.players[player]

    def unread_by(self, login: str) -> list[Said]:
        """What the others have said since this guest last read the talk."""
        read = self.of(login).read_remark
        return [said for said in self.talk if said.number > read and said.login != login]

    def read_given_up(self, log: Path) -> None:
        """Adds the guests whom release 1.0 listed in a `.given-up` file beside the log."""
        with suppress(OSError, ValueError):
            self.left_by.update(log.with_suffix(".given-up").read_text("utf-8").split())

    def set_bookmark(self, step: int, comment: str = "") -> None:
        """Adds a bookmark or changes its comment. Raises a Refusal."""
        if step not in self.bookmarks and len(self.bookmarks) >= MOST_BOOKMARKS:
            raise Refusal(f"A match holds at most {MOST_BOOKMARKS} bookmarks. Remove one first.")
        self.bookmarks[step] = one_line(comment, LONGEST_NOTE)

    def remove_bookmark(self, step: int) -> None:
        self.bookmarks.pop(step, None)

    def drop_what_play_needed(self) -> None:
        """Forgets what is of no use once the match is over. Its log records any look."""
        self.has_looked = False
        self.orders.clear()

    def snapshot(self) -> Snapshot:
        """The notes as they are now, for `save` to write from another thread."""
        blank = PlayerNotes()
        return _as_json(
            _Stored(
                looked=self.has_looked,
                left_by=sorted(self.left_by),
                orders={seat: list(map(code, hand)) for seat, hand in dict(self.orders).items()},
                kind=self.kind,
                players={who: own for who, own in dict(self.players).items() if own != blank},
                talk=list(self.talk),
                bookmarks=dict(self.bookmarks),
            )
        )

    def save(self, snapshot: Snapshot | None = None) -> None:
        """Writes what has changed since the last save, or raises NotSaved.

        Whatever another copy of Parlour has written meanwhile is kept.
        """
        snapshot = snapshot or self.snapshot()
        if snapshot == self._last_saved:
            return
        from filelock import FileLock  # Slow to import, and most matches never have notes.

        try:
            make_folder(self.path.parent, 0o700)
            with FileLock(self.path.with_name("lock"), timeout=_LOCK_SECONDS, mode=0o600):
                self._write(_merged(self._last_saved, snapshot, self._on_disk()))
        except OSError as error:
            raise NotSaved(f"The match's notes could not be saved: {cause(error)}.") from None
        self._last_saved = snapshot
        self.problem = None

    def _on_disk(self) -> Snapshot:
        """What the file holds now. A damaged file is set aside, so that it can still be mended."""
        try:
            data = self.path.read_bytes()
            _parse(data)
        except FileNotFoundError:
            return {}
        except _NewerVersion:
            raise NotSaved(_FROM_A_NEWER_PARLOUR) from None
        except ValueError:
            self.path.replace(self.path.with_suffix(".damaged"))
            return {}
        return dict(json.loads(data))

    def _write(self, content: Snapshot) -> None:
        content["version"] = VERSION
        if content == _as_json(_Stored()):
            self.path.unlink(missing_ok=True)
        else:
            write_whole(self.path, json.dumps(content).encode(), replace=True, mode=0o600)


def one_line(text: str, longest: int) -> str:
    """Typed text as one harmless line, or a Refusal if it is too long."""
    line = printable(unicodedata.normalize("NFC", " ".join(text.split())))
    if len(line) > longest:
        raise Refusal(f"That is too long: the most is {longest} characters.")
    return line


def _why_unreadable(error: Exception) -> str:
    if isinstance(error, _NewerVersion):
        return _FROM_A_NEWER_PARLOUR
    reason = cause(error) if isinstance(error, OSError) else "the file is damaged"
    return f"The talk and notes of this match could not be read: {reason}."


@cache
def _adapter(model: type[Any]) -> "TypeAdapter[Any]":
    from pydantic import TypeAdapter  # Slow to import, and most matches never have notes.

    return TypeAdapter(model)


def _parse(data: bytes) -> _Stored:
    """Raises a ValueError."""
    if _adapter(_Versioned).validate_json(data, strict=True).version > VERSION:
        raise _NewerVersion
    stored: _Stored = _adapter(_Stored).validate_json(data, strict=True)
    for said in stored.talk:
        if has_controls(said.name + said.text) or not 0 <= said.at < _LATEST_TIME:
            raise ValueError("a remark holds a control character, or has no proper time")
    try:
        for hand in stored.orders.values():
            for text in hand:
                parse_card(text)
    except ParlourError as error:
        raise ValueError(str(error)) from None
    return stored


def _as_json(stored: _Stored) -> Snapshot:
    """Does not use pydantic, whose first use would slow down the start of every match."""
    return {
        **vars(stored),
        "orders": {str(seat): hand for seat, hand in stored.orders.items()},
        "players": {who: dict(vars(own)) for who, own in stored.players.items()},
        "talk": [vars(said) for said in stored.talk],
        "bookmarks": {str(step): comment for step, comment in stored.bookmarks.items()},
    }


def _merged(before: Snapshot, mine: Snapshot, theirs: Snapshot) -> Snapshot:
    """`theirs`, with the changes that lead from `before` to `mine`."""
    if not theirs:
        return dict(mine)
    merged = {key: value for key, value in theirs.items() if key in mine or key not in before}
    for key, value in mine.items():
        if isinstance(value, dict) and isinstance(theirs.get(key), dict):
            merged[key] = _merged(before.get(key, {}), value, theirs[key])
        elif key not in before or value != before[key]:
            merged[key] = value
    return merged
