import random
from datetime import UTC, date, datetime
from functools import partial

import polars as pl

from longball.history.importing import add_completed_games, import_paths, record_schedule
from longball.history.schedules import ScheduledGame
from longball.history.store import History
from tests.history.made import (
    JULY_FOURTH,
    Game,
    player,
    rows_of,
    write_csv,
    write_register,
    write_zip,
)

# The first game has the higher gamePk, as it sometimes does.
OPENER, NIGHTCAP = Game(9, number=1, home_runs=(2,)), Game(8, number=2, home_runs=(5, 21))


def home_runs(history):
    rows = history.plate_appearances().filter(outcome="home_run")
    return rows.select("game_id", "at_bat_number", "launch_speed_mph").collect().rows()


def test_the_order_of_sources_does_not_matter_and_repeats_change_nothing(tmp_path):
    games = OPENER, NIGHTCAP
    files = [
        write_zip(tmp_path / "2025eve.zip", *games),
        write_register(tmp_path / "people.csv", *games),
        write_csv(tmp_path / "table.csv", rows_of(*games)),
        write_csv(tmp_path / "export.csv", [row | {"plate_x": 0.5} for row in rows_of(OPENER)]),
        write_csv(tmp_path / "some.csv", [row | {"plate_x": 1.5} for row in rows_of(*games)[::7]]),
    ]
    listed = [ScheduledGame(name, JULY_FOURTH, day_night="day") for name in ("8", "9")]
    steps = [
        *(partial(import_paths, paths=[path]) for path in files),
        partial(add_completed_games, events=[NIGHTCAP.completed()]),
        partial(record_schedule, schedule={JULY_FOURTH: listed}),
    ]
    orders = [steps, steps[::-1], *(random.Random(seed).sample(steps, 7) for seed in range(3))]
    manifests = set()
    for number, order in enumerate(orders):
        history = History(tmp_path / str(number))
        for step in order:
            step(history)
        manifests.add((history.root / "manifest.json").read_text())
    for step in steps:
        step(history)
        manifests.add((history.root / "manifest.json").read_text())
    assert len(manifests) == 1

    assert home_runs(history) == [("9", 2, 62.5), ("8", 5, 65.5), ("8", 21, 81.5)]
    facts = history.games().select("retrosheet_id", "temperature_f", "day_night", "venue_assumed")
    assert facts.collect().rows() == [(f"CHN20250704{n}", 81, "day", False) for n in (1, 2)]
    first = history.plate_appearances().filter(at_bat_number=1).collect()
    assert first.select("outs_after", "plate_x_ft", "distance_ft").rows() == [
        (1, 0.5, None),
        (1, None, 200),
    ]
    assert history.lineups().collect().height == 36
    assert history.complete_dates() == {JULY_FOURTH}


def test_players_have_stand_ins_until_the_register_comes(history, tmp_path):
    import_paths(history, [write_zip(tmp_path / "2025eve.zip", OPENER)])
    assert (history.players()["player_id"] < 0).sum() == 20
    import_paths(history, [write_register(tmp_path / "people.csv", OPENER)])
    leadoff = history.lineups().collect()["batter_id"][0]
    assert leadoff == player(138, 1)
    assert history.players().filter(player_id=leadoff)["name"].item() == f"José Número {leadoff}"
    assert history.players().height == 20


def test_without_a_register_statcast_supplies_the_ids(history, add_rows, tmp_path):
    import_paths(history, [write_zip(tmp_path / "2025eve.zip", OPENER, NIGHTCAP)])
    add_rows(rows_of(OPENER, NIGHTCAP))
    assert home_runs(history) == [("9", 2, 62.5), ("8", 5, 65.5), ("8", 21, 81.5)]
    assert history.players().filter(player_id=player(138, 1))["name"].item() == "Made Up"
    assert history.players()["player_id"].min() > 0


def test_one_at_bat_finds_its_half_of_a_doubleheader(history, add_rows, tmp_path):
    games = OPENER, NIGHTCAP
    import_paths(
        history, [write_zip(tmp_path / "a.zip", *games), write_register(tmp_path / "b.csv", *games)]
    )
    add_rows(rows_of(NIGHTCAP)[4:5])
    assert home_runs(history) == [("CHN202507041", 2, None), ("8", 5, 65.5), ("8", 21, None)]


def test_statcast_alone_gives_starters_orders_innings_and_an_assumed_park(history, add_rows):
    add_rows([row | {"player_name": f"Hitter, No{row['batter']}"} for row in rows_of(OPENER)])
    columns = ("venue_id", "venue_assumed", "home_starter_id", "game_number", "temperature_f")
    assert history.games().select(columns).collect().rows() == [
        (17, True, player(112, 12), 1, None)
    ]
    order = history.lineups().filter(team_id=112).collect()["batter_id"]
    assert order.to_list() == [player(112, slot) for slot in range(1, 10)]
    assert history.plate_appearances().collect()["inning"].gather([0, 7, -1]).to_list() == [1, 2, 9]
    people = history.players().select("player_id", "name", "bats", "throws")
    assert people.row(0) == (player(112, 1), "No9011201 Hitter", "L", None)
    assert people.row(9) == (player(112, 12), None, None, "R")


def test_a_schedule_corrects_the_assumed_park(history, add_rows):
    add_rows(rows_of(OPENER))
    in_seoul = ScheduledGame("9", JULY_FOURTH, venue_id=5150)
    record_schedule(history, {date(2025, 7, 6): [in_seoul]})
    facts = history.games().select("venue_id", "venue_assumed", "roof", "date", "finished_on")
    assert facts.collect().rows() == [(5150, False, "closed", JULY_FOURTH, date(2025, 7, 6))]


def test_a_partial_export_never_replaces_a_whole_game(history, add_rows):
    rows = rows_of(OPENER)
    add_rows(rows)
    before = history.fingerprint(2025)
    for part in (rows[:40], rows[20:], rows[1:2], rows[:10] + rows[11:]):
        add_rows([row | {"launch_speed": 50.0} for row in part])
    assert history.fingerprint(2025) == before
    add_rows([rows[1] | {"launch_speed": 50.0, "plate_x": 0.1}])
    homer = history.plate_appearances().filter(outcome="home_run").collect()
    assert homer.select("launch_speed_mph", "plate_x_ft").rows() == [(62.5, 0.1)]


def test_partial_exports_add_up_to_a_whole_game(history, add_rows):
    rows = rows_of(OPENER)
    add_rows([row for row in rows if row["inning_topbot"] == "Top"])
    assert history.games().select("whole", "home_starter_id").collect().rows() == [(False, None)]
    assert history.lineups().collect().is_empty()
    add_rows([row for row in rows if row["inning_topbot"] == "Bot"])
    assert history.games().collect()["whole"].to_list() == [True]


def test_a_later_whole_copy_corrects_only_its_own_season(history, add_rows):
    add_rows(rows_of(OPENER, Game(7, date(2024, 7, 4))))
    before = history.fingerprint(2024), history.fingerprint(2025)
    add_rows([row | {"launch_speed": row["launch_speed"] and 101.0} for row in rows_of(OPENER)])
    assert home_runs(history) == [("7", 2, 62.5), ("9", 2, 101.0)]
    assert history.fingerprint(2024) == before[0]
    assert history.fingerprint(2025) != before[1]


def test_the_last_observed_record_of_a_game_wins(history):
    later = OPENER.completed(observed_at=datetime(2025, 7, 6, tzinfo=UTC), temperature_f=70)
    add_completed_games(history, [later])
    add_completed_games(history, [OPENER.completed(temperature_f=90)])
    assert history.games().collect()["temperature_f"].to_list() == [70]


def test_games_count_by_their_type_not_their_date(history, add_rows):
    day = date(2024, 3, 20)
    spring = [row | {"game_type": "S", "away_team": "MEX"} for row in rows_of(Game(1, day))]
    add_rows(spring + rows_of(Game(745444, day)))
    assert history.games().collect()["game_id"].to_list() == ["745444"]


def test_balls_without_ids_are_kept_apart_and_once(history, add_rows):
    columns = ("game_date", "events", "launch_speed", "launch_angle")
    balls = pl.DataFrame(rows_of(OPENER)).select(columns).to_dicts()
    for rows in (balls, balls[:5], balls):
        add_rows(rows)
    assert (history.launch_only().collect().height, history.seasons()) == (42, [])
