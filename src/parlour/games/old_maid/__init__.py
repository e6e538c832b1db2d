"""Old Maid."""

from parlour.core.manifest import LEVELS, LITTLE, PICTURE_PAIRS, Game, Key, Parts, Preset


def _picture_pairs(players: int) -> dict[str, int | str]:
    ranks = 10 if players == 2 else 13
    return {"copies": 2, "odd_card": "joker", "misplays": "refuse", "ranks": ranks}


GAME = Game(
    name="old-maid",
    title="Old Maid",
    players=range(2, 9),
    usual_players=3,
    parts=Parts(
        engine=f"{__name__}.rules:OldMaid",
        bots=dict.fromkeys(LEVELS, f"{__name__}.bots:choose"),
        board=f"{__name__}.board.controls:OldMaidBoard",
        dialect=f"{__name__}.plain:DIALECT",
        hint=f"{__name__}.coach:hint",
    ),
    presets={
        "family": Preset(
            "Family",
            "The rule sheet as it is written.",
            minutes=lambda players: 3 * players // 2 - 1,
        ),
        PICTURE_PAIRS: Preset(
            "Picture pairs",
            "Two of each picture and one Old Maid, as in a shop-bought pack.",
            _picture_pairs,
            lambda players: players + 1,
        ),
        LITTLE: Preset(
            "For little ones",
            "A small pack, and a wrong pair costs nothing.",
            lambda players: {"ranks": max(6, players), "misplays": "refuse"},
            lambda players: (players + 1) // 2,
            is_offered=False,
        ),
    },
    daily_rules={"rounds": 1},
    keys=(Key("pair_all", "p", "Pair everything for me"),),
    lessons=(("Old Maid", "lesson-old-maid"),),
    gentle_rules=(("misplays", "refuse"),),
    is_for_children=lambda rules: rules.are_for_children,
    setup_settings=("deck", "auto_pair", "open_hands"),
)
