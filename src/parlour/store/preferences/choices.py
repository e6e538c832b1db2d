"""The fixed choices among the settings. It avoids pydantic, so that commands start quickly."""

from typing import Literal

Pace = Literal["slow", "normal", "fast", "instant"]
HandOrder = Literal["meld", "suit", "rank", "hand"]
Glyphs = Literal["auto", "unicode", "ascii"]

PAUSES: dict[str, float] = {"slow": 1.6, "normal": 0.8, "fast": 0.3, "instant": 0.0}
"""Seconds before each move by a bot."""

DEFAULT_THEME = "felt"
STANDARD_DECK = "standard"
