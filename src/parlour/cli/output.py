"""Printing that no name, path or locale can upset."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from parlour.core.text import printable

_QUICKLY_READ = 20
_LOOKALIKES = str.maketrans({"♣": "c", "♦": "d", "♥": "h", "♠": "s", "±": "+/-", "·": "-"})


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def warn(*lines: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            for line in lines:
                print(printable(line), file=sys.stderr)


@contextmanager
def counting_saves() -> Iterator[Callable[[int, int], None]]:
    """Shows a person at a terminal why they are waiting, while logs are read for the first time."""
    shown = ""

    def progress(done: int, total: int) -> None:
        nonlocal shown
        if done >= _QUICKLY_READ and sys.stderr is not None and sys.stderr.isatty():
            shown = f"\rReading saved matches: {done:,} of {total:,}"
            print(shown, end="", file=sys.stderr, flush=True)

    try:
        yield progress
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    import json

    print(json.dumps(value))


def say_table(rows: list[list[str]], align: str) -> None:
    """Prints rows in columns. `align` has a `<` or a `>` for each column."""
    from rich.cells import cell_len

    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True)]
        cells = [
            cell + gap if side == "<" else gap + cell
            for cell, gap, side in zip(row, gaps, align, strict=True)
        ]
        print("  ".join(cells).rstrip())


def in_ascii(text: str) -> str:
    from anyascii import anyascii  # Slow to import, and seldom needed.

    return anyascii(text.translate(_LOOKALIKES))


def _instead_of(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return in_ascii(error.object[error.start : error.end]), error.end


def tolerate_any_locale() -> None:
    codecs.register_error("parlour-nearest", _instead_of)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "parlour-nearest"),
        (sys.stderr, "parlour-nearest"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def drop_unwritable_output() -> None:
    """Discards output that cannot be written, or Python would complain of it as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
