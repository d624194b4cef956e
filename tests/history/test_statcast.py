from datetime import date

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history import sheets
from longball.history.importing import import_paths
from longball.history.statcast import open_statcast, plate_appearances, read_statcast
from tests.history.made import Game, write_csv

ROWS = Game(777001).at_bats()


@pytest.fixture
def clean(tmp_path):
    return write_csv(tmp_path / "clean.csv", ROWS, lineterminator="\n")


def from_savant_frame(frame, required=()):
    return plate_appearances(open_statcast(frame), required)


def saved(clean, change):
    path = clean.with_name("other [1].csv")
    path.write_bytes(change(clean.read_text()).encode())
    return path


def in_header(change):
    return lambda text: change(text.split("\n", 1)[0]) + "\n" + text.split("\n", 1)[1]


def dated(spelling):
    return lambda text: text.replace("2025-07-04", spelling)


WAYS_TO_SAVE = {
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "title": lambda text: 'Statcast "search, July\n\n' + text,
    "empty rows": lambda text: text.replace("\n", "\n\n,,,,\n  \n , ,\n"),
    "upper-case headers": in_header(str.upper),
    "spaced headers": in_header(lambda header: header.replace("_", " ").title()),
    "padding": lambda text: text.replace(",", " , "),
    "words for empty": lambda text: text.replace(",,\n", ",NA,null\n"),
    "ids as floats": lambda text: text.replace("777001", "777001.0"),
    "grouped digits": lambda text: text.replace("777001", '"777,001"'),
    "lower case": str.lower,
    "joined files": lambda text: text + text,
    "worded date": dated("4-Jul-25"),
    "timestamp": dated("2025-07-04 00:00:00"),
    "compact date": dated("20250704"),
    "spreadsheet serial": dated("45842"),
    "a new middle column": lambda text: (
        text.replace(",R,", ",R,x,", -1)
        .replace(",L,R,x,", ",L,R,")
        .replace("game_type,", "game_type,miss_distance,")
    ),
}


@pytest.mark.parametrize("change", WAYS_TO_SAVE.values(), ids=WAYS_TO_SAVE)
def test_a_file_reads_the_same_however_it_was_saved(clean, change):
    expected = read_statcast(clean).drop("row")
    assert expected.select("date", "launch_speed_mph").row(1) == (date(2025, 7, 4), 62.5)
    assert read_statcast(saved(clean, change)).drop("row").equals(expected)


def test_a_spreadsheets_other_encodings_read_the_same_or_name_the_fix(history, tmp_path):
    path = write_csv(tmp_path / "a.txt", [row | {"des": "José"} for row in ROWS])
    expected, text = read_statcast(path), path.read_text()
    path.write_text(text, "cp1252")
    assert read_statcast(path).equals(expected)
    path.write_text(text.replace(",", "\t"), "utf-16")
    with pytest.raises(LongballError, match=r'a\.txt is not a .* as "CSV UTF-8" .* UTF-16'):
        read_statcast(path)
    assert import_paths(history, [path]).passed_over == [path]


@pytest.mark.parametrize(
    ("spelling", "day"),
    [("7/24/2025", 24), ("24.07.2025", 24), ("7/1/25", 1), ("01/07/2025", 1), ("7/7/2025", 7)],
)
def test_a_date_that_can_mean_only_one_day_of_the_season_is_read(clean, spelling, day):
    assert set(read_statcast(saved(clean, dated(spelling)))["date"]) == {date(2025, 7, day)}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2025-07-04", "7/4/2025", "row 2: game_date '7/4/2025' could be day or month first"),
        ("2025-07-04", "Friday", "row 2: game_date 'Friday' is not a date"),
        ("62.5", "fast", "row 3: launch_speed 'fast' is not a number"),
        ("62.5", "625", "row 3: launch_speed '625' is not from 0 to 130"),
        ("62.5", "inf", "row 3: launch_speed 'inf' is not from"),
        ("62.5", "62,5", "row 3: '-8.0' lies beyond the last heading"),
        ("777001", "7.5", "row 2: game_pk '7.5' is not a whole number"),
        ("777001", "", "row 2: game_pk is empty"),
        ("Top", "Up", "row 2: inning_topbot 'Up' is not one of Top, Bot"),
        ("field_out", "Groundout", "row 2: events 'Groundout' is not one of"),
        ("events", "result", "has no column named events"),
        ("stand", "batter", "row 2: batter '9013801' differs from the other column of that name"),
        ("batter,pitcher", "pitcher,batter", "batter and pitcher columns seem to be swapped"),
    ],
)
def test_a_wrong_cell_is_named_and_nothing_is_imported(history, clean, old, new, message):
    with pytest.raises(LongballError, match=message):
        import_paths(history, [clean, saved(clean, lambda text: text.replace(old, new))])
    assert history.seasons() == []
    assert list((history.root / "tables").iterdir()) == []


def test_only_an_at_bats_last_pitch_counts_and_a_foul_is_no_batted_ball():
    pitches = pl.DataFrame(
        {
            "game_pk": 1,
            "at_bat_number": [3, 2, 2, 1, 1],
            "pitch_number": [1, 2, 1, 2, 1],
            "events": ["caught_stealing_2b", "strikeout", None, "single", None],
            "launch_speed": [None, 70.0, None, 99.0, 80.0],
            "hc_x": [None, None, None, 25.0, None],
            "hc_y": [None, None, None, 100.0, None],
        }
    )
    read = from_savant_frame(pitches).select("outcome", "launch_speed_mph", "spray_angle_deg")
    assert read.rows() == [("single", 99.0, -45.0), ("strikeout", None, None)]


def test_only_the_required_columns_are_needed():
    balls = pl.DataFrame({"launch_speed": [100.0], "launch_angle": [25]})
    assert from_savant_frame(balls)["launch_angle_deg"].to_list() == [25.0]
    with pytest.raises(LongballError, match="no column named hc_x"):
        from_savant_frame(balls, required=["hc_x"])


def test_a_rare_impossible_measurement_is_dropped_and_its_ball_kept():
    balls = pl.DataFrame({"events": "single", "launch_speed": [518934.0] + [90.0] * 1500})
    assert from_savant_frame(balls)["launch_speed_mph"].head(2).to_list() == [None, 90.0]


@pytest.mark.parametrize(("limit", "message"), [("MAX_ROWS", "10 rows"), ("MAX_BYTES", "larger")])
def test_a_table_past_the_limits_is_refused(clean, monkeypatch, limit, message):
    monkeypatch.setattr(sheets, limit, 10)
    with pytest.raises(LongballError, match=message):
        read_statcast(clean)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PAR1 and no more", "damaged or cut off"),
        (b"", "not a Statcast table"),
    ],
)
def test_a_file_that_is_no_table_is_refused(tmp_path, content, message):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(LongballError, match=message):
        read_statcast(tmp_path / "file")


def test_exports_of_every_width_are_read_by_name(real_data):
    exports = sorted((real_data / "statcast/exports").iterdir())
    tables = [read_statcast(path) for path in exports]
    assert [table.height for table in tables] == [2, 87, 389, 70]
    assert tables[0].select("batter_id", "pitcher_id", "outcome").row(-1) == (
        116539,
        453329,
        "single",
    )


def test_a_leaderboard_may_start_with_a_bom_and_name_its_year(history, tmp_path):
    text = '\ufeff"last_name, first_name",player_id,sprint_speed\n"Witt Jr., Bobby",677951,30.5\n'
    for name in ("speed.csv", "speed_2024.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(LongballError, match="which season"):
        import_paths(history, [tmp_path / "speed.csv"])
    import_paths(history, [tmp_path / "speed_2024.csv"])
    assert history.leaderboard("sprint_speed").rows() == [(2024, 677951, None, None, 30.5)]
    assert history.players()["name"].to_list() == ["Bobby Witt Jr."]
