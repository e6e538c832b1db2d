"""Go Fish."""

from parlour.core.manifest import LEVELS, LITTLE, PICTURE_PAIRS, Game, Parts, Preset


def _picture_pairs(players: int) -> dict[str, int]:
    return {"book": 2, "ranks": 10 if players < 4 else 12, "hand_size": 7}


GAME = Game(
    name="go-fish",
    title="Go Fish",
    players=range(2, 7),
    usual_players=2,
    parts=Parts(
        engine=f"{__name__}.rules:GoFish",
        bots={level: f"{__name__}.bots:{level}" for level in LEVELS},
        board=f"{__name__}.board.controls:GoFishBoard",
        dialect=f"{__name__}.plain:DIALECT",
        hint=f"{__name__}.coach:hint",
    ),
    presets={
        "family": Preset(
            "Family", "The whole pack, collected four of a kind.", minutes=lambda players: 4
        ),
        PICTURE_PAIRS: Preset(
            "Picture Go Fish",
            "Two alike make a pair, and everyone starts with a good handful.",
            _picture_pairs,
            lambda players: 4,
        ),
        LITTLE: Preset(
            "For little ones",
            "A small pack, four cards each, and two alike make a book.",
            lambda players: {"book": 2, "ranks": 8, "hand_size": 4},
            lambda players: 2,
            is_offered=False,
        ),
    },
    daily_rules={"rounds": 1},
    lessons=(("Go Fish", "lesson-go-fish"),),
    is_for_children=lambda rules: rules.are_for_children,
    setup_settings=("deck", "open_hands"),
)
