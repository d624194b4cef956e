"""An outage is waited out, never mistaken for a bad event."""

from collections.abc import Awaitable, Callable
from typing import Final, TypeVar

import structlog
import tenacity
from redis import RedisError

from longball_services.runtime.process import metrics

_T = TypeVar("_T")
log = structlog.get_logger()


class BusUnavailableError(OSError):
    """Kafka did not answer or refused."""


OUTAGES: Final = (RedisError, OSError)


def _log_retry(state: tenacity.RetryCallState) -> None:
    metrics.OUTAGE_RETRIES.inc()
    attempt = state.attempt_number
    if state.outcome and attempt & (attempt - 1) == 0:  # ever more seldom in a long outage
        error = state.outcome.exception()  # the repr of redis-py's errors leaves out their message
        log.warning(
            "waiting out an outage", attempt=attempt, error=f"{type(error).__name__}: {error}"
        )


async def through_outages(action: Callable[[], Awaitable[_T]]) -> _T:
    """Run `action` until Redis and the bus let it finish. It must be safe to repeat."""
    try:
        return await action()  # setting up the retries would cost every event 50 µs
    except OUTAGES:
        pass
    async for attempt in tenacity.AsyncRetrying(
        retry=tenacity.retry_if_exception_type(OUTAGES),
        wait=tenacity.wait_random_exponential(multiplier=0.05, max=2),
        before_sleep=_log_retry,
    ):
        with attempt:
            result = await action()
    return result
