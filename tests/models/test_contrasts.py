"""The SVM, neighbours, votes, polynomials and standard errors, against other libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC
from statsmodels.discrete.discrete_model import Logit, Probit

from linviz.models import svm
from tests.models.samples import BASE, PROBES, blobs, classes, design, fitted, with_features


def leads(outcome):
    data = outcome.fit.data
    return outcome.classifier().scores(data.x)[0] * data.signs()


def test_two_squares():
    assert_allclose(fitted("svm", BASE).classifier().weights, [[2, -1, 0]], atol=1e-6)


def test_three_points_have_two_support_vectors():
    outcome = fitted("svm", classes([(3, 3), (4, 3)], [(1, 1)]), cost=1000)
    assert_allclose(outcome.classifier().weights, [[-2, 0.5, 0.5]], atol=1e-6)
    assert svm.is_support(leads(outcome)).tolist() == [True, False, True]


@pytest.mark.parametrize("features", ["linear", "quadratic", "rbf"])
@pytest.mark.parametrize("cost", [0.3, 1, 8])
def test_the_svm_is_libsvms_or_better(features, cost):
    for seed in range(3):
        x, y = blobs(2, seed, radius=1.4)
        outcome = fitted("svm", (x, y), cost=cost, **with_features(features))
        phi, t = design(x, features), 1 - 2 * y
        theirs = SVC(kernel="linear", C=cost, tol=1e-8).fit(phi[:, 1:], t)
        w, (ours,) = np.append(theirs.intercept_, theirs.coef_), outcome.classifier().weights
        assert outcome.fit.status == "ok"
        assert_allclose(ours, w, atol=2e-3)
        least = svm.objective(w, t * (phi @ w), cost)
        assert svm.objective(ours, leads(outcome), cost) <= least * (1 + 1e-9)


def test_a_bias_that_is_not_unique_is_the_middle_of_its_range():
    (weights,) = fitted("svm", classes([(0, 0)], [(2, 0)]), cost=0.01).classifier().weights
    assert_allclose(weights, [0.02, -0.02, 0], atol=1e-9)


def test_the_svms_votes_are_scikit_learns_wherever_they_decide():
    x, y = blobs(4, radius=2)
    ours = fitted("svm", (x, y), multiclass="one-vs-one").classifier().labels(PROBES)
    theirs = OneVsOneClassifier(SVC(kernel="linear", tol=1e-8)).fit(x, y).predict(PROBES)
    assert (ours >= 0).mean() > 0.8
    assert_array_equal(ours[ours >= 0], theirs[ours >= 0])


@pytest.mark.parametrize(
    ("model", "theirs"),
    [("logistic", LogisticRegression(tol=1e-10)), ("least-squares", RidgeClassifier(alpha=1e-12))],
    ids=["logistic", "least-squares"],
)
@pytest.mark.parametrize(
    ("scheme", "vote"), [("one-vs-rest", OneVsRestClassifier), ("one-vs-one", OneVsOneClassifier)]
)
def test_each_voter_is_scikit_learns(model, theirs, scheme, vote):
    x, y = blobs(4, radius=2)
    voters = [np.append(e.intercept_, e.coef_) for e in vote(theirs).fit(x, y).estimators_]
    sign = 1 if scheme == "one-vs-rest" else -1  # theirs has the later of a pair positive
    ours = fitted(model, (x, y), multiclass=scheme).classifier().weights
    assert_allclose(ours, sign * np.array(voters), atol=1e-5)


@pytest.mark.parametrize("degree", [1, 4, 6])
def test_polynomial_features_are_scikit_learns(degree):
    x, y = blobs(2, radius=0.5)
    phi = PolynomialFeatures(degree, include_bias=False).fit_transform(x / 2)
    theirs = LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(phi, y == 0)
    ours = fitted("logistic", (x / 2, y), features="polynomial", degree=degree).classifier()
    assert_allclose(ours.weights[0], np.append(theirs.intercept_, theirs.coef_), atol=1e-6)


@pytest.mark.parametrize(("model", "theirs"), [("logistic", Logit), ("probit", Probit)])
def test_standard_errors_are_statsmodels(model, theirs):
    x, y = blobs(2, radius=0.7)
    x = x * (100, 0.1) + 50
    errors = theirs(y == 0, np.c_[np.ones(len(x)), x]).fit(disp=0).bse
    assert_allclose(fitted(model, (x, y), penalty=0).fit.standard_errors(), [errors], rtol=1e-5)
    assert fitted(model, (x, y)).fit.standard_errors() is None


@pytest.mark.parametrize("n_classes", [2, 5])
@pytest.mark.parametrize("k", [1, 4, 15])
def test_neighbours_are_scikit_learns(n_classes, k):
    x, y = blobs(n_classes)
    ours = fitted("neighbours", (x, y), k=k).classifier()
    theirs = KNeighborsClassifier(k).fit(x, y)
    assert_allclose(ours.posteriors(PROBES).T, theirs.predict_proba(PROBES))
    assert_array_equal(ours.labels(PROBES), theirs.predict(PROBES))


def test_k_is_at_most_n_and_says_so():
    outcome = fitted("neighbours", classes([(0, 0), (1, 0)], [(2, 0)]))
    assert_allclose(outcome.classifier().posteriors(PROBES)[0], 2 / 3)
    assert "lowered to 3" in outcome.fit.notes[0]


def test_of_two_equally_near_points_the_earlier_counts():
    x = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])
    for first in (0, 1):
        y = np.array([first, 1 - first, 1 - first, 1 - first])
        assert fitted("neighbours", (x, y), k=1).classifier().labels(np.zeros((1, 2))) == first


def test_each_place_is_rejected_on_its_own_share():
    classifier = fitted("neighbours", blobs(3), reject=0.7).classifier()
    is_unsure = classifier.posteriors(PROBES).max(axis=0) < 0.7
    assert 0 < is_unsure.sum() < len(PROBES)
    assert_array_equal(classifier.labels(PROBES) < 0, is_unsure)


@pytest.mark.parametrize(("unit", "away"), [(1, 1e12), (1, 1e17), (1, 1e32), (1e-20, 1)])
def test_from_far_away_the_neighbours_are_the_points_that_lie_farthest_that_way(unit, away):
    x, y = blobs(3)
    angles = np.arange(0, 6.2, 0.1)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    leading = y[np.argsort(ways @ x.T, axis=1)[:, -5:]]
    shares = [(leading == k).mean(axis=1) for k in range(3)]
    classifier = fitted("neighbours", (unit * x, y), k=5).classifier()
    assert_allclose(classifier.posteriors(away * ways), shares)
