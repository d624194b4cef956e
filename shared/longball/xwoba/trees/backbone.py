"""The XGBoost learner, with the paper's frozen parameters."""

import gzip
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
import orjson
import xgboost
from numpy.typing import NDArray

from longball.files import write_whole
from longball.stats.arrays import Floats
from longball.xwoba.features.inputs import CATEGORICAL, INPUTS, Matrix
from longball.xwoba.outcomes import CLASSES
from longball.xwoba.study.folds import SEED

PARAMETERS: Final = {
    "objective": "multi:softprob",
    "num_class": len(CLASSES),
    "max_depth": 6,
    "eta": 0.0297,
    "min_child_weight": 25.5706,
    "subsample": 0.7989,
    "colsample_bytree": 0.9369,
    "gamma": 0.4822,
    "lambda": 17.7785,
    "alpha": 1.5377,
    "seed": SEED,
    # The paper leaves these open. Splits that may pick any set of parks fit noise.
    "tree_method": "hist",
    "max_cat_threshold": 4,
}
MAX_ROUNDS: Final = 4000
QUICK_ROUNDS: Final = 100
"""Whoever asks for fewer wants a quick model, and the networks are hurried too."""
PATIENCE_ROUNDS: Final = 75


class Examples(NamedTuple):
    inputs: Matrix
    classes: NDArray[np.uint8]
    weights: Floats | None = None


def fit_booster(
    training: Examples,
    tuning: Examples,
    *,
    max_rounds: int = MAX_ROUNDS,
    cache_dir: Path | None = None,
    on_round: Callable[[int], None] = lambda rounds: None,
) -> bytes:
    """The gzipped model, cut at the round with the lowest log loss on `tuning`.

    It is kept in `cache_dir` under a hash of all it was made from, and so trained only once.
    """
    if cache_dir is None:
        return _train(training, tuning, max_rounds, on_round)
    digest = hashlib.sha256(orjson.dumps([PARAMETERS, max_rounds, PATIENCE_ROUNDS]))
    for array in (*training, *tuning):
        digest.update(b"" if array is None else array.astype(np.float32).tobytes())
    kept = cache_dir / f"booster-{digest.hexdigest()[:24]}.ubj.gz"
    if not kept.exists():
        write_whole(kept, _train(training, tuning, max_rounds, on_round))
    return kept.read_bytes()


def load_booster(saved: bytes) -> xgboost.Booster:
    return xgboost.Booster(model_file=bytearray(gzip.decompress(saved)))


class _Progress(xgboost.callback.TrainingCallback):
    def __init__(self, on_round: Callable[[int], None]) -> None:
        self._on_round = on_round

    def after_iteration(self, model: Any, epoch: int, evals_log: Any) -> bool:
        self._on_round(epoch + 1)
        return False


def _train(
    training: Examples, tuning: Examples, max_rounds: int, on_round: Callable[[int], None]
) -> bytes:
    columns: dict[str, Any] = {
        "feature_names": list(INPUTS),
        "feature_types": ["c" if name in CATEGORICAL else "q" for name in INPUTS],
        "enable_categorical": True,
    }
    booster = xgboost.train(
        PARAMETERS,
        xgboost.DMatrix(training.inputs, training.classes, weight=training.weights, **columns),
        max_rounds,
        evals=[(xgboost.DMatrix(tuning.inputs, tuning.classes, **columns), "tuning")],
        early_stopping_rounds=PATIENCE_ROUNDS,
        callbacks=[_Progress(on_round)],
        verbose_eval=False,
    )
    return _slimmed(booster[: booster.best_iteration + 1])


def _slimmed(booster: xgboost.Booster) -> bytes:
    """Zero the per-node statistics that only further training reads: they are half the file."""
    document = orjson.loads(booster.save_raw("json"))
    for tree in document["learner"]["gradient_booster"]["model"]["trees"]:
        tree["loss_changes"] = tree["base_weights"] = [0.0] * len(tree["parents"])
    slim = xgboost.Booster(model_file=bytearray(orjson.dumps(document)))
    return gzip.compress(slim.save_raw("ubj"), compresslevel=6, mtime=0)
