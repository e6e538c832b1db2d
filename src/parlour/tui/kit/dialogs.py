"""Small questions over a screen: choose one, type one line, or search the commands."""

from collections.abc import Callable, Sequence

from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.screen import ModalScreen

from parlour.store.preferences.keys import PHONE_KEYS
from parlour.tui.kit.editor import Editor
from parlour.tui.kit.page import Offer, Page
from parlour.tui.look import ACCENT, BAD, CURSOR, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import CHOOSE, KeyHint, paint_hint
from parlour.tui.paint.canvas import Canvas, Spot, band, wrapped
from parlour.tui.paint.menu import Cursor, Scroll

_GO = KeyHint("enter", "go", "enter")
_LONGEST_LINE, _MOST_OFFERS = 4096, 13


class Dialog(Page, ModalScreen[None]):
    """Its canvas is just the frame. The screen behind goes on showing, dimmed."""

    DEFAULT_CSS = "Dialog { align: center middle; }"
    widest = 58
    hints: Sequence[KeyHint] = (_GO,)

    def __init__(self, heading: str, on_back: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._heading, self._on_back = heading, on_back
        theme = self.parlour.look.theme
        shade = (
            "transparent"
            if theme.uses_terminal_colours
            else Color.parse(theme.colours["bar"]).with_alpha(0.55)
        )
        self.styles.background = shade

    def rows_wanted(self, width: int) -> int:
        raise NotImplementedError

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        raise NotImplementedError

    def opened(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width = min(self.widest, self.app.size.width)
        self.canvas_widget.display = not self.parlour.is_too_small
        if self.canvas_widget.display:
            self.canvas_widget.styles.width = width
            self.canvas_widget.styles.height = min(
                self.rows_wanted(width - 4) + 2, self.app.size.height
            )

    def paint_canvas(self, canvas: Canvas) -> None:
        self.paint_inside(canvas, canvas.panel(canvas.area, self._heading, ACCENT))
        x = 1 + (canvas.width > 40)
        for hint in (*self.hints, KeyHint("esc", "back", "escape")):
            x = paint_hint(canvas, x, hint, hint.keys, f" {hint.does}")

    def on_click(self, event: events.Click) -> None:
        if self.canvas_widget.display and not self.canvas_widget.region.contains(
            *event.screen_offset
        ):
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
        """Textual's own callback would run later, after the next key."""
        if self.is_active:
            app = self.app
            app.pop_screen()
            if then and isinstance(app.screen, Page):
                app.screen.attempt(then)


def _lines(message: str, width: int) -> list[str]:
    return [
        line for paragraph in message.splitlines() for line in wrapped(paragraph, width) or [""]
    ]


class Choose(Dialog):
    """The first offer is the one that Enter takes, so it should be the safe one."""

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
        super().__init__(heading, on_back)
        self._message, self.choices, self._is_still_true = message, offers, while_true
        self.cursor, self._scroll = Cursor(), Scroll()

    def press(self, key: str) -> None:
        if key in ("enter", "space"):
            self.clicked(("row", self.cursor.at))
        elif key in ("pageup", "pagedown") and self._scroll.has_more:
            self._scroll.press(key)
        elif not self.cursor.press(key, len(self.choices)):
            super().press(key)

    def clicked(self, spot: Spot) -> None:
        match spot:
            case ("row", int(at)) if at < len(self.choices):
                self.close(self.choices[at][1])

    def scrolled(self, rows: int) -> None:
        if self._scroll.has_more:
            self._scroll.top += rows
        else:
            self.cursor.go_to(self.cursor.at + rows, len(self.choices))

    def venue_changed(self) -> None:
        if not self._is_still_true():
            self.close()

    def _rows_each(self, width: int) -> int:
        return max((len(wrapped(title, width - 2)) for title, _ in self.choices), default=1)

    def _offer_rows(self, width: int) -> int:
        return min(len(self.choices) * self._rows_each(width), _MOST_OFFERS)

    def rows_wanted(self, width: int) -> int:
        return len(_lines(self._message, width)) + bool(self._message) + self._offer_rows(width)

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        """A long message scrolls, and never pushes the offers out of sight."""
        lines = _lines(self._message, area.width)
        rows = min(len(lines), max(area.height - self._offer_rows(area.width) - 1, 3))
        self._scroll.paint(canvas, band(area, area.y, rows), [(line, TEXT) for line in lines])
        offers = area.shrink((rows + bool(rows), 0, 0, 0))
        for at, row in self.cursor.rows(
            canvas, offers, len(self.choices), self._rows_each(area.width)
        ):
            self._paint_offer(canvas, row, at)

    def _paint_offer(self, canvas: Canvas, row: Region, at: int) -> None:
        ink = CURSOR if at == self.cursor.at else TEXT
        canvas.write(row.x - 1, row.y, " ▶".ljust(row.width + 1) * (ink == CURSOR), ink)
        canvas.paragraph(row.shrink((0, 0, 0, 2)), self.choices[at][0], ink)


class Ask(Dialog):
    """`read` turns the text into what to do next, or raises a ParlourError that keeps the dialog open."""

    takes_text = True

    def __init__(
        self,
        heading: str,
        message: str,
        read: Callable[[str], Callable[[], object]],
        text: str = "",
        *,
        on_back: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(heading, on_back)
        self._message, self._read, self._editor = message, read, Editor(text, _LONGEST_LINE)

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

    def rows_wanted(self, width: int) -> int:
        return len(wrapped(self._message, width)) + 2 + max(len(wrapped(self.refusal, width)), 1)

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        y = canvas.paragraph(area, self._message) + 1
        _paint_editor(canvas, band(area, y, 1), self._editor)
        canvas.paragraph(band(area, y + 1, area.bottom - y - 1), self.refusal, BAD)


class Palette(Choose):
    """Textual's own palette searches in the background, so it loses keys that are typed ahead."""

    takes_text = True

    def __init__(self, entries: Sequence[tuple[str, str, Callable[[], object]]]) -> None:
        self._offers = [(title, do) for title, _, do in entries]
        super().__init__("Commands: type to search", "", self._offers)
        self._keys, self._editor = (
            {title: key for title, key, _ in entries},
            Editor("", _LONGEST_LINE),
        )

    def press(self, key: str) -> None:
        if self._editor.press(key):
            self._search()
        else:
            super().press(key)

    def paste(self, text: str) -> None:
        self.attempt(lambda: self._editor.type(text))
        self.attempt(self._search)

    def _search(self) -> None:
        words = self._editor.text.lower().split()
        found = [offer for offer in self._offers if all(word in offer[0].lower() for word in words)]
        self.choices = sorted(
            found, key=lambda offer: not offer[0].lower().startswith(tuple(words[:1]) or "")
        )
        self.cursor.at = 0

    def rows_wanted(self, width: int) -> int:
        return min(len(self._offers), _MOST_OFFERS) + 2

    def paint_inside(self, canvas: Canvas, area: Region) -> None:
        _paint_editor(canvas, band(area, area.y, 1), self._editor)
        canvas.write(
            area.x + 2, area.y + 2, "No command has those words." * (not self.choices), QUIET
        )
        for at, row in self.cursor.rows(canvas, area.shrink((2, 0, 0, 0)), len(self.choices)):
            self._paint_offer(canvas, row, at)
            if area.width >= 50:
                key = canvas.look.spelt(self._keys[self.choices[at][0]])
                canvas.right(row.right - 1, row.y, key, CURSOR if at == self.cursor.at else QUIET)


def _paint_editor(canvas: Canvas, row: Region, editor: Editor) -> None:
    canvas.fill(row, "table")
    editor.paint(canvas, canvas.write(row.x, row.y, "› ", ACCENT), row.y, STRONG, row.width - 2)
