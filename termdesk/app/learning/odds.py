"""Logistic regression that corrects given log odds, and stays near them until evidence mounts."""

import numpy as np
from numpy.typing import NDArray

from termdesk.app.steps import Steps

Numbers = NDArray[np.float64]
Rows = NDArray[np.intp]
_SUREST = 0.99995  # Scores have four decimal places.
_MOST_STEPS = 30
_LONGEST_STEP = 2  # In log odds, for any one row.
_SETTLED = 0.02
_FURTHEST_SHIFT = 8.0


def log_odds(scores: Numbers) -> Numbers:
    scores = scores.clip(1 - _SUREST, _SUREST)
    return np.log(scores / (1 - scores))


def chances(odds: Numbers) -> Numbers:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)


def shift_to(odds: Numbers, total: float) -> float:
    """What to add to every row's log odds for their chances to come to `total`."""
    low, high = -_FURTHEST_SHIFT, _FURTHEST_SHIFT
    while high - low > _SETTLED:
        middle = (low + high) / 2
        low, high = (middle, high) if chances(odds + middle).sum() < total else (low, middle)
    return (low + high) / 2


def fit(
    table: Numbers, odds: Numbers, labels: Numbers, spreads: Numbers, worth: Numbers | float = 1.0
) -> Steps[Numbers]:
    """The likeliest weights, by Newton's method. Each has a normal prior of its own spread."""
    weights, precision = np.zeros(len(spreads)), spreads**-2
    for _ in range(_MOST_STEPS):
        expected = chances(odds + table @ weights)
        slope = (worth * (labels - expected)) @ table - precision * weights
        curve = (table.T * (worth * expected * (1 - expected))) @ table + np.diag(precision)
        step = np.linalg.solve(curve, slope)
        length = np.abs(table @ step).max()
        weights += step * _LONGEST_STEP / max(length, _LONGEST_STEP)
        yield
        if length < _SETTLED:
            break
    return weights
