"""What the lessons on Fisher's discriminant say of their pictures (§4.1.4 to §4.1.6)."""

import numpy as np
from pytest import approx
from scipy.stats import norm

from tests.course.trying import angle, overlap, turn, unit


def gap(lesson):
    return lesson.mean(0) - lesson.mean(1)


def within(lesson):
    return sum(lesson.scatter(k) for k in set(lesson.labels))


def fisher(lesson):
    return unit(np.linalg.solve(within(lesson), gap(lesson)))


def test_projection(lesson):
    start, means = lesson.at("We want a wide gap"), lesson.at("as far apart as they can be")
    landed = lesson.at("lands on the axis")
    difference = landed.printed("projected_m1") - landed.printed("projected_m2")
    assert difference == approx(start.printed("projected_gap"))
    assert 0 < start["projected_gap"] < means["projected_gap"] / 3
    assert means.w == approx(unit(gap(means))) and turn(start, means) > 45
    assert means["projected_gap"] == approx(np.hypot(*gap(means)))
    assert overlap(means, means.w) > len(means.x) / 10

    end = lesson.trying("until the colours part")
    turned = end.pulled(end.handles("turn the axis")[0], end.x.mean(axis=0) + fisher(end))
    assert overlap(turned, turned.w) <= 2
    assert abs(turned.on_board("projected_gap")) < 0.7 * end["projected_gap"]


def test_fisher(lesson):
    means, peak = lesson.at("not yet on its peak"), lesson.at("At the peak")
    assert angle(means.w, gap(means)) == approx(0, abs=1e-6) and peak.w == approx(fisher(peak))
    assert peak["J"] > 3 * means["J"] and turn(means, peak) > 40
    assert overlap(peak, peak.w) <= overlap(means, means.w) / 3
    assert peak["projected_gap"] < 0.7 * means["projected_gap"]
    for name in ("s1_squared", "s2_squared"):
        assert peak[name] < means[name] / 5
    lengths, axes = np.linalg.eigh(within(peak))
    last = lesson.at("drop the numbers")
    by_hand = unit(np.linalg.solve(last.printed("S_W"), last.printed("gap")))
    assert by_hand == approx(last.printed("w"), abs=0.006)
    assert lesson.at("the bars count the points").view.enlarged == "projection"
    assert lengths[1] > 9 * lengths[0] and angle(peak.w, axes[:, 1]) > 75

    end = lesson.trying("far from its class")
    moved = end.moved(end.rows(0)[0], (4, -1.8))
    assert np.linalg.det(moved.on_board("S_W")) > 1.5 * np.linalg.det(end["S_W"])
    assert turn(end, moved) > 3


def test_fisher_threshold(lesson):
    cut = lesson.at("equally high")
    first, second = (cut.x[cut.rows(k)] @ cut.w for k in (0, 1))
    heights = [len(y) * norm.pdf(cut["threshold"], y.mean(), y.std()) for y in (first, second)]
    assert heights[0] == approx(heights[1]) and len(first) > 1.5 * len(second)
    assert first.std() > 2 * second.std()
    assert second.mean() < cut["threshold"] < first.mean()
    line = lesson.at("a linear discriminant again")
    assert line.weights[0] == approx(-cut["threshold"]) and line["mistakes"] == 0

    end = lesson.trying("widen its bell")
    row = end.rows(1)[np.hypot(*(end.x[end.rows(1)] - end.mean(1)).T).argmin()]
    moved = end.dragged(row, 2.4 * end.w)
    assert moved["variances"][1] > 1.5 * end["variances"][1]
    span = first.mean() - second.mean()
    assert abs(moved.on_board("threshold") - cut["threshold"]) > 0.03 * span
    # The notes call it a mistake to cut halfway, so the picture's cut must be seen not to.
    assert abs(cut["threshold"] - (first.mean() + second.mean()) / 2) > 0.08 * span


def test_fisher_least_squares(lesson):
    squares, projected = lesson.at("this is Fisher's direction").panes
    middle = squares.x.mean(axis=0)
    assert unit(squares.w) == approx(fisher(squares)) and turn(squares, projected) < 1e-6
    assert squares.distance(middle) == approx(0, abs=1e-9)
    assert abs(projected.distance(middle)) > 0.3  # so the two lines can be told apart
    assert angle(squares.w, gap(squares)) > 15

    end = lesson.trying("they stay parallel")
    for row, to in ((end.rows(0)[0], (3.5, 2.5)), (end.rows(1)[0], (-4, -2.5))):
        moved = end.moved(row, to)
        assert turn(*moved.panes) < 1e-6 and turn(end, moved) > 3


def test_scatter(lesson):
    end = lesson.trying("Which of the two parts grows more")
    total = len(end.x) * np.cov(end.x.T, bias=True)
    assert end["K"] == 3 and end.on_board("S_T") == approx(total)
    assert end.on_board("S_W") == approx(within(end))
    assert end.on_board("S_B") == approx(total - within(end))
    assert np.array_equal(end.printed("S_T"), end.printed("S_W") + end.printed("S_B"))
    assert np.linalg.eigvals(np.linalg.solve(end["S_W"], end["S_B"])).min() > 3  # in any direction

    for label, corner in ((0, (3.8, 3.1)), (1, (-4.8, -3.1)), (2, (-4.8, 3.1))):
        moved = end.moved(end.rows(label)[0], corner)
        inner, outer = (np.trace(moved[name] - end[name]) for name in ("S_W", "S_B"))
        assert inner > np.trace(end["S_W"]) and inner > outer + 20


def test_fisher_classes(lesson):
    one, two = lesson.at("The first axis alone"), lesson.at("The second axis adds")
    between = len(one.x) * np.cov(one.x.T, bias=True) - within(one)
    values, axes = np.linalg.eig(np.linalg.solve(within(one), between))
    axis, (second, first) = axes[:, values.argmax()], np.sort(values)
    assert lesson.at("largest eigenvalues")["eigenvalues"] == approx([first, second])
    assert first > 3 * second > 3
    assert (one["J"], two["J"]) == approx((first, first + second))
    assert lesson.at("largest eigenvalues").printed("eigenvalues").sum() == approx(two.printed("J"))
    assert angle(*two["W"].T) < 60  # the notes call it a mistake to expect a right angle
    assert angle(axis, np.linalg.eigh(np.cov(one.x.T))[1][:, 1]) > 30  # so S_W is seen to matter
    means = np.array([two.mean(k) for k in range(3)])
    nearest = np.linalg.norm((two.x[:, None] - means) @ two["W"], axis=2).argmin(axis=1)
    assert np.array_equal(nearest, two.labels)
    assert angle(one["W"].ravel(), axis) < 1e-6
    assert overlap(one, axis, (1, 2)) >= 10 and overlap(one, axis, (0, 1)) == 0
    assert set(one.labels[list(one.wrong)]) == {1, 2} and not two.wrong

    end = lesson.trying("until axis 1 swings round")
    rows = end.rows(0)[:4]
    moved = end.dragged(rows, (5.5, 0))
    assert end.view.layers["axis"] and angle(moved["W"][:, 0], axis) > 45


def test_iris(lesson):
    sepals, pca, best = map(lesson.at, ("mix the species", "(PCA)", "Fisher uses the labels"))
    assert (sepals["D"], sepals["N"], sepals["K"]) == (4, 150, 3)
    assert sepals["mistakes"] >= 4 * pca["mistakes"] and pca["mistakes"] >= 2 * best["mistakes"]
    kept = lesson.at("keep all of")
    first, second, *rest = kept["measured_eigenvalues"]
    assert first > second > 0.1 and rest == approx([0, 0], abs=1e-9)
    assert kept["J"] == approx(first + second)

    end = lesson.trying("up and down, then left and right")
    assert overlap(end, (1, 0), (1, 2)) <= 3 and overlap(end, (0, 1), (1, 2)) > 20
    row = end.rows(1)[np.hypot(*(end.x[end.rows(1)] - end.mean(1)).T).argmin()]
    assert all(row not in end.dragged(row, (0, by)).wrong for by in (-1.5, 1.5))
    assert all(row in end.dragged(row, (by, 0)).wrong for by in (-6, 4))
