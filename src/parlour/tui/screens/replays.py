"""Replays: the screen for one, the examples that come with Parlour, and the choice of lessons."""

from collections.abc import Mapping, Sequence
from functools import partial

from parlour.core.match import Match
from parlour.core.text import counted, listed
from parlour.play import lessons
from parlour.play.account import Account
from parlour.play.playhead import playhead_for
from parlour.play.table import Table
from parlour.store.ruleset import ruleset_of
from parlour.tui.export.saving import Exporting
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Page
from parlour.tui.match.modes.branching import Branching
from parlour.tui.match.modes.following import Following
from parlour.tui.match.modes.lesson import lesson_screen
from parlour.tui.match.modes.moments import FindingMoments
from parlour.tui.match.modes.picture_game import with_logged_pictures
from parlour.tui.match.modes.replaying import Replaying
from parlour.tui.match.modes.review import Reviewing
from parlour.tui.match.screen import MatchScreen
from parlour.tui.screens.places import talking


def replay_screen(
    account: Account, match: Match, table: Table | None, step: int, *, review: bool
) -> MatchScreen:
    """The screen that shows a log. A lesson's log is taught, however it was opened."""
    if table is None and (lesson := lessons.lesson_of(match)):
        return lesson_screen(lesson, *talking(account.presence))
    head = playhead_for(account, match, table)
    head.go_to(step)
    replaying = Replaying(head)
    reviewing = Reviewing(replaying, at_once=review)
    screen = MatchScreen(
        head.match,
        replaying,
        FindingMoments(replaying, reviewing.go_to_move),
        Branching(head),
        reviewing,
        Following(replaying),
        Exporting(),
        *talking(account.presence),
    )
    screen.adjust_scene = partial(with_logged_pictures, head.match)
    return screen


def offer_lessons(page: Page) -> None:
    """Asks which lesson to take, and opens it."""
    parlour = page.parlour

    def open_lesson(name: str) -> None:
        parlour.run_blocking(partial(lessons.bundled_match, name), parlour.replay)

    offers = [Offer(one.title, partial(open_lesson, one.name)) for one in lessons.lesson_titles()]
    message = "Play a prepared deal, with each move explained. A wrong move is taken back."
    parlour.ask("How to play", message, offers)


def examples() -> dict[str, Match]:
    return lessons.examples()


class ReplaysScreen(Listing):
    heading = "Replays"
    widths = (19, 16)

    def __init__(self, replays: Mapping[str, Match]) -> None:
        super().__init__()
        self._names = list(replays)
        self._matches = list(replays.values())
        self._titles = [ruleset_of(match).title() for match in self._matches]

    def length(self) -> int:
        return len(self._matches)

    def cells(self, row: int) -> Sequence[str]:
        match = self._matches[row]
        rounds = counted(match.state.round, "round")
        return self._names[row], self._titles[row], f"{listed(match.header.names)}, {rounds}"

    def about(self, row: int) -> str:
        return self._matches[row].note(1)

    def choose(self, row: int) -> None:
        self.parlour.replay(self._matches[row])
