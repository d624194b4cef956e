"""Fitting every stage of a release from the history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.flight.environment import Climates
from longball.history.store import History
from longball.xwoba import backbone
from longball.xwoba.calibration import Calibration, fit_calibration
from longball.xwoba.contacts import (
    ALIGNMENT_COLUMNS,
    IS_IN_PLAY,
    IS_TRACKED,
    as_balls,
    batters_of,
    tracked_contacts,
    without_alignment,
)
from longball.xwoba.features import Encoder, alignment_key
from longball.xwoba.flattening import flatten
from longball.xwoba.folds import SEED, Fold, fold_before, is_tuning_game
from longball.xwoba.forest import UNSEEN, Forest
from longball.xwoba.inputs import ALIGNMENTS, PARK, Matrix
from longball.xwoba.metrics import measure
from longball.xwoba.release import Release, new_release
from longball.xwoba.weights import balanced_weights

Report = Callable[[str, int, int], None]

MIN_BALLS_A_SEASON: Final = 5000
MIN_BALLS_A_CATEGORY: Final = 500
# Hiding an input on rows drawn at random teaches the trees that missing means ordinary.
HIDDEN_PARK_SHARE: Final = 0.05
HIDDEN_ALIGNMENT_SHARE: Final = 0.5


@dataclass(frozen=True)
class Trainer:
    """Fits releases from one history. Boosters are kept in `cache_dir`, and never trained twice."""

    history: History
    cache_dir: Path | None = None
    max_rounds: int = backbone.MAX_ROUNDS
    report: Report | None = None

    def seasons(self) -> dict[int, int]:
        """The tracked balls of each season that has enough to play any part, oldest first."""
        tracked = self.history.plate_appearances().filter(IS_IN_PLAY, IS_TRACKED)
        counts = tracked.group_by("season").len().filter(pl.col("len") >= MIN_BALLS_A_SEASON)
        return dict(sorted(counts.collect().rows()))

    def fold_of(self, seasons: Sequence[int] | None = None) -> Fold:
        """Train on all but the last of these seasons, by default all that have enough balls.

        The default leaves out a season that is under half played: it would calibrate to spring.
        """
        available = self.seasons()
        chosen = seasons or list(available)
        if not seasons and len(chosen) > 2 and available[chosen[-1]] < available[chosen[-2]] / 2:
            chosen = chosen[:-1]
        fold = fold_before(max(chosen, default=0) + 1, chosen)
        if fold is None or set(chosen) - set(available):
            raise LongballError(
                f"Training needs two or more seasons with {MIN_BALLS_A_SEASON:,} tracked balls "
                f"each. The history has: {', '.join(map(str, available)) or 'none'}. "
                "`longball data sync` fetches more."
            )
        return fold

    def release(self, fold: Fold) -> Release:
        """Nothing after the fold's tuning season is read."""
        training = tracked_contacts(self.history, fold.training_seasons)
        latest = tracked_contacts(self.history, [fold.tuning_season])
        encoder = fit_encoder(training, latest)
        random = np.random.default_rng(SEED)
        inputs = _hide_some(encoder.encode(as_balls(training)), random, HIDDEN_PARK_SHARE)
        weights = balanced_weights(training["season"], batters_of(self.history, training))
        latest_inputs = encoder.encode(as_balls(latest))
        latest_classes = latest["outcome_class"].to_numpy()
        tunes = is_tuning_game(latest).to_numpy()

        booster = self._booster(
            f"Boosting on {fold.training_seasons[0]} to {fold.training_seasons[-1]}",
            backbone.Examples(inputs, training["outcome_class"].to_numpy(), weights),
            backbone.Examples(_hide_some(latest_inputs, random, 0.0)[tunes], latest_classes[tunes]),
        )
        trees = backbone.load_booster(booster)
        forest = flatten(trees)
        calibration = fit_calibration(forest, latest_inputs, latest_classes, ~tunes)
        untouched = latest.filter(~tunes)
        views = {"as recorded": untouched, "withheld": without_alignment(untouched)}
        return new_release(
            encoder,
            booster,
            forest,
            calibration,
            training_seasons=list(fold.training_seasons),
            tuning_season=fold.tuning_season,
            training_balls=training.height,
            parameters=backbone.PARAMETERS,
            rounds=trees.num_boosted_rounds(),
            methods={
                "probabilities": "temperature scaling",
                "ground_balls": "out-single GAM" if calibration.ground_gam else "identity",
                "xwoba": "prior-season isotonic map, then early-season PAVA",
            },
            on_calibration_games={
                view: _measured(encoder, forest, calibration, balls)
                for view, balls in views.items()
            },
        )

    def _booster(self, label: str, training: backbone.Examples, tuning: backbone.Examples) -> bytes:
        report = self.report or (lambda label, done, total: None)
        booster = backbone.fit_booster(
            training,
            tuning,
            max_rounds=self.max_rounds,
            cache_dir=self.cache_dir,
            on_round=lambda rounds: report(label, rounds, self.max_rounds),
        )
        report(label, self.max_rounds, self.max_rounds)
        return booster


def fit_encoder(training: pl.DataFrame, latest: pl.DataFrame) -> Encoder:
    """Categories come from the training seasons alone; usual conditions from the latest too."""
    games = as_balls(pl.concat([training, latest]).unique("game_id", maintain_order=True)).games
    infield, outfield = (
        sorted({alignment_key(name) for name in _common(training[column])})
        for column in ALIGNMENT_COLUMNS
    )
    venue_ids = sorted(_common(training["venue_id"]))
    return Encoder(venue_ids, infield, outfield, Climates.of(games))


def _measured(
    encoder: Encoder, forest: Forest, calibration: Calibration, contacts: pl.DataFrame
) -> dict[str, float | None]:
    inputs = encoder.encode(as_balls(contacts))
    scores = calibration.scores(inputs, forest.margins(inputs))
    return measure(*scores, contacts["outcome_class"].to_numpy())


def _common(values: pl.Series) -> pl.Series:
    counts = values.drop_nulls().value_counts().filter(pl.col("count") >= MIN_BALLS_A_CATEGORY)
    return counts.top_k(UNSEEN, by=["count", values.name])[values.name]


def _hide_some(inputs: Matrix, random: np.random.Generator, park_share: float) -> Matrix:
    inputs = inputs.copy()
    inputs[random.random(len(inputs)) < park_share, PARK] = np.nan
    inputs[random.random(len(inputs)) < HIDDEN_ALIGNMENT_SHARE, ALIGNMENTS] = np.nan
    return inputs
