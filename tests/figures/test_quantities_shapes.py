"""A quantity's shape shows its value, and lies where the model's own picture has it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linviz.figures.quantities import quantities_of
from linviz.figures.shapes import Arrow, Fill, Lines, Markers
from linviz.models import MODELS
from tests.figures.looking import inside, looking_at, main_plot, shapes, snapshot_of
from tests.models.samples import blobs, design, scene_of

TWO, APART = blobs(2, size=8, radius=1.2), blobs(2, 4, size=8, radius=2.2)
PROBED = {"probe": (2.0, 1.0)}


def value(snapshot, name):
    return quantities_of(snapshot.outcome.model)[name].value(snapshot)


def drawn(snapshot, name, kind):
    quantity = quantities_of(snapshot.outcome.model)[name]
    return [shape for shape in quantity.draw(snapshot, "#000000") if isinstance(shape, kind)]


def ends(arrow):
    return [arrow.tail, arrow.tip]


@pytest.mark.parametrize(
    ("model", "name"),
    [*(("fisher", name) for name in ("m", "m1", "m2", "x", "x_perp", "x_A", "x_B")),
     ("gaussian", "mu1"), ("gaussian", "mu2")],
)  # fmt: skip
def test_a_place_is_marked_where_it_is(model, name):
    snapshot = looking_at(model, TWO, PROBED)
    assert_allclose(drawn(snapshot, name, Markers)[0].points, [value(snapshot, name)])


@pytest.mark.parametrize("name", ["r", "offset"])
def test_a_distance_is_drawn_at_its_length(name):
    snapshot = looking_at("logistic", TWO, PROBED)
    ((start, end),) = drawn(snapshot, name, Lines)[0].paths
    assert np.linalg.norm(end - start) == pytest.approx(abs(value(snapshot, name)))
    assert design(end[None, :]) @ value(snapshot, "w_tilde") == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("name", ["w", "gap", "w_fisher", "S_B_w", "x_AB"])
def test_an_arrow_points_along_its_value(name):
    snapshot = looking_at("fisher", TWO, direction="manual", angle=100)
    (arrow,) = drawn(snapshot, name, Arrow)
    turn = complex(*arrow.tip - arrow.tail) / complex(*value(snapshot, name))
    assert np.angle(turn) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("name", ["Sigma1", "S1"])
def test_ellipses_lie_at_one_and_two_deviations(name):
    snapshot = looking_at("gaussian", TWO)
    for radius, outline in enumerate(drawn(snapshot, name, Lines), start=1):
        d = outline.paths[0] - value(snapshot, "mu1")
        assert_allclose((d @ np.linalg.inv(value(snapshot, name)) * d).sum(axis=1), radius**2)


def test_the_hand_drawn_w_is_the_arrow_that_is_dragged():
    snapshot = looking_at("manual", TWO, weights=[[-20, 15, 5]], anchors=[[1, 1]])
    (ours,), (own,) = drawn(snapshot, "w", Arrow), shapes(main_plot(snapshot), Arrow)
    assert_allclose(ends(ours), ends(own))


@pytest.mark.parametrize("phase", [None, 0.8])
def test_the_perceptrons_arrows_are_those_of_its_own_picture(phase):
    snapshot = snapshot_of(scene_of("perceptron", APART, rate=30), phase=phase, step=2)
    own = {arrow.label: ends(arrow) for arrow in shapes(main_plot(snapshot), Arrow)}
    labels = {"w": "w", "w_after": "w", "w_before": "w before", "update": "+ ηtφ"}
    for name, label in labels.items():
        assert_allclose(ends(*drawn(snapshot, name, Arrow)), own[label])
    assert_allclose(drawn(snapshot, "n", Markers)[0].points[0], value(snapshot, "phi_n")[1:])


def test_the_margin_and_the_radius_touch_the_points():
    snapshot, (x, y) = looking_at("perceptron", APART), APART
    for k, (start, end) in enumerate(drawn(snapshot, "gamma", Lines)[-1].paths):
        sides = (x[y == k] - start) @ ((end - start)[::-1] * [1, -1])
        assert np.abs(sides).min() < 1e-6 and np.ptp(np.sign(sides.round(5))) < 2
    (circle,) = drawn(snapshot, "R", Lines)[0].paths
    assert_allclose(np.linalg.norm(design(circle), axis=1), value(snapshot, "R"))


@pytest.mark.parametrize(
    ("model", "name"),
    [("logistic", "mistakes"), ("least-squares", "outside"),
     *(("perceptron", name) for name in ("mistakes", "mistakes_before", "harmed"))],
)  # fmt: skip
def test_a_count_rings_that_many_points(model, name):
    snapshot = looking_at(model, blobs(2, size=20), {"step": 3})
    assert len(drawn(snapshot, name, Markers)[0].points) == value(snapshot, name) > 0


def test_the_bits_shade_the_cell_of_the_probe():
    snapshot = looking_at("naive-bayes", TWO, PROBED, threshold1=1, threshold2=1.5)
    corners = np.array([[0.9, 1.4], [1.1, 1.4], [0.9, 1.6], [1.1, 1.6]])
    assert inside(drawn(snapshot, "b", Fill)[0].rings, corners).tolist() == [0, 1, 0, 0]
    assert_allclose(drawn(snapshot, "threshold2", Lines)[0].paths[0][:, 1], 1.5)


@pytest.mark.parametrize(
    ("model", "names"),
    [("manual", "x x_perp r w offset boundary"), ("manual", "x_A x_AB w boundary"),
     ("fisher", "w S_W S_B S_T m m1 m2"), ("least-squares", "w S_W gap E_D m"),
     ("perceptron", "w_after w_before update phi_n mistakes harmed"),
     ("perceptron", "w R gamma phi_n"), ("gaussian", "x mu Sigma w mu1 mu2"),
     ("naive-bayes", "b threshold1 threshold2"), ("exponential-family", "x lambda s"),
     ("logistic", "w_after w_before update residuals n"), ("logistic", "posterior theta threshold"),
     ("bayesian-logistic", "predictive y_map S_N x")],
)  # fmt: skip
def test_quantities_of_one_formula_differ_in_colour(model, names):
    snapshot, known = looking_at(model, APART), quantities_of(MODELS[model])
    colours = [known[name].colour(snapshot) for name in names.split()]
    assert len(set(colours)) == len(colours)
