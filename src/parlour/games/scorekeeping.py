"""What a game tells the records about its rounds."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from parlour.game import RoundResult

Measure = Callable[[RoundResult, int], int]
"""What a round was worth to a seat."""


class Scorekeeping(NamedTuple):
    points_are_good: bool
    counts: Mapping[str, Measure]
    """By the heading to show each total under."""
    trend_label: str
    trend: Measure
    """Averaged over the rounds of a match."""
