"""What the house rules of every game have in common."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, get_args

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import listed, quoted
from parlour.core.validation import Strict, validated

_SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class RuleInfo:
    """One house rule, described for forms, help and the command line."""

    name: str
    title: str
    meaning: str
    choices: tuple[bool | str, ...]
    """Empty for a number."""
    allowed: range

    def read(self, text: str) -> bool | int | str:
        typed = text.strip().lower()
        if not self.choices:
            digits = typed.replace(",", "")
            if digits.isdecimal() and len(digits) < 10 and int(digits) in self.allowed:
                return int(digits)
            wanted = f"a number from {self.allowed[0]:,} to {self.allowed[-1]:,}"
        elif (value := _SWITCH_WORDS.get(typed, typed)) in self.choices:
            return value
        else:
            wanted = listed((str(choice).lower() for choice in self.choices), "or")
        raise ParlourError(f"{self.name} should be {wanted}, not {quoted(text)}")


class HouseRules(Strict):
    unwritten: ClassVar[frozenset[str]] = frozenset()
    """The rules that 1.0 does not know. A log leaves each out while it has its default, so that 1.0 can open it."""

    def written(self) -> dict[str, Any]:
        """As a header, or a request to an outside bot, spells them out."""
        fields = type(self).model_fields
        return self.model_dump(exclude={name for name in self.unwritten if getattr(self, name) == fields[name].default})

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        """The chosen rules with every gap filled, or a ParlourError."""
        return validated(cls, dict(chosen), keys_are="rule")

    @classmethod
    def described(cls) -> dict[str, RuleInfo]:
        found = {}
        for name, field in cls.model_fields.items():
            choices = (False, True) if field.annotation is bool else get_args(field.annotation)
            low, high = (0, 0) if choices else (field.metadata[0].ge, field.metadata[1].le)
            found[name] = RuleInfo(name, field.title or name, field.description or "", choices, range(low, high + 1))
        return found

    @classmethod
    def read_setting(cls, setting: str) -> tuple[str, bool | int | str]:
        """Reads the NAME=VALUE of a command line."""
        name, equals, text = setting.partition("=")
        name = name.strip().lower().replace("-", "_")
        rules = cls.described()
        if name not in rules:
            raise ParlourError(unknown("rule", name, rules))
        if not equals:
            raise ParlourError(f"give the rule a value, as in {name}=VALUE")
        return name, rules[name].read(text)
