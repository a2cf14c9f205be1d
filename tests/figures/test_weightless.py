"""A model with no weights at all gets every picture and export from the Classifier interface."""

import json
from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial import KDTree
from sklearn.neighbors import KNeighborsClassifier

import linviz
from linviz.errors import InputError
from linviz.figures.explanation import explanation
from linviz.figures.quantities import quantities_of
from linviz.figures.sentence import readout
from linviz.figures.shading import DEEPEST
from linviz.figures.shapes import Fill, Raster
from linviz.figures.theme import channels
from linviz.files.weights import weights_bytes, weights_record
from linviz.models import MODELS
from linviz.models.classifier import Classifier
from linviz.models.decision import DECISION_SETTINGS
from linviz.models.export import Code, matrix
from linviz.models.model import Approach, Fit, Formula, Model
from tests.figures import looking
from tests.files.test_weights import assert_script_agrees
from tests.models.samples import PROBES, blobs, fitted

K = 5
SCORES = f"""def scores(X):
    X = np.asarray(X, dtype=float).reshape(-1, 2)
    nearest = ((X[:, None] - POINTS) ** 2).sum(axis=2).argsort(axis=1)[:, :{K}]
    return TARGETS[nearest].mean(axis=1)"""


@dataclass(frozen=True, eq=False)
class Neighbours(Classifier):
    x: np.ndarray
    targets: np.ndarray  # (N, classes), one-hot
    has_posteriors = True

    @property
    def n_classes(self):
        return self.targets.shape[1]

    def scores(self, x):
        return self.targets[KDTree(self.x).query(x, K)[1]].mean(axis=1).T

    def posteriors(self, x):
        return self.scores(x)

    def code(self):
        constants = matrix("POINTS", self.x), matrix("TARGETS", self.targets)
        return Code(constants, (SCORES,), ("return scores(X)",))


@pytest.fixture(params=[2, 3])
def sample(request, monkeypatch):
    def fit(task):
        return Fit(task.data, Neighbours(task.data.x, task.data.one_hot().T))

    formula = Formula("Shares", "K_k / K")
    model = Model("near", "Neighbours", Approach.DISCRIMINATIVE, fit, formula, DECISION_SETTINGS)
    monkeypatch.setitem(MODELS, "near", model)
    return blobs(request.param, size=15, radius=1.5)


def reference(sample):
    return KNeighborsClassifier(K).fit(*sample)


def test_its_regions_and_boundary(sample):
    snapshot = looking.looking_at("near", sample, {"shading": "regions"})
    plot, view = looking.main_plot(snapshot), snapshot.viewport
    x = view.from_square(np.random.default_rng(0).uniform(-0.97, 0.97, (400, 2)))
    around = x[:, None] + 4 * view.pixel * [[1, 1], [1, -1], [-1, 1], [-1, -1], [0, 0]]
    labels = reference(sample).predict(around.reshape(-1, 2)).reshape(len(x), -1)
    clear = np.ptp(labels, axis=1) == 0
    for k, fill in enumerate(looking.shapes(plot, Fill)):
        assert_array_equal(looking.inside(fill.rings, x)[clear], labels[clear, 0] == k)
    edge = np.vstack(looking.boundary(plot, snapshot))
    beside = edge[:, None] + 3.1 * view.pixel * [[1, 0], [-1, 0], [0, 1], [0, -1], [0, 0]]
    sides = reference(sample).predict(beside.reshape(-1, 2)).reshape(len(edge), -1)
    assert len(edge) > 100 and (np.ptp(sides, axis=1) > 0).mean() > 0.98


def test_its_heatmap(sample):
    snapshot = looking.looking_at("near", sample, {"shading": "posterior-0"})
    (raster,) = looking.shapes(looking.main_plot(snapshot), Raster)
    paper, full = (channels(colour)[0] for colour in (snapshot.theme.paper, snapshot.colours[0]))
    red = raster.pixels[::-1].ravel() >> 16 & 255
    posterior = reference(sample).predict_proba(snapshot.grid.points)[:, 0]
    assert_allclose(red, paper + DEEPEST * posterior * (full - paper), atol=1.5)


@pytest.mark.parametrize("settings", [{}, {"reject": 0.7}, {"holdout": 0.2}], ids=str)
def test_every_picture_and_word_is_sound(sample, settings):
    snapshot = looking.looking_at("near", sample, {"probe": (1.4, -0.3)}, **settings)
    looking.check_plot(looking.main_plot(looking.with_every_layer(snapshot)))
    looking.check_words(snapshot)
    assert "weights" not in {section.key for section in explanation(snapshot)}


def test_its_probe_and_read_out(sample):
    snapshot = looking.looking_at("near", sample, {"probe": (1.4, -0.3)})
    expected = reference(sample).predict_proba(snapshot.probe)[0]
    assert_allclose(looking.figures_in(looking.text_of(snapshot, "probe")), expected)
    lines = readout(snapshot, snapshot.probe[0]).splitlines()
    assert lines[0].endswith("ABC"[expected.argmax()])
    assert_allclose([looking.figures_in(line)[-1] for line in lines[1:]], expected)


def test_its_exports(sample):
    outcome = fitted("near", sample)
    record = weights_record(outcome)
    written = json.loads(weights_bytes(record, ".json"))
    assert (written["weights"], written["features"], written["status"]) == (None, None, "ok")
    assert written["accuracy"] == reference(sample).score(*sample)
    with pytest.raises(InputError, match="has no weights"):
        weights_bytes(record, ".csv")
    assert_script_agrees(outcome)
    assert_script_agrees(fitted("near", sample, reject=0.7))
    result = linviz.fit("near", *sample)
    assert result.weights is None
    expected = reference(sample).predict_proba(PROBES)[:, result.classes]
    assert_allclose(result.predict_proba(PROBES), expected)


def test_its_quantities_are_those_that_need_no_weights(sample):
    snapshot = looking.looking_at("near", sample, {"probe": (1.0, 0.0)})
    values = {name: each.value(snapshot) for name, each in quantities_of(MODELS["near"]).items()}
    assert_allclose(values["posterior"], reference(sample).predict_proba([[1, 0]])[0])
    assert values["accuracy"] == reference(sample).score(*sample)
    assert all(values[name] is None for name in ("w", "w0", "phi", "r"))
