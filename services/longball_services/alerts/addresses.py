"""Where alerts go. An address is a secret, so no message, log or file ever quotes one."""

import asyncio
import hashlib
import logging
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, Final

import httpx

from longball.errors import LongballError
from longball_services.alerts.alert import Alert
from longball_services.runtime.settings import Settings, address_list

_MOST_ADDRESSES: Final = 20
_TIMEOUT_S: Final = 10
# By path, since each service has several hosts and may be behind a proxy.
_DISCORD_PATH: Final = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?")
_SLACK_PATH: Final = re.compile(r"/services/T\w+/B\w+/\w+/?")
_DISCORD_CHARACTERS: Final = 2000
_SLACK_CHARACTERS: Final = 40_000


class SendError(Exception):
    """Says why, in words that cannot hold the address."""

    def __init__(self, reason: str, retry_after_s: float = 0) -> None:
        super().__init__(reason)
        self.retry_after_s = retry_after_s


class Address(ABC):
    max_characters: int = _SLACK_CHARACTERS

    def __init__(self, url: str, number: int) -> None:
        self.number = number
        self.digest = hashlib.sha256(url.encode()).hexdigest()

    @abstractmethod
    async def send(self, text: str, alerts: Sequence[Alert]) -> None:
        """Raises SendError unless the message was accepted."""


class Webhook(Address):
    """Any http or https address, Discord's and Slack's among them."""

    def __init__(self, url: str, number: int) -> None:
        super().__init__(url, number)
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL:
            raise _not_an_address(number) from None
        if not self._url.host or (self._url.port or 0) > 65535:
            raise _not_an_address(number)
        self._is_discord = bool(_DISCORD_PATH.fullmatch(self._url.path))
        if self._is_discord:
            self.max_characters = _DISCORD_CHARACTERS
        self._tls = httpx.create_ssl_context()

    async def send(self, text: str, alerts: Sequence[Alert]) -> None:
        try:
            async with (
                asyncio.timeout(_TIMEOUT_S),
                httpx.AsyncClient(verify=self._tls, timeout=None) as client,
                client.stream("POST", self._url, json=self._body(text, alerts)) as reply,
            ):
                pass  # the status says it all, and the body could be of any size
        except (httpx.HTTPError, TimeoutError) as error:
            raise SendError(type(error).__name__) from None
        if not reply.is_success:
            wait_s = 0.0
            with suppress(ValueError):
                wait_s = float(reply.headers.get("Retry-After", 0))
            raise SendError(f"it answered {reply.status_code}", wait_s)

    def _body(self, text: str, alerts: Sequence[Alert]) -> dict[str, Any]:
        if self._is_discord:
            return {"content": text, "allowed_mentions": {"parse": []}}
        if _SLACK_PATH.fullmatch(self._url.path):
            return {"text": text, "mrkdwn": False}
        return {
            "text": text,
            "simulated": any(alert.simulated for alert in alerts),
            "alerts": [alert.model_dump(mode="json") for alert in alerts],
        }


class AppriseService(Address):
    """An address in one of Apprise's own forms, such as `discord://` or `mailto://`."""

    def __init__(self, url: str, number: int) -> None:
        super().__init__(url, number)
        try:
            import apprise
        except ImportError:
            raise LongballError(
                f"Address {number} in LONGBALL_ALERT_URLS is not an http or https one, so it needs "
                "the alerts extra: install longball[alerts]."
            ) from None
        service = apprise.Apprise.instantiate(url, apprise.AppriseAsset(app_id="Longball"))
        if service is None:
            raise _not_an_address(number)
        if not service.enabled:
            raise LongballError(
                f"Address {number} in LONGBALL_ALERT_URLS needs a package that is not installed. "
                f"See Apprise's page on {service.service_name}."
            )
        self.max_characters = min(service.body_maxlen, self.max_characters)
        self._notify = partial(apprise.Apprise(service).notify, body_format="text")
        # Apprise blocks, and a thread of its own keeps a dead service from starving the others.
        self._thread = ThreadPoolExecutor(1)

    async def send(self, text: str, alerts: Sequence[Alert]) -> None:
        if not await asyncio.wrap_future(self._thread.submit(self._notify, text)):
            raise SendError("Apprise could not deliver it")


def read_addresses(settings: Settings) -> list[Address]:
    """Raises LongballError for any that can never work. Nothing is contacted."""
    # These libraries log addresses and replies, in whole or in part.
    for name in ("apprise", "httpcore", "httpx", "requests", "urllib3"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    given = settings.alert_urls.get_secret_value() if settings.alert_urls else ""
    # A comma may also stand inside an address, between its recipients.
    urls = address_list(given)
    if not urls:
        raise LongballError("Set LONGBALL_ALERT_URLS to say where alerts should go.")
    if len(urls) > _MOST_ADDRESSES:
        raise LongballError(f"LONGBALL_ALERT_URLS may hold up to {_MOST_ADDRESSES} addresses.")
    addresses = (_address(url, number) for number, url in enumerate(urls, 1))
    return list({address.digest: address for address in addresses}.values())


def _address(url: str, number: int) -> Address:
    scheme, found, _ = url.partition("://")
    if not found:
        raise _not_an_address(number)
    return (Webhook if scheme.lower() in ("http", "https") else AppriseService)(url, number)


def _not_an_address(number: int) -> LongballError:
    return LongballError(
        f"Address {number} in LONGBALL_ALERT_URLS is neither a webhook like https://host/path "
        "nor a whole address of a form that Apprise knows."
    )
