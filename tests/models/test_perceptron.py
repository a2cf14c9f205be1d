import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog, minimize
from sklearn.linear_model import Perceptron

from linviz.models import separability
from linviz.models.data import Data
from tests.models.samples import (
    BASE,
    FEATURES,
    XOR,
    blobs,
    classes,
    design,
    fitted,
    with_features,
)

BLACKBOARD = classes([(2, 1), (0, 3)], [(-1, -1), (1, -2), (1, 0)])


def plain_run(phi, y, w, rate=1.0, limit=60):
    """The book's loop, and for more rows of weights the joint rule."""
    path, points, n, clean = [np.array(w, dtype=float)], [], 0, 0
    while clean < len(y) and len(points) < limit:
        w, t = path[-1].copy(), 1 - 2 * y[n]
        a = w @ phi[n]
        if len(w) == 1:
            mistake = t * a[0] <= 0
            w += rate * t * phi[n]
        else:
            rival = max((k for k in range(len(w)) if k != y[n]), key=a.__getitem__)
            mistake = a[y[n]] <= a[rival]
            w[y[n]] += rate * phi[n]
            w[rival] -= rate * phi[n]
        if mistake:
            path.append(w)
            points.append(n)
        n, clean = (n + 1) % len(y), 0 if mistake else clean + 1
    return np.array(path), points


def replayed(fit):
    return np.array([fit.at(step).weights for step in range(fit.steps + 1)])


def grid_samples(count, step=1.0):
    """A few points on a small grid, where ties and collinear points are common."""
    random = np.random.default_rng(0)
    for _ in range(count):
        n = random.integers(4, 9)
        yield random.integers(-3, 4, (n, 2)) * step, np.arange(n) % random.integers(2, 4)


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    "settings", [{}, {"bias": False}, {"rate": 0.3, "start": "random"}], ids=str
)
def test_every_update_is_the_books(features, n_classes, settings):
    x, y = blobs(n_classes, size=100, radius=3)
    fit = fitted("perceptron", (x, y), max_updates=60, **with_features(features), **settings).fit
    phi, start = design(x, features), fit.at(0).weights
    phi[:, 0] = settings.get("bias", True)
    path, points = plain_run(phi, y, start, settings.get("rate", 1))
    assert start.any() == ("start" in settings)
    assert_array_equal(fit.run.points, points)
    assert_allclose(replayed(fit), path, atol=1e-9)


def test_against_scikit_learn():
    x, y = blobs(radius=4)
    reference = Perceptron(shuffle=False, tol=None, max_iter=200).fit(x, y == 0)
    fit = fitted("perceptron", (x, y)).fit
    assert fit.status == "ok"
    assert_allclose(fit.classifier.weights[0], [*reference.intercept_, *reference.coef_[0]])


def test_the_shuffled_order_comes_from_the_seed():
    x, y = blobs()
    order = np.random.default_rng([5, 0]).permutation(len(y))
    run = fitted("perceptron", (x, y), order="shuffled", seed=5, max_updates=60).fit.run
    path, points = plain_run(design(x[order]), y[order], np.zeros((1, 3)))
    assert_allclose(run.unit_path, path)
    assert_array_equal(run.points, order[points])


def test_starting_from_the_hand_drawn_line():
    x, y = BLACKBOARD
    fit = fitted("perceptron", BLACKBOARD, start="manual", weights="1,-1,0.5", rate=0.5).fit
    assert_array_equal(replayed(fit), plain_run(design(x), y, [[1, -1, 0.5]], 0.5)[0])
    joint = fitted("perceptron", blobs(3), start="manual", max_updates=1).fit
    assert not joint.at(0).weights.any()
    assert "start from zero" in joint.notes[0]


def test_from_zero_the_rate_only_rescales():
    for sample in grid_samples(30, step=0.1):
        one, tenth = (
            fitted("perceptron", sample, rate=rate, max_updates=60, pocket=True).fit
            for rate in (1, 0.1)
        )
        steps = np.arange(one.steps + 1)
        assert_array_equal(tenth.run.weights(steps), one.run.weights(steps) * 0.1)
        assert_array_equal(tenth.measure(steps)[0], one.measure(steps)[0])
        assert_array_equal(tenth.run.pocket, one.run.pocket)
        assert all(tenth.margin(step, n) <= 0 for step, n in enumerate(tenth.run.points))


def test_mistakes_criterion_and_pocket():
    x, y = blobs()
    plain, pocket = (
        fitted("perceptron", (x, y), max_updates=80, rate=2, pocket=pocket).fit
        for pocket in (False, True)
    )
    path = replayed(plain)
    margins = path[:, 0] @ design(x).T * (1 - 2 * y)
    mistakes, criterion = plain.measure(np.arange(81))
    assert_array_equal(mistakes, (margins <= 0).sum(axis=1))
    assert_allclose(criterion, [-row[row <= 0].sum() for row in margins])
    assert_array_equal(replayed(pocket), [path[mistakes[: t + 1].argmin()] for t in range(81)])
    assert mistakes.min() < mistakes[-1]


def test_a_chosen_point_is_next_and_the_order_resumes_after_it():
    fit = fitted("perceptron", BLACKBOARD, picks="1,4").fit
    x, y = BLACKBOARD
    order = np.roll(np.arange(5), -3)
    assert_array_equal(replayed(fit), plain_run(design(x[order]), y[order], np.zeros((1, 3)))[0])
    assert fit.notes == ()


def test_chosen_points_are_numbered_as_in_the_scene():
    x, y = blobs(3)
    last = np.flatnonzero(y == 2)[-1]
    settings = {"multiclass": "pair", "pair": "B,C", "order": "shuffled", "max_updates": 2}
    fit = fitted("perceptron", (x, y), picks=[(1, last + 1)], **settings).fit
    assert fit.data.rows[fit.run.points[0]] == last


def test_a_chosen_point_that_is_no_mistake_is_passed_over_with_a_note():
    fit = fitted("perceptron", BLACKBOARD, picks="2,2").fit
    assert_array_equal(replayed(fit), replayed(fitted("perceptron", BLACKBOARD).fit))
    assert "passed over" in fit.notes[0]


def test_a_cycle_really_repeats():
    cycles = 0
    for x, y in grid_samples(30):
        fit = fitted("perceptron", (x, y), max_updates=200).fit
        if (start := fit.run.cycle_start) is not None:
            cycles += 1
            period = fit.steps - start
            path, _ = plain_run(design(x), y, fit.at(0).weights, limit=fit.steps + period)
            assert_array_equal(path[start : fit.steps + 1], path[fit.steps :])
            assert fit.status == "not-separable"
    assert cycles > 5


def test_a_cycle_waits_for_the_chosen_points():
    run = fitted("perceptron", XOR, picks="9,4").fit.run
    assert run.points[8] == 3


def test_a_cycle_from_rounding_does_not_ask_for_more_updates():
    fit = fitted("perceptron", BASE, start="manual", weights=[1e30] * 3).fit
    assert fit.status == "step-limit"
    assert "rounding" in fit.sentence


def test_margin_and_bound_on_two_points():
    fit = fitted("perceptron", classes([(2, 0)], [(-2, 0)])).fit
    radius, margin = fit.radius(), fit.widest_margin[1]
    assert (radius, margin) == pytest.approx((np.sqrt(5), 2))


@pytest.mark.parametrize("seed", range(4))
def test_the_margin_is_the_widest_and_the_bound_holds(seed):
    x, y = blobs(seed=seed, size=10, radius=4)
    fit = fitted("perceptron", (x, y)).fit
    signed = design(x) * (1 - 2 * y)[:, None]
    constraint = {"type": "ineq", "fun": lambda w: signed @ w - 1}
    shortest = minimize(lambda w: w @ w, np.zeros(3), constraints=constraint, tol=1e-12).x
    radius, margin = fit.radius(), fit.widest_margin[1]
    assert radius == pytest.approx(np.linalg.norm(signed, axis=1).max())
    assert margin == pytest.approx(1 / np.linalg.norm(shortest))
    assert fit.status == "ok" and fit.steps <= (radius / margin) ** 2


def all_margins(phi, y):
    """One row for each point and rival, written out in full."""
    eye = np.eye(y.max() + 1)
    pairs = ((n, k) for n in range(len(y)) for k in range(len(eye)) if k != y[n])
    return np.array([np.kron(eye[y[n]] - eye[k], phi[n]) for n, k in pairs])


def feasible(rows, at_least):
    return linprog(np.zeros(rows.shape[1]), -rows, -at_least, bounds=(None, None)).success


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("features", ["linear", "product"])
def test_separability_is_that_of_one_plain_programme(features, bias):
    verdicts = set()
    for x, y in grid_samples(30):
        rows = all_margins(design(x, features)[:, 0 if bias else 1 :], y)
        expected = "step-limit" if feasible(rows, np.ones(len(rows))) else "not-separable"
        settings = {"features": features, "bias": bias, "max_updates": 0}
        assert fitted("perceptron", (x * 0.1, y), **settings).fit.status == expected
        verdicts.add(expected)
    assert len(verdicts) == 2


def test_separability_without_a_bias_far_from_the_origin():
    x, y = classes([(0, 0), (0.1, 0.2)], [(1, 1), (-1, -1), (1, -1), (-1, 1)])
    settings = {"features": "quadratic", "bias": False, "max_updates": 0}
    # A long thin ellipse passes through the origin and holds only the first class.
    assert fitted("perceptron", (x + np.array([1e7, 0]), y), **settings).fit.status == "step-limit"


def test_the_likelihood_has_no_maximum_exactly_when_a_plain_programme_says_so():
    verdicts = set()
    for x, y in grid_samples(60):
        rows = all_margins(design(x), y)
        expected = feasible(np.vstack([rows, rows.sum(axis=0)]), np.eye(len(rows) + 1)[-1])
        assert (fitted("logistic", (x * 0.1, y), penalty=0).fit.status == "separable") == expected
        verdicts.add(expected)
    assert len(verdicts) == 2


@pytest.mark.parametrize("test", [separability.is_separable, separability.is_quasi_separable])
def test_one_stray_point_among_thousands_is_found(test):
    x = np.random.default_rng(0).uniform(-1, 1, (3000, 2))
    y = (x @ [1, 2] > 0.2).astype(int)
    assert test(design(x), Data.of(x, y))
    x[1], y[1] = (0.5, 0.5), 0
    assert not test(design(x), Data.of(x, y))
