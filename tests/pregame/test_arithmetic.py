"""Tables, regressions and scores against plainer ways of getting the same answer."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats

from longball.pregame import regression
from longball.pregame.backtest import scores
from longball.pregame.table import (
    Table,
    groups_of,
    occurrences,
    pair,
    places_from_last,
    split,
    unpack,
)

IDS = st.integers(-(2**31) + 1, 2**31 - 1)
ROWS = st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 20)), max_size=60)


def arrays(rows):
    return np.array(rows, np.int64).reshape(-1, 2).T


@given(ROWS, ROWS)
def test_a_table_sums_and_replaces_like_a_dict(first, second):
    summed = replaced = Table.empty("x")
    totals = Counter()
    for keys, values in (arrays(first), arrays(second)):
        summed, replaced = summed.plus(keys, {"x": values}), replaced.updated(keys, {"x": values})
    for key, value in first + second:
        totals[key] += value
    for key in range(-3, 4):
        assert summed.at(key)["x"] == totals[key]
        assert replaced.at(key)["x"] == dict(first + second).get(key, 0)


@given(ROWS, ROWS)
def test_a_register_keeps_each_keys_last_ten_values(first, second):
    table = Table.empty("x")
    for keys, values in (arrays(first), arrays(second)):
        passed = occurrences(table.keys, keys)
        table = table.pushed(keys, places_from_last(keys), {"x": values}, passed, bits=4)
    for key in range(-2, 3):
        newest_first = [min(value, 15) for own, value in (first + second)[::-1] if own == key]
        assert unpack(table.at(key)["x"], 4).tolist() == (newest_first + [0] * 10)[:10]


@given(IDS, IDS)
def test_a_pair_gives_back_both_ids(first, second):
    assert split(pair(first, second)) == (first, second)


@pytest.mark.parametrize("spread", [50, 2**31])
def test_grouping_many_rows_agrees_with_sorting_them(spread):
    first, second = np.random.default_rng(0).integers(-spread, spread, (2, 20_000))
    for keys in (first, pair(first, second)):
        for ours, sorted_ in zip(
            groups_of(keys), np.unique(keys, return_inverse=True), strict=True
        ):
            np.testing.assert_array_equal(ours, sorted_)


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
    sample = regression.Sample(("a", "b", "c"), terms, np.full(20_000, np.log(0.03)), pa, homered)
    found = regression.fit(regression.any_in_pa, [(sample, 0.5)], np.zeros(3), 200 * np.eye(3))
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
