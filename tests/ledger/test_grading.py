"""What the ledger keeps, and which board it grades."""

import sqlite3
from contextlib import closing
from datetime import date

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.errors import LongballError
from longball.events.models import WeatherObserved
from longball.history.store import History
from longball.record import saved_ratings
from longball.record.report import track_record
from longball.record.saved_ratings import SavedRatings
from longball.record.store import Ledger
from longball.record.tables import Grades
from longball.record.to_history import update_history
from longball_services.runtime.settings import Settings
from tests.feeds.made_game import hitter
from tests.ledger.published import PublishedGame, at


@pytest.fixture
def ledger():
    return Ledger(Settings().ledger_dir)


def keep(ledger, game):
    assert ledger.add_updates(game.updates) == set()
    if game.result:
        ledger.add_result(game.result)
    return track_record(ledger.dir)


def by_hitter(board):
    return board | {"hitters": {row["batter_id"]: row for row in board["hitters"]}}


def scratched_game():
    game = PublishedGame()
    game.publish(at(-600))
    game.rosters["away"].remove(hitter(138, 12))
    game.post_lineups(at(-180))
    game.publish(at(-180))
    game.swap(at(-10), "home", hitter(112, 3), hitter(112, 10))
    game.publish(at(-10))
    game.play(at(1), [hitter(112, 10)])
    game.change(at(170), "F")
    game.publish(at(170))
    return game


def test_every_revision_is_rebuilt_whole_from_its_update(ledger):
    game = scratched_game()
    keep(ledger, game)
    assert list(map(by_hitter, ledger.revisions("1"))) == list(map(by_hitter, game.boards))


def test_a_scratched_hitter_is_void_and_counts_against_his_chance_of_starting(ledger):
    record = keep(ledger, scratched_game())
    assert record["hitters"] == {"graded": 18, "homered": 1, "void": 5}
    grades = Grades.read(ledger.dir)
    assert grades.forecasts.filter(batter_id=hitter(112, 3))["homered"].item() is None
    scratch = grades.start_chances.filter(batter_id=hitter(112, 3)).row(0, named=True)
    assert (scratch["formula_chance"], scratch["started"]) == (0.85, 0)


def test_a_rain_out_is_void_and_not_eighteen_misses(ledger):
    game = PublishedGame()
    game.post_lineups(at(-180))
    game.publish(at(-180))
    game.change(at(-20), "D")
    game.publish(at(-20))
    record = keep(ledger, game)
    assert record["games"] == {
        "graded": 0,
        "pending": 0,
        "void": 1,
        "void_because": {"postponed": 1},
    }
    assert (record["empty"], record["hitters"]["graded"]) == (True, 0)


@pytest.mark.parametrize("flag", ["hindsight", "simulated", "made_late"])
def test_a_board_that_is_not_a_true_forecast_is_never_graded(ledger, flag):
    record = keep(ledger, PublishedGame().run_its_course(**{flag: True}))
    assert (record["games"]["void_because"], record["starting"]["graded"]) == ({flag: 1}, 0)
    update_history(ledger.dir, history := History(Settings().history_dir))
    assert history.games().collect().height == (flag != "simulated")


def test_a_board_published_after_first_pitch_is_late_even_if_nobody_knew(ledger):
    game = PublishedGame()
    game.post_lineups(at(-180))
    assert not game.publish(at(5))["frozen"]
    game.play(at(1))
    game.change(at(170), "F")
    game.publish(at(170))
    assert keep(ledger, game)["games"]["void_because"] == {"made_late": 1}


def test_lineups_missed_in_an_outage_leave_the_morning_board_to_be_graded(ledger):
    game = PublishedGame()
    morning = by_hitter(game.publish(at(-600)))["hitters"][hitter(112, 1)]
    game.post_lineups(at(-180))
    game.finish(at(1))
    assert game.publish(at(170))["made_late"]
    assert keep(ledger, game)["hitters"]["graded"] == 18
    graded = Grades.read(ledger.dir).forecasts.filter(batter_id=hitter(112, 1)).row(0, named=True)
    assert (
        graded["probability_if_starts"] == morning["probability_if_starts"] > morning["probability"]
    )


def test_a_later_correction_changes_the_board_and_the_outcome_but_not_the_forecast(ledger):
    game = PublishedGame().run_its_course([hitter(112, 1)])
    keep(ledger, game)
    before, first_result = Grades.read(ledger.dir).forecasts, game.result
    backdated = WeatherObserved(game_id="1", observed_at=at(-5), temperature_f=100)
    game.plays[9]["result"]["eventType"] = "double"
    game.change(at(170))
    assert game.publish(at(200), backdated)["hitters"] != game.boards[-2]["hitters"]
    assert keep(ledger, game)["hitters"]["homered"] == 0
    ledger.add_result(first_result)
    after = Grades.read(ledger.dir).forecasts
    assert (before["homered"].sum(), after["homered"].sum()) == (1, 0)
    assert after.drop("homered", "home_runs").equals(before.drop("homered", "home_runs"))


def test_a_missed_update_is_reported_and_a_whole_board_bridges_it(ledger):
    game = scratched_game()
    assert ledger.add_updates([game.updates[0], game.updates[2]]) == {"1"}
    ledger.add_board(game.boards[2])
    assert ledger.add_updates(game.updates[2:]) == set()
    assert by_hitter(ledger.revisions("1")[-1]) == by_hitter(game.boards[-1])


def test_a_game_that_redis_lost_and_rebuilt_keeps_its_first_board(ledger):
    first = PublishedGame().run_its_course()
    ledger.add_updates(first.updates[:2])
    rebuilt = PublishedGame()
    rebuilt.body = first.body
    assert rebuilt.publish(at(171))["revision"] == 1
    keep(ledger, rebuilt)
    assert Grades.read(ledger.dir).games.select("state", "revision").row(0) == ("graded", 2)


@settings(max_examples=15)
@given(reads=st.lists(st.integers(0, 4), max_size=4), result_at=st.integers(0, 4))
def test_repeats_and_the_order_of_the_result_do_not_matter(tmp_path_factory, reads, result_at):
    game, ledger = scratched_game(), Ledger(tmp_path_factory.mktemp("ledger"))
    for step, count in enumerate([*reads, 4]):
        if step == min(result_at, len(reads)):
            ledger.add_result(game.result)
        ledger.add_updates(game.updates[:count])
    assert len(ledger.revisions("1")) == 4
    forecasts = Grades.read(ledger.dir).forecasts
    assert (
        set(forecasts["revision"]),
        forecasts["homered"].count(),
        forecasts["homered"].sum(),
    ) == ({3}, 18, 1)


def test_intervals_wait_for_ten_days_and_dates_can_be_chosen(ledger):
    for number in range(10):
        game = PublishedGame(number, date(2026, 4, 1 + number))
        record = keep(
            ledger, game.run_its_course([hitter(112, 1 + each) for each in range(number % 4)])
        )
        fitted = record["models"]["fitted"]
        assert orjson.loads(orjson.dumps(record)) == record  # so no NaN, even with no home run
        assert (fitted["skill_low"] is not None) == (number == 9)
    assert fitted["skill_low"] < fitted["skill"] < fitted["skill_high"]
    some = track_record(ledger.dir, since=date(2026, 4, 3), until=date(2026, 4, 4))
    assert (some["first_date"], some["hitters"]["graded"], some["hitters"]["homered"]) == (
        "2026-04-03",
        36,
        5,
    )


def test_a_new_home_has_an_empty_record_and_is_left_alone(longball):
    assert longball("track-record").stdout.startswith("No game has been graded yet.")
    assert longball("track-record", "--format", "csv").stdout.startswith("date,game_id,batter_id,")
    assert not Settings().home.exists()


def test_a_name_in_the_export_stays_text(ledger, longball):
    game = PublishedGame().run_its_course()
    game.updates[1]["hitters"][0]["name"] = "=1+1"
    keep(ledger, game)
    assert ",'=1+1," in longball("track-record", "--format", "csv").stdout


def test_a_newer_or_damaged_file_is_refused_plainly(ledger):
    path = ledger.dir / "ledger.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 3")
    with pytest.raises(LongballError, match="format 3, and this release reads up to 2"):
        track_record(ledger.dir)
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(LongballError, match="is damaged"):
        ledger.bookmark()


def test_ratings_are_kept_while_a_game_may_need_them(ledger):
    for day in range(20):
        new = SavedRatings(at(1440 * day), date(2026, 4, 1 + day), b"", b"%d" % day)
        assert saved_ratings.save(ledger.dir, new, keep_from=at(1440 * (day - 14)))
    assert not saved_ratings.save(ledger.dir, new._replace(published_at=at(10**5)), at(0))
    kept, saved = [], None
    while saved := saved_ratings.newest_before(ledger.dir, saved):
        kept.append(int(saved.ratings))
    assert kept == list(range(19, 4, -1))
