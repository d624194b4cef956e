"""The fitted model's factors, from its terms and coefficients."""

import math
from typing import Any, Final

import numpy as np

from longball.pregame.coefficients import weighted_sum
from longball.pregame.fitted.evidence import Evidence, pitcher_batting
from longball.pregame.fitted.terms import matchup_terms
from longball.pregame.fitted.terms.plate_appearances import plate_appearance_terms
from longball.pregame.fitted.terms.setting import weather_terms
from longball.pregame.forecast import Multipliers, Outlook
from longball.pregame.inputs.matchups import Lineups, Matchups, Weather
from longball.pregame.measures import projections
from longball.pregame.measures.climate import INDOORS, Air, Climate, air_in
from longball.pregame.measures.measure import Rated
from longball.pregame.multipliers import MULTIPLIERS
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats, Ints, known_or

# The history has no humidity, so this is the physical effect: a foot of carry for 50 points.
_PER_HUMIDITY_POINT: Final = 0.00055
_USUAL_HUMIDITY_PCT: Final = 55
_PITCHER_AT_BAT: Final = 0.15


class Fitted:
    name = "fitted"

    def outlook(
        self, ratings: Ratings, matchups: Matchups, lineups: Lineups
    ) -> tuple[Outlook, Multipliers]:
        model, evidence = ratings.model, Evidence(ratings, matchups, lineups.slots)
        terms = matchup_terms(evidence)
        names, weights = ratings.once(_weights_by_multiplier, tuple(terms))
        found = dict(zip(names, np.exp(weights @ np.array(list(terms.values()))), strict=True))
        _blend_projections(found, ratings, evidence)
        found["role"] = np.where(pitcher_batting(ratings, matchups), _PITCHER_AT_BAT, found["role"])
        found["park"] = matchups.park_factor(found["park"])

        def factor(name: str, start: float = 1.0) -> Any:
            return math.prod(
                (found[each] for each in MULTIPLIERS[name] if each in found), start=start
            )

        turns = weighted_sum(model.plate_appearances, plate_appearance_terms(evidence))
        average_rate = evidence.league.rate * math.exp(model.home_runs["constant"])
        outlook = Outlook(
            expected_pa=evidence.slot_pa * np.exp(turns),
            hitter_skill=factor("hitter_skill", average_rate),
            pitching_factor=factor("pitching_factor"),
            game_env=factor("game_env"),
            confirmed_lineup_factor=lineups.chances,
        )
        return outlook, found

    def weather(self, ratings: Ratings, climate: Climate, weather: Weather) -> Multipliers:
        if "wind.forecast" not in ratings.model.home_runs:  # such a fit knows only one wind
            weather = weather._replace(forecast_out_mph=np.nan)
        air = air_in(climate, weather)
        logs = _logs_by_multiplier(ratings, climate, air)
        if not isinstance(air.closed, float) or air.closed:
            # Still air at room temperature is the roof's doing, and not the weather's.
            for name, log in _logs_by_multiplier(ratings, climate, INDOORS).items():
                logs[name] = logs[name] - air.closed * log
                logs["roof"] = logs["roof"] + air.closed * log
        damp = known_or(weather.humidity_pct - _USUAL_HUMIDITY_PCT, 0) * (1 - air.closed)
        logs["humidity"] = _PER_HUMIDITY_POINT * damp
        return {name: np.exp(log) for name, log in logs.items()}

    def allow_for_lineup(self, if_starts: Floats, rate_per_pa: Floats, outlook: Outlook) -> Floats:
        """The lineup factor is a chance of starting, so it scales the game's probability."""
        return if_starts * outlook.confirmed_lineup_factor


def _blend_projections(found: dict[str, Floats], ratings: Ratings, evidence: Evidence) -> None:
    """Moves `power` and `starter` toward the talent that an operator has projected."""
    matchups, given = evidence.matchups, ratings.projections

    def prior(role: str, ids: Ints, rated: Rated) -> tuple[Floats, Floats]:
        rated_pa = rated.observed("pa")
        return projections.prior(given, role, ids, matchups.day, rated_pa, evidence.league.rate)

    if len(given["batter"].keys):
        talent, weight = prior("batter", matchups.batter_id, evidence.hitter)
        as_rated = np.log([found[name] for name in MULTIPLIERS["hitter_skill"]]).sum(axis=0)
        found["power"] = found["power"] * np.exp(weight * (talent - as_rated))
    if len(given["pitcher"].keys):
        talent, weight = prior("pitcher", matchups.starter_id, evidence.starter)
        gap = evidence.starter_share() * talent - np.log(found["starter"])
        found["starter"] = found["starter"] * np.exp(weight * gap)


def _logs_by_multiplier(ratings: Ratings, climate: Climate, air: Air) -> dict[str, Any]:
    logs, weights = dict[str, Any](), ratings.model.home_runs
    for name, term in weather_terms(climate, air).items():
        multiplier = name.partition(".")[0]
        logs[multiplier] = logs.get(multiplier, 0.0) + weights.get(name, 0.0) * term
    return logs


def _weights_by_multiplier(ratings: Ratings, terms: tuple[str, ...]) -> tuple[list[str], Floats]:
    """The multipliers' names, and a matrix that turns the terms into their logs."""
    owners = [term.partition(".")[0] for term in terms]
    names = list(dict.fromkeys(owners))
    if strays := set(names).difference(*MULTIPLIERS.values()):
        raise ValueError(f"A term's name must start with one of MULTIPLIERS, and not {strays}.")
    weights = [ratings.model.home_runs.get(term, 0.0) for term in terms]
    return names, (np.array(names)[:, None] == owners) * np.array(weights)
