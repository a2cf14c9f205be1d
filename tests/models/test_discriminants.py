"""The line by hand, least squares and Fisher."""

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression

from tests.models.samples import (
    BASE,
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

every_basis = pytest.mark.parametrize("features", FEATURES)


def unit(vector):
    return vector / np.linalg.norm(vector)


def scatter(phi):
    return (phi - phi.mean(axis=0)).T @ (phi - phi.mean(axis=0))


def test_the_hand_drawn_line_is_used_as_typed():
    classifier = fitted("manual", BASE, weights="2, -1, 0").classifier()
    assert_array_equal(classifier.weights, [[2, -1, 0]])
    assert_array_equal(classifier.labels(np.array([[1.0, 5], [2, 5], [3, 5]])), [0, 0, 1])


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-7, 0), (1, 1e7), (1e20, 0)])
def test_the_first_line_passes_through_the_points(scale, offset):
    x = BASE[0] * scale + offset
    assert set(fitted("manual", (x, BASE[1])).classifier().labels(x)) == {0, 1}


def test_zero_slopes_are_no_line():
    assert fitted("manual", BASE, weights=[1, 0, 0]).fit.status == "no-direction"


def test_each_contest_has_its_own_line():
    lines = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    fit = fitted("manual", blobs(3), weights=lines, multiclass="one-vs-one").fit
    assert_array_equal(fit.classifier.weights, lines)
    assert not fit.is_iterative


@every_basis
@pytest.mark.parametrize("n_classes", [2, 4])
def test_least_squares_is_regression_on_one_hot_targets(n_classes, features):
    x, y = blobs(n_classes)
    phi, targets = design(x, features), np.eye(n_classes)[y]
    reference = LinearRegression(fit_intercept=False).fit(phi, targets)
    w = reference.coef_
    fit = fitted("least-squares", (x, y), **with_features(features)).fit
    assert_allclose(fit.classifier.weights, w[:1] - w[1:] if n_classes == 2 else w, atol=1e-9)
    assert fit.error == pytest.approx(((reference.predict(phi) - targets) ** 2).sum() / 2)
    assert_allclose((fit.classifier.basis(PROBES) @ fit.outputs.T).sum(axis=1), 1)


def test_least_squares_masks_the_middle_class():
    x, y = classes(square(-4), S, square(4))
    assert 1 not in fitted("least-squares", (x + 0.5, y)).classifier().labels(PROBES)


@every_basis
def test_fishers_coding_gives_fishers_direction(features):
    x, y = blobs()
    settings = with_features(features)
    (coded,) = fitted("least-squares", (x, y), coding="fisher", **settings).classifier().weights
    (fisher,) = fitted("fisher", (x, y), **settings).classifier().weights
    phi, targets = design(x, features), len(y) / np.where(y, -np.sum(y), np.sum(1 - y))
    assert_allclose(coded, np.linalg.lstsq(phi, targets)[0], atol=1e-9)
    assert_allclose(unit(coded[1:]), fisher[1:], atol=1e-9)
    assert coded[0] == pytest.approx(-coded[1:] @ phi[:, 1:].mean(axis=0))


@pytest.mark.parametrize(
    ("model", "n_classes", "settings", "words"),
    [
        ("least-squares", 3, {"coding": "fisher"}, "one-hot targets were used"),
        ("fisher", 3, {"direction": "means"}, "Fisher's axes were used"),
        ("fisher", 3, {"dimensions": 5}, "At most 2 axes"),
        ("fisher", 2, {"direction": "manual", "features": "cubic"}, "only with linear features"),
    ],
)
def test_a_setting_that_cannot_be_met_gets_a_note(model, n_classes, settings, words):
    assert words in " ".join(fitted(model, blobs(n_classes), **settings).fit.notes)


@every_basis
def test_fishers_direction(features):
    x, y = blobs()
    reference = LinearDiscriminantAnalysis().fit(design(x, features)[:, 1:], y)
    (w,) = fitted("fisher", (x, y), **with_features(features)).classifier().weights
    assert_allclose(w[1:], -unit(reference.coef_[0]), atol=1e-9)


@every_basis
def test_the_direction_between_the_means(features):
    x, y = blobs()
    phi = design(x, features)[:, 1:]
    outcome = fitted("fisher", (x, y), direction="means", **with_features(features))
    gap = phi[y == 0].mean(axis=0) - phi[y == 1].mean(axis=0)
    assert_allclose(outcome.classifier().weights[0, 1:], unit(gap), atol=1e-9)


@pytest.mark.parametrize("angle", [10, 75, 190, -100])
def test_an_axis_turned_by_hand(angle):
    x, y = blobs()
    fit = fitted("fisher", (x, y), direction="manual", angle=angle).fit
    axis = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    first, second = x[y == 0] @ axis, x[y == 1] @ axis
    gap = first.mean() - second.mean()
    assert_allclose(fit.classifier.weights[0, 1:], axis * np.sign(gap))
    criterion = fit.projection.criterion
    assert criterion == pytest.approx(gap**2 / (scatter(first) + scatter(second)))
    best = fitted("fisher", (x, y)).fit.projection
    assert criterion < best.criterion


def test_a_right_angle_is_exact():
    weights = fitted("fisher", BASE, direction="manual", angle=90).classifier().weights
    assert_array_equal(weights, [[0, 0, 1]])


@pytest.mark.parametrize("direction", ["fisher", "means", "manual"])
def test_the_threshold_equates_prior_times_density(direction):
    x, y = blobs(radius=2)
    fit = fitted("fisher", (x, y), direction=direction, angle=40).fit
    scores = [design(x[y == k]) @ fit.classifier.weights[0] for k in (0, 1)]
    first, second = (len(a) * norm.pdf(0, a.mean(), a.std()) for a in scores)
    assert first == pytest.approx(second)
    assert scores[1].mean() < 0 < scores[0].mean()
    assert_allclose(fit.projection.variances, [a.var() for a in scores])
    assert fit.notes == ()


def test_without_a_crossing_the_variance_is_pooled():
    x, y = classes([*S, *S], 5 * square(0.1))
    fit = fitted("fisher", (x, y)).fit
    scores = [design(x[y == k]) @ fit.classifier.weights[0] for k in (0, 1)]
    deviation = np.sqrt(sum(map(scatter, scores)) / len(y))
    first, second = (np.log(len(a)) + norm.logpdf(0, a.mean(), deviation) for a in scores)
    assert first == pytest.approx(second)
    assert "pooled" in fit.notes[0]


@every_basis
@pytest.mark.parametrize("dimensions", [None, 1, 2])
def test_fisher_for_several_classes(features, dimensions):
    x, y = blobs(4)
    phi = design(x, features)[:, 1:]
    within = sum(scatter(phi[y == k]) for k in range(4))
    values, vectors = scipy.linalg.eigh(scatter(phi) - within, within)
    values, axes = values[::-1][:3], vectors[:, ::-1][:, : dimensions or 3]

    fit = fitted("fisher", (x, y), dimensions=dimensions, **with_features(features)).fit
    projection = fit.projection
    assert_allclose(projection.eigenvalues, values)
    assert projection.criterion == pytest.approx(values[:dimensions].sum())
    total = scatter(fit.classifier.basis(x)[:, 1:])
    assert_allclose(projection.within + projection.between, total, atol=1e-9)
    reference = LinearDiscriminantAnalysis(solver="lsqr").fit(phi @ axes, y)
    expected = reference.decision_function(design(PROBES, features)[:, 1:] @ axes).T
    scores = fit.classifier.scores(PROBES)
    assert_allclose(scores - scores[0], expected - expected[0], atol=1e-8)


@pytest.mark.parametrize("model", ["least-squares", "fisher", "gaussian", "logistic"])
def test_identical_classes_tie_and_the_earlier_wins(model):
    x, y = blobs()
    twins = classes(x[y == 0], x[y == 0][::-1], x[y == 1])
    assert set(fitted(model, twins).classifier().labels(PROBES)) == {0, 2}
