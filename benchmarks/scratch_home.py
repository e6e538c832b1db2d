"""Keeps tests, benchmarks and their processes away from the user's own saves and settings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from parlour.store import folders


def home_variables(home: Path) -> dict[str, str]:
    """The variables that move the user's folders on Linux, macOS and Windows."""
    return {
        **dict.fromkeys(("HOME", "USERPROFILE"), str(home)),
        **{
            f"XDG_{kind}_HOME": str(home / kind.lower())
            for kind in ("DATA", "CONFIG", "CACHE", "STATE")
        },
        **dict.fromkeys(
            ("WIN_PD_OVERRIDE_LOCAL_APPDATA", "WIN_PD_OVERRIDE_APPDATA"), str(home / "config")
        ),
        "WIN_PD_OVERRIDE_DOWNLOADS": str(home / "Downloads"),
    }


@contextmanager
def living_in(home: Path) -> Iterator[Path]:
    """Refuses to go on unless every folder has really moved."""
    with patch.dict(os.environ, home_variables(home)):
        for folder in (
            folders.data_folder(),
            folders.config_folder(),
            folders.cache_folder(),
            folders.crash_folder(),
        ):
            if not folder.is_relative_to(home):
                raise RuntimeError(
                    f"{folder} is the user's own folder. A newer platformdirs can move it."
                )
        yield home


@contextmanager
def scratch_home() -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home, living_in(Path(home)) as moved:
        yield moved
