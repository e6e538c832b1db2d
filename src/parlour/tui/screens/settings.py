"""Every setting, and every key."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from parlour.store.preferences.keys import COMMANDS, shown_key
from parlour.tui.fields import Button, Field
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.preview import paint_preview
from parlour.tui.screens.form import Form
from parlour.tui.setting_fields import SETTINGS, setting_field


class SettingsScreen(Form):
    heading = "Settings"
    has_preview = True
    settings_shown: Sequence[str] = SETTINGS

    def build(self) -> Sequence[Field]:
        keys = Button("Keys", "Change any key.", lambda: self.app.push_screen(KeysScreen()), "  press enter")
        return [*(setting_field(self.parlour, name) for name in self.settings_shown), keys]

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        of_deck = self.cursor.at == self.settings_shown.index("deck")
        paint_preview(canvas, area, canvas.look.deck, of_deck=of_deck)


class KeysScreen(Form):
    heading = "Keys"
    label_width = 38
    _rebinding: str | None = None

    def build(self) -> Sequence[Field]:
        rows = [
            Button(
                command.does,
                "Press the new key, or Esc to keep this one."
                if name == self._rebinding
                else f"{command.where}. Press Enter to change the key, or Backspace for the usual one.",
                partial(self._ask, name),
                "press a key…" if name == self._rebinding else " ".join(map(shown_key, self.keymap.keys[name])),
            )
            for name, command in COMMANDS.items()
        ]
        return [*rows, Button("Use all the usual keys", "Undo every change.", partial(self._store, {}))]

    def _ask(self, name: str | None) -> None:
        self._rebinding = name
        self.rebuild()

    def _store(self, keys: dict[str, str]) -> None:
        self.parlour.change_settings(keys=keys)
        self.rebuild()

    def press(self, key: str) -> None:
        changed, name = self.parlour.profile.settings.keys, self._rebinding
        if name is not None:
            self._ask(None)
            if key != "escape":
                self._store(changed | {name: key})
        elif key in ("backspace", "delete") and self.cursor.at < len(COMMANDS):
            self._store({name: keys for name, keys in changed.items() if name != list(COMMANDS)[self.cursor.at]})
        else:
            super().press(key)
