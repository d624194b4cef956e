"""Saying that a fault in a service has stopped some of its work."""

from typing import Final

import structlog
from cachetools import TTLCache

from longball_services.runtime.bus.base import REDELIVER_AFTER_S
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys

HALTED_FOR_S: Final = 3 * REDELIVER_AFTER_S
"""The work is tried again well within this time, so a fault that is not said again has passed."""

_LOG_AGAIN_AFTER_S: Final = 600
log = structlog.get_logger()


class Faults:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._logged: TTLCache[str, None] = TTLCache(1000, _LOG_AGAIN_AFTER_S)

    async def report(self, error: Exception, work: str) -> None:
        # Anyone can see the board, so the error's own text goes only to the log.
        reason = f"is halted by a fault ({type(error).__name__}) on {work}"
        if repr(error) not in self._logged:
            self._logged[repr(error)] = None
            log.error("halted by a fault; nothing is dropped", work=work, exc_info=error)
        redis, key = self._context.redis, keys.halted(self._context.service)
        await through_outages(lambda: redis.set(key, reason, ex=HALTED_FOR_S))
