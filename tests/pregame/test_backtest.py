"""The backtest and training: accuracy on real seasons, no look ahead, and the commands."""

import json
import shutil
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from longball.flight.carry import Carry
from longball.history.importing import import_paths
from longball.history.store import History
from longball.pregame.backtest.summary import summarize
from longball.pregame.backtest.walk import walk_forward
from longball.pregame.coefficients import model_for
from longball.pregame.ratings import seasons
from longball.pregame.snapshots import ratings_before
from longball.pregame.training import train
from longball.replay import predicted_board
from tests.pregame.games import OPENING_DAY, add_days, days_from, games_on

MEASUREMENTS = ["launch_speed_mph", "launch_angle_deg", "spray_angle_deg"]


class Altered(History):
    """The real history up to a last day, with its plate appearances passed through `alter`."""

    def __init__(self, home, last_day, alter=lambda plays: plays):
        super().__init__(home / "history")
        self.last_day, self.alter = last_day, alter

    def snapshot(self):
        return self

    def games(self, seasons=None):
        return super().games(seasons).filter(pl.col("date") <= self.last_day)

    def plate_appearances(self, seasons=None):
        return self.alter(super().plate_appearances(seasons))


def reversed_from(day, rows, columns):
    earlier, later = (rows.filter((pl.col("date") >= day) == late) for late in (False, True))
    return pl.concat([earlier, later.with_columns(columns.reverse())])


def scores_of(summary):
    return {row["model"]: row for row in summary.models.to_dicts()}


def assert_board_equals_backtest(history, day, starters):
    board = predicted_board(history, day, ratings_before(day, history))
    assert all(each["frozen"] and not each["hindsight"] for each in board["games"])
    live = {
        (row["game_id"], row["batter_id"], row["probability"], row["formula"]["probability"])
        for row in board["hitters"]
        if row["lineup_status"] == "confirmed"
    }
    columns = ["game_id", "batter_id", "probability", "formula_probability"]
    assert live == set(starters.filter(date=day).select(columns).rows())
    assert len(live) == 18 * len(board["games"]) > 0
    return board


def assert_totals_equal_backtest(board, sides):
    theirs = {(row["game_id"], row["team_id"]): row for row in sides.to_dicts()}
    for each in board["games"]:
        for batting, fielding in ((each["away"], each["home"]), (each["home"], each["away"])):
            row = theirs[each["game_id"], batting["team_id"]]
            ours = (batting["expected_home_runs"], fielding["starter"]["expected_home_runs"])
            wanted = (row["expected_home_runs"], row["starter_expected_home_runs"])
            assert ours == pytest.approx(wanted, abs=1e-4)


def test_three_real_seasons(real_home, real_data, tmp_path):
    """One test, because the walk is the slow part."""
    history = History(shutil.copytree(real_home / "history", tmp_path / "with-weather"))
    import_paths(history, [real_data.parent / "weather"])
    forecasts = walk_forward(history, [2023, 2024, 2025])
    summary = summarize(forecasts)
    assert (summary.starter_games, summary.homered, summary.notes) == (131_202, 15_455, [])

    models = scores_of(summary)
    fitted = models["fitted"]
    assert models["constant"]["log_loss"] == pytest.approx(0.36259, abs=1e-5)
    assert models["formula"]["skill"] == pytest.approx(0.0160, abs=0.0015)
    assert fitted["skill"] >= 0.0349
    assert 0.630 <= fitted["auc"] < 0.65, "above 0.65, something has leaked"
    assert 0.97 <= fitted["calibration_slope"] <= 1.03
    assert fitted["top_decile_predicted"] == pytest.approx(fitted["top_decile_observed"], abs=0.01)
    for season in summary.seasons.to_dicts():
        assert season["mean_predicted"] == pytest.approx(season["mean_observed"], abs=0.004)

    totals = summary.totals
    assert totals["home_runs"].sum() == 16_971
    assert (totals["expected_home_runs"] / totals["home_runs"] - 1).abs().max() < 0.02
    tenths = summary.totals_by_tenth
    inside = tenths["predicted"].is_between(tenths["observed_low"], tenths["observed_high"])
    assert inside.sum() >= 26, "of 30 intervals at 95%"

    mornings = summary.mornings
    assert mornings["start_skill"] >= 0.20
    assert mornings["mean_predicted"] == pytest.approx(mornings["mean_observed"], abs=0.002)
    assert 0.95 <= mornings["calibration_slope"] <= 1.05
    assert 0.95 <= mornings["start_calibration_slope"] <= 1.05

    # Weather averages 1 in every season and every park, so it repeats nothing of the park's.
    for group, tolerance in ((pl.col("date").dt.year(), 0.015), (pl.col("venue_id"), 0.05)):
        means = forecasts.starters.group_by(group).agg(pl.col("weather_factor").mean(), pl.len())
        assert (means.filter(pl.col("len") > 4000)["weather_factor"] - 1).abs().max() < tolerance

    # An opening day, a suspended game's last day with doubleheaders, and an ordinary day.
    for day in (date(2023, 3, 30), date(2024, 8, 26), date(2025, 7, 4)):
        board = assert_board_equals_backtest(history, day, forecasts.starters)
        assert_totals_equal_backtest(board, forecasts.sides)


def test_scrambling_results_changes_no_forecast_until_the_next_day(real_home):
    day, last_day = date(2024, 4, 14), date(2024, 4, 16)
    results = pl.col("outcome", "trajectory", "batter_id", "pitcher_id", *MEASUREMENTS)

    def scramble(plays):
        return reversed_from(day, plays, results)

    class Scrambled(Altered):
        """A day's forecast may use its own lineups, starters and weather, but no later ones."""

        def games(self, seasons=None):
            pregame = pl.col("^.*_starter_id$", "temperature_f", "wind_mph", "wind_direction")
            return reversed_from(day + timedelta(1), super().games(seasons), pregame)

        def lineups(self, seasons=None):
            return reversed_from(day + timedelta(1), super().lineups(seasons), pl.col("batter_id"))

    true = walk_forward(Altered(real_home, last_day), [2024])
    scrambled = walk_forward(Scrambled(real_home, last_day, scramble), [2024])
    for part in ("starters", "mornings"):
        first, second = (
            getattr(each, part).drop("^(homered.*|home_runs)$") for each in (true, scrambled)
        )
        assert first.filter(pl.col("date") <= day).equals(second.filter(pl.col("date") <= day))
        assert not first.equals(second)


def test_a_season_that_only_statcast_has(real_data, tmp_path):
    history = History(tmp_path / "history")
    import_paths(history, [real_data / "statcast" / "2025.parquet"])
    forecasts = walk_forward(history, [2025])
    summary = summarize(forecasts)
    fitted = scores_of(summary)["fitted"]
    assert summary.notes == []
    assert fitted["skill"] > 0.033
    assert fitted["mean_predicted"] == pytest.approx(fitted["mean_observed"], abs=0.004)
    assert summary.mornings["start_skill"] > 0.20
    assert_board_equals_backtest(history, date(2025, 7, 4), forecasts.starters)


def test_the_model_is_sound_without_statcast(real_home, monkeypatch):
    def untracked(plays):
        return plays.with_columns(pl.lit(None, pl.Float64).alias(name) for name in MEASUREMENTS)

    monkeypatch.setattr(seasons, "bundled_openings", dict)
    monkeypatch.setattr(seasons.Archive, "carry_through", lambda *_: Carry())
    monkeypatch.setattr(seasons, "read_leaderboard", lambda *_: None)
    summary = summarize(walk_forward(Altered(real_home, date.max, untracked), [2025]))
    fitted = scores_of(summary)["fitted"]
    assert fitted["skill"] > 0.032
    assert 0.9 < fitted["calibration_slope"] < 1.1
    assert fitted["mean_predicted"] == pytest.approx(fitted["mean_observed"], abs=0.005)


def test_training_on_a_short_history_stays_near_the_bundle_and_ignores_later_seasons(tmp_path):
    history = add_days(History(tmp_path / "history"), games_on(days_from(OPENING_DAY, 10)))
    (model,) = train(history, [2027])
    add_days(history, games_on(days_from(date(2027, 3, 25), 5)))
    again, later = train(history, [2027, 2028])
    assert again.to_document() == model.to_document()
    assert (model.fitted_through, later.fitted_through) == (2026, 2027)
    moved = np.array(
        [value - model_for(2026).home_runs[name] for name, value in model.home_runs.items()]
    )
    assert 0 < abs(moved).max() < 0.05


def test_the_commands(longball, tmp_path):
    home = tmp_path / "home"
    add_days(History(home / "history"), games_on(days_from(OPENING_DAY, 6)))
    predictions, report = tmp_path / "rows.csv", tmp_path / "report.html"
    files = ["--predictions", predictions, "--report", report]
    printed = json.loads(longball("backtest", "--seasons", 2026, "--format", "json", *files).stdout)
    rows = pl.read_csv(predictions)
    columns = ["date", "game_id", "batter_id", "homered", "probability", "formula_probability"]
    assert rows.columns == columns
    assert (printed["starter_games"], printed["homered"]) == (216, rows["homered"].sum())
    assert list(printed["calibration"]) == ["month", "park", "slot", "hand", "temperature"]
    page = report.read_text()
    assert all(text in page for text in ("Wrigley Field", "image/svg+xml", "Retrosheet"))

    (saved,) = json.loads(longball("train", "--format", "json").stdout)
    assert saved["season"] == 2027
    assert model_for(2027, home / "models").fitted_through == 2026

    mistakes = {
        ("backtest", "--seasons", "2019"): "no games from 2019",
        ("backtest", "--predictions", tmp_path / "nowhere" / "rows.csv"): "no folder",
        ("train", "--seasons", "2020"): "needs 2018 and 2019",
        ("rebuild-bundle", "--out", tmp_path / "bundle"): "2003 is not",
    }
    for arguments, message in mistakes.items():
        done = longball(*arguments, check=False)
        assert done.returncode == 1
        assert message in done.stderr
