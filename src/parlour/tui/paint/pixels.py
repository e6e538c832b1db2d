"""Pixel art: two pixels to a cell in half blocks, or two cells to a pixel where there is room."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.store.preferences.theme import BLANK, CRAYONS, PIXELS
from parlour.tui.look import Ink, ink_on
from parlour.tui.paint.canvas import Canvas, centred

_HOLES = BLANK + "k"
"""In a silhouette black is left out too, so that a face keeps its eyes."""


def paint_pixels(
    canvas: Canvas, area: Region, pixels: Sequence[str], paper: str | None = None
) -> Region:
    """Centred in an area of at least 10×5, over `paper` or whatever is there. Returns the cells that it took."""
    look = canvas.look
    scale = 2 if area.width >= 2 * PIXELS and area.height >= PIXELS else 1
    box = centred(area, scale * PIXELS, scale * PIXELS // 2).intersection(canvas.area)
    colours = {
        letter: crayon.of_16 if look.theme.uses_terminal_colours else crayon.colour
        for letter, crayon in CRAYONS.items()
    }
    on_paper = ink_on(paper) if paper and paper[0] == "#" else look.black
    halves = (
        zip(pixels, pixels, strict=True)
        if scale == 2
        else zip(pixels[::2], pixels[1::2], strict=True)
    )
    for y, (upper, lower) in zip(range(box.y, box.bottom), halves, strict=False):
        for x in range(box.x, box.right):
            top, bottom = upper[(x - box.x) // scale], lower[(x - box.x) // scale]
            behind = paper or canvas.inks[y][x].on or "table"
            if look.no_colour or (look.ascii_only and scale == 1):
                shape = (' ",#' if look.ascii_only else " ▀▄█")[
                    (top not in _HOLES) + 2 * (bottom not in _HOLES)
                ]
                colour = (
                    on_paper if paper else colours.get(bottom if top in _HOLES else top, "text")
                )
                canvas.write(x, y, shape, Ink(colour, behind, "bold"))
            elif top == bottom:
                canvas.write(x, y, " ", Ink("text", colours.get(top, behind)))
            elif top == BLANK:  # The terminal's own background cannot be a foreground.
                canvas.write(x, y, "▄", Ink(colours[bottom], behind))
            else:
                canvas.write(x, y, "▀", Ink(colours[top], colours.get(bottom, behind)))
    return box
