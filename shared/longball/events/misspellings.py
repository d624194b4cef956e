"""Finding the unknown fields of an event that were probably meant as real ones."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, Final

from pydantic import BaseModel
from pydantic_core import from_json

from longball.events.models import Event

_LEAST_LIKENESS: Final = 0.8
_LONGEST_NAME: Final = 64


def misspelled_fields(payload: bytes, event: Event) -> Iterator[tuple[str, str]]:
    """Each such name in the JSON that `event` was read from, and the absent field it is like."""
    return _within(from_json(payload), event)


def _within(sent: Any, read: object) -> Iterator[tuple[str, str]]:
    if isinstance(sent, list) and isinstance(read, tuple):
        for item, part in zip(sent, read, strict=False):
            if isinstance(item, dict):
                yield from _within(item, part)
    elif isinstance(sent, dict) and isinstance(read, BaseModel):
        fields = _fields(type(read))
        for name, value in sent.items():
            if name not in fields:
                if (meant := _nearest(name[:_LONGEST_NAME], fields)) and meant not in sent:
                    yield name[:_LONGEST_NAME], meant
            elif isinstance(value, dict | list):
                yield from _within(value, getattr(read, name))


@cache
def _fields(model: type[BaseModel]) -> frozenset[str]:
    return frozenset(model.model_fields)


@lru_cache(maxsize=1024)
def _nearest(name: str, fields: frozenset[str]) -> str | None:
    return next(iter(get_close_matches(name.lower(), fields, 1, _LEAST_LIKENESS)), None)
