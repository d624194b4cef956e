"""The one place that services learn the time from, so that tests can supply their own."""

import asyncio
from datetime import UTC, datetime


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def iso(moment: datetime) -> str:
    """A UTC time as every payload writes it."""
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
