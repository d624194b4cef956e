"""Each form of address, against a loopback server."""

import sys

import pytest
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.slack import NotifySlack

from longball.errors import LongballError
from longball_services.alerts.addresses import SendError, read_addresses
from longball_services.runtime.settings import Settings

TEXT = "José Ramírez scratched, 22.9% to 0 (CLE at NYY)"
DISCORD = "123456789012345678901234/" + "s3cret" * 11
SLACK = "T1JJ3T3L2/A1BRTD4JD/s3cretajkdnlazkcOXrIdevi"


def addresses(urls):
    return read_addresses(Settings(alert_urls=urls))


@pytest.fixture
def services_on_loopback(webhook, monkeypatch):
    monkeypatch.setattr(NotifyDiscord, "notify_url", webhook.url)
    monkeypatch.setattr(NotifySlack, "webhook_url", webhook.url)
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:9")  # should Apprise stop using those


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("http://{}/s3cret?a=1,2", {"text": TEXT, "simulated": False, "alerts": []}),
        (
            f"http://{{}}/api/webhooks/{DISCORD}",
            {"content": TEXT, "allowed_mentions": {"parse": []}},
        ),
        ("http://{}/services/T0001/B0001/s3cret", {"text": TEXT, "mrkdwn": False}),
    ],
    ids=["any webhook", "Discord's", "Slack's"],
)
async def test_a_webhook_gets_what_its_service_expects_with_no_extra(
    webhook, monkeypatch, url, expected
):
    monkeypatch.setitem(sys.modules, "apprise", None)
    (address,) = addresses(url.format(webhook.host))
    await address.send(TEXT, [])
    assert [(each.path, each.body) for each in webhook.messages] == [(url[9:], expected)]


@pytest.mark.parametrize(
    "url", ["json://{}/s3cret", f"discord://{DISCORD}", f"slack://{SLACK}"], ids=lambda url: url[:4]
)
async def test_apprises_forms_are_delivered_and_a_refusal_gives_nothing_away(
    webhook, services_on_loopback, caplog, url
):
    caplog.set_level(1)
    (address,) = addresses(url.format(webhook.host))
    await address.send(TEXT, [])
    (message,) = webhook.messages
    assert TEXT in str(message.body)
    webhook.status = 403
    with pytest.raises(SendError) as refusal:
        await address.send(TEXT, [])
    assert "s3cret" not in f"{refusal.value} {caplog.text}"


async def test_a_redirect_is_not_taken_for_delivery(webhook):
    webhook.status, webhook.headers = 302, {"Location": "/elsewhere"}
    with pytest.raises(SendError, match="302"):
        await addresses(webhook.url)[0].send(TEXT, [])
    assert len(webhook.tries) == 1


def test_addresses_are_parted_by_spaces_or_commas_and_each_counts_once():
    one, two = "http://127.0.0.1:9/a,b", "json://127.0.0.1:9/c"
    assert len(addresses(f" {one},{two}, {one}\n{two},")) == 2


@pytest.mark.parametrize(
    "url",
    ["s3cret", "http:///s3cret", "http://127.0.0.1:s3cret", "nothing://s3cret", "discord://s3cret"],
)
def test_a_mistaken_address_is_named_by_its_place_alone(url):
    with pytest.raises(LongballError, match=r"^Address 2 in LONGBALL_ALERT_URLS") as refusal:
        addresses(f"http://127.0.0.1:9 {url}")
    assert "s3cret" not in str(refusal.value)


def test_without_apprise_its_forms_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    with pytest.raises(LongballError, match=r"install longball\[alerts\]"):
        addresses("json://127.0.0.1:9")
