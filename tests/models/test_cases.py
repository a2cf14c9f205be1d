"""Small problems whose answers can be worked by hand, and published results."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linviz
from linviz.models import MODELS
from tests.models.samples import BASE, XOR, S, classes, fitted, square, table


def posteriors(outcome, *point):
    return outcome.classifier().posteriors(np.array([point], dtype=float))[:, 0]


def accuracy(outcome):
    return outcome.training_tally(outcome.classifier()).accuracy


def test_gaussian_divides_by_n():
    outcome = fitted("gaussian", BASE)
    assert_allclose(outcome.classifier().weights, [[8, -4, 0]], atol=1e-12)
    assert posteriors(outcome, 3, 0)[1] == pytest.approx(0.98201, abs=5e-6)


def test_least_squares_is_in_the_plotted_coordinates():
    weights = fitted("least-squares", BASE).classifier().weights
    assert_allclose(weights, [[0.8, -0.4, 0]], atol=1e-12)


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("least-squares", {}),
        ("fisher", {}),
        ("gaussian", {}),
        ("gaussian", {"covariance": "per-class"}),
        ("exponential-family", {}),
        ("logistic", {}),
        ("probit", {}),
    ],
    ids=str,
)
@pytest.mark.parametrize("gap", [3, 4, 6, 7])
def test_halfway_is_a_tie_that_goes_to_the_first_class(model, settings, gap):
    classifier = fitted(model, classes(S, square(gap)), **settings).classifier()
    halfway = np.array([[gap / 2, 0], [gap / 2, 5]])
    assert_array_equal(classifier.scores(halfway), 0)
    assert_array_equal(classifier.labels(halfway), 0)
    assert not classifier.weights[0, 2:].any()


def test_three_gaussians_in_a_row():
    outcome = fitted("gaussian", classes(S, square(4), square(8)))
    assert_allclose(posteriors(outcome, 3, 0), [0.01799, 0.98201, 0.00001], atol=5e-6)


@pytest.mark.parametrize("x1", [-10_000, 10_000])
@pytest.mark.parametrize(
    "model", [m.id for m in MODELS.values() if any(s.key == "reject" for s in m.settings)]
)
def test_posteriors_far_from_the_data(model, x1):
    p = posteriors(fitted(model, BASE), x1, 0)
    assert p.sum() == pytest.approx(1)
    assert p.argmax() == (x1 > 0)


@pytest.mark.parametrize(("covariance", "units"), [("per-class", 0.001), ("diagonal", [1, 1e6])])
def test_small_or_unlike_units_are_not_singular(covariance, units):
    outcome = fitted("gaussian", (BASE[0] * units, BASE[1]), covariance=covariance)
    assert outcome.fit.status == "ok"
    assert posteriors(outcome, *np.multiply([3, 0], units))[1] == pytest.approx(0.98201, abs=5e-6)


@pytest.mark.parametrize("model", ["fisher", "gaussian"])
def test_no_spread_along_the_direction_that_separates(model):
    outcome = fitted(model, classes([(0, 0), (0, 1)], [(2, 0), (2, 1)]))
    (w,) = outcome.classifier().weights
    assert outcome.fit.status == "singular"
    assert "ridge" in outcome.fit.notes[0]
    assert_allclose(w / w[0], [1, -1, 0], atol=1e-12)
    assert accuracy(outcome) == 1


def test_one_collinear_class():
    sample = classes([(0, 0), (1, 1), (2, 2)], square(6))
    outcome = fitted("gaussian", sample, covariance="per-class")
    assert outcome.fit.status == "singular"
    assert np.isfinite(outcome.classifier().weights).all()
    assert accuracy(outcome) == 1


@pytest.mark.parametrize("model", ["fisher", "gaussian", "least-squares"])
def test_one_point_in_each_class(model):
    outcome = fitted(model, classes([(1, 2)], [(4, -1)]))
    (w,) = outcome.classifier().weights
    assert outcome.fit.status == "singular"
    assert w @ [1, 2.5, 0.5] / np.linalg.norm(w) == pytest.approx(0, abs=1e-12)
    assert accuracy(outcome) == 1


def test_concentric_classes_have_no_fisher_direction():
    outcome = fitted("fisher", classes(S, 2 * S))
    assert outcome.fit.status == "no-direction"
    assert not outcome.classifier().weights.any()


@pytest.mark.parametrize("solver", ["newton", "gradient", "stochastic"])
@pytest.mark.parametrize("model", ["logistic", "probit"])
def test_separable_classes_have_no_maximum_likelihood(model, solver):
    outcome = fitted(model, BASE, penalty=0, solver=solver)
    assert outcome.fit.status == "separable"
    assert np.isfinite(outcome.classifier().weights).all()
    assert accuracy(outcome) == 1


@pytest.mark.parametrize("model", ["logistic", "probit"])
def test_quasi_separation(model):
    x, y = classes([(0, 0), (1, 0), (0, 1)], [(1, 0), (2, 0), (2, 1)])
    outcome = fitted(model, (x, y), penalty=0)
    assert outcome.fit.status == "separable"
    loss = -outcome.classifier().log_posteriors(x)[y, np.arange(6)].sum()
    assert loss == pytest.approx(2 * np.log(2), abs=1e-7)


@pytest.mark.parametrize("model", ["logistic", "probit"])
def test_overlap_far_from_the_origin(model):
    left, right = ([(x1, 1), (x1, -1)] for x1 in (1e6, 1e6 + 2))
    outcome = fitted(model, classes(2 * left + right, left + 2 * right), penalty=0)
    assert outcome.fit.status == "ok"
    assert posteriors(outcome, 1e6, 1)[1] == pytest.approx(1 / 3, abs=1e-9)
    assert posteriors(outcome, 1e6 + 2, -1)[1] == pytest.approx(2 / 3, abs=1e-9)


def test_perceptron_on_the_blackboard():
    fit = fitted("perceptron", classes([(2, 1), (0, 3)], [(-1, -1), (1, -2), (1, 0)])).fit
    assert (fit.status, fit.steps) == ("ok", 3)
    path = [fit.at(step).weights[0] for step in range(4)]
    assert_array_equal(path, [(0, 0, 0), (1, 2, 1), (0, 1, 3), (-1, 0, 3)])


def test_a_slow_perceptron_is_not_called_inseparable():
    sample = classes([(10, 0)], [(11, 0)])
    fit = fitted("perceptron", sample).fit
    assert (fit.status, fit.steps) == ("ok", 445)
    assert_array_equal(fit.classifier.weights, [[21, -2, 0]])
    fit = fitted("perceptron", sample, max_updates=100).fit
    assert (fit.status, fit.steps) == ("step-limit", 100)
    assert fitted("perceptron", sample, max_updates=445).fit.status == "ok"


def test_xor_needs_the_product():
    fit = fitted("perceptron", XOR).fit
    assert (fit.status, fit.steps, fit.run.cycle_start) == ("not-separable", 4, 0)
    assert not fit.classifier.weights.any()
    solved = fitted("perceptron", XOR, features="product")
    assert (solved.fit.status, accuracy(solved)) == ("ok", 1)


@pytest.mark.parametrize("features", ["linear", "cubic", "rbf"])
def test_one_place_with_two_labels(features):
    sample = classes([(0.1, 0.7), (-2, 0)], [(0.1, 0.7), (3, 1)])
    assert fitted("perceptron", sample, features=features).fit.status == "not-separable"


@pytest.mark.parametrize("sample", [classes([]), classes(S), classes([], S)])
@pytest.mark.parametrize("model", MODELS)
def test_fewer_than_two_classes(model, sample):
    outcome = fitted(model, sample)
    assert outcome.fit.status == "too-few-classes"
    assert outcome.classifier() is None


def test_exam_scores():
    x, y = table("ex2data1.txt", delimiter=",")
    result = linviz.fit("logistic", x, y, penalty=0)
    assert (result.status, result.classes) == ("ok", [1, 0])
    assert_allclose(result.weights, [[-25.1613, 0.206232, 0.201472]], rtol=3e-6)
    assert np.mean(result.predict(x) == y) == 0.89
    assert result.predict_proba([[45, 85]])[0, 0] == pytest.approx(0.77629, abs=5e-6)


@pytest.mark.parametrize(
    ("model", "settings", "errors"),
    [
        ("gaussian", {}, 108),
        ("gaussian", {"covariance": "per-class"}, 102),
        ("logistic", {"penalty": 0}, 114),
    ],
)
def test_ripleys_synthetic_data(model, settings, errors):
    result = linviz.fit(model, *table("synth.tr", skip=1), **settings)
    x, y = table("synth.te", skip=1)
    assert (np.count_nonzero(result.predict(x) != y), len(y)) == (errors, 1000)
