"""Looking after the Redis that `up` starts: its process, its files and who may write to it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from longball_services.cli.output import note
from longball_services.runtime.outages import OUTAGES
from longball_services.runtime.privacy import WRITER
from longball_services.runtime.process.children import keep_running
from longball_services.runtime.store.append_only import mending
from longball_services.runtime.store.append_only.seals import Sealer
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.losses import ask_for_resend, report_loss
from longball_services.runtime.store.redis_server import LOG_NAME, OPEN_TO_READERS, redis_command

_SEAL_EVERY_S: Final = 0.25


@dataclass
class OwnRedis:
    directory: Path
    port: int
    durable: bool
    secret: str
    holds_events: bool = True
    """False where the bus is Kafka."""

    def __post_init__(self) -> None:
        self._files = asyncio.Lock()
        self._sealer: Sealer | None = None
        self.is_open_to_readers = False

    @property
    def readers_url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    @property
    def writers_url(self) -> str:
        return f"redis://{WRITER}:{self.secret}@127.0.0.1:{self.port}/0"

    async def run(self, started_up: asyncio.Event) -> None:
        """Until cancelled. Its files are checked before every start."""
        command = redis_command(
            self.directory, self.port, self.durable, self.secret, self.holds_events
        )
        log_file = self.directory / LOG_NAME
        try:
            await keep_running(
                "Redis", command, started_up, log_file=log_file, prepare=self._prepare
            )
        finally:
            async with self._files:
                with suppress(OSError):
                    if self._sealer:
                        self._sealer.seal()

    async def watch(self, redis: Redis) -> None:
        """After each start, let readers in and put any loss on the board.

        Meanwhile, seal what the server writes.
        """
        while True:
            with suppress(*OUTAGES):
                if not self.is_open_to_readers:
                    await (
                        redis.pipeline().ping().execute_command(*OPEN_TO_READERS.split()).execute()
                    )
                    await self._tell_losses(redis)
                    self.is_open_to_readers = True
                await redis.ping()  # a dead server's files may be changed by anything
                async with self._files:
                    is_whole = not self._sealer or await asyncio.to_thread(self._sealer.seal)
                if not is_whole:
                    await redis.bgrewriteaof()  # from its memory, which is still whole
            await asyncio.sleep(_SEAL_EVERY_S)

    async def _tell_losses(self, redis: Redis) -> None:
        if sentences := mending.untold_losses(self.directory):
            for sentence in sentences:
                await report_loss(redis, sentence)
            await ask_for_resend(redis)
            mending.mark_losses_told(self.directory)

    async def _prepare(self) -> None:
        self.is_open_to_readers = False
        if not self.durable:
            return
        async with self._files:
            self._sealer = None
            if sentence := await asyncio.to_thread(mending.mend, self.directory, self.holds_events):
                note(sentence)
            self._sealer = Sealer(self.directory)
