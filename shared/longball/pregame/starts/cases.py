"""What a past day teaches about who starts."""

from longball.pregame.cases import Cases
from longball.pregame.ratings.past_days import PastDay
from longball.pregame.starts.terms import start_terms


def starting_cases(day: PastDay) -> Cases:
    active = day.active_hitters()
    terms = start_terms(day.ratings.usage, day.ratings.sums, active)
    return Cases.of(terms, day.outcomes(active)["slot"] > 0)
