"""Finding a player, team or park by what people call it."""

import pytest

from longball.errors import LongballError
from longball.names import matching, park_named, team_named

NAMES = dict(
    enumerate(
        [
            *("Ronald Acuña Jr.", "Luisangel Acuña", "Will Smith", "Will Smithson", "Jørgen Lind"),
            *("Tyler O'Neill", "J.D. Martinez", "Luis García", "Luis García Jr."),
        ]
    )
)


@pytest.mark.parametrize(
    ("given", "found"),
    [
        ("ronald acuna", [0]),
        ("ACUÑA", [0, 1]),
        ("Acuna, Ronald", [0]),
        ("smith", [2]),
        ("smi", [2, 3]),
        ("jorgen", [4]),
        ("oneill", [5]),
        ("jd martinez", [6]),
        ("Luis Garcia", [7]),
        ("luis garcia jr", [8]),
        (3, [3]),
        (" 3 ", [3]),
        ("99", []),
        ("", []),
        ("...", []),
    ],
)
def test_the_best_fitting_names_are_found(given, found):
    assert matching(given, NAMES) == found


def test_a_team_is_found_by_any_abbreviation_or_its_name():
    assert {team_named(each).team_id for each in ("ATH", "oak", "athletics", 133)} == {133}
    with pytest.raises(LongballError, match="more than one team"):
        team_named("sox")


def test_a_teams_park_is_that_seasons_and_a_park_in_use_comes_first():
    assert park_named("Athletics", 2025).name == "Sutter Health Park"
    assert park_named("Athletics", 2019).venue_id == 10
    assert park_named("yankee stadium", 2025).venue_id == 3313
