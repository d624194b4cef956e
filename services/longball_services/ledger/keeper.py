"""The service's way to its ledger, which it backs up, and restores when it finds it damaged."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Concatenate, Final, ParamSpec, TypeVar

import structlog

from longball.errors import LongballError
from longball.record import backups, database, losses, upkeep
from longball.record.database import LedgerDamagedError
from longball.record.store import Ledger
from longball.record.tables import edition
from longball_services.runtime.context import Context
from longball_services.runtime.outages import OUTAGES
from longball_services.runtime.store.losses import report_loss

_P = ParamSpec("_P")
_T = TypeVar("_T")
_DAY_S: Final = 24 * 3600
# A backup reads the whole file, so a large one is backed up less often.
_BACKUP_S_PER_MB: Final = 60
log = structlog.get_logger()


class Keeper:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._dir = context.settings.ledger_dir
        self._ledger: Ledger | None = None
        self._repairing = asyncio.Lock()
        self._backed_up: Hashable = None
        self._backed_up_at = -float("inf")

    async def call(
        self, work: Callable[Concatenate[Ledger, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """Run `work` in a thread. If it fails for damage, repair the ledger and run it again."""

        def run() -> _T:
            ledger = self._ledger = self._ledger or Ledger(self._dir)
            return work(ledger, *args, **kwargs)

        try:
            return await asyncio.to_thread(run)
        except OUTAGES:
            raise
        except Exception as error:  # damage that SQLite does not notice can cause any error
            if isinstance(error, LongballError) and not isinstance(error, LedgerDamagedError):
                raise
            await self.repair()
        return await asyncio.to_thread(run)

    async def repair(self) -> None:
        async with self._repairing:
            self._ledger = None
            for done in await asyncio.to_thread(upkeep.repair, self._dir):
                log.warning("repaired the ledger", what=done)

    async def back_up_if_due(self) -> None:
        """At the start, soon after the grades change, and at least daily."""
        age_s = time.monotonic() - self._backed_up_at
        grades, size_mb = await self.call(_grades_and_size)
        if age_s > _DAY_S or (grades != self._backed_up and age_s > size_mb * _BACKUP_S_PER_MB):
            await self.repair()
            await self.call(lambda ledger: backups.back_up(ledger.dir))
            self._backed_up, self._backed_up_at = grades, time.monotonic()

    async def report_losses(self) -> None:
        for what in await self.call(lambda ledger: losses.unreported(ledger.dir)):
            await report_loss(self._context.redis, what)
            await asyncio.to_thread(losses.mark_reported, self._dir, what)


def _grades_and_size(ledger: Ledger) -> tuple[Hashable, float]:
    return edition(ledger.dir), database.file_in(ledger.dir).stat().st_size / 1e6
