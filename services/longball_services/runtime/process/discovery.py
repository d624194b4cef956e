"""How commands find the stack that `longball up` is running in a home."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from filelock import FileLock, Timeout
from pydantic import SecretStr

from longball.errors import LongballError
from longball_services.runtime.settings import Settings

_FORMAT: Final = 1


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
def announced(settings: Settings, url: str) -> Iterator[None]:
    path = settings.home / "stack.json"
    address = {
        "format": _FORMAT,
        "url": url,
        "redis_url": settings.redis_url and settings.redis_url.get_secret_value(),
        "kafka": settings.kafka,
        "kafka_prefix": settings.kafka_prefix,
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
    try:
        address = json.loads((settings.home / "stack.json").read_text())
        with FileLock(settings.home / "stack.lock", blocking=False):
            return settings  # the file was left by a stack that was killed
    except FileNotFoundError:
        return settings
    except Timeout:
        return settings.model_copy(
            update={
                "redis_url": SecretStr(address["redis_url"]),
                "kafka": address["kafka"],
                "kafka_prefix": address["kafka_prefix"],
            }
        )
