"""The terms of `expected_pa`, which scale the slot's usual plate appearances."""

from longball.pregame.coefficients import Terms
from longball.pregame.fitted.evidence import Evidence
from longball.pregame.inputs.matchups import LEFT_HANDED_STARTERS


def plate_appearance_terms(evidence: Evidence) -> Terms:
    matchups, stays_in = evidence.matchups, evidence.role.rating("turns_taken")
    return {
        "constant": evidence.ones,
        "slot": (evidence.slot - 5) / 4,
        "at_home": matchups.at_home - 0.5,
        "stays_in": stays_in,
        # A platoon hitter is the first to be pinch-hit for when the starter leaves.
        "stays_in_with_edge": stays_in * matchups.platoon_edge,
        "stays_in_against_left": stays_in * (matchups.starter_left - LEFT_HANDED_STARTERS),
        "regular": evidence.role.mean("started", 0.9, 0.5) - 0.9,
        "offense": evidence.offense.rating("on_base"),
        "starter": evidence.starter.rating("on_base"),
        "park": evidence.park.rating("on_base"),
    }
