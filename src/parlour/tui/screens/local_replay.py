"""A replay at this keyboard, from which a new match can be started."""

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.tui.local_app import LocalApp
from parlour.tui.screens.review import ReviewScreen


class LocalReplay(ReviewScreen):
    def __init__(self, match: Match, local: LocalApp, step: int = 0, *, review: bool = False) -> None:
        # A copy, since the bots may play on underneath.
        super().__init__(match if match.is_over else match.cut_short(match.step), step, review=review)
        self.local = local

    def commands(self) -> list[str]:
        return [*super().commands(), "play_from_here", "same_deals"]

    def run(self, command: str) -> None:
        if command == "same_deals":
            self.local.offer_same_deals(self.match)
        elif command != "play_from_here":
            super().run(command)
        elif self.judgement:
            self.local.offer_branch(self.match, self.judgement.start, "from just before this move")
        elif self.scene.view.winners:
            raise Refusal("The match is over here. Step back, and play from there.")
        else:
            self.local.offer_branch(self.match, self.step, "from here")

    def back(self) -> None:
        self.local.go_back()

    def offered(self) -> list[tuple[str, str]]:
        return [*super().offered(), ("play_from_here", "play from here")]
