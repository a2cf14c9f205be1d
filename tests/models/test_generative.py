"""Gaussian classes, naive Bayes and the exponential family."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.special import softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import BernoulliNB, GaussianNB

from linviz.files.weights import weights_json, weights_record
from linviz.models.classifier import UNDECIDED
from tests.models.samples import BASE, PROBES, S, blobs, classes, counts_sample, fitted, square

LATTICE = np.random.default_rng(0).integers(0, 9, (30, 2)).astype(float)
two_and_three = pytest.mark.parametrize("n_classes", [2, 3])
with_and_without_priors = pytest.mark.parametrize("set_priors", [False, True])


def priors_of(y, set_priors):
    """The setting, and the probabilities that it stands for."""
    shares = np.array([5.0, 1, 2])[: y.max() + 1] if set_priors else np.bincount(y)
    return shares if set_priors else None, shares / shares.sum()


def assert_is_bayes_rule(fit, log_density, priors, probes):
    joint = log_density(probes) + np.log(priors)[:, None]
    assert_allclose(fit.densities.priors, priors)
    assert_allclose(fit.densities.log_density(probes), log_density(probes))
    assert_allclose(fit.classifier.posteriors(probes), softmax(joint, axis=0), atol=1e-12)
    x, y = fit.data.x, fit.data.y
    own = log_density(x)[y, np.arange(len(y))] + np.log(priors)[y]
    assert fit.densities.log_likelihood(fit.data) == pytest.approx(own.sum())


@two_and_three
@with_and_without_priors
@pytest.mark.parametrize("covariance", ["shared", "per-class", "diagonal"])
def test_gaussians_against_scipy(covariance, n_classes, set_priors):
    x, y = blobs(n_classes)
    setting, priors = priors_of(y, set_priors)
    means = np.array([x[y == k].mean(axis=0) for k in range(n_classes)])
    spreads = np.array([np.cov(x[y == k].T, bias=True) for k in range(n_classes)])
    if covariance == "shared":
        spreads[:] = np.cov((x - means[y]).T, bias=True)
    if covariance == "diagonal":
        spreads *= np.eye(2)

    def log_density(x):
        pairs = zip(means, spreads, strict=True)
        return np.array([stats.multivariate_normal(*pair).logpdf(x) for pair in pairs])

    fit = fitted("gaussian", (x, y), covariance=covariance, priors=setting).fit
    assert_allclose(fit.densities.means, means)
    assert_allclose(fit.densities.covariances, spreads)
    assert_is_bayes_rule(fit, log_density, priors, PROBES)
    if n_classes > 2 and covariance != "shared":
        joint = log_density(PROBES) + np.log(priors)[:, None]
        assert_allclose(fit.classifier.shown_scores(PROBES), joint)


def test_shared_covariance_gives_the_books_weights():
    x, y = blobs(3)
    reference = LinearDiscriminantAnalysis(solver="lsqr").fit(x, y)
    expected = np.column_stack([reference.intercept_, reference.coef_])
    assert_allclose(fitted("gaussian", (x, y)).classifier().weights, expected)


def test_diagonal_covariance_is_gaussian_naive_bayes():
    x, y = blobs(3)
    expected = GaussianNB(var_smoothing=0).fit(x, y).predict_proba(PROBES)
    classifier = fitted("gaussian", (x, y), covariance="diagonal").classifier()
    assert_allclose(classifier.posteriors(PROBES).T, expected)


def test_equal_means_with_unequal_spreads_still_give_a_curve():
    outcome = fitted("gaussian", classes(S, 3 * S), covariance="per-class")
    assert outcome.fit.status == "ok"
    assert outcome.training_tally(outcome.classifier()).accuracy == 1


@pytest.mark.parametrize("model", ["gaussian", "naive-bayes", "exponential-family"])
def test_the_prior_of_an_empty_class_is_shared_out(model):
    fit = fitted(model, classes(S, [], square(4)), priors="1, 6, 3").fit
    assert_allclose(fit.densities.priors, [0.25, 0.75])


@two_and_three
@with_and_without_priors
@pytest.mark.parametrize(
    "settings", [{}, {"smoothing": 0.3, "threshold1": 1, "threshold2": 0}], ids=str
)
def test_naive_bayes_against_scikit_learn(n_classes, set_priors, settings):
    x, y = blobs(n_classes)
    setting, priors = priors_of(y, set_priors)
    thresholds = [1, 0] if settings else x.mean(axis=0)
    reference = BernoulliNB(alpha=settings.get("smoothing", 1), class_prior=priors)
    reference.fit(x > thresholds, y)

    def log_density(x):
        return (reference.predict_joint_log_proba(x > thresholds) - np.log(priors)).T

    fit = fitted("naive-bayes", (x, y), priors=setting, **settings).fit
    assert_allclose(fit.densities.mu, np.exp(reference.feature_log_prob_))
    assert_is_bayes_rule(fit, log_density, priors, PROBES)


def test_a_point_on_a_threshold_has_the_bit_zero():
    fit = fitted("naive-bayes", BASE, threshold1=1, threshold2=-1).fit
    assert_array_equal(fit.densities.counts, [[2, 0, 2, 0], [0, 2, 0, 2]])


@pytest.mark.parametrize("third", [[], [(-2, -2)]])
def test_without_smoothing_a_cell_can_be_undefined(third):
    sample = classes([(-1, -1)], [(1, -1), (1, 1)], third)
    outcome = fitted("naive-bayes", sample, smoothing=0, threshold1=0, threshold2=0)
    classifier, cells = outcome.classifier(), np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
    assert_array_equal(classifier.labels(cells), [0, 1, 1, UNDECIDED])
    assert_array_equal(classifier.posteriors(cells)[1, :3], [0, 1, 1])
    assert_allclose(classifier.posteriors(cells).sum(axis=0), 1)
    record = json.loads(weights_json(weights_record(outcome)))
    assert None in record["weights"][0]
    assert_allclose(np.array(record["joint"])[1] * (3 + len(third)), [0, 1, 0, 1])
    assert "infinite" in record["notes"][0] and "undefined" in record["notes"][1]


@two_and_three
@with_and_without_priors
@pytest.mark.parametrize("scale", [1, 2.5])
@pytest.mark.parametrize("family", ["gaussian", "exponential", "poisson"])
def test_families_against_scipy(family, scale, n_classes, set_priors):
    x, y = counts_sample(n_classes)
    setting, priors = priors_of(y, set_priors)
    means = np.array([x[y == k].mean(axis=0) for k in range(n_classes)])
    s = scale * np.sqrt(np.mean((x - means[y]) ** 2))
    m = means if family == "poisson" else scale * means  # with λ fixed, the density stretches
    log_pdf, biases, slopes = {
        "gaussian": (stats.norm(m[:, None], s).logpdf, -(m**2) / (2 * s**2), m / s**2),
        "exponential": (stats.expon(0, m[:, None]).logpdf, -np.log(means), -1 / m),
        "poisson": (stats.poisson(m[:, None]).logpmf, -m, np.log(m)),
    }[family]
    w = np.column_stack([biases.sum(axis=1) + np.log(priors), slopes])

    fit = fitted("exponential-family", (x, y), family=family, scale=scale, priors=setting).fit
    assert (fit.status, fit.notes) == ("ok", ())
    assert_allclose(fit.densities.means, m)
    assert_allclose(fit.classifier.weights, w[:1] - w[1:] if n_classes == 2 else w)
    assert_is_bayes_rule(fit, lambda x: log_pdf(x).sum(axis=2), priors, LATTICE)


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e7), (1e-7, 0), (1e-7, 1)])
def test_the_gaussian_family_ignores_a_common_unit_and_offset(scale, offset):
    x, y = blobs(3)
    usual = fitted("exponential-family", (x, y)).classifier()
    moved = fitted("exponential-family", (x * scale + offset, y)).classifier()
    assert_allclose(moved.posteriors(PROBES * scale + offset), usual.posteriors(PROBES), atol=1e-6)


def test_the_exponential_ignores_the_unit_of_each_axis():
    x, y = classes(square(2, 2), square(2, 6))  # only x₂ tells them apart
    usual = fitted("exponential-family", (x, y), family="exponential").classifier()
    moved = fitted("exponential-family", (x * [1e-6, 1e6], y), family="exponential").classifier()
    assert_allclose(moved.posteriors(LATTICE * [1e-6, 1e6]), usual.posteriors(LATTICE))


@pytest.mark.parametrize("family", ["exponential", "poisson"])
def test_points_outside_the_support_are_left_out(family):
    x, y = counts_sample()
    more = np.vstack([[(-1, 3), (2, -0.2)], x]), np.append([0, 1], y)
    fit = fitted("exponential-family", more, family=family).fit
    expected = fitted("exponential-family", (x, y), family=family).classifier().weights
    assert_array_equal(fit.classifier.weights, expected)
    assert_array_equal(fit.data.rows, np.flatnonzero(fit.support(more[0])))
    assert "Left out 2 of 47" in fit.notes[0]
    assert (fit.densities.log_density(more[0][:2]) == -np.inf).all()


def test_poisson_rounds_with_a_note():
    x, y = counts_sample()
    fit = fitted("exponential-family", (x + 0.3, y), family="poisson").fit
    assert_array_equal(fit.data.x, x)
    assert "Rounded 45 of 45" in fit.notes[0]


@pytest.mark.parametrize("family", ["exponential", "poisson"])
def test_a_zero_mean_is_singular(family):
    sample = classes([(0, 1), (0, 2)], [(3, 1), (4, 2)])
    outcome = fitted("exponential-family", sample, family=family)
    assert outcome.fit.status == "singular"
    assert "zero mean" in outcome.fit.notes[0]
    assert outcome.training_tally(outcome.classifier()).accuracy == 1
