"""What a game with a picture deck adds to the table for a child who cannot read."""

from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import Mode


def picture_modes(seated: Seated) -> list[Mode]:
    """The modes to put over a seat's own."""
    return []
