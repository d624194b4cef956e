"""What was expected of each play in newly finished games.

The expectation allows for the league on that same date, and for the opponent, park and climate as
they were rated when the season opened. So a day adds the same amounts whether it is folded in
alone or with the rest of its season.
"""

from functools import cached_property

import numpy as np

from longball.pregame.inputs.games import FinishedGames, recorded_weather
from longball.pregame.measures import climate
from longball.pregame.measures.measure import Statistic, Tally
from longball.stats.arrays import Columns, Floats, Ints, Mask, rows_of
from longball.stats.keyed import Totals
from longball.stats.keys import groups_of

_BOTH_LEFT, _BOTH_RIGHT, _OPPOSITE_HANDS = 0.72, 0.93, 1.06


class NewGames:
    """What every statistic is given. `inputs.history` makes the columns of `plays`."""

    def __init__(self, sums: Totals, finished: FinishedGames) -> None:
        self.plays = plays = finished.plays
        self.appearances = rows_of(finished.appearances, finished.appearances["regular"])
        self.hitter_power = _opening_level(sums, "hitters", plays["batter_id"])
        self.pitcher_power = _opening_level(sums, "pitchers", plays["pitcher_id"])
        self.park_factor = _opening_level(sums, "parks", plays["venue_id"])
        self.weather_factor, self.unusual_wind_mph = _weather(sums, finished)
        self._day_number = plays["day"] - plays["day"][:1]
        self._tallies: dict[Statistic, Tally | None] = {}

    def tally(self, statistic: Statistic) -> Tally | None:
        """Many measures share a statistic, which is worked out once."""
        if statistic not in self._tallies:
            self._tallies[statistic] = statistic(self)
        return self._tallies[statistic]

    def against_league(self, observed: Floats | Mask, among: Floats | Mask | None = None) -> Tally:
        """Each play's score, beside the league's mean that day over the plays that count."""
        among = np.ones(len(observed)) if among is None else among
        total, counted = (np.bincount(self._day_number, each) for each in (observed, among))
        mean = (total / np.maximum(counted, 1e-9))[self._day_number]
        return Tally(observed.astype(np.float64, copy=False), among * mean)

    def home_runs(self, allowing_for: Floats) -> Tally:
        """Allows for the hands and the weather too."""
        return self.against_league(self.plays["home_run"], self._setting * allowing_for)

    @cached_property
    def tracked(self) -> Mask:
        return is_tracked(self.plays)

    @cached_property
    def balls(self) -> Columns:
        """The tracked balls: `speed_mph`, `angle_deg`, `spray_deg` and `pull_deg`."""
        plays, tracked = self.plays, np.flatnonzero(self.tracked)
        spray_deg = np.nan_to_num(plays["spray_angle_deg"][tracked])
        return {
            "speed_mph": plays["launch_speed_mph"][tracked],
            "angle_deg": plays["launch_angle_deg"][tracked],
            "spray_deg": spray_deg,
            "pull_deg": np.where(plays["bats_left"][tracked], spray_deg, -spray_deg),
        }

    def on_contact(self, scores: Floats | Mask) -> Tally | None:
        """A score for each of `balls`, beside the league's mean that day."""
        if not len(scores):
            return None
        observed = np.zeros(len(self.tracked))
        observed[self.tracked] = scores
        return self.against_league(observed, self.tracked)

    @cached_property
    def _setting(self) -> Floats:
        bats_left = self.plays["bats_left"]
        same_hand = np.where(bats_left, _BOTH_LEFT, _BOTH_RIGHT)
        platoon = np.where(bats_left == self.plays["throws_left"], same_hand, _OPPOSITE_HANDS)
        return self.weather_factor * platoon


def is_tracked(plays: Columns) -> Mask:
    return np.isfinite(plays["launch_speed_mph"] + plays["launch_angle_deg"])


def only(tally: Tally | None, which: Mask) -> Tally | None:
    """The share of a tally that came in these plays."""
    return tally and Tally(tally.observed * which, tally.expected * which)


def _opening_level(sums: Totals, subject: str, keys: Ints) -> Floats:
    distinct, group = groups_of(keys)
    return np.exp(sums[f"opening_{subject}"].at(distinct)["level"])[group]


def _weather(sums: Totals, finished: FinishedGames) -> tuple[Floats, Floats]:
    """For each play, the weather's multiplier and how far the wind was from the park's usual."""
    games = finished.team_games
    game = finished.plays["team_game"] - games["team_game"][0]
    usual = climate.climate_at(sums, games["venue_id"], games["month"])
    air = climate.air_in(usual, recorded_weather(games))
    warmth_f = air.temperature_f - climate.LEAGUE_F
    lift = climate.PER_DEGREE_F * warmth_f + climate.PER_MPH_OUT * air.wind_out_mph
    return np.exp(lift)[game], (air.wind_out_mph - usual.usual_wind_out_mph)[game]
