import math
from datetime import date

import numpy as np
import pytest

from longball.conditions import Conditions, Wind, reported_wind
from longball.errors import LongballError
from longball.flight.environment import Climate, Game
from longball.xwoba.features.encoder import Balls
from longball.xwoba.features.inputs import INPUTS, input_matrix

WRIGLEY, GLOBE_LIFE, TROPICANA = 17, 5325, 12
JULY = date(2025, 7, 4)
HANG_S = 2 * (100 * 5280 / 3600) * 0.5 / 32.174


@pytest.fixture
def inputs_of(bundled):
    def encode(venue_id=WRIGLEY, day=JULY, angle=30.0, spray=0.0, infield=None, **conditions):
        measured = np.array([[100.0], [angle], [spray]])
        game = Game(day, venue_id, Conditions(**conditions))
        first = np.array([0])
        row = bundled.encoder.encode(Balls(*measured, first, first, [game], [(infield, None)]))[0]
        return dict(zip(INPUTS, row.tolist(), strict=True))

    return encode


@pytest.mark.parametrize(
    ("direction", "spray", "tail", "head", "cross"),
    [
        ("out_to_center", 0, 10, 0, 0),
        ("in_from_center", 0, 0, 10, 0),
        ("out_to_left", -45, 10, 0, 0),
        ("out_to_left", 45, 0, 0, -10),
        ("in_from_left", -45, 0, 10, 0),
        ("left_to_right", 0, 0, 0, 10),
        ("left_to_right", 30, 5, 0, 8.660),
        ("calm", 0, 0, 0, 0),
    ],
)
def test_wind_is_split_along_the_balls_own_line(inputs_of, direction, spray, tail, head, cross):
    inputs = inputs_of(spray=spray, wind=reported_wind(10, direction))
    exposures = [inputs[f"{kind}wind_exposure"] / HANG_S for kind in ("tail", "head", "cross")]
    assert exposures == pytest.approx([tail, head, cross], abs=1e-3)


def test_the_physics_and_the_rules(inputs_of):
    inputs = inputs_of(spray=-30, temperature_f=85)
    assert inputs["hang_time_proxy_s"] == pytest.approx(HANG_S)
    assert (inputs["spray_unit_x"], inputs["spray_unit_y"]) == pytest.approx((-0.5, 0.75**0.5))
    assert (inputs["temperature_delta_f"], inputs["shift_rule_era"]) == (15, 1)
    assert inputs_of(day=date(2022, 10, 5))["shift_rule_era"] == 0


@pytest.mark.parametrize("shelter", [{"roof": "closed"}, {"venue_id": TROPICANA}, {"angle": -5.0}])
def test_no_wind_reaches_a_ball_indoors_or_on_the_ground(inputs_of, shelter):
    inputs = inputs_of(spray=20, wind=reported_wind(20, "out_to_center"), **shelter)
    assert inputs["tailwind_exposure"] == inputs["crosswind_exposure"] == 0


def test_what_is_not_on_record_is_the_parks_usual(inputs_of):
    assert inputs_of(GLOBE_LIFE)["roof_status"] == 1
    assert inputs_of(GLOBE_LIFE, roof="open")["roof_status"] == 0
    april, july = (inputs_of(day=date(2025, month, 9))["temperature_delta_f"] for month in (4, 7))
    assert -22 < april < -10 and 3 < july < 12
    for aimless in (Wind(9), reported_wind(9, "varies")):
        assert inputs_of(wind=aimless)["crosswind_exposure"] == inputs_of()["crosswind_exposure"]


def test_a_month_with_few_games_borrows_from_the_nearest():
    games = [Game(date(2025, 4, 1), 1, Conditions(50))] * 12
    games += [Game(date(2025, 3, 30), 1, Conditions(63)), *[Game(JULY, 1, Conditions(80))] * 12]
    assert Climate.of(games).open_air_f == [51, 51, 51, 50, 50, *[80] * 7]


def test_unknown_categories_are_missing_and_spelling_does_not_matter(inputs_of):
    assert math.isnan(inputs_of(venue_id=99999)["park_canonical_id"])
    assert math.isnan(inputs_of(infield="Five-man")["if_alignment_v1"])
    shaded = [
        inputs_of(infield=name)["if_alignment_v1"] for name in ("Infield shade", " INFIELD SHADE")
    ]
    assert shaded[0] == shaded[1] != inputs_of(infield="Standard")["if_alignment_v1"]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("speed", "sprint_speed SprintSpeed hp_to_1b foot-speed"),
        ("identity", "batter player_id playerName key_mlbam fielder_6 last_name"),
        ("age or build", "age age_bat Height weight_lb birth_date"),
        ("handedness", "stand p_throws batSide"),
        ("position or team", "home_team pos"),
        ("after the play", "events woba_value hit_distance_sc bb_type"),
        ("not one of", "humidity average"),
    ],
)
def test_traits_and_their_aliases_are_refused(kind, names):
    for name in names.split():
        with pytest.raises(LongballError, match=f"'{name}' cannot be .*{kind}"):
            input_matrix(dict.fromkeys([*INPUTS, name], 0.0))


def test_all_fourteen_are_needed():
    with pytest.raises(LongballError, match="lack of_alignment_v1"):
        input_matrix(dict.fromkeys(INPUTS[:13], 0.0))
