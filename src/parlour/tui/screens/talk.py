"""A line to type, or a cheer to choose, under the latest talk at the foot of any screen."""

from textual.geometry import Region
from textual.screen import ModalScreen

from parlour.play.account import Presence
from parlour.play.visitor import CHEERS, LONGEST_REMARK
from parlour.tui.kit.editor import Editor
from parlour.tui.kit.page import Page
from parlour.tui.kit.talk_log import TalkLog
from parlour.tui.look import ACCENT, BAD, CURSOR, GOOD, QUIET, STRONG, TEXT, Ink
from parlour.tui.paint.bars import KeyHint, paint_keys
from parlour.tui.paint.canvas import Canvas, Spot, width_of, wrapped
from parlour.tui.paint.menu import Scroll

_STEPS = {"up": -1, "down": 1, "tab": 1, "shift+tab": -1}
_STEPS_WITHOUT_TEXT = {**_STEPS, "left": -1, "right": 1}
_PAGE_ROWS = {"pageup": -4, "pagedown": 4}
_BAR_ROWS = 3
"""The line being typed, the cheers and the keys."""
_MOST_TALK_ROWS = 8


class TalkBar(Page, ModalScreen[None]):
    DEFAULT_CSS = "TalkBar { align: center bottom; } TalkBar > CanvasWidget { height: 3; }"
    takes_text = True

    def __init__(self, presence: Presence, *, cheering: bool) -> None:
        super().__init__()
        self.styles.background = "transparent"
        self._presence = presence
        self._editor = Editor("", LONGEST_REMARK)
        self._cheer: int | None = 0 if cheering else None
        self._has_typed = False
        self._scroll = Scroll()
        self._shows_talk = False
        """The talk would cover the hand, so it shows only if some is unread, or on request."""
        self._new: set[int] = set()
        """The numbers of the remarks that were unread, which stay marked while this is open."""

    def carried_over(self) -> "TalkBar":
        copy = TalkBar(self._presence, cheering=False)
        copy._editor = self._editor
        copy._cheer = self._cheer
        copy._has_typed = self._has_typed
        return copy

    @property
    def _log(self) -> TalkLog:
        return TalkLog(self.parlour, self._presence)

    def opened(self) -> None:
        self._scroll.press("end")
        self._shows_talk = bool(self._log.unread())
        self.venue_changed()

    def venue_changed(self) -> None:
        """Shows any new remarks, and counts them as read."""
        if not self.is_active:
            return
        log = self._log
        if self._shows_talk and (unread := log.unread()):
            self._new.update(said.number for said in unread)
            self._scroll.press("end")
            log.mark_read()
        self.on_resize()
        self.redraw()

    def on_resize(self) -> None:
        window = self.app.size
        rows = min(len(self._talk_lines(window.width)), _MOST_TALK_ROWS, window.height // 3)
        talk_rows = rows + 2 if rows and self._shows_talk else 0
        self.canvas_widget.styles.height = _BAR_ROWS + talk_rows

    def press(self, key: str) -> None:
        steps = _STEPS if self._editor.text else _STEPS_WITHOUT_TEXT
        # Backspace is a phone's Esc, but someone who is rubbing a line out means to type another.
        is_going_back = key == "escape" or (key == "backspace" and not self._has_typed)
        if key == "enter":
            self._send(self._editor.text if self._cheer is None else CHEERS[self._cheer])
        elif is_going_back:
            self.do_back()
        elif key in _PAGE_ROWS:
            self.scrolled(_PAGE_ROWS[key])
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

    def scrolled(self, rows: int) -> None:
        if self._shows_talk:
            self._scroll.top += rows
        else:
            self._shows_talk = True
            self.venue_changed()

    def spoken(self) -> list[str]:
        return [*map(str, self._log.heard()[-3:]), "Say something.", *super().spoken()]

    def _send(self, text: str) -> None:
        self._presence.venue.say(self._presence.visitor, text)
        self.do_back()

    def _talk_lines(self, width: int) -> list[tuple[str, Ink]]:
        """The talk at a table. The lobby shows its own, so there the bar does not repeat it."""
        venue = self._presence.venue
        if venue.talk_for(self._presence.visitor) is venue.talk:
            return []
        lines = []
        for said in self._log.heard():
            is_new = said.number in self._new
            text = f"● {said}" if is_new else str(said)
            lines += [(line, GOOD if is_new else TEXT) for line in wrapped(text, width - 4)]
        return lines

    def paint_canvas(self, canvas: Canvas) -> None:
        canvas.fill(canvas.area, "panel")
        talk, bar = canvas.area.split_horizontal(-_BAR_ROWS)
        hints = [KeyHint("↑↓", "cheers", "down")]
        lines = self._talk_lines(canvas.width)
        if talk.height > 2:
            self._scroll.paint(canvas, canvas.panel(talk, "Talk"), lines)
        if lines and (self._scroll.has_more or not self._shows_talk):
            hints.append(KeyHint("pgup", "earlier", "pageup"))

        x = canvas.write(1, bar.y, "Say: ", ACCENT if self._cheer is None else QUIET)
        self._editor.paint(canvas, x, bar.y, STRONG, canvas.width - x - 1)
        if self.refusal:
            canvas.write(1, bar.y + 1, self.refusal, BAD)
        else:
            self._paint_cheers(canvas, bar.y + 1)
        hints += [KeyHint("enter", "send", "enter"), KeyHint("esc", "back", "escape")]
        paint_keys(canvas, hints)

    def _paint_cheers(self, canvas: Canvas, y: int) -> None:
        """Paints the cheers in a row, starting late enough to keep the chosen one in sight."""
        widths = [width_of(cheer) + 2 for cheer in CHEERS]
        chosen = self._cheer or 0
        first = 0
        while first < chosen and sum(widths[first : chosen + 1]) > canvas.width:
            first += 1
        x = 0
        for at in range(first, len(CHEERS)):
            canvas.spots[Spot("cheer", at)] = Region(x, y, widths[at], 1)
            x = canvas.write(x, y, f" {CHEERS[at]} ", CURSOR if at == self._cheer else QUIET)
