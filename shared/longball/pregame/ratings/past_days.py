"""A past day's games as the models' inputs, beside what happened. For training and backtests."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import ArrayLike

from longball.pregame.inputs.games import recorded_weather
from longball.pregame.inputs.matchups import Matchups, Weather, usual_matchups
from longball.pregame.ratings.seasons import Season
from longball.pregame.ratings.state import Ratings
from longball.stats.arrays import Columns, Ints, rows_of
from longball.stats.keyed import KeyedColumns
from longball.stats.keys import pair, split

_FROM_THE_GAME = (
    "team_id", "opponent_id", "venue_id", "at_home", "day_game", "game_number", "starter_id",
    "own_starter_id",
)  # fmt: skip


@dataclass(frozen=True)
class PastDay:
    day: date
    ratings: Ratings
    """As of that morning."""
    sides: Columns
    results: KeyedColumns
    """Each hitter's `slot`, `pa` and `home_runs`, by side number and id."""

    def starters(self) -> Matchups:
        side_numbers, batter_ids = split(self.results.keys[self.results.column("slot") > 0])
        return self.matchups(side_numbers, batter_ids)

    def active_hitters(self) -> Matchups:
        active = [self.ratings.active_hitters(team) for team in self.sides["team_id"].tolist()]
        side_numbers = np.repeat(np.arange(len(active)), [len(hitters) for hitters in active])
        return self.matchups(side_numbers, [batter for hitters in active for batter in hitters])

    def matchups(self, side_numbers: Ints, batter_ids: ArrayLike) -> Matchups:
        game = {name: self.sides[name][side_numbers] for name in _FROM_THE_GAME}
        players = self.ratings.players
        return usual_matchups(players, self.day, batter_ids, side_number=side_numbers, **game)

    def outcomes(self, matchups: Matchups) -> Columns:
        found = self.results.at(pair(matchups.side_number, matchups.batter_id))
        return {name: column.astype(np.int64) for name, column in found.items()}

    def weather(self, matchups: Matchups) -> Weather:
        return recorded_weather(rows_of(self.sides, matchups.side_number))

    def identities(self, matchups: Matchups) -> Columns:
        return {
            "date": np.full(len(matchups.batter_id), self.day, "datetime64[D]"),
            "game_id": self.sides["game_id"][matchups.side_number].astype(str),
            "batter_id": matchups.batter_id,
        }


def past_days(season: Season, *, windows: bool = True) -> Iterator[PastDay]:
    """Each date of the regular season, apart from any before the first game that is known."""
    finished = season.archive.games(season.year)
    games, hitters = finished.team_games, finished.appearances
    for ordinal in np.unique(games["official_day"][games["regular"]]).tolist():
        day = date.fromordinal(ordinal)
        ratings = season.before(day, windows=windows)
        if ratings.is_blank:
            continue
        sides, batted = (
            rows_of(part, np.flatnonzero((part["official_day"] == ordinal) & part["regular"]))
            for part in (games, hitters)
        )
        keys = pair(sides["team_game"].searchsorted(batted["team_game"]), batted["batter_id"])
        results = {name: batted[name] for name in ("slot", "pa", "home_runs")}
        yield PastDay(day, ratings, sides, KeyedColumns.empty(*results).updated(keys, results))
