from tests.server.conftest import host  # noqa: F401
