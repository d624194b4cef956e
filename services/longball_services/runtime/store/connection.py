"""Connecting to Redis, and noticing when what it holds may have been lost."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from typing import Any, Final

import redis.asyncio
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from longball.errors import LongballError
from longball_services.runtime.outages import through_outages
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys

# redis-py types each reply as a union of everything any protocol might send, which says nothing.
Redis = Any

FORMAT_VERSION: Final = 1
_EPOCH_POLL_S: Final = 0.5

# An epoch lasts while one server process keeps its data: a restart may have rolled it back.
_CURRENT_EPOCH: Final = """
local run = string.match(redis.call('INFO', 'server'), 'run_id:(%x%x%x%x%x%x%x%x)')
local epoch = redis.call('GET', KEYS[1])
if epoch and string.sub(epoch, 1, 8) == run then return epoch end
redis.call('SET', KEYS[1], run .. ARGV[1])
redis.call('SET', KEYS[2], ARGV[2], 'NX')
return run .. ARGV[1]
"""


def connect(settings: Settings, patience_s: float | None = None) -> Redis:
    """With `patience_s`, a reply that takes longer is an outage. Without, it is waited for."""
    if settings.redis_url is None:
        raise LongballError(
            f"Longball is not running in {settings.home}. "
            "Start it with `longball up`, or set LONGBALL_REDIS_URL."
        )
    options: dict[str, Any] = {}
    if settings.redis_password:
        options["password"] = settings.redis_password.get_secret_value()
    url = settings.redis_url.get_secret_value()
    if settings.redis_ca_file and url.startswith("rediss:"):
        options["ssl_ca_certs"] = str(settings.redis_ca_file)
    if re.search(r"://[^@]*:[^@]*[/?#].*@", url):  # errors would show the password as a port
        raise LongballError(
            "Percent-encode the password in LONGBALL_REDIS_URL, or use LONGBALL_REDIS_PASSWORD."
        )
    try:
        pool = redis.asyncio.BlockingConnectionPool.from_url(
            url,
            protocol=2,
            max_connections=32,
            timeout=patience_s,
            socket_connect_timeout=3,
            # With its own timeout, redis-py can swallow a task's cancellation on Python 3.11.
            # Keepalive finds a dead server instead.
            socket_timeout=None,
            socket_keepalive=True,
            # Once, for a connection that died while idle.
            retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
            **options,
        )
        pool.make_connection()  # connects to nothing, but refuses an option that it does not know
    except (TypeError, ValueError):
        raise LongballError("LONGBALL_REDIS_URL must look like redis://host:6379/0") from None
    if patience_s:
        pool.connection_class = _impatient(pool.connection_class, patience_s)
    return redis.asyncio.Redis.from_pool(pool)


def _impatient(connection_class: Any, patience_s: float) -> Any:
    class Impatient(connection_class):  # type: ignore[misc]
        async def read_response(self, *arguments: Any, **options: Any) -> Any:
            try:
                async with asyncio.timeout(patience_s):
                    return await super().read_response(*arguments, **options)
            except TimeoutError:
                raise redis.TimeoutError(f"no answer in {patience_s:g} s") from None

    return Impatient


async def check_format(client: Redis) -> None:
    stored = int(await client.get(keys.FORMAT) or FORMAT_VERSION)
    if stored > FORMAT_VERSION:
        raise LongballError(
            f"This Redis holds Longball's format {stored}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade Longball."
        )


async def current_epoch(client: Redis) -> str:
    epoch: bytes = await client.eval(
        _CURRENT_EPOCH, 2, keys.EPOCH, keys.FORMAT, secrets.token_hex(4), FORMAT_VERSION
    )
    return epoch.decode()


async def epochs(client: Redis) -> AsyncIterator[str]:
    """Yield the epoch now, and again whenever Redis has been restarted or emptied."""
    known = None
    while True:
        epoch = await through_outages(lambda: current_epoch(client))
        if epoch != known:
            yield (known := epoch)
        await asyncio.sleep(_EPOCH_POLL_S)
