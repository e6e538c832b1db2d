"""What the house rules of every game have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pydantic import Field

from parlour.core.errors import ParlourError, unknown
from parlour.core.text import listed, quoted
from parlour.core.validation import Strict, validated

_SWITCH_WORDS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


@dataclass(frozen=True)
class RuleInfo:
    """One house rule, described for forms, help and the command line."""

    title: str
    """A question in a player's words."""
    meaning: str
    answers: Mapping[Any, str]
    allowed: range
    """Empty unless the rule is a number."""

    @property
    def choices(self) -> tuple[bool | int | str, ...]:
        return () if self.allowed else tuple(self.answers)

    def answer(self, value: bool | int | str) -> str:
        return self.answers.get(value) or self.answers[...].format(f"{value:,}")

    def read(self, name: str, text: str) -> bool | int | str:
        typed = text.strip().lower()
        if not self.choices:
            digits = typed.replace(",", "")
            if digits.isdecimal() and len(digits) < 10 and int(digits) in self.allowed:
                return int(digits)
            wanted = f"a number from {self.allowed[0]:,} to {self.allowed[-1]:,}"
        else:
            spelt = {str(choice).lower(): choice for choice in self.choices}
            if (word := _SWITCH_WORDS.get(typed, typed)) in spelt:
                return spelt[word]
            wanted = listed(spelt, "or")
        raise ParlourError(f"{name} should be {wanted}, not {quoted(text)}")


def asked(
    default: object,
    question: str,
    answers: Mapping[Any, str],
    meaning: str,
    allowed: range = range(0),
) -> Any:
    """Declares a rule's field, with the question that a form asks and a wording for each answer.

    Each answer makes sense without its question. The key `...` stands for any other number, which
    takes the place of `{}`.
    """
    field: Any = Field(default, ge=allowed[0], le=allowed[-1]) if allowed else Field(default)
    field.metadata.append(RuleInfo(question, meaning, answers, allowed))
    return field


def rule_name(typed: str) -> str:
    """A rule's name as the log spells it, such as `long_runs` for "Long-Runs"."""
    return typed.strip().lower().replace("-", "_")


class HouseRules(Strict):
    unwritten: ClassVar[frozenset[str]] = frozenset()
    """Rules newer than 1.0. A log leaves each out at its default, so that 1.0 can open it."""

    def written(self) -> dict[str, Any]:
        """As a header, or a request to an outside bot, spells them out."""
        fields = type(self).model_fields
        return self.model_dump(
            exclude={name for name in self.unwritten if getattr(self, name) == fields[name].default}
        )

    def is_last_round(self, number: int) -> bool:
        """Whether the match is sure to end with that round, whatever the scores."""
        return False

    def pack_ranks(self) -> Sequence[int]:
        """The ranks that the pack holds, so that a small deck of pictures can cover just those."""
        return range(13)

    @classmethod
    def for_table(cls, chosen: Mapping[str, Any], players: int) -> Self:
        """The chosen rules with every gap filled, or a ParlourError."""
        return validated(cls, dict(chosen), keys_are="rule")

    @classmethod
    def described(cls) -> dict[str, RuleInfo]:
        return {name: field.metadata[-1] for name, field in cls.model_fields.items()}

    def changes(self, players: int) -> dict[str, Any]:
        """The rules that are not at their defaults for so many players."""
        usual = self.for_table({}, players)
        return {
            name: value
            for name, value in self.model_dump().items()
            if value != getattr(usual, name)
        }

    def differences(self, players: int) -> list[str]:
        """The same in plain words, such as "Aces are high or low"."""
        described = self.described()
        return [described[name].answer(value) for name, value in self.changes(players).items()]

    def told(self, players: int) -> str:
        """The differences as one sentence, or nothing if there are none."""
        lines = [line[0].lower() + line[1:] for line in self.differences(players)]
        return f"House rules: {'; '.join(lines)}." if lines else ""

    @classmethod
    def read_setting(cls, setting: str) -> tuple[str, bool | int | str]:
        """Reads the NAME=VALUE of a command line."""
        name, equals, text = setting.partition("=")
        name = rule_name(name)
        rules = cls.described()
        if name not in rules:
            raise ParlourError(unknown("rule", name, rules))
        if not equals:
            raise ParlourError(f"give the rule a value, as in {name}=VALUE")
        return name, rules[name].read(name, text)
