"""One brief visit to a running stack, from a command or a user's program."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from redis import RedisError
from redis.exceptions import NoPermissionError

from longball.errors import LongballError
from longball_services.runtime.context import Context, open_context
from longball_services.runtime.process.lifecycle import check_redis
from longball_services.runtime.process.logs import redact
from longball_services.runtime.settings import Settings

_T = TypeVar("_T")


async def ask(settings: Settings, work: Callable[[Context], Awaitable[_T]]) -> _T:
    try:
        async with open_context("cli", settings) as context:
            await check_redis(context.redis)
            return await work(context)
    except NoPermissionError:
        raise LongballError(
            "Redis lets this connection read but not write. Set LONGBALL_HOME to the running "
            "stack's home, or log in as `longball` with the secret in that home's secrets/writer."
        ) from None
    except RedisError as error:
        raise LongballError(redact(f"Cannot reach Redis: {error}", settings)) from None
