"""The rows of a form."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from parlour.core.errors import Refusal
from parlour.tui.kit.editor import EDITING_KEYS, Editor

_MOST_SHOWN = 32
"""How many characters of a long text are shown, from its end, until it is edited."""


class Field:
    """One row of a form. It says how its value reads and takes keys, and the form paints it."""

    takes_text = False
    """Whether letters are typed into it while it has the cursor."""
    leads_to_typing = False
    """Whether a tap on it ends in a text field, so that a tablet must open its keyboard."""
    stands_out = False
    """Whether its value is picked out in colour, as that of a changed rule is."""
    editor: Editor | None = None
    """Set while its text is being changed."""

    def __init__(self, label: str, meaning: str = "") -> None:
        self.label = label
        self.meaning = meaning
        """The help that is shown under the form while this row has the cursor."""

    def shown(self, *, active: bool) -> str:
        """The value as text. `active` says whether this row has the cursor."""
        return ""

    def nudge(self, steps: int) -> None:
        """Goes to the next value (1) or the one before (-1), for an arrow, Enter or a tap."""

    def type(self, text: str) -> None:
        """Inserts typed or pasted text. Only a paste can reach a row that takes none."""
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
        at = 0
        if self.value in values:
            at = values.index(self.value) + steps
        self.value = values[at % len(values)]
        self._changed(self.value)


class Text(Field):
    """A line of text. The first thing typed replaces what was there, as if it were selected."""

    takes_text = True
    leads_to_typing = True
    arrows_change_value = False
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
        """`limit` is the greatest length. `done` gets the text when the cursor leaves a change."""
        super().__init__(label, meaning)
        self.text = text
        self._limit = limit
        self._done = done
        self._when_empty = when_empty

    def shown(self, *, active: bool) -> str:
        cursor = "_" if active else ""
        if not self.text:
            return f"  {cursor}{self._when_empty}"
        return f"  {self.text[-_MOST_SHOWN:]}{cursor}"

    def type(self, text: str) -> None:
        editor = self.editor or Editor("", self._limit)  # Empty, so that typing replaces the text.
        editor.type(text)
        self.editor = editor
        self.text = editor.text

    def edit(self, key: str) -> bool:
        if len(key) == 1 or key == "space":
            self.type(" " if key == "space" else key)
            return True
        if key not in EDITING_KEYS or self._is_form_key(key):
            return False
        # A key such as Backspace changes the text that is there.
        self.editor = self.editor or Editor(self.text, self._limit)
        self.editor.press(key)
        self.text = self.editor.text
        return True

    def _is_form_key(self, key: str) -> bool:
        """Until something is typed, Home and End move between rows, and arrows choose a value."""
        if self.editor:
            return False
        return key in ("home", "end") or (self.arrows_change_value and key in ("left", "right"))

    def leave(self) -> None:
        if self.editor:
            self._done(self.text)
        self.editor = None


class Number(Text):
    arrows_change_value = True

    def __init__(
        self,
        label: str,
        meaning: str,
        value: int,
        allowed: range,
        changed: Callable[[int], object],
        worded: Callable[[int], str],
    ) -> None:
        """`changed` gets each new value, and `worded` turns one into text, such as "3 rounds"."""
        most_digits = len(str(allowed[-1]))
        super().__init__(label, meaning, str(value), most_digits, done=self._accept_typed)
        self._allowed = allowed
        self._changed = changed
        self._worded = worded

    def _accept_typed(self, text: str) -> None:
        if not text or int(text) not in self._allowed:
            raise Refusal(f"Choose from {self._allowed[0]:,} to {self._allowed[-1]:,}.")
        self._changed(int(text))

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
        stride = self._stride
        if steps > 0:
            value = (value // stride + 1) * stride
        else:
            value = (math.ceil(value / stride) - 1) * stride
        value = max(min(value, self._allowed[-1]), self._allowed[0])
        self.text = str(value)
        self.editor = None
        self._changed(value)
