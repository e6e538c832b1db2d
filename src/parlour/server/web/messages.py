"""Every message that a page may send. Anything else closes its connection."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from parlour.core.validation import Strict

LONGEST_MESSAGE = 16 << 10

_Cells = Annotated[int, Field(ge=1, le=10_000)]
_Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]


class _PageMessage(Strict):
    at: Annotated[float, Field(allow_inf_nan=False)]
    """When it was sent, in milliseconds by the page's own clock."""


class WindowSize(Strict):
    columns: _Cells
    rows: _Cells
    list_rows: _Cells
    """The rows for a list or a form, which are fewer where each must be as high as a thumb."""


class Point(Strict):
    """A column and a row of the top layer, with fractions."""

    x: _Coordinate
    y: _Coordinate


class Hello(_PageMessage):
    """The first message, and only the first."""

    type: Literal["hello"]
    token: Annotated[str, Field(max_length=200)]
    size: WindowSize
    in_lines: bool = False
    aloud: bool = False
    match: Annotated[str, Field(max_length=300)] | None = None
    """The match that was on the page before it was cut off or reloaded."""


class Ping(_PageMessage):
    type: Literal["ping"]


class Resized(_PageMessage):
    type: Literal["size"]
    size: WindowSize


class ReadAloud(_PageMessage):
    type: Literal["aloud"]
    aloud: bool


class KeyPress(_PageMessage):
    type: Literal["key"]
    key: Annotated[str, Field(pattern=r"^([^\p{Cc}]|((ctrl|shift)\+){0,2}[a-z0-9]{1,10})$")]


class TextEdit(_PageMessage):
    """So many characters erased, and then some typed or pasted."""

    type: Literal["text"]
    erase: Annotated[int, Field(ge=0, le=4096)]
    text: str


class Gesture(_PageMessage):
    """A tap, or a drag if it ends away from its start."""

    type: Literal["pointer"]
    start: Point
    end: Point
    reach: Annotated[float, Field(ge=0, le=20)]
    """By how many columns it may miss its target."""


class ScrollRequest(_PageMessage):
    type: Literal["scroll"]
    rows: Annotated[int, Field(ge=-1000, le=1000)]


class CommandLine(_PageMessage):
    type: Literal["line"]
    text: str


Input = KeyPress | TextEdit | Gesture | ScrollRequest
FromPage = Hello | Ping | Resized | ReadAloud | CommandLine | Input

_FROM_PAGE: TypeAdapter[FromPage] = TypeAdapter(Annotated[FromPage, Field(discriminator="type")])


def parse_message(data: str | bytes) -> FromPage:
    """Raises a ValueError."""
    return _FROM_PAGE.validate_json(data)
