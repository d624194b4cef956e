"""The sums behind the fitted ratings: what happened beside what was expected, slowly forgotten.

A play's expectation allows for the league on that same date, and for the opponent, park and
climate as they were rated when the season opened. So a day adds the same amounts whether it is
folded alone or with the rest of its season.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np

from longball.pregame import contact
from longball.pregame.fitted import climate
from longball.pregame.fitted.measures import MEASURES, log_rating
from longball.pregame.matchups import Weather
from longball.pregame.records import Records, rows_of
from longball.pregame.table import Columns, Floats, Ids, Table, Tables, pair

PER_DEGREE_F: Final = 0.009
PER_MPH_OUT: Final = 0.0065
_SAME_HAND_LEFT, _SAME_HAND_RIGHT = 0.72, 0.93
_OFF_SEASON_DAYS: Final = 75
_ALLOWED_FOR: Final = ("hitters", "pitchers", "parks")

Amounts = Mapping[str, tuple[Floats, Floats]]
"""For each mark, what each row adds to the observed sum and to the expected one."""


def blank() -> Tables:
    rated = {
        subject: Table.empty(*measures, *(f"{name}_due" for name in measures))
        for subject, measures in MEASURES.items()
    }
    opening = {f"opening_{subject}": Table.empty("level") for subject in _ALLOWED_FOR}
    return {**rated, **opening, "climate": climate.BLANK}


def advance(sums: Tables, records: Records, elapsed_days: float, today: int) -> Tables:
    """Fold in games that finished by `today`, an ordinal `elapsed_days` after the last fold."""
    plays = records.plays
    games = rows_of(records.appearances, records.appearances["regular"])
    marks = _PlayMarks(sums, plays)
    relief = plays["pitcher_id"] != plays["starter_id"]
    faded = {name: _faded(sums, name, elapsed_days) for name in MEASURES}

    def add(name: str, keys: Ids, days: Ids, amounts: Amounts) -> None:
        faded[name] = _plus(faded[name], name, keys, today - days, amounts)

    days, pitching = plays["day"], marks.of_pitchers()
    add("hitters", plays["batter_id"], days, marks.of_hitters())
    add("roles", games["batter_id"], games["day"], _role_marks(games))
    add("pitchers", plays["pitcher_id"], days, pitching)
    add("workloads", *_workload_marks(plays))
    in_relief = {name: (seen[relief], due[relief]) for name, (seen, due) in pitching.items()}
    add("bullpens", plays["opponent_id"][relief], days[relief], in_relief)
    add("offenses", plays["team_id"], days, marks.common)
    add("parks", plays["venue_id"], days, marks.of_parks())
    add("league", np.zeros_like(days), days, marks.of_league())
    return {**sums, **faded}


def close_season(sums: Tables, records: Records, leaderboard: Columns | None) -> Tables:
    """Get ready for the next season. The leaderboard stands in for a season without Statcast."""
    closed = {name: _faded(sums, name, _OFF_SEASON_DAYS) for name in MEASURES}
    if leaderboard is not None and not contact.is_tracked(records.plays).any():
        amounts = {
            name: (total, balls * total.sum() / max(balls.sum(), 1))
            for name, (total, balls) in contact.leaderboard_marks(leaderboard).items()
        }
        ids = leaderboard["player_id"]
        mid_season = np.full(len(ids), _OFF_SEASON_DAYS + 90)
        closed["hitters"] = _plus(closed["hitters"], "hitters", ids, mid_season, amounts)
    for name in _ALLOWED_FOR:
        table = closed[name]
        level = log_rating(name, table.at(table.keys), "hr")
        closed[f"opening_{name}"] = Table.empty("level").updated(table.keys, {"level": level})
    return {**sums, **closed, "climate": climate.add_season(sums["climate"], records.team_games)}


class _PlayMarks:
    def __init__(self, sums: Tables, plays: Columns) -> None:
        self.plays = plays
        self.day_number = plays["day"] - plays["day"][:1]
        self.hitter, self.pitcher, self.park = (
            np.exp(sums[f"opening_{name}s"].at(plays[key])["level"])
            for name, key in (
                ("hitter", "batter_id"),
                ("pitcher", "pitcher_id"),
                ("park", "venue_id"),
            )
        )
        _, first, game = np.unique(plays["team_game"], return_index=True, return_inverse=True)
        games = rows_of(plays, first)
        usual = climate.climate_at(sums["climate"], games["venue_id"], games["month"])
        weather = Weather(games["temperature_f"], games["wind_out_mph"], games["closed"])
        air = climate.air_in(usual, weather)
        warmth = air.temperature_f - climate.LEAGUE_F
        self.weather = np.exp(PER_DEGREE_F * warmth + PER_MPH_OUT * air.wind_out_mph)[game]
        self.extra_wind_mph = (air.wind_out_mph - usual.usual_wind_out_mph)[game]
        same_hand = np.where(plays["bats_left"], _SAME_HAND_LEFT, _SAME_HAND_RIGHT)
        platoon = np.where(plays["bats_left"] == plays["throws_left"], same_hand, 1.06)
        self.setting = self.weather * platoon
        everyone, bases, typed = np.ones(len(game)), plays["bases"], plays["typed"]
        raw = contact.marks(plays) | {
            "fly": (plays["fly_ball"], typed),
            "popup": (plays["popup"], typed),
            "ground": (plays["ground_ball"], typed),
            "strikeout": (plays["strikeout"], everyone),
            "walk": (plays["free_pass"], everyone),
            "extra_base": ((bases == 2) | (bases == 3), everyone),
            "single": (bases == 1, everyone),
            "on_base": (plays["free_pass"] | (bases > 0), everyone),
            "pa": (everyone, everyone),
        }
        self.common = {name: self._against_day(*mark) for name, mark in raw.items()}

    def of_hitters(self) -> Amounts:
        return self._with_home_runs(self.pitcher * self.park, self.plays["throws_left"])

    def of_pitchers(self) -> Amounts:
        marks = self._with_home_runs(self.hitter * self.park, self.plays["bats_left"])
        left = self.plays["throws_left"] * 1.0
        return {**marks, "left_handed": self._against_day(left, np.ones(len(left)))}

    def of_parks(self) -> Amounts:
        marks = self._with_home_runs(self.hitter * self.pitcher, self.plays["bats_left"])
        (seen, due), wind = marks["hr"], self.extra_wind_mph
        return {**marks, "wind": (wind * (seen - due * self.park), wind**2 * due * self.park)}

    def of_league(self) -> Amounts:
        return {"hr": (self.plays["home_run"] * 1.0, self.weather)}

    def _with_home_runs(self, others: Floats, left: Floats) -> Amounts:
        seen, due = self._against_day(self.plays["home_run"], self.setting * others)
        ground, due_ground = self.common["ground"]
        return self.common | {
            "hr": (seen, due),
            "hr_left": (seen * left, due * left),
            "ground_left": (ground * left, due_ground * left),
        }

    def _against_day(self, seen: Floats, exposure: Floats) -> tuple[Floats, Floats]:
        total, exposed = np.bincount(self.day_number, seen), np.bincount(self.day_number, exposure)
        return seen, exposure * (total / np.maximum(exposed, 1e-9))[self.day_number]


def _role_marks(games: Columns) -> Amounts:
    started, slot = games["slot"] > 0, games["slot"]
    placed = np.isfinite(games["catcher"])
    turns = started * ((games["team_pa"] - slot) // 9 + 1)
    return {
        "slot": (slot, started),
        "started": (started, np.ones(len(slot))),
        "turns_taken": (started * games["pa"], turns),
        "catcher": (games["catcher"] == 1, placed),
        "up_the_middle": (games["up_the_middle"] == 1, placed),
    }


def _workload_marks(plays: Columns) -> tuple[Ids, Ids, Amounts]:
    outings = pair(plays["team_game"], plays["pitcher_id"])
    _, first, faced = np.unique(outings, return_index=True, return_counts=True)
    pitcher_ids = plays["pitcher_id"][first]
    started = pitcher_ids == plays["starter_id"][first]
    # A reliever who is handed a start goes a little longer than he usually does.
    weight, faced = np.where(started, 1, 0.4), np.where(started, faced, faced + 3)
    return pitcher_ids, plays["day"][first], {"faced": (weight * faced, weight)}


def _faded(sums: Tables, subject: str, days: float) -> Table:
    measures = [MEASURES[subject][name.removesuffix("_due")] for name in sums[subject].names]
    return sums[subject].scaled([0.5 ** (days / each.half_life_days) for each in measures])


def _plus(table: Table, subject: str, keys: Ids, age_days: Ids, amounts: Amounts) -> Table:
    measures = {name: each for name, each in MEASURES[subject].items() if each.mark in amounts}
    half_lives = {each.half_life_days for each in measures.values()}
    kept = {days: np.exp2(-age_days / days) for days in half_lives}
    columns = {}
    for name, measure in measures.items():
        seen, due = amounts[measure.mark]
        columns[name] = seen * kept[measure.half_life_days]
        columns[f"{name}_due"] = due * kept[measure.half_life_days]
    return table.plus(keys, columns)
