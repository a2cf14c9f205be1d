"""Things that could be misread: scales, symbols, references, covered points and missing hints."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from linviz.figures.explanation import explanation
from linviz.figures.labels import label_boxes, on_screen
from linviz.figures.plot import available_layers
from linviz.figures.sentence import sentence
from linviz.figures.shapes import Fill, Label, Lines
from linviz.files.weights import weights_record
from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.fitting import fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from tests.figures.looking import (
    figures_in,
    looking_at,
    main_plot,
    section,
    shapes,
    snapshot_of,
    text_of,
)
from tests.models.samples import BASE, blobs, classes, design, fitted, gaussian_truth, scene_of


def on_second_scale(plot, height):
    """What someone reads off the numbers at the right."""
    *_, top = (label for label in shapes(plot, Label) if label.offset == (5, 0))
    return height / top.at[1] * figures_in(top.text)[0]


@pytest.mark.parametrize("unit", [0.1, 1, 3])
def test_density_times_prior_reads_true_on_its_own_scale(unit):
    plot = section(looking_at("gaussian", (BASE[0] * unit, BASE[1])), "densities").plot()
    along, height = shapes(plot, Fill)[0].rings[0][1:-1].T
    x = np.column_stack([along + 2 * unit, 0 * along])
    expected = multivariate_normal([0, 0], unit**2).pdf(x) / 2
    np.testing.assert_allclose(on_second_scale(plot, height), expected)
    assert 0.39 < height.max() <= 1


def test_the_perceptron_criterion_reads_true_on_its_own_scale():
    x, y = blobs()
    snapshot = looking_at("perceptron", (x, y), max_updates=9)
    plot = section(snapshot, "staircase").plot()
    turn, height = shapes(plot, Lines, colour=snapshot.theme.accent, width=2)[0].paths[0].T
    leads = design(x) @ snapshot.classifier.weights[0] * (1 - 2 * y)
    assert on_second_scale(plot, height[turn == 0]) == pytest.approx(-leads[leads < 0].sum())


@pytest.mark.parametrize("model", ["gaussian", "naive-bayes", "exponential-family"])
def test_no_column_is_numbered_as_the_formula_numbers_classes(model):
    assert not re.search("[μλΣ][₁₂]", text_of(looking_at(model, BASE), "parameters"))


@pytest.mark.parametrize("direction", ["fisher", "means"])
def test_fishers_reversed_means_are_said_in_words(direction):
    formula = text_of(looking_at("fisher", BASE, direction=direction), "formula")
    assert r"\mathbf{m}_1 - \mathbf{m}_2" in formula and "The book has m₂ − m₁" in formula


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_an_equation_is_cited_in_brackets(model, n_classes):
    titles = [part.title for part in explanation(looking_at(model, blobs(n_classes)))]
    assert not [title for title in titles if re.search(r"PRML (?!\([247]\.[\d.,– ]+\)$)", title)]


@pytest.mark.parametrize(
    ("written", "shown"),
    [("4.5", "§4.5"), ("4.1.3, 4.1.5", "§4.1.3, §4.1.5"), ("§4.2", "§4.2"), ("App. C", "App. C")],
)
def test_a_section_is_cited_with_its_sign(written, shown):
    assert Slide(Scene.empty(), title="T", section=written).heading == f"T · PRML {shown}"


def covered(snapshot, labels):
    """How many points have their markers touched by one of the labels."""
    centres, halves = label_boxes(snapshot.viewport, labels)
    gaps = np.abs(on_screen(snapshot.viewport, snapshot.scene.points)[:, None] - centres) - halves
    return np.count_nonzero((gaps < 7).all(axis=2))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("model", "settings", "names"),
    [
        ("logistic", {"features": "rbf", "bumps": 3}, r"φ."),
        ("manual", {}, r"(\S+ )?w"),
        ("perceptron", {}, r"w|w before|\+ tφ"),
    ],
)
def test_the_names_of_bumps_and_arrows_keep_off_the_points(model, settings, names, seed):
    view = {"step": 3} if model == "perceptron" else {}
    snapshot = looking_at(model, blobs(seed=seed, size=20), view, **settings)
    labels = [one for one in shapes(main_plot(snapshot), Label) if re.fullmatch(names, one.text)]
    assert labels and not covered(snapshot, labels)


AND_GATE = classes([(1, 1)], [(0, 0), (0, 1), (1, 0)])
UNLIKE_UNITS = classes(
    [(700, 44000), (800, 12000), (1100, 31000), (500, 65000)],
    [(1500, 38000), (1900, 18000), (2100, 56000), (1000, 52000)],
)


@pytest.mark.parametrize(
    ("model", "key"),
    [("logistic", "penalty"), ("probit", "penalty"), ("bayesian-logistic", "precision")],
)
@pytest.mark.parametrize("unit", [1, 0.01])
def test_a_penalty_that_costs_accuracy_is_named_with_one_that_does_not(model, key, unit):
    x, y = AND_GATE[0] * unit, AND_GATE[1]
    snapshot = looking_at(model, (x, y))
    record = weights_record(snapshot.outcome)
    (note,) = record["notes"]
    assert (record["status"], record["accuracy"]) == ("ok", 0.75)
    assert "costs accuracy" in note and note in sentence(snapshot)
    value = float(re.search(rf"{key} . = (\S+),", note)[1])
    better = weights_record(fitted(model, (x, y), **{key: value}))
    assert (better["accuracy"], better["notes"]) == (1, [])


def test_classes_that_simply_overlap_get_no_hint():
    assert not fitted("logistic", blobs()).fit.notes
    assert "bumps" not in sentence(looking_at("logistic", blobs(size=90), features="rbf"))


@pytest.mark.parametrize("model", ["logistic", "least-squares", "fisher", "perceptron"])
def test_the_sentence_says_how_many_bumps_would_solve_xor(model):
    xor = generate("xor")
    sample = xor.points, xor.labels
    snapshot = looking_at(model, sample, features="rbf")
    bumps = int(re.search(r"With (\d+) bumps", sentence(snapshot))[1])
    fewer, enough = (looking_at(model, sample, features="rbf", bumps=n) for n in (bumps - 1, bumps))
    assert fewer.tally.accuracy < 0.95 <= enough.tally.accuracy
    assert "bumps" not in sentence(enough)


def test_a_preview_tries_no_other_settings():
    scene = scene_of("logistic", AND_GATE, features="rbf", bumps=1)
    moved = edits.move_points(scene, np.array([0]), np.array([[1.0, 1.1]]))
    preview = fit_pane(moved, 0, fit_pane(scene), preview=True)
    said = sentence(replace(snapshot_of(moved), outcome=preview))
    assert "would" not in said and "would" in sentence(snapshot_of(moved))


@pytest.mark.parametrize("model", ["fisher", "manual", "perceptron"])
def test_unequal_scales_are_named_where_they_skew_w(model):
    scene = scene_of(
        model, UNLIKE_UNITS, **({"weights": "-2000,1,0.02"} if model == "manual" else {})
    )
    assert "standardise the points" in sentence(snapshot_of(scene))
    assert "unequal scales" not in sentence(snapshot_of(edits.standardise(scene)))
    assert "unequal scales" not in sentence(looking_at("gaussian", UNLIKE_UNITS))


def test_a_stochastic_step_names_the_rate_that_it_used():
    view = {"step": 35}  # on the fourth pass over ten points
    snapshot = looking_at("logistic", blobs(2, size=5), view, solver="stochastic", rate=0.5)
    assert "(η = 0.25)" in sentence(snapshot)


@pytest.mark.parametrize("model", MODELS)
def test_no_two_layers_share_a_switch(model):
    keys = [
        layer.key for layer in available_layers(looking_at(model, BASE, truth=gaussian_truth(2)))
    ]
    assert len(keys) == len(set(keys))
