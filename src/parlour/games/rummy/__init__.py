"""Family Rummy."""

from collections.abc import Callable

from parlour.core.manifest import LEVELS, Game, Key, Parts, Preset

_CLASSIC: dict[str, object] = {"long_runs": True, "throw_back": True}
_FIVE_HUNDRED = _CLASSIC | {
    "aces": "high",
    "deep_draw": True,
    "empty_stock": "end",
    "scoring": "melds",
}


def _by_players(*minutes: int) -> Callable[[int], int]:
    """Looks up a match's length, as `benchmarks.match_length` measures it from two players up."""
    return lambda players: minutes[players - 2]


GAME = Game(
    name="rummy",
    title="Rummy",
    players=range(2, 7),
    usual_players=2,
    parts=Parts(
        engine=f"{__name__}.rules:Rummy",
        bots={level: f"{__name__}.bots.{level}:choose" for level in LEVELS},
        board=f"{__name__}.board.controls:RummyBoard",
        dialect=f"{__name__}.plain:DIALECT",
        hint=f"{__name__}.coach.choice:hint",
        judge=f"{__name__}.coach.judge",
        highlights=f"{__name__}.highlights:HIGHLIGHTER",
    ),
    presets={
        "family": Preset(
            "Family", "The rule sheet as it is written.", minutes=_by_players(150, 124, 86, 73, 66)
        ),
        "classic": Preset(
            "Classic",
            "Runs of any length, and a card from the stock may go straight back.",
            lambda _: _CLASSIC,
            _by_players(131, 113, 91, 72, 73),
        ),
        "quick": Preset(
            "Quick",
            "Classic rules, for three rounds.",
            lambda _: _CLASSIC | {"rounds": 3},
            _by_players(7, 9, 10, 10, 12),
        ),
        "five-hundred": Preset(
            "500 Rum",
            "Dig into the pile, and score what you lay.",
            lambda _: _FIVE_HUNDRED,
            _by_players(17, 29, 34, 53, 81),
        ),
    },
    daily_rules={"target": 100},
    keys=(
        Key("draw_stock", "s", "Draw from the stock"),
        Key("take_discard", "d", "Take the discard"),
        Key("meld", "m", "Meld the marked cards, or the group"),
        Key("lay_off", "l", "Lay off the card"),
        Key("undo", "u", "Undo"),
    ),
    lessons=(
        ("Rummy", "lesson-rummy"),
        ("Going rummy", "lesson-going-rummy"),
        ("500 Rum", "lesson-five-hundred"),
    ),
)
