"""The regressions' terms. Each is near 0 for an average hitter, pitcher, park or day.

A term of the home-run rate is named `multiplier.detail`, after the multiplier that it goes into.
"""

from longball.pregame.coefficients import Terms
from longball.pregame.fitted.evidence import Evidence
from longball.pregame.fitted.terms.hitter import hitter_terms
from longball.pregame.fitted.terms.pitching import pitching_terms
from longball.pregame.fitted.terms.setting import setting_terms


def matchup_terms(evidence: Evidence) -> Terms:
    """Every term of the home-run rate that today's weather does not change."""
    return {**hitter_terms(evidence), **pitching_terms(evidence), **setting_terms(evidence)}
