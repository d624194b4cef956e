import numpy as np
import polars as pl
import pytest

from longball.xwoba.audit import speed
from longball.xwoba.audit.persistence import adjacent_pairs, explained, persistence
from longball.xwoba.audit.players import SCALAR
from longball.xwoba.study.rolling import FAIR, STATCAST

PLAYERS, SEASONS = 400, range(2019, 2025)


@pytest.fixture(scope="module")
def hitters():
    """Each deviation of speed turns 1% of balls from outs to singles. Statcast sees half of it."""
    random, count = np.random.default_rng(5), PLAYERS * len(SEASONS)
    player, season = np.tile(np.arange(PLAYERS), len(SEASONS)), np.repeat(SEASONS, PLAYERS)
    pace, height, weight, age = random.normal(size=(4, PLAYERS))[:, player]
    single, double = 0.01 * pace + random.normal(0, 0.008, count), random.normal(0, 0.003, count)
    drift = 0.01 * (season % 2)
    fair = 0.9 * single + 1.25 * double + drift
    return pl.DataFrame(
        {
            "batter_id": player,
            "season": season,
            "balls": random.integers(40, 500, count),
            FAIR: fair,
            STATCAST: fair - 0.0045 * pace,
            "out": -single - double,
            "single": single,
            "double": double,
            "triple": 0.0,
            "home_run": 0.0,
            SCALAR: drift,
            "sprint_speed": 27 + 1.4 * pace,
            "age": 28 + 3 * age,
            "height_in": 73 + 2 * height,
            "weight_lb": 205 + 20 * weight,
            "woba_scale": 1.2,
        }
    )


def test_persistence_is_the_weighted_correlation_of_centred_adjacent_seasons(hitters):
    table = persistence(hitters)
    pairs = adjacent_pairs(hitters.filter(pl.col("balls") >= 100))
    spread = np.cov(pairs[FAIR], pairs[f"{FAIR}_next"], aweights=pairs["weight"])
    fair, statcast, gap = table.filter(sample="primary").to_dicts()
    assert fair["correlation"] == pytest.approx(spread[0, 1] / np.sqrt(spread.diagonal().prod()))
    assert fair["low"] < 81 / (81 + 7.2**2 + 3.75**2) < fair["high"]
    assert gap["correlation"] == pytest.approx(fair["correlation"] - statcast["correlation"])
    assert gap["high"] - gap["low"] < statcast["high"] - statcast["low"]  # the draws are paired

    sizes = dict(table.select("sample", "pairs").rows())
    assert sizes["50 balls"] > sizes["primary"] > sizes["150 balls"]
    assert sizes["without 2020"] == pairs.filter(pl.col("season") >= 2021).height
    assert sizes["without the shift ban"] == pairs.filter(pl.col("season") != 2022).height
    assert persistence(hitters.filter(season=2019)).is_empty()


def test_the_speed_coefficient_is_recovered_and_its_parts_add_up(hitters):
    fair, statcast, gap = speed.regression(hitters).filter(term="sprint_speed").to_dicts()
    runs = 100 * 0.009 / 1.2 * hitters["sprint_speed"].std() / 1.4
    assert fair["low"] < runs < fair["high"] and statcast["low"] < runs / 2 < statcast["high"]
    assert gap["runs"] == pytest.approx(runs / 2)
    assert fair["high"] - fair["low"] == pytest.approx(3.92 * fair["standard_error"], rel=0.1)
    assert speed.slow_to_fast_runs(hitters, 1.0) == pytest.approx(4 * 2.563, rel=0.08)

    parts = speed.decomposition(hitters)
    assert parts["runs"].sum() == pytest.approx(fair["runs"], abs=1e-10)
    assert parts["percentage_points"][:3].to_list() == pytest.approx([-1, 1, 0], abs=0.08)


def test_repeating_each_players_seasons_adds_no_certainty(hitters):
    once, twice = (speed.regression(pl.concat([hitters] * n)).row(3)[2:] for n in (1, 2))
    assert twice == pytest.approx(once, rel=1e-3)


def test_only_the_trait_that_causes_persistence_explains_it(hitters):
    reduction = dict(explained(hitters).filter(model=FAIR).select("traits", "reduction_pct").rows())
    assert list(reduction.values()) == pytest.approx([100, 0, 100], abs=8)
