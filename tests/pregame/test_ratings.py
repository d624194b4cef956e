"""How ratings advance, in small made-up histories that continue from the bundle."""

import shutil
from datetime import date, timedelta

import numpy as np
import pytest

from longball.errors import LongballError
from longball.history.importing import add_completed_games, import_paths
from longball.history.store import History
from longball.pregame.inputs.archive import Archive
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.pregame.ratings.bundled import bundled_openings
from longball.pregame.ratings.seasons import season_of
from longball.pregame.snapshots import ratings_before
from tests.pregame.games import (
    CUBS,
    DODGERS,
    OHTANI,
    OPENING_DAY,
    YANKEES,
    add_days,
    completed_game,
    days_from,
    game,
    games_on,
    rows,
    team,
)

DAYS = days_from(OPENING_DAY, 14)


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "history")


def board_on(day, history):
    facts = game(official_date=day, away=team(DODGERS, confirmed=False))
    return rows(facts, ratings_before(day, history))


def with_home_runs(completed, batter_id):
    plays = [
        play.model_copy(update={"outcome": "home_run"}) if play.batter_id == batter_id else play
        for play in completed.plate_appearances
    ]
    later = completed.observed_at + timedelta(hours=1)
    return completed.model_copy(update={"plate_appearances": tuple(plays), "observed_at": later})


def assert_same(first, second, groups=("sums", "counts", "usage")):
    assert first.through == second.through
    for group in groups:
        for name, table in getattr(first, group).items():
            other = getattr(second, group)[name]
            keys = np.union1d(table.keys, other.keys)
            ours, theirs = (each.values[:, each.find(keys)] for each in (table, other))
            tolerance = {"rtol": 1e-5, "atol": 1e-3} if group == "sums" else {"rtol": 1e-12}
            np.testing.assert_allclose(ours, theirs, err_msg=name, **tolerance)


def test_an_empty_home_has_the_bundled_ratings(history):
    assert board_on(DAYS[5], history) == rows(
        game(official_date=DAYS[5], away=team(DODGERS, confirmed=False))
    )
    assert ratings_before(date(2024, 7, 4), history).through == date(2023, 10, 30)
    assert ratings_before(date(1999, 7, 4), history).through == bundled_ratings().through
    with pytest.raises(LongballError, match="outside the seasons"):
        ratings_before(date.max, history)
    with pytest.raises(LongballError, match="not a date"):
        ratings_before("July", history)


def test_a_home_run_counts_from_the_next_day_even_as_a_correction(history):
    add_days(history, games_on(DAYS))
    today, tomorrow = board_on(DAYS[7], history), board_on(DAYS[8], history)
    add_completed_games(history, [with_home_runs(completed_game(DAYS[7], DODGERS, CUBS), OHTANI)])
    assert board_on(DAYS[7], history) == today
    before, after = tomorrow[OHTANI], board_on(DAYS[8], history)[OHTANI]
    assert after["probability_if_starts"] > before["probability_if_starts"]
    assert after["formula"]["probability"] > before["formula"]["probability"]


def test_ratings_stop_at_a_gap_until_it_is_filled(history):
    add_days(history, games_on(DAYS[:4] + DAYS[5:]))
    assert ratings_before(DAYS[-1], history).through == DAYS[3]
    add_days(history, games_on(DAYS[4:5]))
    assert ratings_before(DAYS[-1], history).through == DAYS[-2]


def test_a_stray_export_moves_nothing(history):
    add_days(history, games_on([date(2026, 7, 4)]))
    assert ratings_before(date(2026, 7, 5), history).through == bundled_ratings().through


def test_a_suspended_game_counts_after_the_day_it_finished(history):
    suspended = completed_game(DAYS[2], 111, 110, finished_on=DAYS[9])
    add_days(history, [*games_on(DAYS), suspended])

    def career_pa(ratings):
        return ratings.counts["careers"].at(suspended.away.batter_ids[0])["pa_right"]

    gained = [
        career_pa(ratings_before(day, history)) - career_pa(bundled_ratings()) for day in DAYS[9:11]
    ]
    assert gained == [0, 4]


def test_pitching_and_hitting_home_runs_stay_apart(history):
    pitched = completed_game(OPENING_DAY, DODGERS, CUBS)
    plays = tuple(
        play.model_copy(
            update={"pitcher_id": OHTANI, "outcome": "home_run"}
            if play.side == "home"
            else {"outcome": "out"}
        )
        for play in pitched.plate_appearances
    )
    add_days(history, [pitched.model_copy(update={"plate_appearances": plays})])
    before, after = (each for each in (bundled_ratings(), ratings_before(DAYS[1], history)))

    def gained(subject):
        return after.sums[subject].at(OHTANI)["hr"] - before.sums[subject].at(OHTANI)["hr"]

    assert (gained("hitters"), gained("pitchers")) == (0, pytest.approx(36))


def test_the_formulas_bundled_windows_stand_without_the_trailing_year(history):
    add_days(history, games_on(DAYS))
    before, after = (
        bundled_ratings().counts,
        ratings_before(DAYS[-1], history).counts,
    )
    assert after["year_hitters"].at(OHTANI) == before["year_hitters"].at(OHTANI)
    assert after["careers"].at(OHTANI)["pa_right"] == before["careers"].at(OHTANI)["pa_right"] + 52


def test_a_hitter_is_active_for_ten_games_and_for_his_latest_team_only(history):
    yankee = bundled_ratings().projected_lineup(YANKEES)[0]
    benched = set(bundled_ratings().active_hitters(CUBS)) - set(team(CUBS).lineup)
    traded = completed_game(DAYS[-1], DODGERS, CUBS)
    home = traded.home.model_copy(update={"batter_ids": (yankee, *traded.home.batter_ids[1:])})
    add_days(history, [*games_on(DAYS[:-1]), traded.model_copy(update={"home": home})])
    assert benched & set(ratings_before(DAYS[5], history).active_hitters(CUBS))
    assert not benched & set(ratings_before(DAYS[10], history).active_hitters(CUBS))
    latest = ratings_before(DAYS[-1] + timedelta(1), history)
    assert yankee in latest.active_hitters(CUBS)
    assert yankee not in latest.active_hitters(YANKEES)


def test_a_day_at_a_time_comes_to_the_same_as_all_at_once(history):
    add_days(history, games_on(DAYS))
    season = season_of(Archive(history), 2026)
    *_, stepped = [season.before(day) for day in DAYS]
    assert_same(stepped, ratings_before(DAYS[-1], history))


def test_ratings_carry_on_into_a_later_season(history):
    next_spring = days_from(date(2027, 3, 25), 3)
    add_days(add_days(history, games_on(DAYS)), games_on(next_spring))
    ratings = ratings_before(next_spring[-1], history)
    assert (ratings.through, ratings.model.fitted_through) == (next_spring[1], 2025)
    assert rows(game(official_date=next_spring[-1]), ratings)[OHTANI]["probability"] > 0.15


def test_an_old_season_alone_starts_from_nothing(history):
    days = days_from(date(2010, 3, 25), 4)
    add_days(history, games_on(days))
    assert ratings_before(days[0], history).through > days[0]
    ratings = ratings_before(days[3], history)
    assert ratings.through == days[2]
    assert 0.05 < rows(game(official_date=days[3]), ratings)[OHTANI]["probability"] < 0.25


def test_the_newest_bundled_opening_follows_from_the_one_before(real_home, real_data, tmp_path):
    year, path = max(bundled_openings().items())
    history = History(shutil.copytree(real_home / "history", tmp_path / "history-in-full"))
    import_paths(history, [real_data.parent / name for name in ("postseason", "weather")])
    closed = season_of(Archive(history), year - 1).closed(windows=True)
    assert_same(closed, Ratings.from_bytes(path.read_bytes()))
