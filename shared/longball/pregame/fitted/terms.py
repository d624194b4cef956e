"""The regressions' terms. Each is near 0 for an average hitter, pitcher, park or day."""

from functools import partial
from typing import Final

import numpy as np

from longball.pregame.fitted.climate import LEAGUE_F, Air, Climate
from longball.pregame.fitted.measures import MEASURES, log_rating
from longball.pregame.fitted.sums import PER_MPH_OUT
from longball.pregame.matchups import LEFT_HANDED_BATTERS, UNNAMED, Matchups
from longball.pregame.model import Terms
from longball.pregame.people import SWITCH
from longball.pregame.table import Columns, Floats, Ids, Tables, bounded, known_or

# A starter's usual plate appearances by slot, averaged over home and away.
SLOT_PA: Final = np.array([np.nan, 4.50, 4.40, 4.30, 4.20, 4.07, 3.94, 3.79, 3.63, 3.46])
_NEW_STARTER_FACES: Final = 20.5
_NEW_HITTER_SLOT: Final = 7.0
_NEW_HITTER_AGE: Final = 25.0
_USUAL_PLATOON_EDGE: Final = 0.58


class Evidence:
    """The sums that bear on each row, looked up once."""

    def __init__(self, sums: Tables, matchups: Matchups) -> None:
        self.matchups = matchups
        self.hitter = sums["hitters"].at(matchups.batter_id)
        self.role = sums["roles"].at(matchups.batter_id)
        self.starter = sums["pitchers"].at(matchups.starter_id)
        self.workload = sums["workloads"].at(matchups.starter_id)
        self.bullpen = sums["bullpens"].at(matchups.opponent_id)
        self.offense = sums["offenses"].at(matchups.team_id)
        self.park = sums["parks"].at(matchups.venue_id)
        self.league = sums["league"].at(np.zeros_like(matchups.venue_id))


def league_rate(evidence: Evidence) -> Floats:
    """Home runs per plate appearance over the last few seasons, in average weather."""
    return (evidence.league["hr"] + 30) / (evidence.league["hr_due"] + 1000)


def usual_slot(role: Columns) -> Floats:
    return (role["slot"] + 0.01 * _NEW_HITTER_SLOT) / (role["slot_due"] + 0.01)


def starter_share(evidence: Evidence, slot: Ids) -> Floats:
    """The share of this slot's plate appearances that come against the starter."""
    workload = evidence.workload
    usual = (workload["faced"] + 0.3 * _NEW_STARTER_FACES) / (workload["faced_due"] + 0.3)
    faced = known_or(evidence.matchups.starter_batters_faced, usual)
    meetings = np.minimum((faced - slot + 5) / 9, faced)
    return bounded(meetings / SLOT_PA[slot], 0, 1)


def matchup_terms(evidence: Evidence, climate: Climate, slot: Ids) -> Terms:
    return {
        **hitter_terms(evidence),
        **pitching_terms(evidence, slot),
        **setting_terms(evidence, climate),
    }


def hitter_terms(evidence: Evidence) -> Terms:
    hitter, role, matchups = evidence.hitter, evidence.role, evidence.matchups
    rated = partial(log_rating, "hitters", hitter)
    power = rated("hr")
    # Contact quality takes over from the record as tracked balls build up, and adds 0 without.
    tracked = hitter["tracked"] / (hitter["tracked"] + 100)
    age = np.where(matchups.born > 0, (matchups.day.toordinal() - matchups.born) / 365.25, np.nan)
    age = bounded(known_or(age, np.where(hitter["pa"] > 400, 28, _NEW_HITTER_AGE)), 20, 42) - 28
    newness = 150 / (hitter["pa"] + 150)
    return {
        "power.hr": power,
        "power.hr_curve": power**2 - 0.1,
        "power.hr_recent": rated("hr_recent"),
        "power.hr_career": rated("hr_career"),
        **{f"approach.{name}": rated(name) for name in _APPROACH},
        **{f"contact.{name}": rated(name) for name in _CONTACT},
        "contact.instead_of_hr": tracked * power,
        "contact.instead_of_career": tracked * rated("hr_career"),
        "role.age": age / 10,
        "role.age_curve": (age / 10) ** 2 - 0.15,
        "role.newness": newness - 0.25,
        "role.absence": 10 / (hitter["pa_recent"] + 10) - 0.2,
        "role.slot": (usual_slot(role) - 5) / 4,
        "role.slot_when_new": newness * (usual_slot(role) - 5) / 4,
        "role.heart_of_order": 0.45 - abs(usual_slot(role) - 3.7) / 5,
        "role.catcher": _share(role, "catcher", 0.11),
        "role.up_the_middle": _share(role, "up_the_middle", 0.33),
        "role.up_the_middle_when_new": newness * _share(role, "up_the_middle", 0.33),
    }


_APPROACH: Final = (
    "fly", "fly_recent", "popup", "ground", "strikeout", "strikeout_recent", "walk", "extra_base",
    "single",
)  # fmt: skip
_CONTACT: Final = (
    "barrel", "hard", "speed", "air_speed", "top_speed", "top_speed_recent", "lofted", "pulled",
    "deserved", "deserved_recent",
)  # fmt: skip
_STARTER: Final = (
    "hr", "ground", "fly", "popup", "strikeout", "strikeout_recent", "walk", "extra_base",
    "deserved", "hard", "pulled",
)  # fmt: skip


def pitching_terms(evidence: Evidence, slot: Ids) -> Terms:
    matchups, starter = evidence.matchups, evidence.starter
    share = starter_share(evidence, slot)
    bats_left, throws_left = matchups.bats_left, matchups.starter_left
    rated = partial(log_rating, "pitchers", starter)
    newness = np.where(matchups.starter_id == UNNAMED, 0, 200 / (starter["pa"] + 200) - 0.25)
    one_sided = matchups.bats != SWITCH
    side = bats_left - LEFT_HANDED_BATTERS
    own_split = _split("hitters", evidence.hitter, "hr_career")
    return {
        **{f"starter.{name}": share * rated(name) for name in _STARTER},
        "starter.newness": share * newness,
        "starter.workload": share - 0.6,
        **{
            f"bullpen.{name}": (1 - share) * log_rating("bullpens", evidence.bullpen, name)
            for name in ("hr", "ground", "strikeout")
        },
        "platoon.both_left": share * (one_sided * bats_left * throws_left - 0.05),
        "platoon.both_right": share * (one_sided * (1 - bats_left) * (1 - throws_left) - 0.35),
        "platoon.left_starter": share * (throws_left - 0.27),
        "platoon.hitter": share * (throws_left - 0.27) * own_split,
        "platoon.starter_hr": share * side * _split("pitchers", starter, "hr"),
        "platoon.starter_ground": share * side * _split("pitchers", starter, "ground"),
        "platoon.swing_plane": share
        * rated("ground")
        * log_rating("hitters", evidence.hitter, "ground"),
    }


def setting_terms(evidence: Evidence, climate: Climate) -> Terms:
    """The part of the environment that today's weather does not change."""
    park, league, matchups = evidence.park, evidence.league, evidence.matchups
    rated = partial(log_rating, "parks", park)
    rate = league_rate(evidence)

    def level(name: str) -> Floats:
        prior = MEASURES["league"][name].prior
        return np.log((league[name] + prior) / (league[f"{name}_due"] * rate + prior))

    return {
        "park.hr": rated("hr"),
        "park.hr_recent": rated("hr_recent"),
        "park.side": (matchups.bats_left - LEFT_HANDED_BATTERS) * _split("parks", park, "hr"),
        "park.warmth": (climate.usual_f - LEAGUE_F) / 100,
        "park.wind": climate.usual_wind_out_mph / 100,
        "league.recent": level("hr_recent"),
        "league.now": level("hr_now"),
        "league.at_home": matchups.at_home - 0.5,
        "league.day_game": known_or(matchups.day_game - 0.37, 0),
    }


def wind_slope(park: Columns) -> Floats:
    """What a mile an hour of wind blowing out does in this park, on the log scale."""
    return PER_MPH_OUT + park["wind"] / (park["wind_due"] + MEASURES["parks"]["wind"].prior)


def weather_terms(climate: Climate, air: Air, slope: Floats) -> Terms:
    """Measured from the park's usual conditions, which the park's own terms already hold."""
    return {
        "temperature.warmth": (air.temperature_f - climate.usual_f) / 100,
        "wind.out": slope * (air.wind_out_mph - climate.usual_wind_out_mph),
        "roof.closed": air.closed - climate.usual_closed,
    }


def plate_appearance_terms(evidence: Evidence, slot: Ids) -> Terms:
    """They scale the slot's usual plate appearances."""
    matchups, role = evidence.matchups, evidence.role
    stays = log_rating("roles", role, "turns_taken")
    bats_left, throws_left = matchups.bats_left, matchups.starter_left
    edge = bats_left * (1 - throws_left) + (1 - bats_left) * throws_left - _USUAL_PLATOON_EDGE
    return {
        "constant": np.ones(len(slot)),
        "slot": (slot - 5) / 4,
        "at_home": matchups.at_home - 0.5,
        "stays_in": stays,
        "stays_in_with_edge": stays * edge,
        "stays_in_against_left": stays * (throws_left - 0.27),
        "regular": _share(role, "started", 0.9),
        "offense": log_rating("offenses", evidence.offense, "on_base"),
        "starter": log_rating("pitchers", evidence.starter, "on_base"),
        "starter_strikeouts": log_rating("pitchers", evidence.starter, "strikeout"),
        "bullpen": log_rating("bullpens", evidence.bullpen, "on_base"),
        "park": log_rating("parks", evidence.park, "on_base"),
    }


def _share(sums: Columns, name: str, usual: float) -> Floats:
    """How much more often than usual something is so, or 0 where it was never recorded."""
    return (sums[name] + 0.5 * usual) / (sums[f"{name}_due"] + 0.5) - usual


def _split(subject: str, sums: Columns, name: str) -> Floats:
    """How much higher a rating is with a left-hander than with a right-hander, on the log scale."""
    prior = MEASURES[subject][f"{name}_left"].prior  # it has the half-life of the whole
    overall = np.exp(log_rating(subject, sums, name))
    seen, due = sums[f"{name}_left"], sums[f"{name}_left_due"] * overall
    other_seen, other_due = sums[name] - seen, sums[f"{name}_due"] * overall - due
    return np.log((seen + prior) / (due + prior) * (other_due + prior) / (other_seen + prior))
