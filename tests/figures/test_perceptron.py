"""The perceptron's beats, arithmetic and captions, against a run worked by hand."""

import numpy as np
import pytest

from linviz.figures.by_model import illustration_for
from linviz.figures.sections import Sum, Term
from linviz.figures.sentence import needs_attention, sentence
from linviz.figures.shapes import Arrow, Lines, Markers
from linviz.scene import edits
from tests.figures.looking import (
    boundary,
    looking_at,
    main_plot,
    section,
    shapes,
    snapshot_of,
    text_of,
    viewed,
)
from tests.models.samples import XOR, blobs, classes

FIVE = classes([(2, 1), (0, 3)], [(-1, -1), (1, -2), (1, 0)])  # (1, 2, 1), (0, 1, 3), (−1, 0, 3)


def at(step, phase=None, sample=FIVE, **settings):
    view = {"step": step, "phase": phase, "limits": (-5, 5, -5, 5)}
    return looking_at("perceptron", sample, view, **settings)


def said(snapshot):
    return sentence(snapshot).replace("\u00a0", " ")


def arrows(snapshot):
    return {a.label: [*a.tail, *a.tip] for a in shapes(main_plot(snapshot), Arrow)}


def ringed(snapshot, colour):
    rings = shapes(main_plot(snapshot), Markers, fill=None, edge=colour)
    return [point for ring in rings for point in ring.points.tolist()]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (0, "Start: w = 0, so every score is zero and every point counts as a mistake."),
        (1, "Point 1 at (2, 1) was a mistake (its score is 0), so φ is added to w. "
            "Mistakes: 5 → 2."),
        (2, "Point 4 at (1, −2) was on the wrong side, so φ is subtracted from w. "
            "Mistakes: 2 → 1."),
        (3, "Point 5 at (1, 0) was on the wrong side, so φ is subtracted from w. "
            "Mistakes: 1 → 0. Converged."),
        (None, "Converged after 3 updates; Play shows them. "
               "All 5 points are classified correctly."),
    ],
)  # fmt: skip
def test_captions(step, words):
    assert said(at(step)) == words


def test_the_update_in_numbers():
    assert text_of(at(2), "arithmetic").splitlines() == [
        "(0, 1, 3) = (1, 2, 1) + (−1, −1, 2)",
        "t = −1,  φ = (1, 1, −2)",
        "t·wᵀφ = −1 ≤ 0",
    ]


@pytest.mark.parametrize(
    ("n_classes", "settings"),
    [(2, {"rate": 0.3}), (2, {"bias": False, "start": "random"}), (2, {"features": "quadratic"}),
     (2, {"pocket": True, "order": "shuffled"}), (3, {}), (3, {"rate": 2, "start": "random"}),
     (3, {"multiclass": "one-vs-one"}), (3, {"multiclass": "one-vs-rest"})],
    ids=str,
)  # fmt: skip
def test_every_sum_adds_up_and_ends_in_the_runs_weights(n_classes, settings):
    finished = at(None, sample=blobs(n_classes, size=8), max_updates=8, **settings)
    assert finished.fit.steps >= 8
    for step in range(1, finished.fit.steps + 1):
        snapshot = viewed(finished, step=step)
        fit, own_step = snapshot.member
        before, after = map(fit.run.weights, (own_step - 1, own_step))
        sums = [part for part in section(snapshot, "arithmetic").blocks() if isinstance(part, Sum)]
        assert len(sums) == (before != after).any(axis=1).sum()
        for block in sums:
            new, old, change = (
                np.array([float(entry.replace("−", "-")) for entry in t.entries])
                for t in block.parts
                if isinstance(t, Term)
            )
            sign = 1 if block.parts[3] == "+" else -1
            assert new == pytest.approx(old + sign * change, abs=2e-3)
            assert np.abs(after - new).max(axis=1).min() < 1e-3


def test_three_beats():
    first, second, third = (at(2, phase) for phase in (0.2, 0.6, 1.0))
    for snapshot in (first, second, third):
        assert ringed(snapshot, snapshot.theme.accent) == [[1, -2]]
    assert arrows(first) == {"w": [0, 0, 2, 1]}
    assert arrows(second) == {"w": [0, 0, 2, 1], "+ tφ": [2, 1, 1, 3]}
    assert arrows(third) == {"w before": [0, 0, 2, 1], "+ tφ": [2, 1, 1, 3], "w": [0, 0, 1, 3]}
    for snapshot, (w0, *w) in ((second, (1, 2, 1)), (third, (0, 1, 3))):
        assert w0 + boundary(main_plot(snapshot), snapshot)[0] @ w == pytest.approx(0, abs=1e-9)
    assert not shapes(main_plot(second), Lines, dashed=True)
    (ghost,) = shapes(main_plot(third), Lines, dashed=True)
    assert 1 + ghost.paths[0] @ [2, 1] == pytest.approx(0, abs=1e-9)
    assert ringed(second, second.theme.ink) == [[1, -2], [1, 0]]
    assert ringed(third, third.theme.ink) == [[1, 0]]


def test_curves_by_update():
    for key, values in (("mistakes", [5, 2, 1, 0]), ("criterion", [0, 4, 1, 0])):
        curve, playhead = shapes(section(at(2), key).plot(), Lines)
        assert curve.paths[0][:, 1].tolist() == values
        assert playhead.paths[0][:, 0].tolist() == [2, 2]


def test_weight_space_shows_the_path_so_far_and_names_its_slice():
    snapshot = at(3)
    chart = section(snapshot, "weight-space")
    assert chart.title == "Weight space at w₀ = −1"
    (path,) = shapes(chart.plot(), Lines, colour=snapshot.theme.accent)
    assert path.paths[0].tolist() == [[0, 0], [2, 1], [1, 3], [0, 3]]
    one_bump = section(at(1, features="rbf", bumps=1), "weight-space")
    assert (one_bump.title, one_bump.plot().axes) == ("Weight space", ("w₀", "w₁"))


def test_the_count_is_a_staircase_where_the_criterion_slopes():
    _, stairs, slope, _ = (
        lines.paths[0] for lines in shapes(section(at(1), "staircase").plot(), Lines)
    )
    assert (np.diff(stairs, axis=0) == 0).any(axis=1).all() and (stairs[:, 1] % 1 == 0).all()
    assert stairs[stairs[:, 0] == 0, 1].tolist() == [2, 2]
    assert len(np.unique(slope[:, 1])) > 200


def test_bound_stands_beside_the_count():
    text = text_of(at(None, sample=classes([(1, 0)], [(-1, 0)])), "bound")
    assert "Radius R, 1.41\nMargin γ, 1\nBound (R/γ)², 2\nUpdates made, 2" in text


def test_a_cycle_is_named():
    snapshot = at(None, sample=XOR)
    assert "can never converge" in said(snapshot) and "at step 0: a cycle" in said(snapshot)
    assert needs_attention(snapshot) and not needs_attention(viewed(snapshot, step=2))


def test_the_caption_explains_the_rate_and_the_scheme():
    assert "η only rescales w" in said(at(None, rate=3))
    assert "η only rescales w" not in said(at(None, rate=3, start="random"))
    assert "so ηφ is subtracted from w" in said(at(2, rate=3))
    three = classes([(2, 0)], [(-1, 2)], [(-1, -2)])
    assert "joint K-class rule goes beyond the book" in said(at(None, sample=three))
    assert "added to A and taken from its best rival, B." in said(at(1, sample=three))
    assert "One pair: A against B" in said(at(None, sample=three, multiclass="pair"))
    assert said(at(2, sample=three, multiclass="one-vs-rest")).startswith("B against the rest: ")


def test_clicking_a_mistake_makes_it_the_next_update():
    snapshot = at(1)
    click = illustration_for(snapshot.outcome.model).click
    assert click(snapshot, 0) is None
    scene = edits.change_settings(snapshot.scene, 0, click(snapshot, 4))
    assert said(snapshot_of(scene, step=2)).startswith("Point 5 at (1, 0)")
    assert click(viewed(snapshot, step=None), 4) is None
