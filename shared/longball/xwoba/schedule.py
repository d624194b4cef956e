"""When a season earns a map of its own, and which map each of its days gets."""

import io
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Final, Self

import numpy as np
import polars as pl

from longball.files import write_whole
from longball.history.store import History
from longball.xwoba.contacts import as_balls, tracked_contacts
from longball.xwoba.folds import SEED, lot
from longball.xwoba.inputs import Floats
from longball.xwoba.isotonic import ScalarMap, fit_scalar_map
from longball.xwoba.release import Release

ACTIVATION_SHARE: Final = 0.75
MIN_GAMES_A_STREAM: Final = 50
RESAMPLES: Final = 1000
_CACHE_VERSION: Final = 1


@dataclass(frozen=True)
class Schedule:
    """One season's finished games, split by lot into a candidate and a monitor stream.

    Each night a map is fitted to the candidate stream. From the first night that it beats the
    prior map in 75% of resamples of the monitor's games, the season has its own map, which is
    then refitted nightly to both streams.
    """

    balls: pl.DataFrame
    activated_on: date | None

    @classmethod
    def of(cls, contacts: pl.DataFrame, xwoba: Floats) -> Self:
        """`xwoba` is the release's score for each of `contacts`."""
        lots = {game_id: lot(game_id) for game_id in contacts["game_id"].unique()}
        balls = contacts.select(
            "finished_on",
            "woba",
            xwoba=pl.Series(xwoba),
            game=pl.col("game_id").replace_strict(lots, return_dtype=pl.Int64),
        ).sort("finished_on", "game", maintain_order=True)
        nights = balls["finished_on"].unique(maintain_order=True)
        wins = (night for night in nights if _candidate_wins(_through(balls, night)))
        return cls(balls, next(wins, None))

    def map_through(self, night: date) -> ScalarMap | None:
        """What is known once the games of `night` are over; None while the prior map serves."""
        if self.activated_on is None or night < self.activated_on:
            return None
        return _fitted(_through(self.balls, night))

    def apply(self, days: pl.Series, xwoba: Floats) -> Floats:
        """Each ball under the map from the night before its day."""
        mapped = xwoba.copy()
        for day, rows in days.to_frame("day").with_row_index().group_by("day").all().rows():
            if scalar_map := self.map_through(day - timedelta(days=1)):
                mapped[rows] = scalar_map(xwoba[rows])
        return mapped


def season_schedule(
    release: Release, history: History, season: int, cache_dir: Path | None = None
) -> Schedule | None:
    """None for a season that the release was calibrated on, or that has no tracked balls yet.

    It scores the whole season, so `cache_dir` keeps it until the release or the season changes.
    """
    if season <= release.tuning_season:
        return None
    history = history.snapshot()
    kept = cache_dir and cache_dir / f"schedule-{season}.parquet"
    source = f"{_CACHE_VERSION} {release.release_id} {history.fingerprint(season)}"
    if kept:
        with suppress(OSError, pl.exceptions.PolarsError):
            saved = pl.read_parquet(kept.read_bytes()).filter(source=source)
            if saved.height:
                return Schedule(saved.drop("source", "activated_on"), saved["activated_on"][0])
    contacts = tracked_contacts(history, [season])
    if contacts.is_empty():
        return None
    xwoba = release.scores(release.encoder.encode(as_balls(contacts))).xwoba
    schedule = Schedule.of(contacts, xwoba)
    if kept:
        about = {"source": pl.lit(source), "activated_on": pl.lit(schedule.activated_on, pl.Date)}
        schedule.balls.with_columns(**about).write_parquet(content := io.BytesIO())
        with suppress(OSError):  # a read-only home is only slower
            write_whole(kept, content.getvalue())
    return schedule


def _through(balls: pl.DataFrame, night: date) -> pl.DataFrame:
    return balls.head(balls["finished_on"].search_sorted(night, "right"))


def _candidate_wins(balls: pl.DataFrame) -> bool:
    monitors = pl.col("game") % 2 == 1
    candidate, monitor = balls.filter(~monitors), balls.filter(monitors)
    if min(candidate["game"].n_unique(), monitor["game"].n_unique()) < MIN_GAMES_A_STREAM:
        return False
    prior, woba = monitor["xwoba"].to_numpy(), monitor["woba"].to_numpy()
    saved = (woba - prior) ** 2 - (woba - _fitted(candidate)(prior)) ** 2
    by_game = np.bincount(monitor["game"].rle_id().to_numpy(), saved)
    resamples = np.random.default_rng(SEED).choice(by_game, (RESAMPLES, len(by_game)))
    return bool(np.mean(resamples.sum(axis=1) > 0) >= ACTIVATION_SHARE)


def _fitted(balls: pl.DataFrame) -> ScalarMap:
    return fit_scalar_map(balls["xwoba"].to_numpy(), balls["woba"].to_numpy())
