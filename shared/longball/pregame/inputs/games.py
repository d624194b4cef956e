"""Finished games as plain arrays, which is the form that ratings learn from."""

from dataclasses import dataclass

from longball.pregame.inputs.matchups import Weather
from longball.stats.arrays import Columns, rows_of


@dataclass(frozen=True)
class FinishedGames:
    """Each part is in the order of `day`, the ordinal of the date on which the game finished."""

    team_games: Columns
    """A row for each side of each game."""
    appearances: Columns
    """A row for each hitter who started or batted in each game."""
    plays: Columns
    """A row for each plate appearance of the regular season. Pitchers' batting is left out."""
    postseason_plays: Columns

    def __len__(self) -> int:
        return len(self.team_games["day"]) // 2

    def between(self, first_day: int, end_day: int) -> "FinishedGames":
        """The games that finished on or after `first_day` and before `end_day`."""
        parts = (self.team_games, self.appearances, self.plays, self.postseason_plays)
        return FinishedGames(*(_days_of(part, first_day, end_day) for part in parts))


def recorded_weather(team_games: Columns) -> Weather:
    given = ("temperature_f", "wind_out_mph", "closed", "forecast_out_mph", "wind_reported")
    return Weather(**{name: team_games[name] for name in given})


def _days_of(columns: Columns, first_day: int, end_day: int) -> Columns:
    return rows_of(columns, slice(*columns["day"].searchsorted([first_day, end_day])))
