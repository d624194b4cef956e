"""Training the networks with scikit-learn. Scoring does without it."""

import hashlib
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import numpy as np
import orjson
from numpy.typing import NDArray

from longball.errors import LongballError
from longball.files import write_whole
from longball.stats.threads import one_thread
from longball.xwoba.features.inputs import Matrix
from longball.xwoba.network.networks import UNKNOWN, Codes, Networks
from longball.xwoba.outcomes import CLASSES
from longball.xwoba.study.folds import SEED

# Chosen by training on 2022 and half of 2023, and scoring 2024.
PARAMETERS: Final[dict[str, Any]] = {
    "networks": 3,
    "hidden_units": (96, 64),
    "penalty": 0.02,
    "batch_size": 512,
    "learning_rates": (4e-3, 4e-3, 4e-3, 4e-3, 1e-3, 1e-3, 3e-4, 1e-4),
    "passes_at_each_rate": 3,
    # A park's own weights learn at this share of the pace, so that its wall and air do the work.
    "category_scale": 0.3,
    # Hidden at random, so that unknown comes to mean ordinary.
    "hidden_park_share": 0.25,
    "hidden_alignment_share": 0.5,
}
_QUICK_BALLS: Final = 15_000
STEPS: Final = PARAMETERS["networks"] * len(PARAMETERS["learning_rates"])


def fit_networks(
    measures: Matrix,
    codes: Codes,
    classes: NDArray[np.uint8],
    *,
    quick: bool = False,
    cache_dir: Path | None = None,
    on_step: Callable[[int], None] = lambda steps: None,
) -> Networks:
    """They are kept in `cache_dir` under a hash of all they were made from, and trained once."""
    if absent := [name for kind, name in enumerate(CLASSES) if kind not in classes]:
        raise LongballError(f"Training needs every outcome, and these balls have no {absent[0]}.")
    passes = 1 if quick else PARAMETERS["passes_at_each_rate"]
    if quick:
        # Every category and outcome keeps a ball, so that each has its weights.
        firsts = [np.unique(kind, return_index=True)[1] for kind in (*codes, classes)]
        spaced = np.arange(0, len(classes), 1 + len(classes) // _QUICK_BALLS)
        some = np.unique(np.concatenate([spaced, *firsts]))
        measures, codes, classes = measures[:, some], codes[:, some], classes[some]
    if cache_dir is None:
        return _train(measures, codes, classes, passes, on_step)
    digest = hashlib.sha256(orjson.dumps([PARAMETERS, passes]))
    for array in (measures, codes, classes):
        digest.update(array.tobytes())
    kept = cache_dir / f"networks-{digest.hexdigest()[:24]}.npz"
    if not kept.exists():
        write_whole(kept, _train(measures, codes, classes, passes, on_step).to_bytes())
    return Networks.from_bytes(kept.read_bytes())


def _train(
    measures: Matrix,
    codes: Codes,
    classes: NDArray[np.uint8],
    passes: int,
    on_step: Callable[[int], None],
) -> Networks:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    fitted, rates = [], PARAMETERS["learning_rates"]
    for number in range(PARAMETERS["networks"]):
        random = np.random.default_rng(SEED + number)
        network = MLPClassifier(
            PARAMETERS["hidden_units"],
            alpha=PARAMETERS["penalty"],
            batch_size=PARAMETERS["batch_size"],
            max_iter=passes,
            n_iter_no_change=passes * len(rates),
            warm_start=True,
            random_state=np.random.RandomState(SEED + number),
        )
        for step, rate in enumerate(rates, 1):
            rows = np.hstack([measures.T, _indicators(codes, random)])
            # It runs for a set number of passes, which scikit-learn takes for a failure to settle.
            with (
                one_thread(),
                warnings.catch_warnings(action="ignore", category=ConvergenceWarning),
            ):
                network.set_params(learning_rate_init=rate).fit(rows, classes)
            on_step(number * len(rates) + step)
        fitted.append(_arrays(network, len(measures)))
    return Networks(*(np.ascontiguousarray(part, np.float32) for part in zip(*fitted, strict=True)))


def _indicators(codes: Codes, random: np.random.Generator) -> Matrix:
    """A column for each code from 1 up, with some parks and alignments hidden."""
    shown, balls = codes.copy(), codes.shape[1]
    shown[0, random.random(balls) < PARAMETERS["hidden_park_share"]] = UNKNOWN
    shown[1:, random.random(balls) < PARAMETERS["hidden_alignment_share"]] = UNKNOWN
    indicators = np.zeros((balls, 1 + int(codes.max())), np.float32)
    indicators[np.arange(balls), shown] = PARAMETERS["category_scale"]
    return indicators[:, 1:]


def _arrays(network: Any, measures: int) -> tuple[Matrix, ...]:
    """One network's share of each of the fields of `Networks`."""
    first, second, third = (layer.T for layer in network.coefs_)
    first_bias, second_bias, third_bias = network.intercepts_
    categories = np.pad(first[:, measures:] * PARAMETERS["category_scale"], ((0, 0), (1, 0)))
    return categories, first[:, :measures], first_bias, second, second_bias, third, third_bias
