"""The chance of starting where a reader would check it: returns, October and opening day."""

from dataclasses import replace
from datetime import UTC, date, datetime

import numpy as np
import polars as pl
import pytest

from longball.events.log import FactLog
from longball.events.models import GameScheduled, RosterPlayer, RosterPosted, TeamEntry
from longball.history.importing import import_paths
from longball.history.store import History
from longball.pregame.backtest.summary import summarize
from longball.pregame.backtest.walk import walk_forward
from longball.pregame.board import game_board
from longball.pregame.coefficients import Model, model_for
from longball.pregame.inputs.archive import Archive
from longball.pregame.ratings import bundled_ratings
from longball.pregame.ratings.past_days import past_days
from longball.pregame.ratings.seasons import season_of
from longball.pregame.snapshots import ratings_before
from longball.pregame.starts import chance
from longball.pregame.starts.form import Form
from longball.pregame.starts.past_rosters import past_rosters
from longball.stats.keyed import KeyedColumns
from longball.stats.keys import pair
from longball.stats.logistic import logistic

RILEY, BURGER, CHAPMAN, BREGMAN, SUAREZ, JUDGE = 663586, 669394, 656305, 608324, 553993, 592450
BRAVES, RANGERS, GIANTS, RED_SOX, MARINERS, YANKEES, TWINS = 144, 140, 137, 111, 136, 147, 142


@pytest.fixture(scope="module")
def history(real_home):
    return History(real_home / "history")


@pytest.fixture(scope="module")
def with_octobers(real_data, tmp_path_factory):
    history = History(tmp_path_factory.mktemp("octobers"))
    seasons = [real_data / "statcast" / f"{year}.parquet" for year in (2023, 2024, 2025)]
    import_paths(history, [*seasons, real_data.parent / "postseason"])
    return history


def morning_row(ratings, day, team_id, batter_id, roster=None, **game):
    when = {"game_id": "1", "observed_at": datetime(day.year, day.month, day.day, 12, tzinfo=UTC)}
    log = FactLog()
    log.add(
        GameScheduled(
            **when,
            official_date=day,
            starts_at=when["observed_at"].replace(hour=23),
            venue_id=17,
            away=TeamEntry(team_id=TWINS),
            home=TeamEntry(team_id=team_id),
            **game,
        )
    )
    if roster:
        players = tuple(RosterPlayer(player_id=each, position="DH") for each in roster)
        log.add(RosterPosted(**when, side="home", players=players))
    rows = game_board(log.facts(), ratings)["hitters"]
    return next(row for row in rows if row["batter_id"] == batter_id)


def chance_of(row):
    return row["factors"]["confirmed_lineup_factor"]


def roster_with(ratings, team_id, batter_id):
    """Him, and the twelve who have played most lately."""
    others = [each for each in ratings.active_hitters(team_id) if each != batter_id]
    appeared = ratings.usage["lineups"].at(pair(team_id, others))["appeared"]
    return [batter_id, *np.array(others)[appeared.argmax(axis=1).argsort()][:12].tolist()]


@pytest.mark.parametrize(
    ("batter_id", "team_id", "day"),
    [
        (RILEY, BRAVES, date(2025, 7, 25)),
        (BURGER, RANGERS, date(2025, 5, 12)),
        (CHAPMAN, GIANTS, date(2025, 8, 23)),
    ],
)
def test_a_regular_who_is_back_on_the_roster_is_likely_to_start(history, batter_id, team_id, day):
    ratings = ratings_before(day, history)
    row = morning_row(ratings, day, team_id, batter_id, roster_with(ratings, team_id, batter_id))
    assert chance_of(row) > 0.7
    assert row["lineup_status"] == "projected"


def test_one_more_missed_game_is_never_a_cliff(history):
    day = date(2025, 6, 15)
    ratings = ratings_before(day, history)
    lineups, roster = ratings.usage["lineups"], roster_with(ratings, YANKEES, JUDGE)
    (his,) = lineups.find([pair(YANKEES, JUDGE)])
    chances = []
    for missed in range(7, 45):
        values = lineups.values.copy()
        values[:, his, :missed] = 0
        usage = {**ratings.usage, "lineups": KeyedColumns(lineups.names, lineups.keys, values)}
        row = morning_row(replace(ratings, usage=usage), day, YANKEES, JUDGE, roster)
        chances.append(chance_of(row))
    assert min(chances) > 0.75
    assert np.abs(np.diff(chances)).max() < 0.06


def test_returning_hitters_start_as_often_as_they_are_said_to(history):
    archive, days = Archive(history), []
    for year in (2023, 2024, 2025):
        model = model_for(year)
        for day in past_days(season_of(archive, year), windows=False):
            usage, sums, hitters = day.ratings.usage, day.ratings.sums, day.rostered_hitters()
            log_odds = chance.log_odds_of_starting(usage, sums, model, hitters, rostered=True)
            rows = {
                "missed": Form(usage, sums, hitters, np.ones(len(log_odds), bool)).idle,
                "forecast": logistic(chance.shifted_to_nine(log_odds, hitters.side_number)),
                "started": day.outcomes(hitters)["slot"] > 0,
            }
            days.append(pl.DataFrame(rows))
    everyone = pl.concat(days)
    for band in [(7, 9), (10, 12), (13, 16), (17, 22), (23, 30)]:
        back = everyone.filter(pl.col("missed").is_between(*band))
        print(band, len(back), f"{back['forecast'].mean():.1%} {back['started'].mean():.1%}")
        assert len(back) > 200
        assert back["forecast"].mean() == pytest.approx(back["started"].mean(), abs=0.08)


def test_estimated_rosters_do_not_look_at_who_started(history):
    season = Archive(history).games(2024)
    nobody = {**season.appearances, "slot": np.zeros_like(season.appearances["slot"])}
    team_games, batter_ids = past_rosters(season)
    assert np.array_equal(past_rosters(replace(season, appearances=nobody))[1], batter_ids)
    batted = pair(season.appearances["team_game"], season.appearances["batter_id"])
    assert np.isin(batted, pair(team_games, batter_ids)).all()
    assert np.bincount(team_games).mean() == pytest.approx(13, abs=0.5)  # as the rules allow


def test_a_star_who_rested_in_september_starts_in_october(history):
    day = date(2025, 9, 30)
    ratings = ratings_before(day, history)
    assert chance_of(
        morning_row(ratings, day, RED_SOX, BREGMAN, game_type="postseason")
    ) == pytest.approx(0.95, abs=0.041)


def test_the_postseason_is_scored_apart(with_octobers):
    summary = summarize(walk_forward(with_octobers, 2025))
    assert summary.starter_games == 2430 * 18
    assert summary.postseason["games"] == 47
    assert summary.postseason["start_log_loss"] < 0.25
    assert summary.postseason["expected_to_homer"] == pytest.approx(
        summary.postseason["homered"], rel=0.15
    )


def test_october_moves_the_fitted_ratings_and_not_the_formulas_counts(with_octobers):
    before, after = (
        ratings_before(day, with_octobers) for day in (date(2025, 9, 30), date(2025, 11, 2))
    )
    guerrero = 665489  # eight home runs that October
    old, new = (each.sums["hitters"].at(guerrero)["hr"] for each in (before, after))
    assert new - old * 0.5 ** (34 / 330) == pytest.approx(8, abs=0.6)
    assert before.counts["careers"].at(guerrero) == after.counts["careers"].at(guerrero)


def test_a_winter_without_a_roster_leaves_veterans_in_doubt():
    ratings, opening_day = bundled_ratings(), date(2026, 3, 26)
    unlisted = morning_row(ratings, opening_day, MARINERS, SUAREZ)
    assert "may_have_left" in unlisted["flags"]
    assert chance_of(unlisted) < 0.7
    a_year_on = morning_row(ratings, date(2027, 3, 25), MARINERS, SUAREZ)
    assert chance_of(a_year_on) < 0.6 * chance_of(unlisted)
    roster = roster_with(ratings, MARINERS, SUAREZ)
    listed = morning_row(ratings, opening_day, MARINERS, SUAREZ, roster)
    assert "may_have_left" not in listed["flags"]
    assert chance_of(listed) > 0.85


def test_a_star_who_missed_an_opening_series_abroad_is_not_written_off(history):
    day, dodgers, betts = date(2025, 3, 27), 119, 605141
    assert chance_of(morning_row(ratings_before(day, history), day, dodgers, betts)) > 0.4


def test_coefficients_without_a_regression_borrow_the_bundled_one():
    bundled = model_for(2025)
    own = {"version": 1, "fitted_through": 2024, "plate_appearances": {}, "starts": {"last": 1.0}}
    model = Model.from_document(own | {"home_runs": {"constant": 0.1}})
    assert (model.starts, model.home_runs) == ({"last": 1.0}, {"constant": 0.1})
    assert model.rostered_starts == bundled.rostered_starts
