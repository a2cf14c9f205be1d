"""The truth's pictures, those of many fits, and the threshold's."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.metrics import roc_curve
from sklearn.preprocessing import PolynomialFeatures

from linviz.figures.board.lines import value_of
from linviz.figures.board.values import COMING, MISSING
from linviz.figures.figure import Figure
from linviz.figures.labels import label_boxes, on_screen
from linviz.figures.quantities import quantities_of, studies
from linviz.figures.sentence import sentence
from linviz.figures.shapes import Knob, Label, Lines, Markers
from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.scene.view import View
from tests.figures.looking import (
    check_plot,
    looking_at,
    main_plot,
    section,
    shapes,
    snapshot_of,
    viewed,
)
from tests.figures.test_quantities import values_of
from tests.models.samples import BASE, blobs, gaussian_truth
from tests.scikit import penalised_logistic

TRUTH = gaussian_truth(2)
X, Y = TWO = blobs(2, size=15)


def exact_error(weights):
    """Of a line, under the truth."""
    bias, *w = weights
    return norm.sf(np.array([bias, -bias - 2 * w[0]]) / np.hypot(*w)).mean()


def test_the_bayes_boundary_and_both_errors_are_shown():
    snapshot = looking_at("gaussian", BASE, {"layers": {"truth": True}}, truth=TRUTH)
    plot, values = main_plot(snapshot), values_of(snapshot)
    (bayes,) = shapes(plot, Lines, dashed=True, width=4)
    assert_allclose(np.vstack(bayes.paths)[:, 0], 1, atol=1e-6)
    assert {"Bayes: error 15.9%", "true error 26.1%"} <= {s.text for s in shapes(plot, Label)}
    assert "26.1% on new ones" in sentence(snapshot)
    assert values["bayes_error"] == pytest.approx(norm.sf(1), abs=2e-4)
    assert values["true_error"] == pytest.approx(exact_error([2, -1, 0]), abs=2e-4)
    assert values["true_priors"].tolist() == [0.5, 0.5]
    assert values["true_means"].tolist() == [[0, 2], [0, 0]]


@pytest.mark.parametrize("index", [0, 1])
def test_neither_error_covers_a_point_or_the_probe(index):
    snapshot = looking_at("gaussian", BASE, {"layers": {"truth": True}}, truth=TRUTH)
    viewport = snapshot.viewport

    def name_in(snapshot):
        return shapes(main_plot(snapshot), Label)[index]

    def gap(snapshot, at):
        (centre,), (half,) = label_boxes(viewport, [name_in(snapshot)])
        return (np.abs(on_screen(viewport, at) - centre) - half).max()

    name = name_in(snapshot)
    assert gap(viewed(snapshot, probe=tuple(name.at)), name.at) > 10
    # One point is moved under the name, and the fit is kept as it was.
    under = name.at + viewport.pixel * (30 * np.sign(name.offset[0]), 0)
    points = np.vstack([under, snapshot.scene.points[1:]])
    outcome = replace(snapshot.outcome, scene=replace(snapshot.scene, points=points))
    assert gap(replace(snapshot, outcome=outcome), under) > 10


def test_the_truths_handles_move_its_means_and_priors():
    view = {"layers": {"truth": True, "draw-truth": True}}
    snapshot = looking_at("gaussian", BASE, view, truth=TRUTH)
    priors, mean, stretch = main_plot(snapshot).handles[:3]
    assert mean.drag(np.array([-1.0, 3]))["truth"][0].mean == (-1, 3)
    assert_allclose(stretch.drag(2 * stretch.where[0])["truth"][0].covariance, np.diag([4, 1]))
    shares = [source.prior for source in priors.drag(priors.where[0] + 100)["truth"]]
    assert_allclose(shares, [0.99, 0.01])


@pytest.mark.parametrize(
    ("name", "view"),
    [
        ("sample_error", {"layers": {"many-samples": True}}),
        ("sample_spread", {"layers": {"many-samples": True}}),
        ("learning_errors", {"enlarged": "learning"}),
        ("best_degree", {"enlarged": "degree"}),
        ("best_penalty", {"enlarged": "penalty"}),
    ],
)
def test_a_value_that_waits_for_fits_is_not_taken_for_one_that_does_not_exist(name, view):
    shown = looking_at("logistic", TWO, view, truth=TRUTH, features="polynomial")
    quantity = quantities_of(shown.outcome.model)[name]
    begun = replace(shown, study=lambda study, _: [study.result(0)])
    assert value_of(quantity, begun) == COMING and quantity.value(begun) is None
    assert value_of(quantity, replace(begun, view=View())) == MISSING


def test_many_samples_are_fresh_and_of_this_size():
    snapshot = looking_at(
        "fisher", TWO, {"layers": {"many-samples": True}}, truth=TRUTH, holdout=0.2
    )
    fits, values = studies.samples(snapshot), values_of(snapshot)
    assert {len(each.fit.data) for each in fits} == {len(snapshot.fit.data)}
    errors = [exact_error(each.classifier().weights[0]) for each in fits]
    assert len(set(errors)) == 30
    assert values["sample_error"] == pytest.approx(np.mean(errors), abs=0.002)
    assert values["sample_spread"] == pytest.approx(np.std(errors), abs=0.002)
    assert [len(each.paths) for each in shapes(main_plot(snapshot), Lines, width=1.5)][-1] == 30


def test_the_learning_curve_falls_to_the_bayes_error():
    snapshot = looking_at("gaussian", BASE, {"enlarged": "learning"}, truth=TRUTH)
    values, random = values_of(snapshot), np.random.default_rng(0)
    assert values["learning_sizes"].tolist() == [4, 6, 10, 20, 40, 100, 200, 500]
    errors = []
    for first, second in random.normal(size=(2000, 2, 10, 2)) + np.array([[[0, 0]], [[2, 0]]]):
        w = np.linalg.solve(np.cov(first.T) + np.cov(second.T), first.mean(0) - second.mean(0))
        errors.append(exact_error([-w @ (first.mean(0) + second.mean(0)) / 2, *w]))
    assert values["learning_errors"][3] == pytest.approx(np.mean(errors), abs=0.015)
    assert values["learning_errors"][0] > 0.22
    assert values["learning_errors"][-1] == pytest.approx(norm.sf(1), abs=0.003)
    check_plot(section(snapshot, "learning").plot())


def test_errors_against_the_degree_and_the_penalty_are_scikit_learns():
    x, y = (scene := generate("moons", 80, 2.0)).points / 2, scene.labels
    snapshot = looking_at("logistic", (x, y), features="polynomial", degree=3, holdout=0.4)
    held = snapshot.scene.held_out

    def errors(degree, penalty):
        phi = PolynomialFeatures(degree, include_bias=False).fit_transform(x)
        model = penalised_logistic(penalty, solver="newton-cholesky", tol=1e-10)
        wrong = model.fit(phi[~held], y[~held]).predict(phi) != y
        return wrong[~held].mean(), wrong[held].mean()

    for chart, values, theirs in (
        ("degree", studies.DEGREES, np.array([errors(d, 1) for d in studies.DEGREES])),
        ("penalty", studies.PENALTIES, np.array([errors(3, p) for p in studies.PENALTIES])),
    ):
        assert_allclose(studies.errors_against(snapshot, chart)[:, :2], theirs)
        best = values_of(viewed(snapshot, enlarged=chart))[f"best_{chart}"]
        assert best == values[theirs[:, 1].argmin()]


def test_a_high_degree_overfits():
    changes = {"features": "polynomial", "penalty": 1e-3}
    snapshot = snapshot_of(edits.change_settings(generate("overlapping"), 0, changes))
    training, _, true = studies.errors_against(snapshot, "degree").T
    assert training[-1] < training[0] and true[-1] > true[0] + 0.05


@pytest.mark.parametrize("model", ["logistic", "gaussian", "fisher", "neighbours"])
def test_the_roc_curve_is_scikit_learns(model):
    snapshot = looking_at(model, TWO)
    (curve,) = shapes(section(snapshot, "roc").plot(), Lines, width=2.5)[0].paths
    scores = snapshot.classifier.scores(X)[0].round(9)
    assert_allclose(curve.T, roc_curve(Y == 0, scores, drop_intermediate=False)[:2])


def test_either_knob_moves_the_other_and_the_boundary():
    def knob(snapshot, chart):
        return shapes(section(snapshot, chart).plot(), Knob)[0].points[0]

    start = looking_at("logistic", TWO)
    changes = section(start, "threshold").plot().handles[0].drag(np.array([1.0, 1]))
    moved, is_chosen = looking_at("logistic", TWO, **changes), start.classifier.scores(X)[0] > 1
    assert_allclose(changes["loss"], [[0, 1], [np.e, 0]], atol=0.005)
    assert np.array_equal(moved.classifier.labels(X) == 0, is_chosen)
    assert_allclose(knob(moved, "roc"), [is_chosen[Y == 1].mean(), is_chosen[Y == 0].mean()])
    assert "threshold of 0.731" in sentence(viewed(moved, enlarged="roc"))

    changes = section(moved, "roc").plot().handles[0].drag(np.array([1.0, 1]))
    everything = looking_at("logistic", TWO, **changes)
    assert not everything.classifier.labels(X).any()
    assert knob(everything, "threshold")[0] < start.classifier.scores(X).min()


def test_another_answer_says_that_the_threshold_has_been_moved():
    snapshot = looking_at("logistic", TWO, {"enlarged": "losses"}, loss=[[0, 1], [9, 0]])
    assert sentence(snapshot).endswith("The loss matrix places the boundary.")


@pytest.mark.parametrize(
    ("model", "loss"),
    [
        ("svm", lambda z: np.maximum(1 - z, 0)), ("logistic", lambda z: np.log1p(np.exp(-z))),
        ("least-squares", lambda z: (z - 1) ** 2), ("fisher", lambda z: 1.0 * (z <= 0)),
    ],
)  # fmt: skip
def test_the_points_lie_on_the_models_own_loss(model, loss):
    snapshot = replace(looking_at(model, TWO), in_motion=True)
    plot = section(snapshot, "losses").plot()
    z, heights = np.vstack([each.points for each in shapes(plot, Markers)]).T
    leads = snapshot.classifier.scores(X)[0] * (1 - 2 * Y)
    assert_allclose(np.sort(z), np.sort(np.clip(leads, z.min(), 3)))
    assert_allclose(heights, loss(z))
    assert len(shapes(plot, Label)) == 5


def test_scores_too_large_to_square_still_have_their_densities():
    points = [[1e20, 1e20], [2e20, -1e20], [-1e20, 1e20], [-3e20, -1e20]]
    scene = edits.choose_model(Scene.of(points, [0, 0, 1, 1], "AB"), 0, "perceptron")
    scene = edits.change_settings(scene, 0, {"features": "polynomial"})
    figure = Figure.of(Slide(scene, View(enlarged="roc").framing(scene.points)))
    assert np.abs(figure.focus.classifier.scores(scene.points)).max() > 1e160
    charts = figure.enlarged(400, 300)
    assert len(charts) == 2
    for chart in charts:
        check_plot(chart)
