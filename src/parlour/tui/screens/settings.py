"""Every setting, and every key."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from parlour.core.validation import MAX_NAME
from parlour.play.account import Login
from parlour.store.preferences.keys import COMMANDS, Command, shown_key
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.fields import Button, ChoiceField, Field, Text
from parlour.tui.kit.form import Form
from parlour.tui.kit.setting_fields import ON_OFF, SETTINGS, setting_field
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.preview import paint_preview

_PRESS_ENTER = "  press enter"


class SettingsScreen(Form):
    heading = "Settings"
    has_preview = True

    def build(self) -> Sequence[Field]:
        account = self.parlour.account
        login = account.login
        rows = {name: setting_field(self.parlour, name) for name in SETTINGS}
        self._deck_rows = {rows[name]: name for name in ("deck", "childrens_deck")}
        if account.presence is None:
            del rows["chat"]
        rows["keys"] = Button("Keys", "Change any key.", self._open_keys, _PRESS_ENTER)
        if login is None:
            return list(rows.values())
        rows["name"] = Text(
            "Name",
            "What the others call you, from your next match on.",
            account.name,
            MAX_NAME,
            partial(self._rename, login),
        )
        if login.is_notified is not None:
            rows["notices"] = ChoiceField(
                "Tell me my turn",
                "The host has set up a message for when a match waits for you.",
                ON_OFF,
                login.is_notified,
                partial(self._set_notified, login),
            )
        ask_password = partial(self._ask_password, login)
        ask_key = partial(self._ask_key, login)
        return [
            *rows.values(),
            Button("Password", "Change it.", ask_password, _PRESS_ENTER),
            Button("Add a key", "Log in with no password.", ask_key, _PRESS_ENTER),
        ]

    def _open_keys(self) -> None:
        self.app.push_screen(KeysScreen())

    def _rename(self, login: Login, name: str) -> None:
        def tell_the_others(_: None) -> None:
            if presence := self.parlour.account.presence:
                presence.venue.rename(presence.visitor, name.strip())

        self.parlour.run_blocking(partial(login.rename, name), tell_the_others)

    def _set_notified(self, login: Login, wanted: bool) -> None:
        self.parlour.run_blocking(partial(login.set_notified, wanted), lambda _: None)

    def _ask_password(self, login: Login) -> None:
        def read(text: str) -> Callable[[], None]:
            change = partial(login.change_password, None if text.lower() == "new" else text)
            return partial(self.parlour.run_blocking, change, self._show_password)

        question = (
            "Type a few words of your own, or the word new to have some made up. "
            "Esc keeps the old one."
        )
        self.app.push_screen(Ask("Password", question, read))

    def _show_password(self, password: str) -> None:
        message = f"From now on, log in with\n\n{password}\n\nWrite it down: it is not shown again."
        offers = [Offer("Keep it showing", partial(self._show_password, password)), Offer("Done")]
        self.parlour.ask("Your new password", message, offers)

    def _ask_key(self, login: Login) -> None:
        def show_fingerprint(fingerprint: str) -> None:
            self.parlour.tell(f"Added: {fingerprint}")

        def read(text: str) -> Callable[[], None]:
            add = partial(login.add_key, text)
            return partial(self.parlour.run_blocking, add, show_fingerprint)

        question = (
            "Paste your public key, the line in a file such as id_ed25519.pub. "
            "It then lets you in with no password."
        )
        self.app.push_screen(Ask("Add a key", question, read))

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        setting = self._deck_rows.get(self.field)
        paint_preview(canvas, area, self.parlour.profile.deck(setting), of_deck=setting is not None)


class KeysScreen(Form):
    heading = "Keys"
    label_width = 38
    _rebinding: str | None = None

    def build(self) -> Sequence[Field]:
        reset = Button("Use all the usual keys", "Undo every change.", partial(self._store, {}))
        return [*map(self._row, COMMANDS.values()), reset]

    def _row(self, command: Command) -> Button:
        if command.id == self._rebinding:
            meaning = "Press the new key, or Esc to keep this one."
            keys = "press a key…"
        else:
            how = "Press Enter to change the key, or Backspace for the usual one."
            meaning = f"{command.where}. {how}"
            keys = " ".join(map(shown_key, self.keymap.keys[command.id]))
        return Button(command.does, meaning, partial(self._ask, command.id), keys)

    def _ask(self, name: str | None) -> None:
        self._rebinding = name
        self.rebuild()

    def _store(self, keys: dict[str, str]) -> None:
        self.parlour.change_settings(keys=keys)
        self.rebuild()

    def press(self, key: str) -> None:
        bindings = dict(self.parlour.profile.settings.keys)
        command = self._rebinding
        if command is not None:
            self._ask(None)
            if key != "escape":
                self._store(bindings | {command: key})
        elif key in ("backspace", "delete") and self.cursor.at < len(COMMANDS):
            bindings.pop(list(COMMANDS)[self.cursor.at], None)
            self._store(bindings)
        else:
            super().press(key)
