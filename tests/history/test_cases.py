"""Small made-up files, each in the shape of a real one that is easy to misread."""

import json
from datetime import date
from pathlib import Path

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history.importing import import_paths
from longball.history.store import History
from longball.xwoba.frames import score_file, score_frame

CASES = Path(__file__).with_name("cases")


def add(history, *names):
    return [import_paths(history, [CASES / name]) for name in names][-1]


def scores(name, notes=None):
    return score_file(CASES / name, note=[].append if notes is None else notes.append)


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    add(history := History(tmp_path_factory.mktemp("plain")), "plain.csv")
    return history.plate_appearances().collect()


def test_the_plain_file_has_three_balls_at_yankee_stadium(plain):
    assert plain["spray_angle_deg"].round(1).to_list() == [39.1, -40.7, -18.8]
    assert set(plain["date"]) == {date(2024, 6, 15)}
    assert scores("plain.csv")["xwoba"].count() == 3


@pytest.mark.parametrize(
    "name",
    ["spray_three_quarters.csv", "r_day_numbers.csv", "sabrmetrics_names.csv", "plain.csv.gz"],
)
@pytest.mark.filterwarnings("ignore:.*spray_angle is left out")
def test_a_file_scores_and_imports_as_the_plain_one(history, plain, name):
    assert scores(name).equals(scores("plain.csv"))
    assert score_frame(pl.read_csv(CASES / name)).equals(scores("plain.csv"))
    for names in ([name], ["plain.csv", name]):
        add(history, *names)
        assert history.plate_appearances().collect().equals(plain)


def test_a_world_series_game_without_a_gametype_is_postseason(history):
    add(history, "2019WS.EVE")
    assert history.games().collect()["game_type"].to_list() == ["postseason"]


def test_the_pitchers_leaderboard_leaves_the_hitters_alone(history):
    add(history, "exit_velocity_batters_2025.csv", "exit_velocity_pitchers_2025.csv")
    hitters = history.leaderboard("barrels").select("player_id", "attempts", "barrels")
    assert hitters.rows() == [(990001, 420, 95), (990002, 380, 24)]
    assert history.leaderboard("barrels_allowed")["attempts"].to_list() == [115, 500]


def test_player_totals_are_named_and_stop_nothing_else(longball, history, plain):
    with pytest.raises(LongballError, match=r"player totals .* a row for each pitch"):
        scores("player_totals_strikeouts.csv")
    said = longball("data", "import", CASES / "mixed_folder").stderr
    assert "savant_data.csv seems to be player totals" in said
    assert history.plate_appearances().collect().equals(plain)
    named = (CASES / "mixed_folder").iterdir()
    assert longball("data", "import", *named, check=False).returncode == 1


def test_columbus_is_not_colorado(history):
    notes = []
    neutral = score_frame(pl.read_csv(CASES / "plain.csv").drop("home_team", "away_team"))
    assert scores("triple_a_columbus.csv", notes).equals(neutral)
    assert "'TOL' is no MLB team" in notes[0]
    assert "neutral park" in notes[1]
    summary = add(history, "triple_a_columbus.csv")
    assert (summary.read, history.seasons()) == ([], [])
    assert "'TOL' is no MLB team" in summary.reasons[CASES / "triple_a_columbus.csv"]


def test_a_birth_day_of_zero_costs_only_the_birth_date(history):
    add(history, "people-0.csv")
    people = history.players().select("player_id", "birth_date")
    assert people.rows() == [(990001, date(1990, 5, 17)), (990002, None)]


def test_a_trimmed_export_gives_balls_without_ids(history):
    add(history, "one_hitter_no_game_pk.csv")
    assert history.launch_only().collect()["launch_speed_mph"].to_list() == [88.0, 95.0, 97.5]


def test_an_ambiguous_date_is_refused_until_an_option_settles_it(longball, history):
    file = CASES / "excel_one_day.csv"
    assert "--dates month-first" in longball("xwoba", "score", file, check=False).stderr
    scored = longball("xwoba", "score", file, "--dates", "month-first", "--format", "json")
    assert len(json.loads(scored.stdout)) == 3
    for order, day in (("month-first", date(2024, 6, 5)), ("day-first", date(2024, 5, 6))):
        import_paths(history, [file], date_order=order)
        assert history.games().collect()["date"].to_list() == [day]


def test_a_start_that_is_not_set_is_a_likely_hour(longball):
    lines = longball("events", "from-mlb", CASES / "schedule_time_tbd.json").stdout.splitlines()
    game = json.loads(lines[0])
    assert game["start_time_tbd"]
    assert game["starts_at"][11:13] not in [f"{hour:02}" for hour in range(3, 16)]


def test_a_schedule_saved_as_utf16_reads_as_the_plain_one(longball, tmp_path):
    saved, plain = CASES / "schedule_utf16.json", tmp_path / "plain.json"
    plain.write_text(saved.read_text("utf-16"), "utf-8")
    first, second = (
        [json.loads(line) | {"observed_at": None} for line in output.stdout.splitlines()]
        for output in (longball("events", "from-mlb", path) for path in (saved, plain))
    )
    assert first == second != []
