"""Paints every position of a match, a round at a time, and packs the pictures small."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any, NamedTuple

from textual.geometry import Size

from parlour.core.engine import Json
from parlour.core.match import Match
from parlour.play.narration import voice_at
from parlour.store.preferences.keys import Keymap
from parlour.store.preferences.settings import Settings
from parlour.store.preferences.theme import Deck, Theme
from parlour.tui.browser.cells import CellEncoder, Runs
from parlour.tui.look import Look
from parlour.tui.match.board import Board, board_of
from parlour.tui.match.furniture import paint_summary
from parlour.tui.match.modes.picture_game import logged_emblems
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.scene import Scene

SIZES = {"wide": Size(80, 24), "narrow": Size(40, 24)}
"""Each position is painted for a desktop and for a phone, and the page chooses."""

_WHOLE_SUMMARY = 999


class RoundToFilm(NamedTuple):
    """All that painting one round needs. It may be sent to another process."""

    match: Match
    number: int
    shows_hands: bool
    theme: Theme
    deck: Deck | None
    emblems: list[int]
    """Each seat's picture, which an earlier round's lines may have named."""


def rounds_to_film(match: Match, theme: Theme, deck: Deck | None) -> Iterator[RoundToFilm]:
    """An unfinished match is painted as a watcher sees it, since the page may go to a player."""
    emblems = logged_emblems(match, has_deck=deck is not None)
    for number in range(1, len(match.deals) + 1):
        yield RoundToFilm(match.only_round(number), number, match.is_over, theme, deck, emblems)


def packed(data: bytes) -> str:
    """As text that is safe anywhere in a page. `unpacked` in player.js reverses it."""
    return b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def film_round(job: RoundToFilm) -> str:
    """The round's pictures and sentences, as packed JSON."""
    match = job.match
    look = Look(job.theme, deck=job.deck)
    voice = look.voice(match.header.names, None, job.deck)
    seat = next(iter(match.people), 0) if job.shows_hands else None
    steps = match.round_steps(job.number)
    first_view = match.view(seat, steps[0], all_hands=job.shows_hands)
    board = board_of(match.game)(first_view, Settings(), Keymap({}), playable=False)
    encoder = CellEncoder()
    reels = {name: _Reel(encoder) for name in SIZES}
    sentences = []
    for step in steps:
        view = match.view(seat, step, all_hands=job.shows_hands)
        scene = Scene(view, voice, match.results_at(step), job.deck, emblems=job.emblems)
        board.show(view)
        for name, size in SIZES.items():
            reels[name].add(_painted(match, board, scene, Canvas(size.width, size.height, look)))
        sentences.append(match.engine.narrate(view.history[-1], voice_at(match, step, voice)))
    film: Json = {"styles": encoder.styles, "sentences": sentences}
    film |= {name: reel.as_json() for name, reel in reels.items()}
    return packed(json.dumps(film, ensure_ascii=False, separators=(",", ":")).encode())


def _painted(match: Match, board: Board[Any], scene: Scene[Any], canvas: Canvas) -> Canvas:
    if scene.view.result is None:
        board.paint_table(canvas, canvas.area, scene)
    else:
        verdict = match.engine.verdict(scene.view.history[-1], scene.voice)
        paint_summary(canvas, canvas.area, board, scene, verdict, _WHOLE_SUMMARY)
    return canvas


class _Reel:
    """Pictures of one size. Each different row is stored once, and a picture lists its rows."""

    def __init__(self, encoder: CellEncoder) -> None:
        self._encoder = encoder
        self._rows: list[Runs] = []
        self._numbers: dict[object, int] = {}
        self._pictures: list[list[int]] = []
        self._latest: Canvas | None = None

    def add(self, canvas: Canvas) -> None:
        self._pictures.append([self._number_of_row(canvas, y) for y in range(canvas.height)])
        self._latest = canvas

    def _number_of_row(self, canvas: Canvas, y: int) -> int:
        latest = self._latest
        characters = canvas.characters[y]
        inks = canvas.inks[y]
        if latest and characters == latest.characters[y] and inks == latest.inks[y]:
            return self._pictures[-1][y]
        row = (*characters, *inks)
        number = self._numbers.setdefault(row, len(self._rows))
        if number == len(self._rows):
            self._rows.append(self._encoder.row(canvas, y))
        return number

    def as_json(self) -> Json:
        return {"rows": self._rows, "pictures": self._pictures}
