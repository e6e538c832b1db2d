"""`let_go_of_painted_rows` changes Textual for a whole process, so each case has one of its own."""

import json
import subprocess
import sys

PROGRAM = """
import gc, json, sys, weakref
from rich.segment import Segment
from textual._styles_cache import StylesCache
from textual.color import Color
from textual.strip import Strip
from parlour.tui.terminal.textual_internals import let_go_of_painted_rows

class Row(Strip):
    pass  # A subclass can have weak references.

if sys.argv[1] == "let go":
    let_go_of_painted_rows()
gc.disable()
row, widgets_cache = Row([Segment("hello")]), StylesCache()
parts = [part.text for part in (*row.divide([5]), *row.divide([2, 5]))]
colours = str(widgets_cache.get_inner_outer(Color(0, 0, 0), Color(255, 0, 0, 0.5)))
watched = {"row": weakref.ref(row), "cache": weakref.ref(widgets_cache)}
del row, widgets_cache
kept = [name for name, reference in watched.items() if reference()]
print(json.dumps({"kept": kept, "results": [parts, colours]}))
"""


def after_painting(case):
    return json.loads(subprocess.check_output([sys.executable, "-c", PROGRAM, case]))


def test_rows_are_freed_without_the_cycle_collector_and_paint_the_same():
    usual = after_painting("as Textual comes")
    changed = after_painting("let go")
    assert usual["kept"] == ["row", "cache"], "Textual no longer needs this change"
    assert changed["kept"] == []
    assert changed["results"] == usual["results"]
