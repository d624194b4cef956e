"""How a command talks to the running stack."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

from longball.errors import LongballError

if TYPE_CHECKING:
    from longball_services.runtime.context import Context

_T = TypeVar("_T")


def ask_stack(work: Callable[["Context"], Awaitable[_T]]) -> _T:
    import asyncio
    import signal

    from redis import RedisError

    from longball_services.runtime.context import open_context
    from longball_services.runtime.process.discovery import with_running_stack
    from longball_services.runtime.process.lifecycle import check_redis
    from longball_services.runtime.process.logs import configure_logs, redact
    from longball_services.runtime.settings import load_settings

    # There is nothing to tidy, and asyncio's own handler cannot interrupt a read from a pipe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = with_running_stack(load_settings())
    configure_logs("cli", settings, libraries=False)

    async def connected() -> _T:
        async with open_context("cli", settings) as context:
            await check_redis(context.redis)
            return await work(context)

    try:
        return asyncio.run(connected())
    except RedisError as error:
        raise LongballError(redact(f"Cannot reach Redis: {error}", settings)) from None
