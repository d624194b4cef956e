"""The statistical models against R's, on rows that need no downloads.

The scripts in benchmarks/r gave the expected values, with lme4 1.1-31 and JAGS 4.3.1.
"""

import numpy as np
import polars as pl
import pytest
from scipy.signal import lfilter

from longball.studies import contact, peak
from longball.studies.models.cauchy_multilevel import sample_peak_model
from longball.studies.models.convergence import effective_draws, r_hat
from longball.studies.models.crossed import fit_crossed
from longball.studies.models.loess import loess
from tests.studies.made_rows import crossed_cells


def test_crossed_effects_match_glmer():
    fit = fit_crossed(*crossed_cells())
    glmer = (-3.054960, 0.480303, 0.201001)
    assert (fit.intercept, fit.row_sigma, fit.column_sigma) == pytest.approx(glmer, abs=1e-3)


def test_columns_that_do_not_differ_get_no_spread():
    row, column = np.divmod(np.arange(40 * 30), 30)
    fit = fit_crossed(row, column, 1 + row % 3, np.full(len(row), 30))
    assert fit.column_sigma < 0.01 < 0.2 < fit.row_sigma


# Mean and deviation of the peak rate, mean peak age and mean log scale, from 100,000 draws.
JAGS = {
    "mantlmi01": (0.11826, 0.01251, 28.157, -3.704),
    "bondsba01": (0.17962, 0.02199, 36.171, -2.969),
    "anderbr01": (0.10056, 0.01438, 32.007, -2.182),  # one freak season, far from his curve
}


def test_the_peak_model_matches_jags_for_careers_of_different_lengths_fitted_together(no_history):
    lines = peak.in_play_lines(no_history)
    careers = [
        lines.filter(lahman_id=each).select("age", "home_runs", "balls_in_play") for each in JAGS
    ]
    fits = sample_peak_model([tuple(career) for career in careers], seed=1)
    for career, draws, (mean, deviation, age, log_scale) in zip(
        careers, fits, JAGS.values(), strict=True
    ):
        best = draws.rates.max(axis=2)
        # Each bound is about four Monte Carlo standard errors of the two runs together.
        assert best.mean() == pytest.approx(mean, abs=0.0015)
        assert best.std() == pytest.approx(deviation, abs=0.0012)
        assert career["age"].to_numpy()[draws.rates.argmax(axis=2)].mean() == pytest.approx(
            age, abs=0.12
        )
        assert np.log(draws.scale).mean() == pytest.approx(log_scale, abs=0.2)


def test_loess_matches_r():
    x = np.arange(1, 21) ** 1.3
    smoothed = loess(x, np.sin(x / 6) + np.arange(20) % 3 / 5)
    assert smoothed[[0, 7, 19]] == pytest.approx([0.402928025, 0.772740088, 1.506058047])


def test_effective_draws_match_the_theory_of_an_autoregression():
    chains = lfilter([1], [1, -0.8], np.random.default_rng(1).normal(size=(5000, 8)), axis=0)
    assert effective_draws(chains) == pytest.approx(40_000 * 0.2 / 1.8, rel=0.1)
    assert r_hat(chains) < 1.01


def test_chains_that_disagree_are_caught():
    chains = np.random.default_rng(1).normal(size=(1000, 4)) + np.array([0, 0, 0, 2])
    assert r_hat(chains) > 1.2
    assert effective_draws(chains) < 50


@pytest.mark.parametrize("balls", [30, 400])
def test_prediction_intervals_cover_about_nine_in_ten(balls):
    rng = np.random.default_rng(balls)
    chance = rng.beta(0.1, 1, (2000, balls))
    rows = {
        "hitter": np.arange(2000).repeat(balls),
        "probability": chance.ravel(),
        "homered": (rng.random(chance.shape) < chance).ravel(),
    }
    totals = pl.DataFrame(rows).group_by("hitter").agg(**contact.predicted_totals(np.inf))
    # Whole-number ends can only widen an interval, most of all for small counts.
    assert 0.88 < totals["home_runs"].is_between(totals["low"], totals["high"]).mean() < 0.97
