"""Builds the simulator in simulator/, and gathers its examples. It needs a C compiler."""

import ctypes
import subprocess
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network  # isort: skip

import numpy as np
from numpy.typing import NDArray

from benchmarks.playing import play_match
from parlour.core.cards import JOKERS
from parlour.games.rummy.bots.generalist.endings import endings
from parlour.games.rummy.bots.generalist.features import describe
from parlour.games.rummy.bots.generalist.rivals import rivals_of
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import MeldRules
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

COMPANY = ("learner", "cautious", "steady", "eager")
"""Who can fill the seats beside the learner, in the order of the simulator's enum."""
EXTRA_COLUMNS = 7
"""The numbers of an example that follow its features."""
_MOST_EXAMPLES_A_ROUND = 1800
_SOURCE = Path(__file__).with_name("simulator") / "rounds.c"


class TrainingTable(NamedTuple):
    players: int
    rules: RummyRules
    company: str


class Simulator:
    def __init__(self, widths: Sequence[int]) -> None:
        self._features, first, second, _ = widths
        flags = ["-O3", "-march=native", "-ffast-math", "-fPIC", f"-DPOINT_SCALE={POINT_SCALE}f"]
        flags += [f"-DFEATURES={self._features}", f"-DFIRST={first}", f"-DSECOND={second}"]
        with TemporaryDirectory() as folder:
            # Linking apart keeps -ffast-math from changing how the whole process rounds.
            subprocess.run(["cc", *flags, "-c", _SOURCE, "-o", "it.o"], cwd=folder, check=True)
            subprocess.run(["cc", "-shared", "it.o", "-lm", "-o", "it.so"], cwd=folder, check=True)
            self._library = ctypes.CDLL(f"{folder}/it.so")
        self._library.prepare_tables()

    def check_features(self, table: TrainingTable, seed: str) -> None:
        """Raises AssertionError if the features in C differ from the product's at this table."""
        self._fill("rules", _rules_struct(table.rules))
        rules = table.rules.model_dump()
        match = play_match(["easy"] * table.players, seed, rules, most_rounds=1)
        for step, state in enumerate(match.states):
            view = cast(RummyView, match.view(state.to_act, step))
            if state.to_act is not None and not view.laid_this_turn and view.must_lay is None:
                self._check_view(view)

    def _check_view(self, view: RummyView) -> None:
        plain = [
            ending
            for ending in endings(view)
            if ending.is_blind or not (ending.laid.draw or ending.laid.lay.actions)
        ]
        if not plain:
            return
        position = _round_struct(view)
        melds = _melds_struct(view)
        wanted = describe(view, rivals_of(view), plain, self._features)
        found = np.zeros_like(wanted)
        for ending, row in zip(plain, found, strict=True):
            discard = ctypes.c_int64(ending.discard)
            self._library.describe_plainly(
                _pointer(position), _pointer(melds), discard, _pointer(row)
            )
        np.testing.assert_allclose(found, wanted, rtol=2e-3, atol=2e-3)

    def gather(
        self,
        network: Network,
        tables: Iterable[TrainingTable],
        count: int,
        daring: float,
        chance: Random,
        leads: dict[str, list[float]],
    ) -> Floats:
        """Plays a round at each table until there are `count` examples, and adds to `leads`."""
        layers = [array.ravel() for array in network.layers]
        self._fill("net", np.concatenate(layers, dtype=np.float32))
        shape = (count + _MOST_EXAMPLES_A_ROUND, self._features + EXTRA_COLUMNS)
        found = np.zeros(shape, np.float32)
        filled = 0
        lead = ctypes.c_double()
        for table in tables:
            self._fill("rules", _rules_struct(table.rules))
            filled += self._library.play_round(
                ctypes.c_int64(table.players),
                ctypes.c_int64(COMPANY.index(table.company)),
                ctypes.c_int64(chance.getrandbits(32)),
                ctypes.c_double(daring),
                _pointer(found[filled:]),
                ctypes.byref(lead),
            )
            if table.company != "learner":
                size = "one" if table.players == 2 else "several"
                leads.setdefault(f"{size} {table.company}", []).append(lead.value)
            if filled >= count:
                break
        return found[:filled]

    def _fill(self, name: str, array: NDArray[Any]) -> None:
        variable = ctypes.c_char.in_dll(self._library, name)
        ctypes.memmove(ctypes.addressof(variable), _pointer(array), array.nbytes)


def _padded(values: Iterable[int], size: int) -> list[int]:
    return [*values, *[0] * size][:size]


def _pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


def _rules_struct(rules: RummyRules) -> NDArray[np.int64]:
    switches = [
        rules.long_runs,
        rules.throw_back,
        rules.reshuffle,
        rules.jokers,
        rules.joker_swap,
        rules.deep_draw,
        rules.meld_first,
        rules.last_discard,
        ("low", "high", "round").index(rules.aces),
        rules.empty_stock == "end",
        rules.scoring == "melds",
        rules.values == "fives",
        rules.hand_size,
    ]
    return np.concatenate([switches, _melding_struct(rules.melding)], dtype=np.int64)


@cache
def _melding_struct(melding: MeldRules) -> NDArray[np.int64]:
    return np.array([melding.low_ace, *melding.worth, len(melding.trios), *melding.trios], np.int64)


def _round_struct(view: RummyView) -> NDArray[np.int64]:
    """Only the size of another seat's hand is read, so any cards will do for it."""
    memory = remember(view)
    hands = [(1 << size) - 1 for size in view.hand_sizes]
    hands[seat_of(view)] = view.hand
    fields = [len(hands), seat_of(view), view.stock_size, len(view.discards), len(view.melds)]
    fields += [view.idle_turns, len(view.history), memory.stock is not None]
    for by_seat in (hands, view.laid, memory.held, (), map(len, memory.thrown)):
        fields += _padded(by_seat, 6)
    latest_thrown = [card for thrown in memory.thrown for card in _padded(thrown[::-1], 6)]
    fields += _padded(latest_thrown, 36)
    fields += _padded(view.discards, 54)
    fields += _padded(reversed(memory.stock or ()), 54)
    return np.array(fields, np.int64)


def _melds_struct(view: RummyView) -> NDArray[np.int64]:
    rows = [
        [meld.cards, meld.faces, *[dict(meld.stands_for).get(joker, 0) for joker in JOKERS]]
        for meld in view.melds
    ]
    return np.array(rows, np.int64)
