"""The regressions' terms. Each is near 0 for an average hitter, pitcher, park or day."""

from functools import partial
from typing import Final

import numpy as np

from longball.pregame.fitted.climate import LEAGUE_F, Air, Climate
from longball.pregame.fitted.evidence import TYPICAL_RATE, Evidence
from longball.pregame.fitted.marks import PER_MPH_OUT
from longball.pregame.fitted.measures import MEASURES, average, left_minus_right, log_rating
from longball.pregame.matchups import LEFT_HANDED_BATTERS, LEFT_HANDED_STARTERS, UNNAMED
from longball.pregame.model import Terms
from longball.pregame.people import SWITCH
from longball.pregame.table import Columns, Floats, Ids, bounded

_APPROACH: Final = (
    "fly", "fly_recent", "ground_recent", "popup", "strikeout", "strikeout_recent", "extra_base",
    "extra_base_recent",
)  # fmt: skip
_CONTACT: Final = (
    "speed", "speed_recent", "air_speed", "barrel", "top_speed", "top_speed_recent", "pull",
    "pulled_loft", "near_home_run",
)  # fmt: skip
_STARTER: Final = (
    "hr", "ground", "fly", "strikeout", "strikeout_recent", "extra_base", "speed", "near_home_run",
)  # fmt: skip


def matchup_terms(evidence: Evidence, climate: Climate, slot: Ids) -> Terms:
    """Every term of the home-run rate that today's weather does not change."""
    hitting = _hitter_terms(evidence)
    setting = _setting_terms(evidence, climate, hitting["power.hr"])
    return {**hitting, **_pitching_terms(evidence, slot), **setting}


def _hitter_terms(evidence: Evidence) -> Terms:
    hitter, role, matchups = evidence.hitter, evidence.role, evidence.matchups
    rated = {
        name: log_rating("hitters", hitter, name)
        for name in ("hr", "hr_recent", "hr_career", *_APPROACH, *_CONTACT)
    }
    power = rated["hr"]
    # Contact quality takes over from the record as tracked balls build up. Without any, it is 0.
    tracked = hitter["tracked"] / (hitter["tracked"] + 100)
    tracked_lately = hitter["tracked_recent"] / (hitter["tracked_recent"] + 50)
    # Until there is a record, position and strikeouts say what kind of hitter he is.
    new = 150 / (hitter["pa"] + 150)
    age = _decades_past_28(matchups.day.toordinal(), matchups.born, unknown=-0.4 * new)
    catcher = average(role, "catcher", 0.11, 0.5) - 0.11
    up_the_middle = average(role, "up_the_middle", 0.33, 0.5) - 0.33
    return {
        "power.hr": power,
        "power.hr_recent": rated["hr_recent"],
        "power.hr_career": rated["hr_career"],
        "power.curve": power**2 - 0.1,
        "power.with_ground_balls": power * rated["ground_recent"],
        "power.with_extra_bases": power * rated["extra_base_recent"],
        "power.with_league": power * np.log(evidence.league_rate / TYPICAL_RATE),
        "power.with_age": power * age,
        "power.hr_when_tracked": tracked * power,
        "power.career_when_tracked": tracked * rated["hr_career"],
        "power.recent_when_tracked": tracked_lately * rated["hr_recent"],
        **{f"approach.{name}": rated[name] for name in _APPROACH},
        "approach.strikeout_when_new": new * rated["strikeout"],
        "approach.popup_when_new": new * rated["popup"],
        "approach.extra_base_when_tracked": tracked_lately * rated["extra_base_recent"],
        **{f"contact.{name}": rated[name] for name in _CONTACT},
        "contact.speed_with_flies": rated["speed"] * rated["fly"],
        "role.age": age,
        "role.age_curve": age**2 - 0.15,
        "role.experience": np.log((hitter["pa"] + 20) / 600),
        "role.catcher": catcher,
        "role.catcher_when_new": new * catcher,
        "role.up_the_middle": up_the_middle,
        "role.up_the_middle_when_new": new * up_the_middle,
    }


def _pitching_terms(evidence: Evidence, slot: Ids) -> Terms:
    matchups, starter = evidence.matchups, evidence.starter
    share = evidence.starter_share(slot)
    bats_left, throws_left = matchups.bats_left, matchups.starter_left
    switch = matchups.bats == SWITCH
    more_left = share * (throws_left - LEFT_HANDED_STARTERS)
    his_side = share * (bats_left - LEFT_HANDED_BATTERS)
    new = np.where(matchups.starter_id == UNNAMED, 0, 200 / (starter["pa"] + 200) - 0.25)
    age = _decades_past_28(matchups.day.toordinal(), matchups.starter_born, unknown=-0.4 * new)
    return {
        **{f"starter.{name}": share * log_rating("pitchers", starter, name) for name in _STARTER},
        "starter.new": share * new,
        "starter.age": share * age,
        **{
            f"bullpen.{name}": (1 - share) * log_rating("bullpens", evidence.bullpen, name)
            for name in MEASURES["bullpens"]
        },
        "platoon.both_left": share * (~switch * bats_left * throws_left - 0.05),
        "platoon.both_right": share * (~switch * (1 - bats_left) * (1 - throws_left) - 0.35),
        "platoon.switch_hitter": more_left * switch,
        "platoon.hitter": more_left * left_minus_right("hitters", evidence.hitter, "hr_career"),
        "platoon.starter_hr": his_side * left_minus_right("pitchers", starter, "hr"),
        "platoon.starter_ground": his_side * left_minus_right("pitchers", starter, "ground"),
    }


def _setting_terms(evidence: Evidence, climate: Climate, power: Floats) -> Terms:
    park, league, matchups = evidence.park, evidence.league, evidence.matchups
    friendliness = log_rating("parks", park, "hr")
    his_side = matchups.bats_left - LEFT_HANDED_BATTERS

    def level(name: str) -> Floats:
        due = {name: league[name], f"{name}_due": league[f"{name}_due"] * evidence.league_rate}
        return log_rating("league", due, name)

    return {
        "park.hr": friendliness,
        "park.hr_recent": log_rating("parks", park, "hr_recent"),
        "park.side": his_side * left_minus_right("parks", park, "hr"),
        # The fence matters least to those who clear it by the most.
        "park.with_power": friendliness * power,
        "park.warmth": (climate.usual_f - LEAGUE_F) / 100,
        "park.wind": climate.usual_wind_out_mph / 100,
        "league.recent": level("hr_recent"),
        "league.now": level("hr_now"),
        "league.time_of_year": climate.month_warmth_f / 100,
        "league.at_home": matchups.at_home - 0.5,
    }


def wind_slope(park: Columns) -> Floats:
    """What a mile an hour of wind blowing out does in this park, on the log scale."""
    return PER_MPH_OUT + average(park, "wind", 0, MEASURES["parks"]["wind"].prior)


def weather_terms(climate: Climate, air: Air, slope: Floats) -> Terms:
    """Measured from the park's usual conditions, which the park's own terms already hold."""
    return {
        "temperature.warmth": (air.temperature_f - climate.usual_f) / 100,
        "wind.out": slope * (air.wind_out_mph - climate.usual_wind_out_mph),
        "roof.closed": air.closed - climate.usual_closed,
    }


def plate_appearance_terms(evidence: Evidence, slot: Ids) -> Terms:
    """They scale the slot's usual plate appearances."""
    matchups, role, starter = (
        evidence.matchups,
        evidence.role,
        partial(log_rating, "pitchers", evidence.starter),
    )
    stays_in = log_rating("roles", role, "turns_taken")
    return {
        "constant": np.ones(len(slot)),
        "slot": (slot - 5) / 4,
        "at_home": matchups.at_home - 0.5,
        "stays_in": stays_in,
        # A platoon hitter is the first to be pinch-hit for when the starter leaves.
        "stays_in_with_edge": stays_in * matchups.platoon_edge,
        "stays_in_against_left": stays_in * (matchups.starter_left - LEFT_HANDED_STARTERS),
        "regular": average(role, "started", 0.9, 0.5) - 0.9,
        "offense": log_rating("offenses", evidence.offense, "on_base"),
        "starter": starter("on_base"),
        "park": log_rating("parks", evidence.park, "on_base"),
    }


def _decades_past_28(today: int, born: Floats, unknown: Floats) -> Floats:
    return np.where(born > 0, bounded((today - born) / 3652.5 - 2.8, -0.8, 1.4), unknown)
