import random
import zipfile
from datetime import UTC, date, datetime

import polars as pl
import pytest

from longball.errors import LongballError
from longball.history.importing import import_paths
from longball.history.retrosheet import files
from longball.history.retrosheet.plays import read_play
from longball.history.retrosheet.records import stand_in_id
from longball.history.retrosheet.season import read_season
from tests.history.made import Game, write_zip

LINES = Game(1).event_lines()
FIRST_PLAY = next(place for place, line in enumerate(LINES) if line.startswith("play"))


def read(lines, roster="", end="\n"):
    return read_season({"a.EVN": end.join(lines).encode(), "a.ROS": roster.encode()})[0]


def edited(*changes):
    text = "\n".join(LINES)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    return text.split("\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S9/L9LS.2XH(92);1-3", ("single", "line_drive", 1, 0, 3, 5)),
        ("HR/F8XD.3-H;1-H", ("home_run", "fly_ball", 0, 3, 5, 0)),
        ("64(1)3/GDP/G6", ("out", "ground_ball", 2, 0, 1, 0)),
        ("54(1)/FO/G5", ("out", "ground_ball", 1, 0, 1, 1)),
        ("8(B)84(2)/LDP", ("out", "line_drive", 2, 0, 2, 0)),
        ("9/SF/F9.3-H", ("sac_fly", "fly_ball", 1, 1, 4, 0)),
        ("3/FL", ("out", None, 1, 0, 0, 0)),
        ("K+WP.B-1", ("strikeout", None, 0, 0, 0, 1)),
        ("K+CS2(26)/DP", ("strikeout", None, 2, 0, 1, 0)),
        ("D7.1XH(7E2)(UR)", ("double", None, 0, 1, 1, 2)),
        ("D7.1XH(E7/TH)(62)", ("double", None, 1, 0, 1, 2)),
        ("PO1(E1/TH).1-3", (None, None, 0, 0, 1, 4)),
        ("SBH;SB2", (None, None, 0, 1, 5, 2)),
        ("HP", ("hit_by_pitch", None, 0, 0, 0, 1)),
        ("SB1", None),
        ("S9.4-5", None),
        ("", None),
    ],
)
def test_a_play_gives_its_outcome_flight_outs_runs_and_bases(text, expected):
    assert read_play(text) == expected


def test_a_game_has_its_park_weather_start_and_score():
    game = read(LINES).games.row(0, named=True)
    expected = {
        "game_id": "CHN202507040",
        "venue_id": 17,
        "starts_at": datetime(2025, 7, 4, 18, 20, tzinfo=UTC),
        "temperature_f": 81,
        "wind_direction": "out_to_left",
        "roof": "open",
        "away_score": 1,
        "home_score": 0,
    }
    assert {name: game[name] for name in expected} == expected


def test_unknown_weather_is_null_and_a_dome_sky_is_a_closed_roof():
    changes = ("temp,81", "temp,0"), ("speed,9", "speed,-1"), ("CHI11", "SEA03\ninfo,sky,dome")
    games = read(edited(*changes)).games
    assert games.select("temperature_f", "wind_mph", "roof").row(0) == (None, None, "closed")


@pytest.mark.parametrize(
    ("comment", "finished_on"),
    [
        ("Suspend=20250826,CHI11,0,0,7", date(2025, 8, 26)),
        ("suspended,20250705,CHI11,rain", date(2025, 7, 5)),
        ("suspended,20200814,CHI11,rain", date(2025, 7, 4)),
        ("he was suspended for 20250826 reasons", date(2025, 7, 4)),
    ],
)
def test_a_suspended_game_has_the_date_it_finished(comment, finished_on):
    assert read([*LINES, f'com,"{comment}"']).games["finished_on"].item() == finished_on


def test_a_two_way_player_bats_as_the_designated_hitter():
    two_way = edited(("start,chnxx011", "start,chnxx009"))
    two_way.insert(FIRST_PLAY + 30, 'sub,chnxx012,"Re Liever",1,0,1')
    tables = read(two_way)
    him = stand_in_id("chnxx009")
    assert tables.games["home_starter_id"].item() == him
    assert tables.lineups.filter(side="home", slot=9).select("batter_id", "position").rows() == [
        (him, "DH")
    ]
    his_turns = tables.plate_appearances.filter(batter_id=him)
    assert his_turns["pitcher_batting"].to_list() == [False] * 3
    assert tables.plate_appearances.filter(outcome="home_run")["pitcher_id"].to_list() == [him]
    assert "home_run" not in his_turns["outcome"]


def test_a_switch_hitter_bats_opposite_the_pitcher_unless_noted():
    roster = "slnxx001,Up,Made,B,R,SLN,C\nchnxx011,Up,Made,L,L,CHN,P"
    lines = [*LINES[:FIRST_PLAY], "badj,slnxx001,L", *LINES[FIRST_PLAY:]]
    turns = read(lines, roster).plate_appearances.filter(batter_id=stand_in_id("slnxx001"))
    assert turns["bats"].to_list() == ["L", "R", "R", "R"]


def test_a_placed_runner_scores_and_steals_count_toward_the_inning():
    steal = "radj,slnxx009,2\nplay,1,0,slnxx001,00,,SB3\nplay,1,0,slnxx001"
    turns = read(edited(("play,1,0,slnxx001", steal), ("HR/F7", "HR/F7.3-H"))).plate_appearances
    columns = ("outs_before", "bases_before", "bases_after", "runs", "runs_rest_of_inning")
    assert turns.head(3).select(columns).rows() == [
        (0, 4, 4, 0, 2),
        (1, 4, 0, 2, 2),
        (1, 0, 0, 0, 0),
    ]


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n", " \n\n"])
def test_line_ends_do_not_matter(end):
    assert read(LINES, end=end).plate_appearances.equals(read(LINES).plate_appearances)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (edited(("HR/F7", "HOMER")), f"line {FIRST_PLAY + 2}: .*HOMER.* is not a play"),
        (edited(("HR/F7", "HR/F7.2-H")), "moves a runner from an empty base"),
        (edited(("HR/F7", "K")), "makes a fourth out"),
        (edited(("63/G6", "W")), "before the third out"),
        (edited(("2025/07/04", "2025/13/04")), "valid date"),
        (edited(("start,slnxx001", "start,Bob")), "no valid player id"),
        (edited(("start,slnxx002", "start,slnxx001")), "nine batters"),
        (LINES[:-20], "is the file cut off"),
        (LINES[1:], "before any game's id"),
        (["<html>"], "line 1: '<html>' is not a record"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(lines, message):
    with pytest.raises(LongballError, match=message):
        read(lines)


def test_unzipped_files_read_as_the_zip_does(history, tmp_path):
    archive = write_zip(tmp_path / "2025eve.zip", Game(1))
    import_paths(history, [archive])
    zipfile.ZipFile(archive).extractall(tmp_path / "loose")
    again = import_paths(history, [tmp_path / "loose"])
    assert (len(again.read), again.changed) == (1, False)


@pytest.mark.parametrize(
    ("content", "method", "message"),
    [
        (lambda: b" " * (files.MAX_SEASON_BYTES + 1), zipfile.ZIP_DEFLATED, "more than 48 MiB"),
        (lambda: b"\n" * (files.MAX_SEASON_LINES + 1), zipfile.ZIP_DEFLATED, "1,500,000 lines"),
        (lambda: b"id,x", zipfile.ZIP_BZIP2, "Unzip it first"),
    ],
)
def test_a_zip_past_the_limits_is_refused(history, tmp_path, content, method, message):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", method, compresslevel=1) as archive:
        archive.writestr("2025CHN.EVN", content())
    with pytest.raises(LongballError, match=message):
        import_paths(history, [tmp_path / "big.zip"])


def test_a_zip_that_understates_its_size_is_refused(history, tmp_path):
    with zipfile.ZipFile(tmp_path / "liar.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("2025CHN.EVN", b" " * 2**22)
        archive.infolist()[0].file_size = 100
    with pytest.raises(LongballError, match="damaged"):
        import_paths(history, [tmp_path / "liar.zip"])


def test_fuzzed_zips_are_read_or_refused(tmp_path):
    chance, whole = random.Random(1), write_zip(tmp_path / "a.zip", Game(1)).read_bytes()
    refused = 0
    for _ in range(500):
        damaged = bytearray(whole)
        damaged[chance.choice([*range(50), *range(-90, 0)])] = chance.randrange(256)
        (tmp_path / "a.zip").write_bytes(damaged)
        try:
            list(files.seasons_in_zip(tmp_path / "a.zip"))
        except LongballError:
            refused += 1
    assert refused > 100


def mutated(chance):
    lines = [*LINES, "radj,slnxx001,2", "badj,slnxx001,L", 'sub,chnxx012,"A, B",1,0,1']
    odd = [
        "",
        "0",
        "1",
        "-1",
        "999",
        "9" * 30,
        "²",
        "é",
        "\0",
        '"',
        "NP",
        "K+K",
        "S.B-H;B-H",
        "(",
        "id",
    ]
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(lines))
        cells = lines[place].split(",")
        match chance.randrange(6):
            case 0:
                del lines[place]
            case 1:
                lines.insert(place, chance.choice(lines))
            case 2:
                lines[place] = lines[place][: chance.randrange(len(lines[place]) + 1)]
            case 3:
                lines = lines[: place + 3]
            case _:
                cells[chance.randrange(len(cells))] = chance.choice(odd)
                lines[place] = ",".join(cells)
    return lines


def test_fuzzed_event_files_are_read_soundly_or_refused():
    chance, accepted = random.Random(1), 0
    for _ in range(150):
        try:
            tables = read(mutated(chance))
        except LongballError:
            continue
        accepted += 1
        assert tables.lineups.height == 18 * tables.games.height
        sound = pl.col("outs_after").is_between("outs_before", 3) & pl.col("bases_before").lt(8)
        assert tables.plate_appearances.select(sound.all(ignore_nulls=False)).item()
    assert 10 < accepted < 140
