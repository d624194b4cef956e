import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from longball.errors import LongballError
from longball.xwoba.calibration.temperature import softmax
from longball.xwoba.features.flight import NETWORK_INPUTS
from longball.xwoba.network import fitting
from longball.xwoba.network.blend import blended
from longball.xwoba.network.kernels import INPUTS_AT_ONCE
from longball.xwoba.network.networks import Networks


@pytest.fixture
def examples():
    random = np.random.default_rng(0)
    measures = random.normal(size=(len(NETWORK_INPUTS), 1300)).astype(np.float32)
    codes = random.integers(0, [[4], [1], [1]], (3, 1300)).astype(np.uint8)
    return measures, codes, measures[:5].argmax(axis=0).astype(np.uint8)


def test_the_compiled_networks_give_scikit_learns_probabilities(examples, monkeypatch):
    fitted, fit = [], MLPClassifier.fit
    monkeypatch.setattr(MLPClassifier, "fit", lambda *given: fitted.append(fit(*given)))
    measures, codes, _ = examples
    networks = Networks.from_bytes(fitting.fit_networks(*examples, quick=True).to_bytes())
    parks = (codes[0][:, None] == [1, 2, 3]) * fitting.PARAMETERS["category_scale"]
    rows = np.hstack([measures.T, parks], dtype=np.float32)
    theirs = np.mean([each.predict_log_proba(rows) for each in set(fitted)], axis=0)
    ours = networks.margins(measures, codes)
    assert softmax(ours, 1) == pytest.approx(softmax(theirs, 1), abs=1e-5)
    for ball in (0, 127, 128, 1299):
        alone = networks.margins(measures[:, [ball]].copy(), codes[:, [ball]].copy())
        assert alone.tolist() == [ours[ball].tolist()]


def test_every_layer_is_as_wide_as_the_compiled_loop_needs():
    widths = len(NETWORK_INPUTS), *fitting.PARAMETERS["hidden_units"]
    assert [width % INPUTS_AT_ONCE for width in widths] == [0, 0, 0]


def test_balls_that_lack_an_outcome_cannot_be_trained_on(examples):
    measures, codes, classes = examples
    with pytest.raises(LongballError, match="no triple"):
        fitting.fit_networks(measures, codes, np.where(classes == 3, 0, classes))


def test_the_trees_have_a_share_in_all_but_the_home_run():
    of_trees, of_networks = np.random.default_rng(0).normal(0, 3, (2, 50, 5)).astype(np.float32)
    both, alone = softmax(blended(of_trees, of_networks), 1), softmax(of_networks, 1)
    assert both[:, 4] == pytest.approx(alone[:, 4], abs=1e-6)
    mixed = 0.2 * of_trees + 0.8 * of_networks
    assert np.log(both[:, 1] / both[:, 0]) == pytest.approx(mixed[:, 1] - mixed[:, 0], abs=1e-5)
