"""What is said without words: each player's picture and colour, and the signs."""

from enum import StrEnum, auto
from functools import cache

from textual.geometry import Region

from parlour.store.folders import bundled
from parlour.store.preferences.theme import PIXELS, Picture
from parlour.store.preferences.toml_file import read_toml
from parlour.tui.look import Ink, Look
from parlour.tui.paint.canvas import Canvas, centred, width_of
from parlour.tui.paint.cards import icon_of, paper_of
from parlour.tui.paint.pixels import paint_pixels

_PLAYERS_OF_16 = ("red", "blue", "yellow", "green", "magenta", "cyan", "white", "bright_black")


class Sign(StrEnum):
    YES = auto()
    NO = auto()
    YOUR_TURN = auto()
    UH_OH = auto()
    WINNER = auto()
    ASK = auto()
    LEFT = auto()
    RIGHT = auto()
    STAR = auto()
    FISH = auto()


@cache
def _pictures(file: str) -> dict[str, Picture]:
    entries = read_toml(bundled("themes") / "emblems" / f"{file}.toml")
    return {
        name: Picture(
            name,
            name,
            entry["icon"],
            entry["letters"],
            entry["tint"],
            pixels=tuple(entry["pixels"].split()),
        )
        for name, entry in entries.items()
    }


def emblem(seat: int) -> Picture:
    players = list(_pictures("players").values())
    return players[seat % len(players)]


def colour_of(seat: int, look: Look) -> str:
    of_16 = _PLAYERS_OF_16[seat % len(_PLAYERS_OF_16)]
    return of_16 if look.theme.uses_terminal_colours else emblem(seat).tint or of_16


def paint_badge(canvas: Canvas, x: int, y: int, seat: int) -> int:
    """The player's picture in two cells. Returns the column after it."""
    look = canvas.look
    return canvas.write(
        x, y, icon_of(emblem(seat), look), Ink(look.black, colour_of(seat, look), "bold")
    )


def _has_room(area: Region) -> bool:
    return area.width >= PIXELS and area.height >= PIXELS // 2


def paint_portrait(canvas: Canvas, area: Region, seat: int) -> None:
    """The player's picture, on their colour, which fills the area."""
    if _has_room(area):
        paper = paper_of(emblem(seat), canvas.look)
        canvas.fill(area, paper)
        paint_pixels(canvas, area, emblem(seat).pixels, paper)
    elif area:
        canvas.fill(area, colour_of(seat, canvas.look))
        paint_badge(canvas, *centred(area, 2, 1).offset, seat)


def paint_sign(canvas: Canvas, area: Region, sign: Sign) -> None:
    picture = _pictures("signs")[sign]
    if _has_room(area):
        paint_pixels(canvas, area, picture.pixels)
    elif area:
        icon = icon_of(picture, canvas.look)
        plate = centred(area, 4 + width_of(icon), 3 if area.height >= 3 else 1)
        canvas.fill(plate, paper_of(picture, canvas.look))
        canvas.centre(
            plate, plate.y + plate.height // 2, icon, Ink(canvas.look.black, None, "bold")
        )
