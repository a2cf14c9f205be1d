"""Logistic, softmax, probit and Bayesian logistic regression, and their solvers."""

from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import minimize
from scipy.special import expit, softmax
from scipy.stats import norm
from statsmodels.discrete.discrete_model import Logit, MNLogit, Probit
from statsmodels.tools.tools import add_constant

from linviz.models import objective as objectives
from linviz.models import warm_start
from linviz.models.logistic import SIGMOID, SOFTMAX
from linviz.models.probit import PROBIT
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.models.samples import (
    AWKWARD,
    BASE,
    FEATURES,
    PROBES,
    S,
    blobs,
    classes,
    design,
    fitted,
    scene_of,
    with_features,
)
from tests.scikit import penalised_logistic

every_basis = pytest.mark.parametrize("features", FEATURES)
every_link = pytest.mark.parametrize(
    ("model", "n_classes"), [("logistic", 2), ("logistic", 3), ("probit", 2)]
)


def scikit_learn(penalty, **options):
    return penalised_logistic(penalty, solver="newton-cholesky", tol=1e-12, **options)


def differences(function, w, h=1e-6):
    steps = h * np.eye(w.size).reshape(-1, *w.shape)
    return np.array([np.ravel(function(w + d) - function(w - d)) / (2 * h) for d in steps])


def plain_gradient(model, w, phi, y):
    a = phi @ w.T
    if len(w) > 1:
        return (softmax(a, axis=1) - np.eye(len(w))[y]).T @ phi
    if model == "logistic":
        return (expit(a) - (y == 0)[:, None]).T @ phi
    t = (1 - 2 * y)[:, None]
    return (-t * norm.pdf(a) / norm.cdf(t * a)).T @ phi


@pytest.mark.parametrize(("link", "n_classes"), [(SIGMOID, 2), (PROBIT, 2), (SOFTMAX, 4)])
@pytest.mark.parametrize("size", [0.3, 10])
def test_derivatives_against_finite_differences(link, n_classes, size, monkeypatch):
    monkeypatch.setattr(objectives, "BLOCK", 16)
    random = np.random.default_rng(0)
    x, y = blobs(n_classes, size=10)
    penalty = random.standard_normal((4, 3))
    objective = objectives.Objective(link, design(x, "product"), np.eye(n_classes)[y].T, penalty)
    w = size * random.standard_normal(objective.zero.shape)
    error, gradient, hessian = objective.expansion(w)
    assert error == pytest.approx(objective.value(w), rel=1e-13)
    assert_allclose(objective.gradient(w), gradient)
    assert_allclose(gradient.ravel(), differences(objective.value, w)[:, 0], 1e-6, 1e-6)
    assert_allclose(hessian, differences(objective.gradient, w), 1e-6, 1e-6)


@pytest.mark.parametrize(("link", "cdf"), [(SIGMOID, expit), (PROBIT, norm.cdf)])
def test_both_tails_keep_their_digits(link, cdf):
    a = np.array([[-30.0, -9, 0, 0.5, 9, 30]])
    assert_allclose(link.posteriors(a), cdf(np.vstack([a, -a])), rtol=1e-12)
    assert_allclose(np.exp(link.log_posteriors(a)), link.posteriors(a), rtol=1e-12)


@every_basis
@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("penalty", [0.01, 1, 50])
def test_logistic_against_scikit_learn(features, n_classes, penalty):
    x, y = blobs(n_classes)
    reference = scikit_learn(penalty).fit(design(x, features)[:, 1:], y)
    w = np.column_stack([reference.intercept_, reference.coef_])
    fit = fitted("logistic", (x, y), penalty=penalty, **with_features(features)).fit
    assert fit.status == "ok"
    assert_allclose(fit.classifier.weights, -w if n_classes == 2 else w - w.mean(axis=0), atol=1e-7)


@every_basis
@every_link
def test_unpenalised_against_statsmodels(model, n_classes, features):
    x, y = blobs(n_classes, size=60, radius=0.7)
    phi = design(x, features)
    if n_classes == 2:
        regression = Logit if model == "logistic" else Probit
        expected = regression(1.0 - y, phi).fit(disp=False).params[None]
    else:
        w = np.vstack([0 * phi[0], MNLogit(y, phi).fit(disp=False).params.T])
        expected = w - w.mean(axis=0)
    fit = fitted(model, (x, y), penalty=0, **with_features(features)).fit
    assert fit.status == "ok"
    assert_allclose(fit.classifier.weights, expected, atol=1e-7)


def test_penalised_probit_against_a_general_minimiser():
    x, y = blobs()

    def error(w):
        return -norm.logcdf((1 - 2 * y) * (design(x) @ w)).sum() + 3 / 2 * w[1:] @ w[1:]

    weights = fitted("probit", (x, y), penalty=3).classifier().weights
    assert_allclose(weights[0], minimize(error, np.zeros(3), jac="3-point").x, atol=1e-6)


@every_link
def test_the_bias_is_free_so_an_offset_changes_nothing(model, n_classes):
    x, y = blobs(n_classes)
    usual, moved = (fitted(model, (x + offset, y)).classifier() for offset in (0, 1e7))
    assert_allclose(moved.posteriors(PROBES + 1e7), usual.posteriors(PROBES), atol=1e-7)


def test_newtons_steps_are_irls():
    x, y = blobs()
    fit, phi, w = fitted("logistic", (x, y), penalty=0).fit, design(x), np.zeros(3)
    for step in range(fit.steps + 1):
        assert_allclose(fit.at(step).weights[0], w, atol=1e-9)
        p = expit(phi @ w)
        w = w - np.linalg.solve((phi.T * p * (1 - p)) @ phi, phi.T @ (p - (y == 0)))
    assert 3 < fit.steps < 10


@every_link
@pytest.mark.parametrize("solver", ["newton", "gradient"])
def test_the_error_never_rises(model, n_classes, solver):
    fit = fitted(model, blobs(n_classes, radius=3), features="cubic", solver=solver).fit
    errors = [fit.objective().value(w) for w in fit.descent.path]
    assert errors[0] == pytest.approx(len(fit.data) * np.log(n_classes))
    assert np.diff(errors).max() < 1e-12


@every_link
def test_gradient_descent_step_by_step(model, n_classes):
    x, y = blobs(n_classes)
    fit = fitted(model, (x, y), solver="gradient", rate=0.002, penalty=2, max_steps=15).fit
    w = np.zeros_like(fit.classifier.weights)
    for step in range(16):
        assert_allclose(fit.at(step).weights, w, atol=1e-12)
        w = w - 0.002 * (plain_gradient(model, w, design(x), y) + 2 * w * [0, 1, 1])
    assert (fit.status, fit.steps) == ("step-limit", 15)
    assert "allow more" in fit.sentence


@every_link
def test_stochastic_descent_step_by_step(model, n_classes):
    x, y = blobs(n_classes, size=4)
    n, settings = len(y), {"solver": "stochastic", "rate": 0.05, "penalty": 2, "max_steps": 30}
    fit = fitted(model, (x, y), **settings).fit
    points, w = fit.descent.points, np.zeros_like(fit.classifier.weights)
    assert len(points) == fit.steps == 30
    assert sorted(points[:n]) == sorted(points[n : 2 * n]) == list(range(n))
    for step, point in enumerate(points):
        gradient = plain_gradient(model, w, design(x[[point]]), y[[point]]) + 2 / n * w * [0, 1, 1]
        w = w - 0.05 / np.sqrt(step // n + 1) * gradient
        assert_allclose(fit.at(step + 1).weights, w, atol=1e-12)
    assert (fitted(model, (x, y), seed=1, **settings).fit.descent.points != points).any()


@every_link
def test_the_solvers_reach_the_same_minimum(model, n_classes):
    sample = blobs(n_classes, size=10)
    best = fitted(model, sample).classifier()
    gradient = fitted(model, sample, solver="gradient", max_steps=5000).fit
    assert gradient.status == "ok"
    assert_allclose(gradient.classifier.weights, best.weights, atol=5e-3)
    stochastic = fitted(model, sample, solver="stochastic", rate=0.1, max_steps=4000).classifier()
    assert_allclose(stochastic.posteriors(sample[0]), best.posteriors(sample[0]), atol=0.05)


@pytest.mark.parametrize(
    ("solver", "rate"), [("gradient", 0.5), ("gradient", 2), ("gradient", 1e6), ("stochastic", 1e6)]
)
def test_a_rate_that_is_too_large_is_named(solver, rate):
    fit = fitted("logistic", blobs(), solver=solver, rate=rate).fit
    assert fit.status == "step-limit"
    assert "lower the rate" in fit.sentence


@pytest.mark.parametrize("model", ["logistic", "probit"])
@pytest.mark.parametrize("name", ["huge and separable", "one huge outlier"])
@pytest.mark.parametrize("rate", [1e-30, 0.1, 1e12])
def test_runaway_scores_do_not_overflow(model, name, rate):
    settings = {"features": "cubic", "solver": "gradient", "penalty": 0, "max_steps": 45}
    fit = fitted(model, AWKWARD[name], rate=rate, **settings).fit
    assert np.isfinite([fit.objective().value(w) for w in fit.descent.path]).all()


def test_newton_is_not_told_to_try_newton():
    fit = fitted("logistic", AWKWARD["huge and separable"], features="cubic", penalty=1e-100).fit
    assert "Newton" not in fit.sentence


@pytest.mark.parametrize("solver", ["newton", "gradient", "stochastic"])
@pytest.mark.parametrize("model", ["logistic", "probit"])
def test_with_equal_means_the_posterior_is_the_share(model, solver):
    fit = fitted(model, classes([*S, *S * 3], S * 2), solver=solver, max_steps=1).fit
    assert fit.status == "no-direction"
    assert_allclose(fit.classifier.posteriors(PROBES)[0], 2 / 3)


def test_collinear_points_without_a_penalty_are_singular():
    along, y = np.array([0.0, 1, 2, 3, 4, 5]), np.array([0, 0, 1, 0, 1, 1])
    x = np.column_stack([along, 2 * along + 1])
    fit = fitted("logistic", (x, y), penalty=0).fit
    expected = Logit(y, add_constant(along)).fit(disp=False).predict()
    assert fit.status == "singular" and "ridge" in fit.notes[0]
    assert_allclose(fit.classifier.posteriors(x)[1], expected, atol=1e-5)


def test_one_separable_class_is_enough_for_softmax():
    x, y = blobs()
    sample = classes(x[y == 0], x[y == 1], S + 20)
    assert fitted("logistic", sample, penalty=0).fit.status == "separable"
    assert fitted("logistic", sample).fit.status == "ok"


@pytest.mark.parametrize("model", ["logistic", "probit", "bayesian-logistic"])
def test_a_preview_starts_from_the_last_fit(model, monkeypatch):
    scene = scene_of(model, blobs(size=800), features="quadratic")
    moved = edits.move_points(scene, np.array([0]), np.array([[4.0, 3]]))
    last, cold = fit_pane(scene), fit_pane(moved)
    monkeypatch.setattr(warm_start, "newton_step", stepper := Mock(wraps=warm_start.newton_step))
    preview = fit_pane(moved, 0, last, preview=True)
    assert 1 <= stepper.call_count <= 2 < cold.fit.steps
    assert (preview.fit.status, preview.fit.steps) == ("ok", last.fit.steps)
    assert_allclose(preview.classifier().weights, cold.classifier().weights, atol=1e-3)
    full = fit_pane(moved, 0, preview)
    assert_array_equal(full.classifier().weights, cold.classifier().weights)


@pytest.mark.parametrize(("model", "step"), [("logistic", 2), ("perceptron", 400)])
def test_a_preview_is_exact_at_the_playhead(model, step):
    scene = scene_of(model, blobs(3))
    moved = edits.move_points(scene, np.array([0]), np.array([[4.0, 3]]))
    preview, cold = fit_pane(moved, 0, fit_pane(scene), True, step), fit_pane(moved)
    assert cold.fit.steps > step
    assert_array_equal(preview.classifier(step).weights, cold.classifier(step).weights)


@every_basis
@pytest.mark.parametrize("precision", [0.1, 5])
def test_the_laplace_approximation(features, precision):
    x, y = blobs()
    phi, probes = design(x, features), design(PROBES, features)
    w = scikit_learn(precision, fit_intercept=False).fit(phi, y == 0).coef_[0]
    p = expit(phi @ w)
    covariance = np.linalg.inv(precision * np.eye(len(w)) + (phi.T * p * (1 - p)) @ phi)
    variance = np.diag(probes @ covariance @ probes.T)

    outcome = fitted("bayesian-logistic", (x, y), precision=precision, **with_features(features))
    classifier = outcome.classifier()
    assert_allclose(classifier.weights[0], w, atol=1e-7)
    assert_allclose(classifier.covariance, covariance, atol=1e-7)
    predictive = expit(probes @ w / np.sqrt(1 + np.pi * variance / 8))
    assert_allclose(classifier.posteriors(PROBES)[0], predictive, atol=1e-7)


def test_samples_follow_the_posterior_and_average_to_the_predictive():
    classifier = fitted("bayesian-logistic", BASE).classifier()
    samples = classifier.basis.to_plotted(classifier.sample(40_000, np.random.default_rng(0)))
    assert_allclose(samples.mean(axis=0), classifier.weights[0], atol=0.02)
    assert_allclose(np.cov(samples.T), classifier.covariance, atol=0.02)
    average = expit(samples @ design(PROBES).T).mean(axis=0)
    assert_allclose(classifier.posteriors(PROBES)[0], average, atol=0.02)


def test_the_prior_gives_a_slope_to_equal_means_only_off_the_origin():
    x, y = classes([*S * 0.1, *S * 0.03], S * 0.7)
    centred = fitted("bayesian-logistic", (x, y)).fit
    assert centred.status == "no-direction"
    assert centred.classifier.weights[0, 0] > 0 and not centred.classifier.weights[0, 1:].any()
    expected = scikit_learn(1, fit_intercept=False).fit(design(x + 3), y == 0).coef_
    assert_allclose(fitted("bayesian-logistic", (x + 3, y)).classifier().weights, expected)
