"""However a table's columns are renamed, dropped, added to or swapped, nothing false gets in."""

import random
from datetime import date

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.history.aliases import ALIASES
from longball.history.importing import import_paths
from longball.history.store import History
from tests.history.made import Game

_CHANCE = random.Random(0)
BALLS = pl.DataFrame(
    row | {"hc_x": _CHANCE.uniform(60, 190), "hc_y": _CHANCE.uniform(40, 120), "game_year": 2024}
    for row in Game(777001, date(2024, 10, 8)).at_bats()
).with_columns(game_type=pl.lit("D"))
PEOPLE = {"last_name, first_name": ["Up, Made", "Other, An"], "player_id": [990001, 990002]}
BARRELS = PEOPLE | {"year": 2025, "attempts": [420, 380], "avg_hit_speed": [94.5, 88.2]}
PROJECTED = {"Name": ["Made Up", "An Other"], "HR": [30.5, 8.1], "MLBAMID": [990001, 990002]}
TABLES = {
    "games": BALLS,
    "balls": BALLS.select("game_date", "events", "launch_speed", "launch_angle"),
    "hitters": BARRELS | {"ev50": [106.0, 99.0], "barrels": [95, 24]},
    "pitchers": BARRELS | {"ev50": [77.0, 79.0], "barrels": [4, 40]},
    "sprint": PEOPLE | {"year": 2025, "hp_to_1b": [4.1, 4.6], "sprint_speed": [30.2, 25.9]},
    "register": {"key_mlbam": [990001], "key_retro": "madeu001", "key_bbref": "upma01"}
    | {
        "name_first": "Made",
        "name_last": "Up",
        "birth_year": 1990,
        "birth_month": 5,
        "birth_day": 17,
    },
    "winds": {"retrosheet_id": ["CHN202410080"], "wind_mph": 7.5, "wind_from_deg": 220.0},
    "projected hitters": PROJECTED | {"PA": [600, 250], "SO": [150, 40], "BB": [60, 20]},
    "projected pitchers": PROJECTED | {"TBF": [800, 250], "SO": [190, 70], "BB": [50, 30]},
}
STRANGERS = ["", "notes", "id", "type", "pa", "player_id", "date", "spray_angle", "exit_velocity"]
# Headings whose swap the figures give away. Nothing could show that of home and away, say.
MISLABELLED = [
    *(("launch_speed", "launch_angle"), ("hc_x", "hc_y"), ("batter", "pitcher")),
    *(("game_pk", "at_bat_number"), ("game_date", "game_year"), ("events", "stand")),
    *(("attempts", "barrels"), ("year", "player_id"), ("hp_to_1b", "sprint_speed")),
    *(("key_mlbam", "key_retro"), ("birth_year", "birth_day"), ("wind_mph", "wind_from_deg")),
    *(("PA", "HR"), ("TBF", "HR"), ("HR", "MLBAMID")),
]


@st.composite
def changed(draw, table):
    for _ in range(draw(st.integers(1, 3))):
        name = draw(st.sampled_from(table.columns))
        spellings = [name.upper(), name.replace("_", " "), f"my {name}", *ALIASES.get(name, ())]
        pairs = [pair for pair in MISLABELLED if {*pair} <= {*table.columns}]
        match draw(st.sampled_from(["rename", "drop", "add", "move", "swap"])):
            case "rename" if (new := draw(st.sampled_from(spellings))) not in table:
                table = table.rename({name: new})
            case "drop" if table.width > 1:
                table = table.drop(name)
            case "add" if (new := draw(st.sampled_from(STRANGERS))) not in table:
                table = table.select(pl.lit("x").alias(new), pl.all())
            case "move":
                table = table.select(draw(st.permutations(table.columns)))
            case "swap" if pairs:
                one, other = draw(st.sampled_from(pairs))
                table = table.rename({one: other, other: one})
    return table


def facts(history):
    """Every cell that the history knows, with the table and the row that it is in."""
    plays, balls = history.plate_appearances().collect(), history.launch_only().collect()
    launch = ["date", "launch_speed_mph"]
    keyed = {
        "games": (history.games().collect(), ["game_id"]),
        "lineups": (history.lineups().collect(), ["side", "slot"]),
        "plays": (plays, ["at_bat_number"]),
        "balls": (pl.concat([plays.select(balls.columns), balls]).drop_nulls(launch), launch),
        "players": (history.players().drop("name"), ["player_id"]),
        "projections": (history.projections(), ["player_id", "role"]),
        **{
            name: (history.leaderboard(name), ["player_id", "season"])
            for name in ("barrels", "barrels_allowed", "sprint_speed")
        },
    }
    return {
        (name, *(row[part] for part in key), column, cell)
        for name, (table, key) in keyed.items()
        for row in table.iter_rows(named=True)
        for column, cell in row.items()
        if cell is not None
    }


@pytest.mark.parametrize("kind", TABLES)
def test_the_outcome_is_the_truth_a_part_of_it_or_a_message(tmp_path_factory, kind):
    def imported(table):
        folder = tmp_path_factory.mktemp("table")
        history = History(folder / "history")
        if kind == "winds":
            BALLS.write_csv(folder / "games.csv")
        table.write_csv(folder / "table.csv")
        files = sorted(folder.iterdir())
        return import_paths(history, files, skip_faulty=True), facts(history), files[-1]

    clean = pl.DataFrame(TABLES[kind])
    summary, truth, path = imported(clean)
    assert path in summary.read
    assert truth

    @settings(max_examples=30 if kind == "games" else 12)
    @given(changed(clean))
    def check(table):
        summary, found, path = imported(table)
        assert found <= truth
        if path in summary.read:
            assert found
        else:
            assert path in summary.passed_over or "table.csv" in summary.faults[path]

    check()
