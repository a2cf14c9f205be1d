"""The ROC curve of a two-class score, with the first class as the positive one.

Choose the first class wherever y(x) ≥ θ. As θ falls, both of these rise from 0 to 1:

    true-positive rate  = the share of the first class with y(x) ≥ θ
    false-positive rate = the share of the second class with y(x) ≥ θ

The area under the curve is the chance that a point of the first class outscores a point of the
second, with a tie counted as a half.
"""

import numpy as np

from linviz.models.data import Array, Mask


def roc_curve(scores: Array, is_first: Mask) -> tuple[Array, Array, Array]:
    """The false- and true-positive rates from (0, 0) to (1, 1), and each corner's θ from ∞ down.

    The scores and flags are (N,). Both classes must have points.
    """
    first, second = np.sort(scores[is_first]), np.sort(scores[~is_first])
    thresholds = np.unique(scores)[::-1]

    def share_reaching(ordered: Array) -> Array:
        reaching = len(ordered) - np.searchsorted(ordered, thresholds[::-1])[::-1]
        return np.append(0.0, reaching / len(ordered))

    return share_reaching(second), share_reaching(first), np.append(np.inf, thresholds)


def auc(scores: Array, is_first: Mask) -> float:
    """The area under the curve. Tied scores make a sloping piece, which counts each tie half."""
    across, up, _ = roc_curve(scores, is_first)
    return float(np.diff(across) @ (up[1:] + up[:-1]) / 2)
