"""Binomial seasons whose logits are Cauchy around a parabola in age, with a half-Cauchy scale.

Plain Gibbs sampling crawls here: a small scale pins the seasons to the curve, and the pinned
seasons keep the scale small. So the curve and the scale move with the seasons in tow. Every
move is accepted or refused on the exact density, and all chains advance as one array.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longball.stats.arrays import Floats
from longball.stats.logistic import logistic, softplus
from longball.studies.models.aging import age_terms, draw_coefficients

_WARM_UP, _ITERATIONS = 200, 1200
_CHAINS_IN_ALL, _FEWEST_CHAINS = 32, 4
_LOG_SCALE_STEP: Final = 0.9


@dataclass(frozen=True)
class PeakDraws:
    """Every array starts with the axes (iterations, chains); the first two then have seasons."""

    rates: Floats
    curve_rates: Floats
    scale: Floats


def sample_peak_model(
    careers: Sequence[tuple[ArrayLike, ArrayLike, ArrayLike]], seed: int
) -> list[PeakDraws]:
    """Fit each career of (ages, home runs, balls in play) on its own, all in one pass."""
    given = [np.array(career, float) for career in careers]
    longest = max(career.shape[1] for career in given)
    # A season with no balls in play says nothing, so it can pad a short career.
    padded = np.stack(
        [np.pad(career, [(0, 0), (0, longest - career.shape[1])]) for career in given], axis=1
    )
    each = max(_CHAINS_IN_ALL // len(given), _FEWEST_CHAINS)
    ages, hits, tries = padded.repeat(each, axis=1)
    chains = _Chains(ages, hits, tries, np.random.default_rng(seed))
    logits, curves = np.empty((2, _ITERATIONS, *ages.shape))
    scales = np.empty((_ITERATIONS, len(ages)))
    for iteration in range(-_WARM_UP, _ITERATIONS):
        chains.advance()
        if iteration >= 0:
            logits[iteration], curves[iteration] = chains.logits, chains.curve
            scales[iteration] = chains.scale[:, 0]
    owned = [
        np.s_[:, number * each : (number + 1) * each, : career.shape[1]]
        for number, career in enumerate(given)
    ]
    return [
        PeakDraws(logistic(logits[own]), logistic(curves[own]), scales[own[:2]]) for own in owned
    ]


class _Chains:
    """The state of every chain, in arrays of the shape (chains, seasons)."""

    def __init__(self, ages: Floats, hits: Floats, tries: Floats, rng: np.random.Generator) -> None:
        self.terms, self.hits, self.tries, self.rng = age_terms(ages), hits, tries, rng
        # Each season as a normal reading of its logit. This only shapes the proposals.
        career_rate = (hits.sum(axis=1) + 0.5)[:, None] / (tries.sum(axis=1) + 1)[:, None]
        rate = (hits + 50 * career_rate) / (tries + 50)
        self.precision = tries * rate * (1 - rate)
        self.logits = np.log(rate / (1 - rate))
        self.pull = self.precision * self.logits + hits - tries * rate
        self.curve = self._draw_curve(self.precision, self.pull)
        self.scale = np.exp(rng.uniform(-4, 0, (len(ages), 1)))
        self.likelihood = self._likelihood(self.logits)

    def advance(self) -> None:
        self._move_seasons()
        # A Cauchy is a normal whose precision is random; given those, the rest is nearly normal.
        stiffness = self.rng.exponential(2 / (1 + ((self.logits - self.curve) / self.scale) ** 2))
        shrinkage = 1 / (1 + self.precision * self.scale**2 / stiffness)
        curve = self._draw_curve(self.precision * shrinkage, self.pull * shrinkage)
        logits = self.logits + shrinkage * (curve - self.curve)
        taken = self._tow_seasons(logits, self._reading(self.logits) - self._reading(logits))
        self.curve = np.where(taken, curve, self.curve)
        self._move_scale(stiffness)

    def _move_seasons(self) -> None:
        """A leap to a draw from the prior suits most seasons; a short step suits the outliers."""
        shape = self.logits.shape
        leap = self.curve + self.scale * np.tan(np.pi * self.rng.random(shape))
        self._offer_seasons(leap, 0.0)
        step = self.logits + 2 * self.rng.standard_normal(shape) / np.sqrt(self.precision + 1)
        before, after = (self.scale**2 + (at - self.curve) ** 2 for at in (self.logits, step))
        self._offer_seasons(step, np.log(before / after))

    def _move_scale(self, stiffness: Floats) -> None:
        """Each season keeps its standard score in its approximate conditional distribution."""
        scale = self.scale * np.exp(_LOG_SCALE_STEP * self.rng.standard_normal(self.scale.shape))
        old_prior, new_prior = stiffness / self.scale**2, stiffness / scale**2
        old, new = old_prior + self.precision, new_prior + self.precision
        tug = self.pull - self.precision * self.curve
        old_gap, stretch = self.logits - self.curve, np.sqrt(old / new)
        new_gap = tug / new + (old_gap - tug / old) * stretch
        gain = (
            np.log(stretch * self.scale / scale)
            + (old_prior * old_gap**2 - new_prior * new_gap**2) / 2
        )
        prior_gain = np.log((self.scale + 1 / self.scale) / (scale + 1 / scale))
        taken = self._tow_seasons(self.curve + new_gap, gain + prior_gain / gain.shape[1])
        self.scale = np.where(taken, scale, self.scale)

    def _offer_seasons(self, logits: Floats, gain: Floats | float) -> None:
        """Accept or refuse each season alone. `gain` is the rest of the log acceptance ratio."""
        likelihood = self._likelihood(logits)
        taken = likelihood - self.likelihood + gain > -self.rng.exponential(size=logits.shape)
        self._take(taken, logits, likelihood)

    def _tow_seasons(self, logits: Floats, gain: Floats) -> NDArray[np.bool_]:
        """Accept or refuse each chain's seasons together, and say which chains accepted."""
        likelihood = self._likelihood(logits)
        total = (likelihood - self.likelihood + gain).sum(axis=1, keepdims=True)
        taken = np.asarray(total > -self.rng.exponential(size=total.shape))
        self._take(taken, logits, likelihood)
        return taken

    def _take(self, taken: NDArray[np.bool_], logits: Floats, likelihood: Floats) -> None:
        self.logits = np.where(taken, logits, self.logits)
        self.likelihood = np.where(taken, likelihood, self.likelihood)

    def _draw_curve(self, weights: Floats, pull: Floats) -> Floats:
        coefficients = draw_coefficients(self.terms, weights, pull, self.rng)
        return np.asarray((self.terms @ coefficients[..., None])[..., 0])

    def _likelihood(self, logits: Floats) -> Floats:
        return np.asarray(self.hits * logits - self.tries * softplus(logits))

    def _reading(self, logits: Floats) -> Floats:
        """The normal approximation to the log likelihood."""
        return np.asarray(logits * (self.pull - self.precision * logits / 2))
