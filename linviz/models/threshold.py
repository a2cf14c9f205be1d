"""Where to cut an axis on which each of two classes is a Gaussian (PRML §4.1.4, last paragraph)."""

import numpy as np

from linviz.models import degenerate
from linviz.models.data import Array, Data


def crossing(data: Data, means: Array, variances: Array, pooled: float) -> float | None:
    """The point between the projected means where prior × density are equal, by bisection."""
    if variances.min() <= degenerate.NO_VARIANCE * pooled:
        return None
    (m1, m2), (v1, v2) = means.tolist(), variances.tolist()
    head_start = float(np.log(data.counts[0] / data.counts[1]) - 0.5 * np.log(v1 / v2))

    def log_odds(y: float) -> float:
        return head_start - (y - m1) ** 2 / (2 * v1) + (y - m2) ** 2 / (2 * v2)

    low, high = m2, m1
    if not log_odds(low) < 0 < log_odds(high):
        return None
    for _ in range(60):
        middle = (low + high) / 2
        if log_odds(middle) == 0:
            break
        low, high = (middle, high) if log_odds(middle) < 0 else (low, middle)
    return middle


def pooled_crossing(data: Data, means: Array, variance: float) -> float:
    """Where prior × density are equal for two Gaussians of the same variance."""
    gap = means[0] - means[1]
    if gap <= degenerate.NOISE * np.sqrt(variance):  # the axis does not tell the classes apart
        return float(means.mean())
    return float(means.mean() - variance * np.log(data.counts[0] / data.counts[1]) / gap)
