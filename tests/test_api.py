"""linviz.fit, as a script uses it."""

import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import linviz
from linviz.models import MODELS
from tests.models.samples import BASE, PROBES, blobs, design

X, Y = BASE


def test_a_two_class_result():
    result = linviz.fit("gaussian", X.tolist(), ["a"] * 4 + ["b"] * 4)
    assert (result.classes, result.status, result.notes, result.steps) == (["a", "b"], "ok", [], 0)
    assert_allclose(result.weights, [[8, -4, 0]], atol=1e-12)
    assert_allclose(result.decision_function([[3, 0], [0, 0]]), [-4, 8])
    assert_allclose(result.predict_proba([[3, 0]]), [[0.01799, 0.98201]], atol=5e-6)
    assert result.predict([[0, 0], [2, 0], [3, 0]]).tolist() == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("left", "right", "classes"),
    [
        (0, 1, [1, 0]),
        (-1.0, 1.0, [1.0, -1.0]),
        (7, -3, [-3, 7]),
        ("10", "9", ["9", "10"]),
        ("pear", "Apple", ["Apple", "pear"]),
    ],
)
def test_classes_are_ordered_and_keep_their_type(left, right, classes):
    y = [left] * 4 + [right] * 4
    result = linviz.fit("logistic", X, y)
    assert result.classes == classes
    assert {type(label) for label in result.classes} == {type(left)}
    assert result.predict(X).tolist() == y
    assert_array_equal(result.decision_function(X) >= 0, np.array(y) == classes[0])


@pytest.mark.parametrize("model", MODELS)
def test_shapes_with_three_classes(model):
    result = linviz.fit(model, *blobs(3))
    rows, p = 3 if model == "neighbours" else len(result.weights), result.predict_proba(PROBES)
    assert result.classes == ([0, 1] if rows == 1 else [0, 1, 2])
    assert result.decision_function(PROBES).shape == ((40,) if rows == 1 else (40, 3))
    assert (p is None) == (model in ("manual", "least-squares", "fisher", "perceptron", "svm"))
    assert (result.weights is None) == (model == "neighbours")
    if p is not None:
        assert_array_equal(p.argmax(axis=1), result.predict(PROBES))
    assert result.predict(np.zeros((0, 2))).shape == (0,)


def test_the_decision_function_is_the_weights_times_the_features():
    result = linviz.fit("gaussian", *blobs(3), covariance="per-class")
    expected = design(PROBES, "quadratic") @ result.weights.T
    assert_allclose(result.decision_function(PROBES), expected)


def test_a_rejected_point_is_none():
    result = linviz.fit("gaussian", X, Y, reject=0.9)
    assert result.predict([[0, 0], [2, 0], [4, 0]]).tolist() == [0, None, 1]


def test_steps_and_notes():
    result = linviz.fit("perceptron", [[10, 0], [11, 0]], ["a", "b"], max_updates=100)
    assert (result.status, result.steps) == ("step-limit", 100)
    assert "100 updates" in result.notes[0]


def test_the_callers_arrays_stay_the_callers():
    x = X.copy()
    result = linviz.fit("perceptron", x, Y)
    x[:] = 0
    result.weights[:] = 0
    assert_array_equal(result.predict(X), Y)


@pytest.mark.parametrize(("x", "y"), [([], []), (X, np.zeros(8))])
def test_too_few_classes_is_a_result(x, y):
    result = linviz.fit("logistic", x, y)
    assert (result.status, result.weights) == ("too-few-classes", None)
    with pytest.raises(ValueError, match="fewer than two classes"):
        result.predict(X)


@pytest.mark.parametrize(
    ("model", "x", "y", "settings", "cause"),
    [
        ("tree", X, Y, {}, "no model 'tree'"),
        ("logistic", X, Y, {"C": 1}, "no setting 'C'"),
        ("logistic", X, Y, {"penalty": -1}, "penalty must be"),
        ("logistic", np.zeros((8, 3)), Y, {}, "shape"),
        ("logistic", [["a", "b"]], [0], {}, "numbers"),
        ("logistic", [[0, 0], [np.nan, 1]], [0, 1], {}, r"X\[1\]"),
        ("logistic", X * 1e31, Y, {}, r"X\[0\]"),
        ("logistic", X, Y[:7], {}, "one label for each"),
        ("logistic", X[:2], [0, np.nan], {}, "missing label"),
        ("logistic", X[:2], ["a", None], {}, "missing label"),
        ("logistic", PROBES, np.arange(40), {}, "40 classes"),
    ],
)
def test_bad_input_names_its_cause(model, x, y, settings, cause):
    with pytest.raises(ValueError, match=cause):
        linviz.fit(model, x, y, **settings)


def test_fitting_imports_neither_qt_nor_the_optimiser():
    script = (
        "import sys, linviz; linviz.fit('logistic', [[0, 0], [1, 1]], [0, 1]);"
        "print([name for name in ('PySide6', 'scipy.optimize') if name in sys.modules])"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "[]"
