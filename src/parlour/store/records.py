"""Each person's record at each game and each of its presets, worked out from the saved logs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from parlour.core.engine import Json
from parlour.core.header import Seat
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.text import person
from parlour.games import GAMES
from parlour.store.index import Progress
from parlour.store.ruleset import Ruleset
from parlour.store.saves import SavedMatch, Saves
from parlour.store.shares import Share
from parlour.store.summary import LogSummary

if TYPE_CHECKING:
    from parlour.store.preferences.mixes import Mixes


class Figure(NamedTuple):
    """One line of a record, as it is shown."""

    label: str
    value: str


@dataclass(frozen=True)
class HeadToHead:
    name: str
    won: int
    lost: int


@dataclass(frozen=True)
class Record:
    """One person's results. The fields are the keys of `parlour stats --json`."""

    name: str
    game: str
    matches: int
    """Those that were played to their end. Rounds count whatever became of their match."""
    matches_won: int
    rounds: int
    rounds_won: int
    has_points: bool
    """False where the score is only a count of losses. The two figures of points are then 0."""
    points_per_round: float
    best_round: int
    counts: dict[str, int]
    helped_moves: int
    head_to_head: list[HeadToHead]
    trend: list[float]
    """One figure for each of the `matches`, oldest first."""
    trend_label: str
    helped_matches: int
    """Those with a look at hidden cards, and finished ones that were mostly played for them."""
    against_people: list[HeadToHead]
    against_bots: list[HeadToHead]
    """Named by level, where `head_to_head` has them by the names of their seats."""
    finished_early: int
    """Matches that were ended by agreement, and so were neither won nor lost."""


class PresetRecord(NamedTuple):
    """A record at one preset or mix. Points under different rules cannot be compared."""

    ruleset: Ruleset
    record: Record

    def as_json(self, mixes: "Mixes") -> Json:
        return {
            "preset": self.ruleset.preset,
            "title": self.ruleset.title(mixes),
            "rules": self.ruleset.changes,
            **asdict(self.record),
        }


class Appearance(NamedTuple):
    """One person in one match that counts."""

    saved: SavedMatch
    share: Share

    @property
    def summary(self) -> LogSummary:
        return self.saved.summary

    @property
    def name(self) -> str:
        return self.summary.seats[self.share.seat].name

    @property
    def has_won(self) -> bool:
        return self.share.seat in self.summary.winners


def appearances(
    *folders: Saves, guest: str | None = None, progress: Progress | None = None
) -> list[Appearance]:
    """Each person's part in each match, oldest first, without other guests' if one is named.

    Practice is left out, and so is a match whose deals that person has been dealt before.
    """
    found = []
    deals_seen = set()
    for saved in _distinct_matches(folders, progress):
        summary = saved.summary
        for share in summary.shares:
            seat = summary.seats[share.seat]
            if guest is not None and seat.guest not in (None, guest):
                continue
            deals = (person(seat.name), summary.game, summary.seed)
            if not summary.is_practice and deals not in deals_seen:
                found.append(Appearance(saved, share))
            deals_seen.add(deals)
    return found


def records(
    *folders: Saves, guest: str | None = None, progress: Progress | None = None
) -> list[Record]:
    """One record for each person at each game, over all its presets. Most played first."""
    return by_game(appearances(*folders, guest=guest, progress=progress))


def by_game(played: Iterable[Appearance]) -> list[Record]:
    """One record for each person at each game. Most played first."""
    found = [_record(group) for group in _grouped(played, lambda ruleset: ruleset.game)]
    return sorted(filter(_has_figures, found), key=_most_played)


def by_preset(played: Iterable[Appearance]) -> list[PresetRecord]:
    """One record for each person at each preset or mix. Most played first."""
    groups = _grouped(played, lambda ruleset: f"{ruleset.game} {ruleset.key}")
    found = [PresetRecord(group[-1].summary.ruleset, _record(group)) for group in groups]
    worth_showing = [one for one in found if _has_figures(one.record)]
    return sorted(worth_showing, key=lambda one: _most_played(one.record))


def figures(record: Record) -> list[Figure]:
    """The record as labels and values, for every place that shows one."""
    shown = [
        Figure("Matches won", f"{record.matches_won:,} of {record.matches:,}"),
        Figure("Rounds won", f"{record.rounds_won:,} of {record.rounds:,}"),
    ]
    if record.has_points:
        shown.append(Figure("Points a round", f"{record.points_per_round:.1f}"))
        shown.append(Figure("Best round", str(record.best_round)))
    shown += [Figure(heading, f"{count:,}") for heading, count in record.counts.items()]
    shown.append(Figure("Moves by hint or stand-in", f"{record.helped_moves:,}"))
    if record.helped_matches:
        shown.append(Figure("Matches with help", f"{record.helped_matches:,}"))
    if record.finished_early:
        shown.append(Figure("Matches finished early", f"{record.finished_early:,}"))
    shown += [_rivalry(rival.name, rival) for rival in record.against_people]
    for rival in record.against_bots:
        name = f"{rival.name} bots" if GAMES[record.game].has_levels else "bots"
        shown.append(_rivalry(name, rival))
    return shown


def _rivalry(name: str, rival: HeadToHead) -> Figure:
    return Figure(f"Against {name}", f"{rival.won:,}–{rival.lost:,}")


def _distinct_matches(folders: Iterable[Saves], progress: Progress | None) -> list[SavedMatch]:
    """The longest copy of each match, oldest first."""
    longest: dict[str, SavedMatch] = {}
    for saves in folders:
        oldest_first = reversed(list(saves.summaries(progress)))
        for saved in oldest_first:
            summary = saved.summary
            if summary.game not in GAMES or summary.step == 0:
                continue
            other = longest.get(summary.identity)
            if other is None or summary.step > other.summary.step:
                longest[summary.identity] = saved
    return sorted(longest.values(), key=lambda one: (one.summary.created, one.summary.is_practice))


def _grouped(
    played: Iterable[Appearance], kind_of: Callable[[Ruleset], str]
) -> Iterator[list[Appearance]]:
    """The appearances of each person at each kind of match."""
    groups = defaultdict(list)
    for one in played:
        groups[person(one.name), kind_of(one.summary.ruleset)].append(one)
    return iter(groups.values())


def _has_figures(record: Record) -> bool:
    return bool(record.rounds or record.helped_moves or record.helped_matches)


def _most_played(record: Record) -> tuple[int, int, str, str]:
    """A sort key."""
    return -record.matches, -record.rounds, person(record.name), record.game


def _record(played: list[Appearance]) -> Record:
    latest = played[-1]
    game = GAMES[latest.summary.game]
    keeping = game.engine.scorekeeping
    fair = [one for one in played if not one.summary.has_looked]
    decided = [one for one in fair if one.summary.is_decided and one.share.is_own_match]
    helped = [one for one in played if _was_helped(one)]
    round_points = [points for one in fair for points in one.share.points]
    has_points_to_show = keeping.points_are_good and bool(round_points)

    def level_of(seat: Seat) -> str | None:
        if seat.bot is None or game.has_levels:
            return seat.bot
        return DEFAULT_LEVEL

    return Record(
        name=latest.name,
        game=game.name,
        matches=len(decided),
        matches_won=len([one for one in decided if one.has_won]),
        rounds=len(round_points),
        rounds_won=sum(one.share.rounds_won for one in fair),
        has_points=keeping.points_are_good,
        points_per_round=fmean(round_points) if has_points_to_show else 0.0,
        best_round=max(round_points) if has_points_to_show else 0,
        counts=_counts(fair, keeping.counts),
        helped_moves=sum(one.share.helped_moves for one in played),
        head_to_head=_head_to_head(decided, lambda seat: seat.name),
        trend=[one.share.trend for one in decided if one.share.trend is not None],
        trend_label=keeping.trend_label,
        helped_matches=len(helped),
        against_people=_head_to_head(decided, lambda seat: seat.name if seat.bot is None else None),
        against_bots=_head_to_head(decided, level_of),
        finished_early=len([one for one in fair if one.summary.is_finished_early]),
    )


def _was_helped(one: Appearance) -> bool:
    return one.summary.has_looked or (one.summary.is_decided and not one.share.is_own_match)


def _counts(played: list[Appearance], headings: Iterable[str]) -> dict[str, int]:
    totals = Counter(dict.fromkeys(headings, 0))
    for one in played:
        totals.update(one.share.counts)
    return dict(totals)


def _head_to_head(
    decided: list[Appearance], side_of: Callable[[Seat], str | None]
) -> list[HeadToHead]:
    """The matches won and lost against each side, the most met first.

    Seats to which `side_of` gives one name are one side. A match counts if just one of the two
    won it.
    """
    spelling: dict[str, str] = {}
    met: Counter[str] = Counter()
    won: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    for one in decided:
        sides = set()
        winning_sides = set()
        for at, seat in enumerate(one.summary.seats):
            name = side_of(seat)
            if at == one.share.seat or not name:
                continue
            spelling[person(name)] = name
            sides.add(person(name))
            if at in one.summary.winners:
                winning_sides.add(person(name))
        met.update(sides)
        if one.has_won:
            won.update(sides - winning_sides)
        else:
            lost.update(winning_sides)
    most_met = sorted(met, key=lambda side: (-met[side], side))
    return [HeadToHead(spelling[side], won[side], lost[side]) for side in most_met]
