"""A saved match at a glance."""

from datetime import date, datetime
from pathlib import Path

from parlour.core.header import Seat
from parlour.core.match import Match, announce_winners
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
    fault: SafeText | None = None
    """Why the file does not open, if it does not."""

    @property
    def is_unfinished(self) -> bool:
        return self.fault is None and not self.winners

    @property
    def title(self) -> str:
        return GAMES[self.game].title if self.game in GAMES else "Damaged"

    def voice(self, guest: str | None = None) -> Voice:
        """Says "you" of the guest, or of the only person at the table."""
        mine = [at for at, seat in enumerate(self.seats) if seat.bot is None and guest in (None, seat.guest)]
        return Voice([seat.name for seat in self.seats], mine[0] if len(mine) == 1 else None)

    def standings(self, guest: str | None = None) -> str:
        """Such as "you 287, Mina 340"."""
        voice = self.voice(guest)
        # A count of losses beside a name would read as a score to be proud of.
        show_scores = any(self.scores) and GAMES[self.game].engine.scorekeeping.points_are_good
        seats = (voice.whom(seat) + f" {score}" * show_scores for seat, score in enumerate(self.scores))
        return ", ".join(seats) + " (branch)" * self.is_branch

    def progress(self, guest: str | None = None) -> str:
        if self.winners:
            return announce_winners(self.winners, self.voice(guest)).replace(" the match!", "")
        return f"round {self.round}" if self.round else "not dealt yet"


def summarise(path: Path) -> Summary:
    try:
        return summary_of(read_log(path).match)
    except BadLog as damage:
        return Summary(fault=f"line {damage.line}: {damage.reason}")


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
