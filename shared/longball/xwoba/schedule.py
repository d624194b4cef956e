"""When a season earns a map of its own, and which map each of its days gets."""

from datetime import date, timedelta
from typing import Final

import numpy as np
import polars as pl

from longball.history.store import History
from longball.xwoba.contacts import as_balls, tracked_contacts
from longball.xwoba.folds import SEED, lot
from longball.xwoba.inputs import Floats
from longball.xwoba.isotonic import ScalarMap, fit_scalar_map
from longball.xwoba.release import Release

ACTIVATION_SHARE: Final = 0.75
MIN_GAMES_A_STREAM: Final = 50
RESAMPLES: Final = 1000


class Schedule:
    """One season's finished games, split by lot into a candidate and a monitor stream.

    Each night a map is fitted to the candidate stream. From the first night that it beats the
    prior map in 75% of resamples of the monitor's games, the season has its own map, which is
    then refitted nightly to both streams.
    """

    def __init__(self, contacts: pl.DataFrame, xwoba: Floats) -> None:
        """`xwoba` is the release's score for each of `contacts`."""
        lots = {game_id: lot(game_id) for game_id in contacts["game_id"].unique()}
        self._balls = contacts.select(
            "finished_on",
            "woba",
            xwoba=pl.Series(xwoba),
            game=pl.col("game_id").replace_strict(lots, return_dtype=pl.Int64),
        ).sort("finished_on", "game", maintain_order=True)
        nights = self._balls["finished_on"].unique(maintain_order=True)
        self.activated_on: date | None = next(filter(self._candidate_wins, nights), None)

    def map_through(self, night: date) -> ScalarMap | None:
        """What is known once the games of `night` are over; None while the prior map serves."""
        if self.activated_on is None or night < self.activated_on:
            return None
        return _fitted(self._through(night))

    def apply(self, days: pl.Series, xwoba: Floats) -> Floats:
        """Each ball under the map from the night before its day."""
        mapped = xwoba.copy()
        for day, rows in days.to_frame("day").with_row_index().group_by("day").all().rows():
            if scalar_map := self.map_through(day - timedelta(days=1)):
                mapped[rows] = scalar_map(xwoba[rows])
        return mapped

    def _through(self, night: date) -> pl.DataFrame:
        return self._balls.head(self._balls["finished_on"].search_sorted(night, "right"))

    def _candidate_wins(self, night: date) -> bool:
        balls, monitors = self._through(night), pl.col("game") % 2 == 1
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


def season_schedule(release: Release, history: History, through: date) -> Schedule | None:
    """None for a season that the release was calibrated on, or that has no tracked balls yet."""
    if through.year <= release.tuning_season:
        return None
    contacts = tracked_contacts(history, [through.year]).filter(pl.col("finished_on") <= through)
    if contacts.is_empty():
        return None
    return Schedule(contacts, release.scores(release.encoder.encode(as_balls(contacts))).xwoba)
