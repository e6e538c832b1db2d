"""A line of text that is edited as in Textual's own Input, and painted on a canvas."""

from textual.binding import Binding
from textual.geometry import Region
from textual.widgets import Input

from parlour.core.errors import Refusal
from parlour.tui.look import Ink
from parlour.tui.paint.canvas import Canvas, Spot, width_of
from parlour.tui.terminal.textual_internals import unmounted_input

EDITING_KEYS = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding)
    and binding.action.startswith(("cursor_", "delete_", "home", "end"))
    for key in binding.key.split(",")
    if binding.action.isidentifier()  # The others select.
} | {"ctrl+backspace": "delete_left_word"}


class Editor:
    def __init__(self, text: str, limit: int) -> None:
        self._input = unmounted_input(text)
        self._limit = limit

    @property
    def text(self) -> str:
        return self._input.value

    def type(self, text: str) -> None:
        if len(self.text + text) > self._limit:
            raise Refusal(f"That is as long as it can be: {self._limit} characters.")
        self._input.insert_text_at_cursor(text)

    def press(self, key: str) -> bool:
        """Applies a key to the text. False if it is not one that edits."""
        if len(key) == 1 or key == "space":
            self.type(" " if key == "space" else key)
        elif key in EDITING_KEYS:
            getattr(self._input, f"action_{EDITING_KEYS[key]}")()
        else:
            return False
        return True

    def paint(self, canvas: Canvas, x: int, y: int, ink: Ink, width: int) -> int:
        """Paints the text, scrolled to keep the cursor in sight. Returns the column after it."""
        field = Region(x, y, width, 1)
        canvas.spots[Spot("editor")] = field
        cursor = self._input.cursor_position
        before = self.text[max(cursor - 2 * width, 0) : cursor]
        while before and width_of(before) > width - 2:
            before = before[1:]
        x = canvas.write(x, y, before, ink)
        if cursor < len(self.text):
            x = canvas.write(x, y, self.text[cursor], ink._replace(effect="reverse"))
        else:
            x = canvas.write(x, y, "_", ink)
        return canvas.write(x, y, self.text[cursor + 1 :], ink, field.right - x)
