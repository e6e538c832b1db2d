"""Describes what a guest's app is showing, as the JSON that page/screen.js paints.

A frame has a layer for the page and one for each dialog over it. It holds only what has changed
since the last frame, so a cursor move costs a few cells.
"""

from collections.abc import Mapping, Sequence
from typing import Any
from weakref import ref

from textual.geometry import Region

from parlour.core.engine import Json
from parlour.server.web.buttons import TouchButton, buttons_for
from parlour.tui.browser.cells import CellEncoder, page_colours
from parlour.tui.kit.page import Page
from parlour.tui.paint.canvas import Canvas, Spot

_SPOTS_TO_ENLARGE = frozenset(
    ("button", "chapter", "cheer", "command", "editor", "entry", "preset", "row", "tab")
)
_SPOTS_TO_DRAG = frozenset(("card", "fan", "pond", "stock"))


def visible_pages(pages: Sequence[Page]) -> Sequence[Page]:
    """The top page that fills the window, and the dialogs over it."""
    lowest = max((at for at, page in enumerate(pages) if not page.is_modal), default=0)
    return [page for page in pages[lowest:] if page.canvas_widget.canvas.area]


class FrameWriter:
    """Remembers what one connection has been sent."""

    def __init__(self) -> None:
        self._encoder = CellEncoder()
        self._styles_sent = 0
        self._facts: Json = {}
        self._layers: list[_Layer] = []

    def frame(self, pages: Sequence[Page], more_facts: Json) -> Json | None:
        """What has changed on these visible pages, or None if nothing has."""
        had_layers = len(self._layers)
        del self._layers[len(pages) :]
        self._layers += [_Layer() for _ in pages[had_layers:]]
        layers = [
            layer.change(page, self._encoder)
            for layer, page in zip(self._layers, pages, strict=True)
        ]
        top = pages[-1]
        facts = more_facts | {
            "is_first": True,
            "colours": page_colours(top.canvas_widget.canvas.look),
            "buttons": self._layers[-1].buttons,
            "takes_text": top.takes_text,
        }
        news = _changes(self._facts, facts)
        self._facts = facts
        if styles := self._encoder.styles[self._styles_sent :]:
            news["styles"] = styles
            self._styles_sent += len(styles)
        if not news and not any(layers) and len(layers) == had_layers:
            return None
        return {"type": "frame", "layers": layers, **news}


class _Layer:
    def __init__(self) -> None:
        self.buttons: list[TouchButton] = []
        self._canvas: Canvas | None = None
        self._facts: Json = {}
        self._keys_offered: object = None

    def change(self, page: Page, encoder: CellEncoder) -> Json:
        canvas = page.canvas_widget.canvas
        # Asking a page what its keys do takes as long as painting it, so it is not done each time.
        keys_offered = (ref(page), canvas.key_hints, page.takes_text, page.parlour.is_locked)
        if keys_offered != self._keys_offered:
            self._keys_offered = keys_offered
            self.buttons = buttons_for(page)

        facts = _layer_facts(page, canvas)
        change = _changes(self._facts, facts)
        # The page empties a layer whose area has changed.
        painted = None if "area" in change else self._canvas
        if canvas is not painted and (patches := encoder.patches(painted, canvas)):
            change["patches"] = patches
        self._canvas = canvas
        self._facts = facts
        return change


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Json:
    return {name: value for name, value in new.items() if name not in old or old[name] != value}


def rows_to_enlarge(canvas: Canvas) -> list[int]:
    """The rows that hold something to tap which is only one cell high."""
    areas = (area for (kind, _), area in canvas.spots.items() if kind in _SPOTS_TO_ENLARGE)
    return sorted({area.y for area in areas if area.height == 1})


def _layer_facts(page: Page, canvas: Canvas) -> Json:
    spots = {Spot(*spot): area for spot, area in canvas.spots.items()}
    editor = spots.get(Spot("editor"))
    key_bar_row = _key_bar_row(canvas, spots)
    # A touch screen has buttons in place of the key bar.
    typing_areas = [
        area._asdict()
        for spot, area in spots.items()
        if area.y != key_bar_row and page.leads_to_typing(spot)
    ]
    return {
        "area": canvas.area.translate(page.canvas_widget.region.offset)._asdict(),
        "is_shaded": page.is_modal and page.styles.background.a > 0,
        "key_bar_row": key_bar_row,
        "has_cards": any(spot.kind in _SPOTS_TO_DRAG for spot in spots),
        "tap_rows": rows_to_enlarge(canvas),
        "typing_areas": typing_areas,
        "editor_row": editor.y if editor else None,
    }


def _key_bar_row(canvas: Canvas, spots: Mapping[Spot, Region]) -> int | None:
    """Not always the last row, since notices appear under it."""
    if not canvas.key_hints:
        return None
    rows = (area.y for spot, area in spots.items() if spot.kind == "key" and area.height == 1)
    return max(rows, default=canvas.height - 1)
