"""The rows of a form."""

from collections.abc import Callable, Sequence
from typing import Any

from parlour.core.errors import Refusal
from parlour.tui.kit.editor import EDITING_KEYS, Editor


class Field:
    takes_text = False
    leads_to_typing = False
    """Whether a tap on it ends in a text field."""
    stands_out = False
    editor: Editor | None = None
    """Set while its text is being changed."""

    def __init__(self, label: str, meaning: str = "") -> None:
        self.label = label
        self.meaning = meaning

    def shown(self, *, active: bool) -> str:
        return ""

    def nudge(self, steps: int) -> None:
        """Left or right was pressed."""

    def type(self, text: str) -> None:
        raise Refusal("There is nowhere to paste text here.")

    def edit(self, key: str) -> bool:
        """Applies a key to the field's text. False if the key is the form's to deal with."""
        return False

    def leave(self) -> None:
        """The cursor is about to move on. Raises a ParlourError to keep it here."""


class Button(Field):
    def __init__(
        self,
        label: str,
        meaning: str,
        press: Callable[[], object],
        detail: str = "",
        *,
        leads_to_typing: bool = False,
    ) -> None:
        super().__init__(label, meaning)
        self.leads_to_typing = leads_to_typing
        self.press = press
        self._detail = detail

    def shown(self, *, active: bool) -> str:
        return self._detail


class ChoiceField(Field):
    def __init__(
        self,
        label: str,
        meaning: str,
        options: Sequence[tuple[Any, str]],
        value: Any,
        changed: Callable[[Any], object] = lambda _: None,
    ) -> None:
        super().__init__(label, meaning)
        self.value = value
        self._options = dict(options)
        self._changed = changed

    def shown(self, *, active: bool) -> str:
        title = self._options.get(self.value, str(self.value))
        return f"‹ {title} ›" if active else f"  {title}"

    def nudge(self, steps: int) -> None:
        values = list(self._options)
        at = values.index(self.value) + steps if self.value in values else 0
        self.value = values[at % len(values)]
        self._changed(self.value)


class Text(Field):
    """A line of text. The first thing typed replaces what was there, as if it were selected."""

    takes_text = True
    leads_to_typing = True
    has_choices = False
    """Whether the left and right arrows choose a value, until something is typed."""

    def __init__(
        self,
        label: str,
        meaning: str,
        text: str,
        limit: int,
        done: Callable[[str], object] = lambda _: None,
        when_empty: str = "",
    ) -> None:
        super().__init__(label, meaning)
        self.text = text
        self._limit = limit
        self._done = done
        self._when_empty = when_empty

    def shown(self, *, active: bool) -> str:
        cursor = "_" if active else ""
        if not self.text:
            return f"  {cursor}{self._when_empty}"
        return f"  {self.text[-32:]}{cursor}"

    def type(self, text: str) -> None:
        editor = self.editor or Editor("", self._limit)
        editor.type(text)
        self.editor = editor
        self.text = editor.text

    def edit(self, key: str) -> bool:
        if len(key) == 1 or key == "space":
            self.type(" " if key == "space" else key)
            return True
        if key not in EDITING_KEYS or self._leaves_to_the_form(key):
            return False
        self.editor = self.editor or Editor(self.text, self._limit)
        self.editor.press(key)
        self.text = self.editor.text
        return True

    def _leaves_to_the_form(self, key: str) -> bool:
        """Until something is typed, Home and End move between rows, and arrows choose a value."""
        if self.editor:
            return False
        return key in ("home", "end") or (self.has_choices and key in ("left", "right"))

    def leave(self) -> None:
        if self.editor:
            self._done(self.text)
        self.editor = None


class Number(Text):
    has_choices = True

    def __init__(
        self,
        label: str,
        meaning: str,
        value: int,
        allowed: range,
        changed: Callable[[int], object],
        worded: Callable[[int], str],
    ) -> None:
        most_digits = len(str(allowed[-1]))
        super().__init__(label, meaning, str(value), most_digits, lambda _: changed(self._value()))
        self._allowed = allowed
        self._changed = changed
        self._worded = worded

    def _value(self) -> int:
        if not self.text or int(self.text) not in self._allowed:
            raise Refusal(f"Choose from {self._allowed[0]:,} to {self._allowed[-1]:,}.")
        return int(self.text)

    def shown(self, *, active: bool) -> str:
        words = self._worded(int(self.text or 0))
        return f"‹ {words} ›" if active else f"  {words}"

    def type(self, text: str) -> None:
        if not (text.isascii() and text.isdigit()):
            raise Refusal("Type a number, or use the left and right arrows.")
        super().type(text)

    @property
    def _stride(self) -> int:
        """How far one press of an arrow goes."""
        if len(self._allowed) > 1000:
            return 50
        return 10 if len(self._allowed) > 200 else 1

    def nudge(self, steps: int) -> None:
        """Goes to the next multiple of the stride, up or down."""
        value = int(self.text or 0)
        value += self._stride if steps > 0 else -1
        value -= value % self._stride
        value = max(min(value, self._allowed[-1]), self._allowed[0])
        self.text = str(value)
        self.editor = None
        self._changed(value)
