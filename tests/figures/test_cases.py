"""Small scenes whose right picture is known."""

import numpy as np
import pytest

from linviz.figures.by_model import illustration_for
from linviz.figures.figure import Figure
from linviz.figures.points import MOST_RINGS
from linviz.figures.sentence import readout, sentence
from linviz.figures.shapes import Fill, Label, Lines, Markers, Ramp, Raster
from linviz.figures.ticks import ticks
from linviz.scene import edits
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from tests.figures.looking import (
    boundary,
    inside,
    looking_at,
    main_plot,
    shapes,
    snapshot_of,
    text_of,
    viewed,
)
from tests.models.samples import BASE, S, blobs, classes, scene_of, square

NAMES = ["<=50K", "a<b", "<img src=x>", "$x$", "=1+1", "붓꽃"]


def uprights(snapshot):
    """Where the boundaries stand, having checked that each runs from bottom to top."""
    paths = boundary(main_plot(snapshot), snapshot)
    for path in paths:
        assert np.ptp(path[:, 0]) < 1e-9 and np.ptp(path[:, 1]) >= snapshot.viewport.span[1]
    return sorted(path[0, 0] for path in paths)


def marker_at(plot, point):
    (found,) = (
        group
        for group in shapes(plot, Markers)
        if group.fill and (group.points == point).all(axis=1).any()
    )
    return found


@pytest.mark.parametrize("model", ["least-squares", "perceptron", "gaussian", "logistic"])
@pytest.mark.parametrize("names", [("7", "-3"), ("-3", "7")])
def test_regions_points_and_legend_agree_in_colour(model, names):
    labels = [names.index(name) for name in ["7"] * 4 + ["-3"] * 4]
    scene = edits.choose_model(Scene.of(BASE[0], labels, names), 0, model)
    snapshot = snapshot_of(scene, shading="regions")
    plot = main_plot(snapshot)
    keys = {key.text: key for key in Figure.of(Slide(scene)).class_keys}
    assert keys["7"].colour != keys["-3"].colour
    for name, point in (("7", [-1.0, 1]), ("-3", [5.0, 1])):
        marker = marker_at(plot, point)
        (region,) = (fill for fill in shapes(plot, Fill) if inside(fill.rings, np.array([point])))
        assert (marker.fill, marker.style) == (keys[name].colour, keys[name].style)
        assert region.colour == snapshot.theme.tint(keys[name].colour, 0.16)


def test_eight_classes_in_a_row():
    snapshot = looking_at("gaussian", classes(*(square(4 * k) for k in range(8))))
    plot = main_plot(viewed(snapshot, shading="regions"))
    assert uprights(snapshot) == pytest.approx(range(2, 27, 4))
    assert len({fill.colour for fill in shapes(plot, Fill)}) == 8
    assert len({group.style for group in shapes(plot, Markers)}) == 8


def test_only_the_active_boundaries_are_drawn_and_each_once():
    snapshot = looking_at("gaussian", classes(S, square(8), square(4)))
    assert uprights(snapshot) == pytest.approx([2, 6])


def test_ellipse_has_the_deviations_as_semi_axes():
    sample = classes([(2, 2), (-2, -2), (1, -1), (-1, 1)], square(9))
    snapshot = looking_at("gaussian", sample, covariance="per-class")
    lines = shapes(main_plot(snapshot), Lines, colour=snapshot.theme.deep(snapshot.colour(0)))
    for radius, ellipse in zip((1, 2), (line for line in lines if not line.dashed), strict=True):
        along, across = (ellipse.paths[0] @ [[1, 1], [1, -1]] / np.sqrt(2)).T
        assert (along / 2) ** 2 + across**2 == pytest.approx(radius**2)
        assert (np.ptp(along), np.ptp(across)) == pytest.approx((4 * radius, 2 * radius))


def test_erasing_classes_gives_a_two_class_fit_then_a_hint_in_the_same_colours():
    scene = scene_of("logistic", classes(S, square(4), square(8)))
    colour = marker_at(main_plot(snapshot_of(scene)), [9, 1]).fill
    scene = edits.remove_points(scene, np.arange(4))
    snapshot = snapshot_of(scene)
    assert uprights(snapshot) == pytest.approx([6])
    assert marker_at(main_plot(snapshot), [9, 1]).fill == snapshot.colours[1] == colour
    snapshot = snapshot_of(edits.remove_points(scene, np.arange(4)), probe=(8, 0))
    plot = main_plot(snapshot)
    assert boundary(plot, snapshot) == [] and not shapes(plot, Raster) and not plot.legend
    assert marker_at(plot, [9, 1]).fill == colour
    assert "add points of another class" in sentence(snapshot)
    assert readout(snapshot, np.array([8.0, 0])) == "(8, 0)"


@pytest.mark.parametrize(("scale", "offset"), [(1, 1e7), (1e-7, 0), (1e-7, 1), (1e7, 0)])
def test_ticks_differ_and_can_be_read_at_any_scale(scale, offset):
    x, y = blobs()
    left, right, *_ = looking_at("gaussian", (x * scale + offset, y)).viewport.limits
    axis = ticks(left, right, 8, "x")
    assert len(set(axis.labels)) == len(axis.values) >= 3
    assert max(map(len, axis.labels)) <= 5
    # Labels and title together give back the value.
    words = axis.title.replace("\u202f", "").split()
    shift = float(words[2]) if "−" in words else 0
    power = words[-1][2:-1].translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    unit = 10.0 ** int(power) if "(×" in words else 1
    read = [float(label.replace("−", "-")) * unit + shift for label in axis.labels]
    assert read == pytest.approx(axis.values, abs=1e-6 * (right - left), rel=0)


def test_every_axis_has_two_ticks_however_short():
    random = np.random.default_rng(0)
    for low, span in zip(random.normal(0, 5, 300), 10 ** random.uniform(-3, 3, 300), strict=True):
        assert 2 <= len(ticks(low, low + span, 1).values) <= 5
    assert ticks(0.4, 3.6, 1, whole=True).labels == ["1", "2", "3"]


def test_class_names_are_shown_as_typed():
    x, y = classes(*(square(4 * k) for k in range(6)))
    scene = Scene.of(x, y, NAMES)
    assert [key.text for key in Figure.of(Slide(scene)).class_keys] == NAMES
    cells = main_plot(snapshot_of(edits.choose_model(scene, 0, "naive-bayes")))
    for k, name in enumerate(NAMES):
        snapshot = snapshot_of(scene, probe=(4 * k, 0), shading=f"posterior-{k}")
        assert f"→  {name}\n" in readout(snapshot, snapshot.probe[0])
        assert f"Decision, {name}" in text_of(snapshot, "probe")
        assert f"\n{name}, " in text_of(snapshot, "weights")
        assert f"\n{name}, " in text_of(snapshot, "accuracy")
        (ramp,) = (key for key in main_plot(snapshot).legend if isinstance(key, Ramp))
        assert ramp.title == f"p({name} | x)"
        assert any(label.text.startswith(f"{name}: ") for label in shapes(cells, Label))


def test_coincident_points_show_a_count():
    snapshot = looking_at("perceptron", classes([(1, 2), (1, 2), (3, 3)], [(1, 2), (0, 0)]))
    (count,) = (label for label in shapes(main_plot(snapshot), Label) if label.text[0] == "×")
    assert (count.text, count.at.tolist()) == ("×3", [1, 2])


@pytest.mark.parametrize("model", ["logistic", "perceptron"])
def test_the_search_for_mistakes_stops_once_there_are_too_many_to_ring(model):
    many = looking_at(model, blobs(3, size=5000))
    found = illustration_for(many.outcome.model).mistakes(many)
    assert MOST_RINGS < len(found) < len(many.tally.wrong_rows) / 2
    few = looking_at(model, blobs(3, size=5000, radius=4.5))
    found = illustration_for(few.outcome.model).mistakes(few)
    assert 0 < len(found) <= MOST_RINGS
    assert found.tolist() == few.tally.wrong_rows.tolist()
