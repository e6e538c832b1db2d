from parlour.tui.screens.settings import SettingsScreen
from parlour.tui.setting_fields import SETTINGS


class GuestSettings(SettingsScreen):
    """A guest's name comes with the invitation."""

    settings_shown = tuple(name for name in SETTINGS if name != "name")
