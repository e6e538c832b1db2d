"""Small questions over a screen: choose one, type one line, or search the commands."""

from collections.abc import Callable, Sequence

from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.screen import ModalScreen

from parlour.store.preferences.keys import PHONE_KEYS
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.editor import Editor
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, BAD, CURSOR, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import CHOOSE, KeyHint, paint_hint
from parlour.tui.paint.canvas import Canvas, Spot, band, wrapped
from parlour.tui.paint.menu import Cursor, Scroll

_GO = KeyHint("enter", "go", "enter")
_BACK = KeyHint("esc", "back", "escape")
_LONGEST_LINE = 4096
_MOST_OFFER_ROWS = 13


class Dialog(Page, ModalScreen[None]):
    """A frame in the middle of the screen. The page behind goes on showing, dimmed."""

    DEFAULT_CSS = "Dialog { align: center middle; }"
    widest = 58
    hints: Sequence[KeyHint] = (_GO,)

    def __init__(self, heading: str, on_back: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._heading = heading
        self._on_back = on_back
        theme = self.parlour.look.theme
        if theme.uses_terminal_colours:
            self.styles.background = "transparent"
        else:
            self.styles.background = Color.parse(theme.colours["bar"]).with_alpha(0.55)

    def rows_wanted(self, width: int) -> int:
        """How many rows the contents need inside the frame."""
        raise NotImplementedError

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        raise NotImplementedError

    def opened(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        window = self.app.size
        self.canvas_widget.display = not self.parlour.is_too_small
        if self.canvas_widget.display:
            width = min(self.widest, window.width)
            self.canvas_widget.styles.width = width
            self.canvas_widget.styles.height = min(self.rows_wanted(width - 4) + 2, window.height)

    def paint_canvas(self, canvas: Canvas) -> None:
        self.paint_inside(canvas, canvas.panel(canvas.area, self._heading, ACCENT))
        x = 2 if canvas.width > 40 else 1
        for hint in (*self.hints, _BACK):
            x = paint_hint(canvas, x, hint, hint.keys, f" {hint.does}")

    def on_click(self, event: events.Click) -> None:
        frame = self.canvas_widget
        is_outside = frame.display and not frame.region.contains(*event.screen_offset)
        if is_outside and not self.is_locked_out:
            self.do_back()

    def press(self, key: str) -> None:
        if key == "escape" or key in self.keymap.keys["back"]:
            self.do_back()
        elif key in self.keymap.keys["help"]:
            self.do_help()
        elif key in PHONE_KEYS:
            self.press(PHONE_KEYS[key])

    def do_back(self) -> None:
        self.close(self._on_back)

    def close(self, then: Callable[[], object] | None = None) -> None:
        """Closes, and calls `then` at once. Textual's own callback would run after the next key."""
        if not self.is_active:
            return
        app = self.app
        app.pop_screen()
        if then and isinstance(app.screen, Page):
            app.screen.attempt(then)

    def spoken(self) -> list[str]:
        return [self._heading, *super().spoken()]


def _lines(message: str, width: int) -> list[str]:
    lines = []
    for paragraph in message.splitlines():
        lines += wrapped(paragraph, width) or [""]
    return lines


class Choose(Dialog):
    """A question with a list of answers. Enter takes the first, so that should be the safe one."""

    hints = (CHOOSE, _GO)

    def __init__(
        self,
        heading: str,
        message: str,
        offers: Sequence[Offer],
        *,
        on_back: Callable[[], object] | None = None,
        while_true: Callable[[], object] = lambda: True,
    ) -> None:
        """It closes by itself once `while_true` no longer holds."""
        super().__init__(heading, on_back)
        self.choices = list(offers)
        self.cursor = Cursor()
        self._message = message
        self._is_still_true = while_true
        self._scroll = Scroll()

    def press(self, key: str) -> None:
        if key in ("enter", "space"):
            if not self.is_second_enter:
                self.clicked(Spot("row", self.cursor.at))
        elif key in ("pageup", "pagedown") and self._scroll.has_more:
            self._scroll.press(key)
        elif not self.cursor.press(key, len(self.choices)):
            super().press(key)

    def _offer_at(self, spot: Spot) -> Offer | None:
        if spot.kind == "row" and isinstance(spot.value, int) and spot.value < len(self.choices):
            return self.choices[spot.value]
        return None

    def clicked(self, spot: Spot) -> None:
        if offer := self._offer_at(spot):
            self.close(offer.do)

    def leads_to_typing(self, spot: Spot) -> bool:
        offer = self._offer_at(spot)
        return offer.leads_to_typing if offer else super().leads_to_typing(spot)

    def spoken(self) -> list[str]:
        return [*super().spoken(), *filter(None, self._message.splitlines())]

    def scrolled(self, rows: int) -> None:
        if self._scroll.has_more:
            self._scroll.top += rows
        else:
            self.cursor.go_to(self.cursor.at + rows, len(self.choices))

    def venue_changed(self) -> None:
        if not self._is_still_true():
            self.close()

    def _rows_each(self, width: int) -> int:
        return max((len(wrapped(offer.title, width - 2)) for offer in self.choices), default=1)

    def _offer_rows(self, width: int) -> int:
        return min(len(self.choices) * self._rows_each(width), _MOST_OFFER_ROWS)

    def rows_wanted(self, width: int) -> int:
        message_rows = len(_lines(self._message, width)) + 1 if self._message else 0
        return message_rows + self._offer_rows(width)

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        """A long message scrolls, so that it never pushes the offers out of sight."""
        lines = _lines(self._message, area.width)
        rows = min(len(lines), max(area.height - self._offer_rows(area.width) - 1, 3))
        self._scroll.paint(canvas, band(area, area.y, rows), [(line, TEXT) for line in lines])
        if lines:
            area = area.shrink((rows + 1, 0, 0, 0))
        rows_each = self._rows_each(area.width)
        for at, row in self.cursor.rows(canvas, area, len(self.choices), rows_each):
            self._paint_offer(canvas, row, at)

    def _paint_offer(self, canvas: Canvas, row: Region, at: int) -> None:
        ink = TEXT
        if at == self.cursor.at:
            ink = CURSOR
            canvas.write(row.x - 1, row.y, " ▶".ljust(row.width + 1), ink)
        canvas.paragraph(row.shrink((0, 0, 0, 2)), self.choices[at].title, ink)


class Ask(Dialog):
    """A question that is answered by typing a line."""

    takes_text = True

    def __init__(
        self,
        heading: str,
        message: str,
        read: Callable[[str], Callable[[], object]],
        text: str = "",
        *,
        on_back: Callable[[], object] | None = None,
        limit: int = _LONGEST_LINE,
    ) -> None:
        """`read` turns the text into what to do next, or raises a ParlourError to ask again."""
        super().__init__(heading, on_back)
        self._message = message
        self._read = read
        self._editor = Editor(text, limit)

    def press(self, key: str) -> None:
        if key == "enter":
            self.close(self._read(self._editor.text.strip()))
        elif not self._editor.press(key):
            super().press(key)

    def paste(self, text: str) -> None:
        self.attempt(lambda: self._editor.type(text))

    def refuse(self, reason: str) -> None:
        super().refuse(reason)
        self.on_resize()

    def spoken(self) -> list[str]:
        return [*super().spoken(), self._message]

    def rows_wanted(self, width: int) -> int:
        refusal_rows = max(len(wrapped(self.refusal, width)), 1)
        return len(wrapped(self._message, width)) + 2 + refusal_rows

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        y = canvas.paragraph(area, self._message) + 1
        _paint_editor(canvas, band(area, y, 1), self._editor)
        canvas.paragraph(band(area, y + 1, area.bottom - y - 1), self.refusal, BAD)


class Palette(Choose):
    """Every command, narrowed down by typing.

    Textual's own palette searches in the background, so it loses keys that are typed ahead.
    """

    takes_text = True

    def __init__(self, offers: Sequence[Offer]) -> None:
        super().__init__("Commands: type to search", "", offers)
        self._every_offer = self.choices
        self._editor = Editor("", _LONGEST_LINE)

    def press(self, key: str) -> None:
        if self._editor.press(key):
            self._search()
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        self.attempt(lambda: self._editor.type(text))
        self.attempt(self._search)

    def _search(self) -> None:
        """Keeps the offers that have every word. Those that start with the first come first."""
        words = self._editor.text.lower().split() or [""]
        self.choices = [
            offer
            for offer in self._every_offer
            if all(word in offer.title.lower() for word in words)
        ]
        self.choices.sort(key=lambda offer: not offer.title.lower().startswith(words[0]))
        self.cursor.at = 0

    def rows_wanted(self, width: int) -> int:
        return min(len(self._every_offer), _MOST_OFFER_ROWS) + 2

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        _paint_editor(canvas, band(area, area.y, 1), self._editor)
        if not self.choices:
            canvas.write(area.x + 2, area.y + 2, "No command has those words.", QUIET)
        for at, row in self.cursor.rows(canvas, area.shrink((2, 0, 0, 0)), len(self.choices)):
            self._paint_offer(canvas, row, at)
            if area.width >= 50:
                key = canvas.look.spelt(self.choices[at].key)
                canvas.right(row.right - 1, row.y, key, CURSOR if at == self.cursor.at else QUIET)


def _paint_editor(canvas: Canvas, row: Region, editor: Editor) -> None:
    canvas.fill(row, "table")
    x = canvas.write(row.x, row.y, "› ", ACCENT)
    editor.paint(canvas, x, row.y, STRONG, row.width - 2)
