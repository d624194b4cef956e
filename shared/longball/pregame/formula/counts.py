"""The counts behind the formula and the baselines: careers, seasons, ten games and 365 days."""

from typing import Final

import numpy as np

from longball.pregame.inputs.games import FinishedGames
from longball.pregame.measures.expectation import is_tracked
from longball.stats.arrays import Columns, Mask, occurrences, places_from_last, rows_of
from longball.stats.keyed import KeyedColumns, Totals, recent_games, with_new_games
from longball.stats.keys import pair, split
from longball.xwoba.barrels import is_barrel

WINDOW_DAYS: Final = 365
SEASONS_KEPT: Final = 3
REVISION: Final = 1
"""Raise it when a count changes its meaning, so that stored ratings are worked out again."""
BY_PLAYER: Final = ("careers", "last_ten", "year_hitters", "year_pitchers")

_WINDOWS: Final = ("year_hitters", "year_pitchers", "year_bullpens", "year_league", "year_starts")


def blank() -> Totals:
    by_side = ("pa_left", "pa_right", "hr_left", "hr_right")
    hitting = KeyedColumns.empty(
        "pa", "hr", "flies", "typed", "bases", "at_bats", "barrels", "tracked"
    )
    return {
        "careers": KeyedColumns.empty(*by_side, "pa_day", "pa_night", "hr_day", "hr_night"),
        "meetings": KeyedColumns.empty("pa", "hr"),
        "last_ten": recent_games(10, "pa", "hr"),
        "parks": KeyedColumns.empty(*by_side, "expected_left", "expected_right"),
        "year_hitters": hitting,
        "year_pitchers": KeyedColumns.empty(*by_side, "flies", "typed"),
        "year_bullpens": KeyedColumns.empty("pa_relief", "hr_relief"),
        "year_league": hitting,
        "year_starts": KeyedColumns.empty("starts", "homered"),
        "season_totals": KeyedColumns.empty("pa", "hr"),
    }


def advance(counts: Totals, season: int, finished: FinishedGames) -> Totals:
    games = rows_of(finished.appearances, finished.appearances["regular"])
    batter_ids, last_ten = games["batter_id"], counts["last_ten"]
    lines = {"pa": games["pa"], "hr": games["home_runs"]}
    played = occurrences(last_ten.keys, batter_ids)
    last_ten = with_new_games(last_ten, played, batter_ids, places_from_last(batter_ids), lines)
    totals = counts["season_totals"].plus(pair(batter_ids, season), lines)
    return {**extend_careers(counts, finished.plays), "last_ten": last_ten, "season_totals": totals}


def extend_careers(counts: Totals, plays: Columns) -> Totals:
    batter_ids, left, day_game = plays["batter_id"], plays["throws_left"], plays["day_game"]
    splits = {"left": left, "right": ~left, "day": day_game == 1, "night": day_game == 0}
    meetings = {"pa": np.ones(len(left)), "hr": plays["home_run"]}
    return {
        **counts,
        "careers": counts["careers"].plus(batter_ids, _by_split(plays, splits)),
        "meetings": counts["meetings"].plus(pair(batter_ids, plays["pitcher_id"]), meetings),
    }


def without_windows(counts: Totals) -> Totals:
    return {**counts, **{name: KeyedColumns.empty(*counts[name].names) for name in _WINDOWS}}


def add_to_windows(counts: Totals, finished: FinishedGames, sign: int = 1) -> Totals:
    """Games enter the 365 days with a sign of 1, and leave with -1."""
    plays, games = finished.plays, finished.appearances
    started = (games["slot"] > 0) & games["regular"]
    starts = {"starts": started, "homered": started & (games["home_runs"] > 0)}
    left, relief = plays["bats_left"], plays["pitcher_id"] != plays["starter_id"]
    flies = {"flies": plays["fly_ball"] | plays["popup"], "typed": plays["typed"]}
    hitting = flies | {
        "pa": np.ones(len(left)),
        "hr": plays["home_run"],
        "bases": plays["bases"],
        "at_bats": ~(plays["free_pass"] | plays["sacrifice"]),
        "barrels": is_barrel(plays["launch_speed_mph"], plays["launch_angle_deg"]),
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


def close_season(counts: Totals, season: int, finished: FinishedGames) -> Totals:
    """Adds each park's home runs, and what its home team's road games would have led to."""
    plays = finished.plays
    host = np.where(plays["at_home"], plays["team_id"], plays["opponent_id"])
    visitor = np.where(plays["at_home"], plays["opponent_id"], plays["team_id"])
    sides = _sides(plays["bats_left"])
    here = dict(_by_split(plays, sides))
    road = KeyedColumns.empty(*here).plus(visitor, here).at(host)
    for side, batted in sides.items():
        here[f"expected_{side}"] = batted * road[f"hr_{side}"] / np.maximum(road[f"pa_{side}"], 1)
    parks = counts["parks"].plus(pair(plays["venue_id"], season), here)
    by_season = {"parks": parks, "season_totals": counts["season_totals"]}
    return dict(counts) | {
        name: kept.where(split(kept.keys)[1] > season - SEASONS_KEPT)
        for name, kept in by_season.items()
    }


def _sides(left: Mask) -> dict[str, Mask]:
    return {"left": left, "right": ~left}


def _by_split(plays: Columns, splits: dict[str, Mask]) -> Columns:
    home_runs = {f"hr_{name}": chosen & plays["home_run"] for name, chosen in splits.items()}
    return {f"pa_{name}": chosen for name, chosen in splits.items()} | home_runs
