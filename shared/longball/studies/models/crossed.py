"""Two crossed random effects on the logit: lme4's `glmer(y ~ (1 | row) + (1 | column))`."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from longball.stats.arrays import Floats
from longball.stats.threads import one_thread

_LOG_SIGMA_RANGE: Final = (-7.0, 1.5)
_MAX_SWEEPS: Final = 200


@dataclass(frozen=True)
class CrossedFit:
    intercept: float
    row_sigma: float
    column_sigma: float
    row_effects: Floats
    column_effects: Floats


@one_thread()
def fit_crossed(
    rows: ArrayLike, columns: ArrayLike, successes: ArrayLike, trials: ArrayLike
) -> CrossedFit:
    """Maximise the Laplace likelihood. Each cell appears once; levels are numbered from 0.

    Laplace's method needs the log determinant of the effects' information. Every cell is a
    sliver of its row and its column, so the diagonal and the first term of the series for the
    rest give it to a few hundredths, with no matrix to factor.
    """
    levels = [np.asarray(rows, np.intp), np.asarray(columns, np.intp)]
    hits, tries = np.asarray(successes, float), np.asarray(trials, float)
    totals = [np.bincount(level, hits) for level in levels]
    effects = [np.zeros(len(total)) for total in totals]  # kept, as the next search's start

    def cell_odds(intercept: float) -> Floats:
        return np.asarray(np.exp(intercept + effects[0])[levels[0]] * np.exp(effects[1])[levels[1]])

    def settle_effects(intercept: float, precisions: Floats) -> None:
        odds = cell_odds(intercept)
        for _ in range(_MAX_SWEEPS):
            moved = 0.0
            for level, total, effect, precision in zip(
                levels, totals, effects, precisions, strict=True
            ):
                expected = np.bincount(level, odds / (1 + odds) * tries)
                # For rare events the expected count is nearly the curvature, and never less.
                step = (total - expected - precision * effect) / (expected + precision)
                effect += step.clip(-1, 1, out=step)
                odds *= np.exp(step).take(level)
                moved = max(moved, np.abs(step).max())
            # Raising all rows and lowering all columns changes no cell, so sweeps are slow at it.
            pulls = precisions * [effect.sum() for effect in effects]
            shift = (pulls[1] - pulls[0]) / (precisions @ [len(effect) for effect in effects])
            effects[0] += shift
            effects[1] -= shift
            if moved < 1e-8:
                return

    def deviance(parameters: Floats) -> float:
        intercept, precisions = parameters[0], np.exp(-2 * parameters[1:])
        settle_effects(intercept, precisions)
        odds = cell_odds(intercept)
        weights = tries * odds / (1 + odds) ** 2
        value = 2 * (tries @ np.log1p(odds) - intercept * hits.sum())
        coupling = weights**2
        for level, total, effect, precision in zip(
            levels, totals, effects, precisions, strict=True
        ):
            information = np.bincount(level, weights) + precision
            value += precision * effect @ effect - 2 * total @ effect
            value += np.log(information / precision).sum()
            coupling /= information[level]
        return float(value - coupling.sum())

    overall = np.log(hits.sum() / (tries - hits).sum())
    best = minimize(
        deviance,
        [overall - 0.2, np.log(0.5), np.log(0.2)],
        method="L-BFGS-B",
        bounds=[(overall - 3, overall + 1), _LOG_SIGMA_RANGE, _LOG_SIGMA_RANGE],
        options={"eps": 1e-5, "ftol": 1e-10, "gtol": 0.02},
    ).x
    settle_effects(best[0], np.exp(-2 * best[1:]))
    row_sigma, column_sigma = np.exp(best[1:]).tolist()
    return CrossedFit(float(best[0]), row_sigma, column_sigma, *effects)
