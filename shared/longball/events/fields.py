"""The kinds of value that events hold, each with the range that it may take."""

from datetime import UTC, date
from typing import Annotated, Any

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, StringConstraints

from longball.vocabulary import OUTCOME_OF_MLB_EVENT, Outcome


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number, not true or false")
    return value


def _not_a_number(value: Any) -> Any:
    """A number would be taken for Unix time, which 20260613 is not."""
    if isinstance(value, int | float) or (isinstance(value, str) and ":" not in value):
        raise ValueError("expected an ISO time with a zone, like 2025-07-04T18:20:00Z")
    return value


def _whole_number_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _our_outcome(value: Any) -> Any:
    return OUTCOME_OF_MLB_EVENT.get(value, value) if isinstance(value, str) else value


def _in_utc(moment: AwareDatetime) -> AwareDatetime:
    if not 1871 <= moment.year <= 2200:
        raise ValueError("the year must be from 1871 to 2200")
    return moment.astimezone(UTC)


def _distinct(batter_ids: tuple[int, ...]) -> tuple[int, ...]:
    if len(set(batter_ids)) < len(batter_ids):
        raise ValueError("a batter is listed twice")
    return batter_ids


def between(low: float, high: float) -> Any:
    return Field(ge=low, le=high)


Numeric = BeforeValidator(_not_a_flag)
# The history gives a negative stand-in to a player or park whose MLB id it does not know.
Id = Annotated[int, between(-(2**31) + 1, 2**31 - 1), Numeric]
GameId = Annotated[
    str,
    StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"),
    BeforeValidator(_whole_number_as_text, json_schema_input_type=str | int),
]
Moment = Annotated[AwareDatetime, BeforeValidator(_not_a_number), AfterValidator(_in_utc)]
Day = Annotated[date, Field(ge=date(1871, 1, 1), le=date(2200, 12, 31))]
Name = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Percent = Annotated[float, between(0, 100), Numeric]
Compass = Annotated[float, between(0, 360), Numeric]
TemperatureF = Annotated[float, between(-20, 135), Numeric]
WindMph = Annotated[float, between(0, 100), Numeric]
FenceFt = Annotated[float, between(200, 550), Numeric]
Runs = Annotated[int, between(0, 100), Numeric]
ParkFactor = Annotated[float, between(0.25, 4), Numeric]
PlayOutcome = Annotated[Outcome, BeforeValidator(_our_outcome)]
EventId = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{12}$")]
BattingOrder = Annotated[
    tuple[Id, ...], Field(min_length=9, max_length=9), AfterValidator(_distinct)
]
