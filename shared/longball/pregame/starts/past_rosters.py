"""Who was on each roster in a past season, estimated from who appeared. The history has no rosters.

A hitter is taken to have stayed on the roster between two appearances at most ten days apart,
since a stay on the injured list or in the minors is longer. Each stint is then lengthened at both
ends by as many games as he sat out just inside that end. Without that he would play in every
stint's first and last game by construction. Whether he started is never consulted.
"""

from typing import Final

import numpy as np

from longball.pregame.inputs.games import FinishedGames
from longball.stats.arrays import Ints, rows_of
from longball.stats.keys import pair

_LONGEST_GAP_DAYS: Final = 10


def past_rosters(season: FinishedGames) -> tuple[Ints, Ints]:
    """The `team_game` and `batter_id` of everyone on a regular-season roster, in that order."""
    games = rows_of(season.team_games, season.team_games["regular"])
    by_team = np.argsort(games["team_id"], kind="stable")
    team_ids, team_games = games["team_id"][by_team], games["team_game"][by_team]
    place = np.zeros(len(season.team_games["day"]), np.int64)
    place[team_games] = np.arange(len(team_games))

    seen = rows_of(season.appearances, season.appearances["regular"])
    player = pair(seen["team_id"], seen["batter_id"])
    order = np.lexsort((seen["team_game"], player))
    seen, player = rows_of(seen, order), player[order]
    game = place[seen["team_game"]]

    stays = (np.diff(player) == 0) & (np.diff(seen["day"]) <= _LONGEST_GAP_DAYS)
    sat_out = np.where(stays, np.diff(game) - 1, 0)
    sat_before, sat_after = np.append(0, sat_out), np.append(sat_out, 0)
    arrives, leaves = np.append(True, ~stays), np.append(~stays, True)
    team_id = seen["team_id"][arrives]
    first = np.maximum((game - sat_after)[arrives], team_ids.searchsorted(team_id))
    end = np.minimum((game + sat_before + 1)[leaves], team_ids.searchsorted(team_id, "right"))

    length = end - first
    places = np.repeat(end - length.cumsum(), length) + np.arange(length.sum())
    listed = np.unique([team_games[places], np.repeat(seen["batter_id"][arrives], length)], axis=1)
    return listed[0], listed[1]
