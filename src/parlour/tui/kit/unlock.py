"""The question that turns the child lock off. It can be answered only by someone who reads."""

import random

from textual.geometry import Region

from parlour.tui.kit.dialogs import Dialog
from parlour.tui.look import ACCENT, CURSOR, QUIET, STRONG
from parlour.tui.paint.canvas import Canvas, Spot, band, wrapped

_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_KEYPAD = ("12345", "67890")
_KEY_WIDTH = 7
_CODE_LENGTH = 5
_SECONDS_TO_ANSWER = 30
_TASK = "To turn the child lock off, press or tap these numbers in order:"


class UnlockQuestion(Dialog):
    """Asks for digits that are written as words. Any other key goes back to the game."""

    widest = 44
    hints = ()
    works_under_lock = True

    def __init__(self) -> None:
        super().__init__("For grown-ups")
        self._code = random.sample(range(10), _CODE_LENGTH)
        self._answered = 0

    def opened(self) -> None:
        super().opened()
        self.set_timer(_SECONDS_TO_ANSWER, lambda: self.app.call_later(self.close))

    def press(self, key: str) -> None:
        if key != str(self._code[self._answered]):
            self.close()
            return
        self._answered += 1
        if self._answered == _CODE_LENGTH:
            self.close(self.parlour.unlock)

    def clicked(self, spot: Spot) -> None:
        self.close()

    def spoken(self) -> list[str]:
        """The numbers are not read aloud, because a child who cannot read could follow them."""
        return ["This is for a grown-up."]

    def rows_wanted(self, width: int) -> int:
        return len(wrapped(_TASK, width)) + 7

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        canvas.spots[Spot("elsewhere")] = canvas.area
        y = canvas.paragraph(area, _TASK) + 1
        self._paint_code(canvas, band(area, y, 1))
        left = area.x + (area.width - _KEY_WIDTH * len(_KEYPAD[0])) // 2
        for row, digits in enumerate(_KEYPAD):
            for column, digit in enumerate(digits):
                key = Region(left + column * _KEY_WIDTH, y + 2 + 2 * row, _KEY_WIDTH, 2)
                canvas.write(key.x + 1, key.y, f"  {digit}  ", CURSOR)
                canvas.spots[Spot("key", digit)] = key

    def _paint_code(self, canvas: Canvas, row: Region) -> None:
        words = [_WORDS[digit] for digit in self._code]
        x = row.x + (row.width - len("  ".join(words))) // 2
        for place, word in enumerate(words):
            ink = STRONG
            if place < self._answered:
                ink = QUIET
            elif place == self._answered:
                ink = ACCENT
            x = canvas.write(x, row.y, word, ink) + 2
