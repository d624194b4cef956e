"""A past day's games as the models' inputs, beside what happened. For training and backtests."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import ArrayLike

from longball.pregame.knowledge import Knowledge
from longball.pregame.matchups import Matchups, Weather, usual_matchups
from longball.pregame.records import recorded_weather, rows_of
from longball.pregame.seasons import Season
from longball.pregame.table import Columns, Ids, Table, pair, split

_FROM_THE_GAME = (
    "team_id", "opponent_id", "venue_id", "at_home", "day_game", "game_number", "starter_id",
    "own_starter_id",
)  # fmt: skip


@dataclass(frozen=True)
class Slate:
    day: date
    known: Knowledge
    """As of that morning."""
    sides: Columns
    results: Table
    """Each hitter's `slot`, `pa` and `home_runs`, by side number and id."""

    def starters(self) -> Matchups:
        side_numbers, batter_ids = split(self.results.keys[self.results.column("slot") > 0])
        return self._matchups(side_numbers, batter_ids)

    def active_hitters(self) -> Matchups:
        active = [self.known.active_hitters.get(team, ()) for team in self.sides["team_id"]]
        side_numbers = np.repeat(np.arange(len(active)), [len(hitters) for hitters in active])
        return self._matchups(side_numbers, [batter for hitters in active for batter in hitters])

    def outcomes(self, matchups: Matchups) -> Columns:
        found = self.results.at(pair(matchups.side_number, matchups.batter_id))
        return {name: column.astype(np.int64) for name, column in found.items()}

    def weather(self, matchups: Matchups) -> Weather:
        return recorded_weather(rows_of(self.sides, matchups.side_number))

    def _matchups(self, side_numbers: Ids, batter_ids: ArrayLike) -> Matchups:
        game = {name: self.sides[name][side_numbers] for name in _FROM_THE_GAME}
        people = self.known.people
        return usual_matchups(people, self.day, batter_ids, side_number=side_numbers, **game)


def slates(season: Season, *, windows: bool = True) -> Iterator[Slate]:
    """Each date of the regular season, apart from any before the first game that is known."""
    records = season.archive.records(season.year)
    games, hitters = records.team_games, records.appearances
    for ordinal in np.unique(games["official_day"][games["regular"]]).tolist():
        day = date.fromordinal(ordinal)
        known = season.before(day, windows=windows)
        if known.is_blank:
            continue
        sides, batted = (
            rows_of(part, np.flatnonzero((part["official_day"] == ordinal) & part["regular"]))
            for part in (games, hitters)
        )
        keys = pair(sides["team_game"].searchsorted(batted["team_game"]), batted["batter_id"])
        results = {name: batted[name] for name in ("slot", "pa", "home_runs")}
        yield Slate(day, known, sides, Table.empty(*results).updated(keys, results))
