"""A past day's games as the models' inputs, beside what happened. For training and backtests."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from longball.pregame.inputs.games import recorded_weather
from longball.pregame.inputs.matchups import Matchups, Weather, usual_matchups
from longball.pregame.ratings.seasons import Season
from longball.pregame.ratings.state import Ratings
from longball.pregame.starts.past_rosters import past_rosters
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
    postseason: bool
    season_rosters: Callable[[], tuple[Ints, Ints]]

    def starters(self) -> Matchups:
        side_numbers, batter_ids = split(self.results.keys[self.results.column("slot") > 0])
        return self.matchups(side_numbers, batter_ids)

    def active_hitters(self) -> Matchups:
        active = [self.ratings.active_hitters(team) for team in self.sides["team_id"].tolist()]
        side_numbers = np.repeat(np.arange(len(active)), [len(hitters) for hitters in active])
        return self.matchups(side_numbers, [batter for hitters in active for batter in hitters])

    def rostered_hitters(self) -> Matchups:
        team_games, batter_ids = self.season_rosters()
        today = np.isin(team_games, self.sides["team_game"], kind="table")
        side_numbers = self.sides["team_game"].searchsorted(team_games[today])
        return self.matchups(side_numbers, batter_ids[today])

    def matchups(self, side_numbers: Ints, batter_ids: ArrayLike) -> Matchups:
        game = {name: self.sides[name][side_numbers] for name in _FROM_THE_GAME}
        game["postseason"] = ~self.sides["regular"][side_numbers]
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
    """Each date with games, apart from any before the first game that is known."""
    finished = season.archive.games(season.year)
    games, hitters = finished.team_games, finished.appearances
    rosters = cache(partial(past_rosters, finished))
    dates = sorted(set(zip(games["official_day"].tolist(), ~games["regular"], strict=True)))
    for ordinal, postseason in dates:
        day = date.fromordinal(ordinal)
        ratings = season.before(day, windows=windows)
        if ratings.is_blank:
            continue
        sides, batted = (
            rows_of(
                part,
                np.flatnonzero((part["official_day"] == ordinal) & (part["regular"] != postseason)),
            )
            for part in (games, hitters)
        )
        keys = pair(sides["team_game"].searchsorted(batted["team_game"]), batted["batter_id"])
        outcomes = {name: batted[name] for name in ("slot", "pa", "home_runs")}
        results = KeyedColumns.empty(*outcomes).updated(keys, outcomes)
        yield PastDay(day, ratings, sides, results, bool(postseason), rosters)
