"""Each person's record at each game, worked out from the saved logs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from parlour.core.engine import Deal, RoundResult
from parlour.core.match import Match
from parlour.core.validation import SafeText, Strict
from parlour.games import GAMES
from parlour.store.index import Index
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log
from parlour.store.saves import Saves

_PRACTICE = ("branch", "same-deals")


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
    names: tuple[SafeText, ...] = ()
    winners: tuple[int, ...] = ()
    people: tuple[_Share, ...] = ()


class _Sitting(NamedTuple):
    tally: _Tally
    share: _Share


def records(saves: Saves) -> list[Record]:
    """Most played first. Practice is left out: branches, and deals that the person has seen before."""
    sittings: dict[tuple[str, str], list[_Sitting]] = defaultdict(list)
    seen = set()
    for tally in _distinct_matches(saves):
        for share in tally.people:
            player = tally.names[share.seat].casefold(), tally.game
            if not tally.is_practice and (player, tally.seed) not in seen:
                sittings[player].append(_Sitting(tally, share))
            seen.add((player, tally.seed))
    found = [record for record in map(_record, sittings.values()) if record.rounds or record.helped_moves]
    return sorted(found, key=lambda record: (-record.matches, -record.rounds, record.name.casefold(), record.game))


def _distinct_matches(saves: Saves) -> list[_Tally]:
    """Oldest first, and only the longest copy of each."""
    index, files = Index(saves.cache / "records.json", _Tally, _tally), saves.files()
    longest: dict[str, _Tally] = {}
    for file in reversed(files):
        tally = index.get(file)
        if tally.game in GAMES and tally.steps > longest.get(tally.identity, _Tally()).steps:
            longest[tally.identity] = tally
    index.save(files)
    return sorted(longest.values(), key=lambda tally: tally.created)


def _tally(path: Path) -> _Tally:
    try:
        match = read_log(path).match
    except BadLog:
        return _Tally()
    header = match.header
    return _Tally(
        game=header.game,
        identity=header.id or repr((header.game, header.seed, header.created, header.names)),
        seed=header.seed,
        created=header.created or "",
        steps=match.step,
        is_practice=header.origin is not None and header.origin.kind in _PRACTICE,
        names=tuple(header.names),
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
        own_rounds=tuple(result for at, result in enumerate(match.results, 1) if 2 * helped[at] <= moves[at]),
        is_own_match=2 * helped.total() <= moves.total(),
    )


def _record(sittings: list[_Sitting]) -> Record:
    latest = sittings[-1]
    keeping = GAMES[latest.tally.game].engine.scorekeeping
    finished = [each for each in sittings if each.tally.winners and each.share.is_own_match]
    rounds = [(result, share.seat) for _, share in sittings for result in share.own_rounds]
    points = [result.points[seat] for result, seat in rounds if keeping.points_are_good] or [0]
    return Record(
        name=latest.tally.names[latest.share.seat],
        game=latest.tally.game,
        matches=len(finished),
        matches_won=sum(share.seat in tally.winners for tally, share in finished),
        rounds=len(rounds),
        rounds_won=sum(seat in result.winners for result, seat in rounds),
        has_points=keeping.points_are_good,
        points_per_round=fmean(points),
        best_round=max(points),
        counts={heading: sum(count(*each) for each in rounds) for heading, count in keeping.counts.items()},
        helped_moves=sum(share.helped_moves for _, share in sittings),
        head_to_head=_head_to_head(finished),
        trend=[fmean([keeping.trend(result, share.seat) for result in share.own_rounds]) for _, share in finished],
        trend_label=keeping.trend_label,
    )


def _head_to_head(finished: list[_Sitting]) -> list[HeadToHead]:
    """Most met first. A match counts between two players when just one of them won it."""
    spelling, outcomes = {}, defaultdict[str, list[int]](list)
    for name, outcome in _meetings(finished):
        spelling[name.casefold()] = name
        outcomes[name.casefold()].append(outcome)
    most_met = sorted(outcomes, key=lambda key: (-len(outcomes[key]), key))
    return [HeadToHead(spelling[key], outcomes[key].count(1), outcomes[key].count(-1)) for key in most_met]


def _meetings(finished: list[_Sitting]) -> Iterator[tuple[str, int]]:
    for tally, share in finished:
        for seat, name in enumerate(tally.names):
            if seat != share.seat:
                yield name, (share.seat in tally.winners) - (seat in tally.winners)
