"""Rows made by formula, so that R and Python can be given the very same ones."""

import numpy as np


def evenly(count, step):
    """A sequence in [0, 1) that looks random, but depends on no library's generator."""
    return (np.arange(1, count + 1) ** 2 * step) % 1


def additive_rows(count=12_000):
    """`a` bends, `b` is straight, `c` does nothing and `d` bends a little."""
    a, b, c, d, shift, luck = (evenly(count, np.sqrt(prime)) for prime in (2, 3, 5, 7, 11, 13))
    offset = 2 * shift - 2
    logit = offset + 0.6 * np.sin(5 * a) + 0.5 * b + 1.5 * (d - 0.5) ** 2
    hit = (luck < 1 / (1 + np.exp(-logit))).astype(int)
    return {"a": 20 * a - 20, "b": 55 + 45 * b, "c": c, "d": d, "offset": offset, "hit": hit}


def crossed_cells(rows=150, columns=120):
    """About half of the cells of a table whose rows differ far more than its columns."""
    row, column = np.divmod(np.arange(rows * columns), columns)
    row_effects = 1.6 * (evenly(rows, np.sqrt(2)) - 0.5)
    column_effects = 0.8 * (evenly(columns, np.sqrt(3)) - 0.5)
    chance = 1 / (1 + np.exp(3 - row_effects[row] - column_effects[column]))
    trials = 1 + (row + column) % 6
    luck = evenly(6 * len(row), np.sqrt(5)).reshape(-1, 6)
    hits = ((luck < chance[:, None]) & (np.arange(6) < trials[:, None])).sum(axis=1)
    met = evenly(len(row), np.sqrt(7)) < 0.5
    return row[met], column[met], hits[met], trials[met]
