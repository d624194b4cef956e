"""One running stack: Redis if none was given, and each service as a process of its own."""

import asyncio
import os
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Final

from pydantic import SecretStr

from longball.errors import LongballError
from longball_services.cli.output import note
from longball_services.cli.own_redis import OwnRedis
from longball_services.cli.serve import Name, Source
from longball_services.runtime.context import Context, open_context
from longball_services.runtime.outages import OUTAGES, through_outages
from longball_services.runtime.privacy import ensure_secret, new_secret
from longball_services.runtime.process.children import PYTHON, keep_running
from longball_services.runtime.process.discovery import STAND_IN, announced
from longball_services.runtime.process.lifecycle import check_redis
from longball_services.runtime.process.logs import configure_logs
from longball_services.runtime.process.ports import free_port
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys

_REDIS_START_S: Final = 600  # a fortnight's files are checked, perhaps mended, and loaded
_BOARD_GOES_ON_WITHOUT: Final = {
    Name.LEDGER: "The ledger could not start, so no game is graded until it does. "
    "The board carries on. Run `longball doctor`.",
    Name.ALERTS: "The alerts service could not start; see above. The board carries on.",
}
_PLAYING: Final = {
    "live": "following MLB",
    "demo": "playing a simulated day",
    "replay": "replaying {day}",
    "no-feed": "waiting for your events",
}


async def run_stack(settings: Settings, listener: socket.socket, source: Source) -> None:
    """Until cancelled. On the way out the services stop first, and then Redis."""
    started_up = asyncio.Event()
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="longball-")))
        if source.is_throwaway and settings.kafka:
            prefix = f"{settings.kafka_prefix}-{source.kind}-{secrets.token_hex(4)}"
            settings = settings.model_copy(update={"kafka_prefix": prefix})
        own_redis = _own_redis(settings, source, scratch)
        if own_redis:
            await stack.enter_async_context(_beside(own_redis.run(started_up)))
            settings = settings.model_copy(
                update={"redis_url": SecretStr(own_redis.writers_url), "redis_password": None}
            )
            configure_logs("up", settings, libraries=False)  # which now know the secret to hide

        context = await stack.enter_async_context(open_context("up", settings))
        await _reach_servers(context, wait_for_redis=own_redis is not None)
        if source.is_throwaway:
            stack.push_async_callback(_discard_topics, context)
        url, names = _address(listener), _services(source, settings)
        kind = STAND_IN if source.is_stand_in else source.kind
        stack.enter_context(announced(settings, url, kind, list(names)))

        async with asyncio.TaskGroup() as tasks:
            if own_redis:
                tasks.create_task(own_redis.watch(context.redis))
            exits = {name: asyncio.Event() for name in _BOARD_GOES_ON_WITHOUT}
            for name in names:
                command, env, fds = _launch(name, source, settings, scratch, listener)
                exited = exits.get(name)
                # Once one of these has exited it counts as started, so it is retried for ever.
                tasks.create_task(
                    keep_running(name, command, exited or started_up, env, fds, exited=exited)
                )
            await _until_alive(context, names, exits)
            started_up.set()
            playing = _PLAYING[source.kind].format(day=source.day)
            where = f" Its Redis is at {own_redis.readers_url}." if own_redis else ""
            note(f"Longball is {playing}.{where} Ctrl-C stops it.")
            print(f"Dashboard: {url}", flush=True)


def _own_redis(settings: Settings, source: Source, scratch: Path) -> OwnRedis | None:
    if settings.redis_url and not source.is_throwaway:
        return None
    # Were it taken, whichever Redis has it would answer in place of ours.
    port = free_port(settings.redis_port, "LONGBALL_REDIS_PORT")
    if source.is_throwaway:  # so a producer with the home's secret is refused, and loses nothing
        return OwnRedis(scratch / "redis", port, durable=False, secret=new_secret())
    secret = ensure_secret(settings.home)
    return OwnRedis(settings.redis_dir, port, True, secret, holds_events=not settings.kafka)


async def _until_alive(
    context: Context, names: list[Name], exits: dict[Name, asyncio.Event]
) -> None:
    """A service that the board does not need is not waited for once it has failed to start."""
    while True:
        failed = [name for name, exited in exits.items() if exited.is_set()]
        needed = [name for name in names if name not in failed]
        count = partial(context.redis.exists, *map(keys.alive, needed))
        if await through_outages(count) == len(needed):
            break
        await asyncio.sleep(0.05)
    for name in failed:
        note(_BOARD_GOES_ON_WITHOUT[name])


def _services(source: Source, settings: Settings) -> list[Name]:
    wanted = {
        Name.LEDGER: not source.is_throwaway,
        Name.FEEDS: source.kind != "no-feed",
        Name.ALERTS: settings.alert_urls is not None,
    }
    return [name for name in Name if wanted.get(name, True)]


def _launch(
    name: Name, source: Source, settings: Settings, scratch: Path, listener: socket.socket
) -> tuple[list[str], dict[str, str], list[int]]:
    """A service's command, its variables, and the descriptors that it inherits."""
    command = [*PYTHON, "longball_services", "serve", name, *source.flags()]
    if name is Name.API:
        needed = set(_services(source, settings)) - {name, Name.ALERTS}
        others = [f"--ready-with={other}" for other in sorted(needed)]
        command += [f"--socket-fd={listener.fileno()}", *others]
    env = {"LONGBALL_LOG_LEVEL": "warning", **os.environ}
    env |= {
        "LONGBALL_REDIS_URL": _revealed(settings.redis_url),
        "LONGBALL_REDIS_PASSWORD": _revealed(settings.redis_password),
        "LONGBALL_KAFKA_PREFIX": settings.kafka_prefix,
        "PROMETHEUS_MULTIPROC_DIR": str(scratch),
    }
    if name is not Name.API:
        env["LONGBALL_HOST"] = "127.0.0.1"  # the api serves everyone's metrics
    return command, env, [listener.fileno()] * (name is Name.API)


def _revealed(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""


async def _reach_servers(context: Context, wait_for_redis: bool) -> None:
    try:
        async with asyncio.timeout(_REDIS_START_S):
            while wait_for_redis:
                with suppress(*OUTAGES):
                    wait_for_redis = not await context.redis.ping()
                await asyncio.sleep(0.02)
        await check_redis(context.redis)
        # What the last run said of its health says nothing of this one's.
        await context.redis.delete(*map(keys.alive, Name), keys.SOURCES, keys.KEPT_UP)
    except OUTAGES as error:
        raise LongballError(f"Cannot reach Redis: {error}") from None
    await context.bus.send([])  # on Kafka this creates the topics, or says what is wrong


async def _discard_topics(context: Context) -> None:
    if context.settings.kafka:
        from longball_services.runtime.bus.kafka import KafkaBus

        with suppress(*OUTAGES):  # their retention empties them in any case
            await KafkaBus(context.settings, context.redis).delete_topics()


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@asynccontextmanager
async def _beside(work: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run `work` for as long as the block lasts. If it fails, so does the block."""
    async with asyncio.TaskGroup() as tasks:
        task = tasks.create_task(work)
        try:
            yield
        finally:
            task.cancel()
