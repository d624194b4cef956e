"""Turning XGBoost's trees into a `Forest`."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import orjson

from longball.xwoba.trees.forest import Forest
from longball.xwoba.trees.shape import DEPTH, MISSING, UNSEEN

if TYPE_CHECKING:
    import xgboost


class _Test(NamedTuple):
    categorical: bool
    column: int
    threshold: float = 0.0
    passes_missing: bool = False
    members: int = 0


# Below a shallow leaf both children are that leaf again, so any test will do. This one sorts first.
_PADDING = _Test(False, 0, -np.inf)


def flatten(booster: "xgboost.Booster") -> Forest:
    """For a multi-class booster of depth six at most, whose category codes are below 62."""
    learner = orjson.loads(booster.save_raw("json"))["learner"]
    classes = int(learner["learner_model_param"]["num_class"])
    intercepts = orjson.loads(learner["learner_model_param"]["base_score"])
    levels: list[list[_Test]] = [[] for _ in range(DEPTH)]
    leaves = []
    for tree in learner["gradient_booster"]["model"]["trees"]:
        tests, left, right = _tests(tree), tree["left_children"], tree["right_children"]
        row = [0]
        for level in levels:
            level += [tests.get(node, _PADDING) for node in row]
            row = [side[node] if node in tests else node for node in row for side in (left, right)]
        if any(node in tests for node in row):
            raise ValueError(f"a tree is deeper than {DEPTH}")
        leaves += [tree["split_conditions"][node] for node in row]

    distinct = sorted({_PADDING}.union(*levels))
    number = {test: position for position, test in enumerate(distinct)}
    numeric = [test for test in distinct if not test.categorical]
    categorical = distinct[len(numeric) :]
    return Forest(
        intercepts=np.full(classes, intercepts, np.float32),
        nodes=np.array([number[test] for level in levels for test in level], np.uint32),
        leaves=np.array(leaves, np.float32),
        numeric_inputs=np.array([test.column for test in numeric], np.intp),
        thresholds=np.array([test.threshold for test in numeric], np.float32),
        passes_missing=np.array([test.passes_missing for test in numeric], np.bool_),
        categorical_inputs=np.array([test.column for test in categorical], np.intp),
        members=np.array([test.members for test in categorical], np.uint64),
    )


def _tests(tree: dict[str, Any]) -> dict[int, _Test]:
    """The test at each node that is not a leaf."""
    if max(tree["categories"], default=0) >= UNSEEN:
        raise ValueError(f"a category code is above {UNSEEN - 1}")
    columns, goes_left = tree["split_indices"], tree["default_left"]
    tests = {
        node: _Test(False, columns[node], tree["split_conditions"][node], not goes_left[node])
        for node, child in enumerate(tree["left_children"])
        if child >= 0
    }
    for node, start, size in zip(
        tree["categories_nodes"], tree["categories_segments"], tree["categories_sizes"], strict=True
    ):
        if node in tests:
            slots = tree["categories"][start : start + size] + [MISSING] * (not goes_left[node])
            tests[node] = _Test(True, columns[node], members=sum(1 << slot for slot in slots))
    return tests
