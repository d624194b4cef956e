"""An import fills gaps and corrects, but blanks nothing, and says what it did."""

from datetime import date

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history.changing import changing
from longball.history.importing import forget_imports, import_paths
from longball.history.statcast_store import STORED
from tests.history.made import Game, player, retrosheet_id, rows_of, write_csv, write_zip

GAME = Game(1)
ROWS = GAME.at_bats()


def write_events(path, lines):
    path.write_text("\n".join(lines))
    return path


def test_a_copy_with_other_columns_blanks_none_and_a_correction_is_reported(history, add_rows):
    add_rows([row | {"plate_x": 0.5} for row in ROWS[:5]])
    add_rows([row | {"plate_z": 2.5} for row in ROWS])
    corrected = [row | {"plate_z": 2.5} for row in ROWS]
    corrected[1] |= {"launch_speed": 101.0, "launch_angle": None}
    (note,) = add_rows(corrected).notes
    assert note.endswith("replaced the launch_speed_mph of 1 at-bat.")
    homer = history.plate_appearances().filter(outcome="home_run").collect()
    assert homer.select("^launch.*$", "^plate.*$").rows() == [(101.0, -8.0, 0.5, 2.5)]
    (note,) = add_rows(ROWS).notes
    assert note.endswith("a fuller copy, and keeps the launch_speed_mph of 1 at-bat.")


def test_a_game_that_had_the_wrong_year_moves(history, add_rows):
    add_rows(rows_of(Game(1, date(2015, 7, 4))))
    assert "replaced the season, date" in add_rows(ROWS).notes[0]
    assert history.seasons() == [2025]


def test_a_game_that_was_stored_in_two_years_becomes_one(history, add_rows):
    add_rows(rows_of(GAME))
    with changing(history) as change:
        stored = change.draft.read("2025.statcast.at_bats", STORED)
        misread = stored.with_columns(season=1955, date=date(1955, 7, 3), detail=99)
        change.draft.write("1955.statcast.at_bats", misread.cast(STORED))
    assert history.seasons() == [1955, 2025]
    add_rows(ROWS[:3])
    assert (history.seasons(), history.plate_appearances().collect().height) == ([2025], len(ROWS))


def test_balls_without_ids_from_different_hitters_add_up(history, add_rows):
    balls = pl.DataFrame(ROWS).drop("game_pk")
    first, second = (balls.filter(batter=player(138, slot)) for slot in (1, 2))
    for part in (
        first,
        second,
        first,
        second.with_columns(launch_speed=pl.Series([None, 71.5, None])),
    ):
        add_rows(part.to_dicts())
    both = pl.concat([first, second])["launch_speed"].drop_nulls()
    assert sorted(history.launch_only().collect()["launch_speed_mph"]) == sorted(both)


def test_a_thinner_register_keeps_birth_dates(history, tmp_path):
    person = {"key_mlbam": 5, "key_retro": "madeu001", "name_first": "Made", "name_last": "Up"}
    born = {"birth_year": 1990, "birth_month": 5, "birth_day": 17}
    for name, row in (("a.csv", person | born), ("b.csv", person | {"name_last": "Over"})):
        summary = import_paths(history, [write_csv(tmp_path / name, [row])])
    assert history.players().select("name", "birth_date").rows() == [
        ("Made Over", date(1990, 5, 17))
    ]
    assert summary.notes[0].endswith("replaced the name of 1 player.")
    plainer = write_csv(tmp_path / "c.csv", [person | {"name_first": None, "name_last": "over"}])
    assert not import_paths(history, plainer).changed


def test_a_thinner_event_file_keeps_the_park_and_weather(history, tmp_path):
    import_paths(history, [write_zip(tmp_path / "2025eve.zip", Game(1, site="LON01"))])
    before = history.games().collect()
    bare = [line for line in GAME.event_lines() if not line.startswith(("info,site", "info,temp"))]
    assert import_paths(history, [write_events(tmp_path / "2025CHN.EVN", bare)]).notes == []
    assert history.games().collect().equals(before)
    warmer = write_events(tmp_path / "2025CHN.EVN", [*bare, "info,temp,90"])
    assert import_paths(history, [warmer]).notes == [
        "Retrosheet's 2025 files replaced the temperature_f of 1 game."
    ]


def test_a_faulty_file_imports_nothing_of_itself_and_stops_no_other(longball, history, tmp_path):
    (folder := tmp_path / "files").mkdir()
    write_csv(folder / "a.csv", rows_of(Game(7, date(2024, 7, 4))))
    write_csv(folder / "b.csv", [*rows_of(Game(8, date(2023, 7, 4))), ROWS[0] | {"batter": "x"}])
    write_events(folder / "2025CHN.EVN", GAME.event_lines())
    write_events(folder / "2025SLN.EVN", Game(2, away=112, home=138).event_lines()[:40])
    done = longball("data", "import", folder, check=False)
    assert done.returncode == 1
    assert "b.csv, row 57: batter 'x' is not a number" in done.stderr
    assert "2025SLN.EVN, line 1" in done.stderr
    assert history.games().collect()["game_id"].to_list() == ["7", "CHN202507040"]


def test_a_table_with_nothing_of_use_is_passed_over_with_the_reason(history, tmp_path):
    spring = write_csv(tmp_path / "spring.csv", [row | {"game_type": "S"} for row in ROWS])
    (empty := tmp_path / "empty.csv").write_text(",".join(ROWS[0]))
    stars = [line.replace("team,SLN", "team,ALS") for line in GAME.event_lines()]
    files = [spring, empty, write_events(tmp_path / "2025AS.EVE", stars)]
    summary = import_paths(history, files)
    assert (list(summary.reasons), summary.read, summary.changed) == (files, [], False)
    assert "spring or exhibition games" in summary.reasons[spring]


@pytest.mark.parametrize("name", ["2019NLD1.EVE", "2019ALWC.EVE", "october.EVN"])
def test_an_event_file_is_postseason_by_its_name_or_the_calendar(history, tmp_path, name):
    import_paths(history, write_events(tmp_path / name, Game(1, date(2019, 10, 2)).event_lines()))
    assert history.games().collect()["game_type"].to_list() == ["postseason"]
    with pytest.raises(LongballError, match="named for the postseason, but has a game on 2025-07"):
        import_paths(history, write_events(tmp_path / "2025WS.EVE", GAME.event_lines()))


@pytest.mark.parametrize(("pitches", "starter"), [("00,", 12), ("20,BB", 11)])
def test_a_starter_who_threw_no_pitch_did_not_start(history, tmp_path, pitches, starter):
    lines = GAME.event_lines()
    first = next(n for n, line in enumerate(lines) if line.startswith("play,1,1"))
    lines[first:first] = [
        f"play,1,1,{retrosheet_id(player(112, 1))},{pitches},NP",
        f'sub,{retrosheet_id(player(138, 12))},"Made Up",0,0,1',
    ]
    import_paths(history, write_events(tmp_path / "2025CHN.EVN", lines))
    started = history.players().filter(player_id=history.games().collect()["away_starter_id"][0])
    assert started["retrosheet_id"].item() == retrosheet_id(player(138, starter))


def test_what_files_gave_for_a_season_can_be_forgotten(history, add_rows, tmp_path):
    add_rows(rows_of(GAME, Game(2, date(2024, 7, 4))))
    import_paths(history, archive := write_zip(tmp_path / "2025eve.zip", GAME))
    assert forget_imports(history, 2025)
    assert (history.seasons(), forget_imports(history, 2025)) == ([2024], False)
    import_paths(history, archive)
    assert history.games(2025).collect()["game_id"].to_list() == ["CHN202507040"]
