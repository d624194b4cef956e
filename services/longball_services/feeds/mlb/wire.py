"""The parts of MLB's replies that Longball reads, under MLB's own names."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Generic, TypeVar
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticUseDefault

from longball.events.fields import Day, Moment
from longball.vocabulary import Side

T = TypeVar("T")


def _timecode(text: Any) -> datetime:
    return datetime.strptime(str(text), "%Y%m%d_%H%M%S").replace(tzinfo=UTC)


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


# The schedule.


class ScheduledTeam(Wire):
    team: Team
    probable_pitcher: Person | None = None


class Lineups(Wire):
    away_players: tuple[Person, ...] = ()
    home_players: tuple[Person, ...] = ()


class ScheduleRow(Wire):
    game_pk: int
    game_type: str = "R"
    game_date: Moment
    official_date: Day
    rescheduled_from: Moment | None = None
    resumed_from: Moment | None = None
    resume_game_date: date | None = None
    game_number: int = 1
    day_night: str | None = None
    if_necessary: str = "N"
    status: GameStatus
    teams: Sides[ScheduledTeam]
    venue: Venue | None = None
    lineups: Lineups = Lineups()
    weather: Weather = Weather()


class ScheduleDate(Wire):
    date: Day | None = None
    games: list[Any]  # each row is validated alone, so that a bad one spoils no other


class Schedule(Wire):
    dates: list[ScheduleDate]


# A game's feed.


class HitCoordinates(Details):
    coord_x: float | None = None
    coord_y: float | None = None


class HitData(Details):
    launch_speed: float | None = None
    launch_angle: float | None = None
    total_distance: float | None = None
    trajectory: str = ""
    coordinates: HitCoordinates = HitCoordinates()


class PlayEvent(Wire):
    is_pitch: bool = False
    start_time: Moment | None = None
    hit_data: HitData | None = None


class PlayResult(Wire):
    event_type: str = ""


class About(Wire):
    at_bat_index: int
    inning: int
    is_top_inning: bool
    is_complete: bool = False
    end_time: Moment | None = None


class Matchup(Wire):
    batter: Person
    pitcher: Person
    bat_side: Code
    pitch_hand: Code


class Play(Wire):
    result: PlayResult = PlayResult()
    about: About
    matchup: Matchup
    play_events: tuple[PlayEvent, ...] = ()


class Plays(Wire):
    all_plays: tuple[Play, ...] = ()


class BoxPlayer(Wire):
    person: Person
    batting_order: str = ""
    all_positions: tuple[FieldPosition, ...] = ()


class BoxTeam(Wire):
    players: dict[str, BoxPlayer] = Field(default_factory=dict)
    batting_order: tuple[int, ...] = ()
    pitchers: tuple[int, ...] = ()


class Boxscore(Wire):
    teams: Sides[BoxTeam]


class Score(Details):
    runs: int | None = None


class Linescore(Details):
    current_inning: int | None = None
    is_top_inning: bool = True
    teams: dict[str, Score] = Field(default_factory=dict)


class LiveData(Wire):
    plays: Plays = Plays()
    boxscore: Boxscore
    linescore: Linescore = Linescore()


class GameIdentity(Wire):
    pk: int
    type: str
    game_number: int = 1


class GameTime(Wire):
    date_time: Moment
    official_date: Day | None = None  # absent from feeds of 2021 and earlier
    resumed_from_date_time: Moment | None = None
    day_night: str | None = None


class GameData(Wire):
    game: GameIdentity
    datetime: GameTime
    status: GameStatus
    teams: Sides[Team]
    venue: Venue
    weather: Weather = Weather()
    players: dict[str, Person] = Field(default_factory=dict)
    probable_pitchers: dict[str, Person] = Field(default_factory=dict)


class MetaData(Wire):
    time_stamp: Annotated[Moment, BeforeValidator(_timecode)]
    wait: float = Field(default=10, allow_inf_nan=False)


class Feed(Wire):
    meta_data: MetaData
    game_data: GameData
    live_data: LiveData
