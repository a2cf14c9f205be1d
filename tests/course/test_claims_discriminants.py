"""What the lessons on lines and least squares say of their pictures (§4 to §4.1.3)."""

from itertools import product

import numpy as np
from pytest import approx

from linviz.figures.by_model.charts import line_through
from linviz.figures.surface.camera import Camera
from linviz.models.classifier import UNDECIDED
from linviz.models.model import Status
from tests.course.trying import angle, bend, is_separable, turn, unit, with_ones


def least_squares(lesson):
    """The weights and their error."""
    x, targets = with_ones(lesson.x), np.eye(lesson.labels.max() + 1)[lesson.labels]
    weights = np.linalg.lstsq(x, targets)[0]
    return weights, ((x @ weights - targets) ** 2).sum() / 2


def dashed_line(lesson, n=120):
    assert lesson.view.layers["section-line"]
    centre, direction, distances = line_through(lesson.fit)
    return centre + np.outer(np.linspace(distances[0], distances[-1], n), direction)


def test_classification(lesson):
    first, best = lesson.at("The regions meet"), lesson.at("linearly separable")
    assert set(first.regions) == {0, 1} and bend(first) == 0
    assert first["mistakes"] >= 2 and best["mistakes"] == 0 and turn(first, best) > 20
    assert (np.abs(best.distance(best.x)) > 0.3).all()
    assert min(first.distance(first.cross), best.distance(best.cross)) > 0.3

    end = lesson.trying("until no straight boundary can separate")
    mixed = end.moved(end.rows(0)[0], end.mean(1))
    assert not is_separable(mixed.x, mixed.labels == 0) and mixed.on_board("mistakes") == 1


def test_three_roads(lesson):
    start = lesson.at("Where classes overlap")
    assert not is_separable(start.x, start.labels == 0)
    line, bayes, direct = map(lesson.at, ("The first road", "Bayes' theorem", "The third road"))
    assert not line.classifier.has_posteriors and len(line.wrong) >= 5
    assert bayes.scene.model(0).id == "gaussian" and direct.scene.model(0).id == "logistic"
    assert line.distance(line.cross) > 0
    assert 0.6 < bayes["posterior1"] < 0.85 and 0.6 < direct["posterior1"] < 0.85
    assert abs(bayes["posterior1"] - direct["posterior1"]) > 0.02  # so the board shows two fits
    density, priors = lesson.at("the ellipses join"), lesson.at("The second road")
    assert density.view.layers["ellipses"] and density.view.shading == "densities"
    assert [priors["pi1"], priors["pi2"]] == approx(np.bincount(start.labels) / len(start.x))
    first, second = (bayes.printed(f"density{k}") * bayes.printed(f"pi{k}") for k in (1, 2))
    assert (first / (first + second)).round(2) == bayes.printed("posterior1")

    end = lesson.trying("toss-up")
    assert end.with_cross(end.foot(end.cross[0])).on_board("posterior1") == approx(0.5)
    assert end.with_cross((-3, 2)).on_board("posterior1") > 0.99


def test_discriminant(lesson):
    score = lesson.at("where the score is at least zero")
    assert score["y"] > 1 and not score.wrong
    w, x, w0, y = map(score.printed, ("w", "x", "w0", "y"))
    assert w @ x + w0 == approx(y)
    two = lesson.at("Subtract, and the bias goes")
    assert two.distance([two["x_A"], two["x_B"]]) == approx(0)
    assert np.hypot(*two["x_AB"]) > 2 and angle(two.w, two["x_AB"]) == approx(90)
    assert two.view.equal_aspect  # or the right angle would not look like one
    offset = lesson.at("distance from the origin")
    assert offset["offset"] == approx(-offset.distance((0, 0))) and offset["offset"] > 1

    end = lesson.trying("watch r change sign")
    (cross,), r = end.cross, end.on_board("r")
    assert r == approx(end.distance(cross)) and r > 1
    assert end.printed("y") / end.printed("w_norm") == approx(end.printed("r"))
    assert end["y"] > 1.5 * r  # so that the score is not taken for the distance
    assert end.with_cross(2 * end.foot(cross) - cross).on_board("r") == approx(-r)
    (tip,) = end.handles("turn w")
    longer = end.pulled(tip, tip.where[0] + unit(end.w))
    assert longer.on_board("y") > 1.3 * end["y"] and longer.on_board("r") == approx(r)


def test_plane(lesson):
    tilted = lesson.at("Drawn as a height")
    x = tilted.grid()
    heights = tilted.classifier.scores(x)[0]
    assert tilted.view.surface(0) == "scores"
    assert heights == approx(np.hypot(*tilted.w) * tilted.distance(x))
    assert 0.3 < (heights > 0).mean() < 0.7

    dot = lesson.at("one dot product")
    assert dot["phi"] == approx(with_ones(dot.cross)[0])
    assert dot.printed("w_tilde") @ dot.printed("phi") == approx(dot.printed("y"))

    end = lesson.trying("look along the boundary. Which way does the plane climb most steeply")
    assert end.view.surface(0) == "scores" and end.view.layers["normal"]
    viewport = end.figure.focus.viewport
    cameras = [Camera(viewport, (azimuth, 20)) for azimuth in range(-180, 180)]
    along = max(cameras, key=lambda camera: angle(camera.axes[1, :2] / viewport.span, end.w))
    right, away = along.axes[:2, :2] / viewport.span
    assert angle(away, end.w) > 89 and angle(right, end.w) < 1  # so w runs across the screen
    ways = np.array([unit(way) for way in end.grid() - end.grid().mean(axis=0)])
    assert ways[end.classifier.scores(ways)[0].argmax()] == approx(unit(end.w), abs=0.02)


def test_ambiguous(lesson):
    rest = lesson.at("hatched places")
    claims = (with_ones(rest.grid()) @ rest.classifier.weights.T >= 0).sum(axis=1)
    assert rest["K"] == 3 and np.array_equal(rest.regions == UNDECIDED, claims != 1)
    assert (claims == 0).mean() > 0.02 and (claims == 2).mean() > 0.02
    pairs = lesson.at("every class wins once")
    tied = pairs.grid()[pairs.regions == UNDECIDED]
    assert len(tied) > 0.02 * len(pairs.grid()) and np.abs(tied).max() < 2.5
    assert (pairs.classifier.votes(pairs.classifier.scores(tied)) == 1).all()
    assert rest["mistakes"] == pairs["mistakes"] == 0  # so bad lines are not to blame

    end = lesson.trying("close the gap")
    lines = end.classifier.weights
    meeting, knob = np.linalg.solve(lines[:2, 1:], -lines[:2, 0]), end.handles("move the line")[2]
    assert UNDECIDED not in end.pulled(knob, meeting).regions
    for side in (-0.7, 0.7):
        assert UNDECIDED in end.pulled(knob, meeting + side * unit(lines[2, 1:])).regions


def test_convex(lesson):
    votes, scores = lesson.at("one line for each class"), lesson.at("the gaps are gone")
    assert np.array_equal(votes.classifier.weights, scores.classifier.weights)
    assert UNDECIDED in votes.regions and set(scores.regions) == {0, 1, 2}
    assert votes.classifier.labels(scores.cross) == UNDECIDED
    low, second, best = np.sort(scores["a"])
    assert best < 0 and best - second > 0.5 and second > low
    blend = lesson.at("highest at both ends")
    assert np.hypot(*(blend["inside_A"] - blend["inside_B"])) > 2
    assert len({blend[name].argmax() for name in ("y_A", "y_B", "y_hat")}) == 1
    assert all(np.diff(np.sort(blend[name]))[-1] > 1 for name in ("y_A", "y_B", "y_hat"))
    halfway = (blend.printed("y_A") + blend.printed("y_B")) / 2
    assert halfway == approx(blend.printed("y_hat"), abs=0.0051)

    end, random = lesson.trying("cut a region in two"), np.random.default_rng(0)
    x = end.grid()
    for hint, number in product(("turn w", "move the line"), range(3)):
        end = end.pulled(end.handles(hint)[number], random.uniform(-4, 4, 2))
        others, labels = random.permutation(x), end.classifier.labels
        same = labels(x) == labels(others)
        between = x + random.random((len(x), 1)) * (others - x)
        assert np.array_equal(labels(between[same]), labels(x[same]))


def test_least_squares(lesson):
    guess, best = lesson.at("Half of that"), lesson.at("make it smallest")
    weights, error = least_squares(best)
    assert len(best.x) == 5 and best["W_tilde"] == approx(weights) and best["E_D"] == approx(error)
    assert guess["E_D"] > 3 * error and turn(guess, best) > 20
    misses, data = lesson.at("leaves the misses"), lesson.at("Write each point as a row")
    assert np.abs(misses["residuals"]).min() > 0.1  # every disc shows
    scores = data.printed("X_tilde") @ lesson.at("here is a guess").printed("W_tilde")
    assert scores - data.printed("T") == approx(misses.printed("residuals"))
    assert (misses.printed("residuals") ** 2).sum() / 2 == approx(guess.printed("E_D"), abs=0.005)

    end = lesson.trying("make the error as small as you can")
    assert end.moved(2, (2, 4)).on_board("E_D") < error / 2


def test_pseudo_inverse(lesson):
    guess, best = lesson.at("lead from this guess"), lesson.at("too tall to have an inverse")
    weights, error = least_squares(best)
    assert guess["E_D"] > 3 * error and best["W_tilde"] == approx(weights)
    assert best["X_tilde"].shape == (5, 3) and np.linalg.cond(best["XtX"]) < 1000
    assert np.abs(best["residuals"]).max() > 0.1  # the targets are not hit exactly
    new = lesson.at("any new input")
    assert new["y_k"] == approx((with_ones(new.cross) @ weights)[0])

    end = lesson.trying("where the matrix has no inverse. What does linviz report")
    flat = end.moved(np.arange(5), [(n, n) for n in range(5)])
    assert flat.fit.status == Status.SINGULAR
    assert np.linalg.matrix_rank(flat["XtX"]) == 2


def test_not_probabilities(lesson):
    start, far = lesson.at("may we read it as a probability"), lesson.at("cannot level off")
    assert (start["y_k"] > 0.2).all() and (start["y_k"] < 0.8).all()
    weights, _ = least_squares(start)
    assert (with_ones(start.grid()) @ weights).sum(axis=1) == approx(1)
    assert far["y_k"].min() < -0.2 and far["y_k"].max() > 1.2

    end = lesson.trying("goes below zero")
    line = dashed_line(end)
    is_below = (with_ones(line) @ weights).min(axis=1) < 0
    assert is_below[:10].all() and is_below[-10:].all() and not is_below[45:75].any()
    first = np.flatnonzero(~is_below)[0]
    lowest = [end.with_cross(line[n]).on_board("y_k").min() for n in (first - 1, first)]
    assert lowest[0] < 0 < lowest[1]


def test_outliers(lesson):
    before, after = lesson.at("separates these classes well"), lesson.at("It swings round")
    far = np.arange(len(before.x), len(after.x))
    assert not before.wrong and (after.labels[far] == 1).all()
    assert (before.distance(after.x[far]) < -5).all()
    assert after.pinned.weights == approx(before.classifier.weights)
    assert turn(before, after) > 20 and len(after.wrong) >= 3 and not after.wrong & set(far)
    old, new = lesson.at("Under the old line"), lesson.at("punishes being too right")
    assert old.weights == approx(before.weights, abs=0.005)
    costs = (old["residuals"] ** 2).sum(axis=1)
    assert (old["Y"][far, 1] > 3).all() and costs[far].min() > 10 * np.delete(costs, far).max()
    assert old["y_k"][0] < -2 and old["y_k"][1] > 3 and old.printed("y_k").sum() == approx(1)
    assert np.hypot(*(old.x[far] - old.cross).T).min() < 3
    assert "E_D" in old.figure.links.names and "E_D" not in new.figure.links.names  # one scale
    assert new["E_D"] < old["E_D"] / 4 and new["mistakes"] > old["mistakes"] == 0

    end = lesson.trying("farther out, into the corner")
    corner = np.array(end.view.limits[1:3])
    assert max(turn(end, end.moved(row, corner)) for row in far) > 3
    assert (
        turn(end, end.dragged(far, 0.98 * (corner - [end.x[far, 0].max(), end.x[far, 1].min()])))
        > 5
    )


def test_masking(lesson):
    masked = lesson.at("almost no region")
    assert all(is_separable(masked.x, masked.labels == k) for k in (0, 2))
    assert masked.wrong == set(masked.rows(1)) and (masked.regions == 1).mean() < 0.02
    along = lesson.at("Along the dashed line")
    line = dashed_line(along, 2000)
    low, middle, high = (along.x[along.rows(k)] @ (line[-1] - line[0]) for k in range(3))
    assert low.max() < middle.min() and middle.max() < high.min()
    outputs = with_ones(line) @ least_squares(along)[0]
    assert outputs[:, 1] == approx(1 / 3, abs=0.01)
    third = lesson.at("stays near a third")
    assert third["y_k"][1] == approx(1 / 3, abs=0.01) and third["y_k"].max() > 0.43
    assert np.hypot(*(third.cross[0] - third.mean(1))) < 1

    end = lesson.trying("Does the middle score ever lead clearly?")
    assert (outputs.argmax(axis=1) == 1).mean() < 0.01
    assert end.with_cross(end.mean(1)).on_board("y_k") == approx([1 / 3] * 3, abs=0.02)
