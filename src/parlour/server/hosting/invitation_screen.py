"""The message to send to a guest, with a QR code when it holds a link."""

from textual.geometry import Region

from parlour.server.hosting.evening import Evening
from parlour.server.invitations import Invitation
from parlour.server.qr_code import qr_rows
from parlour.tui.kit.page import Page
from parlour.tui.look import ACCENT, QUIET, TEXT, Ink
from parlour.tui.paint.bars import KeyHint, paint_keys, paint_title
from parlour.tui.paint.canvas import Canvas, centred, wrapped
from parlour.tui.paint.menu import Scroll

_WHITE_ON_BLACK = Ink("#ffffff", "#000000")
_WIDEST = 100
_NARROWEST_MESSAGE = 36
_COPIED = "Copied, if this terminal lets programs copy. If not, hold Shift and drag."


class InvitationScreen(Page):
    def __init__(self, evening: Evening, invitation: Invitation) -> None:
        super().__init__()
        addresses = evening.addresses
        self._invitation = invitation
        self._paragraphs = invitation.message(addresses, evening.server.key.get_fingerprint())
        self._link = invitation.link(addresses)
        self._code = qr_rows(self._link) if self._link else []
        self._is_local = addresses.is_page_local if self._link else evening.address.is_loopback
        self._was_copied = False
        self._shows_code_alone = False
        self._scroll = Scroll()

    def press(self, key: str) -> None:
        if self._shows_code_alone:
            self._shows_code_alone = False
        elif key == "enter":
            self.app.copy_to_clipboard("\n\n".join(self._paragraphs))
            self._was_copied = True
        elif key == "space" and self._code:
            self._shows_code_alone = True
        elif not self._scroll.press(key):
            super().press(key)

    def scrolled(self, rows: int) -> None:
        self._scroll.top += rows

    def paint(self, canvas: Canvas) -> None:
        if self._shows_code_alone:
            self._paint_code_alone(canvas)
            return
        paint_title(canvas, f"Send this to {self._invitation.guest.display_name}")
        footnote = self._footnote()
        footnote_rows = len(wrapped(footnote, canvas.width - 2))
        self.paint_words(canvas, footnote_rows, footnote)
        body = canvas.area.shrink((1, 0, footnote_rows + 1, 0))
        body = centred(body, _WIDEST, body.height)
        hints = [KeyHint("enter", "copy", "enter"), self.key_hint("back", "done")]
        if self._link and self._can_show_code(canvas, body.shrink((0, 0, 2, _NARROWEST_MESSAGE))):
            self._paint_beside_code(canvas, body, self._link)
        else:
            self._paint_message(canvas, body, self._paragraphs)
            if self._code:
                hints.insert(1, KeyHint("space", "QR code", "space"))
        paint_keys(canvas, hints)

    def _footnote(self) -> str:
        if self._was_copied:
            return _COPIED
        sentences = []
        if self._link:
            sentences.append("The link is not shown again.")
        elif self._invitation.password:
            sentences.append("The password is not shown again.")
        if self._is_local:
            sentences.append("For now it works on this computer only.")
        elif self._link and self._link.startswith("http:"):
            sentences.append("It is for the home network.")
        return " ".join(sentences)

    def _paint_message(self, canvas: Canvas, area: Region, paragraphs: list[str]) -> None:
        """Sentences end with a full stop. What the guest must type does not, and stands out."""
        width = area.width - 4
        lines: list[tuple[str, Ink]] = []
        for paragraph in paragraphs:
            is_sentence = paragraph.endswith(".")
            if lines and is_sentence:
                lines.append(("", TEXT))
            lines += [(line, TEXT if is_sentence else ACCENT) for line in wrapped(paragraph, width)]
        inside = canvas.panel(centred(area, area.width, len(lines) + 2))
        self._scroll.paint(canvas, inside, lines)

    def _paint_beside_code(self, canvas: Canvas, body: Region, link: str) -> None:
        """The link has a row to itself under both, where it can be selected in one piece."""
        link_lines = wrapped(link, body.width)
        group = centred(body, body.width, len(self._code) + 1 + len(link_lines))
        top, below = group.split_horizontal(len(self._code))
        left, right = top.split_vertical(len(self._code[0]) + 4)
        self._paint_code(canvas, left)
        sentences = [paragraph for paragraph in self._paragraphs if paragraph != link]
        self._paint_message(canvas, right.shrink((0, 2, 0, 0)), sentences)
        canvas.paragraph(below.shrink((1, 0, 0, 0)), link, ACCENT, centred=True)

    def _paint_code_alone(self, canvas: Canvas) -> None:
        room = canvas.area.shrink((0, 0, 1, 0))
        if self._can_show_code(canvas, room):
            self._paint_code(canvas, room)
        else:
            size = f"{len(self._code[0])}×{len(self._code) + 1}"
            words = f"The QR code needs a window of {size}, and more than ASCII characters."
            canvas.paragraph(centred(room, room.width - 2, 3), words, QUIET, centred=True)
        paint_keys(canvas, [KeyHint("any key", "back", "space")])

    def _can_show_code(self, canvas: Canvas, area: Region) -> bool:
        fits = len(self._code) <= area.height and len(self._code[0]) <= area.width
        return fits and not canvas.look.ascii_only

    def _paint_code(self, canvas: Canvas, area: Region) -> None:
        square = centred(area, len(self._code[0]), len(self._code))
        for y, row in enumerate(self._code, square.y):
            canvas.write(square.x, y, row, _WHITE_ON_BLACK)
