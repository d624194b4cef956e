"""Regressions and scores against plainer ways of getting the same answer."""

import numpy as np
import pytest
from scipy import optimize, stats

from longball.stats import regression, scores


def test_the_fit_finds_the_penalised_optimum():
    dice = np.random.default_rng(1)
    terms, pa = dice.normal(size=(20_000, 3)).astype(np.float32), dice.uniform(3, 5, 20_000)

    def chance(coefficients):
        return 1 - (1 - 0.03 * np.exp(terms @ coefficients)) ** pa

    homered = (dice.random(20_000) < chance(np.array([0.3, -0.2, 0.0]))) * 1.0
    best = optimize.minimize(
        lambda b: 0.5 * scores.log_loss(chance(b), homered).sum() + 100 * b @ b,
        np.zeros(3),
        method="Nelder-Mead",
        options={"initial_simplex": np.vstack([np.zeros(3), 0.1 * np.eye(3)])},
    )
    sample = regression.Sample(terms, homered, pa, np.log(0.03), weight=0.5)
    found = regression.fit(regression.any_success, [sample], 200 * np.eye(3), np.zeros(3))
    assert found == pytest.approx(best.x, abs=1e-3)


def simulated(seed, day_effect=0.0):
    """Forecasts whose log odds are spread twice as widely as the truth's."""
    dice, dates = np.random.default_rng(seed), np.repeat(np.arange(100), 200)
    spread = dice.normal(0, 0.5, len(dates))
    truth = stats.logistic.cdf(-2 + spread + dice.normal(0, day_effect, 100)[dates])
    happened = (dice.random(len(dates)) < truth) * 1.0
    forecast = stats.logistic.cdf(-2 + 2 * spread).round(3)
    return dates, forecast, happened


def test_scores_match_their_definitions():
    dates, forecast, happened = simulated(2)
    found = scores.score(scores.Dates(dates), forecast, happened, np.full(len(dates), 0.12))
    hits, misses = forecast[happened == 1], forecast[happened == 0]
    wins = stats.mannwhitneyu(hits, misses).statistic
    assert found["auc"] == pytest.approx(wins / len(hits) / len(misses))
    loss, base = (-stats.bernoulli.logpmf(happened, each).mean() for each in (forecast, 0.12))
    assert (found["log_loss"], found["skill"]) == pytest.approx((loss, 1 - loss / base))
    assert found["calibration_slope_low"] < 0.5 < found["calibration_slope_high"] < 0.6
    top_ten = np.sort(forecast.reshape(100, 200))[:, -10:]
    assert found["top_ten_predicted"] == pytest.approx(top_ten.mean())


def test_intervals_widen_when_a_dates_games_move_together():
    def width(day_effect):
        dates, _, happened = simulated(3, day_effect)
        bounds = scores.with_interval("x", scores.Dates(dates).mean(happened))
        return bounds["x_high"] - bounds["x_low"]

    assert width(0) == pytest.approx(2 * 1.96 * (0.13 * 0.87 / 20_000) ** 0.5, rel=0.2)
    assert width(0.6) > 2 * width(0)


@pytest.mark.parametrize("happened", [[0, 0, 0, 0], [1, 1, 1, 1], [0, 0, 0, 1], [1, 0, 0, 0]])
def test_there_is_no_calibration_slope_unless_hits_and_misses_overlap(happened):
    dates, chances = scores.Dates(np.arange(4)), np.array([0.05, 0.1, 0.15, 0.2])
    slope = dates.calibration_slope(chances, np.array(happened, float))
    assert set(scores.with_interval("slope", slope).values()) == {None}
