"""The events. `schemas/` is generated from these classes, so their docstrings are public."""

from datetime import UTC, date
from typing import Annotated, Any, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    model_validator,
)

from longball.vocabulary import (
    OUTCOME_OF_MLB_EVENT,
    Bats,
    DayNight,
    GameType,
    Hand,
    Outcome,
    Position,
    Roof,
    RoofType,
    Side,
    Source,
    Status,
    Trajectory,
    WindDirection,
)

Topic = Literal[
    "longball.games", "longball.lineups", "longball.weather", "longball.roof", "longball.balls"
]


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


def _between(low: float, high: float) -> Any:
    return Field(ge=low, le=high)


_Numeric = BeforeValidator(_not_a_flag)
# The history gives a negative stand-in to a player or park whose MLB id it does not know.
Id = Annotated[int, _between(-(2**31) + 1, 2**31 - 1), _Numeric]
GameId = Annotated[
    str,
    StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$"),
    BeforeValidator(_whole_number_as_text, json_schema_input_type=str | int),
]
Moment = Annotated[AwareDatetime, BeforeValidator(_not_a_number), AfterValidator(_in_utc)]
Day = Annotated[date, Field(ge=date(1871, 1, 1), le=date(2200, 12, 31))]
Name = Annotated[str, StringConstraints(min_length=1, max_length=100)]
Percent = Annotated[float, _between(0, 100), _Numeric]
Compass = Annotated[float, _between(0, 360), _Numeric]
TemperatureF = Annotated[float, _between(-20, 135), _Numeric]
WindMph = Annotated[float, _between(0, 100), _Numeric]
FenceFt = Annotated[float, _between(200, 550), _Numeric]
Runs = Annotated[int, _between(0, 100), _Numeric]
ParkFactor = Annotated[float, _between(0.25, 4), _Numeric]
BattingOrder = Annotated[
    tuple[Id, ...], Field(min_length=9, max_length=9), AfterValidator(_distinct)
]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class _Event(_Part):
    topic: ClassVar[Topic]

    game_id: GameId
    """MLB's gamePk, or Retrosheet's id where there is none."""
    observed_at: Moment
    """When the source says it was so, never when it was fetched."""


class _PregameEvent(_Event):
    reconstructed: bool = False
    """Read from a game already under way. Fills gaps; never replaces what was seen in time."""


class TeamEntry(_Part):
    """One side of a scheduled game."""

    team_id: Id
    probable_pitcher_id: Id | None = None
    probable_pitcher_name: Name | None = None
    probable_pitcher_throws: Hand | None = None
    expected_batters_faced: Annotated[float, _between(0, 45), _Numeric] | None = None
    """Replaces the starter's usual workload, as for an announced opener."""


class PostedDistances(_Part):
    """From home plate to the fence, as the park posts them."""

    left_line_ft: FenceFt | None = None
    left_ft: FenceFt | None = None
    left_center_ft: FenceFt | None = None
    center_ft: FenceFt | None = None
    right_center_ft: FenceFt | None = None
    right_ft: FenceFt | None = None
    right_line_ft: FenceFt | None = None


class Linescore(_Part):
    """How a game stood when the event that carries this was observed."""

    inning: Annotated[int, _between(1, 50), _Numeric]
    half: Literal["top", "bottom"]
    away_score: Runs
    home_score: Runs


class GameScheduled(_PregameEvent):
    """When and where a game is played, by whom, and who is due to pitch."""

    topic = "longball.games"
    type: Literal["game.scheduled"] = "game.scheduled"
    source: Source = "official"
    official_date: Day
    starts_at: Moment
    start_time_tbd: bool | None = None
    """True if the start has not been set. `starts_at` is then only a likely hour."""
    venue_id: Id
    day_night: DayNight | None = None
    away: TeamEntry
    home: TeamEntry
    game_number: Annotated[int, _between(1, 3), _Numeric] | None = None
    """2 for the second game of a doubleheader."""
    game_type: GameType | None = None
    venue_name: Name | None = None
    """This and the other `venue_` fields fill in what Longball does not know of the park."""
    venue_bearing_deg: Compass | None = None
    venue_roof_type: RoofType | None = None
    venue_latitude: Annotated[float, _between(-90, 90), _Numeric] | None = None
    venue_longitude: Annotated[float, _between(-180, 180), _Numeric] | None = None
    venue_time_zone: ZoneInfo | None = None
    venue_elevation_ft: Annotated[float, _between(-1500, 15_000), _Numeric] | None = None
    venue_distances: PostedDistances | None = None
    simulated: bool = False

    @model_validator(mode="after")
    def _two_teams(self) -> Self:
        if self.away.team_id == self.home.team_id:
            raise ValueError("away and home are the same team")
        return self


class GameStatusChanged(_Event):
    """The game's state. The first `started`, `suspended` or `final` freezes its board."""

    topic = "longball.games"
    type: Literal["game.status_changed"] = "game.status_changed"
    status: Status
    linescore: Linescore | None = None
    """A `started` may be sent again to give a new score or inning."""


class LineupPosted(_PregameEvent):
    """One side's batting order. A confirmed one outranks any projected one."""

    topic = "longball.lineups"
    type: Literal["lineup.posted"] = "lineup.posted"
    side: Side
    status: Literal["projected", "confirmed"]
    batter_ids: BattingOrder
    batter_names: Annotated[tuple[Name | None, ...], Field(min_length=9, max_length=9)] | None = (
        None
    )
    """In the same order, for hitters whom neither a roster nor the ratings name."""


class RosterPlayer(_Part):
    """An active player. What is left out comes from the ratings."""

    player_id: Id
    name: Name | None = None
    bats: Bats | None = None
    throws: Hand | None = None
    position: Position | None = None
    birth_date: date | None = None


class RosterPosted(_PregameEvent):
    """One side's active players, pitchers included."""

    topic = "longball.lineups"
    type: Literal["roster.posted"] = "roster.posted"
    side: Side
    players: Annotated[tuple[RosterPlayer, ...], Field(min_length=1, max_length=100)]


class WeatherObserved(_PregameEvent):
    """Conditions at game time. Each field comes from the highest source that gives it."""

    topic = "longball.weather"
    type: Literal["weather.observed"] = "weather.observed"
    source: Source = "official"
    temperature_f: TemperatureF | None = None
    humidity_pct: Percent | None = None
    wind_mph: WindMph | None = None
    wind_direction: WindDirection | None = None
    """Relative to the field. Outranks `wind_from_deg` in the same event."""
    wind_from_deg: Compass | None = None
    """The compass bearing that the wind comes from."""
    rain_chance_pct: Percent | None = None


class ParkRated(_PregameEvent):
    """An operator's own home-run factors for this game's park, by batting side; 1 is neutral."""

    topic = "longball.weather"
    type: Literal["park.rated"] = "park.rated"
    left_factor: ParkFactor | None = None
    right_factor: ParkFactor | None = None


class RoofChanged(_PregameEvent):
    """Whether the roof is open for this game."""

    topic = "longball.roof"
    type: Literal["roof.changed"] = "roof.changed"
    source: Source = "official"
    roof: Roof


class BattedBall(_Part):
    """A ball in play. Without speed, angle or spray it is shown as unscored."""

    at_bat_number: Annotated[int, _between(1, 500), _Numeric]
    """Counts the game's at-bats from 1. A later ball with the same number replaces this one."""
    batter_id: Id
    pitcher_id: Id
    side: Side
    """The batting side."""
    outcome: Annotated[Outcome, BeforeValidator(_our_outcome)] | None = None
    """MLB's own names, such as `field_out`, are read too. One not in play withdraws the ball."""
    launch_speed_mph: Annotated[float, _between(0, 130), _Numeric] | None = None
    launch_angle_deg: Annotated[float, _between(-90, 90), _Numeric] | None = None
    spray_angle_deg: Annotated[float, _between(-180, 180), _Numeric] | None = None
    """0 is center field; negative is toward left."""
    distance_ft: Annotated[float, _between(0, 700), _Numeric] | None = None
    trajectory: Trajectory | None = None
    inning: Annotated[int, _between(1, 50), _Numeric] | None = None
    batter_name: Name | None = None
    pitcher_name: Name | None = None
    infield_alignment: Name | None = None
    """Savant's `if_fielding_alignment`."""
    outfield_alignment: Name | None = None


class BallsBatted(_Event):
    """New or corrected balls in play."""

    topic = "longball.balls"
    type: Literal["balls.batted"] = "balls.batted"
    balls: Annotated[tuple[BattedBall, ...], Field(min_length=1, max_length=500)]
    linescore: Linescore | None = None


class PlateAppearance(BattedBall):
    """Any finished plate appearance, with its measurements if the ball was put in play."""

    outcome: Annotated[Outcome, BeforeValidator(_our_outcome)]
    bats: Hand
    """The side he batted from on this occasion."""
    throws: Hand


class Starters(_Part):
    """Who began the game for one side."""

    team_id: Id
    pitcher_id: Id
    batter_ids: BattingOrder
    positions: Annotated[tuple[Position, ...], Field(min_length=9, max_length=9)] | None = None
    score: Runs | None = None


class GameCompleted(_Event):
    """The record of a finished game, which grades its board and extends the history."""

    topic = "longball.games"
    type: Literal["game.completed"] = "game.completed"
    official_date: Day
    finished_on: Day | None = None
    """The day a suspended game ended, if not its official date."""
    starts_at: Moment | None = None
    venue_id: Id
    day_night: DayNight | None = None
    game_number: Annotated[int, _between(1, 3), _Numeric] = 1
    game_type: GameType = "regular"
    temperature_f: TemperatureF | None = None
    wind_mph: WindMph | None = None
    wind_direction: WindDirection | None = None
    roof: Roof | None = None
    away: Starters
    home: Starters
    plate_appearances: Annotated[tuple[PlateAppearance, ...], Field(min_length=1, max_length=500)]
    players: Annotated[tuple[RosterPlayer, ...], Field(max_length=200)] = ()
    simulated: bool = False
    """A made-up game, which is neither graded nor added to the history."""


Event = (
    GameScheduled
    | GameStatusChanged
    | LineupPosted
    | RosterPosted
    | WeatherObserved
    | ParkRated
    | RoofChanged
    | BallsBatted
    | GameCompleted
)
