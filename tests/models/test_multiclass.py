import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linviz.models.classifier import UNDECIDED
from tests.models.samples import PROBES, S, blobs, classes, fitted, short_runs, square

two_class_models = pytest.mark.parametrize("model", ["perceptron", "probit", "bayesian-logistic"])


def between(x, y, first, second):
    keep = (y == first) | (y == second) | (second is None)
    return x[keep], (y[keep] != first).astype(int)


@two_class_models
@pytest.mark.parametrize(("pair", "numbers"), [(None, (0, 1)), ("C,A", (2, 0))])
def test_a_pair_is_fitted_alone(model, pair, numbers):
    x, y = blobs(3)
    outcome = fitted(model, (x, y), multiclass="pair", pair=pair, **short_runs(model))
    alone = fitted(model, between(x, y, *numbers), **short_runs(model))
    assert outcome.fit.data.classes == numbers
    assert_array_equal(outcome.classifier().weights, alone.classifier().weights)
    assert "left out" in outcome.fit.notes[-1]


def test_a_pair_with_an_empty_class():
    fit = fitted("probit", classes(S, [], square(4), square(8)), pair="A,B").fit
    assert fit.status == "too-few-classes"
    assert "pair" in fit.sentence


@two_class_models
@pytest.mark.parametrize(
    ("scheme", "contests"),
    [
        ("one-vs-rest", [(0, None), (1, None), (2, None)]),
        ("one-vs-one", [(0, 1), (0, 2), (1, 2)]),
    ],
)
def test_each_row_is_a_two_class_fit(model, scheme, contests):
    x, y = blobs(3)
    settings = {"features": "quadratic", **short_runs(model)}
    fit = fitted(model, (x, y), multiclass=scheme, **settings).fit
    members = [fitted(model, between(x, y, *contest), **settings).fit for contest in contests]
    expected = np.vstack([member.classifier.weights for member in members])
    assert_allclose(fit.classifier.weights, expected, atol=1e-10)
    assert fit.steps == sum(member.steps for member in members)
    assert fit.classifier.link is None


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("one-vs-rest", [UNDECIDED, 0, 1, 2, UNDECIDED]),  # no claim, one each, two claims
        ("one-vs-one", [2, 2, UNDECIDED, 1, 0]),  # at (0, 2) each class wins once
    ],
)
def test_ambiguous_votes_are_undecided(scheme, expected):
    lines = "-1,1,0; -1,0,1; -1,-1,-1"  # positive for x₁ > 1, for x₂ > 1 and for x₁ + x₂ < −1
    classifier = fitted("manual", blobs(3), multiclass=scheme, weights=lines).classifier()
    points = np.array([[0.0, 0], [2, 0], [0, 2], [-2, -2], [2, 2]])
    assert_array_equal(classifier.labels(points), expected)


def test_members_take_turns_one_update_at_a_time():
    fit = fitted("perceptron", blobs(3, radius=5), multiclass="one-vs-one").fit
    path = np.array([fit.at(step).weights for step in range(fit.steps + 1)])
    changed = np.diff(path, axis=0).any(axis=2)
    turns = [fit.turn(step) for step in range(1, fit.steps + 1)]
    assert_array_equal(changed, np.eye(3)[turns])
    assert_array_equal(turns[:3], [0, 1, 2])


def test_the_worst_member_gives_the_status():
    row = classes(S, square(4), square(8))
    assert fitted("perceptron", row, multiclass="one-vs-rest").fit.status == "not-separable"
    assert fitted("perceptron", row, multiclass="one-vs-one").fit.status == "ok"
    assert fitted("perceptron", row).fit.status == "ok"


def test_members_share_their_bumps():
    fit = fitted("probit", blobs(3), multiclass="one-vs-one", features="rbf", bumps=4).fit
    expected = np.vstack([member.classifier.scores(PROBES) for member in fit.members])
    assert_allclose(fit.classifier.scores(PROBES), expected)
