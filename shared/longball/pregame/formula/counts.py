"""The counts behind the formula and the baselines: careers, seasons, ten games and 365 days."""

from typing import Final

import numpy as np

from longball.pregame.contact import is_barrel, is_tracked
from longball.pregame.records import Records, rows_of
from longball.pregame.table import (
    Columns,
    Mask,
    Table,
    Tables,
    occurrences,
    pair,
    places_from_last,
    split,
)

WINDOW_DAYS: Final = 365
SEASONS_KEPT: Final = 3
GAME_BITS: Final = 4  # a register then holds ten games

_WINDOWS: Final = ("year_hitters", "year_pitchers", "year_bullpens", "year_league", "year_starts")


def blank() -> Tables:
    by_side = ("pa_left", "pa_right", "hr_left", "hr_right")
    hitting = Table.empty("pa", "hr", "flies", "typed", "bases", "at_bats", "barrels", "tracked")
    return {
        "careers": Table.empty(*by_side, "pa_day", "pa_night", "hr_day", "hr_night"),
        "meetings": Table.empty("pa", "hr"),
        "last_ten": Table.empty("pa", "hr"),
        "parks": Table.empty(*by_side, "expected_left", "expected_right"),
        "year_hitters": hitting,
        "year_pitchers": Table.empty(*by_side, "flies", "typed"),
        "year_bullpens": Table.empty("pa_relief", "hr_relief"),
        "year_league": hitting,
        "year_starts": Table.empty("starts", "homered"),
        "season_totals": Table.empty("pa", "hr"),
    }


def advance(counts: Tables, season: int, records: Records) -> Tables:
    games = rows_of(records.appearances, records.appearances["regular"])
    batter_ids, last_ten = games["batter_id"], counts["last_ten"]
    lines = {"pa": games["pa"], "hr": games["home_runs"]}
    last_ten = last_ten.pushed(
        batter_ids,
        places_from_last(batter_ids),
        lines,
        passed=occurrences(last_ten.keys, batter_ids),
        bits=GAME_BITS,
    )
    totals = counts["season_totals"].plus(pair(batter_ids, season), lines)
    return {**extend_careers(counts, records.plays), "last_ten": last_ten, "season_totals": totals}


def extend_careers(counts: Tables, plays: Columns) -> Tables:
    batter_ids, left, day_game = plays["batter_id"], plays["throws_left"], plays["day_game"]
    splits = {"left": left, "right": ~left, "day": day_game == 1, "night": day_game == 0}
    meetings = {"pa": np.ones(len(left)), "hr": plays["home_run"]}
    return {
        **counts,
        "careers": counts["careers"].plus(batter_ids, _by_split(plays, splits)),
        "meetings": counts["meetings"].plus(pair(batter_ids, plays["pitcher_id"]), meetings),
    }


def without_windows(counts: Tables) -> Tables:
    return {**counts, **{name: Table.empty(*counts[name].names) for name in _WINDOWS}}


def add_to_windows(counts: Tables, records: Records, sign: int = 1) -> Tables:
    """Games enter the 365 days with a sign of 1, and leave with -1."""
    plays, games = records.plays, records.appearances
    started = (games["slot"] > 0) & games["regular"]
    starts = {"starts": started, "homered": started & (games["home_runs"] > 0)}
    left, relief = plays["bats_left"], plays["pitcher_id"] != plays["starter_id"]
    flies = {"flies": plays["fly_ball"] | plays["popup"], "typed": plays["typed"]}
    hitting = flies | {
        "pa": np.ones(len(left)),
        "hr": plays["home_run"],
        "bases": plays["bases"],
        "at_bats": ~(plays["free_pass"] | plays["sacrifice"]),
        "barrels": is_barrel(plays),
        "tracked": is_tracked(plays),
    }
    additions = {
        "year_hitters": (plays["batter_id"], hitting),
        "year_pitchers": (plays["pitcher_id"], {**flies, **_by_split(plays, _sides(left))}),
        "year_bullpens": (plays["opponent_id"], _by_split(plays, {"relief": relief})),
        "year_league": (np.zeros(len(left), np.int64), hitting),
        "year_starts": (np.zeros(len(started), np.int64), starts),
    }
    return dict(counts) | {
        name: counts[name].scaled(sign).plus(keys, columns).scaled(sign)
        for name, (keys, columns) in additions.items()
    }


def close_season(counts: Tables, season: int, records: Records) -> Tables:
    """Adds each park's home runs, and what its home team's road games would have led to."""
    plays = records.plays
    host = np.where(plays["at_home"], plays["team_id"], plays["opponent_id"])
    visitor = np.where(plays["at_home"], plays["opponent_id"], plays["team_id"])
    sides = _sides(plays["bats_left"])
    here = dict(_by_split(plays, sides))
    road = Table.empty(*here).plus(visitor, here).at(host)
    for side, batted in sides.items():
        here[f"expected_{side}"] = batted * road[f"hr_{side}"] / np.maximum(road[f"pa_{side}"], 1)
    parks = counts["parks"].plus(pair(plays["venue_id"], season), here)
    by_season = {"parks": parks, "season_totals": counts["season_totals"]}
    return dict(counts) | {
        name: table.where(split(table.keys)[1] > season - SEASONS_KEPT)
        for name, table in by_season.items()
    }


def _sides(left: Mask) -> dict[str, Mask]:
    return {"left": left, "right": ~left}


def _by_split(plays: Columns, splits: dict[str, Mask]) -> Columns:
    home_runs = {f"hr_{name}": chosen & plays["home_run"] for name, chosen in splits.items()}
    return {f"pa_{name}": chosen for name, chosen in splits.items()} | home_runs
