"""Builds five_hundred.c, hands it the engine's tables of melds, and gathers its examples. Needs a C compiler."""

import ctypes
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, cast

from parlour.games.rummy.bots.network import POINT_SCALE, Floats, Network  # isort: skip

import numpy as np
from numpy.typing import NDArray

from benchmarks.playing import RUMMY, play_match
from parlour.core.cards import ALL_CARDS, DECK, card_set, members
from parlour.games.rummy.bots.house.endings import endings
from parlour.games.rummy.bots.house.features import FEATURES, describe, rivals_of
from parlour.games.rummy.bots.turn import seat_of
from parlour.games.rummy.rules.house_rules import USUAL_HAND, RummyRules
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

RULES = RUMMY.presets["five-hundred"].sets(2)
COMPANY = ("learner", "cautious", "steady", "eager")


class Diet(NamedTuple):
    """How often each is played."""

    players: Sequence[int]
    """From two up."""
    company_for_two: Sequence[int]
    company_for_more: Sequence[int]


FOR_TWO = Diet((58, 6, 32, 2, 2), (2, 3, 0, 5), (2, 7, 0, 1))
FOR_A_CROWD = Diet((2, 10, 82, 3, 3), (2, 0, 3, 5), (1, 0, 18, 1))
_MOST_EXAMPLES_A_ROUND = 1800


def _padded(values: Iterable[int], size: int) -> list[int]:
    return [*values, *[0] * size][:size]


def _pointer(array: NDArray[Any]) -> ctypes.c_void_p:
    return ctypes.c_void_p(array.ctypes.data)


class Simulator:
    def __init__(self, widths: Sequence[int], diet: Diet) -> None:
        self._diet = diet
        sizes = {
            "FEATURES": widths[0],
            "FIRST": widths[1],
            "SECOND": widths[2],
            "POINT_SCALE": POINT_SCALE,
        }
        flags = [
            "-O3",
            "-march=native",
            "-ffast-math",
            "-fPIC",
            *(f"-D{name}={size}" for name, size in sizes.items()),
        ]
        with TemporaryDirectory() as folder:
            subprocess.run(
                ["cc", *flags, "-c", Path(__file__).with_suffix(".c"), "-o", "it.o"],
                cwd=folder,
                check=True,
            )
            subprocess.run(["cc", "-shared", "it.o", "-lm", "-o", "it.so"], cwd=folder, check=True)
            self._library = ctypes.CDLL(f"{folder}/it.so")
        melding = RummyRules(**RULES).melding
        melds = melding.melds_in(ALL_CARDS)
        self._numbers = {meld.cards: number for number, meld in enumerate(melds)}
        low_aces = [
            card_set(
                card
                for card in members(it.cards)
                if melding.points_on((it,), 1 << card) < melding.worth[card]
            )
            for it in melds
        ]
        grown = [self._numbers.get(meld.cards | 1 << card, 0) for meld in melds for card in DECK]
        tables = [
            len(melds),
            len(melding.trios),
            *_padded(self._numbers, 512),
            *_padded(map(melding.fits, melds), 512),
        ]
        tables += [
            *_padded(low_aces, 512),
            *_padded(grown, 512 * 52),
            *_padded(melding.trios, 128),
            *melding.worth[:52],
        ]
        self._fill("melds", np.array(tables, np.int64))
        self._check()

    def _fill(self, name: str, array: NDArray[Any]) -> None:
        ctypes.memmove(
            ctypes.addressof(ctypes.c_char.in_dll(self._library, name)),
            _pointer(array),
            array.nbytes,
        )

    def _round(self, view: RummyView) -> NDArray[np.int64]:
        """The C struct. A hand that is not the seat's own is filled up with bits that stand for no card."""
        memory, seat = remember(view), seat_of(view)
        hidden = [
            size - held.bit_count() for size, held in zip(view.hand_sizes, memory.held, strict=True)
        ]
        hands = [
            held | (1 << count) - 1 << 52 for held, count in zip(memory.held, hidden, strict=True)
        ]
        fields = [
            len(hands),
            seat,
            view.stock_size,
            len(view.discards),
            len(view.melds),
            view.idle_turns,
            len(view.history),
        ]
        for by_seat in (hands, view.laid, memory.held, (), map(len, memory.thrown)):
            fields += _padded(by_seat, 6)
        fields += _padded(
            (card for thrown in memory.thrown for card in _padded(thrown[::-1], 6)), 36
        )
        fields += _padded(view.discards, 52) + _padded(
            (self._numbers[meld.cards] for meld in view.melds), 18 + 52
        )
        return np.array(fields, np.int64)

    def _check(self) -> None:
        """Stops the run if the features in C have drifted from the product's."""
        row = np.zeros(FEATURES, np.float32)
        for players in (2, 4):
            match = play_match(["easy"] * players, "check", RULES, most_rounds=2)
            for step, state in enumerate(match.states):
                view = cast(RummyView, match.view(state.to_act, step))
                if (
                    state.to_act is None
                    or view.laid_this_turn
                    or view.must_lay is not None
                    or not view.stock_size
                ):
                    continue
                ways = [
                    way
                    for way in endings(view)
                    if way.is_blind or not (way.laid.draw or way.laid.lay.actions)
                ]
                position = self._round(view)
                for way, wanted in zip(
                    ways, describe(view, rivals_of(view), ways) if ways else (), strict=True
                ):
                    self._library.describe_plainly(
                        _pointer(position), ctypes.c_int64(way.discard), _pointer(row)
                    )
                    np.testing.assert_allclose(row, wanted, rtol=1e-3, atol=1e-3)

    def gather(
        self,
        network: Network,
        count: int,
        daring: float,
        chance: Random,
        leads: dict[str, list[float]],
    ) -> Floats:
        """At least so many examples, each a row in the order of the C struct."""
        self._fill(
            "net", np.concatenate([array.ravel() for array in network[:-1]], dtype=np.float32)
        )
        found, filled, lead = (
            np.zeros((count + _MOST_EXAMPLES_A_ROUND, FEATURES + 7), np.float32),
            0,
            ctypes.c_double(),
        )
        while filled < count:
            players = chance.choices(range(2, 7), self._diet.players)[0]
            weights = self._diet.company_for_two if players == 2 else self._diet.company_for_more
            company = chance.choices(range(len(COMPANY)), weights)[0]
            table = map(
                ctypes.c_int64, (players, USUAL_HAND[players], company, chance.getrandbits(32))
            )
            filled += self._library.play_round(
                *table, ctypes.c_double(daring), _pointer(found[filled:]), ctypes.byref(lead)
            )
            if company and players in (2, 4):
                leads.setdefault(f"{players - 1} {COMPANY[company]}", []).append(lead.value)
        return found[:filled]
