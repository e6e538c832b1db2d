"""A few pages of text to scroll through, for help and history."""

import textwrap
from collections.abc import Iterator, Sequence

from textual import events
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from parlour.tui.paint.bars import KeyHint
from parlour.tui.screens.dialogs import Dialog, tappable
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
        super().__init__(
            heading, [KeyHint("↑↓", "scroll", "pagedown"), *[KeyHint("tab", "next page", "tab")] * (len(chapters) > 1)]
        )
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
        tabs = [tappable(f" {other.title} ", chapter=at) for at, other in enumerate(self._chapters)]
        tabs[self._current] = tabs[self._current].stylize("bold reverse $accent")
        self._tabs.update(Content.assemble(*tabs))
        self._tabs.display = len(tabs) > 1
        sections = (
            Content.assemble((f"{heading}\n" if heading else "", "bold $accent"), self._laid_out(text))
            for heading, text in chapter.sections
        )
        self._text.update(Content("\n\n").join(sections))
        (self._scroll.scroll_end if chapter.from_the_end else self._scroll.scroll_home)(animate=False)

    def _laid_out(self, text: str) -> str:
        """What follows a tab is a second column, and wraps within it."""
        width = min(self.app.size.width, 84) - 7
        column = 18 if width >= 53 else 11
        rows = (line.partition("\t") for line in self.parlour.look.spelt(text).splitlines())
        return "\n".join(
            textwrap.fill(f"{first:<{column - 1}} {rest}", width, subsequent_indent=" " * column) if rest else first
            for first, _, rest in rows
        )

    def on_click(self, event: events.Click) -> None:
        if (chapter := event.style.meta.get("chapter")) is not None:
            self._turn(chapter - self._current)

    def press(self, key: str) -> None:
        if key in _SCROLLING:
            getattr(self._scroll, f"scroll_{_SCROLLING[key]}")(animate=False)
        elif key in ("tab", "right", "shift+tab", "left"):
            self._turn(1 if key in ("tab", "right") else -1)
        elif key == "enter" or self.keymap.command_for(key, ("help", "history")):
            self.close()
        else:
            super().press(key)
