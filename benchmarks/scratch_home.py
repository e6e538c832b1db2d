import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch


@contextmanager
def scratch_home():
    """Keeps a benchmark, and the processes that it starts, away from the user's own saves and settings."""
    with TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": f"{home}/{kind.lower()}" for kind in ("DATA", "CONFIG", "CACHE", "STATE")}
        with patch.dict(os.environ, HOME=home, **folders):
            yield Path(home)
