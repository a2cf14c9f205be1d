import numpy as np
import pytest
from numpy.testing import assert_allclose

from linviz.models.features import POWERS, Polynomial
from linviz.scene.hints import ROUNDING_HINT
from tests.models.samples import (
    FEATURES,
    PROBES,
    S,
    blobs,
    classes,
    design,
    fitted,
    square,
    with_features,
)


@pytest.mark.parametrize("features", FEATURES)
def test_the_plotted_features_are_the_documented_ones(features):
    basis = fitted("least-squares", blobs(), **with_features(features)).classifier().basis
    assert_allclose(basis.plotted()(PROBES), design(PROBES, features))


@pytest.mark.parametrize("features", POWERS)
def test_a_change_of_coordinates_keeps_the_function(features):
    one, other = (Polynomial.around(x, POWERS[features]) for x in (PROBES, PROBES * [3, 0.2] + 5))
    w = np.random.default_rng(0).standard_normal((2, len(one.powers)))
    scores = w @ one(PROBES).T
    assert_allclose(one.to_plotted(w) @ design(PROBES, features).T, scores)
    assert_allclose(other.converted(w, one) @ other(PROBES).T, scores)
    assert_allclose(one.from_plotted(one.to_plotted(w)), w)


def test_automatic_bumps_sit_on_the_clusters_and_are_as_wide_as_the_data():
    x, y = classes(S, square(10), square(0, 20))
    basis = fitted("logistic", (x, y), features="rbf", bumps=3).classifier().basis
    assert sorted(basis.centres.tolist()) == [[0, 0], [0, 20], [10, 0]]
    assert basis.width == pytest.approx(np.sqrt(x.var(axis=0).mean()))


@pytest.mark.parametrize("model", ["logistic", "svm", "least-squares"])
@pytest.mark.parametrize("far", [1, 1e4, 1e12, 1e30])
def test_a_fit_says_so_just_when_an_outlier_leaves_its_scores_to_rounding(model, far):
    x, labels = blobs()
    fit = fitted(model, (np.vstack([x, [far, 0]]), np.append(labels, 1)), features="cubic").fit
    here, beside = (fit.classifier.scores(x * (1 + nudge)) for nudge in (0, 1e-9))
    flickers = np.median(np.abs(here - beside)) > 1e-5
    assert (ROUNDING_HINT in fit.notes) == flickers == (far > 1e4 and model != "least-squares")
