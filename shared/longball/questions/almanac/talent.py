"""What the fitted model makes of each player, with the park, weather and opponent taken away."""

from datetime import date, timedelta
from typing import Any, Final

import numpy as np
import polars as pl
from numpy.typing import ArrayLike

from longball.documents.players import Role
from longball.parks import league_parks
from longball.pregame.fitted.evidence import League
from longball.pregame.forecast import Multipliers, Outlook
from longball.pregame.forecasters import HEADLINE
from longball.pregame.inputs.matchups import (
    LEFT_HANDED_BATTERS,
    LEFT_HANDED_STARTERS,
    Lineups,
    by_hand,
    usual_matchups,
)
from longball.pregame.inputs.players import LEFT, RIGHT
from longball.pregame.measures.hitters import HITTERS
from longball.pregame.measures.pitchers import PITCHERS, WORKLOADS
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats, Ints

NOBODY: Final = 0
_SEASON_PA: Final = 600
# The model weighs a starter by how long he lasts. One who lasts all game shows his whole effect.
_WHOLE_GAME_BATTERS: Final = 99.0
_STARTER_FROM_BATTERS: Final = 13
# To be ranked. The days reach over a winter to August, and not from October to the year before.
_RANKED_FROM_PA: Final = 100
_RANKED_WITHIN_DAYS: Final = 240


def neutral_outlook(
    ratings: Ratings, day: date, batter_ids: ArrayLike, **given: Any
) -> tuple[Outlook, Multipliers]:
    """The board's own figures for made-up matchups, in which all that is not given is usual."""
    given["starter_batters_faced"] = _WHOLE_GAME_BATTERS
    matchups = usual_matchups(ratings.players, day, batter_ids, **given)
    slots = np.full(len(matchups.batter_id), 5)
    return HEADLINE.outlook(ratings, matchups, Lineups.confirmed(slots))


def talent_of(ratings: Ratings, role: Role) -> pl.DataFrame:
    """A row for each rated player. `index` is 1 for the league's average plate appearance."""
    hitting, subject = role == "hitter", HITTERS if role == "hitter" else PITCHERS
    ids = ratings.sums[subject.name].keys
    left, right = (_rates(ratings, role, ids, hand) for hand in (LEFT, RIGHT))
    lefties = np.array(LEFT_HANDED_STARTERS if hitting else LEFT_HANDED_BATTERS)
    overall, pa = by_hand(lefties, left, right), subject.of(ratings.sums, ids).observed("pa")
    average = np.average(overall, weights=pa) if len(ids) else 1.0
    per_season = _SEASON_PA * ratings.once(League).rate / average
    last_day = ratings.usage["last_seen"].at(ids)["batting" if hitting else "pitching"]
    active = last_day > ratings.through.toordinal() - _RANKED_WITHIN_DAYS
    outings = WORKLOADS.of(ratings.sums, ids)
    starts = outings.observed("faced") >= _STARTER_FROM_BATTERS * outings.expected("faced")
    peers = pl.when(starts=True).then(pl.lit("starters")).otherwise(pl.lit("relievers"))
    ranked_index = pl.when("ranked").then("index")
    return (
        pl.DataFrame(
            {
                "player_id": ids,
                "index": overall / average,
                "home_runs_per_600": overall * per_season,
                "per_600_L": left * per_season,
                "per_600_R": right * per_season,
                "active": active,
                "ranked": active & (pa >= _RANKED_FROM_PA),
                "starts": starts,
            }
        )
        .with_columns(
            role=pl.lit(role),
            through=pl.lit(ratings.through),
            peers=pl.lit("hitters") if hitting else peers,
        )
        .with_columns(
            rank=ranked_index.rank("min", descending=hitting).over("peers"),
            ranked=pl.col("ranked").sum().over("peers"),
        )
        .drop("starts")
    )


def with_record_by_hand(talent: pl.DataFrame, ratings: Ratings, role: Role) -> pl.DataFrame:
    """The counts that the ratings keep: a hitter's career, or a pitcher's last 365 days."""
    counts = ratings.counts["careers" if role == "hitter" else "year_pitchers"]
    found = counts.at(talent["player_id"].to_numpy())
    return talent.with_columns(
        pl.Series(f"{figure}_{hand}", found[f"{figure}_{side}"]).round().cast(pl.Int64)
        for figure in ("pa", "hr")
        for hand, side in (("L", "left"), ("R", "right"))
    )


def with_park_factors(
    talent: pl.DataFrame, ratings: Ratings, role: Role, season: int
) -> pl.DataFrame:
    """The board's park multiplier in each of `league_parks`. A pitcher faces the usual batters."""
    ids = talent["player_id"].to_numpy() * (role == "hitter")
    batter_ids, place = np.unique(ids, return_inverse=True)
    venue_ids = [each.venue_id for each in league_parks(season)]
    _, multipliers = neutral_outlook(
        ratings,
        day_in(season, ratings),
        batter_ids.repeat(len(venue_ids)),
        venue_id=np.tile(venue_ids, len(batter_ids)),
    )
    factors = multipliers["park"].reshape(len(batter_ids), len(venue_ids))
    return talent.with_columns(pl.Series("park_factors", factors[place]))


def day_in(season: int, ratings: Ratings) -> date:
    """The season's day that is nearest to the morning of these ratings."""
    return min(max(ratings.through + timedelta(1), date(season, 4, 1)), date(season, 12, 31))


def _rates(ratings: Ratings, role: Role, ids: Ints, hand: int) -> Floats:
    """In proportion to home runs per plate appearance, against opponents of this hand."""
    day = day_in(ratings.season, ratings)
    if role == "hitter":
        outlook, multipliers = neutral_outlook(ratings, day, ids, starter_throws=hand)
        return outlook.hitter_skill * multipliers["platoon"]
    _, multipliers = neutral_outlook(
        ratings, day, np.full_like(ids, NOBODY), starter_id=ids, bats=hand
    )
    return multipliers["starter"] * multipliers["platoon"]
