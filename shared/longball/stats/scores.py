"""Scores for yes-or-no forecasts, with intervals that resample whole dates.

Games on one date share weather and a ball, so dates are what is independent. Every score is built
from sums by date, which makes a thousand resamples one matrix product.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from longball.stats import regression
from longball.stats.arrays import Floats, Ints, Mask, places_from_last
from longball.stats.logistic import logistic, logit

_RESAMPLES: Final = 1000
_AUC_BINS: Final = 400
_LEAST: Final = 1e-6


def log_loss(probability: Floats, happened: Floats) -> Floats:
    """For each forecast."""
    return -np.log(np.maximum(np.where(happened, probability, 1 - probability), _LEAST))


def auc(probability: Floats, happened: Floats) -> float:
    _, level = np.unique(probability, return_inverse=True)
    return float(_auc(np.bincount(level, happened), np.bincount(level, 1 - happened)))


class Dates:
    """Rows grouped by date. Each figure comes as the estimate, then its value in each resample."""

    def __init__(self, dates: np.ndarray, seed: int = 0) -> None:
        distinct, self.number = np.unique(dates, return_inverse=True)
        self.count = len(distinct)
        even = np.full(self.count, 1 / self.count)
        drawn = np.random.default_rng(seed).multinomial(self.count, even, _RESAMPLES)
        self._times = np.vstack([np.ones(self.count), drawn])

    def total(self, values: Floats) -> Floats:
        return np.asarray(self._times @ np.bincount(self.number, values, self.count))

    def mean(self, values: Floats, among: Floats | Mask | None = None) -> Floats:
        weights = np.ones(len(values)) if among is None else among.astype(np.float64)
        with np.errstate(invalid="ignore"):
            return self.total(values * weights) / self.total(weights)

    def auc(self, probability: Floats, happened: Floats) -> Floats:
        """The estimate is exact. Resamples use narrow bins, and move it by what they move."""
        edges = np.quantile(probability, np.linspace(0, 1, _AUC_BINS, endpoint=False)[1:])
        cell = self.number * _AUC_BINS + edges.searchsorted(probability)
        hits, misses = (
            self._times @ np.bincount(cell, each, self.count * _AUC_BINS).reshape(self.count, -1)
            for each in (happened, 1 - happened)
        )
        binned = _auc(hits, misses)
        return np.asarray(auc(probability, happened) + binned - binned[0])

    def calibration_slope(self, probability: Floats, happened: Floats) -> Floats:
        """Of the outcome on the forecast's log odds. Each resample takes one Newton step.

        There is no such slope unless the forecasts that came true overlap those that did not.
        """
        if not _overlap(probability[happened > 0], probability[happened == 0]):
            return np.full(1 + _RESAMPLES, np.nan)
        log_odds = logit(np.clip(probability, _LEAST, 1 - _LEAST))
        centred = log_odds - log_odds.mean()
        terms = np.column_stack([np.ones(len(centred)), centred])
        sample = regression.Sample(terms, happened, offset=log_odds)
        level, tilt = regression.fit(regression.binomial, [sample], 1e-3 * np.eye(2), np.zeros(2))
        fitted = logistic(log_odds + level + tilt * centred)
        variance = np.maximum(fitted * (1 - fitted), 1e-13)
        centred -= np.average(centred, weights=variance)
        steps = self.total(centred * (happened - fitted)) / (variance @ centred**2 + 1e-3)
        return np.asarray(1 + tilt + steps - steps[0])

    def rank_in_day(self, probability: Floats) -> Ints:
        """0 for each date's highest forecast."""
        order = np.argsort(probability, kind="stable")
        ranks = np.empty(len(order), np.int64)
        ranks[order] = places_from_last(self.number[order])
        return ranks


def with_interval(name: str, figure: Floats) -> dict[str, float | None]:
    """The estimate and its 95% interval; None where there is too little to tell."""
    resampled = figure[1:][np.isfinite(figure[1:])]
    low, high = np.percentile(resampled, [2.5, 97.5]) if len(resampled) else (np.nan, np.nan)
    values = {name: figure[0], f"{name}_low": low, f"{name}_high": high}
    return {key: float(value) if np.isfinite(value) else None for key, value in values.items()}


def score(
    dates: Dates, probability: Floats, happened: Floats, base: Floats
) -> dict[str, float | None]:
    """Every score of one forecast. Skill is the fall in log loss from `base`, as a share of it."""
    loss = dates.mean(log_loss(probability, happened))
    decile = probability >= np.quantile(probability, 0.9)
    ten = dates.rank_in_day(probability) < 10
    return {
        **with_interval("log_loss", loss),
        **with_interval("skill", 1 - loss / dates.mean(log_loss(base, happened))),
        **with_interval("brier", dates.mean((probability - happened) ** 2)),
        **with_interval("auc", dates.auc(probability, happened)),
        **with_interval("calibration_slope", dates.calibration_slope(probability, happened)),
        "mean_predicted": float(probability.mean()),
        **with_interval("mean_observed", dates.mean(happened)),
        "top_decile_predicted": float(np.average(probability, weights=decile)),
        **with_interval("top_decile_observed", dates.mean(happened, decile)),
        "top_ten_predicted": float(np.average(probability, weights=ten)),
        **with_interval("top_ten_observed", dates.mean(happened, ten)),
    }


def _overlap(one: Floats, other: Floats) -> bool:
    return bool(len(one) and len(other) and one.min() < other.max() and other.min() < one.max())


def _auc(hits: NDArray[Any], misses: NDArray[Any]) -> Floats:
    """From counts by level of forecast, the lowest first. Ties count half."""
    wins = (hits * (misses.cumsum(axis=-1) - misses / 2)).sum(axis=-1)
    with np.errstate(invalid="ignore"):
        return np.asarray(wins / (hits.sum(axis=-1) * misses.sum(axis=-1)))
