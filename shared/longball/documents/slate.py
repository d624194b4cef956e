"""The slate: a day's home runs by game, team, starter and hitter.

A figure is null only for a game that was frozen by a release that did not work it out.
"""

from longball.documents.base import Document
from longball.documents.hitters import LineupStatus
from longball.vocabulary import Hand, Roof, Side, Status, WindDirection


class SlateGame(Document):
    """One game's home runs, and the conditions behind them."""

    game_id: str
    away: str
    """The visiting team's abbreviation."""
    home: str
    game_number: int
    """2 for the second game of a doubleheader."""
    starts_at: str
    status: Status
    expected_home_runs: float | None
    """By both teams, substitutes included."""
    park_weather_factor: float | None
    """What the park and the weather multiply them by. 1 is a neutral park in average weather."""
    park_weather_adds: float | None
    """The same as a number of home runs."""
    park: str
    roof: Roof | None
    temperature_f: float | None
    wind_mph: float | None
    wind_direction: WindDirection | None


class SlateTeam(Document):
    """One team in one game."""

    game_id: str
    team: str
    team_id: int
    side: Side
    opponent: str
    opposing_starter: str | None
    lineup_status: LineupStatus
    expected_home_runs: float | None
    """Those that it should hit, substitutes included."""


class SlateStarter(Document):
    """One starting pitcher."""

    game_id: str
    player_id: int
    name: str | None
    throws: Hand | None
    team: str
    opponent: str
    expected_batters_faced: float | None
    expected_home_runs: float | None
    """Those that he should allow."""


class SlateHitter(Document):
    """One hitter who might start."""

    game_id: str
    batter_id: int
    name: str
    team: str
    opponent: str
    slot: int | None
    lineup_status: LineupStatus
    probability: float
    """The chance of at least one home run."""
    expected_home_runs: float | None
    probability_two_or_more: float | None


class Slate(Document):
    """A day's home runs. Each list has the most expected first, and no game that is called off."""

    date: str
    simulated: bool
    """Some game is made up."""
    hindsight: bool
    """Some game's ratings count this day, or a later one."""
    ratings_through: str | None
    old_ratings: bool
    """Some game's ratings are out of date, as on the board."""
    expected_home_runs: float | None
    """In all the games."""
    games: list[SlateGame]
    teams: list[SlateTeam]
    starters: list[SlateStarter]
    """Those who have been named."""
    hitters: list[SlateHitter]
