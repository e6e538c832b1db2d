"""The replays that come with Parlour."""

from collections.abc import Sequence

from parlour.core.text import counted, listed
from parlour.store.folders import bundled_replays
from parlour.store.log.reader import read_log
from parlour.tui.local_app import LocalApp
from parlour.tui.screens.listing import Listing

LESSON_PREFIX = "lesson-"


class ReplaysScreen(Listing):
    heading = "Replays"
    widths = (19, 10, 11)

    def __init__(self, local: LocalApp) -> None:
        super().__init__()
        self.local = local
        paths = bundled_replays().items()
        self._replays = [(name, read_log(path).match) for name, path in paths if not name.startswith(LESSON_PREFIX)]

    def length(self) -> int:
        return len(self._replays)

    def cells(self, row: int) -> Sequence[str]:
        name, match = self._replays[row]
        return name, match.game.title, counted(match.state.round, "round"), listed(match.header.names)

    def about(self, row: int) -> str:
        return self._replays[row][1].note(1)

    def choose(self, row: int) -> None:
        self.local.replay(self._replays[row][1])
