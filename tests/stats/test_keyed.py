"""Keyed columns against plainer ways of getting the same answer."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from longball.stats.arrays import occurrences, places_from_last
from longball.stats.keyed import KeyedColumns, recent_games, with_new_games
from longball.stats.keys import groups_of, pair, split

IDS = st.integers(-(2**31) + 1, 2**31 - 1)
ROWS = st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 20)), max_size=60)


def arrays(rows):
    return np.array(rows, np.int64).reshape(-1, 2).T


@given(ROWS, ROWS)
def test_keyed_columns_sum_and_replace_like_a_dict(first, second):
    summed = replaced = KeyedColumns.empty("x")
    totals = Counter()
    for keys, values in (arrays(first), arrays(second)):
        summed, replaced = summed.plus(keys, {"x": values}), replaced.updated(keys, {"x": values})
    for key, value in first + second:
        totals[key] += value
    for key in range(-3, 4):
        assert summed.at(key)["x"] == totals[key]
        assert replaced.at(key)["x"] == dict(first + second).get(key, 0)


@given(ROWS, ROWS)
def test_recent_games_keep_each_keys_last_ten_values(first, second):
    table = recent_games(10, "x")
    for keys, values in (arrays(first), arrays(second)):
        passed = occurrences(table.keys, keys)
        table = with_new_games(table, passed, keys, places_from_last(keys), {"x": values})
    for key in range(-2, 3):
        newest_first = [value for own, value in (first + second)[::-1] if own == key]
        assert table.at(key)["x"].tolist() == (newest_first + [0] * 10)[:10]


@given(IDS, IDS)
def test_a_pair_gives_back_both_ids(first, second):
    assert split(pair(first, second)) == (first, second)


@pytest.mark.parametrize("spread", [50, 2**31])
def test_grouping_many_rows_agrees_with_sorting_them(spread):
    first, second = np.random.default_rng(0).integers(-spread, spread, (2, 20_000))
    for keys in (first, pair(first, second)):
        for ours, sorted_ in zip(
            groups_of(keys), np.unique(keys, return_inverse=True), strict=True
        ):
            np.testing.assert_array_equal(ours, sorted_)
