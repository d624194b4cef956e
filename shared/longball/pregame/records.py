"""Finished games as plain arrays, which is the form that ratings learn from."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from longball.pregame.table import Columns


@dataclass(frozen=True)
class Records:
    """Each part is in the order of `day`, the ordinal of the date on which the game finished."""

    team_games: Columns
    """A row for each side of each game."""
    appearances: Columns
    """A row for each hitter who started or batted in each game."""
    plays: Columns
    """A row for each plate appearance of the regular season. Pitchers' batting is left out."""

    def between(self, first_day: int, end_day: int) -> "Records":
        """The games that finished on or after `first_day` and before `end_day`."""
        parts = (self.team_games, self.appearances, self.plays)
        return Records(*(days_of(part, first_day, end_day) for part in parts))


def rows_of(columns: Columns, which: Any) -> dict[str, NDArray[Any]]:
    return {name: column[which] for name, column in columns.items()}


def days_of(columns: Columns, first_day: int, end_day: int) -> Columns:
    return rows_of(columns, slice(*columns["day"].searchsorted([first_day, end_day])))
