"""Everything the pregame models know as of one date, and how it grows."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from threading import Lock
from typing import Any, Final, TypeVar

import numpy as np
from cachetools import LRUCache
from numpy.typing import ArrayLike

from longball.flight.carry import Carry
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Stretch, Walls
from longball.pregame.coefficients import Model, model_for
from longball.pregame.formula import counts
from longball.pregame.inputs.games import FinishedGames
from longball.pregame.inputs.matchups import usual_matchups
from longball.pregame.inputs.players import NOBODY, Players
from longball.pregame.measures import projections, sums
from longball.pregame.measures.climate import Climate, climate_at
from longball.pregame.ratings import contents, storage
from longball.pregame.starts import chance, usage
from longball.stats.arrays import Columns
from longball.stats.keyed import KeyedColumns, Totals
from longball.stats.keys import split

_RESULTS_KEPT: Final = 1536  # about four for each game, over more than a fortnight
_T = TypeVar("_T")


class Results:
    """The latest results worked out from one set of ratings. Keep only what cannot change."""

    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, Any] = LRUCache(_RESULTS_KEPT)
        self._lock = Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._kept.get(key)

    def keep(self, key: Hashable, result: _T) -> _T:
        with self._lock:
            self._kept[key] = result
        return result

    def __reduce__(self) -> tuple[type["Results"], tuple[()]]:
        return Results, ()  # a lock cannot be pickled, and the results can be worked out again


@dataclass(frozen=True, eq=False)
class Ratings:
    """An immutable snapshot, with the coefficients to use it with. Hashable by identity."""

    season: int
    """The season in progress, or the next one once the last has been closed."""
    through: date
    """The last day whose games are counted."""
    players: Players
    model: Model
    sums: Totals
    """The measures, for the fitted model."""
    counts: Totals
    """For the formula and the baselines."""
    usage: Totals
    """Teams' recent games, for the chance of starting."""
    projections: Totals
    """The talent that an operator has projected, by role."""
    carry: Carry = field(default_factory=Carry)
    """How the ball has been flying in each park."""
    own_walls: Sequence[Stretch] = ()
    """The operator's, which stand over the bundled ones."""
    definitions: Mapping[str, str] = field(default_factory=contents.definitions)
    """What made each column."""
    results: Results = field(default_factory=Results, init=False, repr=False)

    @classmethod
    def blank(cls, season: int) -> "Ratings":
        """Knowing nothing, as a season opens."""
        groups: Mapping[str, Any] = contents.blank()
        return cls(season, date(season - 1, 12, 31), NOBODY, model_for(season), **groups)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Ratings":
        """Ratings that another Longball stored forecast as they did there. See `outdated`."""
        stored = storage.decode(content)
        model = stored.model or model_for(stored.season)
        groups: Mapping[str, Any] = contents.conformed(stored.columns)
        known = (stored.season, stored.through, stored.players, model)
        return cls(
            *known,
            carry=stored.carry,
            own_walls=stored.own_walls,
            definitions=stored.definitions,
            **groups,
        )

    def to_bytes(self, *, with_model: bool = True) -> bytes:
        """Equal ratings give equal bytes."""
        columns = {
            f"{group}/{name}": each
            for group, totals in self._groups.items()
            for name, each in totals.items()
        }
        model = self.model if with_model else None
        return storage.encode(
            storage.Stored(
                self.season,
                self.through,
                self.players,
                model,
                columns,
                self.definitions,
                self.carry,
                self.own_walls,
            )
        )

    @property
    def is_blank(self) -> bool:
        return not len(self.sums["league"].keys)

    @property
    def outdated(self) -> list[str]:
        """The columns that this Longball would make otherwise, which must not be added to."""
        current = contents.definitions()
        return [path for path in current if self.definitions.get(path) != current[path]]

    @cached_property
    def walls(self) -> Walls:
        bundled = bundled_walls()
        return Walls([*bundled.stretches, *self.own_walls]) if self.own_walls else bundled

    def once(self, work: Callable[..., _T], *arguments: Hashable) -> _T:
        """`work(self, *arguments)`, which is remembered."""
        found: _T | None = self.results.get(key := (work, *arguments))
        return self.results.keep(key, work(self, *arguments)) if found is None else found

    @property
    def names(self) -> Mapping[int, str]:
        """Every player's, by id."""
        return self.players.names

    @property
    def batter_ids(self) -> frozenset[int]:
        return frozenset(self.sums["hitters"].keys.tolist())

    @property
    def pitcher_ids(self) -> frozenset[int]:
        return frozenset(self.sums["pitchers"].keys.tolist())

    def name(self, player_id: int) -> str | None:
        return self.players.names.get(player_id)

    def active_hitters(self, team_id: int) -> tuple[int, ...]:
        """Those who appeared in the team's last ten games and nowhere else since."""
        return self.once(_active_by_team).get(team_id, ())

    def climate(self, venue_ids: ArrayLike, month: int) -> Climate:
        return Climate(*self.once(_climates, month).take(venue_ids))

    def projected_lineup(self, team_id: int) -> tuple[int, ...]:
        """The likeliest nine for the team's next game, in batting order."""
        day = max(self.through + timedelta(1), date(self.season, 3, 1))
        matchups = usual_matchups(self.players, day, self.active_hitters(team_id), team_id=team_id)
        return chance.likeliest_nine(self.usage, self.sums, self.model, matchups)

    def rotation(self, team_id: int) -> tuple[int, ...]:
        """The team's latest starting pitchers, the most rested first."""
        return tuple(usage.rotation(self.usage, team_id).tolist())

    def advanced(self, finished: FinishedGames) -> "Ratings":
        """With later games of the same season. One batch or a day at a time comes to the same."""
        if not finished:
            return self
        days = finished.team_games["day"]
        # The winter was allowed for when the last season closed.
        since = self.through.toordinal() if self.through.year == self.season else int(days[0])
        today = int(days[-1])
        return replace(
            self,
            through=date.fromordinal(today),
            sums=sums.advance(self.sums, finished, today - since, today),
            counts=counts.advance(self.counts, self.season, finished),
            usage=usage.advance(self.usage, finished),
        )

    def closed(self, season: FinishedGames, leaderboard: Columns | None) -> "Ratings":
        """Ready for the next season, given all that was folded in from this one."""
        ended = {
            "sums": sums.close_season(self.sums, season, leaderboard),
            "counts": counts.close_season(self.counts, self.season, season),
            "usage": self.usage,
            "projections": projections.blank(),
        }
        kept: Mapping[str, Any] = contents.without_retired(ended, self.through.toordinal())
        players = self.players.only(kept["usage"]["last_seen"].keys)
        return replace(self, season=self.season + 1, players=players, carry=Carry(), **kept)

    def mended_from(self, fresh: "Ratings") -> "Ratings":
        """With each outdated column taken from ratings that this Longball made."""
        groups: Mapping[str, Any] = contents.with_columns_from(
            self._groups, fresh._groups, self.outdated
        )
        return replace(self, definitions=fresh.definitions, **groups)

    @property
    def _groups(self) -> contents.Groups:
        return {
            "sums": self.sums,
            "counts": self.counts,
            "usage": self.usage,
            "projections": self.projections,
        }


def _climates(ratings: Ratings, month: int) -> KeyedColumns:
    venue_ids = np.union1d(ratings.sums["parks"].keys, split(ratings.sums["climate"].keys)[0])
    return KeyedColumns.computed(
        venue_ids, lambda ids: climate_at(ratings.sums, ids, month)._asdict()
    )


def _active_by_team(ratings: Ratings) -> Mapping[int, tuple[int, ...]]:
    team_ids, batter_ids = usage.active_hitters(ratings.usage)
    return {team: tuple(batter_ids[team_ids == team].tolist()) for team in set(team_ids.tolist())}
