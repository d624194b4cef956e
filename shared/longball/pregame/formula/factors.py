"""The formula's arithmetic, term by term."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.pregame.formula.counts import GAME_BITS
from longball.pregame.matchups import Matchups, Weather, by_hand
from longball.pregame.table import (
    Columns,
    Floats,
    Tables,
    bounded,
    groups_of,
    known_or,
    pair,
    split,
    unpack,
)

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


def hitter_skill(counts: Tables, matchups: Matchups, variant: Variant = AS_PUBLISHED) -> Floats:
    batter_ids = matchups.batter_id
    league, year = counts["year_league"].at(0), counts["year_hitters"].at(batter_ids)
    career, last_ten = counts["careers"].at(batter_ids), counts["last_ten"].at(batter_ids)
    met = counts["meetings"].at(pair(batter_ids, matchups.starter_id))
    league_rate = league["hr"] / max(float(league["pa"]), 1)

    def regressed(home_runs: Floats, pa: Floats, prior_pa: int) -> Floats:
        return (home_runs + prior_pa * league_rate) / (pa + prior_pa)

    def in_split(name: str) -> Floats:
        return regressed(career[f"hr_{name}"], career[f"pa_{name}"], 100)

    career_rate = regressed(
        career["hr_left"] + career["hr_right"], career["pa_left"] + career["pa_right"], 150
    )
    ten = {name: unpack(games, GAME_BITS).sum(axis=1) for name, games in last_ten.items()}
    time_rate = by_hand(matchups.day_game, in_split("day"), in_split("night"))
    base = (
        0.18 * career_rate
        + 0.42 * regressed(year["hr"], year["pa"], 80)
        + 0.10 * regressed(ten["hr"], ten["pa"], 50)
        + 0.22 * by_hand(matchups.starter_left, in_split("left"), in_split("right"))
        + 0.05 * known_or(time_rate, career_rate)
        + 0.03 * regressed(met["hr"], met["pa"], 150)
    )
    power = _against_league(year, league, "bases", "at_bats")
    if variant.real_barrels:
        # One is added so that a light hitter with no barrel yet does not get a chance of zero.
        barrels = {**year, "barrels": np.maximum(year["barrels"], 1)}
        real = _against_league(barrels, league, "barrels", "tracked")
        power = np.where(year["tracked"] >= _INDEX_MIN_PA / 2, real, power)
    indices = _against_league(year, league, "flies", "typed") ** 0.4 * power**0.7
    return base * np.where(year["pa"] >= _INDEX_MIN_PA, indices, 1)


def pitching_factor(counts: Tables, matchups: Matchups, variant: Variant = AS_PUBLISHED) -> Floats:
    league = counts["year_league"].at(0)
    starter = counts["year_pitchers"].at(matchups.starter_id)

    def allowed(pitching: Columns, which: str) -> Floats:
        faced = {"hr": pitching[f"hr_{which}"], "pa": pitching[f"pa_{which}"]}
        return _against_league(faced, league, "hr", "pa")

    to_his_side = by_hand(matchups.bats_left, allowed(starter, "left"), allowed(starter, "right"))
    bullpen = allowed(counts["year_bullpens"].at(matchups.opponent_id), "relief")
    if variant.staff_factor:
        return (0.65 * to_his_side + 0.35 * bullpen) ** 0.5
    split_factor = bounded(to_his_side**0.5, 0.85, 1.20)
    fly_factor = bounded(_against_league(starter, league, "flies", "typed") ** 0.30, 0.92, 1.10)
    # A bullpen is at zero only in the first days of a history, and no staff is that good.
    bullpen_factor = np.where(bullpen > 0, bullpen, 1) ** 0.25
    return split_factor**0.7 * fly_factor**0.3 * bullpen_factor**0.2


def park_factor(counts: Tables, matchups: Matchups) -> Floats:
    """Over the last three seasons that were closed, regressed."""
    seasons = groups_of(split(counts["parks"].keys)[1])[0]
    park = counts["parks"].at(pair(matchups.venue_id, seasons[:, None]))
    left, right = (
        (park[f"hr_{side}"].sum(axis=0) + _PARK_PRIOR_HR)
        / (park[f"expected_{side}"].sum(axis=0) + _PARK_PRIOR_HR)
        for side in ("left", "right")
    )
    return by_hand(matchups.bats_left, bounded(left, 0.85, 1.20), bounded(right, 0.85, 1.20))


def weather_factor(weather: Weather) -> Floats:
    """Wind, temperature and humidity. Under a closed roof only RoofFactor is left, which is 1."""
    out_mph = weather.wind_out_mph
    wind = 1 + 0.012 * np.fmax(out_mph, 0) - 0.010 * np.fmax(-out_mph, 0)
    temperature = 1 + 0.003 * (known_or(weather.temperature_f, 70) - 70)
    humidity = 1 + 0.001 * (known_or(weather.humidity_pct, 50) - 50)
    outdoors = (
        bounded(wind, 0.85, 1.15) * bounded(temperature, 0.90, 1.08) * bounded(humidity, 0.97, 1.03)
    )
    return np.where(weather.closed == 1, 1.0, outdoors)


def _against_league(own: Columns, league: Columns, count: str, among: str) -> Floats:
    """A rate as a multiple of the league's, or 1 where there is nothing to go on."""
    expected = own[among] * (league[count] / max(float(league[among]), 1))
    return np.divide(own[count], expected, out=np.ones(len(expected)), where=expected > 0)
