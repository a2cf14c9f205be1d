"""What the window needs of a fit: plain data, a way to stop it, and previews that look right."""

import pickle
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog, nnls

from linviz import jobs
from linviz.models import MODELS, fisher, gaussian, least_squares, logistic, perceptron, svm
from linviz.models import separability as separable
from linviz.models.data import Data
from linviz.models.objective import Objective
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.models.samples import PROBES, blobs, design, fitted, scene_of, short_runs, variants
from tests.models.test_perceptron import all_margins, plain_run, replayed


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.usefixtures("solving_once")
def test_a_fit_pickles_with_all_its_steps(model, n_classes):
    for settings in variants(model, n_classes):
        fit = fitted(model, blobs(n_classes, size=6), **settings).fit
        copy = pickle.loads(pickle.dumps(fit))
        assert (copy.status, copy.steps) == (fit.status, fit.steps)
        for step in (0, fit.steps // 2, fit.steps):
            assert_array_equal(copy.at(step).scores(PROBES), fit.at(step).scores(PROBES))


@pytest.mark.parametrize("model", MODELS)
def test_a_fit_keeps_nothing_for_each_point_but_its_data(model):
    declared = {setting.key for setting in MODELS[model].settings}
    wanted = {"features": "cubic", "multiclass": "one-vs-one"}
    settings = {key: value for key, value in wanted.items() if key in declared}
    fit = fitted(model, blobs(4, size=5000), **settings, **short_runs(model)).fit
    assert len(pickle.dumps(fit)) - len(pickle.dumps(fit.data)) < 4 * len(fit.data)


@pytest.mark.parametrize(
    ("module", "equation", "model", "n_classes"),
    [
        (least_squares, "least_squares", "least-squares", 3),
        (fisher, "fisher_direction", "fisher", 2),
        (perceptron, "update", "perceptron", 2),
        (gaussian, "two_class_weights", "gaussian", 2),
        (logistic, "gradient", "logistic", 2),
        (logistic, "gradient", "logistic", 3),
    ],
)
def test_the_books_equations_are_the_ones_that_run(module, equation, model, n_classes, monkeypatch):
    usual, function = (
        fitted(model, blobs(n_classes)).classifier().weights,
        getattr(module, equation),
    )
    monkeypatch.setattr(module, equation, lambda *given: function(*given)[..., ::-1].copy())
    assert not np.allclose(fitted(model, blobs(n_classes)).classifier().weights, usual)


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("logistic", {}),
        ("logistic", {"solver": "gradient"}),
        ("logistic", {"solver": "stochastic"}),
        ("probit", {"multiclass": "one-vs-one"}),
        ("perceptron", {}),
        ("perceptron", {"multiclass": "one-vs-rest", "pocket": True}),
    ],
    ids=str,
)
def test_a_run_reports_progress_and_stops_part_way(model, settings, monkeypatch):
    class Watched(SimpleNamespace):
        @property
        def is_cancelled(self):
            return self.progress > 0.3

    job = Watched(progress=0.0, _span=(0.0, 1.0), _is_awaited=True)
    monkeypatch.setattr(jobs._here, "job", job)
    with pytest.raises(jobs.Cancelled):
        fitted(model, blobs(4), **settings)
    assert job.progress < 0.7


@pytest.mark.parametrize("model", ["logistic", "probit", "bayesian-logistic"])
@pytest.mark.parametrize("features", ["linear", "cubic", "rbf"])
@pytest.mark.parametrize(("size", "radius"), [(4, 1), (60, 2), (1500, 1), (1500, 6)])
def test_previews_keep_to_the_full_fit_through_a_long_drag(
    model, features, size, radius, monkeypatch
):
    monkeypatch.setattr("linviz.scene.fitting.penalty_hint", lambda *_: "")  # fits, for a note
    scene = scene_of(model, blobs(3, size=size, radius=radius), features=features)
    row = np.flatnonzero(scene.labels == 0)[:1]
    last, start = fit_pane(scene), scene.points[row]
    for move in range(1, 161):  # across the other classes and out at the far side
        scene = edits.move_points(scene, row, start + move / 160 * np.array([-2.5 * radius, 1]))
        last = fit_pane(scene, 0, last, preview=True)
        if move % 16 == 0:
            shown, cold = last.classifier(), fit_pane(scene).classifier()
            # A hundredth is one level of the heatmap's colour.
            assert_allclose(shown.posteriors(scene.points), cold.posteriors(scene.points), 0, 0.01)


def test_a_small_move_among_many_points_visits_only_that_point(monkeypatch):
    scene = scene_of("logistic", blobs(3, size=2000))
    moved = edits.move_points(scene, np.array([5]), scene.points[[5]] + 0.2)
    last, cold = fit_pane(scene), fit_pane(moved).classifier().weights
    monkeypatch.setattr(Objective, "expansion", lambda *_: pytest.fail("A pass over every point"))
    preview = fit_pane(moved, 0, last, preview=True).classifier().weights
    assert np.abs(preview - cold).max() < 0.01 * np.abs(last.classifier().weights - cold).max()


@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_pocket_over_several_blocks_of_points(n_classes):
    x, y = blobs(n_classes, size=2500, radius=2)
    fit = fitted("perceptron", (x, y), max_updates=90, pocket=True).fit
    path, _ = plain_run(design(x), y, fit.at(0).weights, limit=90)
    scores = path @ design(x).T
    scores = np.concatenate([scores, 0 * scores], axis=1) if n_classes == 2 else scores
    own = scores[:, y, np.arange(len(y))]
    mistakes = ((scores >= own[:, None]).sum(axis=1) > 1).sum(axis=1)
    assert_array_equal(fit.measure(np.arange(91))[0], mistakes)
    assert_allclose(replayed(fit), [path[mistakes[: t + 1].argmin()] for t in range(91)])


def test_the_margin_of_many_points_is_that_of_one_plain_search():
    x, y = blobs(size=3000, radius=7)
    signed = design(x) * (1 - 2 * y)[:, None]
    shares, _ = nnls(np.vstack([signed.T, np.ones(len(x))]), [0, 0, 0, 1])
    w, margin = separable.widest_margin(signed)
    assert margin == pytest.approx(np.linalg.norm(shares @ signed) / shares.sum())
    assert margin * w == pytest.approx(shares @ signed / shares.sum())


@pytest.mark.parametrize("seed", [0, 5, 8])
def test_far_points_do_not_make_overlapping_classes_look_separable(seed):
    random, y = np.random.default_rng(seed), np.arange(180) % 2
    x = random.normal(size=(180, 2)) + np.outer(1 - 2 * y, [-0.9, 0.5])
    settings = {"features": "polynomial", "penalty": 0.0}
    # If the near points alone cannot be separated, then nor can all.
    assert fitted("logistic", (x[4:], y[4:]), **settings).fit.status == "ok"
    x[:4] = random.integers(-100, 100, (4, 2))
    assert fitted("logistic", (x, y), **settings).fit.status != "separable"


def test_a_programme_that_cannot_be_solved_shows_no_separation(monkeypatch):
    monkeypatch.setattr("scipy.optimize.linprog", lambda *_, **__: SimpleNamespace(success=False))
    x, y = blobs(radius=0.5, size=20)
    assert not separable.is_quasi_separable(design(x), Data.of(x, y))


def test_separability_of_six_classes_is_that_of_one_plain_programme():
    verdicts = set()
    for radius in (1, 3, 4, 5, 6, 8):
        x, y = blobs(6, seed=radius, size=20, radius=radius)
        phi, data = design(x, "quadratic"), Data.of(x, y)
        rows = all_margins(phi, y)
        free = {"c": np.zeros(rows.shape[1]), "bounds": (None, None)}
        strictly = linprog(A_ub=-rows, b_ub=-np.ones(len(rows)), **free).success
        weakly = linprog(
            A_ub=-rows, b_ub=np.zeros(len(rows)), A_eq=[rows.sum(axis=0)], b_eq=[1], **free
        ).success
        assert separable.is_separable(phi, data) == strictly
        assert separable.is_quasi_separable(phi, data) == weakly
        verdicts.add((strictly, weakly))
    assert len(verdicts) == 3


@pytest.mark.parametrize("features", ["linear", "polynomial", "rbf"])
def test_an_svm_preview_is_the_minimum_and_seldom_starts_afresh(features, monkeypatch):
    def error(outcome):
        data, classifier = outcome.fit.data, outcome.classifier()
        return svm.objective(classifier.weights[0], data.signs() * classifier.scores(data.x)[0], 1)

    afresh = mock.Mock(wraps=svm.minimise_hinge)
    monkeypatch.setattr(svm, "minimise_hinge", afresh)
    scene = scene_of("svm", blobs(2, size=40, radius=1), features=features)
    row = np.flatnonzero(scene.labels == 0)[:1]
    last, start = fit_pane(scene), scene.points[row]
    for move in range(1, 41):
        scene = edits.move_points(scene, row, start + move / 40 * np.array([-2.5, 1]))
        last = fit_pane(scene, 0, last, preview=True)
        assert error(last) == pytest.approx(error(fit_pane(scene)), rel=1e-5)
    assert afresh.call_count - 41 < 20  # those were the cold fits
