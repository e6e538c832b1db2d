"""Pixel art: two pixels to a cell in half blocks, or two cells to a pixel where there is room."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.store.preferences.theme import BLANK, CRAYONS, PIXELS
from parlour.tui.look import Ink, ink_on
from parlour.tui.paint.canvas import Canvas, centred

_HOLES = BLANK + "k"
"""In a silhouette black is left out too, so that a face keeps its eyes."""
_TRUE_COLOURS = {letter: crayon.colour for letter, crayon in CRAYONS.items()}
_BASIC_COLOURS = {letter: crayon.of_16 for letter, crayon in CRAYONS.items()}


def paint_pixels(
    canvas: Canvas, area: Region, pixels: Sequence[str], paper: str | None = None
) -> Region:
    """Paints a picture in the middle of an area of at least 10×5, and returns the cells it took.

    Blank pixels show `paper`, or without that whatever is on the canvas.
    """
    look = canvas.look
    scale = 2 if area.width >= 2 * PIXELS and area.height >= PIXELS else 1
    box = centred(area, scale * PIXELS, scale * PIXELS // 2).intersection(canvas.area)
    colours = _BASIC_COLOURS if look.theme.uses_terminal_colours else _TRUE_COLOURS
    is_silhouette = look.no_colour or (look.ascii_only and scale == 1)
    on_paper = ink_on(paper) if paper and paper.startswith("#") else look.black
    upper_rows = pixels if scale == 2 else pixels[::2]
    lower_rows = pixels if scale == 2 else pixels[1::2]
    for y, upper, lower in zip(range(box.y, box.bottom), upper_rows, lower_rows, strict=False):
        for x in range(box.x, box.right):
            top = upper[(x - box.x) // scale]
            bottom = lower[(x - box.x) // scale]
            behind = paper or canvas.inks[y][x].on or "table"
            if is_silhouette:
                crayon = bottom if top in _HOLES else top
                colour = on_paper if paper else colours.get(crayon, "text")
                shape = _silhouette(top, bottom, ascii_only=look.ascii_only)
                canvas.write(x, y, shape, Ink(colour, behind, "bold"))
            elif top == bottom:
                canvas.write(x, y, " ", Ink("text", colours.get(top, behind)))
            elif top == BLANK:  # The terminal's own background cannot be a foreground.
                canvas.write(x, y, "▄", Ink(colours[bottom], behind))
            else:
                canvas.write(x, y, "▀", Ink(colours[top], colours.get(bottom, behind)))
    return box


def _silhouette(top: str, bottom: str, *, ascii_only: bool) -> str:
    empty, upper_half, lower_half, full = ' ",#' if ascii_only else " ▀▄█"
    if top in _HOLES:
        return empty if bottom in _HOLES else lower_half
    return upper_half if bottom in _HOLES else full
