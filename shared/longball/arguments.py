"""Arguments as people give them, turned into one form each or refused with LongballError."""

import os
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from numbers import Integral
from pathlib import Path
from typing import Any, Final, TypeVar

from longball.errors import LongballError
from longball.seasons import parse_seasons

DateLike = date | str
SeasonsLike = int | str | Iterable[int | str]
PathLike = str | os.PathLike[str]

_YEARS: Final = range(1000, 10_000)
_T = TypeVar("_T")


def as_date(given: DateLike) -> date:
    """A date, text such as `2025-07-04`, or a datetime's own date."""
    if isinstance(given, str):
        with suppress(ValueError):
            return date.fromisoformat(given.strip())
    elif isinstance(given, date) and given == given:  # pandas' NaT is a date that equals nothing
        return given.date() if isinstance(given, datetime) else given
    raise LongballError(f"{shown(given)} is not a date. Write it like 2025-07-04.")


def as_seasons(given: SeasonsLike) -> list[int]:
    """A year, text such as `2023-2025`, or several of either, in ascending order."""
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    parts: Any = given if several else [given]
    seasons: set[int] = set()
    for part in parts:
        if isinstance(part, str):
            seasons.update(parse_seasons(part))
        elif isinstance(part, Integral) and int(part) in _YEARS:
            seasons.add(int(part))
        else:
            raise LongballError(f"{shown(part)} is not a season. Write it like 2025 or 2023-2025.")
    return sorted(seasons)


def as_path(given: PathLike) -> Path:
    """A file or folder, with `~` expanded."""
    if isinstance(given, str | os.PathLike) and "\0" not in str(given):
        with suppress(RuntimeError, TypeError):  # the home of an unknown user, or a path of bytes
            return Path(given).expanduser()
    raise LongballError(f"{shown(given)} is not the path of a file or folder.")


def as_whole_number(given: object, name: str) -> int:
    """An id or a count, as any kind of integer or as its digits."""
    if isinstance(given, Integral) and not isinstance(given, bool):
        return int(given)
    if isinstance(given, str) and given.isdecimal() and len(given) < 19:
        return int(given)
    raise LongballError(f"`{name}` must be a whole number, not {shown(given)}.")


def expect(given: _T, kind: type, name: str) -> _T:
    """`given`, if it is a `kind`. `name` is the argument's."""
    if not isinstance(given, kind):
        raise LongballError(f"`{name}` must be of type {kind.__name__}, not {shown(given)}.")
    return given


def expect_fields(given: _T, fields: Iterable[str], what: str) -> _T:
    """`given`, if it is a dict with these fields. `what` describes it: "a hitter's row"."""
    if not isinstance(given, Mapping) or not all(field in given for field in fields):
        raise LongballError(f"Expected {what}, not {shown(given)}.")
    return given


def shown(given: object) -> str:
    """An argument as an error message quotes it: on one short line, however large it is."""
    brief = reprlib.Repr()
    brief.maxstring, brief.maxlevel = 80, 1
    return " ".join(brief.repr(given).splitlines())
