"""A form's rows for a game's house rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from parlour.core.engine import Json
from parlour.core.manifest import Game
from parlour.tui.fields import Choice, Field, Number
from parlour.tui.setting_fields import ON_OFF


def rule_fields(game: Game, players: int, chosen: Json, proposed: Json, changed: Callable[[], object]) -> list[Field]:
    """The rows keep `chosen` up to date. A rule that is not in it follows the proposal, or else the default."""
    usual = game.rules_for({}, players).model_dump()
    rules = usual | proposed | chosen

    def choose(name: str, value: Any) -> None:
        chosen[name] = value
        changed()

    def use_preset(preset: str) -> None:
        chosen.clear()
        chosen.update(game.presets[preset].sets(players))
        changed()

    fields: list[Field] = []
    if len(game.presets) > 1:
        preset = next(
            (name for name, one in game.presets.items() if {**usual, **one.sets(players)} == rules), "our own"
        )
        options = [(name, name) for name in game.presets]
        fields.append(Choice("House rules", "A preset sets all the rules below.", options, preset, use_preset))
    for name, rule in game.engine.house_rules.described().items():
        title, update = f" {rule.title}" if len(game.presets) > 1 else rule.title, partial(choose, name)
        if rule.choices:
            words = ON_OFF if isinstance(rule.choices[0], bool) else [(word, str(word)) for word in rule.choices]
            fields.append(Choice(title, rule.meaning, words, rules[name], update))
        else:
            fields.append(Number(title, rule.meaning, rules[name], rule.allowed, update))
    return fields
