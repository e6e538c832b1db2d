import pytest

from tests.server.hosting import Host


def pytest_generate_tests(metafunc):
    """A module that sets UNDER_BOTH_COMMANDS has its tests run under `serve` and under `host`."""
    if "host" in metafunc.fixturenames and hasattr(metafunc.module, "UNDER_BOTH_COMMANDS"):
        metafunc.parametrize("host", ["serve", "host"], indirect=True)


@pytest.fixture
async def host(request, home, caplog):
    caplog.set_level("INFO", "parlour.server")
    host = Host(getattr(request, "param", "serve"))
    yield host
    await host.close()
