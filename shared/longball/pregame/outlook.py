"""All of a game's forecast that the weather leaves alone. This is the costly step."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, starmap
from typing import Final, NamedTuple

import numpy as np

from longball.events.facts import GameFacts
from longball.pregame.fitted.evidence import pitcher_batting
from longball.pregame.fitted.totals import SideOutlook, side_outlooks
from longball.pregame.forecast import Outlook
from longball.pregame.forecasters import FORECASTERS
from longball.pregame.inputs.facts import BattingSide, matchups_of, sides_of, stated_hand
from longball.pregame.inputs.matchups import UNNAMED, Lineups, Matchups
from longball.pregame.measures.climate import Climate
from longball.pregame.ratings import Ratings
from longball.pregame.starts.lineups import Hitter, hitters_of, lineups_of, may_have_left
from longball.stats.arrays import Mask

MULTIPLIER_DECIMALS: Final = 4

HitterOutlook = tuple[Hitter, float, int, float, tuple[str, ...], list[float]]
"""The hitter, whether he is at home, his slot, his hand's code, his flags and his multipliers."""


class GameOutlook(NamedTuple):
    hitters: list[HitterOutlook]
    """Away and then home, by slot, with the bench last."""
    by_model: tuple[Outlook, ...]
    """For each of `FORECASTERS`, in the order of `hitters`."""
    multiplier_names: tuple[str, ...]
    climate: Climate
    sides: tuple[SideOutlook[float], ...]
    """Away and home, as plain numbers."""


def game_outlooks(games: Sequence[GameFacts], ratings: Ratings) -> list[GameOutlook]:
    """The games must share a date. Many cost little more than one."""
    sides = sides_of(games)
    by_side = [hitters_of(side.team, side.opponent, ratings) for side in sides]
    hitters = [hitter for each in by_side for hitter in each]
    batter_ids = [[hitter.batter_id for hitter in each] for each in by_side]
    matchups = matchups_of(sides, batter_ids, ratings.players)
    teams = [side.team for side in sides]
    lineups = _lineups(sides, by_side, matchups, ratings)
    outlooks, (multipliers, *_) = zip(
        *(each.outlook(ratings, matchups, lineups) for each in FORECASTERS), strict=True
    )
    rows: list[HitterOutlook] = list(
        zip(
            hitters,
            matchups.at_home.tolist(),
            lineups.slots.tolist(),
            matchups.bats.tolist(),
            _flags(matchups, ratings, may_have_left(teams, hitters, matchups, ratings)),
            np.array(list(multipliers.values())).round(MULTIPLIER_DECIMALS).T.tolist(),
            strict=True,
        )
    )
    order = np.lexsort((lineups.slots, lineups.slots == 0, matchups.side_number))
    factors = np.array(outlooks).take(order, axis=2)
    factors.flags.writeable = False
    totals = side_outlooks(ratings, matchups, lineups, outlooks[0], multipliers, len(sides))
    by_side_number = [SideOutlook(*each) for each in np.array(totals).T.tolist()]
    ends = matchups.side_number.searchsorted(np.arange(0, len(sides) + 1, 2)).tolist()
    return [
        GameOutlook(
            [rows[row] for row in order[first:end].tolist()],
            tuple([Outlook(*each) for each in factors[:, :, first:end]]),
            tuple(multipliers),
            ratings.once(_climate, game.park.venue_id, matchups.day.month),
            tuple(by_side_number[2 * place : 2 * place + 2]),
        )
        for place, (game, (first, end)) in enumerate(zip(games, pairwise(ends), strict=True))
    ]


def _lineups(
    sides: Sequence[BattingSide], by_side: list[list[Hitter]], matchups: Matchups, ratings: Ratings
) -> Lineups:
    """The ratings keep an open side's chances, which the other side's lineup does not change."""
    asked, reused, new = [], [], []
    ends = pairwise(accumulate(map(len, by_side), initial=0))
    for (game, team, opponent, at_home), hitters, rows in zip(
        sides, by_side, starmap(slice, ends), strict=True
    ):
        if not team.lineup_confirmed:
            key = ("starts", game.game_id, at_home)
            when = (game.official_date, game.day_night, game.game_number, game.game_type)
            made_from = (when, team, hitters, opponent.starter, stated_hand(opponent))
            if (old := ratings.results.get(key)) and old[0] == made_from:
                reused.append((rows, old[1]))
                hitters = [hitter._replace(available=False) for hitter in hitters]
            else:
                new.append((rows, key, made_from))
        asked += hitters
    lineups = lineups_of([side.team for side in sides], asked, matchups, ratings)
    for rows, key, made_from in new:
        ratings.results.keep(key, (made_from, [column[rows].copy() for column in lineups]))
    for rows, columns in reused:
        for column, kept in zip(lineups, columns, strict=True):
            column[rows] = kept
    return lineups


def _climate(ratings: Ratings, venue_id: int, month: int) -> Climate:
    """As plain numbers, whose arithmetic is several times quicker than numpy's."""
    return Climate(*np.array(ratings.climate(venue_id, month)).tolist())


def _flags(matchups: Matchups, ratings: Ratings, in_doubt: Mask) -> list[tuple[str, ...]]:
    sums, unnamed = ratings.sums, matchups.starter_id == UNNAMED
    hitter_projection = ratings.projections["batter"].has(matchups.batter_id)
    starter_projection = ratings.projections["pitcher"].has(matchups.starter_id)
    raised = {
        "unknown_hitter": ~(sums["hitters"].has(matchups.batter_id) | hitter_projection),
        "pitcher_batting": pitcher_batting(ratings, matchups),
        "no_starter": unnamed,
        "unknown_starter": ~(
            unnamed | sums["pitchers"].has(matchups.starter_id) | starter_projection
        ),
        "hitter_projection": hitter_projection,
        "starter_projection": starter_projection,
        "unknown_park": ~sums["parks"].has(matchups.venue_id),
        "may_have_left": in_doubt,
    }
    flags: list[tuple[str, ...]] = [()] * len(unnamed)
    for flag, is_up in raised.items():
        for row in is_up.nonzero()[0].tolist():
            flags[row] += (flag,)
    return flags
