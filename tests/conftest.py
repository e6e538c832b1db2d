import os

import pytest
from hypothesis import settings

settings.register_profile("parlour", derandomize=True, deadline=None, database=None)
settings.load_profile("parlour")

# Snapshots and terminals must look the same whatever shell runs the tests.
for variable in ("NO_COLOR", "FORCE_COLOR", "TEXTUAL_ANIMATIONS", "TEXTUAL_THEME", "COLUMNS", "LINES"):
    os.environ.pop(variable, None)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty home for every test and the processes that it starts."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(folder))
    for kind in ("DATA", "CONFIG", "CACHE", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(folder / kind.lower()))
    monkeypatch.setenv("LOGNAME", "ada")
    return folder
