"""What the lessons that compare the models say of their pictures."""

from itertools import pairwise

import numpy as np
from pytest import approx

from linviz.figures.shapes import Markers
from tests.course.trying import bend, is_separable, repainted, turn, unit, with_ones
from tests.figures.looking import shapes


def leads(lesson):
    """Each point's score times its target."""
    return with_ones(lesson.x) @ lesson.weights * (1 - 2 * lesson.labels)


def test_losses(lesson):
    words = "just counts mistakes", "too right", "only mistakes", "fades smoothly", "the hinge"
    count, squares, perceptron, logistic, hinge = beats = [lesson.at(each) for each in words]
    models = ["manual", "least-squares", "perceptron", "logistic", "svm"]
    assert [beat.scene.model(0).id for beat in beats] == models
    assert len(count.wrong) >= 3  # so both levels of the step have points on them
    assert (leads(perceptron) > 0).all() and logistic.classifier.has_posteriors
    assert logistic.notes_say("has a penalty") and logistic["lambda"] > 0
    assert is_separable(logistic.x, logistic.labels == 0)
    assert hinge.view.layers["margin"] and (leads(hinge) < 0.9).sum() >= 2  # some are charged
    assert leads(hinge).min() > 0 and (leads(hinge) > 1.01).mean() > 0.7

    end = lesson.trying("follow it along its curve")
    row = end.rows(0)[0]
    moved = end.moved(row, end.foot(np.zeros(2)) - unit(end.w))
    lead, dots = leads(moved)[row], np.vstack([s.points for s in shapes(moved.chart, Markers)])
    assert lead < -0.5 and np.isclose(dots, (lead, 1 - lead)).all(axis=1).any()

    assert (leads(squares) > 1.5).sum() >= 2  # some are seen to climb the far side
    assert min(repainted(*pair) for pair in pairwise(beats)) > 0.02  # each picks another line


def test_widest_margin(lesson):
    first, best = lesson.at("stops at the first"), lesson.at("touch the margin")
    directions = np.exp(1j * np.linspace(0, 2 * np.pi, 3600))
    along = first.x @ np.array([directions.real, directions.imag])
    widest = (along[first.rows(0)].min(axis=0) - along[first.rows(1)].max(axis=0)).max() / 2
    assert not first.wrong and first["margin"] == approx(np.abs(first.distance(first.x)).min())
    assert lesson.at("The safest")["widest_margin"] == approx(widest, abs=0.002)
    assert best["margin"] == approx(widest, abs=0.002) and widest > 1.25 * first["margin"]
    touching = np.flatnonzero(leads(best) < 1.001)
    assert leads(best)[touching] == approx(1) and best["support_vectors"] == len(touching) <= 3

    end = lesson.trying("and then one that is")
    assert end.dragged(leads(end).argmax(), (0.2, -0.2)).weights == approx(end.weights, abs=1e-4)
    for row in touching:
        moved = end.dragged(row, 0.6 * unit(end.w) * (2 * end.labels[row] - 1))
        assert moved.on_board("margin") < end["margin"] - 0.2
    assert turn(first, best) > 10 or repainted(first, best) > 0.04


def test_neighbours(lesson):
    line, vote, curve = map(lesson.at, ("No line fits", "nearest to the cross", "any shape"))
    assert not is_separable(line.x, line.labels == 0) and len(line.wrong) >= 8
    nearest = vote.labels[np.argsort(np.hypot(*(vote.x - vote.cross).T))[: vote["k"]]]
    assert vote["posterior"] == approx(np.bincount(nearest) / vote["k"]) and len(set(nearest)) == 2
    assert np.array_equal(vote.printed("counts"), np.bincount(nearest))
    assert curve["true_error"] < line["true_error"] / 3 and bend(curve) > 0.05
    near, straight = lesson.at("the line holds its own").panes
    for per_class in (2, 3):
        assert near["k"] < 2 * per_class  # or the vote would be the same everywhere
        assert straight.learning_error(per_class) < near.learning_error(per_class) - 0.02
    assert straight.learning_error(50, 4) > 2 * near.learning_error(50, 4)

    end = lesson.trying("Which boundary changes just there, and which everywhere")
    place, x = np.array([1.2, -2.3]), end.grid()
    rows = end.rows(0)[np.argsort(end.x[end.rows(0), 1])[-2:]]
    moved = end.moved(rows, [place, place + 0.1])
    local, whole = (a.regions != b.regions for a, b in zip(end.panes, moved.panes, strict=True))
    far = np.hypot(*(x - place).T) > 2
    assert local.mean() > 0.01 and not local[far].any()
    assert whole[far].mean() > 0.02 and np.ptp(x[whole, 0]) > np.ptp(x[:, 0]) * 0.8


def test_generative_discriminative(lesson):
    gaussian, logistic = lesson.at("with one covariance"), lesson.at("wobble more")
    assert all(source.shape == "gaussian" for source in gaussian.scene.truth)
    assert np.array_equal(*(source.covariance for source in gaussian.scene.truth))
    assert logistic.wobble > 1.4 * gaussian.wobble
    assert 0.01 < logistic["sample_error"] - gaussian["sample_error"] < 0.04
    gaussian, logistic = fading = lesson.at("head start fades").panes
    assert gaussian.learning_error(10) < logistic.learning_error(10) - 0.005
    for pane in (gaussian, logistic):
        assert pane.learning_error(250, 4) == approx(pane["bayes_error"], abs=0.004)

    clumps = lesson.at("two clumps")
    far = np.flatnonzero(np.hypot(*clumps.x.T) > 6)
    assert len(far) >= 4 and set(clumps.labels[far]) == {1} and len(clumps.wrong) >= 4
    gaussian, logistic = lesson.at("No number of points cures").panes
    least = gaussian["bayes_error"]
    assert gaussian.learning_error(250, 4) > least + 0.03
    assert logistic.learning_error(250, 4) == approx(least, abs=0.005)

    end = lesson.trying("Only one of the two boundaries cares")
    moved = end.moved(far[0], (0, end.view.limits[2]))
    cares, does_not = map(turn, end.panes, moved.panes)
    assert cares > 3 and does_not < 0.1

    # The head start must not be reversed where the curves begin.
    for per_class in (2, 3):
        ahead, behind = (pane.learning_error(per_class) for pane in fading)
        assert ahead < behind
