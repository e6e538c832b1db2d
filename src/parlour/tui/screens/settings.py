"""Every setting, and every key."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from parlour.core.validation import MAX_NAME
from parlour.play.account import Login
from parlour.store.preferences.keys import COMMANDS, shown_key
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.fields import Button, Field, Text
from parlour.tui.kit.form import Form
from parlour.tui.kit.page import Offer
from parlour.tui.kit.setting_fields import SETTINGS, setting_field
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.preview import paint_preview


class SettingsScreen(Form):
    heading = "Settings"
    has_preview = True

    def build(self) -> Sequence[Field]:
        keys = Button(
            "Keys", "Change any key.", lambda: self.app.push_screen(KeysScreen()), "  press enter"
        )
        account = self.parlour.account
        names = [
            name
            for name in SETTINGS
            if (account.presence or name != "chat") and not (account.login and name == "name")
        ]
        rows = [setting_field(self.parlour, name) for name in names]
        self._deck_rows = {rows[names.index(name)]: name for name in ("deck", "childrens_deck")}
        if account.login is None:
            return [*rows, keys]
        name, *ways_in = self._login_fields(account.login)
        return [name, *rows, keys, *ways_in]

    def _login_fields(self, login: Login) -> list[Field]:
        parlour = self.parlour

        def rename(name: str) -> None:
            parlour.run_blocking(partial(login.rename, name), partial(renamed, name))

        def renamed(name: str, _: None) -> None:
            if presence := parlour.account.presence:
                presence.venue.rename(presence.visitor, name.strip())

        def change_password(text: str) -> Callable[[], None]:
            chosen = None if text.lower() == "new" else text
            return partial(
                parlour.run_blocking, partial(login.change_password, chosen), show_password
            )

        def show_password(password: str) -> None:
            message = (
                f"From now on, log in with\n\n{password}\n\nWrite it down: it is not shown again."
            )
            offers: list[Offer] = [
                ("Keep it showing", partial(show_password, password)),
                ("Done", lambda: None),
            ]
            parlour.ask("Your new password", message, offers)

        def add_key(text: str) -> Callable[[], None]:
            return partial(
                parlour.run_blocking,
                partial(login.add_key, text),
                lambda key: parlour.tell(f"Added: {key}"),
            )

        password = "Type a few words of your own, or the word new to have some made up. Esc keeps the old one."
        key = "Paste your public key, the line in a file such as id_ed25519.pub. It then lets you in with no password."
        return [
            Text(
                "Name",
                "What the others call you, from your next match on.",
                parlour.account.name,
                MAX_NAME,
                rename,
            ),
            Button(
                "Password",
                "Change it.",
                lambda: self.app.push_screen(Ask("Password", password, change_password)),
                "  press enter",
            ),
            Button(
                "Add a key",
                "Log in with no password.",
                lambda: self.app.push_screen(Ask("Add a key", key, add_key)),
                "  press enter",
            ),
        ]

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        setting = self._deck_rows.get(self.field)
        paint_preview(canvas, area, self.parlour.profile.deck(setting), of_deck=setting is not None)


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
                "press a key…"
                if name == self._rebinding
                else " ".join(map(shown_key, self.keymap.keys[name])),
            )
            for name, command in COMMANDS.items()
        ]
        return [
            *rows,
            Button("Use all the usual keys", "Undo every change.", partial(self._store, {})),
        ]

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
            self._store(
                {
                    name: keys
                    for name, keys in changed.items()
                    if name != list(COMMANDS)[self.cursor.at]
                }
            )
        else:
            super().press(key)
