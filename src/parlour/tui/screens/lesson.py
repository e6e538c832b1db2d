"""A short replay from the learner's own seat, which ends by handing that seat over."""

from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.play.seating import branch
from parlour.store.preferences.keys import EVERYWHERE, MATCH, commands_in
from parlour.tui.local_app import LocalApp
from parlour.tui.screens.replay import ReplayScreen

_LEARNER = 0


class Lesson(ReplayScreen):
    def __init__(self, match: Match, local: LocalApp) -> None:
        super().__init__(match, step=1)
        self.local = local

    def you(self) -> int | None:
        return _LEARNER

    def status(self) -> str:
        return "lesson"

    def commands(self) -> list[str]:
        return ["step_back", "step_on", "to_start", "to_end", "confirm", *commands_in(MATCH, EVERYWHERE)]

    def table_key(self, key: str) -> None:
        """A learner who tries the key that a note names gets the next step, and not a refusal."""
        self.run(self.keymap.command_for(key, self.commands()) or "step_on")

    def run(self, command: str) -> None:
        if command in ("confirm", "step_on") and self.step == self.match.step:
            name, seats = self.local.profile.settings.name, list(self.match.header.seats)
            if name not in self.match.header.names:
                seats[_LEARNER] = Seat(name=name)
            self.local.start(branch(self.match, self.step, seats))
        else:
            super().run("step_on" if command == "confirm" else command)

    def offered(self) -> list[tuple[str, str]]:
        onwards = "take the seat and play" if self.step == self.match.step else "next"
        return [("back", "leave"), ("step_back", "step"), ("confirm", onwards)]
