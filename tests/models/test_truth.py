"""The truth behind generated points, and the errors measured on it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from linviz.errors import InputError
from linviz.files.weights import weights_record
from linviz.models.truth import Bayes, Source, bayes_error, fresh_sample
from linviz.scene import edits
from linviz.scene.datasets import DATASETS, generate
from linviz.scene.fitting import fit_pane
from tests.models.samples import BASE, blobs, fitted, gaussian_truth, scene_of


def test_two_unit_gaussians():
    record = weights_record(fitted("gaussian", BASE, truth=gaussian_truth(2)))
    assert record["bayes_error"] == pytest.approx(0.1587, abs=2e-4)
    assert record["true_error"] == pytest.approx(0.2614, abs=2e-4)
    assert "bayes_error" not in weights_record(fitted("gaussian", BASE))


@pytest.mark.parametrize("seed", range(5))
def test_a_lines_true_error_is_the_normal_integral(seed):
    random = np.random.default_rng(seed)
    roots, means = random.normal(size=(2, 2, 2)), random.normal(size=(2, 2))
    truth = tuple(map(Source.of, means, roots @ roots.mT, (0.2, 0.8)))
    outcome = fitted("fisher", blobs(2, seed), truth=truth)
    ((bias, *w),) = outcome.classifier().weights
    leads = [1, -1] * (means @ w + bias) / np.linalg.norm(w @ roots, axis=1)
    exact = stats.norm.sf(leads) @ [0.2, 0.8]
    assert outcome.true_error(outcome.classifier()) == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("name", DATASETS)
def test_a_generated_set_is_a_sample_of_its_truth(name):
    """So its points give the same errors as the truth does, and no model beats Bayes."""
    many, few = generate(name, 120_000, 1.5, seed=1), generate(name, 60, 1.5)
    assert many.truth == few.truth
    least = bayes_error(few.truth)
    assert np.mean(Bayes(few.truth).labels(many.points) != many.labels) == pytest.approx(
        least, abs=0.004
    )
    for model in ("logistic", "neighbours"):
        outcome = fit_pane(edits.choose_model(few, 0, model))
        error = outcome.true_error(classifier := outcome.classifier())
        assert np.mean(classifier.labels(many.points) != many.labels) == pytest.approx(
            error, abs=0.004
        )
        assert error > least - 0.001


def test_a_fresh_sample_has_the_truths_moments():
    covariance = [[2, -0.8], [-0.8, 1]]
    truth = Source.of([3, 1], covariance, 1), Source.of([0, 0], np.eye(2), 3)
    x, y = fresh_sample(truth, 80_000, np.random.default_rng(0))
    assert np.bincount(y).tolist() == [20_000, 60_000]
    assert_allclose(x[y == 0].mean(axis=0), [3, 1], atol=0.04)
    assert_allclose(np.cov(x[y == 0].T), covariance, atol=0.06)


def test_the_truth_outlives_edits_and_follows_new_units():
    scene = generate("moons")
    edited = edits.remove_points(edits.add_points(scene, np.zeros((1, 2)), 0), np.arange(3))
    assert edited.truth == scene.truth
    before, after = (
        weights_record(fit_pane(edits.choose_model(each, 0, "gaussian")))
        for each in (edited, edits.standardise(edited))
    )
    for key in ("bayes_error", "true_error"):
        assert after[key] == pytest.approx(before[key], abs=2e-4)
    assert edits.replace_data(scene, scene_of("logistic", BASE)).truth is None


@pytest.mark.parametrize(
    "change",
    [
        {"covariance": [[1, 2], [2, 1]]}, {"covariance": [[1, 0.5], [0, 1]]}, {"prior": 0},
        {"prior": -1}, {"mean": [0]}, {"mean": [1e99, 0]}, {"colour": "red"},
    ],
    ids=str,
)  # fmt: skip
def test_an_impossible_truth_is_refused(change):
    first, second = gaussian_truth(2)
    with pytest.raises(InputError, match="truth must list 2 classes"):
        scene_of("logistic", BASE, truth=[first | change, second])
