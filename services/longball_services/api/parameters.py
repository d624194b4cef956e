"""Parameters that several routes take."""

from datetime import date
from typing import Annotated

from fastapi import Path, Query
from pydantic import BeforeValidator


def _date_or_none(text: str | None) -> date | None:
    """Pydantic would refuse an empty field, and take a bare number for Unix time."""
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise ValueError("expected a valid date, like 2025-07-04") from None


AnyDate = Annotated[date | None, BeforeValidator(_date_or_none)]
Day = Annotated[AnyDate, Query(alias="date", description="By default, the day being played.")]
GameId = Annotated[str, Path(max_length=64)]
Team = Annotated[
    str | None, Query(max_length=100, description="Only this team: its abbreviation, name or id.")
]
Game = Annotated[str | None, Query(max_length=64, description="Only the game with this id.")]
Limit = Annotated[int | None, Query(ge=1, description="Only this many hitters, the likeliest.")]
Excel = Annotated[
    bool, Query(description="Begin with a byte-order mark, without which Excel garbles accents.")
]
