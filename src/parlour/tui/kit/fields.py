"""The rows of a form."""

from collections.abc import Callable, Sequence
from typing import Any

from parlour.core.errors import Refusal
from parlour.tui.kit.editor import EDITING_KEYS, Editor


class Field:
    takes_text = False
    stands_out = False
    editor: Editor | None = None
    """While its text is being changed."""

    def __init__(self, label: str, meaning: str = "") -> None:
        self.label, self.meaning = label, meaning

    def shown(self, *, active: bool) -> str:
        return ""

    def nudge(self, steps: int) -> None:
        """Left or right was pressed."""

    def type(self, text: str) -> None:
        raise Refusal("There is nowhere to paste text here.")

    def edit(self, key: str) -> bool:
        """False if the key is not the field's own."""
        return False

    def leave(self) -> None:
        """The cursor is about to move on. Raises a ParlourError to keep it here."""


class Button(Field):
    def __init__(
        self, label: str, meaning: str, press: Callable[[], object], detail: str = ""
    ) -> None:
        super().__init__(label, meaning)
        self.press, self._detail = press, detail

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
        self._options, self.value, self._changed = dict(options), value, changed

    def shown(self, *, active: bool) -> str:
        title = self._options.get(self.value, str(self.value))
        return f"‹ {title} ›" if active else f"  {title}"

    def nudge(self, steps: int) -> None:
        values = list(self._options)
        at = values.index(self.value) + steps if self.value in values else 0
        self.value = values[at % len(values)]
        self._changed(self.value)


class Text(Field):
    """The first thing typed replaces what was there, as when a field's text is selected."""

    takes_text = True
    has_choices = False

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
        self.text, self._limit, self._done, self._when_empty = text, limit, done, when_empty

    def shown(self, *, active: bool) -> str:
        return f"  {self.text[-32:]}{'_' * active}{self._when_empty * (not self.text)}"

    def type(self, text: str) -> None:
        editor = self.editor or Editor("", self._limit)
        editor.type(text)
        self.editor, self.text = editor, editor.text

    def edit(self, key: str) -> bool:
        """Until the text is being changed, Home and End belong to the form, and so do arrows that have a choice."""
        if len(key) == 1 or key == "space":
            self.type(" " if key == "space" else key)
        elif key in EDITING_KEYS and (
            self.editor or key not in ("home", "end", *("left", "right") * self.has_choices)
        ):
            self.editor = self.editor or Editor(self.text, self._limit)
            self.editor.press(key)
            self.text = self.editor.text
        else:
            return False
        return True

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
        super().__init__(
            label, meaning, str(value), len(str(allowed[-1])), lambda _: changed(self._value())
        )
        self._allowed, self._changed, self._worded = allowed, changed, worded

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

    def nudge(self, steps: int) -> None:
        stride = 50 if len(self._allowed) > 1000 else 10 if len(self._allowed) > 200 else 1
        value = (int(self.text or 0) + (stride if steps > 0 else -1)) // stride * stride
        self.text, self.editor = str(max(min(value, self._allowed[-1]), self._allowed[0])), None
        self._changed(int(self.text))
