"""From balls to scores: the one path for the study, files and live balls."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Final, NamedTuple

import numpy as np

from longball.stats.arrays import Floats
from longball.xwoba.calibration.stages import Margins, Scores
from longball.xwoba.features.encoder import Balls
from longball.xwoba.features.flight import expected_flight, network_inputs
from longball.xwoba.features.inputs import ALIGNMENTS, Matrix
from longball.xwoba.features.scenes import Scenes
from longball.xwoba.network.blend import Blend, blended
from longball.xwoba.network.networks import UNKNOWN
from longball.xwoba.release import Release
from longball.xwoba.trees.forest import Forest

# Few enough for their arrays to stay in the processor's cache.
_BALLS_AT_ONCE: Final = 8192


class Scored(NamedTuple):
    probabilities: Floats
    xwoba: Floats
    carry_ft: Floats
    exposure: Floats

    @property
    def scores(self) -> Scores:
        return Scores(self.probabilities, self.xwoba)


def score(release: Release, balls: Balls, scenes: Scenes) -> Scored:
    """Before any season map. Many balls are shared among the cores, which changes no score."""
    if len(balls.speed_mph) <= _BALLS_AT_ONCE:
        return _score_some(release, balls, scenes)
    starts = range(0, len(balls.speed_mph), _BALLS_AT_ONCE)
    shares = [balls.some(slice(start, start + _BALLS_AT_ONCE)) for start in starts]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        parts = list(pool.map(lambda some: _score_some(release, some, scenes), shares))
    return Scored(*map(np.concatenate, zip(*parts, strict=True)))


def fair_margins(forest: Forest, inputs: Matrix) -> Margins:
    infield, outfield = np.isfinite(inputs[:, ALIGNMENTS]).T
    return Margins(inputs, forest.margins(inputs), infield | outfield)


def blend_margins(
    blend: Blend, fair: Margins, balls: Balls, scenes: Scenes, carry_ft: Floats
) -> Margins:
    measures = network_inputs(balls, scenes, fair.inputs, carry_ft)
    codes = blend.categories.codes(balls)
    values = blended(fair.values, blend.networks.margins(measures, codes))
    return Margins(fair.inputs, values, (codes[1] | codes[2]) != UNKNOWN)


def _score_some(release: Release, balls: Balls, scenes: Scenes) -> Scored:
    flown = expected_flight(balls, scenes)
    margins = fair_margins(release.forest, release.encoder.encode(balls, scenes.game_rows))
    if release.blend is None:
        return Scored(*release.calibration.scores(margins), *flown)
    margins = blend_margins(release.blend, margins, balls, scenes, flown.carry_ft)
    return Scored(*release.blend.calibration.scores(margins), *flown)
