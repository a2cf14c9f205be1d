"""What the lessons on generative models say of their pictures (§4.2)."""

import numpy as np
from pytest import approx
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal, skew

from linviz.figures.shapes import Lines
from linviz.figures.surface.camera import Camera
from tests.course.trying import angle, bend, repainted, turn, unit
from tests.figures.looking import shapes


def shared_covariance(lesson):
    return sum(lesson.scatter(k) for k in set(lesson.labels)) / len(lesson.x)


def densities(lesson, x):
    """(K, N), with a shared covariance, found without linviz."""
    covariance, classes = shared_covariance(lesson), np.unique(lesson.labels)
    return np.array([multivariate_normal.pdf(x, lesson.mean(k), covariance) for k in classes])


def test_sigmoid(lesson):
    odds = lesson.at("give its logarithm a name")
    first, second = densities(odds, odds.cross) * np.bincount(odds.labels)
    assert odds["a"] == approx(np.log(first / second)) and 0.7 < odds["a"] < 2
    assert lesson.at("Divide the top and bottom")["posterior1"] == approx(first / (first + second))
    assert lesson.at("Swapping the classes")["posterior2"] == approx(expit(-odds["a"]))
    bell, share, other, _ = lesson.at("each curve is its share").chart.shapes[:4]
    is_higher = bell.rings[0][1:-1, 1] > other.rings[0][1:-1, 1]
    assert np.array_equal(is_higher, share.paths[0][:, 1] > 0.5) and 0.3 < is_higher.mean() < 0.7

    end = lesson.trying("about 2.2")
    assert np.log(end.printed("posterior1") / end.printed("posterior2")).round(1) == end.printed(
        "a"
    )
    foot = end.foot(end.cross[0])
    assert end.with_cross(foot)["a"] == approx(0, abs=1e-9)
    there = end.with_cross(foot + 2.2 * end.w / (end.w @ end.w))
    assert there["posterior1"] / there["posterior2"] == approx(9, abs=0.1)
    assert there.on_board("a") == approx(2.2)


def test_normalised_exponential(lesson):
    near, far = lesson.at("becomes the softmax"), lesson.at("softened maximum")
    joint = densities(near, near.cross) * np.bincount(near.labels) / len(near.x)
    assert near["a_k"] == approx(np.log(joint)) and near["posterior"] == approx(joint / joint.sum())
    assert np.sort(near["posterior"])[-2] > 0.25 and np.ptp(near["posterior"]) > 0.5
    scores = lesson.at("its own score")
    assert np.array_equal(np.log(scores.printed("joint")).round(1), scores.printed("a_k"))
    assert softmax(far.printed("a_k")) == approx(far.printed("posterior"), abs=0.005)
    assert np.diff(np.sort(far["a_k"]))[-1] > 4 and far["posterior"].max() > 0.98

    end = lesson.trying("the three bars are equal")
    lines = end.classifier.weights[1:] - end.classifier.weights[0]
    meeting = end.with_cross(np.linalg.solve(lines[:, 1:], -lines[:, 0]))
    assert end.view.enlarged == "probe-bars" and meeting["posterior"] == approx([1 / 3] * 3)


def test_gaussian(lesson):
    line = lesson.at("give the weights")
    x, gap = line.grid(), line.mean(0) - line.mean(1)
    first, second = densities(line, x)
    assert line.w == approx(np.linalg.solve(shared_covariance(line), gap))
    assert angle(line.w, gap) > 20  # so the covariance is seen to matter
    shape = lesson.at("holds the variances")["Sigma"]
    assert shape == approx(shared_covariance(line)) and shape[0, 1] > 0.3  # so there is a tilt
    bells, cliff = lesson.at("two bells of the same shape"), lesson.at("a sigmoid ramp")
    assert (bells.view.surface(0), cliff.view.surface(0)) == ("density", "posterior")
    viewport = bells.figure.focus.viewport
    assert angle(Camera(viewport, bells.view.turn).axes[1, :2] / viewport.span, bells.w) > 88
    assert np.array_equal(first > second, bells.distance(x) > 0)
    assert first / (first + second) == approx(expit(cliff.weights[0] + x @ cliff.w))

    end = lesson.trying("the slope softens")
    rows = end.rows(0)[:4]
    moved = end.dragged(rows, -0.8 * gap)
    assert np.hypot(*moved.w) < 0.75 * np.hypot(*end.w) and moved.doubtful > 1.3 * end.doubtful


def test_priors(lesson):
    equal, tilted = lesson.at("equally common"), lesson.at("slides towards the rare class")
    assert equal["pi1"] == equal["pi2"] and tilted["pi1"] > 10 * tilted["pi2"]
    assert lesson.at("guess where").view.concealed and not tilted.view.concealed
    assert tilted.pinned.weights == approx(equal.classifier.weights)
    shift = lesson.at("It cannot turn")["prior_log_odds"]
    assert tilted.weights - equal.weights == approx([shift, 0, 0])
    assert tilted.distance(tilted.mean(1)) > equal.distance(equal.mean(1)) + 0.5
    outweighed = lesson.at("the prior outweighs it")
    first, second = densities(outweighed, outweighed.cross)
    assert second > 3 * first and outweighed["posterior1"] > 0.75

    end = lesson.trying("on to the dashed line")
    assert end.with_cross(equal.foot(end.cross[0])).on_board("posterior1") == approx(end["pi1"])


def test_gaussian_classes(lesson):
    linear = lesson.at("each score is linear")
    assert linear.classifier.basis.is_linear and np.bincount(linear.regions).min() > 600
    assert np.array_equal(linear.regions, densities(linear, linear.grid()).argmax(axis=0))

    end = lesson.trying("the ellipses change together, and every boundary stays straight")
    moved = end.moved(end.rows(0)[:3], [(-4, -3), (-3.5, -3.2), (-4.2, -2.6)])
    assert end.view.layers["ellipses"] and moved["Sigma"] == approx(shared_covariance(moved))
    assert np.linalg.det(moved["Sigma"]) > 1.5 * np.linalg.det(end["Sigma"])
    assert moved.classifier.basis.is_linear and repainted(end, moved) > 0.02
    assert np.array_equal(moved.regions, densities(moved, moved.grid()).argmax(axis=0))


def test_covariance(lesson):
    shared, own = (
        lesson.at("best possible boundary"),
        lesson.at("dropping the false assumption pays"),
    )
    assert np.linalg.det(shared.scatter(1)) > 20 * np.linalg.det(shared.scatter(0))
    least = shared["bayes_error"]
    assert shared.view.layers["truth"] and shared.learning_error(250, 4) > 1.4 * least
    assert shared["true_error"] > 1.4 * least and own["true_error"] < shared["true_error"] - 0.015
    assert bend(shared) == 0 and repainted(shared, own) > 0.1 and bend(own) > 0.05

    flexible, stiff = lesson.at("Now fit a separate"), lesson.at("they err less")
    ratios = [
        np.linalg.eigvals(np.linalg.solve(*(source.covariance for source in each.scene.truth)))
        for each in (shared, stiff)
    ]
    assert 1.5 < ratios[1].prod() < ratios[0].prod()  # the classes differ less, and still differ
    assert len(stiff.x) <= 10 and stiff["sample_error"] < flexible["sample_error"] - 0.03
    assert stiff.wobble < 0.75 * flexible.wobble
    shared, own = lesson.at("can win with few points").panes
    assert shared.learning_error(3) < own.learning_error(3) - 0.03
    assert shared.learning_error(250, 4) > own.learning_error(250, 4) + 0.02

    end = lesson.trying("one of the blue points a little")
    for row in np.flatnonzero(end.labels == 0):
        for nudge in ((0.7, 0), (-0.7, 0), (0, 0.7), (0, -0.7)):
            calm, wild = map(repainted, end.panes, end.dragged(row, nudge).panes)
            assert wild > 2 * calm and wild > 0.03


def test_likelihood(lesson):
    best, pulled = lesson.at("are at that peak"), lesson.at("anywhere else")
    priors = np.bincount(best.labels)[:, None] / len(best.x)
    own = (densities(best, best.x) * priors)[best.labels, np.arange(len(best.x))]
    assert best["log_likelihood"] == approx(np.log(own).sum())
    for name in ("mu1", "Sigma", "pi1"):
        assert pulled[name] == approx(best[name], abs=1e-3)
    left, up = best["mu2"] - pulled["mu2"]
    assert left > 0.8 and abs(up) < 0.01
    assert pulled["log_likelihood"] < best["log_likelihood"] - 5
    assert pulled["mistakes"] <= best["mistakes"] - 3

    end = lesson.trying("the knob in the middle of either ellipse")
    tried = [
        end.pulled(knob, knob.where[0] + by)
        for knob in end.handles("move the mean")
        for by in ((0.1, 0), (1, 0), (0, 1))
    ]
    likelihoods = [each.on_board("log_likelihood") for each in tried]
    assert max(likelihoods) < best["log_likelihood"] and np.ptp(likelihoods) > 5
    knobs = [knob.where[0] for knob in end.handles("move the mean")]
    assert np.array(knobs) == approx(end["mu"].T)


def test_maximum_likelihood(lesson):
    words = "these poor guesses", "class's share", "the average of its class", "Fisher's direction"
    poor, prior, means, best = beats = [lesson.at(each) for each in words]
    assert (np.diff([beat["log_likelihood"] for beat in beats]) > 10).all()
    share, averages = (best.labels == 0).mean(), np.column_stack([best.mean(0), best.mean(1)])
    assert abs(poor["pi1"] - share) > 0.3 and prior["pi1"] == approx(share, abs=1e-3)
    assert np.hypot(*(prior["mu"] - averages)).min() > 1
    assert means["mu"] == approx(averages, abs=1e-3)
    covariance = shared_covariance(best)
    assert np.abs(means["Sigma"] - covariance).min() > 0.4 and best["Sigma"] == approx(covariance)
    assert unit(best.w) == approx(unit(np.linalg.solve(covariance, averages @ (1, -1))))

    end = lesson.trying("which do not")
    moved = end.moved(end.rows(1)[0], (-4, 2.5))
    assert np.hypot(*(moved["mu2"] - end["mu2"])) > 0.3 and moved["mu1"] == approx(end["mu1"])
    assert np.abs(moved.on_board("Sigma") - end["Sigma"]).max() > 0.3
    assert moved.on_board("pi1") == approx(share)


def test_naive_bayes(lesson):
    chances = lesson.at("Estimate only")
    bits = chances.x > 0
    assert np.array_equal(lesson.at("Let each feature be a bit")["b"], chances.cross[0] > 0)
    for k, name in enumerate(("mu1", "mu2")):
        own = bits[chances.rows(k)]
        assert chances[name] == approx(own.mean(axis=0))
    assert np.abs(chances["mu1"] - chances["mu2"]).min() > 0.3

    end = lesson.trying("inside one cell")
    w, b, w0, a = map(end.printed, ("w", "b", "w0", "a"))
    assert (w @ b + w0).round(1) == a
    cells = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    neither, first, second, both = (end.with_cross(at).on_board("a") for at in cells)
    assert [first - neither, second - neither] == approx(end["w"])
    assert both - second == approx(first - neither) and np.abs(end["w"]).min() > 1
    assert end.with_cross(end.cross / 2).on_board("a") == end["a"]
    assert len(np.unique(end.classifier.posteriors(end.grid())[0])) == 4


def test_exponential_family(lesson):
    waits = lesson.at("two waiting times")
    assert (waits.x >= 0).all() and all((skew(waits.x[waits.rows(k)]) > 0.7).all() for k in (0, 1))
    straight = lesson.at("the log odds are linear")
    assert bend(straight) == 0 and np.bincount(straight.regions + 1)[1:].min() > 500

    def reach(lesson):
        """Of the first class's innermost contour, along the second axis."""
        snapshot, (plot,) = lesson.figure.focus, lesson.figure.plots_without_points(800, 600)
        (contours,) = shapes(plot, Lines, colour=snapshot.theme.deep(snapshot.colours[0]))
        return contours.paths[0][:, 0].max()

    end = lesson.trying("contours stretch")
    row = end.rows(0)[0]
    moved = end.moved(row, (8.8, end.x[row, 1]))
    assert reach(moved) > 1.2 * reach(end) and bend(moved) == 0 and turn(end, moved) > 3
    assert bend(lesson.at("the squares bend the boundary")) > 0.05
