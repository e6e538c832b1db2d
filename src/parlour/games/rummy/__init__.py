"""Family Rummy."""

from parlour.core.manifest import LEVELS, Game, Key, Parts, Preset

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
        hint=f"{__name__}.coach.hints:hint",
        judge=f"{__name__}.coach.judge",
    ),
    presets={
        "family": Preset("Family", "The rule sheet as it is written."),
        "classic": Preset(
            "Classic",
            "Runs of any length, and a card from the stock may go straight back.",
            lambda _: {"long_runs": True, "throw_back": True},
        ),
        "quick": Preset(
            "Quick", "Classic rules, for three rounds.", lambda _: {"long_runs": True, "throw_back": True, "rounds": 3}
        ),
        "five-hundred": Preset(
            "500 Rum",
            "Dig into the pile, and score what you lay.",
            lambda _: {
                "long_runs": True,
                "throw_back": True,
                "aces": "high",
                "deep_draw": True,
                "empty_stock": "end",
                "scoring": "melds",
            },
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
    lessons=(("Rummy", "lesson-rummy"), ("500 Rum", "lesson-five-hundred")),
)
