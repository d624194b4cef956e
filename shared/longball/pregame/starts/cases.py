"""What a past day teaches about who starts."""

import numpy as np

from longball.pregame.cases import Cases
from longball.pregame.ratings.past_days import PastDay
from longball.pregame.starts.form import Form
from longball.pregame.starts.postseason import postseason_terms
from longball.pregame.starts.terms import regular_season_terms


def starting_cases(day: PastDay, *, rostered: bool = False) -> Cases:
    hitters = day.rostered_hitters() if rostered else day.active_hitters()
    known = np.full(len(hitters.batter_id), rostered)
    form = Form(day.ratings.usage, day.ratings.sums, hitters, known)
    terms = postseason_terms(form) if day.postseason else regular_season_terms(form)
    return Cases.of(terms, day.outcomes(hitters)["slot"] > 0)
