"""One person's bookmarks in one match. They are kept in its notes, and never in its log."""

from parlour.core.match import Match
from parlour.store.log.errors import NotSaved
from parlour.store.notes import Notes
from parlour.store.saves import Saves


class Bookmarks:
    """Making one reads a file, and each change writes it."""

    def __init__(self, saves: Saves, match: Match) -> None:
        self._notes = Notes(saves, match)
        self._last_step = match.step

    @property
    def comments(self) -> dict[int, str]:
        """The comment on each bookmarked step, in order. A comment may be empty."""
        # A longer copy of the match shares these notes.
        stored = sorted(self._notes.bookmarks.items())
        return {step: comment for step, comment in stored if 0 <= step <= self._last_step}

    @property
    def problem(self) -> str | None:
        """Why the stored bookmarks could not be read, if they could not."""
        return self._notes.problem

    def put(self, step: int, comment: str) -> None:
        """Adds a bookmark or changes its comment. Raises a Refusal or NotSaved."""
        before = dict(self._notes.bookmarks)
        self._notes.set_bookmark(step, comment)
        self._save_or_go_back_to(before)

    def remove(self, step: int) -> None:
        """Raises NotSaved."""
        before = dict(self._notes.bookmarks)
        self._notes.remove_bookmark(step)
        self._save_or_go_back_to(before)

    def _save_or_go_back_to(self, before: dict[int, str]) -> None:
        try:
            self._notes.save()
        except NotSaved:
            self._notes.bookmarks = before
            raise
