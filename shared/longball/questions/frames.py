"""An answer's rows as a frame, and a frame as an answer's rows."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

import polars as pl

_Row = TypeVar("_Row")


def frame_of(rows: Sequence[Mapping[str, object]], document: type) -> pl.DataFrame:
    """The columns are the fields of a flat `document`, and keep their types with no rows."""
    columns = {name: _plain_type(hint) for name, hint in get_type_hints(document).items()}
    return pl.DataFrame({name: [row[name] for row in rows] for name in columns}, columns)


def _plain_type(hint: Any) -> Any:
    if get_origin(hint) is Literal:
        return type(get_args(hint)[0])
    return _plain_type(get_args(hint)[0]) if get_args(hint) else hint


def rows_of(table: pl.DataFrame, document: type[_Row]) -> list[_Row]:
    """The other way: the columns that `document` names, with dates as text."""
    plain = table.with_columns(pl.col(pl.Date).cast(pl.String))
    return cast(list[_Row], plain.select(*document.__annotations__).to_dicts())
