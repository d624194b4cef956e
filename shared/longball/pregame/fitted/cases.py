"""What a past day teaches about home runs and plate appearances."""

import math

from longball.pregame.cases import Cases
from longball.pregame.fitted.evidence import Evidence, pitcher_batting
from longball.pregame.fitted.terms import matchup_terms
from longball.pregame.fitted.terms.plate_appearances import plate_appearance_terms
from longball.pregame.fitted.terms.setting import weather_terms
from longball.pregame.measures.climate import air_in
from longball.pregame.ratings.past_days import PastDay


def starters_cases(day: PastDay) -> tuple[Cases, Cases]:
    """Whether each starting hitter homered, and how often he batted."""
    starters = day.starters()
    starters = starters.rows(~pitcher_batting(day.ratings, starters))
    outcomes = day.outcomes(starters)
    evidence = Evidence(day.ratings, starters, outcomes["slot"])
    terms = {
        "constant": evidence.ones,
        **matchup_terms(evidence),
        **weather_terms(evidence.climate, air_in(evidence.climate, day.weather(starters))),
    }
    return (
        Cases.of(
            terms, outcomes["home_runs"] > 0, evidence.slot_pa, math.log(evidence.league.rate)
        ),
        Cases.of(plate_appearance_terms(evidence), outcomes["pa"], evidence.slot_pa),
    )
