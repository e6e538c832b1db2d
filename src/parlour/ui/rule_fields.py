"""A form's rows for a game's house rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from parlour.game import AnyGame, Json
from parlour.ui.fields import Choice, Field, Number
from parlour.ui.setting_fields import ON_OFF


def rule_fields(
    game: AnyGame, players: int, chosen: Json, proposed: Json, changed: Callable[[], object]
) -> list[Field]:
    """The rows keep `chosen` up to date. A rule that is not in it follows the proposal, or else the default."""
    usual = game.house_rules.for_table({}, players).model_dump()
    rules = usual | proposed | chosen

    def choose(name: str, value: Any) -> None:
        chosen[name] = value
        changed()

    def use_preset(preset: str) -> None:
        chosen.clear()
        chosen.update(game.presets[preset])
        changed()

    fields: list[Field] = []
    if len(game.presets) > 1:
        preset = next((name for name, sets in game.presets.items() if usual | sets == rules), "our own")
        options = [(name, name) for name in game.presets]
        fields.append(Choice("House rules", "A preset sets all the rules below.", options, preset, use_preset))
    for name, rule in game.house_rules.described().items():
        title, update = f" {rule.title}" if len(game.presets) > 1 else rule.title, partial(choose, name)
        if rule.choices:
            words = ON_OFF if isinstance(rule.choices[0], bool) else [(word, str(word)) for word in rule.choices]
            fields.append(Choice(title, rule.meaning, words, rules[name], update))
        else:
            fields.append(Number(title, rule.meaning, rules[name], rule.allowed, update))
    return fields
