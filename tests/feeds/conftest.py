import pytest

from tests.feeds.loopback import Loopback


@pytest.fixture
def server():
    with Loopback() as running:
        yield running
