"""What outranks what in a Statcast table, and which of its games count."""

import random
from datetime import date

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history.balls import read_balls
from longball.history.importing import import_paths
from longball.teams import team
from tests.history.made import Game, rows_of, write_csv

ROWS = [row | {"hc_x": 100.0, "hc_y": 100.0} for row in Game(1).at_bats()]


def without(rows, *names):
    return [{name: cell for name, cell in row.items() if name not in names} for row in rows]


def read(frame):
    notes = []
    return read_balls(frame, note=notes.append), " ".join(notes)


@pytest.fixture(scope="module")
def sprayed():
    chance = random.Random(0)
    stands = [chance.choice("LR") for _ in range(600)]
    pulls = [chance.triangular(-45, 45, 40) for _ in stands]
    return pl.DataFrame(
        {
            "launch_speed": 90.0,
            "launch_angle": [chance.uniform(-20, 40) for _ in stands],
            "stand": stands,
            "spray_angle": [p if s == "L" else -p for s, p in zip(stands, pulls, strict=True)],
        }
    )


def test_a_stated_spray_angle_serves_where_nothing_contradicts_it(sprayed):
    assert read(sprayed)[0]["spray_angle_deg"].to_list() == sprayed["spray_angle"].to_list()


@pytest.mark.parametrize(
    ("angle", "reason"),
    [
        (0.75 * pl.col("spray_angle"), "do not reach the foul lines"),
        (pl.col("spray_angle").radians(), "do not reach the foul lines"),
        (pl.col("spray_angle") + 45, "foul ground"),
        (pl.col("spray_angle") * pl.when(stand="L").then(-1).otherwise(1), "hitter's side"),
    ],
)
def test_a_spray_angle_by_another_formula_is_known_by_its_figures(sprayed, angle, reason):
    with pytest.raises(LongballError, match=f"{reason}.* hc_x and hc_y"):
        read(sprayed.with_columns(spray_angle=angle))


def test_a_contradicted_spray_angle_is_not_used_where_the_marks_are_missing():
    rows = [row | {"spray_angle": -10.5} for row in ROWS[:3]]
    balls, notes = read(pl.DataFrame([*rows[:2], rows[2] | {"hc_x": None}]))
    assert balls["spray_angle_deg"].round().to_list() == [-14, -14, None]
    assert "contradicts" in notes


def test_a_stated_spray_angle_never_replaces_a_marked_one(history, add_rows):
    add_rows(ROWS[:3])
    add_rows([row | {"spray_angle": -10.5} for row in without(ROWS, "hc_x", "hc_y")])
    angles = history.plate_appearances().collect()["spray_angle_deg"].drop_nulls().round(1)
    assert angles.head(4).to_list() == [-14.0, -14.0, -14.0, -10.5]


@pytest.mark.parametrize("count", [20273, 45842, 1751587200, 1751587200000])
def test_a_date_may_be_a_count_of_days_or_seconds(count):
    assert set(read(pl.DataFrame(ROWS).with_columns(game_date=count))[0]["date"]) == {
        date(2025, 7, 4)
    }


def test_a_date_that_the_year_or_the_files_name_contradicts_is_not_taken_in_silence(
    history, tmp_path
):
    with pytest.raises(LongballError, match="reads as a day of 2025, which game_year contradicts"):
        read(pl.DataFrame(ROWS).with_columns(game_date=45842, game_year=2021))
    assert "game_year contradicts" in read(pl.DataFrame(ROWS).with_columns(game_year=2021))[1]
    (note,) = import_paths(history, [write_csv(tmp_path / "savant_2023.csv", ROWS)]).notes
    assert "its name says 2023, but it is read as its rows say, as 2025" in note


def test_without_a_game_type_the_calendar_says_which_games_count(history, add_rows):
    in_seoul = Game(2, date(2024, 3, 20), away=119, home=135)
    days = [(2024, 3, 1), (2024, 3, 20), (2024, 3, 25), (2024, 9, 30), (2024, 10, 1), (2040, 3, 28)]
    games = [Game(number, date(*day)) for number, day in enumerate(days, 3)]
    notes = " ".join(add_rows(without(rows_of(in_seoul, *games), "game_type")).notes)
    assert history.games().select("game_id", "game_type").collect().rows() == [
        ("2", "regular"),
        ("6", "regular"),
        ("7", "postseason"),
    ]
    assert "165 of 385 rows, which are from spring" in notes
    assert "55 of 385 rows, which are from games that only a game_type" in notes


def test_a_game_type_that_the_calendar_contradicts_is_noted(add_rows):
    (note,) = add_rows(rows_of(Game(1, date(2024, 10, 25)))).notes
    assert "says regular on 2024-10-25, which the calendar has as postseason" in note


def test_only_major_league_games_are_kept_and_have_a_park(history, add_rows):
    columbus = [row | {"game_pk": 2, "home_team": "COL", "away_team": "TOL"} for row in ROWS]
    spring = [row | {"game_pk": 3, "game_type": "S"} for row in ROWS]
    add_rows(ROWS + columbus + spring)
    assert history.games().collect()["game_id"].to_list() == ["1"]
    balls = read(pl.DataFrame(ROWS + columbus + spring))[0].unique("game_pk").sort("game_pk")
    assert balls["home_team_id"].to_list() == [112, None, None]
    hosts = pl.DataFrame(ROWS[:3]).with_columns(home_team=pl.Series(["COL", "TOL", "IND"]))
    assert read(hosts.drop("away_team"))[0]["home_team_id"].count() == 0


def test_baseballrs_play_by_play_reads_as_savants(history, add_rows):
    names = {
        "events": "result.eventType",
        "batter": "matchup.batter.id",
        "pitcher": "matchup.pitcher.id",
        "stand": "matchup.batSide.code",
        "p_throws": "matchup.pitchHand.code",
        "launch_speed": "hitData.launchSpeed",
        "launch_angle": "hitData.launchAngle",
        "hc_x": "hitData.coordinates.coordX",
        "hc_y": "hitData.coordinates.coordY",
    }
    pitches = [
        {names.get(name, name): cell for name, cell in row.items()}
        | {"about.atBatIndex": row["at_bat_number"] - 1, "pitchNumber": number, "type": "pitch"}
        | {"about.halfInning": "top" if row["inning_topbot"] == "Top" else "bottom"}
        | {"home_team": team(112).name, "away_team": team(138).name}
        | ({"hitData.launchSpeed": None} if number == 1 else {})
        for row in ROWS
        for number in (2, 1)
    ]
    add_rows(without(pitches, "at_bat_number", "inning_topbot", "game_type"))
    theirs = history.plate_appearances().collect()
    assert len(theirs) == len(ROWS)
    assert not add_rows(ROWS).changed


def test_a_wrong_cell_that_the_job_does_not_need_costs_only_itself(history, add_rows):
    rows = [row | {"balls": 9 if n == 0 else 1, "inning": "first"} for n, row in enumerate(ROWS)]
    notes = add_rows(rows).notes
    assert history.plate_appearances().collect()["balls"].head(2).to_list() == [None, 1]
    assert "row 2: inning 'first' is not a number, so the column is left out" in notes[0]
    named = pl.DataFrame(ROWS).with_columns(batter=pl.lit("Judge"), inning_topbot=pl.lit("T"))
    assert read(named)[0]["launch_speed_mph"].count() == 42


def test_a_file_with_no_ball_in_play_is_refused_for_scoring(tmp_path):
    strikeouts = [row for row in ROWS if row["events"] == "strikeout"]
    with pytest.raises(LongballError, match="has no ball in play"):
        read_balls(write_csv(tmp_path / "strikeouts.csv", strikeouts))
    assert read_balls(pl.DataFrame(strikeouts)).is_empty()


def test_balls_that_share_an_at_bat_number_are_not_dropped_in_silence():
    with pytest.raises(LongballError, match="different plate appearances share at_bat_number 1"):
        read(pl.DataFrame(ROWS).with_columns(at_bat_number=1))
