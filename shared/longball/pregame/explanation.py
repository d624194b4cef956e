"""Why a hitter's probability is what it is, in points above or below an average game."""

import math
from typing import Final

from longball.arguments import expect_fields
from longball.documents.hitters import Explanation, HitterRow
from longball.pregame.multipliers import LABELS, MULTIPLIERS

AVERAGE_PA: Final = 4.03


def explain(row: HitterRow) -> Explanation:
    """From a board row alone. `average` and every factor's `adds` sum to `probability`.

    A factor's parts sum to the factor. The multipliers act together, so each one's share of the
    distance from the average game is its share of the logarithm of their product.
    """
    expect_fields(row, ("factors", "parts", "probability_if_starts"), "a hitter's row")
    factors, parts = row["factors"], row["parts"]
    average_rate = factors["hitter_skill"] / math.prod(
        parts[name] for name in MULTIPLIERS["hitter_skill"]
    )
    average = 1 - (1 - average_rate) ** AVERAGE_PA
    groups = {
        factor: {name: parts[name] for name in names} for factor, names in MULTIPLIERS.items()
    }
    groups["expected_pa"] = {"plate_appearances": row["expected_pa"] / AVERAGE_PA}

    if_starts = row["probability_if_starts"]
    logs = {name: math.log(part) for group in groups.values() for name, part in group.items()}
    # The slope between the two games on the scale where multipliers add, or at one if they agree.
    distance = math.log(math.log1p(-if_starts) / math.log1p(-average))
    slope = (if_starts - average) / distance if abs(distance) > 1e-9 else average
    adds = {name: slope * log for name, log in logs.items()}
    # That scale is very nearly exact. What is left over is shared by size.
    left_over, size = if_starts - average - sum(adds.values()), sum(map(abs, adds.values()))
    adds = {name: add + left_over * abs(add) / (size or 1) for name, add in adds.items()}

    groups["confirmed_lineup_factor"] = {"chance_of_starting": factors["confirmed_lineup_factor"]}
    adds["chance_of_starting"] = row["probability"] - if_starts
    return {
        "average": average,
        "probability": row["probability"],
        "factors": [
            {
                "name": factor,
                "multiplier": math.prod(group.values()),
                "adds": sum(adds[name] for name in group),
                "parts": [
                    {"name": name, "label": LABELS[name], "multiplier": part, "adds": adds[name]}
                    for name, part in group.items()
                ],
                "label": LABELS[factor],
            }
            for factor, group in groups.items()
        ],
    }
