import os
import subprocess
import sys

import numpy as np
import pytest
import xgboost

from longball.xwoba.release import BOOSTER
from longball.xwoba.scoring import warm_up
from longball.xwoba.trees.backbone import load_booster
from longball.xwoba.trees.flattening import flatten
from longball.xwoba.trees.forest import Forest
from longball.xwoba.trees.shape import BLOCK_ROWS

ODD_CODES = [np.nan, -1, 0, 1, 2, 7, 29, 30, 31, 45, 61, 62, 63, 64, 300, 2**24]


def small_booster(rounds, **parameters):
    random = np.random.default_rng(rounds)
    rows = np.column_stack([random.normal(size=(3000, 2)), random.integers(0, [62, 3], (3000, 2))])
    classes = (rows[:, 0] * rows[:, 1] > 0) + (rows[:, 2] % 3 == 0).astype(int) * (rows[:, 3] > 0)
    rows[random.random(rows.shape) < 0.1] = np.nan
    data = xgboost.DMatrix(rows, classes, feature_types=list("qqcc"), enable_categorical=True)
    return xgboost.train({"objective": "multi:softprob", "num_class": 3} | parameters, data, rounds)


def awkward_rows(forest, columns, count):
    """Values on a threshold, one float either side of it, missing, or an unknown category."""
    random = np.random.default_rng(count)
    rows = random.choice(ODD_CODES, (count, columns)).astype(np.float32)
    for column in set(forest.numeric_inputs):
        cuts = forest.thresholds[(forest.numeric_inputs == column) & np.isfinite(forest.thresholds)]
        cuts = np.append(cuts, np.float32(0))
        beside = [np.nextafter(cuts, np.float32(side)) for side in (-np.inf, np.inf)]
        rows[:, column] = random.choice(np.concatenate([cuts, *beside]), count)
    rows[random.random(rows.shape) < 0.08] = np.nan
    return rows


@pytest.mark.parametrize("count", [0, 1, 5, 6, 33, 700, BLOCK_ROWS, 2 * BLOCK_ROWS + 1])
@pytest.mark.parametrize(("rounds", "depth"), [(1, 1), (7, 3), (12, 6)])
def test_margins_are_xgboosts_for_any_shape_of_tree_and_batch(rounds, depth, count):
    booster = small_booster(rounds, max_depth=depth)
    forest = Forest.from_bytes(flatten(booster).to_bytes())
    rows = awkward_rows(forest, 4, count)
    expected = booster.inplace_predict(rows, predict_type="margin").reshape(count, 3)
    np.testing.assert_allclose(forest.margins(rows), expected, rtol=0, atol=1e-5)


def test_the_bundled_forest_is_the_bundled_booster(bundled):
    rows = awkward_rows(bundled.forest, 14, 1500)
    expected = load_booster(bundled.files[BOOSTER]).inplace_predict(rows, predict_type="margin")
    together = bundled.forest.margins(rows)
    np.testing.assert_allclose(together, expected, rtol=0, atol=1e-5)
    for count in (2, 100):
        np.testing.assert_array_equal(bundled.forest.margins(rows[:count]), together[:count])


def test_a_processor_without_byte_shuffles_gets_the_same_margins(bundled, tmp_path):
    np.save(tmp_path / "rows.npy", rows := awkward_rows(bundled.forest, 14, 70))
    script = (
        "import sys, numpy as np; from longball.xwoba.release import load_release;"
        "np.save(sys.argv[1], load_release().forest.margins(np.load(sys.argv[1])))"
    )
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script, tmp_path / "rows.npy"], env=plain, check=True)
    np.testing.assert_array_equal(np.load(tmp_path / "rows.npy"), bundled.forest.margins(rows))


def test_trees_too_deep_are_refused_rather_than_cut_short():
    with pytest.raises(ValueError, match="deeper than 6"):
        flatten(small_booster(2, max_depth=9, min_child_weight=0))


def test_after_a_warm_up_every_loop_is_cached_and_live_scoring_imports_little(bundled):
    script = (
        "import sys; from longball.xwoba import release, scoring, totals;"
        "from longball.xwoba.network.kernels import add_margins as networks;"
        "from longball.xwoba.trees.kernels import add_for_block, add_for_row, answer_tests;"
        "scoring.warm_up(release.load_release());"
        "loops = [each.stats for each in (networks, add_for_block, add_for_row, answer_tests)];"
        "heavy = {'polars', 'sklearn', 'xgboost'} & {*sys.modules};"
        "print([len(each.cache_hits) for each in loops], heavy)"
    )
    warm_up(bundled)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.stdout == b"[1, 1, 1, 1] set()\n", done.stderr
