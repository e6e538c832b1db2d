"""A saved match at a glance."""

from datetime import date, datetime
from pathlib import Path

from parlour.core.header import Seat
from parlour.core.match import Match
from parlour.core.text import listed, person
from parlour.core.validation import SafeText, Strict
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log


class Summary(Strict):
    game: str = ""
    id: SafeText | None = None
    seats: tuple[Seat, ...] = ()
    round: int = 0
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    is_branch: bool = False
    damage: tuple[int, SafeText] | None = None
    """The line at which the file does not open, and why."""

    @property
    def fault(self) -> str | None:
        return f"line {self.damage[0]}: {self.damage[1]}" if self.damage else None

    @property
    def is_unfinished(self) -> bool:
        return self.fault is None and not self.winners

    @property
    def title(self) -> str:
        return GAMES[self.game].title if self.game in GAMES else "Damaged"

    def voice(self, you: str | None = None) -> Voice:
        """Says "you" only of the person who is looking: a guest by login, and anyone else by name."""
        people = {
            person(seat.guest or seat.name): at
            for at, seat in enumerate(self.seats)
            if seat.bot is None
        }
        return Voice([seat.name for seat in self.seats], people.get(person(you or "")))

    def standings(self, you: str | None = None) -> str:
        """Such as "you 287, Mina 340"."""
        voice = self.voice(you)
        # A count of losses beside a name would read as a score to be proud of.
        show_scores = any(self.scores) and GAMES[self.game].engine.scorekeeping.points_are_good
        seats = (
            voice.whom(seat) + f" {score}" * show_scores for seat, score in enumerate(self.scores)
        )
        return ", ".join(seats) + " (branch)" * self.is_branch

    def progress(self, you: str | None = None) -> str:
        voice = self.voice(you)
        if len(self.winners) == 1:
            return voice.does(self.winners[0], "wins")
        if self.winners:
            first, *others = sorted(self.winners, key=lambda seat: seat != voice.you)
            return f"{listed([voice.who(first), *map(voice.whom, others)])} win"
        return f"round {self.round}" if self.round else "not dealt yet"


def summarise(path: Path) -> Summary:
    try:
        return summary_of(read_log(path).match)
    except BadLog as damage:
        return Summary(damage=(damage.line, damage.reason))


def summary_of(match: Match) -> Summary:
    header, state = match.header, match.state
    return Summary(
        game=header.game,
        id=header.id,
        seats=tuple(Seat(name=seat.name, bot=seat.bot, guest=seat.guest) for seat in header.seats),
        round=state.round,
        scores=state.scores,
        winners=state.winners,
        is_branch=header.origin is not None and header.origin.kind == "branch",
    )


def when(modified_ns: int, today: date | None = None) -> str:
    """Such as "today 19:05", "yesterday" or "3 March"."""
    try:
        moment = datetime.fromtimestamp(modified_ns / 1e9)
    except (OverflowError, ValueError, OSError):
        return "undated"
    today = today or date.today()
    days = (today - moment.date()).days
    if days == 0:
        return f"today {moment:%H:%M}"
    if 0 < days < 7:
        return "yesterday" if days == 1 else f"{moment:%A}"
    return f"{moment.day} {moment:%b}" + ("" if moment.year == today.year else f" {moment.year}")
