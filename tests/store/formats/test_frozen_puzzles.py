from datetime import date
from pathlib import Path

from parlour.store.puzzles import PuzzleBook


def test_a_version_1_book_of_puzzles_opens_whole():
    book = PuzzleBook(Path(__file__).with_name("version-1-puzzles.json"))
    assert [(one.seed, one.start, one.due, one.misses) for one in book.read()] == [
        ("holly", 12, None, 0),
        ("holly", 40, date(2026, 12, 22), 2),
        ("ivy", 7, date(2026, 12, 21), 0),
    ]
    assert [one.start for one in book.due(date(2026, 12, 22))] == [40, 7]
