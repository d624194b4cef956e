"""The events. `schemas/` is generated from these classes, so their docstrings are public."""

from datetime import date
from typing import Annotated, ClassVar, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    model_validator,
)

from longball.events.fields import (
    BattingOrder,
    Compass,
    Day,
    EventId,
    FenceFt,
    GameId,
    Id,
    Moment,
    Name,
    Numeric,
    ParkFactor,
    Percent,
    PlayOutcome,
    Runs,
    TemperatureF,
    WindMph,
    between,
)
from longball.vocabulary import (
    Bats,
    DayNight,
    GameType,
    Hand,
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
    expected_batters_faced: Annotated[float, between(0, 45), Numeric] | None = None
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

    inning: Annotated[int, between(1, 50), Numeric]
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
    game_number: Annotated[int, between(1, 3), Numeric] | None = None
    """2 for the second game of a doubleheader."""
    game_type: GameType | None = None
    venue_name: Name | None = None
    """This and the other `venue_` fields fill in what Longball does not know of the park."""
    venue_bearing_deg: Compass | None = None
    venue_roof_type: RoofType | None = None
    venue_latitude: Annotated[float, between(-90, 90), Numeric] | None = None
    venue_longitude: Annotated[float, between(-180, 180), Numeric] | None = None
    venue_time_zone: ZoneInfo | None = None
    venue_elevation_ft: Annotated[float, between(-1500, 15_000), Numeric] | None = None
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
    """One side's batting order. A confirmed one outranks a projected one from any source."""

    topic = "longball.lineups"
    type: Literal["lineup.posted"] = "lineup.posted"
    source: Source = "official"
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
    source: Source = "official"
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

    at_bat_number: Annotated[int, between(1, 500), Numeric]
    """Counts the game's at-bats from 1. A later ball with the same number replaces this one."""
    batter_id: Id
    pitcher_id: Id
    side: Side
    """The batting side."""
    outcome: PlayOutcome | None = None
    """MLB's own names, such as `field_out`, are read too. One not in play withdraws the ball."""
    launch_speed_mph: Annotated[float, between(0, 130), Numeric] | None = None
    launch_angle_deg: Annotated[float, between(-90, 90), Numeric] | None = None
    spray_angle_deg: Annotated[float, between(-180, 180), Numeric] | None = None
    """0 is center field; negative is toward left."""
    distance_ft: Annotated[float, between(0, 700), Numeric] | None = None
    trajectory: Trajectory | None = None
    inning: Annotated[int, between(1, 50), Numeric] | None = None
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

    outcome: PlayOutcome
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
    """A finished game. It makes the game final, grades its board and extends the history."""

    topic = "longball.games"
    type: Literal["game.completed"] = "game.completed"
    official_date: Day
    finished_on: Day | None = None
    """The day a suspended game ended, if not its official date."""
    starts_at: Moment | None = None
    venue_id: Id
    day_night: DayNight | None = None
    game_number: Annotated[int, between(1, 3), Numeric] = 1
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


Statement = (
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
"""An event that says something about a game, and not about another event."""


class EventTakenBack(_Event):
    """Withdraws one event of the same game, as if it had never been sent."""

    topic = "longball.games"
    type: Literal["event.taken_back"] = "event.taken_back"
    event_id: EventId | None = None
    """Its id, from `longball events list`. It may be that of another take-back."""
    event: Annotated[Statement, Field(discriminator="type")] | None = None
    """Or the event itself, as it was sent."""
    reason: Annotated[str, Field(max_length=500)] | None = None

    @model_validator(mode="after")
    def _names_one_event(self) -> Self:
        if (self.event_id is None) == (self.event is None):
            raise ValueError("give either event_id or event")
        if self.event and self.event.game_id != self.game_id:
            raise ValueError("the event to take back belongs to another game")
        return self


Event = Statement | EventTakenBack
