"""Fitting every stage of a release from the history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final

import numpy as np
import polars as pl

from longball.arguments import as_path, expect
from longball.errors import LongballError
from longball.flight.readings import measured_carry
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls
from longball.history.store import History
from longball.progress import Report
from longball.xwoba.calibration.stages import Calibration, Margins, fit_calibration
from longball.xwoba.features.categories import common_categories, fit_encoder
from longball.xwoba.features.contacts import (
    IS_IN_PLAY,
    IS_TRACKED,
    as_balls,
    batters_of,
    tracked_contacts,
)
from longball.xwoba.features.encoder import Balls, Encoder
from longball.xwoba.features.flight import expected_flight, network_inputs
from longball.xwoba.features.inputs import ALIGNMENTS, PARK, Matrix
from longball.xwoba.features.scenes import Scenes
from longball.xwoba.network import fitting
from longball.xwoba.network.blend import Blend
from longball.xwoba.network.networks import Categories
from longball.xwoba.release import Release, new_release
from longball.xwoba.scorer import blend_margins, fair_margins
from longball.xwoba.study.folds import SEED, Fold, fold_before, is_tuning_game
from longball.xwoba.study.metrics import measure
from longball.xwoba.trees import backbone
from longball.xwoba.trees.flattening import flatten
from longball.xwoba.trees.weights import balanced_weights

MIN_BALLS_A_SEASON: Final = 5000
# Hiding an input on rows drawn at random teaches the trees that missing means ordinary.
HIDDEN_PARK_SHARE: Final = 0.05
HIDDEN_ALIGNMENT_SHARE: Final = 0.5
VIEWS: Final = ("as recorded", "withheld")


@dataclass(frozen=True)
class Trainer:
    """Fits releases from one history. What it trains is kept in `cache_dir`, and not redone."""

    history: History
    cache_dir: Path | None = None
    max_rounds: int = backbone.MAX_ROUNDS
    report: Report | None = None
    walls: Walls | None = None
    """By default, the bundled ones."""

    def __post_init__(self) -> None:
        expect(self.history, History, "history")
        if self.cache_dir is not None:
            object.__setattr__(self, "cache_dir", as_path(self.cache_dir))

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

    def scenes(self, balls: Balls, encoder: Encoder, seasons: Sequence[int]) -> Scenes:
        """With the carry that these seasons of the history had shown by each game's morning."""
        carry = measured_carry(self.history, seasons)
        return Scenes.of(balls.games, encoder, carry, self.walls or bundled_walls())

    def release(self, fold: Fold, booster: bytes | None = None) -> Release:
        """Nothing after the tuning season is read. `booster` is trees that this fold has given."""
        training = tracked_contacts(self.history, fold.training_seasons)
        latest = tracked_contacts(self.history, [fold.tuning_season])
        encoder, tunes = fit_encoder(training, latest), is_tuning_game(latest)
        booster = booster or self._booster(fold, encoder, training, latest, tunes)
        trees = backbone.load_booster(booster)
        forest = flatten(trees)
        blend = self._blend(fold, encoder, pl.concat([training, latest.filter(tunes)]))

        balls, classes = as_balls(latest), latest["outcome_class"].to_numpy()
        scenes, untouched = self.scenes(balls, encoder, fold.seasons), ~tunes.to_numpy()
        carry_ft = expected_flight(balls, scenes).carry_ft
        of_fair, of_blend = [], []
        for view in (balls, balls.without_alignment()):
            of_fair.append(fair_margins(forest, encoder.encode(view, scenes.game_rows)))
            of_blend.append(blend_margins(blend, of_fair[-1], view, scenes, carry_ft))
        fair = fit_calibration(of_fair[0], of_fair[1], classes, untouched)
        own = fit_calibration(of_blend[0], of_blend[1], classes, untouched, with_offsets=True)

        def measured(stages: Calibration, views: list[Margins]) -> dict[str, object]:
            held_out = ([each[untouched] for each in stages.scores(view)] for view in views)
            return {
                view: measure(probabilities, xwoba, classes[untouched])
                for view, (probabilities, xwoba) in zip(VIEWS, held_out, strict=True)
            }

        return new_release(
            encoder,
            booster,
            forest,
            fair,
            replace(blend, calibration=own),
            training_seasons=list(fold.training_seasons),
            tuning_season=fold.tuning_season,
            training_balls=training.height,
            parameters=backbone.PARAMETERS,
            network_parameters=fitting.PARAMETERS,
            rounds=trees.num_boosted_rounds(),
            methods={
                "probabilities": "temperature scaling, and for the default model offsets",
                "ground_balls": "out-single GAM" if fair.ground_gam else "identity",
                "xwoba": "prior-season isotonic map, then early-season PAVA",
            },
            on_calibration_games=measured(own, of_blend),
            fair_on_calibration_games=measured(fair, of_fair),
        )

    def _booster(
        self,
        fold: Fold,
        encoder: Encoder,
        training: pl.DataFrame,
        latest: pl.DataFrame,
        tunes: pl.Series,
    ) -> bytes:
        random, chosen = np.random.default_rng(SEED), tunes.to_numpy()
        inputs = _hide_some(encoder.encode(as_balls(training)), random, HIDDEN_PARK_SHARE)
        weights = balanced_weights(training["season"], batters_of(self.history, training))
        tuning = _hide_some(encoder.encode(as_balls(latest)), random, 0.0)
        first, last = fold.training_seasons[0], fold.training_seasons[-1]
        progress = self._progress(f"Boosting on {first} to {last}", self.max_rounds)
        booster = backbone.fit_booster(
            backbone.Examples(inputs, training["outcome_class"].to_numpy(), weights),
            backbone.Examples(tuning[chosen], latest["outcome_class"].to_numpy()[chosen]),
            max_rounds=self.max_rounds,
            cache_dir=self.cache_dir,
            on_round=progress,
        )
        progress(self.max_rounds)
        return booster

    def _blend(self, fold: Fold, encoder: Encoder, contacts: pl.DataFrame) -> Blend:
        """Networks run for a set time, so they may learn from the games that stop the trees."""
        balls, categories = as_balls(contacts), Categories(*common_categories(contacts))
        scenes = self.scenes(balls, encoder, fold.seasons)
        inputs = encoder.encode(balls, scenes.game_rows)
        progress = self._progress(f"Training networks to {fold.tuning_season}", fitting.STEPS)
        networks = fitting.fit_networks(
            network_inputs(balls, scenes, inputs, expected_flight(balls, scenes).carry_ft),
            categories.codes(balls),
            contacts["outcome_class"].to_numpy(),
            quick=self.max_rounds < backbone.QUICK_ROUNDS,
            cache_dir=self.cache_dir,
            on_step=progress,
        )
        progress(fitting.STEPS)
        return Blend(categories, networks, Calibration())

    def _progress(self, label: str, total: int) -> Callable[[int], None]:
        return lambda done: self.report(label, done, total) if self.report else None


def _hide_some(inputs: Matrix, random: np.random.Generator, park_share: float) -> Matrix:
    inputs[random.random(len(inputs)) < park_share, PARK] = np.nan
    inputs[random.random(len(inputs)) < HIDDEN_ALIGNMENT_SHARE, ALIGNMENTS] = np.nan
    return inputs
