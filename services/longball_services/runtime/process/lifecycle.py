"""Running one service as a process: logs, health, and a clean stop."""

import asyncio
import gc
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Final

import uvloop
from redis import exceptions as redis_errors

from longball.errors import LongballError
from longball_services.runtime.context import Context, open_context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.process.health import Health
from longball_services.runtime.process.logs import configure_logs
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.connection import Redis, check_format

_PATIENCE_S: Final = 10
_ALLOCATIONS_PER_COLLECTION: Final = 20_000

Service = Callable[[Context], Coroutine[Any, Any, None]]


def run_until_stopped(main: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C, SIGTERM and a closed terminal all cancel `main`, once, so that it can tidy up."""

    async def stoppable() -> None:
        task = asyncio.create_task(main)
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        for stop in (signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])):
            asyncio.get_running_loop().add_signal_handler(
                stop, lambda: task.cancelling() or task.cancel()
            )
        with suppress(asyncio.CancelledError):
            await task

    try:
        uvloop.run(stoppable())
    except* (LongballError, OSError) as group:
        mistake: BaseException = group
        while isinstance(mistake, BaseExceptionGroup):
            mistake = mistake.exceptions[0]
        raise mistake from None


async def serve(
    name: str, service: Service, settings: Settings, health_port: int | None, recorded: bool = True
) -> None:
    """A stack that plays a demo or a replay is not `recorded`: it has no ledger."""
    configure_logs(name, settings)
    async with open_context(name, settings) as context:
        health = Health(context, recorded)
        if health_port is not None:
            health.listen(health_port)
        async with asyncio.TaskGroup() as tasks:
            checked = tasks.create_task(through_outages(lambda: check_redis(context.redis)))
            if health_port is not None:  # the api answers for its own health, so it cannot wait
                await checked
            tasks.create_task(health.beat())
            tasks.create_task(service(context))
            await context.ready.wait()
            settle_memory()


def settle_memory() -> None:
    """Keep the garbage collector from walking every import, and every board in a backlog."""
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)


async def check_redis(redis: Redis) -> None:
    try:
        async with asyncio.timeout(_PATIENCE_S):
            await check_format(redis)
    except TimeoutError:
        raise redis_errors.TimeoutError(f"no answer in {_PATIENCE_S} s") from None
    except redis_errors.AuthenticationError:
        raise LongballError(
            "Redis refused the password. Check LONGBALL_REDIS_URL and LONGBALL_REDIS_PASSWORD."
        ) from None
