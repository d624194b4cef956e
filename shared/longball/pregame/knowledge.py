"""What the models have learned from finished games, and how it grows."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Final

import numpy as np

from longball.pregame.fitted import sums as fitted_sums
from longball.pregame.formula import counts as formula_counts
from longball.pregame.people import People
from longball.pregame.records import Records
from longball.pregame.starts import usage as recent_usage
from longball.pregame.table import Columns, Table, Tables, split

_FORGOTTEN_AFTER_DAYS: Final = 4 * 365
_BY_PLAYER: Final = frozenset(
    {
        *("hitters", "roles", "pitchers", "workloads", "opening_hitters", "opening_pitchers"),
        *("careers", "last_ten", "year_hitters", "year_pitchers"),
        *("last_seen", "hitters_teams", "starters"),
    }
)


@dataclass(frozen=True, eq=False)
class Knowledge:
    season: int
    """The season in progress, or the next one once the last has been closed."""
    through: date
    people: People
    sums: Tables
    """The fitted model's."""
    counts: Tables
    """The formula's."""
    usage: Tables

    @property
    def is_blank(self) -> bool:
        return not len(self.sums["league"].keys)

    @cached_property
    def active_hitters(self) -> dict[int, tuple[int, ...]]:
        team_ids, batter_ids = recent_usage.active_hitters(self.usage)
        teams = set(team_ids.tolist())
        return {team: tuple(batter_ids[team_ids == team].tolist()) for team in teams}

    def advanced(self, records: Records) -> "Knowledge":
        """With later games of the same season. One batch or a day at a time comes to the same."""
        if not records:
            return self
        today = int(records.team_games["day"][-1])
        # The winter was allowed for when the last season closed.
        opened = self.through.year == self.season
        since = self.through.toordinal() if opened else int(records.team_games["day"][0])
        return replace(
            self,
            through=date.fromordinal(today),
            sums=fitted_sums.advance(self.sums, records, today - since, today),
            counts=formula_counts.advance(self.counts, self.season, records),
            usage=recent_usage.advance(self.usage, records),
        )

    def closed(self, records: Records, leaderboard: Columns | None) -> "Knowledge":
        """Ready for the next season, given all that was folded in from this one."""
        ended = replace(
            self,
            season=self.season + 1,
            sums=fitted_sums.close_season(self.sums, records, leaderboard),
            counts=formula_counts.close_season(self.counts, self.season, records),
        )
        return ended._without_retired()

    def _without_retired(self) -> "Knowledge":
        seen = self.usage["last_seen"]
        last_day = np.maximum(seen.column("batting"), seen.column("pitching"))
        current = seen.where(last_day > self.through.toordinal() - _FORGOTTEN_AFTER_DAYS)

        def pruned(name: str, table: Table) -> Table:
            if name == "meetings":
                batters, pitchers = split(table.keys)
                return table.where(current.has(batters) & current.has(pitchers))
            return table.where(current.has(table.keys)) if name in _BY_PLAYER else table

        sums, counts, usage = (
            {name: pruned(name, table) for name, table in tables.items()}
            for tables in (self.sums, self.counts, self.usage)
        )
        return replace(
            self, people=self.people.only(current.keys), sums=sums, counts=counts, usage=usage
        )


def blank(season: int, people: People) -> Knowledge:
    """Knowing nothing, as a season opens."""
    through = date(season - 1, 12, 31)
    return Knowledge(
        season, through, people, fitted_sums.blank(), formula_counts.blank(), recent_usage.blank()
    )
