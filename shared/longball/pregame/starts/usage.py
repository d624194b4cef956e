"""How each team has used its players in its recent games."""

from typing import Final

import numpy as np

from longball.pregame.inputs.games import FinishedGames
from longball.pregame.inputs.matchups import Matchups
from longball.stats.arrays import Columns, Ints, Mask, occurrences, places_from_last, rows_of
from longball.stats.keyed import KeyedColumns, Totals, recent_games, with_new_games
from longball.stats.keys import pair, split

REVISION: Final = 1
"""Raise it when a column changes its meaning, so that stored ratings are worked out again."""
BY_PLAYER: Final = ("last_seen", "hitters_teams", "starters")
GAMES_KEPT: Final = 40
ACTIVE_WITHIN_GAMES: Final = 10
WINTER_DAYS: Final = 120
_ROTATION_SIZE: Final = 5
# A game that was finished weeks later says nothing about who is with the team now.
_STALE_AFTER_DAYS: Final = 3


def blank() -> Totals:
    return {
        "schedules": recent_games(GAMES_KEPT, "against_left", "day_game", "postseason"),
        "last_games": KeyedColumns.empty("day"),
        "lineups": recent_games(
            GAMES_KEPT, "started", "appeared", "replaced", "left_early", "homered", "caught"
        ),
        "hitters_teams": KeyedColumns.empty("team_id", "joined"),
        "starters": KeyedColumns.empty("team_id", "day"),
        "last_seen": KeyedColumns.empty("batting", "pitching"),
    }


def advance(usage: Totals, finished: FinishedGames) -> Totals:
    games, hitters = (
        rows_of(part, part["day"] - part["official_day"] <= _STALE_AFTER_DAYS)
        for part in (finished.team_games, finished.appearances)
    )
    team_ids, age = games["team_id"], places_from_last(games["team_id"])
    schedule = {
        "against_left": games["starter_left"],
        "day_game": games["day_game"] == 1,
        "postseason": ~games["regular"],
    }
    started = hitters["slot"] > 0
    roles = {
        "started": started,
        "appeared": np.ones(len(started)),
        "replaced": started & (hitters["pa"] < hitters["slot_pa"]),
        "left_early": started & (hitters["pa"] <= 2),
        "homered": hitters["home_runs"] > 0,
        "caught": hitters["catcher"] == 1,
    }
    lineups = with_new_games(
        usage["lineups"],
        occurrences(split(usage["lineups"].keys)[0], team_ids),
        pair(hitters["team_id"], hitters["batter_id"]),
        age[games["team_game"].searchsorted(hitters["team_game"])],
        roles,
    )
    played = occurrences(usage["schedules"].keys, team_ids)
    return {
        "schedules": with_new_games(usage["schedules"], played, team_ids, age, schedule),
        "last_games": usage["last_games"].updated(team_ids, {"day": games["day"]}),
        "lineups": lineups.where(lineups.column("appeared").max(axis=1) > 0),
        "hitters_teams": _with_moves(usage["hitters_teams"], hitters),
        "starters": usage["starters"].updated(
            games["own_starter_id"], {"team_id": team_ids, "day": games["day"]}
        ),
        "last_seen": usage["last_seen"]
        .updated(hitters["batter_id"], {"batting": hitters["day"]})
        .updated(finished.plays["pitcher_id"], {"pitching": finished.plays["day"]}),
    }


def _with_moves(teams: KeyedColumns, hitters: Columns) -> KeyedColumns:
    """Each hitter's team, and the day of his first game since he last played for another."""
    hitters = rows_of(hitters, np.argsort(hitters["batter_id"], kind="stable"))
    batter_ids, team_ids = hitters["batter_id"], hitters["team_id"]
    again = np.diff(batter_ids, prepend=0) == 0
    moved = team_ids != np.where(again, np.roll(team_ids, 1), teams.at(batter_ids)["team_id"])
    arrivals = {"team_id": team_ids[moved], "joined": hitters["day"][moved]}
    return teams.updated(batter_ids[moved], arrivals)


def active_hitters(usage: Totals) -> tuple[Ints, Ints]:
    """The team and id of everyone who appeared in its last ten games and nowhere else since."""
    team_ids, batter_ids = split(usage["lineups"].keys)
    recent = usage["lineups"].column("appeared")[:, :ACTIVE_WITHIN_GAMES].any(axis=1)
    active = recent & (usage["hitters_teams"].at(batter_ids)["team_id"] == team_ids)
    return team_ids[active], batter_ids[active]


def started_last_game(usage: Totals, matchups: Matchups) -> Mask:
    started = usage["lineups"].at(pair(matchups.team_id, matchups.batter_id))["started"]
    return started[:, 0] == 1


def rotation(usage: Totals, team_id: int) -> Ints:
    """The team's latest starting pitchers, the most rested first."""
    starters = usage["starters"]
    starters = starters.where((starters.column("team_id") == team_id) & (starters.keys != 0))
    return starters.keys[np.argsort(starters.column("day"), kind="stable")][-_ROTATION_SIZE:]
