"""Edits to the text of a mixes file, which keep its comments and its way of writing tables.

A family may write a mix under a heading, with dotted keys, or as an inline table.
"""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit

from parlour.core.house_rules import rule_name


def with_mix(text: str, game: str, name: str, rules: Mapping[str, Any]) -> str:
    """The text with the mix set to these rules. A rule that is there already keeps its line."""
    if _has_mix(text, game, name):
        text = _with_rules_changed(text, game, name, rules)
    if _has_mix(text, game, name):
        return text
    document: Any = tomlkit.parse(text)
    if isinstance(document.get(game), tomlkit.items.InlineTable):
        mix = tomlkit.inline_table()
        mix.update(rules)
        document[game][name] = mix
        return tomlkit.dumps(document)
    return f"{text.rstrip()}\n\n{tomlkit.dumps({game: {name: dict(rules)}})}".lstrip()


def without_mix(text: str, game: str, name: str) -> str:
    """The text less the mix. Comment lines stay, because they may be about the next mix."""
    text = _with_rules_changed(text, game, name, {})
    lines = text.splitlines(keepends=True)
    text = "".join(line for line in lines if not _is_heading_of(line, game, name))
    if not _has_mix(text, game, name):
        return text
    document: Any = tomlkit.parse(text)
    del document[game][name]
    return tomlkit.dumps(document)


def _has_mix(text: str, game: str, name: str) -> bool:
    return name in tomllib.loads(text).get(game, {})


def _is_heading_of(line: str, game: str, name: str) -> bool:
    with suppress(tomllib.TOMLDecodeError):
        return tomllib.loads(line) == {game: {name: {}}}
    return False


def _with_rules_changed(text: str, game: str, name: str, rules: Mapping[str, Any]) -> str:
    document: Any = tomlkit.parse(text)
    key_of_rule = {rule_name(key): key for key in document[game][name]}
    for rule, value in rules.items():
        document[game][name][key_of_rule.get(rule, rule)] = value
    for rule, key in key_of_rule.items():
        if rule not in rules:
            del document[game][name][key]
    return tomlkit.dumps(document)
