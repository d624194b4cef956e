"""The real seasons against Jim Albert's *Home Run Posts*, and against R on the same rows.

Counts must be exact. A figure that he rounded is allowed that rounding; any more is explained.
"""

from datetime import date

import polars as pl
import pytest
from pytest import approx

from longball.gam import ThinPlate, fit_gam
from longball.run_values import run_expectancy, woba_scale, woba_weights
from longball.studies import contact, zone
from longball.studies.catalog import STUDIES
from longball.studies.strikeouts import USUAL_WOBA_WEIGHTS

ALL_STAR_BREAK_2022 = date(2022, 7, 16)

# The arguments of each study's test below, so that drawing them all fits nothing twice.
RUNS = {
    "situations": {"seasons": range(1980, 2016)},
    "strikeouts": {"seasons": (2016,)},
    "season": {"seasons": (2000, 2017)},
    "zone": {},
    "runs": {},
    "matchups": {"seasons": (2018, 2019)},
    "expected": {"seasons": (2022, 2023)},
    "paths": {},
    "outlier": {"seasons": range(1871, 2023)},
    "peak": {},
    "ball": {"through": ALL_STAR_BREAK_2022},
}


@pytest.fixture
def published(study):
    return lambda name: study(name, **RUNS[name])


def column(table, key, value):
    return dict(table.select(key, value).rows())


def test_situations(published):
    result = published("situations")
    seasons = result.tables["seasons"]
    assert result.summary["home_runs"] == 154_294
    # He quotes 1.39 as approximate, and seasons range from 1.37 to 1.42.
    assert result.summary["mean_run_value"] == approx(1.39, abs=0.015)
    assert seasons.drop_nulls("batters_count_share")["season"].to_list() == list(range(1988, 2016))
    assert seasons.sort("grand_slam_share")["season"][-1] == 2000
    assert result.tables["base_out_states"].filter(bases="---")[
        "mean_run_value"
    ].to_list() == approx([1] * 3)


def test_strikeouts(published):
    result = published("strikeouts")
    # He used FanGraphs' wOBA. One standard error of a share of 307 hitters is 2.5 points.
    assert result.summary["classified_share"] == approx(0.75, abs=0.03)
    assert (result.summary["season"], result.summary["compared_with"]) == (2016, 1972)
    assert {"Hank Aaron", "Dave Kingman", "David Ortiz"} <= set(
        result.tables["notable_hitters"]["name"]
    )


def test_season(published):
    result = published("season")
    summary = result.summary
    assert (summary["earlier_home_runs"], summary["home_runs"]) == (5693, 6105)
    assert summary["median_home_run_rate"] == approx(0.032, abs=0.0005)
    assert summary["earlier_median_home_run_rate"] == approx(0.029, abs=0.0005)
    assert summary["median_in_play_rate"] == approx(0.044, abs=0.0005)
    assert summary["earlier_median_in_play_rate"] == approx(0.037, abs=0.001)  # 0.0376, cut short
    assert (summary["median_wait_pa"], summary["median_wait_at_in_play_rate"]) == (20, 14)
    waits = result.tables["waits"].head(15)
    assert waits["waits"].to_list() == approx(waits["geometric"].to_list(), rel=0.2)


def test_counts(study):
    result = study("zone", seasons=(2017,))
    # His shares, 16.2% and 15.4%, allow 1.05 to 1.07, and he has 104 more home runs.
    assert result.summary["first_pitch_odds_ratio"] == approx(1.06, abs=0.015)
    assert result.summary["best_counts"] == "3-0, 2-0, 3-1"
    assert "pitch locations for 2017. Run `longball data sync --seasons 2017`" in result.notes[0]


def test_the_hot_zone_is_larger_against_the_opposite_hand(published):
    result = published("zone")
    size = {bats + throws: share for bats, throws, *_, share in result.tables["hot_spots"].rows()}
    assert result.summary["seasons"] == "2025"  # and not the one stray game of 2026
    assert size["LR"] > size["LL"]


def test_a_location_surface_matches_mgcv(history):
    balls = zone.balls_in_play(history, [2024]).filter(zone.LOCATED, bats="R", throws="L")
    spots = {"plate_x_ft": [0, -0.5, 0.5, 0, 0, -0.7], "plate_z_ft": [2.5, 2, 2.5, 3.3, 1.6, 3]}
    mgcv = [0.060844, 0.080171, 0.040836, 0.065741, 0.031862, 0.029047]  # 1.8-41, its defaults
    # The standard errors there are 0.003 or more.
    assert fit_gam(balls, balls["homered"], [ThinPlate(*spots)]).probability(spots) == approx(
        mgcv, abs=0.002
    )


def test_a_surface_is_not_lifted_by_home_runs_being_likelier_to_have_a_location(history):
    balls = zone.balls_in_play(history, [2024]).filter(bats="R", throws="L")
    kept = pl.col("homered") | (pl.int_range(pl.len()) % 2 == 0)
    thinned = balls.with_columns(pl.when(kept).then("plate_x_ft"))
    middle = (pl.col("plate_x_ft") == 0) & (pl.col("plate_z_ft") == 2.5)
    whole, part = (
        zone.location_surface(rows).filter(middle)["probability"][0] for rows in (balls, thinned)
    )
    assert part == approx(whole, rel=0.1)


def test_runs(published):
    share = column(published("runs").tables["seasons"], "season", "home_run_share")
    assert share[2017] == approx(0.42, abs=0.005)
    assert min(share[1980], share[1981]) == approx(0.25, abs=0.005)  # "about 1980" is 1981


def test_matchups(published):
    result = published("matchups")
    assert result.summary["matchups"] == 66_413
    # lme4 1.1-31 on the same rows, by benchmarks/r/matchups.R.
    assert result.summary["sigma_batter"] == approx(0.512797, abs=0.0005)
    assert result.summary["sigma_pitcher"] == approx(0.180874, abs=0.0005)
    top = result.tables["top_matchups"].select("batter", "pitcher", "home_runs", "balls_in_play")
    assert top.row(0) == ("Max Kepler", "Trevor Bauer", 5, 7)
    assert top.row(1) in [
        ("Jordan Luplow", name, 4, 6) for name in ("Manny Banuelos", "Manny Bañuelos")
    ]


def test_the_ball_model_matches_mgcv(history):
    # mgcv 1.8-41 on the same rows, by benchmarks/r/ball_model.R. Both sample their knots.
    spots = {
        "launch_angle_deg": [25, 28, 20, 35, 40, 30, 30, 10],
        "launch_speed_mph": [105, 100, 108, 98, 104, 95, 110, 100],
    }
    mgcv = [0.780274, 0.424125, 0.344287, 0.180613, 0.329231, 0.106394, 0.983138, 0]
    balls = contact.tracked_balls(history, [2021])
    assert balls.height == 120_659
    assert fit_gam(balls, balls["homered"], contact.BALL_MODEL).probability(spots) == approx(
        mgcv, abs=0.008
    )


def test_expected(published):
    result = published("expected")
    summary, hitters = result.summary, result.tables["hitters"]
    assert hitters["expected"].sum() == approx(summary["home_runs"], abs=0.5)
    assert summary["z_over_2"] > 3 * summary["z_under_minus_2"]
    assert summary["z_persistence"] > 0.2
    # Of 20 splits, a true 90% interval covers 15 or more 99 times in 100.
    assert summary["coverage"] >= 0.75
    assert summary["coverage_by_chance_alone"] <= summary["coverage"]
    assert "Isaac Paredes" in result.tables["repeat_overachievers"]["batter"]


def test_paths(published):
    result = published("paths")
    hitters, leaders = result.tables["hitters"], result.tables["leaders"]
    pace = column(leaders, "name", "home_runs_per_year")
    assert (result.summary["name"], result.summary["home_runs"]) == ("Alex Rodriguez", 696)
    assert all(36 <= round(pace[name]) <= 38 for name in ("Alex Rodriguez", "Mike Schmidt"))
    assert {name for name in pace if pace[name] > 40} == {"Babe Ruth", "Sammy Sosa"}
    assert pace["Ted Williams"] == min(pace.values()) < 25
    assert hitters.sort("residual_sd").row(0, named=True)["name"] == "Mike Schmidt"
    assert column(hitters, "name", "from_season_totals")["Mike Schmidt"] == 235  # before 1980
    assert any("Season totals" in note for note in result.notes)


def test_outlier(published):
    result = published("outlier")
    summary = result.summary
    assert (summary["peak_observed"], summary["career_observed"]) == (
        approx(0.08759, abs=5e-6),
        547,
    )
    # His 1,000 draws and our 16,000 each leave about 0.01 points and 0.3 home runs of noise.
    assert summary["peak_fitted"] == approx(0.07887, abs=0.0003)
    assert summary["career_fitted"] == approx(558.0, abs=1)
    assert summary["r_hat"] < 1.01 and summary["effective_draws"] > 4000
    assert result.tables["seasons"].sort("weight")["age"][0] == 28
    ranks = column(result.tables["leaders"], "name", "rank_by_rate")
    assert (ranks["Mark McGwire"], ranks["Hank Aaron"]) == (1, 10)


def test_peak(published):
    result = published("peak")
    summary, club = result.summary, result.tables["club"]
    assert (summary["peak_rate_low"], summary["peak_rate_high"]) == approx((0.10, 0.14), abs=0.005)
    assert 28 <= summary["peak_age"] <= 29
    peaks = column(club, "name", "peak_rate")
    assert peaks["Barry Bonds"] == approx(0.18, abs=0.005)
    assert peaks["Mark McGwire"] > 0.20
    assert club.height >= 58 and summary["club_r_hat"] < 1.05


def test_ball(published):
    summary = published("ball").summary
    assert summary["probability_at_25_deg_105_mph"] == approx(0.78, abs=0.005)
    assert summary["home_runs"] == 2948
    # Our copy of the balls is not his, and the fit's own standard error is about 27.
    assert summary["predicted"] == approx(3322, abs=27)
    assert (summary["parks_short"], summary["parks"]) == (26, 30)


def test_carry_compares_the_same_part_of_each_season(published):
    carry = published("ball").tables["carry"]
    assert carry["through"].to_list() == [date(2021, 7, 16), ALL_STAR_BREAK_2022]
    assert carry["carry"][1] < 0.9 < 0.95 < carry["carry"][0] < 1


def test_judge_would_have_reached_seventy_with_the_2021_ball(study):
    summary = study("ball", seasons=(2022,), players=("Aaron Judge",)).summary
    assert (
        summary["hitter_home_runs"] == 62 < summary["hitter_low"] < 70 < summary["hitter_predicted"]
    )


def test_run_expectancy_rises_with_runners_and_falls_with_outs(history):
    table = run_expectancy(history.plate_appearances([2019])).collect()
    runs = table["expected_runs"].to_numpy().reshape(3, 8)
    assert (runs[:-1] > runs[1:]).all()
    assert (runs[:, 0] == runs.min(axis=1)).all() and (runs[:, 7] == runs.max(axis=1)).all()
    # An inning starts with the bases empty: 23,467 runs in about 43,400 of them.
    assert runs[0, 0] == approx(0.54, abs=0.01)


def test_the_usual_woba_weights_are_the_mean_of_the_seasons(history):
    mean = woba_weights(history.plate_appearances(range(1980, 2026))).mean().row(0, named=True)
    assert {name: mean[name] for name in USUAL_WOBA_WEIGHTS} == approx(
        USUAL_WOBA_WEIGHTS, abs=0.005
    )
    assert woba_scale(history, 2026) == woba_scale(history, 2025) == approx(1.22, abs=0.03)


@pytest.mark.parametrize("name", STUDIES)
def test_every_figure_draws_with_labelled_axes(published, name):
    from matplotlib.figure import Figure as Canvas

    from longball.figures import PALETTES

    result = published(name)
    assert len({figure.name for figure in result.figures}) == len(result.figures) > 0
    for figure in result.figures:
        canvas = Canvas()
        figure.draw(canvas, PALETTES["light"])
        assert canvas.axes[0].get_xlabel() and canvas.axes[0].get_ylabel(), figure.name
        assert b"#151b24" in figure.render("dark"), figure.name
