import json
import subprocess
import sys
from datetime import date

import pytest

from longball.errors import LongballError
from longball.history.store import History
from longball.studies.catalog import STUDIES, run_study


def test_a_career_study_needs_no_history_and_saves_its_files(longball, tmp_path):
    folder = tmp_path / "new" / "folder"
    done = longball(
        "study", "outlier", "--player", "mike schmidt", "--format", "json", "--out", folder
    )
    printed = json.loads(done.stdout)
    assert printed["summary"]["career_fitted"] == pytest.approx(558, abs=1)
    assert json.loads((folder / "outlier-summary.json").read_text()) == printed["summary"]
    assert (folder / "outlier-aging-curves.png").read_bytes().startswith(b"\x89PNG")
    assert len((folder / "outlier-seasons.csv").read_text().splitlines()) == 1 + 17


def test_csv_prints_one_table_with_notes_kept_apart_and_no_postseason(longball, made_home):
    done = longball("study", "season", "--format", "csv", home=made_home)
    assert done.stdout.splitlines()[1].startswith("2026,21600,300,")
    assert "only part of 2026" in done.stderr and "no name or career yet" in done.stderr


def test_the_table_format_shows_the_summary_and_cuts_long_tables(longball, made_home):
    printed = " ".join(longball("study", "season", home=made_home).stdout.split())
    assert printed.startswith("2026 had 300 home runs, in 1.39% of plate appearances.")
    assert "Typical wait 71 plate appearances " in printed
    assert "days (both ends of 150 rows; --table days prints them all)" in printed


def test_a_mistake_is_one_plain_line(longball, made_home):
    done = longball("study", "season", "--table", "dais", home=made_home, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(
        "longball: There is no table named 'dais'. Choose from seasons, days"
    )


def test_the_catalog_imports_nothing_heavy():
    code = "import sys, longball.studies.catalog; print({'numpy', 'polars'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "name", sorted(STUDIES.keys() - {"strikeouts", "paths", "outlier", "peak"})
)
def test_missing_data_names_the_command_that_gets_it(no_history, name):
    with pytest.raises(LongballError, match="`longball data sync`"):
        run_study(name, no_history)
    with pytest.raises(LongballError, match="`longball data sync --seasons 2019`"):
        run_study(name, no_history, [2019])


def test_seasons_that_are_missing_from_a_range_are_named(made_home):
    notes = run_study("season", History(made_home / "history"), [2020, 2024, 2025, 2026]).notes
    assert "`longball data sync --seasons 2020,2024-2025`" in notes[0]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("homers", {}, "no study named 'homers'"),
        ("runs", {"players": ["Babe Ruth"]}, "takes no player"),
        ("peak", {"players": ["Babe Ruth"] * 13}, "at most 12 players"),
        ("peak", {"players": ["Bartolo Colon"]}, "10 home runs .* Bartolo Colon falls short"),
        ("peak", {"seed": -1}, "cannot be negative"),
        ("peak", {"seed": 2**70}, r"reach 2\*\*63"),
        ("runs", {"seasons": 19.5}, "19.5 is not a season"),
        ("ball", {"through": "July"}, "'July' is not a date"),
        ("paths", {"seasons": [1927]}, "two seasons"),
        ("expected", {"seasons": [1998]}, "no Statcast launch speeds and angles before 2015.$"),
        ("zone", {"seasons": [1985]}, "no pitch counts before 1988.$"),
        ("runs", {"through": date(2022, 7, 16)}, "Only the ball study"),
        ("ball", {"seasons": [2023], "through": date(2022, 7, 16)}, "2022-07-16 is not in 2023"),
    ],
)
def test_requests_that_cannot_be_met_say_why(no_history, name, arguments, cause):
    with pytest.raises(LongballError, match=cause):
        run_study(name, no_history, **arguments)


def test_one_season_and_one_id_need_no_list(made_home):
    history = History(made_home / "history")
    assert run_study("matchups", history, 2026, 592450).summary["top_matchup"].startswith("Aaron")


@pytest.mark.parametrize("name", ["situations", "zone", "matchups"])
def test_a_player_with_no_rows_is_not_pooled_in_silence(history, name):
    with pytest.raises(LongballError, match=r"no .* Babe Ruth in 2020"):
        run_study(name, history, [2020], ["Aaron Judge", "Babe Ruth"])


def test_a_short_season_has_regulars_too(no_history):
    assert 200 < run_study("strikeouts", no_history, [2020]).summary["hitters"] < 320


@pytest.mark.parametrize(("name", "figure"), [("outlier", "peak_fitted"), ("peak", "peak_rate")])
def test_a_seed_repeats_a_simulation_and_another_barely_moves_it(no_history, name, figure):
    first, again, other = (
        run_study(name, no_history, players=["Mel Ott"], seed=seed).summary for seed in (5, 5, 6)
    )
    assert first == again
    assert first[figure] != other[figure] == pytest.approx(first[figure], rel=0.01)
    assert first["r_hat"] < 1.02
