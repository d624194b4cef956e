"""The compiled loop behind `Networks`.

A matrix library would sum in an order that depends on the size of the batch. Here a ball's sums
are always made in one order, so its score is the same to the last bit alone or in a season.
"""

from typing import Final

import numpy as np
from numpy import uint64

from longball.xwoba.compiling import Array, compiled

INPUTS_AT_ONCE: Final = 8  # every layer takes a multiple of this
_BALLS_AT_ONCE: Final = 128


@compiled
def add_margins(weights: tuple[Array, ...], measures: Array, codes: Array, margins: Array) -> None:
    """Add each network's output to `margins`. That, `measures` and `codes` have a column a ball."""
    categories, first, first_bias, second, second_bias, third = weights
    given = np.empty((len(measures), _BALLS_AT_ONCE), np.float32)
    lower = np.empty((first.shape[1], _BALLS_AT_ONCE), np.float32)
    upper = np.empty((second.shape[1], _BALLS_AT_ONCE), np.float32)
    summed = np.empty((len(margins), _BALLS_AT_ONCE), np.float32)
    for start in range(0, measures.shape[1], _BALLS_AT_ONCE):
        balls = uint64(min(measures.shape[1] - start, _BALLS_AT_ONCE))
        for ball in range(balls):
            for measure in range(len(given)):
                given[measure, ball] = measures[measure, uint64(start) + ball]
            for outcome in range(len(summed)):
                summed[outcome, ball] = 0
        for network in range(len(first)):
            for unit in range(len(lower)):
                for ball in range(balls):
                    total = first_bias[network, unit]
                    for kind in range(3):
                        total += categories[network, unit, codes[kind, uint64(start) + ball]]
                    lower[unit, ball] = total
            for unit in range(len(upper)):
                for ball in range(balls):
                    upper[unit, ball] = second_bias[network, unit]
            _add_layer(first[network], given, lower, balls, np.float32(0))
            _add_layer(second[network], lower, upper, balls, np.float32(0))
            _add_layer(third[network], upper, summed, balls, np.float32(-np.inf))
        for outcome in range(len(summed)):
            for ball in range(balls):
                margins[outcome, uint64(start) + ball] += summed[outcome, ball]


@compiled
def _add_layer(weights: Array, given: Array, sums: Array, balls: uint64, floor: np.float32) -> None:
    for unit in range(uint64(len(sums))):
        for first in range(uint64(0), uint64(len(given)), uint64(INPUTS_AT_ONCE)):
            for ball in range(balls):
                total = sums[unit, ball]
                for step in range(uint64(INPUTS_AT_ONCE)):
                    total += weights[unit, first + step] * given[first + step, ball]
                sums[unit, ball] = total
        for ball in range(balls):
            sums[unit, ball] = sums[unit, ball] if sums[unit, ball] > floor else floor
