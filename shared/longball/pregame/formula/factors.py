"""The formula's arithmetic, term by term.

What depends on one player or park alone is worked out for all of them, once for a set of ratings.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.pregame.inputs.matchups import Matchups, Weather, by_hand
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Columns, Floats, Ints, bounded, known_or
from longball.stats.keyed import KeyedColumns
from longball.stats.keys import groups_of, pair, split

# By slot; the first is for an active hitter who is not among the nine.
EXPECTED_PA: Final = np.array([3.0, 4.75, 4.65, 4.55, 4.45, 4.30, 4.15, 4.00, 3.90, 3.80])
UNCONFIRMED_FACTOR: Final = 0.85
_INDEX_MIN_PA: Final = 50
_PARK_PRIOR_HR: Final = 100.0


@dataclass(frozen=True)
class Variant:
    real_barrels: bool = False
    """Statcast's barrels replace the slugging proxy, for hitters who have them."""
    staff_factor: bool = False


AS_PUBLISHED: Final = Variant()


def hitter_skill(ratings: Ratings, matchups: Matchups, variant: Variant = AS_PUBLISHED) -> Floats:
    rates = ratings.once(_hitters).at(matchups.batter_id)
    met = ratings.counts["meetings"].at(pair(matchups.batter_id, matchups.starter_id))
    time_rate = by_hand(matchups.day_game, rates["day"], rates["night"])
    base = (
        0.18 * rates["career"]
        + 0.42 * rates["year"]
        + 0.10 * rates["last_ten"]
        + 0.22 * by_hand(matchups.starter_left, rates["left"], rates["right"])
        + 0.05 * known_or(time_rate, rates["career"])
        + 0.03 * _regressed(ratings, met["hr"], met["pa"], 150)
    )
    return base * rates["indices_with_barrels" if variant.real_barrels else "indices"]


def pitching_factor(
    ratings: Ratings, matchups: Matchups, variant: Variant = AS_PUBLISHED
) -> Floats:
    starter = ratings.once(_pitchers).at(matchups.starter_id)
    bullpen = ratings.once(_bullpens).at(matchups.opponent_id)
    to_his_side = by_hand(matchups.bats_left, starter["left"], starter["right"])
    if variant.staff_factor:
        return (0.65 * to_his_side + 0.35 * bullpen["allowed"]) ** 0.5
    split_factor = bounded(to_his_side**0.5, 0.85, 1.20)
    return split_factor**0.7 * starter["fly_factor"] ** 0.3 * bullpen["factor"] ** 0.2


def park_factor(ratings: Ratings, matchups: Matchups) -> Floats:
    return by_hand(matchups.bats_left, *ratings.once(_parks).take(matchups.venue_id))


def weather_factor(weather: Weather) -> Floats:
    """Wind, temperature and humidity. Under a closed roof only RoofFactor is left, which is 1."""
    out_mph = known_or(weather.wind_out_mph, 0.0)
    wind = 1 + 0.012 * bounded(out_mph, 0, np.inf) + 0.010 * bounded(out_mph, -np.inf, 0)
    temperature = 1 + 0.003 * (known_or(weather.temperature_f, 70.0) - 70)
    humidity = 1 + 0.001 * (known_or(weather.humidity_pct, 50.0) - 50)
    outdoors = (
        bounded(wind, 0.85, 1.15) * bounded(temperature, 0.90, 1.08) * bounded(humidity, 0.97, 1.03)
    )
    return np.where(weather.closed == 1, 1.0, outdoors)


def _hitters(ratings: Ratings) -> KeyedColumns:
    counts, league = ratings.counts, ratings.once(_league)

    def rates(batter_ids: Ints) -> Columns:
        year, career = counts["year_hitters"].at(batter_ids), counts["careers"].at(batter_ids)
        ten_pa, ten_hr = counts["last_ten"].take(batter_ids) @ np.ones(10)
        career_hr, career_pa = (career[f"{x}_left"] + career[f"{x}_right"] for x in ("hr", "pa"))
        fly_index = _against_league(year, league, "flies", "typed") ** 0.4
        slugging = _against_league(year, league, "bases", "at_bats")
        # One is the least, so that a light hitter with no barrel yet does not get a chance of zero.
        barrels = {**year, "barrels": np.maximum(year["barrels"], 1)}
        real = _against_league(barrels, league, "barrels", "tracked")
        real = np.where(year["tracked"] >= _INDEX_MIN_PA / 2, real, slugging)
        indexed = year["pa"] >= _INDEX_MIN_PA
        return {
            "career": _regressed(ratings, career_hr, career_pa, 150),
            "year": _regressed(ratings, year["hr"], year["pa"], 80),
            "last_ten": _regressed(ratings, ten_hr, ten_pa, 50),
            **{
                name: _regressed(ratings, career[f"hr_{name}"], career[f"pa_{name}"], 100)
                for name in ("left", "right", "day", "night")
            },
            "indices": np.where(indexed, fly_index * slugging**0.7, 1),
            "indices_with_barrels": np.where(indexed, fly_index * real**0.7, 1),
        }

    everyone = [counts[name].keys for name in ("careers", "year_hitters", "last_ten")]
    return KeyedColumns.computed(np.unique(np.concatenate(everyone)), rates)


def _pitchers(ratings: Ratings) -> KeyedColumns:
    year, league = ratings.counts["year_pitchers"], ratings.once(_league)

    def rates(pitcher_ids: Ints) -> Columns:
        own = year.at(pitcher_ids)
        flies = _against_league(own, league, "flies", "typed")
        by_side = {side: _allowed(own, league, side) for side in ("left", "right")}
        return {**by_side, "fly_factor": bounded(flies**0.30, 0.92, 1.10)}

    return KeyedColumns.computed(year.keys, rates)


def _bullpens(ratings: Ratings) -> KeyedColumns:
    year = ratings.counts["year_bullpens"]

    def rates(team_ids: Ints) -> Columns:
        allowed = _allowed(year.at(team_ids), ratings.once(_league), "relief")
        # A bullpen is at zero only in the first days of a history, and no staff is that good.
        return {"allowed": allowed, "factor": np.where(allowed > 0, allowed, 1) ** 0.25}

    return KeyedColumns.computed(year.keys, rates)


def _parks(ratings: Ratings) -> KeyedColumns:
    """Over the last three seasons that were closed, regressed."""
    by_season = ratings.counts["parks"]
    venues, seasons = (groups_of(part)[0] for part in split(by_season.keys))

    def factors(venue_ids: Ints) -> Columns:
        park = by_season.at(pair(venue_ids, seasons[:, None]))
        return {
            side: bounded(
                (park[f"hr_{side}"].sum(axis=0) + _PARK_PRIOR_HR)
                / (park[f"expected_{side}"].sum(axis=0) + _PARK_PRIOR_HR),
                0.85,
                1.20,
            )
            for side in ("left", "right")
        }

    return KeyedColumns.computed(venues, factors)


def _league(ratings: Ratings) -> Columns:
    league = ratings.counts["year_league"].at(0)
    return {**league, "rate": league["hr"] / max(float(league["pa"]), 1)}


def _regressed(ratings: Ratings, home_runs: Floats, pa: Floats, prior_pa: int) -> Floats:
    return (home_runs + prior_pa * ratings.once(_league)["rate"]) / (pa + prior_pa)


def _allowed(pitching: Columns, league: Columns, which: str) -> Floats:
    faced = {"hr": pitching[f"hr_{which}"], "pa": pitching[f"pa_{which}"]}
    return _against_league(faced, league, "hr", "pa")


def _against_league(own: Columns, league: Columns, count: str, among: str) -> Floats:
    """A rate as a multiple of the league's, or 1 where there is nothing to go on."""
    expected = own[among] * (league[count] / max(float(league[among]), 1))
    return np.divide(own[count], expected, out=np.ones(len(expected)), where=expected > 0)
