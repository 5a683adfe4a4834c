"""Logistic regression: the weights under which the games' results are the least surprising.

It is written out, in place of a library's, because it is what the lesson is about.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

SCALE = 400 / math.log(10)
"""A lead of 400 centipawns is taken to mean odds of ten to one, as 400 points do in Elo."""
MOST_ROUNDS = 50
SETTLED = 0.05
"""The fit ends when no weight moves by more than so many centipawns."""
_CHUNK = 4096


def expected_points(score: Any) -> Any:
    """The points, from 0 to 1, that White can expect with a lead of `score` centipawns."""
    return 0.5 + 0.5 * np.tanh(score / (2 * SCALE))  # The logistic curve, and it cannot overflow.


def solve(counts: Array, points: Array, penalty: Array, shares: Array | None = None) -> Array:
    """The weights, by Newton's method, for a table of `counts` with a row for each position.

    A row's score is its counts times the weights. `weights @ penalty @ weights / 2` is added to the
    surprise, so that a weight with few examples stays small. With `shares`, a column for each phase
    of the game, there is a set of weights for each phase, and a row's score blends them.
    """
    blend = np.ones((len(counts), 1), np.float32) if shares is None else shares
    weights = np.zeros(len(penalty))

    def chunks() -> Any:
        """A large table stays in bytes, and only a few rows at a time become floats."""
        for start in range(0, len(counts), _CHUNK):
            part = slice(start, start + _CHUNK)
            rows = counts[part].astype(np.float32)
            scores = (rows @ weights.reshape(blend.shape[1], -1).T * blend[part]).sum(axis=1)
            yield rows, blend[part], points[part], expected_points(scores)

    for number in range(MOST_ROUNDS):
        # The slope says which way each weight should go: towards the results that it missed.
        slope = -penalty @ weights
        for rows, share, actual, expected in chunks():
            slope += ((share.T * (actual - expected)).astype(np.float32) @ rows).ravel() / SCALE
        # The curvature says how far. It is the costly part, and soon changes little.
        if number % 3 == 0:
            curvature = penalty.copy()
            for rows, share, _, expected in chunks():
                doubt = (share.T * np.sqrt(expected * (1 - expected))).astype(np.float32)
                scaled = np.hstack([rows * column[:, None] for column in doubt])
                curvature += scaled.T @ scaled / SCALE**2
        step = np.linalg.solve(curvature, slope)
        weights += step
        if np.abs(step).max() < SETTLED:
            break
    return weights
