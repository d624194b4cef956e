"""Leaderboards, winds and projections, and the tables that look like them."""

from datetime import date

import pytest

from longball.errors import LongballError
from longball.history.importing import add_forecast_winds, import_paths
from longball.history.winds import ForecastWind
from tests.history.made import JULY_FOURTH, Game, player, rows_of, write_csv, write_zip

TODAY = date(2026, 4, 10)
HITTER = {"Name": "Made Up", "PA": 600, "HR": 30, "BB%": 0.1, "BB": 60, "SO": 150, "ADP": 9}
IDS = {"PlayerId": "sa301", "MLBAMID": 7}


@pytest.fixture
def add(history, tmp_path):
    def add(name, *rows, **options):
        return import_paths(history, write_csv(tmp_path / name, rows), today=TODAY, **options)

    return add


def line(player_id, attempts=300, **more):
    return {"player_id": player_id, "attempts": attempts, "avg_hit_speed": 90, "barrels": 9} | more


def test_a_board_without_ev50_is_known_by_its_players_or_its_name(history, add):
    with pytest.raises(LongballError, match="could be the hitters' leaderboard or the pitchers'"):
        add("ev_2025.csv", line(player(112, 11)))
    add("pitchers_2025.csv", line(5))
    add("games.csv", *rows_of(Game(1)))
    add("ev_2025.csv", line(player(112, 1)))
    assert "despite its name" in add("hitters_2025.csv", line(player(112, 11))).notes[0]
    assert history.leaderboard("barrels")["player_id"].to_list() == [player(112, 1)]
    assert history.leaderboard("barrels_allowed")["player_id"].to_list() == [5, player(112, 11)]


@pytest.mark.parametrize(("step", "name"), [(1.6, "barrels"), (0.9, "barrels_allowed")])
def test_a_long_board_without_ev50_is_known_by_its_spread(history, add, step, name):
    add("ev_2025.csv", *(line(n, avg_hit_speed=86 + n % 5 * step) for n in range(1, 81)))
    assert history.leaderboard(name).height == 80


def test_an_earlier_or_thinner_board_takes_nothing_away(history, add):
    add("hitters_2025.csv", line(1, fbld=95.0), line(2, fbld=93.0))
    notes = add("hitters_2025.csv", line(1, attempts=100), line(2, attempts=400)).notes
    assert history.leaderboard("barrels").select("attempts", "fbld").rows() == [
        (300, 95),
        (400, 93),
    ]
    assert [note.split(": ")[1] for note in notes] == [
        "kept 1 stored line with more attempts than it has.",
        "replaced the attempts of 1 leaderboard line.",
    ]


def test_the_pitchers_board_takes_its_lines_back_from_the_hitters(history, add):
    add("hitters_2025.csv", line(1), line(2, attempts=50))
    add("ev_2025.csv", line(1, ev50=78))
    assert history.leaderboard("barrels")["player_id"].to_list() == [2]


def test_percentiles_are_not_sprint_speeds(history, add):
    ranks = {"player_id": 1, "year": 2025, "sprint_speed": 27}
    (reason,) = add("a.csv", ranks | {"xwoba": 5, "brl": 6, "exit_velocity": 7}).reasons.values()
    assert "percentile rankings" in reason
    with pytest.raises(LongballError, match="sprint_speed '88' is not from 10 to 35"):
        add("a.csv", ranks, ranks | {"player_id": 2, "sprint_speed": 88})
    assert history.leaderboard("sprint_speed").is_empty()


def test_winds_find_their_games_whichever_comes_first(history, add, tmp_path):
    def winds():
        return history.games().select("^forecast_.*$").collect().rows()

    add("wind.csv", {"retrosheet_id": "CHN202507040", "wind_mph": 7.5, "wind_from_deg": 220})
    add("games.csv", *rows_of(Game(1), Game(2, away=147, home=111)))
    assert winds() == [(7.5, 220), (None, None)]
    import_paths(history, write_zip(tmp_path / "2025eve.zip", Game(1)))
    add_forecast_winds(history, [ForecastWind("2", JULY_FOURTH, 3, 90)])
    assert winds() == [(7.5, 220), (3, 90)]
    add("wind.csv", {"game_pk": 1, "date": JULY_FOURTH, "wind_mph": 12, "wind_from_deg": 10})
    assert winds()[0] == (12, 10)
    assert history.games().collect()["wind_mph"][0] == 9


def test_projections_count_from_the_day_they_are_imported_or_dated(history, add):
    add("export.csv", HITTER | IDS, HITTER | IDS | {"Name": "Total", "MLBAMID": 14})
    assert history.projections().rows() == [(7, "batter", TODAY, 600, 30, 150, 60)]
    assert history.projections(through=date(2026, 4, 9)).is_empty()
    assert history.players()["name"].to_list() == ["Made Up"]
    add("export.csv", HITTER | IDS, as_of="2026-03-01")
    add("export 2026-03-20.csv", HITTER | IDS | {"HR": 25})
    assert not add("export.csv", HITTER | IDS | {"HR": 25}).changed
    assert history.projections().select("counts_from", "home_runs").rows() == [
        (date(2026, 3, 1), 30),
        (date(2026, 3, 20), 25),
    ]


def test_older_projections_of_pitchers_need_the_register(history, add):
    pitcher = {"Name": "Made Up", "IP": 100, "H": 90, "HR": 12, "BB": 30, "playerid": 4321}
    rookie = pitcher | {"playerid": "sa99"}
    (reason,) = add("steamer.csv", pitcher, rookie).reasons.values()
    assert "import a register that has key_fangraphs" in reason
    add("people.csv", {"key_mlbam": 7, "key_retro": "madeu001", "key_fangraphs": 4321})
    assert "left out 1 player without an MLB id" in add("steamer.csv", pitcher, rookie).notes[0]
    assert history.projections().rows() == [(7, "pitcher", TODAY, 410, 12, None, 30)]


def test_last_seasons_statistics_are_not_projections(history, add):
    (reason,) = add("FanGraphs Leaderboard.csv", {"PA": 600, "HR": 30} | IDS).reasons.values()
    assert "statistics of past games" in reason
    assert history.projections().is_empty()


@pytest.mark.parametrize(("encoding", "warned"), [("utf-8", False), ("cp1252", True)])
def test_names_that_are_lost_to_an_encoding_are_reported(history, tmp_path, encoding, warned):
    path = tmp_path / "people.csv"
    text = "key_mlbam,key_retro,name_first,name_last\n608070,ramij003,José,Ramírez\n"
    path.write_text(text, encoding)
    notes = import_paths(history, [path]).notes
    assert ['Save it as "CSV UTF-8"' in note for note in notes] == [True] * warned
