"""What the models have learned from finished games, and how it grows and is stored."""

import io
import zipfile
import zlib
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any, Final

import numpy as np
import orjson

from longball.errors import LongballError
from longball.pregame.fitted import sums as fitted_sums
from longball.pregame.formula import counts as formula_counts
from longball.pregame.people import People
from longball.pregame.records import Records
from longball.pregame.starts import usage as recent_usage
from longball.pregame.table import Columns, Ids, Table, Tables, split

FORMAT_VERSION: Final = 1
_FORGOTTEN_AFTER_DAYS: Final = 4 * 365
_GROUPS: Final = ("sums", "counts", "usage")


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
        teams = np.unique(team_ids).tolist()
        return {team: tuple(batter_ids[team_ids == team].tolist()) for team in teams}

    def advanced(self, records: Records) -> "Knowledge":
        """With later games of the same season. One batch or a day at a time comes to the same."""
        if not len(records.team_games["day"]):
            return self
        today = int(records.team_games["day"][-1])
        # The winter was allowed for when the last season closed.
        opened = self.through.year == self.season
        since = self.through.toordinal() if opened else int(records.team_games["day"][0])
        return replace(
            self,
            through=date.fromordinal(today),
            sums=fitted_sums.advance(self.sums, records, today - since, today),
            counts=formula_counts.advance(self.counts, records),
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
        last_seen = self.usage["last_seen"]
        current = last_seen.keys[
            last_seen.column("day") > self.through.toordinal() - _FORGOTTEN_AFTER_DAYS
        ]

        def pruned(name: str, table: Table) -> Table:
            if name == "meetings":
                return table.where(np.isin(split(table.keys), current).all(axis=0))
            return table.where(np.isin(table.keys, current)) if name in _BY_PLAYER else table

        groups = {
            group: {name: pruned(name, table) for name, table in getattr(self, group).items()}
            for group in _GROUPS
        }
        return replace(self, people=self.people.only(current), **groups)

    def to_bytes(self, **extras: Any) -> bytes:
        tables = {"people/facts": self.people.facts} | {
            f"{group}/{name}": table
            for group in _GROUPS
            for name, table in getattr(self, group).items()
        }
        header = {
            "version": FORMAT_VERSION,
            "season": self.season,
            "through": self.through,
            "names": sorted(self.people.names.items()),
            "columns": {name: table.names for name, table in tables.items()},
            "extras": extras,
        }
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:

            def store(name: str, data: bytes) -> None:
                # A bare ZipInfo has a fixed date, so equal ratings give equal bytes.
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 4)

            store("header.json", orjson.dumps(header))
            for name, table in tables.items():
                store(f"{name}.keys", _planes(np.diff(table.keys, prepend=0).astype("<i8")))
                store(f"{name}.values", _planes(table.values.astype("<f8")))
        return content.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> tuple["Knowledge", dict[str, Any]]:
        """The knowledge, and the extras that were stored with it."""
        groups: dict[str, dict[str, Table]] = {}
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
            header = orjson.loads(archive.read("header.json"))
            if header["version"] > FORMAT_VERSION:
                raise LongballError("These ratings are from a newer Longball. Upgrade to use them.")
            for path, names in header["columns"].items():
                keys: Ids = _numbers(archive.read(f"{path}.keys"), "<i8").cumsum()
                values = _numbers(archive.read(f"{path}.values"), "<f8")
                group, name = path.split("/")
                table = Table(tuple(names), keys, values.reshape(len(names), len(keys) + 1))
                groups.setdefault(group, {})[name] = table
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError):
            raise LongballError("These are not Longball ratings, or they are damaged.") from None
        people = People(groups.pop("people")["facts"], dict(header["names"]))
        through = date.fromisoformat(header["through"])
        return cls(header["season"], through, people, **groups), header["extras"]


_BY_PLAYER: Final = frozenset(
    {
        *("hitters", "roles", "pitchers", "workloads", "opening_hitters", "opening_pitchers"),
        *("careers", "last_ten", "year_hitters", "year_pitchers"),
        *("last_seen", "hitters_teams", "starters"),
    }
)


def blank(season: int, people: People) -> Knowledge:
    """Knowing nothing, as a season opens."""
    through = date(season - 1, 12, 31)
    return Knowledge(
        season, through, people, fitted_sums.blank(), formula_counts.blank(), recent_usage.blank()
    )


def _planes(numbers: np.ndarray) -> bytes:
    """First bytes together, then second bytes and so on, which compresses far better."""
    return numbers.reshape(-1, 1).view(np.uint8).T.tobytes()


def _numbers(planes: bytes, dtype: str) -> np.ndarray:
    return np.frombuffer(planes, np.uint8).reshape(8, -1).T.copy().view(dtype).ravel()
