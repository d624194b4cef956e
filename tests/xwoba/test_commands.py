import io
import json

import polars as pl
import pytest

from longball.xwoba.frames import score_frame
from longball.xwoba.outcomes import PROBABILITIES
from longball.xwoba.release import load_release
from tests.xwoba.league import savant_season


def test_score_reads_a_spreadsheets_file_with_no_history(longball, tmp_path):
    file = tmp_path / "game.csv"
    file.write_text(
        "\ufeffMy export\r\n\r\nGAME_PK;AT_BAT_NUMBER;GAME_DATE;HOME_TEAM;EVENTS;LAUNCH_SPEED;"
        "LAUNCH_ANGLE;HC_X;HC_Y\r\n7;1;2025-07-04;COL;home_run;104,5;27;25;100\r\n"
        "7;2;2025-07-04;COL;strikeout;;;;\r\n7;3;2025-07-04;COL;single;;;100;150\r\n"
    )
    done = longball("xwoba", "score", file, "--format", "csv")
    scored = pl.read_csv(io.StringIO(done.stdout))
    assert scored.columns[:8] == ["game_pk", "at_bat_number", *PROBABILITIES, "xwoba"]
    clean = {"launch_speed": 104.5, "launch_angle": 27, "spray_angle": -45, "home_team": "COL"}
    expected = score_frame(pl.DataFrame(clean | {"game_date": "2025-07-04"}))
    assert scored.row(0)[2:9] == pytest.approx(expected.row(0)[2:9])
    assert scored.row(1)[:9] == (7, 3, *[None] * 7)
    assert scored["outcome"].to_list() == ["home_run", "single"]
    assert "1 of 2 balls" in done.stderr


def test_a_trained_model_replaces_the_bundled_one(longball, league, tmp_path):
    (tmp_path / "history").symlink_to(league.root)
    longball("xwoba", "train", "--max-rounds", 10, home=tmp_path)
    own = load_release(tmp_path / "models")
    assert (own.manifest["training_seasons"], own.tuning_season) == ([2031, 2032], 2033)
    savant_season(2033).head(5).write_csv(file := tmp_path / "five.csv")
    rows = json.loads(longball("xwoba", "score", file, "--format", "json", home=tmp_path).stdout)
    expected = score_frame(pl.read_csv(file), release=own)["xwoba"]
    assert [row["xwoba"] for row in rows] == pytest.approx(expected.to_list())


def test_a_typed_ball_scores_as_it_does_in_a_file_and_names_its_parks(longball):
    typed = "xwoba", "ball", "--speed-mph", 96, "--angle-deg", 39, "--spray-deg", 44
    where = "--distance-ft", 335, "--park", "yankee", "--date", "2025-05-21"
    row = json.loads(longball(*typed, *where, "--format", "json").stdout)
    savant = {"launch_speed": 96, "launch_angle": 39, "spray_angle": 44, "hit_distance_sc": 335}
    filed = score_frame(pl.DataFrame(savant | {"home_team": "NYY", "game_date": "2025-05-21"}))
    assert {name: row[name] for name in filed.columns} == json.loads(filed.write_json())[0]
    assert 3313 in row["parks"] and len(row["parks"]) == row["home_run_parks"] < 15
    assert {trial["venue_id"] for trial in row["trials"] if trial["leaves"]} == set(row["parks"])
    as_fair = longball(*typed, *where, env={"LONGBALL_XWOBA_MODEL": "fair"}).stdout
    assert f"It leaves {row['home_run_parks']} of 30 parks" in as_fair
    assert f"{row['xwoba']:.4f}" not in as_fair


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--speed-mph", "nan"), "Invalid value for '--speed-mph'"),
        (("--speed-mph", 99, "--park", "Narnia"), "No park matches"),
    ],
)
def test_a_typed_ball_that_cannot_be_is_refused(longball, options, message):
    done = longball("xwoba", "ball", "--angle-deg", 20, "--spray-deg", 0, *options, check=False)
    assert done.returncode and message in done.stderr


def test_an_empty_home_is_told_what_to_fetch(longball):
    done = longball("xwoba", "evaluate", check=False)
    assert done.returncode == 1 and "data sync" in done.stderr and not done.stdout.strip()


def test_the_real_audit_finds_that_fast_hitters_beat_even_a_quick_model(
    longball, real_home, tmp_path
):
    (tmp_path / "history").symlink_to(real_home / "history")
    options = "--max-rounds", 6, "--out", tmp_path / "out", "--format", "json"
    audit = json.loads(longball("xwoba", "audit", *options, home=tmp_path).stdout)
    summary, parts = audit["summary"], audit["tables"]["decomposition"]
    assert (
        summary["player_seasons"] > 650 and summary["fair_single_minus_out_points_per_speed_sd"] > 0
    )
    assert sum(part["runs"] for part in parts) == pytest.approx(
        summary["fair_runs_per_100_balls_per_speed_sd"]
    )
    assert summary["statcast_persistence"] == pytest.approx(0.187, abs=0.01)
    assert len(list((tmp_path / "out").glob("*.png"))) == 4
    evaluate = longball("xwoba", "evaluate", *options, home=tmp_path)
    sealed = json.loads(evaluate.stdout)["summary"]["predictions_sha256"]
    assert sealed == summary["predictions_sha256"]
