"""What is said without words: each player's picture and colour, and the signs.

A player's picture is called an emblem, and is known by its place in the list of them.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache

from textual.geometry import Region

from parlour.store.folders import bundled
from parlour.store.preferences.theme import CRAYONS, PIXELS, Picture
from parlour.store.preferences.toml_file import read_toml
from parlour.tui.look import Ink, Look
from parlour.tui.paint.canvas import Canvas, centred, width_of
from parlour.tui.paint.cards import icon_of, paper_of
from parlour.tui.paint.pixels import paint_pixels

_BASIC_COLOURS = ("red", "blue", "yellow", "green", "magenta", "cyan", "white", "bright_black")
"""The emblems' colours on a terminal that has only sixteen."""


class Sign(StrEnum):
    YES = auto()
    NO = auto()
    YOUR_TURN = auto()
    UH_OH = auto()
    LAUGH = auto()
    WINNER = auto()
    ASK = auto()
    LEFT = auto()
    RIGHT = auto()
    STAR = auto()
    FISH = auto()
    CROWN = auto()
    TOP_HAT = auto()
    FLOWERS = auto()
    PLAY = auto()
    ALBUM = auto()
    DOOR = auto()
    LOOK = auto()


@cache
def _pictures(file: str) -> dict[str, Picture]:
    entries = read_toml(bundled("themes") / "emblems" / f"{file}.toml")
    return {
        name: Picture(
            name=name,
            plural=name,
            icon=entry["icon"],
            letters=entry["letters"],
            tint=entry["tint"],
            pixels=tuple(entry["pixels"].split()),
        )
        for name, entry in entries.items()
    }


def emblem_names() -> list[str]:
    """The pictures that a player can have, in order."""
    return list(_pictures("players"))


def emblems_for(players: int, chosen: Mapping[int, str]) -> list[int]:
    """A different emblem for each seat, given the names of those that have been chosen.

    If two players have chosen alike, the first has it. The others keep their seat's usual
    emblem where it is free.
    """
    names = emblem_names()
    given: dict[int, int] = {}
    for seat in range(players):
        if chosen.get(seat) in names and names.index(chosen[seat]) not in given.values():
            given[seat] = names.index(chosen[seat])
    for seat in range(players):
        if seat not in given:
            liked = [seat, *reversed(range(len(names)))]
            given[seat] = next(emblem for emblem in liked if emblem not in given.values())
    return [given[seat] for seat in range(players)]


def _picture_of(emblem: int) -> Picture:
    pictures = list(_pictures("players").values())
    return pictures[emblem % len(pictures)]


def colour_of(emblem: int, look: Look) -> str:
    basic = _BASIC_COLOURS[emblem % len(_BASIC_COLOURS)]
    if look.theme.uses_terminal_colours:
        return basic
    return _picture_of(emblem).tint or basic


def crayon(letter: str, look: Look) -> str:
    """The colour of one of the pixel letters on this terminal."""
    found = CRAYONS[letter]
    return found.of_16 if look.theme.uses_terminal_colours else found.colour


def paint_badge(canvas: Canvas, x: int, y: int, emblem: int) -> int:
    """Paints an emblem in two cells, and returns the column after it."""
    look = canvas.look
    ink = Ink(look.black, colour_of(emblem, look), "bold")
    return canvas.write(x, y, icon_of(_picture_of(emblem), look), ink)


def _has_room_for_pixels(area: Region) -> bool:
    return area.width >= PIXELS and area.height >= PIXELS // 2


def _paint_on_its_tint(canvas: Canvas, area: Region, picture: Picture) -> None:
    paper = paper_of(picture, canvas.look)
    canvas.fill(area, paper)
    paint_pixels(canvas, area, picture.pixels, paper)


def paint_portrait(canvas: Canvas, area: Region, emblem: int) -> None:
    """Paints an emblem on its colour, which fills the area."""
    if _has_room_for_pixels(area):
        _paint_on_its_tint(canvas, area, _picture_of(emblem))
    elif area:
        canvas.fill(area, colour_of(emblem, canvas.look))
        middle = centred(area, 2, 1)
        paint_badge(canvas, middle.x, middle.y, emblem)


def paint_button_face(canvas: Canvas, area: Region, sign: Sign) -> None:
    """Paints a sign on its colour, which fills an area of at least 10×5."""
    _paint_on_its_tint(canvas, area, _pictures("signs")[sign])


def paint_sign(canvas: Canvas, area: Region, sign: Sign) -> None:
    """Paints a sign in pixels on the table, or as an icon on a plate where those do not fit."""
    picture = _pictures("signs")[sign]
    if _has_room_for_pixels(area):
        paint_pixels(canvas, area, picture.pixels)
    elif area:
        icon = icon_of(picture, canvas.look)
        plate = centred(area, 4 + width_of(icon), 3 if area.height >= 3 else 1)
        canvas.fill(plate, paper_of(picture, canvas.look))
        ink = Ink(canvas.look.black, None, "bold")
        canvas.centre(plate, plate.y + plate.height // 2, icon, ink)
