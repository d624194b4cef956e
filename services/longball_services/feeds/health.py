"""Whether a source is keeping up, for the board and the metrics."""

from datetime import datetime
from typing import Final

import structlog

from longball.errors import LongballError
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys, sources

_HEARTBEAT_S: Final = 15
log = structlog.get_logger()


async def retire(context: Context, name: str) -> None:
    """Take a source that is no longer configured off the board, where it would turn stale."""
    await through_outages(lambda: context.redis.hdel(keys.SOURCES, name))


class Health:
    """A source has parts, such as games, and is only as fresh as its longest-failing one."""

    def __init__(self, context: Context, name: str, stale_after_s: float) -> None:
        self._context = context
        self._name = name
        self._stale_after_s = stale_after_s
        self._last_ok_at: datetime | None = None
        self._failing: dict[str, tuple[datetime | None, str]] = {}  # oldest first

    async def succeeded(self, part: str) -> None:
        first = self._last_ok_at is None
        self._last_ok_at = self._context.clock.now()
        if self._failing.pop(part, None) or first:
            await self._report()

    async def failed(self, part: str, error: Exception) -> None:
        expected = isinstance(error, LongballError)
        # Anyone may read the board, and only our own messages are known to hold no secret.
        reason = f"{part}: {error if expected else type(error).__name__}"
        last_ok_at, known_reason = self._failing.get(part, (self._last_ok_at, None))
        self._failing[part] = last_ok_at, reason
        if reason != known_reason:
            trace = None if expected else error
            log.warning("a source failed", source=self._name, reason=reason, exc_info=trace)
            await self._report()

    def forget(self, part: str) -> None:
        self._failing.pop(part, None)

    async def keep_reporting(self) -> None:
        """A source with nothing to be asked counts as fresh; one whose feed has died does not."""
        while True:
            await self._context.clock.sleep(_HEARTBEAT_S)
            await self._report()

    async def _report(self) -> None:
        last_ok_at, error = next(iter(self._failing.values()), (self._context.clock.now(), None))
        await through_outages(
            lambda: sources.report(
                self._context,
                self._name,
                last_ok_at=last_ok_at,
                stale_after_s=self._stale_after_s,
                error=error,
            )
        )
