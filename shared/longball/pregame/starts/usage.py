"""How each team has used its players in its recent games."""

from typing import Final

import numpy as np

from longball.pregame.matchups import Matchups
from longball.pregame.records import Records, rows_of
from longball.pregame.table import (
    REGISTER_BITS,
    Ids,
    Mask,
    Table,
    Tables,
    occurrences,
    pair,
    places_from_last,
    split,
    unpack,
)

ACTIVE_WITHIN_GAMES: Final = 10
_ROTATION_SIZE: Final = 5
# A game that was finished weeks later says nothing about who is with the team now.
_STALE_AFTER_DAYS: Final = 3


def blank() -> Tables:
    return {
        "schedules": Table.empty("against_left", "day_game"),
        "last_games": Table.empty("day"),
        "lineups": Table.empty(
            "started", "appeared", "replaced", "left_early", "homered", "caught"
        ),
        "hitters_teams": Table.empty("team_id"),
        "starters": Table.empty("team_id", "day"),
        "last_seen": Table.empty("batting", "pitching"),
    }


def advance(usage: Tables, records: Records) -> Tables:
    games, hitters = (
        rows_of(part, part["day"] - part["official_day"] <= _STALE_AFTER_DAYS)
        for part in (records.team_games, records.appearances)
    )
    team_ids, age = games["team_id"], places_from_last(games["team_id"])
    schedule = {
        "against_left": games["starter_left"],
        "day_game": games["day_game"] == 1,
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
    registers = usage["lineups"].pushed(
        pair(hitters["team_id"], hitters["batter_id"]),
        age[games["team_game"].searchsorted(hitters["team_game"])],
        roles,
        passed=occurrences(split(usage["lineups"].keys)[0], team_ids),
    )
    passed = occurrences(usage["schedules"].keys, team_ids)
    return {
        "schedules": usage["schedules"].pushed(team_ids, age, schedule, passed),
        "last_games": usage["last_games"].updated(team_ids, {"day": games["day"]}),
        "lineups": registers.where(registers.column("appeared") > 0),
        "hitters_teams": usage["hitters_teams"].updated(
            hitters["batter_id"], {"team_id": hitters["team_id"]}
        ),
        "starters": usage["starters"].updated(
            games["own_starter_id"], {"team_id": team_ids, "day": games["day"]}
        ),
        "last_seen": usage["last_seen"]
        .updated(hitters["batter_id"], {"batting": hitters["day"]})
        .updated(records.plays["pitcher_id"], {"pitching": records.plays["day"]}),
    }


def active_hitters(usage: Tables) -> tuple[Ids, Ids]:
    """The team and id of everyone who appeared in its last ten games and nowhere else since."""
    team_ids, batter_ids = split(usage["lineups"].keys)
    recent = usage["lineups"].column("appeared") >= 2.0 ** (REGISTER_BITS - ACTIVE_WITHIN_GAMES)
    active = recent & (usage["hitters_teams"].at(batter_ids)["team_id"] == team_ids)
    return team_ids[active], batter_ids[active]


def started_last_game(usage: Tables, matchups: Matchups) -> Mask:
    started = usage["lineups"].at(pair(matchups.team_id, matchups.batter_id))["started"]
    return unpack(started)[:, 0] == 1


def rotation(usage: Tables, team_id: int) -> Ids:
    """The team's latest starting pitchers, the most rested first."""
    starters = usage["starters"]
    starters = starters.where((starters.column("team_id") == team_id) & (starters.keys != 0))
    return starters.keys[np.argsort(starters.column("day"), kind="stable")][-_ROTATION_SIZE:]
