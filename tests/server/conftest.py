import pytest

from tests.server.running import Server


@pytest.fixture
def server(executable, db):
    with Server(executable, db) as running:
        yield running


@pytest.fixture
def api(server):
    with server.client() as client:
        yield client
