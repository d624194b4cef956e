"""One request at a time, with a pause between them."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Final, Self, TypeVar

from longball.history.store import History
from longball_services.feeds.http import Client
from longball_services.feeds.sync.failures import Failures
from longball_services.runtime.settings import Settings

T = TypeVar("T")
Sleep = Callable[[float], Awaitable[None]]

PAUSE_S: Final = 0.5
_TIMEOUT_S: Final = 180  # Savant can take a minute to begin


class Downloader:
    """What every download needs. `report(label, done, total)` follows the progress.

    Nothing that fails stops anything else: the `async with` block raises at its end.
    """

    def __init__(
        self,
        settings: Settings,
        report: Callable[[str, int, int], None] | None = None,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        self.settings = settings
        self.history = History(settings.history_dir)
        self.report = report or (lambda label, done, total: None)
        self.failures = Failures()
        self._sleep = sleep
        self._client = Client(attempts=3, timeout_s=_TIMEOUT_S, sleep=sleep)
        self._has_asked = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, error_type: object, *details: object) -> None:
        await self._client.__aexit__(error_type, *details)
        if error_type is None:
            self.failures.raise_any()

    async def get(
        self, url: str, read: Callable[[bytes], T], query: Mapping[str, str] | None = None
    ) -> T:
        if self._has_asked:
            await self._sleep(PAUSE_S)
        self._has_asked = True
        return await self._client.get(url, read, query)
