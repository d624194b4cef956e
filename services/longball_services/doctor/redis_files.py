"""The check of the files that `longball up`'s own Redis keeps."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from redis import ResponseError

from longball_services.doctor.findings import Finding, State
from longball_services.runtime.client import ask
from longball_services.runtime.context import Context
from longball_services.runtime.privacy import stored_secret
from longball_services.runtime.process.discovery import sole_stack, with_running_stack
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.append_only import mending

_REWRITE_POLL_S: Final = 0.1


def redis_files(settings: Settings, repair: bool) -> Iterator[Finding]:
    directory = settings.redis_dir
    if not directory.exists():
        return
    running = with_running_stack(settings)
    if running is not settings and _keeps_its_files_here(running):
        if mending.damaged_files(directory, is_running=True) and repair:
            asyncio.run(ask(running, _rewrite))
            yield Finding(State.REPAIRED, "Redis wrote its damaged files again, from its memory.")
        damaged = mending.damaged_files(directory, is_running=True)
    elif repair and running is settings:
        with sole_stack(settings):
            sentence = mending.mend(directory, holds_events=not settings.kafka)
        if sentence:
            is_loss = sentence in mending.untold_losses(directory)
            yield Finding(State.LOST if is_loss else State.REPAIRED, sentence)
        damaged = mending.damaged_files(directory)
    else:
        damaged = mending.damaged_files(directory)
    for name in damaged:
        yield Finding(State.WRONG, f"Redis's file {name} is cut off or damaged.")


def _keeps_its_files_here(running: Settings) -> bool:
    """A demo's Redis does not, and nor does one of the user's own."""
    url = running.redis_url.get_secret_value() if running.redis_url else ""
    return f":{stored_secret(running.home)}@" in url


async def _rewrite(context: Context) -> None:
    with suppress(ResponseError):  # it has just begun one by itself
        await context.redis.bgrewriteaof()
    while True:
        state = await context.redis.info("persistence")
        if not (state["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]):
            return
        await asyncio.sleep(_REWRITE_POLL_S)
