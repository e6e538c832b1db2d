"""A line to type, or a cheer to choose, in the last rows of whatever screen is showing."""

from textual.geometry import Region
from textual.screen import ModalScreen

from parlour.play.account import Presence
from parlour.play.visitor import CHEERS, LONGEST_REMARK
from parlour.tui.kit.editor import Editor
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, BAD, CURSOR, QUIET, STRONG
from parlour.tui.paint.bars import KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, width_of

_STEPS = {"up": -1, "down": 1, "tab": 1, "shift+tab": -1}
_STEPS_WITHOUT_TEXT = {**_STEPS, "left": -1, "right": 1}


class TalkBar(Page, ModalScreen[None]):
    DEFAULT_CSS = "TalkBar { align: center bottom; } TalkBar > CanvasWidget { height: 3; }"

    def __init__(self, presence: Presence, *, cheering: bool) -> None:
        super().__init__()
        self.styles.background = "transparent"
        self._presence = presence
        self._editor = Editor("", LONGEST_REMARK)
        self._cheer: int | None = 0 if cheering else None
        self._has_typed = False

    def carried_over(self) -> "TalkBar":
        copy = TalkBar(self._presence, cheering=False)
        copy._editor = self._editor
        copy._cheer = self._cheer
        copy._has_typed = self._has_typed
        return copy

    @property
    def takes_text(self) -> bool:
        return True

    def press(self, key: str) -> None:
        steps = _STEPS if self._editor.text else _STEPS_WITHOUT_TEXT
        if key == "enter":
            self._send(self._editor.text if self._cheer is None else CHEERS[self._cheer])
        elif key == "escape" or (key == "backspace" and not self._has_typed):
            self.do_back()
        elif key in steps:
            self._cheer = 0 if self._cheer is None else (self._cheer + steps[key]) % len(CHEERS)
        elif self._editor.press(key):
            self._cheer = None
            self._has_typed = True

    def paste(self, text: str) -> None:
        self._cheer = None
        self._has_typed = True
        self.attempt(lambda: self._editor.type(text))

    def clicked(self, spot: Spot) -> None:
        if spot.kind == "cheer" and isinstance(spot.value, int):
            self._send(CHEERS[spot.value])

    def _send(self, text: str) -> None:
        self._presence.venue.say(self._presence.visitor, text)
        self.do_back()

    def paint_canvas(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, "panel")
        x = canvas.write(1, 0, "Say: ", ACCENT if self._cheer is None else QUIET)
        self._editor.paint(canvas, x, 0, STRONG, canvas.width - x - 1)
        if self.refusal:
            canvas.write(1, 1, self.refusal, BAD)
        else:
            self._paint_cheers(canvas)
        paint_keys(
            canvas,
            [
                KeyHint("↑↓", "cheers", "down"),
                KeyHint("enter", "send", "enter"),
                KeyHint("esc", "back", "escape"),
            ],
        )

    def _paint_cheers(self, canvas: Canvas) -> None:
        """From as early a one as leaves the chosen one in sight."""
        first, x = 0, 0
        while (
            sum(width_of(cheer) + 2 for cheer in CHEERS[first : (self._cheer or 0) + 1])
            > canvas.width
        ):
            first += 1
        for at, cheer in enumerate(CHEERS[first:], first):
            canvas.spots["cheer", at] = Region(x, 1, width_of(cheer) + 2, 1)
            x = canvas.write(x, 1, f" {cheer} ", CURSOR if at == self._cheer else QUIET)
