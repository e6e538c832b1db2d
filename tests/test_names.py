"""Holds the source to the glossary's promise that a name stands for one thing."""

import ast
from collections import defaultdict
from pathlib import Path

import parlour


def test_no_class_name_is_used_twice_outside_the_games():
    top = Path(parlour.__file__).parent
    files_of = defaultdict(list)
    for path in top.rglob("*.py"):
        if path.relative_to(top).parts[0] != "games":
            for node in ast.parse(path.read_text(encoding="utf-8")).body:
                if isinstance(node, ast.ClassDef):
                    files_of[node.name].append(path.name)
    assert {name: files for name, files in files_of.items() if len(files) > 1} == {}
