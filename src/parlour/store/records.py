"""Each person's record at each game, worked out from the saved logs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from parlour.core.engine import Deal, RoundResult
from parlour.core.header import Seat
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.match import Match
from parlour.core.text import person
from parlour.core.validation import Strict
from parlour.games import GAMES
from parlour.store.index import Index, Progress
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves

PRACTICE = ("branch", "same-deals")


@dataclass(frozen=True)
class HeadToHead:
    name: str
    won: int
    lost: int


@dataclass(frozen=True)
class Record:
    name: str
    game: str
    matches: int
    """Finished ones. Rounds count whether or not their match is finished."""
    matches_won: int
    rounds: int
    rounds_won: int
    has_points: bool
    """False for a game whose score is only a count of losses. Its two figures of points are then 0."""
    points_per_round: float
    best_round: int
    counts: dict[str, int]
    helped_moves: int
    head_to_head: list[HeadToHead]
    trend: list[float]
    """One figure for each finished match, oldest first."""
    trend_label: str
    helped_matches: int
    """Those in which they looked at hidden cards, and finished ones that were mostly played for them."""
    against_people: list[HeadToHead]
    against_bots: list[HeadToHead]
    """Named by level, where `head_to_head` has them by the names of their seats."""


class _Share(Strict):
    """One person's part in a match. A round or match that was mostly played for them is not theirs."""

    seat: int
    helped_moves: int
    own_rounds: tuple[RoundResult, ...]
    is_own_match: bool


class _Tally(Strict):
    """All that the records need of one log."""

    game: str = ""
    identity: str = ""
    seed: str = ""
    created: str = ""
    steps: int = 0
    is_practice: bool = False
    has_looked: bool = False
    seats: tuple[Seat, ...] = ()
    winners: tuple[int, ...] = ()
    people: tuple[_Share, ...] = ()


class _Sitting(NamedTuple):
    tally: _Tally
    share: _Share


def records(
    *folders: Saves, guest: str | None = None, progress: Progress | None = None
) -> list[Record]:
    """Most played first, without other guests if one is named. Branches, and deals seen before, are left out."""
    sittings: dict[tuple[str, str], list[_Sitting]] = defaultdict(list)
    seen = set()
    for tally in _distinct_matches(folders, progress):
        for share in tally.people:
            seat = tally.seats[share.seat]
            if guest is None or seat.guest in (None, guest):
                player = person(seat.name), tally.game
                if not tally.is_practice and (player, tally.seed) not in seen:
                    sittings[player].append(_Sitting(tally, share))
                seen.add((player, tally.seed))
    found = [
        each
        for each in map(_record, sittings.values())
        if each.rounds or each.helped_moves or each.helped_matches
    ]
    return sorted(
        found,
        key=lambda record: (-record.matches, -record.rounds, person(record.name), record.game),
    )


def figures(record: Record) -> list[tuple[str, str]]:
    """The record as labels and values, for every place that shows one."""
    points = [
        ("Points a round", f"{record.points_per_round:.1f}"),
        ("Best round", str(record.best_round)),
    ]
    has_levels = GAMES[record.game].has_levels
    rivals = [(each.name, each) for each in record.against_people]
    rivals += [
        (f"{each.name} bots" if has_levels else "bots", each) for each in record.against_bots
    ]
    return [
        ("Matches won", f"{record.matches_won:,} of {record.matches:,}"),
        ("Rounds won", f"{record.rounds_won:,} of {record.rounds:,}"),
        *points * record.has_points,
        *((heading, f"{count:,}") for heading, count in record.counts.items()),
        ("Moves by hint or stand-in", f"{record.helped_moves:,}"),
        *[("Matches with help", f"{record.helped_matches:,}")] * bool(record.helped_matches),
        *((f"Against {name}", f"{rival.won:,}–{rival.lost:,}") for name, rival in rivals),
    ]


def _distinct_matches(folders: Iterable[Saves], progress: Progress | None) -> list[_Tally]:
    """Oldest first, and only the longest copy of each."""
    longest: dict[str, _Tally] = {}
    for saves in folders:
        for _, tally in Index(saves.cache / "records.json", _Tally, _tally).each(
            saves.files()[::-1], progress
        ):
            if tally.game in GAMES and tally.steps > longest.get(tally.identity, _Tally()).steps:
                longest[tally.identity] = tally
    return sorted(longest.values(), key=lambda tally: (tally.created, tally.is_practice))


def _tally(path: Path) -> _Tally:
    try:
        match = read_log(path).match
    except BadLog:
        return _Tally()
    header = match.header
    extras = [
        header.model_extra,
        *(match.remark(step).unknown_keys for step in range(1, match.step + 1)),
    ]
    has_looked = any(keys and keys.get("looked") is True for keys in extras)
    return _Tally(
        game=header.game,
        identity=header.identity,
        seed=header.seed,
        created=header.created or "",
        steps=match.step,
        is_practice=header.origin is not None and header.origin.kind in PRACTICE,
        has_looked=has_looked,
        seats=tuple(Seat(name=seat.name, bot=seat.bot, guest=seat.guest) for seat in header.seats),
        winners=match.state.winners,
        people=tuple(_share(match, at) for at, seat in enumerate(header.seats) if seat.bot is None),
    )


def _share(match: Match, seat: int) -> _Share:
    moves: Counter[int] = Counter()
    helped: Counter[int] = Counter()
    for step, event in enumerate(match.events, 1):
        if event.seat == seat and type(event.action) is not Deal:
            moves[match.states[step].round] += 1
            helped[match.states[step].round] += match.remark(step).by is not None
    return _Share(
        seat=seat,
        helped_moves=helped.total(),
        own_rounds=tuple(
            result for at, result in enumerate(match.results, 1) if 2 * helped[at] <= moves[at]
        ),
        is_own_match=2 * helped.total() <= moves.total(),
    )


def _record(sittings: list[_Sitting]) -> Record:
    latest = sittings[-1]
    game = GAMES[latest.tally.game]
    keeping = game.engine.scorekeeping
    fair = [each for each in sittings if not each.tally.has_looked]
    finished = [each for each in fair if each.tally.winners and each.share.is_own_match]
    rounds = [(result, share.seat) for _, share in fair for result in share.own_rounds]
    points = [result.points[seat] for result, seat in rounds if keeping.points_are_good] or [0]
    return Record(
        name=latest.tally.seats[latest.share.seat].name,
        game=latest.tally.game,
        matches=len(finished),
        matches_won=sum(share.seat in tally.winners for tally, share in finished),
        rounds=len(rounds),
        rounds_won=sum(seat in result.winners for result, seat in rounds),
        has_points=keeping.points_are_good,
        points_per_round=fmean(points),
        best_round=max(points),
        counts={
            heading: sum(count(*each) for each in rounds)
            for heading, count in keeping.counts.items()
        },
        helped_moves=sum(share.helped_moves for _, share in sittings),
        head_to_head=_head_to_head(finished, lambda seat: seat.name),
        trend=[
            fmean([keeping.trend(result, share.seat) for result in share.own_rounds])
            for _, share in finished
        ],
        trend_label=keeping.trend_label,
        helped_matches=sum(bool(tally.has_looked or tally.winners) for tally, _ in sittings)
        - len(finished),
        against_people=_head_to_head(
            finished, lambda seat: None if seat.bot is not None else seat.name
        ),
        against_bots=_head_to_head(
            finished, lambda seat: seat.bot and (seat.bot if game.has_levels else DEFAULT_LEVEL)
        ),
    )


def _head_to_head(
    finished: list[_Sitting], called: Callable[[Seat], str | None]
) -> list[HeadToHead]:
    """Most met first. Seats that are called the same are one side, and a match counts when just one side won it."""
    spelling, outcomes = {}, defaultdict[str, list[int]](list)
    for tally, share in finished:
        has_won = defaultdict[str, bool](bool)
        for at, seat in enumerate(tally.seats):
            if at != share.seat and (name := called(seat)):
                spelling[person(name)] = name
                has_won[person(name)] |= at in tally.winners
        for side, won in has_won.items():
            outcomes[side].append((share.seat in tally.winners) - won)
    most_met = sorted(outcomes, key=lambda side: (-len(outcomes[side]), side))
    return [
        HeadToHead(spelling[side], outcomes[side].count(1), outcomes[side].count(-1))
        for side in most_met
    ]
