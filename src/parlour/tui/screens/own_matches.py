"""Looks through a player's saved matches for Home, in a thread, and reports as it goes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import TYPE_CHECKING

from parlour.core.errors import ParlourError
from parlour.play.account import Account

if TYPE_CHECKING:
    from parlour.play.my_matches import MatchRow
    from parlour.store.saves import SavedMatch

_QUICKLY_READ = 3
"""So many logs can be read without saying so."""


@dataclass(frozen=True)
class Findings:
    """What a look through the saves has found so far."""

    rows: Sequence["MatchRow"] = ()
    """The unfinished matches. The first is the one to continue."""
    is_complete: bool = False
    progress: str = ""
    warning: str = ""
    puzzles_due: int = 0
    played_with_children: bool = False
    """Whether the latest match was a small child's."""

    @property
    def knows_what_to_continue(self) -> bool:
        """Logs are read newest first, so the first that a person has moved in settles it."""
        return self.is_complete or any(not row.summary.is_untouched for row in self.rows)


def look_through_saves(account: Account, tell: Callable[[Findings], None]) -> None:
    """Calls `tell` at the end, and along the way if there are many logs that are not cached."""
    from parlour.play.my_matches import own_rows

    unfinished: list[SavedMatch] = []
    found = Findings(puzzles_due=_puzzles_due(account))

    def report_progress(done: int, total: int) -> None:
        if done >= _QUICKLY_READ:
            progress = f"Reading saved matches: {done:,} of {total:,}"
            tell(replace(found, rows=own_rows(account, unfinished), progress=progress))

    has_seen_a_real_match = False
    for saved in account.saves.summaries(report_progress):
        summary = saved.summary
        if summary.is_unfinished:
            unfinished.append(saved)
            has_seen_a_real_match = has_seen_a_real_match or not summary.is_untouched
        elif summary.fault and not has_seen_a_real_match:
            # It is newer than the match under Continue, so it may be the one that they want.
            found = replace(found, warning="A file is damaged. See Saved matches.")
    rows = own_rows(account, unfinished)
    with_children = _last_chose_a_childrens_game(account)
    tell(replace(found, rows=rows, is_complete=True, played_with_children=with_children))


def _puzzles_due(account: Account) -> int:
    from parlour.play.practice import puzzles_due
    from parlour.play.progress import Pupil

    with suppress(ParlourError):  # The puzzles' own screen says what is wrong with their file.
        return puzzles_due(Pupil.of(account), date.today())
    return 0


def _last_chose_a_childrens_game(account: Account) -> bool:
    def saved_at(name: str) -> float:
        with suppress(OSError):
            return (account.folder / name).stat().st_mtime
        return 0

    return saved_at("last-childrens-game.json") > saved_at("last-game.json")
