import pytest

from tests.server.hosting import Host


@pytest.fixture
async def host(home, caplog):
    caplog.set_level("INFO", "parlour.server")
    host = Host()
    yield host
    await host.close()
