"""Scores each play and game: what happened, beside what was due.

What was due allows for the league on that same date, and for the opponent, park and climate as
they were rated when the season opened. So a day adds the same amounts whether it is folded in
alone or with the rest of its season.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np

from longball.pregame import contact
from longball.pregame.fitted import climate
from longball.pregame.records import Records, recorded_weather
from longball.pregame.table import Columns, Floats, Ids, Tables, groups_of, pair

PER_DEGREE_F: Final = 0.009
PER_MPH_OUT: Final = 0.0065
_BOTH_LEFT, _BOTH_RIGHT, _OPPOSITE_HANDS = 0.72, 0.93, 1.06

Marks = Mapping[str, tuple[Floats, Floats]]
"""By name, what each row adds to the observed sum and to the one that was due."""


class PlayMarks:
    def __init__(self, sums: Tables, records: Records) -> None:
        self._plays = plays = records.plays
        self._day_number = plays["day"] - plays["day"][:1]
        self._hitter = _opening_rating(sums, "hitters", plays["batter_id"])
        self._pitcher = _opening_rating(sums, "pitchers", plays["pitcher_id"])
        self._park = _opening_rating(sums, "parks", plays["venue_id"])
        self._weather, self._unusual_wind_mph = _weather(sums, records)
        same_hand = np.where(plays["bats_left"], _BOTH_LEFT, _BOTH_RIGHT)
        platoon = np.where(plays["bats_left"] == plays["throws_left"], same_hand, _OPPOSITE_HANDS)
        self._setting = self._weather * platoon
        everyone, bases, typed = np.ones(len(platoon)), plays["bases"], plays["typed"]
        scored = contact.marks(plays) | {
            "fly": (plays["fly_ball"], typed),
            "popup": (plays["popup"], typed),
            "ground": (plays["ground_ball"], typed),
            "strikeout": (plays["strikeout"], everyone),
            "extra_base": ((bases == 2) | (bases == 3), everyone),
            "on_base": (plays["free_pass"] | (bases > 0), everyone),
            "pa": (everyone, everyone),
        }
        self.unadjusted = {name: self._against_the_day(*mark) for name, mark in scored.items()}

    def of_hitters(self) -> Marks:
        return self._with_home_runs(self._pitcher * self._park, self._plays["throws_left"])

    def of_pitchers(self) -> Marks:
        return self._with_home_runs(self._hitter * self._park, self._plays["bats_left"])

    def of_parks(self) -> Marks:
        marks = self._with_home_runs(self._hitter * self._pitcher, self._plays["bats_left"])
        seen, due, wind = marks["hr"][0], marks["hr"][1] * self._park, self._unusual_wind_mph
        # The ratio of these two sums is the slope of the surprise on the wind.
        return {**marks, "wind": (wind * (seen - due), wind**2 * due)}

    def of_league(self) -> Marks:
        return {"hr": (self._plays["home_run"], self._weather)}

    def _with_home_runs(self, others: Floats, left: Floats) -> Marks:
        seen, due = self._against_the_day(self._plays["home_run"], self._setting * others)
        ground, ground_due = self.unadjusted["ground"]
        return self.unadjusted | {
            "hr": (seen, due),
            "hr_left": (seen * left, due * left),
            "ground_left": (ground * left, ground_due * left),
        }

    def _against_the_day(self, seen: Floats, exposure: Floats) -> tuple[Floats, Floats]:
        total, exposed = (np.bincount(self._day_number, each) for each in (seen, exposure))
        return seen, exposure * (total / np.maximum(exposed, 1e-9))[self._day_number]


def role_marks(games: Columns) -> Marks:
    started, slot = games["slot"] > 0, games["slot"]
    placed = np.isfinite(games["catcher"])
    return {
        "slot": (slot, started),
        "started": (started, np.ones(len(slot))),
        "turns_taken": (started * games["pa"], started * games["slot_pa"]),
        "catcher": (games["catcher"] == 1, placed),
        "up_the_middle": (games["up_the_middle"] == 1, placed),
    }


def workload_marks(plays: Columns) -> tuple[Ids, Ids, Marks]:
    """Each outing's pitcher and day, and the batters that he faced."""
    outings = pair(plays["team_game"], plays["pitcher_id"])
    _, first, faced = np.unique(outings, return_index=True, return_counts=True)
    pitcher_ids = plays["pitcher_id"][first]
    started = pitcher_ids == plays["starter_id"][first]
    # A reliever who is handed a start goes a little longer than he usually does.
    weight, as_starter = np.where(started, 1, 0.4), np.where(started, faced, faced + 3)
    return pitcher_ids, plays["day"][first], {"faced": (weight * as_starter, weight)}


def _opening_rating(sums: Tables, subject: str, keys: Ids) -> Floats:
    distinct, group = groups_of(keys)
    return np.exp(sums[f"opening_{subject}"].at(distinct)["level"])[group]


def _weather(sums: Tables, records: Records) -> tuple[Floats, Floats]:
    """For each play, the weather's multiplier and how far the wind was from the park's usual."""
    games = records.team_games
    game = records.plays["team_game"] - games["team_game"][0]
    usual = climate.climate_at(sums["climate"], games["venue_id"], games["month"])
    air = climate.air_in(usual, recorded_weather(games))
    lift = PER_DEGREE_F * (air.temperature_f - climate.LEAGUE_F) + PER_MPH_OUT * air.wind_out_mph
    return np.exp(lift)[game], (air.wind_out_mph - usual.usual_wind_out_mph)[game]
