"""The fourteen inputs that the model may see, and the gate that keeps every other one out."""

import re
from collections.abc import Collection, Mapping
from typing import Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longball.errors import LongballError

Matrix = NDArray[np.float32]

INPUTS: Final = (
    "launch_speed_mph",
    "launch_angle_deg",
    "spray_unit_x",
    "spray_unit_y",
    "hang_time_proxy_s",
    "temperature_delta_f",
    "tailwind_exposure",
    "headwind_exposure",
    "crosswind_exposure",
    "park_canonical_id",
    "roof_status",
    "shift_rule_era",
    "if_alignment_v1",
    "of_alignment_v1",
)
SPEED, ANGLE, SPRAY_X, SPRAY_Y, HANG_TIME, TEMPERATURE = range(6)
PARK: Final = INPUTS.index("park_canonical_id")
ALIGNMENTS: Final = slice(INPUTS.index("if_alignment_v1"), None)
CATEGORICAL: Final = (INPUTS[PARK], *INPUTS[ALIGNMENTS])

# Matched against a name's words, however they were joined or capitalised.
_FORBIDDEN: Final = {
    "a player's speed": r"sprint\w*|(run|running|foot) ?speed|hp to 1b|home to first|bolts",
    "a player's identity": r"(batter|hitter|pitcher|player|runner|fielder)\w*|\w*name"
    r"|(mlbam|mlb|bbref|retro|fangraphs)(id)?",
    "a player's age or build": r"age|birth\w*|dob|height|weight|ht|wt|bmi",
    "a player's handedness": r"stand|bats|throws|hand|handedness|bat side",
    "a player's position or team": r"pos|position|team\w*|club",
    "something known only after the play": r"events?|outcome|result|des|description|x?woba"
    r"|babip|iso|bb type|hit location|distance|runs?|rbi",
}


def check_inputs(names: Collection[str]) -> None:
    """Refuse anything but exactly the fourteen, saying so when a name is a player trait."""
    for name in names:
        if name not in INPUTS:
            raise LongballError(f"{name!r} cannot be an xwOBA input: it is {_what_it_is(name)}.")
    if missing := [name for name in INPUTS if name not in names]:
        raise LongballError(f"The xwOBA inputs lack {', '.join(missing)}.")


def _what_it_is(name: str) -> str:
    words = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()
    kinds = (kind for kind, aliases in _FORBIDDEN.items() if re.search(rf"\b({aliases})\b", words))
    return next(kinds, "not one of the model's fourteen")


def input_matrix(columns: Mapping[str, ArrayLike]) -> Matrix:
    """A row per ball, in the model's column order. Every matrix the model sees is made here."""
    check_inputs(columns)
    matrix = np.empty((np.size(columns[INPUTS[SPEED]]), len(INPUTS)), np.float32)
    for position, name in enumerate(INPUTS):
        matrix[:, position] = columns[name]
    return matrix
