import pytest

from tests.alerts.webhook import Webhook


@pytest.fixture
def webhook():
    with Webhook() as running:
        yield running
