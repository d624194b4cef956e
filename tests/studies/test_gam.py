import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as budget
from hypothesis import strategies as st

from longball.errors import LongballError
from longball.gam import Cubic, Design, Gam, ThinPlate, fit_gam
from tests.studies.made_rows import additive_rows

ROWS = additive_rows()
NEW = {
    "a": [-25, -20, -14, -7, 0, 4],
    "b": [50, 60, 70, 80, 90, 105],
    "c": [0, 0.2, 0.4, 0.6, 0.8, 1],
    "d": [0.5, 0.1, 0.9, 0.3, 1.2, 0],
}


@pytest.fixture(scope="module")
def selected():
    smooths = [Cubic(name, k=4) for name in "abcd"]
    return fit_gam(ROWS, ROWS["hit"], smooths, offset=ROWS["offset"], select=True)


def test_cubic_smooths_with_offset_and_selection_match_mgcv_inside_and_beyond_the_data(selected):
    # mgcv 1.8-41 on these rows: s(x, bs="cr", k=4) for each, method="REML", select=TRUE.
    mgcv = [-1.0451874, 0.2062667, 1.0573790, 0.3294183, 0.2122442, -0.3117811]
    assert selected.logit(NEW) == pytest.approx(mgcv, abs=1e-3)


def test_selection_removes_a_slope_that_is_only_noise():
    data, hits = {"x": np.arange(400)}, np.arange(400) % 4 == 0
    kept, removed = (fit_gam(data, hits, [Cubic("x")], select=select) for select in (False, True))
    assert np.ptp(removed.logit(data)) < 0.001 < 0.03 < np.ptp(kept.logit(data))


@pytest.mark.parametrize("smooth", [Cubic("a"), ThinPlate("c", "d")])
def test_a_saved_model_predicts_what_was_fitted(smooth):
    design = Design(ROWS, [smooth])
    fit = design.fit(ROWS["hit"])
    loaded = Gam.from_json(json.loads(json.dumps(design.model(fit).to_json())))
    assert loaded.probability(ROWS) == pytest.approx(design.fitted(fit), abs=1e-9)


def test_a_newer_format_is_refused(selected):
    with pytest.raises(LongballError, match="newer"):
        Gam.from_json(selected.to_json() | {"version": 2})


def test_a_missing_covariate_gives_no_prediction_for_that_row_alone(selected):
    logit = selected.logit(NEW | {"a": [np.nan, *NEW["a"][1:]]})
    assert np.isnan(logit).tolist() == [True] + [False] * 5


@pytest.mark.parametrize(
    ("x", "hits", "cause"),
    [
        ([1, 2, 3, 4, np.nan], [0, 1, 0, 1, 0], "finite x"),
        ([1, 1, 2, 2, 2], [0, 1, 0, 1, 0], "4 distinct values"),
        ([], [], "4 distinct values"),
        ([1, 2, 3, 4, 5], [0, 0, 0, 0, 0], "both successes and failures"),
        ([1, 2, 3, 4, 5], [0, 2, 0, 1, 0], "both successes and failures"),
    ],
)
def test_unusable_rows_are_refused_by_cause(x, hits, cause):
    with pytest.raises(LongballError, match=cause):
        fit_gam({"x": x}, hits, [Cubic("x", k=4)])


@budget(max_examples=25)
@given(st.integers(0, 10_000), st.integers(60, 600), st.sampled_from([0, 2, 40, 1e6]))
def test_any_fit_settles_with_the_right_total_even_when_outcomes_separate(seed, rows, steepness):
    rng = np.random.default_rng(seed)
    data = {"x": rng.normal(size=rows), "y": rng.normal(size=rows)}
    hits = steepness * (data["x"] ** 2 + data["y"] - 1) > rng.logistic(size=rows)
    chance = fit_gam(data, hits, [ThinPlate("x", "y")]).probability(data)
    assert chance.sum() == pytest.approx(hits.sum(), abs=0.05)
