"""A surface is the flat plot at no tilt, has the model's heights, and hides what is behind it."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linviz.figures.figure import Figure
from linviz.figures.motion import Tilt
from linviz.figures.plot import pane_plot
from linviz.figures.sentence import sentence
from linviz.figures.shapes import Lines, Markers, Relief
from linviz.figures.surface.camera import Camera
from linviz.figures.surface.horizon import Horizon
from linviz.figures.surface.panes import surface_options
from linviz.figures.theme import load_theme
from linviz.figures.viewport import Viewport
from linviz.models import MODELS
from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from tests.figures.looking import boundary, check_plot, shapes, snapshot_of
from tests.models.samples import AWKWARD, blobs, mixtures, scene_of

X, Y = TWO = blobs(2, size=8)
TURN = (25.0, 30.0)
HAIR = 0.01  # half a pixel: the floor is the grid, which reaches 0.2% past each edge of the view


def tilted(scene, kind, share=1.0, size=(400, 300), **view):
    snapshot = snapshot_of(scene, size, in_motion=True, **{"turn": TURN} | view)
    return replace(snapshot, tilt=Tilt(kind, share))


def in_picture(snapshot, x, heights):
    view = snapshot.viewport
    camera = Camera(view, TURN)
    return camera.on_plot(camera.pixels(np.c_[(x - view.centre) / view.span * 2, heights]))


def test_with_no_tilt_it_is_the_flat_plot():
    snapshot = tilted(scene_of("logistic", TWO), "posterior", 0.0)
    plot = pane_plot(snapshot)
    markers = np.vstack([each.points for each in shapes(plot, Markers)])
    assert_allclose(markers, X[np.argsort(Y, kind="stable")], atol=HAIR)
    assert_allclose(snapshot.classifier.scores(np.vstack(boundary(plot, snapshot))), 0, atol=HAIR)


def test_points_stand_at_their_targets_with_stems_to_the_posterior():
    snapshot = tilted(scene_of("logistic", TWO), "posterior")
    plot, posteriors = pane_plot(snapshot), snapshot.classifier.posteriors(X)[0]
    tops, feet = in_picture(snapshot, X, Y == 0), in_picture(snapshot, X, posteriors)
    for k, markers in enumerate(shapes(plot, Markers)):
        assert_allclose(markers.points, tops[k == Y], atol=HAIR)
    stems = np.array([path for each in shapes(plot, Lines, width=2.0) for path in each.paths])
    assert len(stems) > len(X) / 2
    for top, foot in stems:
        assert_allclose(foot, feet[np.abs(tops - top).sum(axis=1).argmin()], atol=HAIR)


@pytest.mark.parametrize("kind", ["posterior", "scores"])
def test_the_boundary_is_level_at_half_the_height(kind):
    snapshot = tilted(scene_of("logistic", TWO), kind)
    ends = np.vstack(boundary(pane_plot(replace(snapshot, tilt=None)), snapshot))
    start, end = in_picture(snapshot, ends[[0, -1]], [0.5, 0.5]) / snapshot.viewport.pixel
    drawn = np.vstack(boundary(pane_plot(snapshot), snapshot)) / snapshot.viewport.pixel
    across = (end - start)[::-1] * (1, -1) / np.hypot(*(end - start))
    assert np.abs((drawn - start) @ across).max() < 1


def test_what_is_seen_agrees_with_a_ray_from_the_eye():
    def bell(u, v):
        return np.exp(-8 * (u**2 + v**2))

    u, v = np.meshgrid(*[np.linspace(-1, 1, 80)] * 2)
    relief = Relief((-1, 1, -1, 1), bell(u, v), np.zeros(u.size, np.int32), ("#0072b2",), {}, 0)
    camera = Camera(Viewport((-1, 1, -1, 1), 600, 450), TURN)
    floor = np.random.default_rng(0).uniform(-0.95, 0.95, (600, 2))
    places = np.c_[floor, bell(*floor.T)]
    to_eye = np.cross(*(camera.pixels(np.eye(3)) - camera.pixels(np.zeros(3))).T)
    rays = places[:, None] + np.linspace(0.005, 1, 400)[:, None] * to_eye / to_eye[2]
    is_seen = (rays[..., 2] > bell(rays[..., 0], rays[..., 1])).all(axis=1)
    assert 0.1 < np.mean(~is_seen) < 0.5
    assert np.mean(Horizon(relief, camera, load_theme(), 1).is_seen(places) == is_seen) > 0.97


@pytest.mark.parametrize("model", MODELS)
def test_every_surface_of_awkward_points_from_any_side(model):
    random = np.random.default_rng(0)
    for index, sample in enumerate(AWKWARD.values()):
        settings = mixtures(model, sample[1].max(initial=1) + 1, random, extreme=False)
        turn = (0, 90, -137.0)[index % 3], (5, 85, 30, 30)[index % 4]
        snapshot = tilted(scene_of(model, sample, **settings), "", size=(90, 70), turn=turn)
        kinds = surface_options(snapshot.outcome)
        snapshot = replace(snapshot, tilt=Tilt(kinds[index % len(kinds)], (1, 0.4)[index % 5 == 0]))
        check_plot(pane_plot(snapshot))


def test_the_sentence_is_about_the_surface_that_stands_in():
    assert "the score y(x)" in sentence(tilted(scene_of("fisher", TWO), "density"))


def test_the_error_over_the_weights_tilts_with_its_path():
    slide = Slide.showing(scene_of("logistic", TWO, solver="gradient", max_steps=6))
    view = replace(slide.view, enlarged="descent", tilted_chart=True)
    (plot,) = Figure.of(replace(slide, view=view)).enlarged()
    check_plot(plot)
    assert plot.is_tilted and shapes(plot, Lines, colour=load_theme().accent)


def test_the_run_comes_down_the_picture():
    slide = starter_slide()
    view = replace(slide.view, enlarged="descent", tilted_chart=True)
    (plot,) = Figure.of(replace(slide, view=view)).enlarged()
    heights = shapes(plot, Markers)[0].points[:, 1]
    assert len(heights) > 4 and (np.diff(heights) < 1e-6).all()


@pytest.mark.parametrize(
    ("model", "sample", "settings"),
    [
        ("logistic", blobs(3, size=8), {"multiclass": "one-vs-rest"}),
        ("logistic", blobs(2, size=8, radius=5), {"penalty": 0}),
        ("neighbours", TWO, {"k": 1}),
    ],
    ids=["votes", "a step", "neighbours"],
)
def test_a_boundary_along_a_cliff_does_not_zigzag(model, sample, settings):
    snapshot = replace(tilted(scene_of(model, sample, **settings), "posterior"), in_motion=False)
    paths = boundary(pane_plot(snapshot), snapshot)
    rises = np.concatenate([np.diff(path[:, 1]) for path in paths]) / snapshot.viewport.pixel[1]
    assert len(rises) > 50 and np.mean(np.abs(rises) > 3) < 0.03
