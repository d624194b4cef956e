"""Read the history."""

import hashlib
from datetime import date
from typing import Literal

import polars as pl

from longball.arguments import PathLike, SeasonsLike, as_path, as_seasons
from longball.history import schema
from longball.history.tables import Tables


class History:
    """The store in `root`, which need not exist yet.

    Each call sees the last finished import. Rows come in date, game and at-bat order, and
    `seasons=None` means all of them.
    """

    def __init__(self, root: PathLike) -> None:
        self.root = as_path(root)
        self._pinned: Tables | None = None

    def snapshot(self) -> "History":
        """A view that later imports do not change, for work that reads several tables."""
        view = History(self.root)
        view._pinned = self._tables()
        return view

    def seasons(self) -> list[int]:
        return self._tables().seasons("games")

    def games(self, seasons: SeasonsLike | None = None) -> pl.LazyFrame:
        return self._scan("games", schema.GAMES, seasons)

    def lineups(self, seasons: SeasonsLike | None = None) -> pl.LazyFrame:
        """Starting lineups. A game that is not whole has one only if a schedule gave it."""
        return self._scan("lineups", schema.LINEUPS, seasons)

    def plate_appearances(self, seasons: SeasonsLike | None = None) -> pl.LazyFrame:
        return self._scan("plate_appearances", schema.PLATE_APPEARANCES, seasons)

    def launch_only(self) -> pl.LazyFrame:
        """Balls in play that came without game or player ids."""
        return self._scan("launch_only", schema.LAUNCH_ONLY)

    def players(self) -> pl.DataFrame:
        return self._tables().read("players", schema.PLAYERS)

    def leaderboard(
        self, name: Literal["barrels", "barrels_allowed", "sprint_speed"]
    ) -> pl.DataFrame:
        return self._tables().read(name, schema.LEADERBOARDS[name])

    def projections(self, through: date | None = None) -> pl.DataFrame:
        """Imported projections, oldest first: all of them, or those that count by this date."""
        table = self._tables().read("projections", schema.PROJECTIONS)
        return table.filter(pl.col("counts_from") <= through) if through else table

    def complete_dates(self) -> set[date]:
        """Dates whose games are all here and whole, known days off and winters included.

        After a few days, a date no longer waits for a last game or two: see `missing_games`.
        """
        verdicts = self._scan("dates", schema.DATES).group_by("date").agg(pl.all().all())
        return set(verdicts.filter("complete").collect()["date"])

    def missing_games(self) -> pl.DataFrame:
        """The `date` and `game_id` of each game that is known of, but absent or partial.

        The id is null for a date that was passed over with its games unknown.
        """
        return self._scan("missing", schema.LISTED).collect()

    def listed_games(self) -> pl.DataFrame:
        """The games of each date whose schedule has been recorded."""
        return self._scan("schedule.listed", schema.LISTED).collect()

    def statcast_game_ids(self) -> pl.Series:
        """The games that Savant has supplied, in whole or in part."""
        at_bats = self._scan("statcast.at_bats", pl.Schema({"game_id": pl.String()}))
        return at_bats.select("game_id").unique().collect().to_series()

    def fingerprint(self, season: int) -> str:
        """Text that changes exactly when the season's games, lineups or plate appearances do."""
        files = self._tables().files
        names = [
            files.get(f"{season}.{kind}") for kind in ("games", "lineups", "plate_appearances")
        ]
        return hashlib.sha256(repr(names).encode()).hexdigest()[:16]

    def version(self) -> str:
        """Text that changes exactly when anything in the history does."""
        return hashlib.sha256(repr(sorted(self._tables().files.values())).encode()).hexdigest()[:16]

    def _tables(self) -> Tables:
        return self._pinned or Tables(self.root)

    def _scan(
        self, kind: str, columns: pl.Schema, seasons: SeasonsLike | None = None
    ) -> pl.LazyFrame:
        tables = self._tables()
        chosen = tables.seasons(kind) if seasons is None else as_seasons(seasons)
        return tables.scan([f"{season}.{kind}" for season in chosen], columns)
