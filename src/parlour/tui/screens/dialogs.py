"""Small questions over a screen: choose one, type one line, or search the commands."""

import textwrap
from collections.abc import Callable, Iterator, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from parlour.core.errors import ParlourError
from parlour.store.preferences.keys import PHONE_KEYS
from parlour.tui.editor import EDITING_KEYS
from parlour.tui.paint.bars import KeyHint
from parlour.tui.screens.page import Offer, Page

_LIST_KEYS = {"up": "cursor_up", "down": "cursor_down", "shift+tab": "cursor_up", "tab": "cursor_down"}
_GO, _BACK = KeyHint("enter", "go", "enter"), KeyHint("esc", "back", "escape")


def tappable(text: str, **meaning: object) -> Content:
    return Content(text).stylize(Style.from_meta(meaning))


class Dialog(Page, ModalScreen[None]):
    """Users' text reaches its widgets only as Content, which has no markup."""

    def __init__(
        self, heading: str, footing: Sequence[KeyHint], *, on_back: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self._on_back = on_back
        self.frame = Vertical(id="frame")
        self.frame.border_title = Content(heading)
        self._footing = [*footing, _BACK]

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.body()

    def body(self) -> Iterator[Widget]:
        raise NotImplementedError

    def on_resize(self) -> None:
        self.frame.display = not self.parlour.is_too_small
        self.set_class(self.size.width < 60 or self.size.height < 22, "small")
        spelt, narrow = self.parlour.look.spelt, self.size.width < 50 and self.parlour.look.ascii_only
        hints = (tappable(spelt(f"{hint.keys} " * (not narrow) + hint.does), key=hint.click) for hint in self._footing)
        self.frame.border_subtitle = Content("  ").join(hints)

    def on_click(self, event: events.Click) -> None:
        """The keys along the foot can be tapped, and a tap outside goes back."""
        is_outside = not self.frame.region.contains(*event.screen_offset)
        key = "escape" if is_outside else event.style.meta.get("key")
        if key and self.is_active and self.frame.display:
            self.press(key)

    def press(self, key: str) -> None:
        if key == "escape" or key in self.keymap.keys["back"]:
            self.close(self._on_back)
        elif key in self.keymap.keys["help"]:
            self.run("help")
        elif key in PHONE_KEYS:
            self.press(PHONE_KEYS[key])

    def close(self, then: Callable[[], object] | None = None) -> None:
        """Textual's own callback would run later, after the next key."""
        if self.is_active:
            app = self.app
            app.pop_screen()
            if then and isinstance(app.screen, Page):
                app.screen.attempt(then)


class _Options(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True, markup=False)
        self._titles: Sequence[str] = ()

    def show(self, titles: Sequence[str]) -> None:
        self._titles = titles
        self.set_options(self._prompt(title, " ") for title in titles)
        self.highlighted = 0 if titles else None

    def _prompt(self, title: str, pointer: str) -> Content:
        lines = textwrap.wrap(title, self.app.size.width - 8)
        return Content(f" {pointer} " + "\n   ".join(lines))

    def watch_highlighted(self, highlighted: int | None) -> None:
        """A pointer, so that the choice shows without colour."""
        super().watch_highlighted(highlighted)
        for at, (option, title) in enumerate(zip(self.options, self._titles, strict=False)):
            prompt = self._prompt(title, "▶" if at == highlighted else " ")
            if prompt != option.prompt:
                self.replace_option_prompt_at_index(at, prompt)

    def press(self, key: str) -> bool:
        if key in _LIST_KEYS:
            getattr(self, f"action_{_LIST_KEYS[key]}")()
        return key in _LIST_KEYS


class Choose(Dialog):
    """The first offer is the one that Enter takes, so it should be the safe one."""

    def __init__(
        self,
        heading: str,
        message: str,
        offers: Sequence[Offer],
        *,
        on_back: Callable[[], object] | None = None,
        while_true: Callable[[], object] = lambda: True,
    ) -> None:
        super().__init__(heading, [KeyHint("↑↓", "choose", "down"), _GO], on_back=on_back)
        self._message, self._offers, self._is_still_true = message, offers, while_true
        self._options = _Options()
        self._words = VerticalScroll(Static(Content(message)), id="message", can_focus=False)

    def body(self) -> Iterator[Widget]:
        if self._message:
            yield self._words
        yield self._options

    def on_resize(self) -> None:
        """A long message scrolls, and never pushes the offers out of sight."""
        self._words.styles.max_height = max(self.size.height - min(len(self._offers), 13) - 5, 3)

    def opened(self) -> None:
        self._options.show([title for title, _ in self._offers])

    def press(self, key: str) -> None:
        if key in ("enter", "space"):
            self._take(self._options.highlighted)
        elif not self._options.press(key):
            super().press(key)

    def house_changed(self) -> None:
        if not self._is_still_true():
            self.close()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._take(event.option_index)

    def _take(self, index: int | None) -> None:
        if index is not None:
            self.close(self._offers[index][1])


class _Typing(Dialog):
    @property
    def takes_text(self) -> bool:
        return True

    def __init__(self, heading: str, text: str, on_back: Callable[[], object] | None = None) -> None:
        super().__init__(heading, [_GO], on_back=on_back)
        self.field = Input(text, compact=True, select_on_focus=False, max_length=4096)
        self.field.cursor_blink = False  # A blinking cursor never lets the link go quiet.

    async def receive(self, key: str, pressed_at: float) -> None:
        if key == "space" or len(key) == 1:
            self.paste(" " if key == "space" else key)
        elif key in EDITING_KEYS:
            await self.field.run_action(EDITING_KEYS[key])
            self.edited()
        else:
            await super().receive(key, pressed_at)

    def paste(self, text: str) -> None:
        self.field.insert_text_at_cursor(text)
        self.edited()

    def edited(self) -> None:
        """The text may have changed."""


class Ask(_Typing):
    """`read` turns the text into what to do next, or raises a ParlourError that keeps the dialog open."""

    def __init__(
        self,
        heading: str,
        message: str,
        read: Callable[[str], Callable[[], object]],
        text: str = "",
        *,
        on_back: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(heading, text, on_back)
        self._message, self._read = message, read
        self._fault = Static(id="fault")

    def body(self) -> Iterator[Widget]:
        yield from (Static(Content(self._message), id="message"), self.field, self._fault)

    def opened(self) -> None:
        self.field.cursor_position = len(self.field.value)

    def press(self, key: str) -> None:
        if key != "enter":
            super().press(key)
            return
        try:
            self.close(self._read(self.field.value.strip()))
        except ParlourError as error:
            self._fault.update(Content(str(error)))


class Palette(_Typing):
    """Textual's own palette searches in the background, so it loses keys that are typed ahead."""

    def __init__(self, entries: Sequence[tuple[str, str, Callable[[], object]]]) -> None:
        super().__init__("Commands: type to search", "")
        self._entries = self._found = entries
        self._options = _Options()

    def body(self) -> Iterator[Widget]:
        yield from (self.field, self._options)

    def opened(self) -> None:
        self.edited()

    def edited(self) -> None:
        words = self.field.value.lower().split()
        found = [entry for entry in self._entries if all(word in entry[0].lower() for word in words)]
        self._found = sorted(found, key=lambda entry: not entry[0].lower().startswith(tuple(words[:1]) or ""))
        roomy = self.app.size.width >= 60
        self._options.show([f"{title:<36} {key:>9}" if roomy else title for title, key, _ in self._found])

    def press(self, key: str) -> None:
        if key == "enter" and self._options.highlighted is not None:
            self.close(self._found[self._options.highlighted][2])
        elif not self._options.press(key):
            super().press(key)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self._found[event.option_index][2])
