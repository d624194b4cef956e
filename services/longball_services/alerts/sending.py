"""Taking one address its alerts, however long that takes."""

import asyncio
from bisect import bisect_right
from collections.abc import Sequence
from datetime import date
from typing import Final

import structlog
from prometheus_client import Counter

from longball.day_board import baseball_day
from longball_services.alerts.addresses import Address, SendError
from longball_services.alerts.alert import Alert, netted
from longball_services.alerts.outbox import Outbox
from longball_services.runtime.clock import Clock

GATHER_S: Final = 0.5  # what comes within this of an alert shares its message
_MOST_AT_ONCE: Final = 2000
_LONGEST_BACKOFF_S: Final = 30
_LONGEST_PAUSE_S: Final = 600
_GRACE_S: Final = 5

_MESSAGES: Final = Counter(
    "longball_alert_messages", "Tries to send a message of alerts.", ["address", "result"]
)
log = structlog.get_logger()


class Sender:
    """Each address has its own, so a dead one holds up no other."""

    def __init__(self, address: Address, outbox: Outbox, clock: Clock) -> None:
        self.address, self._outbox, self._clock = address, outbox, clock
        self.woken = asyncio.Event()
        self.woken.set()  # the last run may have left some

    async def run(self) -> None:
        while True:
            await self.woken.wait()
            await asyncio.sleep(GATHER_S)
            self.woken.clear()
            failures = 0
            while unsent := self._outbox.unsent(self.address.digest, _MOST_AT_ONCE):
                try:
                    await self._uninterrupted(unsent)
                except SendError as error:
                    failures += 1
                    await self._back_off(error, failures)
                else:
                    failures = 0
                    if self.woken.is_set():
                        break  # more has come meanwhile, and may be the start of a burst

    async def _uninterrupted(self, unsent: dict[int, Alert]) -> None:
        """A stop waits for the answer, or the next run could not know to leave this one out."""
        sending = asyncio.create_task(self._send(unsent))
        try:
            await asyncio.shield(sending)
        except asyncio.CancelledError:
            await asyncio.wait([sending], timeout=_GRACE_S)
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)
            raise

    async def _send(self, unsent: dict[int, Alert]) -> None:
        """Send the oldest, as many as fit in one message."""
        today, waiting = baseball_day(self._clock.now()), list(unsent.values())
        count, limit = len(waiting), self.address.max_characters
        if len(_text(waiting, today)) > limit:
            fitting = bisect_right(
                range(1, count), limit, key=lambda n: len(_text(waiting[:n], today))
            )
            count = max(fitting, 1)
        if alerts := netted(waiting[:count]):
            await self.address.send(_text(alerts, today)[:limit], alerts)
            _MESSAGES.labels(self.address.number, "sent").inc()
        self._outbox.mark_sent(self.address.digest, list(unsent)[count - 1])

    async def _back_off(self, error: SendError, failures: int) -> None:
        _MESSAGES.labels(self.address.number, "failed").inc()
        if failures & (failures - 1) == 0:  # ever more seldom while it stays dead
            log.warning(
                "could not send alerts, and will try again",
                address=self.address.number,
                reason=str(error),
                tries=failures,
            )
        backoff_s = min(0.5 * 2 ** min(failures, 10), _LONGEST_BACKOFF_S)
        await asyncio.sleep(min(max(backoff_s, error.retry_after_s), _LONGEST_PAUSE_S))


def _text(alerts: Sequence[Alert], today: date) -> str:
    return "\n".join(alert.line(today) for alert in netted(alerts))
