"""What MLB's schedule and game feeds have in common, under MLB's own names."""

from typing import Any, Generic, TypeVar
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticUseDefault

from longball.vocabulary import Side

T = TypeVar("T")


class Wire(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True, coerce_numbers_to_str=True)


class Details(Wire):
    """Values that a game can do without, so that one which cannot be read is left out."""

    @field_validator("*", mode="wrap")
    @classmethod
    def _default_if_odd(cls, value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
        try:
            return validate(value)
        except ValidationError:
            raise PydanticUseDefault from None


class Sides(Wire, Generic[T]):
    away: T
    home: T

    def __getitem__(self, side: Side) -> T:
        return self.away if side == "away" else self.home


class Code(Wire):
    code: str | None = None


class FieldPosition(Wire):
    abbreviation: str | None = None


class Team(Wire):
    id: int


class Person(Wire):
    id: int
    full_name: str | None = None
    birth_date: str | None = None
    bat_side: Code = Code()
    pitch_hand: Code = Code()
    primary_position: FieldPosition = FieldPosition()


class GameStatus(Wire):
    coded_game_state: str
    detailed_state: str = ""
    start_time_tbd: bool | None = Field(default=None, alias="startTimeTBD")


class Weather(Details):
    condition: str | None = None
    temp: str | None = None
    wind: str | None = None


class Coordinates(Details):
    latitude: float | None = None
    longitude: float | None = None


class Location(Details):
    azimuth_angle: float | None = None
    elevation: float | None = None
    default_coordinates: Coordinates = Coordinates()


class FieldInfo(Details):
    roof_type: str = ""
    left_line: float | None = None
    left: float | None = None
    left_center: float | None = None
    center: float | None = None
    right_center: float | None = None
    right: float | None = None
    right_line: float | None = None


class TimeZone(Details):
    id: ZoneInfo | None = None


class Venue(Wire):
    id: int
    name: str | None = None
    location: Location = Location()
    field_info: FieldInfo = FieldInfo()
    time_zone: TimeZone = TimeZone()
