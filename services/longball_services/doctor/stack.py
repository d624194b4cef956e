"""Checks of the running stack, which change nothing."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from redis import ResponseError

from longball_services.doctor.findings import Finding, State
from longball_services.runtime.bus.dead_letters import read_dead_letters
from longball_services.runtime.client import ask
from longball_services.runtime.context import Context
from longball_services.runtime.process.discovery import running_stack, with_running_stack
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.sources import CONSUMERS, read_freshness

_SAFE_REDIS: Final = {"maxmemory-policy": "noeviction"}
_DURABLE_REDIS: Final = {"appendonly": "yes", "appendfsync": "always"}


def stack(settings: Settings, repair: bool) -> Iterator[Finding]:
    address, settings = running_stack(settings), with_running_stack(settings)
    if settings.redis_url is None:
        yield Finding(State.NOTE, "Longball is not running in this home.")
        return
    expected = address.get("services", []) if address else list(CONSUMERS)
    is_kept = "ledger" in expected

    async def examine(context: Context) -> list[Finding]:
        await context.bus.send([])  # a Kafka that is away or refuses us says so here
        return [
            *await _services(context, expected),
            *(await _redis_settings(context) if is_kept else ()),
            *await _dead_letters(context),
        ]

    yield from asyncio.run(ask(settings, examine))


async def _services(context: Context, expected: list[str]) -> list[Finding]:
    freshness = await read_freshness(context.redis, context.clock.now())
    faults = {each["name"]: each["reason"] for each in freshness["stalled"]}
    for name in expected:
        if not await context.redis.exists(keys.alive(name)):
            faults.setdefault(name, "is not running")
    findings = [
        Finding(State.WRONG, f"The service {name} {fault}. Its log says why.")
        for name, fault in faults.items()
    ]
    for source in freshness["sources"]:
        if source["stale"]:
            last = f"since {source['last_ok_at']}" if source["last_ok_at"] else "yet"
            cause = f" {source['error']}" if source["error"] else ""
            findings.append(
                Finding(State.WRONG, f"{source['name']} has not answered {last}.{cause}")
            )
    losses = freshness["losses"]
    return findings + [
        Finding(State.NOTE, f"{each['noticed_at']}: {each['what']}") for each in losses
    ]


async def _redis_settings(context: Context) -> list[Finding]:
    """With Kafka, what Redis loses is rebuilt. Without, Redis has the only copy of the events."""
    findings = []
    with suppress(ResponseError):  # managed servers do not say
        for name, wanted in (
            _SAFE_REDIS | ({} if context.settings.kafka else _DURABLE_REDIS)
        ).items():
            found = (await context.redis.config_get(name)).get(name, wanted)
            if found != wanted:
                sentence = f"Redis can lose data with `{name} {found}`. Set it to `{wanted}`."
                findings.append(Finding(State.WRONG, sentence))
    return findings


async def _dead_letters(context: Context) -> list[Finding]:
    count = len(await read_dead_letters(context.bus))
    sentence = f"{count:,} refused event{'s' * (count != 1)}; `longball events dead` lists them."
    return [Finding(State.NOTE, sentence)] if count else []
