"""Replays: the screen for one, the examples that come with Parlour, and the lessons."""

from collections.abc import Sequence
from functools import cache, partial

from parlour.core.match import Match
from parlour.core.text import counted, listed
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.playhead import playhead_for
from parlour.play.table import Table
from parlour.store.folders import bundled_replays
from parlour.store.log.reader import read_log
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Offer, Page
from parlour.tui.match.modes.branching import Branching
from parlour.tui.match.modes.replaying import Lesson, Replaying
from parlour.tui.match.modes.review import Reviewing
from parlour.tui.match.screen import MatchScreen
from parlour.tui.screens.places import talking


def replay_screen(
    account: Account, match: Match, table: Table | None, step: int, *, review: bool
) -> MatchScreen:
    head = playhead_for(account, match, table)
    head.go_to(step)
    replaying = Replaying(head)
    modes = replaying, Branching(head), Reviewing(replaying, at_once=review)
    return MatchScreen(head.match, *modes, *talking(account.presence))


@cache
def _bundled(name: str) -> Match:
    return read_log(bundled_replays()[name]).match


def offer_lessons(page: Page) -> None:
    def learn(match: Match) -> None:
        replaying = Replaying(playhead_for(page.parlour.account, match))
        page.app.push_screen(MatchScreen(replaying.head.match, replaying, Lesson(replaying)))

    lessons = (lesson for game in GAMES.values() for lesson in game.lessons)
    offers: list[Offer] = [
        (title, partial(page.parlour.run_blocking, partial(_bundled, name), learn))
        for title, name in lessons
    ]
    page.parlour.ask(
        "How to play", "Watch a few turns, each one explained. Then the seat is yours.", offers
    )


def examples() -> list[tuple[str, Match]]:
    lessons = {name for game in GAMES.values() for _, name in game.lessons}
    return [(name, _bundled(name)) for name in bundled_replays() if name not in lessons]


class ReplaysScreen(Listing):
    heading = "Replays"
    widths = (19, 10, 11)

    def __init__(self, replays: list[tuple[str, Match]]) -> None:
        super().__init__()
        self._replays = replays

    def length(self) -> int:
        return len(self._replays)

    def cells(self, row: int) -> Sequence[str]:
        name, match = self._replays[row]
        return (
            name,
            match.game.title,
            counted(match.state.round, "round"),
            listed(match.header.names),
        )

    def about(self, row: int) -> str:
        return self._replays[row][1].note(1)

    def choose(self, row: int) -> None:
        self.parlour.replay(self._replays[row][1])
