"""What the lessons on features and discriminative models say of their pictures (§4.3)."""

from itertools import product

import numpy as np
from pytest import approx
from scipy.special import expit

from linviz.figures.quantities.studies import PENALTIES, errors_against
from linviz.figures.shapes import Label, Lines
from linviz.files.lessons import load_lesson
from linviz.models.model import Status
from tests.course.trying import Lesson, angle, bend, is_separable, repainted, turn, unit, with_ones
from tests.figures.looking import shapes


def predictions(lesson):
    return expit(with_ones(lesson.x) @ lesson.weights)


def pulls(lesson):
    return np.abs(predictions(lesson) - (lesson.labels == 0))


def hessian(lesson):
    y, phi = predictions(lesson), with_ones(lesson.x)
    return phi.T * (y * (1 - y)) @ phi


def path(lesson):
    return np.array([lesson.fit.at(step).weights[0] for step in range(lesson.fit.steps + 1)])


def test_gaussian_features(lesson):
    def features(lesson):
        settings = lesson.scene.settings(0)
        squares = ((lesson.x[:, None] - np.array(settings["centres"])) ** 2).sum(axis=2)
        return np.exp(-squares / (2 * settings["width"] ** 2))

    start, curve = lesson.at("on both sides of the other"), lesson.at("that line is a curve")
    along = start.x @ (1, 1)
    outer, inner = along[start.rows(0)], along[start.rows(1)]
    assert min((outer < inner.min()).sum(), (outer > inner.max()).sum()) >= 10
    assert not is_separable(start.x, start.labels == 0)
    assert is_separable(features(lesson.at("one straight line separates")), start.labels == 0)
    assert curve["mistakes"] == 0 and bend(curve) > 0.1

    end = lesson.trying("to an empty corner")
    for corner in ((3.2, -3.2), (-3.2, 3.1)):
        moved = end.pulled(end.handles("move this bump")[1], corner)
        assert not is_separable(features(moved), end.labels == 0)
        assert moved.on_board("mistakes") >= 5 and end.view.enlarged == "feature-space"


def test_logistic(lesson):
    counts = lesson.at("weights and a bias")
    assert (counts["D"], counts["parameters"], counts["gaussian_parameters"]) == (2, 3, 8)
    slope = lesson.at("the sigmoid's slope")
    y = expit(with_ones(slope.cross) @ slope.weights).item()
    assert slope["sigma_slope"] == approx(y * (1 - y)) and slope["sigma_slope"] > 0.1
    logistic, squares = lesson.at("The sigmoid levels off").panes
    far = np.arange(len(slope.x), len(logistic.x))
    near = np.linalg.lstsq(with_ones(slope.x), 1 - 2 * slope.labels)[0][1:]
    assert angle(near, slope.w) < 5 and (slope.distance(logistic.x[far]) < -5).all()
    assert angle(near, squares.w) > 20 and turn(slope, logistic) < 0.1

    end = lesson.trying("only the least-squares line turns")
    corner = np.array(end.view.limits[1:3])
    turns = [list(map(turn, end.panes, end.moved(row, corner).panes)) for row in far]
    still, following = np.max(turns, axis=0)
    assert still < 0.1 and following > 3


def test_cross_entropy(lesson):
    guess, best = lesson.at("each point pulls"), lesson.at("until the pulls balance")
    assert guess["cross_entropy"] == approx(-np.log(1 - pulls(guess)).sum())
    assert guess["cross_entropy"] > 1.5 * best["cross_entropy"] and turn(guess, best) > 30
    assert np.abs(guess["cross_entropy_gradient"]).max() > 3
    assert (predictions(best) - (best.labels == 0)) @ with_ones(best.x) == approx(0, abs=1e-6)
    leads = best.distance(best.x) * (1 - 2 * best.labels)
    assert (leads > 1).sum() >= 5 and pulls(best)[leads > 1].max() < 0.05
    assert len(best.wrong) >= 3 and pulls(best)[list(best.wrong)].min() > 0.5

    end = lesson.trying("a miss is at most 1")
    row, start = leads.argmax(), end.foot(np.zeros(2))
    deeper = unit(end.w) * (2 * end.labels[row] - 1)
    sizes = [pulls(end.moved(row, start + depth * deeper))[row] for depth in (-2, 0, 1, 2, 3)]
    assert "residuals" in end.figure.links.names and sizes[0] < 0.05 and 0.8 < sizes[-1] < 1
    assert (np.diff(sizes) > 0).all() and sizes[-1] - sizes[-2] < 0.1


def test_separable(lesson):
    beats = [
        lesson.at(each) for each in ("already on its own side", "Longer weights", "without limit")
    ]
    gentle, _, cliff = beats
    assert not any(beat.wrong for beat in beats) and turn(gentle, cliff) < 15
    assert (np.diff(np.log([beat["w_norm"] for beat in beats])) > np.log(2)).all()
    assert (np.diff(np.log([beat["cross_entropy"] for beat in beats])) < -np.log(2)).all()
    assert cliff.fit.status == Status.SEPARABLE
    assert (np.diff(np.hypot(*path(cliff)[:, 1:].T)) > 0.3).all()
    assert gentle.doubtful > 0.5 and cliff.doubtful < 0.05
    held = lesson.at("restores some doubt")
    assert held.fit.status == Status.OK and held.doubtful > 0.3 and not held.wrong

    end = lesson.trying("and w gets shorter")
    mixed = end.moved(end.rows(0)[0], (3, -2.4))
    lengths = np.hypot(*path(mixed)[:, 1:].T)
    assert end.view.enlarged == "length" and lengths[-1] == approx(lengths[-2], abs=1e-3)
    assert mixed.on_board("w_norm") < 0.8 * end["w_norm"]


def test_overfitting(lesson):
    words = "too stiff", "degree three", "degree eight", "calms the boundary"
    line, cubic, wild, calm = (lesson.at(each) for each in words)
    assert [each["M"] for each in (line, cubic, wild, calm)] == [3, 10, 45, 45]
    assert line["mistakes"] >= 10 and 0 < cubic["mistakes"] <= 3 and wild["mistakes"] == 0
    assert min(line["true_error"], wild["true_error"]) > 2 * cubic["true_error"]
    training, _, true = errors_against(lesson.at("turns back up").figure.focus, "degree").T
    assert (np.diff(training) < 0.02).all() and training[-1] == 0
    assert 0 < true.argmin() < 5 and true[-1] > 2 * true.min()
    assert calm["true_error"] < 0.7 * wild["true_error"] and repainted(wild, calm) > 0.1

    end = lesson.trying("too little penalty overfits, and too much is stiff")
    true = errors_against(end.figure.focus, "penalty")[:, 2]
    assert true.min() < min(true[0], true[-1]) - 0.03
    (knob,) = end.handles("Drag to set")
    loose, stiff = (end.pulled(knob, (np.log10(PENALTIES[n]), 0)) for n in (0, -1))
    assert loose.on_board("mistakes") == 0 and stiff.on_board("mistakes") > 2 * end["mistakes"]
    assert min(each.on_board("true_error") for each in (loose, stiff)) > end["true_error"] + 0.03


def test_newton(lesson):
    slow, fast = lesson.at("bounces from wall to wall"), lesson.at("a handful of steps")
    taken = path(slow)[: slow["step"] + 1]
    across = np.diff(taken[:, 2])
    assert (across[1:] * across[:-1] < 0).all() and np.abs(across).min() > 0.1
    assert np.abs(taken[:, 0]).max() < 1e-6 and slow.x[:, 1].std() > 5 * slow.x[:, 0].std()
    assert angle(taken[1, 1:], fast.w) > 45  # straight downhill does not point at the bottom
    bowl = lesson.at("are far apart")
    steep, _, flat = bowl["curvatures"]
    values, axes = np.linalg.eigh(hessian(bowl))
    assert steep > 30 * flat > 0 and bowl["curvatures"] == approx(values[::-1])
    across, bias, along = np.abs(axes[:, ::-1]).argmax(axis=0)  # as the board names the rows
    assert (across, bias, along) == (2, 0, 1)
    assert np.array_equal(path(fast)[0], path(slow)[0])
    (before,), (after,) = (lesson.at(words).figure.enlarged() for words in ("bounces", "half way"))
    theme = fast.figure.theme
    (kept,) = shapes(after, Lines, colour=theme.ink)
    assert kept.paths[0] == approx(taken[:, 1:]) and 0.4 < taken[-1, 1] / fast.w[0] < 0.6
    assert shapes(before, Label, text="minimum")[0].at == approx(fast.w, abs=0.01)
    hasty = slow.changed(rate=2 * slow.scene.settings(0)["rate"])
    assert hasty.fit.steps >= 400 and np.ptp(path(hasty)[-20:, 2]) > 1  # it bounces for ever
    assert np.hypot(*(slow.w - fast.w)) > 0.3 * np.hypot(*fast.w)
    assert lesson.at("From the start again")["E"] < slow["E"]
    assert fast["step"] <= 7 and fast["E"] < slow["E"] - 1
    assert (predictions(fast) - (fast.labels == 0)) @ with_ones(fast.x) == approx(0, abs=1e-6)
    assert (np.diff(path(fast)[:4, 1]) > 0).all() and np.ptp(path(fast)[:, 2]) < 0.2

    end = lesson.trying("only a handful of steps")
    left, right, bottom, top = end.view.limits
    for row in range(0, len(end.x), 4):
        for corner in product((left, right), (bottom, top)):
            assert 3 <= end.moved([row], [corner])["step"] <= 7


def test_irls(lesson):
    def weights(lesson):
        return predictions(lesson) * (1 - predictions(lesson))

    first, last = lesson.at("with large discs"), lesson.at("so we solve again")
    for beat in (first, last):
        nearest_first = weights(beat)[np.argsort(np.abs(beat.distance(beat.x)))]
        assert (np.diff(nearest_first) <= 0).all() and nearest_first[0] > 3 * nearest_first[-1]
    start = lesson.at("how are the two related")
    squares = np.linalg.lstsq(with_ones(start.x), 1 - 2 * start.labels)[0]
    assert start.notes_say("that of least squares") and unit(start.weights) == approx(unit(squares))
    assert "R" in first.figure.links.names
    assert 3 <= last["step"] <= 8 and last["E"] < min(start["E"] - 1, first["E"] - 0.3)
    assert np.abs(weights(last) - weights(start)).max() > 0.1
    assert np.abs(weights(last) - weights(first)).max() > 0.05

    end = lesson.trying("watch its weight grow")
    row = weights(end).argmin()
    moved = end.moved(row, end.foot(end.x[row]))
    assert "R" in end.figure.links.names and weights(end)[row] < 0.01 and weights(moved)[row] > 0.2


def test_softmax(lesson):
    masked, band = Lesson(load_lesson("masking")), lesson.at("the middle class its band")
    assert np.array_equal(band.x, masked.x) and np.array_equal(band.labels, masked.labels)
    early = lesson.at("by the softmax")
    assert early["step"] == 1 and len(early.wrong) >= 10
    assert lesson.at("one block for each pair").wrong == early.wrong  # the answer is kept back
    assert band["mistakes"] == 0 and (band.regions == 1).mean() > 0.3
    assert band.classifier.basis.is_linear and band["lambda"] > 0

    end = lesson.trying("the bars trade places")
    bars = np.array([end.with_cross(end.mean(k))["posterior"] for k in range(3)])
    assert end.view.enlarged == "probe-bars" and (bars.diagonal() > 0.9).all()


def test_probit(lesson):
    logistic, probit = lesson.at("could another curve"), lesson.at("much like the sigmoid")
    x = probit.grid()
    assert (logistic.scene.model(0).id, probit.scene.model(0).id) == ("logistic", "probit")
    assert probit.classifier.posteriors(x) == approx(logistic.classifier.posteriors(x), abs=0.05)
    assert logistic.notes_say("1.6 to 1.9 times")
    assert 1.6 < np.hypot(*logistic.w) / np.hypot(*probit.w) < 1.9
    assert 0.15 < lesson.at("the shaded area")["posterior1"] < 0.85
    disturbed, steady = lesson.at("turns it further").panes
    stray = len(probit.x)
    assert disturbed.labels[stray] == 0 and probit.distance(disturbed.x[stray]) < -4
    assert turn(probit, disturbed) > turn(logistic, steady) + 5 and turn(disturbed, steady) > 8
    assert (
        disturbed.pinned.weights == approx(probit.classifier.weights) and turn(probit, logistic) < 2
    )
    assert len(disturbed.wrong) > len(steady.wrong)

    end = lesson.trying("the two fits agree again")
    back = end.moved(stray, end.mean(0))
    assert turn(*back.panes) < 2 and repainted(*back.panes) < 0.01
