"""Rounds colours to what one guest's terminal has.

A console for each guest is not enough. Rich shares styles across the process, and each style keeps
the escape codes that it was first painted with. So every app paints in true colour, and these
filters swap in styles whose colours are already rounded.
"""

from functools import lru_cache

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter


@lru_cache(maxsize=4096)
def _rounded(style: Style, system: ColorSystem) -> Style:
    colour = style.color.downgrade(system) if style.color else None
    background = style.bgcolor.downgrade(system) if style.bgcolor else None
    return style + Style.from_color(colour, background)


class _ColourRounding(LineFilter):
    def __init__(self, system: ColorSystem) -> None:
        super().__init__()
        self._system = system

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and _rounded(style, self._system), control)
            for text, style, control in segments
        ]


DEPTH_FILTERS: dict[str, list[LineFilter]] = {
    "truecolor": [],
    "256": [_ColourRounding(ColorSystem.EIGHT_BIT)],
    "standard": [_ColourRounding(ColorSystem.STANDARD)],
}
"""The filters to apply, by the terminal's depth of colour."""
