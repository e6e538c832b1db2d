"""A fingerprint of the features that a network reads, which is kept in its file of weights.

It is one number for each feature: a weighted mean of its values over some fixed positions. So it
changes whenever what a feature computes does, and not when the code is merely rearranged. The
positions come from seeded random play, and so depend on no bot.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import cast

from parlour.games.rummy.bots.network import Floats, Network  # isort: skip

import numpy as np

from benchmarks.playing import play_match
from parlour.core.cards import members
from parlour.core.engine import Action, Json
from parlour.games.rummy.bots import shapes
from parlour.games.rummy.bots.generalist.endings import NO_CARD, Ending, laid_out
from parlour.games.rummy.bots.generalist.features import ALL_FEATURES, describe
from parlour.games.rummy.bots.generalist.rivals import rivals_of
from parlour.games.rummy.bots.lays import Lay
from parlour.games.rummy.bots.specialist import search
from parlour.games.rummy.bots.specialist.inference import CLUES
from parlour.games.rummy.bots.specialist.position import position_of
from parlour.games.rummy.bots.specialist.prospects import prospects
from parlour.games.rummy.bots.turn import holding_after
from parlour.games.rummy.rules.actions import Discard, Draw, Laying
from parlour.games.rummy.rules.view import RummyView

_BASIC_TABLES: list[tuple[int, Json]] = [
    (2, {}),
    (2, {"hand_size": 4}),
    (2, {"long_runs": True, "hand_size": 13}),
    (3, {"throw_back": True, "reshuffle": True}),
    (4, {}),
    (5, {"long_runs": True}),
    (6, {"blocked_after": 20}),
]
_MIXED_TABLES: list[tuple[int, Json]] = [
    (2, {"jokers": 2, "joker_swap": True, "deep_draw": True}),
    (2, {"aces": "high", "long_runs": True, "empty_stock": "end", "deep_draw": True}),
    (2, {"last_discard": True, "values": "fives", "hand_size": 13}),
    (3, {"aces": "round", "meld_first": True, "throw_back": True, "reshuffle": True}),
    (2, {"jokers": 2, "meld_first": True, "hand_size": 4}),
    (4, {"jokers": 1, "blocked_after": 20}),
    (6, {"scoring": "melds"}),
]
_MOST_STEPS = 200


def fingerprint(name: str, width: int) -> Floats:
    """Of today's features, for the network of that name and with so many inputs."""
    return _of_specialist() if name == "basic" else _of_generalist()[:width]


def save(name: str, network: Network, path: Path) -> None:
    """Writes the weights at half precision, with the fingerprint of today's features."""
    arrays = {field: array.astype(np.float16) for field, array in network._asdict().items()}
    np.savez_compressed(path, fingerprint=fingerprint(name, len(network.first)), **arrays)


def changed_features(name: str, path: Path) -> list[int]:
    """The numbers of the features that are no longer what the weights were trained on."""
    with np.load(path) as arrays:
        trained_on = arrays["fingerprint"]
    today = fingerprint(name, len(trained_on))
    if today.shape != trained_on.shape:
        return list(range(len(trained_on)))
    return np.flatnonzero(~np.isclose(today, trained_on, rtol=1e-4, atol=1e-6)).tolist()


def _views(tables: list[tuple[int, Json]]) -> Iterator[RummyView]:
    chance = Random(1)

    def choose(view: RummyView) -> Action:
        """Often lays, and otherwise tends to throw a card that goes with no other."""
        legal = sorted(view.legal, key=lambda action: repr(sorted(action.line().items())))
        layings = [action for action in legal if isinstance(action, Laying)]
        partners = view.rules.melding.partners
        lone = [
            action
            for action in legal
            if isinstance(action, Discard) and not partners(1 << action.card) & view.hand
        ]
        is_careful = chance.random() < 0.7
        choices = (layings or lone or legal) if is_careful else legal
        return choices[int(chance.random() * len(choices))]

    for number, (players, rules) in enumerate(tables):
        match = play_match([choose] * players, f"fingerprint {number}", rules, most_rounds=1)
        for step, state in enumerate(match.states[:_MOST_STEPS]):
            if state.to_act is not None:
                yield cast(RummyView, match.view(state.to_act, step))


def _weighted_mean(blocks: list[Floats]) -> Floats:
    """Each row has a weight of its own, so that changes in two rows do not cancel."""
    rows = np.concatenate(blocks).astype(np.float64)
    weights = 1 + np.arange(len(rows)) * 0.618034 % 1
    return np.array(weights @ rows / len(rows), np.float32)


@cache
def _of_specialist() -> Floats:
    clue_weights = np.linspace(-0.5, 0.5, 2 * CLUES).tolist()
    blocks = []
    for view in _views(_BASIC_TABLES):
        position = position_of(view)
        unlaid = shapes.Lay(position.hand, position.table)
        discards = [NO_CARD] if view.phase == "draw" else members(view.hand)
        if view.phase == "draw" or len(discards) > 1:
            plays = [search.Play(unlaid, card) for card in discards]
            blocks.append(search.describe(position, prospects(position, clue_weights), plays))
    return _weighted_mean(blocks)


@cache
def _of_generalist() -> Floats:
    blocks = []
    for view in _views(_MIXED_TABLES):
        draws: list[Draw | None] = [action for action in view.legal if isinstance(action, Draw)]
        endings = [ending for draw in draws or [None] for ending in _unlaid_endings(view, draw)]
        blocks.append(describe(view, rivals_of(view), endings, ALL_FEATURES))
    return _weighted_mean(blocks)


def _unlaid_endings(view: RummyView, draw: Draw | None) -> list[Ending]:
    if draw and draw.pile == "stock":
        return [Ending(laid_out(view, view.holding, Lay(view.hand), draw), NO_CARD)]
    held = holding_after(view, draw) if draw else view.holding
    laid = laid_out(view, held, Lay(held.hand), draw)
    return [Ending(laid, card) for card in members(held.hand)]
