from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from longball.xwoba.calibration import ground
from longball.xwoba.calibration.isotonic import binned, fit_scalar_map
from longball.xwoba.calibration.schedule import Schedule
from longball.xwoba.calibration.stages import Scores
from longball.xwoba.calibration.temperature import fit_temperature, softmax
from longball.xwoba.features.inputs import ANGLE, SPEED, SPRAY_X, SPRAY_Y
from longball.xwoba.study import metrics
from longball.xwoba.study.comparator import fit_adapter
from longball.xwoba.study.folds import Fold, fold_before, is_tuning_game
from longball.xwoba.trees.weights import balanced_weights

OPENING_DAY = date(2031, 4, 1)


@pytest.fixture
def random():
    return np.random.default_rng(0)


def drawn(random, probabilities):
    return (random.random((len(probabilities), 1)) > probabilities.cumsum(axis=1)).sum(axis=1)


def test_a_fold_tunes_on_the_season_before_and_trains_on_those_before_that():
    assert fold_before(2025, [2026, 2022, 2023, 2024, 2025]) == Fold((2022, 2023), 2024)
    assert fold_before(2023, [2022, 2023, 2024]) is None


def test_whole_games_are_halved_within_each_month_whatever_their_order():
    balls = pl.DataFrame(
        {"game_id": str(game), "date": date(2024, 4 + game % 3, 1 + game % 28)}
        for game in range(60)
        for _ in range(5)
    )
    games = balls.with_columns(tunes=is_tuning_game(balls)).unique()
    assert games.height == 60
    by_month = games.group_by(pl.col("date").dt.month()).agg(pl.col("tunes").sum())
    assert by_month["tunes"].to_list() == [10, 10, 10]
    assert is_tuning_game(balls.reverse()).reverse().equals(is_tuning_game(balls))


def test_weights_favour_rare_hitters_within_bounds_and_average_one_a_season():
    batters = pl.Series([1] * 800 + [2] * 100 + [3] + [1] * 50)
    weights = balanced_weights(pl.Series([2022] * 901 + [2023] * 50), batters)
    assert weights[800] / weights[0] == pytest.approx(2)
    assert weights[900] / weights[800] == pytest.approx(3 / (901 / 3 / 100) ** (1 / 3))
    assert weights[:901].mean() == pytest.approx(1)
    assert weights[901:] == pytest.approx(1)


@pytest.mark.parametrize(("true", "fitted"), [(0.8, 0.8), (1.3, 1.3), (9.0, 2.0)])
def test_the_temperature_is_recovered_within_its_bounds(random, true, fitted):
    margins = random.normal(0, 2, (20_000, 5))
    classes = drawn(random, softmax(margins, true))
    assert fit_temperature(margins, classes) == pytest.approx(fitted, abs=0.03)


def test_the_ground_correction_is_learned_clipped_and_confined(random):
    inputs = np.zeros((30_000, 14), np.float32)
    spray = random.uniform(-0.8, 0.8, len(inputs))
    inputs[:, SPRAY_X], inputs[:, SPRAY_Y] = np.sin(spray), np.cos(spray)
    inputs[:, SPEED] = random.integers(50, 106, len(inputs))
    inputs[:, ANGLE] = random.integers(-22, 2, len(inputs))
    believed = np.tile([0.6, 0.3, 0.07, 0.02, 0.01], (len(inputs), 1))
    shift = (inputs[:, SPEED] - 77) / 40
    classes = drawn(random, softmax(np.log(believed) + np.outer(shift, [0, 1, 0, 0, 0]), 1))

    moved = ground.corrected(ground.fit_ground_gam(inputs, believed, classes), inputs, believed)
    speed, angle = inputs[:, SPEED], inputs[:, ANGLE]
    eligible = (speed >= 55) & (speed <= 100) & (angle >= -20) & (angle < 0)
    learned = np.log(2 * moved[eligible, 1] / moved[eligible, 0])
    assert np.abs(learned - shift[eligible].clip(-0.25, 0.25)).mean() < 0.03
    assert (learned.min(), learned.max()) == pytest.approx((-0.25, 0.25))
    assert moved.sum(axis=1) == pytest.approx(1)
    np.testing.assert_array_equal(moved[:, 2:], believed[:, 2:])
    np.testing.assert_array_equal(moved[~eligible], believed[~eligible])

    assert ground.fit_ground_gam(inputs[:12_000], believed[:12_000], classes[:12_000]) is None
    assert ground.fit_ground_gam(inputs, believed, classes * 0) is None
    assert ground.corrected(None, inputs, believed) is believed


def test_a_scalar_map_finds_a_drift_and_never_falls_or_leaves_its_range(random):
    xwoba, grid = random.uniform(0, 2, 200_000), np.linspace(-1, 3, 401)
    fitted = fit_scalar_map(binned(xwoba, 0.9 * xwoba + random.normal(0, 0.3, len(xwoba))))
    assert fitted(np.array([0.5, 1.0, 1.5])) == pytest.approx([0.45, 0.9, 1.35], abs=0.01)
    backwards = fit_scalar_map(binned(xwoba, 2 - xwoba))(grid)
    assert (np.diff(backwards) >= 0).all() and (backwards[0], backwards[-1]) == (0, 2)


def season_of(random, drift, noise=0.3):
    game, xwoba = np.arange(30_000) // 50, random.uniform(0.2, 1.2, 30_000)
    days = [OPENING_DAY + timedelta(int(day)) for day in game // 15]
    woba = xwoba + drift + random.normal(0, noise, len(xwoba))
    classes = drawn(random, np.tile([0.64, 0.21, 0.07, 0.01, 0.07], (len(game), 1)))
    balls = {"game_id": game.astype(str), "finished_on": days, "outcome_class": classes}
    believed = np.tile([0.66, 0.21, 0.07, 0.01, 0.05], (len(game), 1))
    return pl.DataFrame(balls | {"woba": woba}), Scores(believed, xwoba)


def test_a_season_that_drifts_earns_its_map_and_no_day_sees_itself(random):
    contacts, scores = season_of(random, drift=-0.05)
    days, schedule = contacts["finished_on"], Schedule.of("id", contacts, scores, offsets=True)
    assert OPENING_DAY + timedelta(6) <= schedule.activated_on <= OPENING_DAY + timedelta(10)
    mapped, early = schedule.apply(days, scores), (days <= schedule.activated_on).to_numpy()
    np.testing.assert_array_equal(mapped.xwoba[early], scores.xwoba[early])
    assert (mapped.xwoba - scores.xwoba)[-750:].mean() == pytest.approx(-0.05, abs=0.01)
    assert mapped.probabilities[[0, -1], 4] == pytest.approx([0.05, 0.07], abs=0.003)
    assert mapped.probabilities.sum(axis=1) == pytest.approx(1)

    later = days >= OPENING_DAY + timedelta(20)
    rewritten = contacts.with_columns(
        woba=pl.when(later).then(2.0).otherwise("woba"),
        outcome_class=pl.when(later).then(4).otherwise("outcome_class"),
    )
    again = Schedule.of("id", rewritten, scores, offsets=True).apply(days, scores)
    for changed in (again.xwoba != mapped.xwoba, (again[0] != mapped[0]).any(axis=1)):
        assert days.filter(changed).min() == OPENING_DAY + timedelta(21)


def test_a_season_that_the_prior_map_fits_keeps_it(random):
    schedule = Schedule.of("id", *season_of(random, drift=0, noise=0), offsets=False)
    assert schedule.activated_on is schedule.before(date(2031, 10, 1)) is None


def test_the_metrics_on_a_case_worked_by_hand():
    classes = np.array([0, 4] * 10)
    probabilities = np.tile([[0.8, 0.2, 0, 0, 0], [0.5, 0, 0, 0, 0.5]], (10, 1))
    assert metrics.measure(probabilities, np.array([0.2, 1.6] * 10), classes) == pytest.approx(
        {
            "rmse": 0.1**0.5,
            "log_loss": -np.log(0.4) / 2,
            "brier": (0.08 + 0.5) / 2,
            "absolute_bias": 0.1,
            "decile_gap": 0.3,
        }
    )


def test_the_adapter_recovers_class_shares_and_needs_a_season_of_values(random):
    def shares(xwoba):
        return softmax(np.outer(xwoba, [-2, 0, 0.5, 0, 2]) + np.array([2, 0, -1, -2, -3]), 1)

    xwoba, grid = random.uniform(0, 2, 40_000).round(2), np.linspace(0.1, 1.9, 10)
    classes = drawn(random, shares(xwoba))
    assert fit_adapter(xwoba, classes).probabilities(grid) == pytest.approx(shares(grid), abs=0.02)
    assert fit_adapter(xwoba * np.nan, classes) is None
