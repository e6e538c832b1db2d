"""Where Parlour keeps things."""

from pathlib import Path

import platformdirs

_APP = "parlour"


def data_folder() -> Path:
    return platformdirs.user_data_path(_APP, appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path(_APP, appauthor=False)


def cache_folder() -> Path:
    """Everything in here can be deleted."""
    return platformdirs.user_cache_path(_APP, appauthor=False)


def crash_folder() -> Path:
    return platformdirs.user_log_path(_APP, appauthor=False)


def bundled(name: str) -> Path:
    """`replays` or `themes`: inside the package once installed, and at the top of a checkout."""
    package = Path(__file__).parents[1]
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parents[1] / name


def bundled_replays() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("replays").glob("*.jsonl"))}
