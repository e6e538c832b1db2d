"""A screen of fields, worked with the arrows. A text field gets every printable key."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.store.preferences.keys import shown_key
from parlour.tui.kit.fields import Button, Field
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, CURSOR, GOOD, QUIET, STRONG, TEXT
from parlour.tui.paint.bars import KeyHint, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, Spot, centred, clipped, width_of
from parlour.tui.paint.menu import Cursor


class Form(Page):
    heading = ""
    enter_does = "change"
    label_width = 15
    widest = 64
    labels_from = 0
    """In a window narrower than this the values stand alone."""
    has_preview = False

    def __init__(self) -> None:
        super().__init__()
        self.fields: Sequence[Field] = ()
        self.cursor = Cursor()

    def build(self) -> Sequence[Field]:
        """Called again, through `rebuild`, when one choice changes which others there are."""
        raise NotImplementedError

    def opened(self) -> None:
        self.parlour.settle()
        self.rebuild()

    def rebuild(self) -> None:
        self.fields = self.build()
        self.cursor.go_to(self.cursor.at, len(self.fields))

    @property
    def field(self) -> Field:
        return self.fields[self.cursor.at]

    @property
    def takes_text(self) -> bool:
        return self.field.takes_text

    def press(self, key: str) -> None:
        field = self.field
        if field.edit(key):
            return
        if key in ("left", "right", "space"):
            field.nudge(-1 if key == "left" else 1)
        elif key == "enter":
            field.leave()
            if isinstance(field, Button):
                field.press()
            else:
                self.submit()
        elif key in self.keymap.keys["back"]:
            self.do_back()  # What was being typed is dropped.
        else:
            field.leave()
            if not self.cursor.press(key, len(self.fields)):
                super().press(key)

    def submit(self) -> None:
        self.field.nudge(1)

    def paste(self, text: str) -> None:
        self.attempt(lambda: self.field.type(text))

    def clicked(self, spot: Spot) -> None:
        if spot[0] in ("less", "more"):
            self.field.nudge(-1 if spot[0] == "less" else 1)
        elif spot[0] == "row" and isinstance(spot[1], int):
            self.field.leave()
            was, self.cursor.at = self.cursor.at, spot[1]
            if isinstance(self.field, Button):
                self.field.press()
            elif was == spot[1]:
                self.field.nudge(1)

    def scrolled(self, rows: int) -> None:
        self.field.leave()
        self.cursor.go_to(self.cursor.at + rows, len(self.fields))

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, self.heading)
        narrow = canvas.width < self.labels_from
        room, talk = canvas.area.shrink((1, 0, 1, 0)).split_horizontal(
            -2 - narrow - (canvas.width < 60)
        )
        body = centred(room, 112, max(len(self.fields) + 2, 22))
        side = min(body.width - 46, 52) if self.has_preview and body.width >= 78 else 0
        if side:
            body, preview = body.split_vertical(-side)
            self.paint_preview(canvas, preview.shrink((0, 1, 0, 0)))
        margin = 2 * (canvas.width >= 60 and not self.labels_from)
        inside = canvas.panel(
            centred(body, min(body.width - margin, self.widest), len(self.fields) + 2)
        )
        longest = max(width_of(field.label) for field in self.fields if field.shown(active=False))
        labels = (
            0
            if narrow
            else min(self.label_width, max(longest, inside.width - 30), inside.width - 12)
        )
        for at, row in self.cursor.rows(canvas, inside, len(self.fields)):
            self._paint_field(canvas, row, self.fields[at], labels, active=at == self.cursor.at)
        meaning = (
            f"{self.field.label} " * (narrow and not isinstance(self.field, Button))
            + self.field.meaning
        )
        self.paint_words(canvas, talk.height, meaning)
        enter = "go" if isinstance(self.field, Button) else self.enter_does
        moves = [KeyHint("↑↓", "choose", "down", "up"), KeyHint("←→", "change", "right", "left")]
        general = [hint for name in ("back", "help") if (hint := self._hint_that_works(name))]
        paint_keys(canvas, [*moves, KeyHint("enter", enter, "enter"), *general])

    def _hint_that_works(self, command: str) -> KeyHint | None:
        keys = (
            key for key in self.keymap.keys[command] if len(key) > 1 or not self.field.takes_text
        )
        return next((KeyHint(shown_key(key), command, key) for key in keys), None)

    def _paint_field(
        self, canvas: Canvas, row: Region, field: Field, labels: int, *, active: bool
    ) -> None:
        shown, x = field.shown(active=active), row.x - 2
        if labels or not shown:
            name = clipped(field.label, labels if shown else row.width - 2)
            ink = CURSOR if active else STRONG if isinstance(field, Button) else QUIET
            x = canvas.write(row.x - 1, row.y, f" {'▶' if active else ' '} {name:<{labels}}", ink)
        if active and field.editor:
            field.editor.paint(canvas, x + 3, row.y, ACCENT, row.right - x - 3)
            return
        ink = (ACCENT if labels else CURSOR) if active else GOOD if field.stands_out else TEXT
        end = canvas.write(x + 1, row.y, shown, ink, row.right - x)
        if shown.startswith("‹"):
            canvas.spots["less", 0], canvas.spots["more", 0] = (
                Region(x, row.y, 3, 1),
                Region(end - 2, row.y, 3, 1),
            )

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        """Beside the fields, where the window is wide enough."""
