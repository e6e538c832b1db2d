"""A few pages of text to scroll through, for help and history."""

from collections.abc import Iterator, Sequence

from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from parlour.tui.screens.dialogs import Dialog
from parlour.tui.screens.page import Chapter

_SCROLLING = {
    "up": "up",
    "down": "down",
    "pageup": "page_up",
    "pagedown": "page_down",
    "space": "page_down",
    "home": "home",
    "end": "end",
}


class Reader(Dialog):
    def __init__(self, heading: str, chapters: Sequence[Chapter]) -> None:
        super().__init__(heading, "↑↓ scroll  tab next page  esc back")
        self._chapters, self._current = chapters, 0
        self._tabs, self._text = Static(id="message"), Static()
        self._scroll = VerticalScroll(self._text, can_focus=False)

    def body(self) -> Iterator[Widget]:
        yield from (self._tabs, self._scroll)

    def opened(self) -> None:
        self._turn(0)

    def _turn(self, pages: int) -> None:
        self._current = (self._current + pages) % len(self._chapters)
        chapter = self._chapters[self._current]
        tabs = [(f" {other.title} ", "bold reverse $accent" if other is chapter else "") for other in self._chapters]
        self._tabs.update(Content.assemble(*tabs))
        sections = (
            Content.assemble((f"{heading}\n" if heading else "", "bold $accent"), self.parlour.look.spelt(text))
            for heading, text in chapter.sections
        )
        self._text.update(Content("\n\n").join(sections))
        (self._scroll.scroll_end if chapter.from_the_end else self._scroll.scroll_home)(animate=False)

    def press(self, key: str) -> None:
        if key in _SCROLLING:
            getattr(self._scroll, f"scroll_{_SCROLLING[key]}")(animate=False)
        elif key in ("tab", "right", "shift+tab", "left"):
            self._turn(1 if key in ("tab", "right") else -1)
        elif key == "enter" or self.keymap.command_for(key, ("help", "history")):
            self.close()
        else:
            super().press(key)
