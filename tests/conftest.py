import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import settings

from benchmarks.scratch_home import living_in, scratch_home

settings.register_profile("parlour", derandomize=True, deadline=None, database=None)
settings.load_profile("parlour")

# Snapshots and terminals must look the same whatever shell runs the tests.
for variable in (
    "NO_COLOR",
    "FORCE_COLOR",
    "TEXTUAL_ANIMATIONS",
    "TEXTUAL_THEME",
    "COLUMNS",
    "LINES",
):
    os.environ.pop(variable, None)

# Under nohup or in the background these are ignored, and so they would be in every process that a
# test signals.
for name, usual in (("SIGINT", signal.default_int_handler), ("SIGHUP", signal.SIG_DFL)):
    if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_IGN:
        signal.signal(getattr(signal, name), usual)


def pytest_configure(config):
    """Covers what runs outside any test: collection, and fixtures that several tests share."""
    stack = ExitStack()
    stack.enter_context(scratch_home())
    config.add_cleanup(stack.close)


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """An empty home for every test and its processes. `monkeypatch.undo()` cannot move it back."""
    with living_in(tmp_path_factory.mktemp("home")) as folder:
        os.environ["LOGNAME"] = "ada"
        yield folder


@pytest.fixture
def shot(snap_compare):
    """Compares the screen with its snapshot, after some keys."""
    from tests.tui.driving import Player, make_app

    def compare(opening=None, keys=(), size=(80, 24), sees="", then=(), terminal=None, **settings):
        async def prepare(pilot):
            player = Player(pilot.app, pilot)
            await player.press(*keys, apart=1)
            await player.sees(sees)
            await player.press(*then, apart=1)

        return snap_compare(
            make_app(opening, terminal, **settings), terminal_size=size, run_before=prepare
        )

    return compare
