"""No quantity or shape raises, warns or holds a NaN, whatever the scene."""

from dataclasses import replace

import numpy as np
import pytest

from linviz.figures.board.values import written
from linviz.figures.plot import pane_plot
from linviz.figures.quantities import quantities_of
from linviz.figures.snapshot import Links
from linviz.models import MODELS, programmes, separability
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.figures.looking import check_plot, snapshot_of
from tests.models.samples import AWKWARD, blobs, mixtures, scene_of, short_runs, variants

MOMENTS = [(None, None), (1, 0.8), (0, 1.0), (2, 0.4), (None, 1.0)]  # steps and phases


def dragged(scene, rows, by):
    rows = np.atleast_1d(rows)
    return edits.move_points(scene, rows, scene.points[rows] + by)


def look(model, sample, settings, turn):
    scene = scene_of(model, sample, **settings | short_runs(model, 6))
    probe = [tuple(scene.points[-1]) if len(scene.points) else (0, 0), (-3, 1e30), None][turn % 3]
    step, phase = MOMENTS[turn % 5]
    return snapshot_of(scene, (90, 60), phase, step=step, probe=probe, in_motion=True)


def check(snapshot):
    known = quantities_of(snapshot.outcome.model)
    for each in known.values():
        value = each.value(snapshot)
        assert value is None or not np.isnan(value).any(), each.name
    check_plot(pane_plot(replace(snapshot, links=Links(tuple(known)))))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.usefixtures("solving_once")
def test_awkward_points_with_mixed_settings(model):
    random = np.random.default_rng(0)
    for turn, sample in enumerate(AWKWARD.values()):
        settings = mixtures(model, sample[1].max(initial=1) + 1, random, extreme=turn % 2 == 1)
        check(look(model, sample, settings | {"holdout": 0.3 * (turn % 7 == 0)}, turn))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.usefixtures("solving_once")
def test_every_setting(model):
    sample = blobs(3, size=4)
    for turn, settings in enumerate(variants(model, 3)):
        check(look(model, sample, settings, turn))


@pytest.mark.parametrize("model", MODELS)
def test_a_drag_solves_no_linear_programme(model, monkeypatch):
    snapshot = look(model, blobs(2, size=6), {}, 0)
    monkeypatch.setattr(programmes, "minimise", None)
    monkeypatch.setattr(separability, "minimise", None)
    outcome = fit_pane(dragged(snapshot.scene, 0, (0.1, 0)), 0, snapshot.outcome, preview=True)
    check(moved := replace(snapshot, outcome=outcome))
    assert all(written(each.value(moved)).plain for each in quantities_of(outcome.model).values())


def test_the_margin_follows_a_drag_but_a_stale_newton_step_does_not_show():
    def value(model, name, preview):
        snapshot = snapshot_of(scene_of(model, blobs(2, size=6, radius=4)))
        scene = dragged(snapshot.scene, range(6), (0.2, 0))
        outcome = fit_pane(scene, 0, snapshot.outcome, preview)
        return quantities_of(outcome.model)[name].value(replace(snapshot, outcome=outcome))

    assert value("perceptron", "gamma", True) == value("perceptron", "gamma", False) > 0
    assert value("logistic", "update", True) is None
    assert value("logistic", "E", True) == pytest.approx(value("logistic", "E", False), 1e-3)
