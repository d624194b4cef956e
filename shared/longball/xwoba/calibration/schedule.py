"""When a season earns a map of its own, and which map each of its days gets."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final, Self

import numpy as np
import polars as pl

from longball.stats.arrays import Floats
from longball.xwoba.calibration.isotonic import binned, fit_scalar_map
from longball.xwoba.calibration.offsets import fit_offsets, offset_evidence
from longball.xwoba.calibration.season_map import SeasonMap
from longball.xwoba.calibration.stages import Scores
from longball.xwoba.study.folds import SEED, lot

ACTIVATION_SHARE: Final = 0.75
MIN_GAMES_A_STREAM: Final = 50
RESAMPLES: Final = 1000


@dataclass(frozen=True)
class Schedule:
    """What was known of one season on each of its nights.

    Its finished games are split by lot into a candidate and a monitor stream, and each night a
    map is fitted to the first. From the first night that this beats the prior map in 75% of
    resamples of the monitor's games, the season has its own map, which is then refitted nightly to
    both streams. Offsets start from no change, and so need no such trial.
    """

    nights: Sequence[SeasonMap]

    @classmethod
    def of(cls, release_id: str, contacts: pl.DataFrame, scores: Scores, offsets: bool) -> Self:
        """`scores` are the release's for each of `contacts`."""
        lots = {game_id: lot(game_id) for game_id in contacts["game_id"].unique()}
        balls = contacts.select(
            "finished_on",
            "woba",
            "outcome_class",
            row=pl.int_range(pl.len()),
            xwoba=pl.Series(scores.xwoba),
            game=pl.col("game_id").replace_strict(lots, return_dtype=pl.Int64),
        ).sort("finished_on", "game", maintain_order=True)
        nights, seen, active = [], 0, False
        bins: Floats = np.zeros(1)
        evidence: Floats = np.zeros(1)
        for (night,), new in balls.group_by("finished_on", maintain_order=True):
            seen, bins = seen + new.height, bins + _binned(new)
            active = active or _candidate_wins(balls.head(seen))
            expected = scores.probabilities[new["row"].to_numpy()]
            evidence = evidence + offset_evidence(expected, new["outcome_class"].to_numpy())
            scalar_map = fit_scalar_map(bins) if active else None
            shifts = fit_offsets(evidence) if offsets else None
            if scalar_map or shifts:
                nights.append(SeasonMap(release_id, night, scalar_map, shifts))
        return cls(nights)

    @property
    def activated_on(self) -> date | None:
        return next((night.through for night in self.nights if night.scalar_map), None)

    def before(self, day: date) -> SeasonMap | None:
        """None while the release's own calibration serves alone."""
        later = bisect_left(self.nights, day, key=lambda night: night.through)
        return self.nights[later - 1] if later else None

    def apply(self, days: pl.Series, scores: Scores) -> Scores:
        """Each of this season's balls under the map from the night before its day."""
        if not self.nights:
            return scores
        probabilities, xwoba = scores.probabilities.copy(), scores.xwoba.copy()
        for (day,), balls in days.to_frame("day").with_row_index().group_by("day"):
            if (night := self.before(day)) and night.through.year == day.year:
                rows = balls["index"].to_numpy()
                probabilities[rows], xwoba[rows] = night(Scores(probabilities[rows], xwoba[rows]))
        return Scores(probabilities, xwoba)


def _candidate_wins(balls: pl.DataFrame) -> bool:
    monitors = pl.col("game") % 2 == 1
    candidate, monitor = balls.filter(~monitors), balls.filter(monitors)
    if min(candidate["game"].n_unique(), monitor["game"].n_unique()) < MIN_GAMES_A_STREAM:
        return False
    prior, woba = monitor["xwoba"].to_numpy(), monitor["woba"].to_numpy()
    saved = (woba - prior) ** 2 - (woba - fit_scalar_map(_binned(candidate))(prior)) ** 2
    by_game = np.bincount(monitor["game"].rle_id().to_numpy(), saved)
    resamples = np.random.default_rng(SEED).choice(by_game, (RESAMPLES, len(by_game)))
    return bool(np.mean(resamples.sum(axis=1) > 0) >= ACTIVATION_SHARE)


def _binned(balls: pl.DataFrame) -> Floats:
    return binned(balls["xwoba"].to_numpy(), balls["woba"].to_numpy())
