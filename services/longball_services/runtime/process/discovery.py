"""How commands find the stack that `longball up` is running in a home."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NotRequired, TypedDict

from filelock import FileLock, Timeout
from pydantic import SecretStr

from longball.errors import LongballError
from longball_services.runtime.settings import Settings

STAND_IN: Final = "stand-in"
"""The source of a demo that a bare `up` plays until it can go live."""

_FORMAT: Final = 1


class Address(TypedDict):
    format: int
    url: str
    redis_url: str
    kafka: str | None
    kafka_prefix: str
    source: NotRequired[str]
    services: NotRequired[list[str]]


@contextmanager
def sole_stack(settings: Settings) -> Iterator[None]:
    """Two stacks in one home would write the same Redis files, history and track record."""
    settings.home.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(settings.home / "stack.lock").acquire(timeout=0.5)
    except Timeout:
        raise LongballError(
            f"Longball is already running in {settings.home}. "
            "Stop it, or give this one its own LONGBALL_HOME."
        ) from None
    with held:
        (settings.home / "stack.json").unlink(missing_ok=True)
        yield


@contextmanager
def announced(settings: Settings, url: str, source: str, services: list[str]) -> Iterator[None]:
    path = settings.home / "stack.json"
    address: Address = {
        "format": _FORMAT,
        "url": url,
        "redis_url": settings.redis_url.get_secret_value() if settings.redis_url else "",
        "kafka": settings.kafka,
        "kafka_prefix": settings.kafka_prefix,
        "source": source,
        "services": services,
    }
    draft = path.with_suffix(".draft")
    # For its owner only, since a Redis URL can hold a password.
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        json.dump(address, file)
    draft.replace(path)
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def with_running_stack(settings: Settings) -> Settings:
    """The settings, pointed at this home's stack if one is up."""
    if not (address := running_stack(settings)):
        return settings
    return settings.model_copy(
        update={
            "redis_url": SecretStr(address["redis_url"]),
            "kafka": address["kafka"],
            "kafka_prefix": address["kafka_prefix"],
        }
    )


def running_stack(settings: Settings) -> Address | None:
    try:
        address: Address = json.loads((settings.home / "stack.json").read_text())
        with FileLock(settings.home / "stack.lock", blocking=False):
            return None  # the file was left by a stack that was killed
    except (FileNotFoundError, ValueError):  # a power cut can leave it empty
        return None
    except Timeout:
        return address


def refuse_a_stand_in(settings: Settings) -> None:
    """Whoever asked for no demo does not expect their events to be thrown away with one."""
    if (address := running_stack(settings)) and address.get("source") == STAND_IN:
        raise LongballError(
            "Nothing was sent. Longball is playing a simulated day, which keeps no events. "
            "Stop it, and run `longball up --no-feed` or `longball up --live`."
        )
