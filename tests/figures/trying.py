"""Ways to try what a lesson suggests, and to measure what happens."""

import numpy as np

from linviz.figures.figure import Figure
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.figures.looking import viewed


def models(scene):
    return [fit_pane(scene, pane).classifier() for pane in range(len(scene.panes))]


def changed(scene, **settings):
    return fit_pane(edits.change_settings(scene, 0, settings))


def dragged(scene, rows, by):
    rows = np.atleast_1d(rows)
    return edits.move_points(scene, rows, scene.points[rows] + by)


def wrong(classifier, scene):
    return np.flatnonzero(classifier.labels(scene.points) != scene.labels)


def in_view(lesson, n=100):
    left, right, bottom, top = lesson.view.limits
    return np.mgrid[left : right : n * 1j, bottom : top : n * 1j].reshape(2, -1).T


def turn(first, second):
    """The angle between two straight boundaries, in degrees."""
    a, b = (complex(*classifier.weights[0, 1:]) for classifier in (first, second))
    return abs(np.angle(a / b, deg=True))


def errors(fit):
    return np.array([fit.objective().value(w) for w in fit.descent.path])


def shown(lesson, **view):
    return viewed(Figure.of(lesson).focus, **view)
