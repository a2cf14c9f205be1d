"""The ROC curve of a two-class score, with the first class as the positive one.

Choose the first class wherever y(x) ≥ θ. As θ falls, both of these rise from 0 to 1:

    true-positive rate  = the share of the first class with y(x) ≥ θ
    false-positive rate = the share of the second class with y(x) ≥ θ

The area under the curve is the chance that a point of the first class outscores a point of the
second, with a tie counted as a half.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class RocCurve(NamedTuple):
    """Corners from (0, 0) to (1, 1). The thresholds are ∞ and then each distinct score, falling."""

    false_positive_rates: NDArray[np.float64]
    true_positive_rates: NDArray[np.float64]
    thresholds: NDArray[np.float64]


def roc_curve(scores: NDArray[np.float64], is_first: NDArray[np.bool_]) -> RocCurve:
    """(N,) scores and (N,) flags → the curve. Both classes must have points."""
    first, second = np.sort(scores[is_first]), np.sort(scores[~is_first])
    thresholds = np.unique(scores)[::-1]

    def share_reaching(ordered: NDArray[np.float64]) -> NDArray[np.float64]:
        reaching = len(ordered) - np.searchsorted(ordered, thresholds[::-1])[::-1]
        return np.append(0.0, reaching / len(ordered))

    return RocCurve(share_reaching(second), share_reaching(first), np.append(np.inf, thresholds))


def auc(scores: NDArray[np.float64], is_first: NDArray[np.bool_]) -> float:
    """The area under the curve. Tied scores make a sloping piece, which counts each tie half."""
    across, up, _ = roc_curve(scores, is_first)
    return float(np.diff(across) @ (up[1:] + up[:-1]) / 2)
