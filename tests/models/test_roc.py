"""The ROC curve and its area, against scikit-learn and against counting pairs."""

import numpy as np
import pytest
from sklearn import metrics

from linviz.models.roc import auc, roc_curve


@pytest.mark.parametrize("decimals", [0, 6], ids=["ties", "no ties"])
def test_the_curve_is_scikit_learns(decimals):
    rng = np.random.default_rng(0)
    is_first = rng.random(80) < 0.3
    scores = np.round(rng.normal(size=80) + is_first, decimals)
    expected = metrics.roc_curve(is_first, scores, drop_intermediate=False)
    for ours, theirs in zip(roc_curve(scores, is_first), expected, strict=True):
        np.testing.assert_allclose(ours, theirs)
    gaps = scores[is_first, None] - scores[~is_first]
    assert auc(scores, is_first) == pytest.approx(np.mean((gaps > 0) + (gaps == 0) / 2))


def test_infinite_scores_are_ranked_like_any_others():
    scores = np.array([np.inf, 1.0, 1.0, -np.inf])
    assert auc(scores, np.array([True, True, False, False])) == 0.875
