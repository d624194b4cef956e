"""What a service is handed to do its work."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from typing import Final

from longball_services.runtime.bus import open_bus
from longball_services.runtime.bus.base import Bus
from longball_services.runtime.clock import Clock
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.connection import Redis, connect

# Someone is waiting on these, so they report a frozen Redis. The others wait for it to thaw.
PATIENCE_S: Final = {"api": 3.0, "cli": 10.0}


@dataclass(frozen=True)
class Context:
    service: str
    """Also the name of its consumer group, and its label in metrics."""
    settings: Settings
    redis: Redis
    bus: Bus
    clock: Clock
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    """The service sets this once it can do its job."""


@asynccontextmanager
async def open_context(
    service: str, settings: Settings, clock: Clock | None = None
) -> AsyncIterator[Context]:
    async with aclosing(connect(settings, PATIENCE_S.get(service))) as redis:
        bus = open_bus(settings, redis)
        try:
            yield Context(service, settings, redis, bus, clock or Clock())
        finally:
            await bus.close()
