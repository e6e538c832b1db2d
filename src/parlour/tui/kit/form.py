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

_PREVIEW_ROWS = 8


class Form(Page):
    heading = ""
    enter_does = "change"
    starts_a_match = False
    """If so, a doubled Enter on the screen before cannot submit it."""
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
        """Makes the fields. `rebuild` calls it again when a choice changes which there are."""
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

    @property
    def is_typing(self) -> bool:
        return bool(self.fields) and self.field.editor is not None

    def leads_to_typing(self, spot: Spot) -> bool:
        if spot.kind == "row" and isinstance(spot.value, int) and spot.value < len(self.fields):
            return self.fields[spot.value].leads_to_typing
        return super().leads_to_typing(spot)

    def spoken(self) -> list[str]:
        if not self.fields:
            return []
        field = self.field
        row = f"{field.label} {field.shown(active=False).strip()}".strip()
        return [self.heading, row, self.refusal or field.meaning]

    def press(self, key: str) -> None:
        field = self.field
        if field.edit(key):
            return
        if key in ("left", "right", "space"):
            field.nudge(-1 if key == "left" else 1)
        elif key == "enter":
            if self.starts_a_match:
                self.refuse_a_second_enter()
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
        if spot.kind in ("less", "more"):
            self.field.nudge(-1 if spot.kind == "less" else 1)
        elif spot.kind == "row" and isinstance(spot.value, int):
            self.field.leave()
            was_chosen = self.cursor.at == spot.value
            self.cursor.go_to(spot.value, len(self.fields))
            if isinstance(self.field, Button):
                self.field.press()
            elif was_chosen:
                self.field.nudge(1)

    def scrolled(self, rows: int) -> None:
        self.field.leave()
        self.cursor.go_to(self.cursor.at + rows, len(self.fields))

    def paint(self, canvas: Canvas) -> None:
        paint_title(canvas, self.heading)
        has_labels = canvas.width >= self.labels_from
        meaning = self.field.meaning
        meaning_rows = 2 if canvas.width >= 60 else 3
        if not has_labels:
            meaning_rows += 1
            if not isinstance(self.field, Button):
                meaning = f"{self.field.label} {meaning}"

        room = canvas.area.shrink((1, 0, 1 + meaning_rows, 0))
        body = centred(room, 112, max(len(self.fields) + 2, 22))
        if self.has_preview and body.width >= 78:
            body = self._make_room_for_the_preview(canvas, body)
        self._paint_fields(canvas, body, has_labels=has_labels)
        self.paint_words(canvas, meaning_rows, meaning)
        paint_keys(canvas, self._hints())

    def _make_room_for_the_preview(self, canvas: Canvas, body: Region) -> Region:
        """Paints the preview, and returns the room that is left for the fields."""
        if not self.parlour.stretches_lists:
            body, preview = body.split_vertical(-min(body.width - 46, 52))
            self.paint_preview(canvas, preview.shrink((0, 1, 0, 0)))
        elif body.height >= len(self.fields) + 2 + _PREVIEW_ROWS:
            # Beside the fields, its cards would be stretched along with their rows.
            body, preview = body.split_horizontal(-_PREVIEW_ROWS)
            self.paint_preview(canvas, centred(preview, 52, _PREVIEW_ROWS))
        return body

    def _hints(self) -> list[KeyHint]:
        enter_does = "go" if isinstance(self.field, Button) else self.enter_does
        hints = [
            KeyHint("↑↓", "choose", "down", "up"),
            KeyHint("←→", "change", "right", "left"),
            KeyHint("enter", enter_does, "enter"),
        ]
        for command in ("back", "help"):
            # A text field would take a key that is one character.
            keys = [key for key in self.keymap.keys[command] if len(key) > 1 or not self.takes_text]
            if keys:
                hints.append(KeyHint(shown_key(keys[0]), command, keys[0]))
        return hints

    def _paint_fields(self, canvas: Canvas, area: Region, *, has_labels: bool) -> None:
        margin = 2 if canvas.width >= 60 and not self.labels_from else 0
        width = min(area.width - margin, self.widest)
        inside = canvas.panel(centred(area, width, len(self.fields) + 2))
        label_width = self._label_width(inside.width) if has_labels else 0
        for at, row in self.cursor.rows(canvas, inside, len(self.fields)):
            active = at == self.cursor.at
            self._paint_field(canvas, row, self.fields[at], label_width, active=active)

    def _label_width(self, width: int) -> int:
        longest = max(width_of(field.label) for field in self.fields if field.shown(active=False))
        return min(self.label_width, max(longest, width - 30), width - 12)

    def _paint_field(
        self, canvas: Canvas, row: Region, field: Field, label_width: int, *, active: bool
    ) -> None:
        value = field.shown(active=active)
        x = row.x - 2
        if label_width or not value:
            label = clipped(field.label, label_width if value else row.width - 2)
            pointer = "▶" if active else " "
            ink = STRONG if isinstance(field, Button) else QUIET
            text = f" {pointer} {label:<{label_width}}"
            x = canvas.write(row.x - 1, row.y, text, CURSOR if active else ink)
        if active and field.editor:
            field.editor.paint(canvas, x + 3, row.y, ACCENT, row.right - x - 3)
            return
        ink = GOOD if field.stands_out else TEXT
        if active:
            ink = ACCENT if label_width else CURSOR
        end = canvas.write(x + 1, row.y, value, ink, row.right - x)
        if value.startswith("‹"):
            canvas.spots[Spot("less")] = Region(x, row.y, 3, 1)
            canvas.spots[Spot("more")] = Region(end - 2, row.y, 3, 1)

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        """Paints beside the fields, where the window is wide enough."""
