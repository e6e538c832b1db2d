"""A saved match at a glance: what every list of matches shows, and what the records add up."""

from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import Field

from parlour.core.engine import Deal
from parlour.core.header import Seat
from parlour.core.match import BY_HINT, Match
from parlour.core.text import listed, person
from parlour.core.validation import SafeText, Strict
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.ruleset import Ruleset, ruleset_of
from parlour.store.shares import Share, shares_of

if TYPE_CHECKING:
    from parlour.store.preferences.mixes import Mixes

PRACTICE = ("branch", "same-deals")
"""The origins of a match whose cards its players have seen before."""
_ROUTINE_PHASES = ("pair",)
"""A setting can make these moves for a person, and the log does not say when it did."""


class Damage(Strict):
    """Where a log stops making sense, and why."""

    line: int
    reason: SafeText


class Summary(Strict):
    """Where a match stands. For a log that does not open, only `damage` is set.

    Wherever a method takes `you`, that is the guest's login or the name of whoever is looking.
    """

    game: str = ""
    ruleset: Ruleset = Field(default_factory=Ruleset)
    id: SafeText | None = None
    created: str = ""
    """When the match began, as its header says it."""
    seats: tuple[Seat, ...] = ()
    step: int = 0
    round: int = 0
    scores: tuple[int, ...] = ()
    to_act: int | None = None
    """The seat that the match waits for. None between rounds, and once it is over."""
    turn_began: int = 0
    """The step since which it has waited for that seat."""
    last_mover: int | None = None
    """Who made the last move before that, if anyone has."""
    winners: tuple[int, ...] = ()
    """Empty until the match is over. After an early finish, those who led: nobody has won."""
    is_finished_early: bool = False
    has_person_moved: bool = False
    """Whether any person has chosen a move."""
    is_practice: bool = False
    damage: Damage | None = None

    @property
    def fault(self) -> str | None:
        if self.damage is None:
            return None
        return f"line {self.damage.line}: {self.damage.reason}"

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    @property
    def is_unfinished(self) -> bool:
        return self.damage is None and not self.is_over

    @property
    def is_untouched(self) -> bool:
        """Whether the match has only been opened, as a rematch may be by a stray key."""
        return self.is_unfinished and not self.has_person_moved

    @property
    def is_decided(self) -> bool:
        """Whether the match was played to its end, so that it was won and lost."""
        return self.is_over and not self.is_finished_early

    @property
    def title(self) -> str:
        """The game and its preset in a few words."""
        return self.title_among(None)

    def title_among(self, mixes: "Mixes | None") -> str:
        """The title, or the name of the mix that has the match's rules."""
        if self.game not in GAMES:
            return "Damaged"
        return self.ruleset.title(mixes)

    def seat_of(self, you: str | None) -> int | None:
        people = {
            person(seat.guest or seat.name): at
            for at, seat in enumerate(self.seats)
            if seat.bot is None
        }
        return people.get(person(you or ""))

    def waits_for(self, you: str | None) -> bool:
        """Whether it is this person's turn."""
        return self.to_act is not None and self.to_act == self.seat_of(you)

    def voice(self, you: str | None = None) -> Voice:
        """A voice that says "you" only of the person who is looking."""
        return Voice([seat.name for seat in self.seats], self.seat_of(you))

    def standings(self, you: str | None = None) -> str:
        """Such as "you 287, Mina 340"."""
        voice = self.voice(you)
        players = [voice.whom(seat) for seat in range(len(self.seats))]
        # A count of losses beside a name would read as a score to be proud of.
        if any(self.scores) and GAMES[self.game].engine.scorekeeping.points_are_good:
            players = [f"{name} {score}" for name, score in zip(players, self.scores, strict=True)]
        return ", ".join(players)

    def progress(self, you: str | None = None) -> str:
        """Such as "round 3", "Mina wins" or "finished early"."""
        if self.is_finished_early:
            return "finished early"
        if not self.is_over:
            return f"round {self.round}" if self.round else "not dealt yet"
        voice = self.voice(you)
        if len(self.winners) == 1:
            return voice.does(self.winners[0], "wins")
        first, *others = sorted(self.winners, key=lambda seat: seat != voice.you)
        return f"{listed([voice.who(first), *map(voice.whom, others)])} win"

    def waiting(self, you: str | None = None) -> str:
        """Such as "your turn" or "waiting for Mina". Empty unless the match is unfinished."""
        if not self.is_unfinished:
            return ""
        if self.to_act is None:
            return "waiting for the deal"
        if self.waits_for(you):
            return "your turn"
        return f"waiting for {self.seats[self.to_act].name}"


class LogSummary(Summary):
    """A summary, with the totals that take a walk through the whole log.

    Whatever is worked out from every log belongs here, so that each log is read only once.
    """

    identity: str = ""
    """The same for every copy of the match."""
    seed: str = ""
    has_looked: bool = False
    """Whether someone looked at hidden cards before the match was over."""
    shares: tuple[Share, ...] = ()


def summary_of(match: Match) -> Summary:
    """The summary of a match in memory. It takes no longer for a long match than a short one."""
    header = match.header
    state = match.state
    turn_began = _turn_began(match)
    return Summary(
        game=header.game,
        ruleset=ruleset_of(match),
        id=header.id,
        created=header.created or "",
        seats=tuple(Seat(name=seat.name, bot=seat.bot, guest=seat.guest) for seat in header.seats),
        step=match.step,
        round=state.round,
        scores=state.scores,
        to_act=state.to_act,
        turn_began=turn_began,
        last_mover=_last_mover(match, turn_began),
        winners=state.winners,
        is_finished_early=match.is_finished_early,
        has_person_moved=has_a_person_moved(match),
        is_practice=header.origin is not None and header.origin.kind in PRACTICE,
    )


def summarise(path: Path) -> LogSummary:
    """Reads a log. One that does not open gives a summary of its damage."""
    try:
        match = read_log(path).match
    except BadLog as bad:
        return LogSummary(damage=Damage(line=bad.line, reason=bad.reason))
    return LogSummary(
        **dict(summary_of(match)),
        identity=match.header.identity,
        seed=match.header.seed,
        has_looked=_has_looked(match),
        shares=shares_of(match),
    )


def has_a_person_moved(match: Match) -> bool:
    """Whether a person has chosen a move.

    Deals, routine moves, stand-ins' moves and those that a branch copied do not count.
    """
    if not match.people:
        return False
    origin = match.header.origin
    copied = max(origin.step or 0, 0) if origin and origin.kind == "branch" else 0
    return any(_is_a_persons_choice(match, step) for step in range(copied + 1, match.step + 1))


def _is_a_persons_choice(match: Match, step: int) -> bool:
    event = match.events[step - 1]
    return (
        match.header.seats[event.seat].bot is None
        and type(event.action) is not Deal
        and match.remark(step).by in (None, BY_HINT)
        and match.states[step - 1].phase not in _ROUTINE_PHASES
    )


def _turn_began(match: Match) -> int:
    seat = match.state.to_act
    step = match.step
    while seat is not None and match.states[step - 1].to_act == seat:
        step -= 1
    return step


def _last_mover(match: Match, step: int) -> int | None:
    """The seat that made the latest move up to that step. A deal or a finish is nobody's move."""
    for index in reversed(range(min(step, match.last_step_of_play))):
        event = match.events[index]
        if type(event.action) is not Deal:
            return event.seat
    return None


def _has_looked(match: Match) -> bool:
    extra_keys = [match.remark(step).unknown_keys for step in range(1, match.step + 1)]
    extra_keys.append(match.header.model_extra)
    return any(keys and keys.get("looked") is True for keys in extra_keys)


def when(modified_ns: int, today: date | None = None) -> str:
    """Such as "today 19:05", "yesterday" or "3 Mar"."""
    try:
        moment = datetime.fromtimestamp(modified_ns / 1e9)
    except (OverflowError, ValueError, OSError):
        return "undated"
    today = today or date.today()
    days_ago = (today - moment.date()).days
    if days_ago == 0:
        return f"today {moment:%H:%M}"
    if days_ago == 1:
        return "yesterday"
    if 1 < days_ago < 7:
        return f"{moment:%A}"
    day = f"{moment.day} {moment:%b}"
    return day if moment.year == today.year else f"{day} {moment.year}"
