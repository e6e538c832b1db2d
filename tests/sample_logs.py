"""Matches and logs for tests to start from."""

from pathlib import Path
from random import Random

from parlour.core.engine import Deal
from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.games import GAMES
from parlour.store.folders import bundled_replays
from parlour.store.log.lines import encode
from parlour.store.log.reader import parse_log, read_log

CASES = Path(__file__).parent / "cases"
NEARLY_WON = Path(__file__).with_name("nearly-won.jsonl")
NAMES = ("Ada", "Ben", "Cy", "Di", "Ed", "Flo", "Gil", "Hal")


def new_match(game="rummy", players=2, seed="holly", origin=None, **rules):
    return Match(
        GAMES[game],
        new_header(GAMES[game], [Seat(name=name) for name in NAMES[:players]], rules, seed, origin),
    )


def play_randomly(match, steps, seed=0):
    chance = Random(seed)
    while match.step < steps and not match.is_over:
        match.play(
            Deal() if match.state.to_act is None else chance.choice(match.engine.legal(match.state))
        )
    return match


def log_bytes(match):
    return b"".join(map(encode, match.lines()))


def write_log(path, match):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(log_bytes(match))
    return path


def parse(data):
    return parse_log(bytearray(data), Path("sample.jsonl"))


def case(name):
    return read_log(CASES / f"{name}.jsonl").match


def example(name):
    return read_log(bundled_replays()[name]).match


def nearly_won():
    """Learner wins by taking the 8♥, melding the eights and discarding the queen."""
    return read_log(NEARLY_WON).match
