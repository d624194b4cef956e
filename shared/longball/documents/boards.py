"""A game's board and a day's board."""

from typing import Literal, NotRequired

from longball.documents.base import Document, Revised
from longball.documents.hitters import HitterRow
from longball.documents.notices import Notice
from longball.documents.results import GameResult
from longball.vocabulary import DayNight, GameType, Hand, Roof, RoofType, Status, WindDirection


class Venue(Document):
    """The park that a game is played in."""

    venue_id: int
    name: str
    roof_type: RoofType
    time_zone: str | None
    known: bool
    """False for a park that Longball has no facts about, beyond what its schedule gave."""


class GameWeather(Document):
    """The weather in use. Null means unknown, never calm."""

    temperature_f: float | None
    humidity_pct: float | None
    wind_mph: float | None
    wind_toward_deg: float | None
    """Where it blows to, clockwise from center field as the batter sees it."""
    wind_out_mph: float | None
    """How hard it blows out. It is negative when it blows in."""
    rain_chance_pct: float | None
    wind_direction: WindDirection | None
    forecast_wind_out_mph: NotRequired[float | None]
    """How hard the forecast has it blowing out, which still counts once MLB reports the wind."""
    forecast_wind_mph: NotRequired[float | None]
    forecast_wind_from_deg: NotRequired[float | None]
    """The compass bearing that the forecast's wind comes from, or 0 if it is calm."""


class StartingPitcher(Document):
    """A side's starting pitcher. His id, name and hand are null until he is named."""

    player_id: int | None
    name: str | None
    throws: Hand | None
    expected_home_runs: NotRequired[float]
    """The home runs that he should allow. An unnamed starter is an average one."""
    expected_batters_faced: NotRequired[float]
    """How long he should last."""


class GameSide(Document):
    """One of a game's two teams."""

    team_id: int
    abbreviation: str
    name: str
    lineup_status: Literal["confirmed", "projected"]
    starter: StartingPitcher
    expected_home_runs: NotRequired[float]
    """The home runs that the team should hit, its substitutes' included."""


class Game(Revised):
    """All of a game's board but its hitters."""

    game_id: str
    """MLB's gamePk, or Retrosheet's id where there is none."""
    date: str
    """The game's official date."""
    starts_at: str
    """Its scheduled start."""
    start_time_tbd: NotRequired[bool]
    """The start has not been set, so `starts_at` only holds its place."""
    game_number: int
    """2 for the second game of a doubleheader."""
    game_type: GameType
    day_night: DayNight | None
    status: Status
    frozen: bool
    """True from first pitch, after which the forecast uses only what was so before it."""
    first_pitch_at: str | None
    made_late: bool
    """Some fact in use was only learned after first pitch."""
    hindsight: bool
    """The ratings count this game's own day, or a later one."""
    later_coefficients: bool
    """The model was fitted on this game's season, or a later one."""
    simulated: bool
    """The game is made up."""
    ratings_through: str
    """The last day whose games the ratings count."""
    ratings_age_days: NotRequired[int]
    """From `ratings_through` to the game's date. It is 1 in season, when all is up to date."""
    old_ratings: NotRequired[bool]
    """The ratings miss more than ten days of the season, so the forecasts are out of date."""
    ratings_snapshot: NotRequired[str]
    """Which of the running stack's published ratings were used."""
    venue: Venue
    roof: Roof | None
    """Null where a roof can move and nobody has said how it stands."""
    roof_closed_chance: float
    """The chance that the roof is closed, which is 0 or 1 once that is known."""
    weather: GameWeather
    expected_home_runs: NotRequired[float]
    """Both teams together. It is 0 for a game that is called off."""
    park_factor: NotRequired[float]
    """What the park, in its usual weather, multiplies these hitters' home runs by."""
    weather_factor: NotRequired[float]
    """What the day's weather and roof multiply them by, against the park's usual."""
    park_weather_factor: NotRequired[float]
    """The product of those two. A neutral park in average weather is 1."""
    away: GameSide
    home: GameSide
    notices: NotRequired[list[Notice]]
    """Events that were set aside because they cannot be true, or are in use but look wrong."""
    result: NotRequired[GameResult | None]
    """Null before first pitch. In the stream, it comes with the `contacts` updates."""


class GameBoard(Game):
    """One game and its hitters."""

    hitters: list[HitterRow]
    """Away and then home, by slot, with the bench last. A game that is called off has none."""


class DayBoard(Document):
    """A day's games and all their hitters."""

    date: str
    simulated: bool
    """Some game is made up."""
    hindsight: bool
    """Some game's ratings count this day, or a later one."""
    ratings_through: str | None
    """The last day that every game's ratings count, or null if there are no games."""
    old_ratings: NotRequired[bool]
    """Some game's ratings miss more than ten days of the season."""
    games: list[Game]
    """By start time."""
    hitters: list[HitterRow]
    """Likeliest first. A hitter in a doubleheader has a row for each game."""


class SourceHealth(Document):
    """How an outside source of facts is faring."""

    name: str
    stale: bool
    """It has not answered well for `stale_after_s`."""
    last_ok_at: str | None
    stale_after_s: float
    error: str | None
    """What went wrong with it last, unless it has answered well since."""


class StalledService(Document):
    """A service that has stopped keeping up with its events."""

    name: str
    last_ok_at: str | None
    """When it last kept up, or null if it never has."""
    reason: str
    """What is wrong, in words that follow its name: "has not started", for example."""


class Loss(Document):
    """Data that was lost, as when a topic is deleted. What is shown may lack it."""

    noticed_at: str
    what: str


class Freshness(Document):
    """Whether the running stack's board is current."""

    stale: bool
    """A source is stale, or a service has stalled."""
    sources: list[SourceHealth]
    stalled: list[StalledService]
    losses: list[Loss]
    """Those noticed in the last 24 hours, oldest first."""


class LiveBoard(DayBoard, Freshness):
    """A day's board from the running stack."""

    cursor: NotRequired[str]
    """Where the stream of updates can go on from. The API adds it."""
