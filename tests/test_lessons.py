"""What each lesson says, checked in numbers. `test_ID` is the claim test of the lesson ID."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import skew

from linviz.figures.by_model import charts
from linviz.figures.explanation import explanation
from linviz.figures.figure import Figure
from linviz.figures.plot import available_layers
from linviz.figures.quantities.geometry import CIRCLE
from linviz.figures.shading import shading_options
from linviz.figures.shapes import Lines
from linviz.files.lessons import lesson_ids, load_lesson
from linviz.models.classifier import UNDECIDED
from linviz.models.model import Status
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.figures.looking import (
    check_plot,
    check_words,
    main_plot,
    section,
    shapes,
    text_of,
    viewed,
)
from tests.figures.trying import changed, dragged, errors, in_view, models, shown, turn, wrong

EVERY_LESSON = pytest.mark.parametrize("lesson_id", lesson_ids())


@pytest.fixture
def lesson(request):
    return load_lesson(request.node.name.removeprefix("test_").replace("_", "-"))


def test_there_are_at_least_twenty():
    assert len(lesson_ids()) >= 20


@EVERY_LESSON
def test_is_complete(lesson_id):
    lesson = load_lesson(lesson_id)
    assert f"test_{lesson_id.replace('-', '_')}" in globals()
    assert re.fullmatch(r"\d(\.\d)+(, \d(\.\d)+)*", lesson.section)
    assert len(re.findall(r"[.?!](?: |$)", lesson.caption)) in (2, 3)
    assert lesson.title and lesson.try_this.endswith(".")
    assert set(re.findall(r"[Pp]ress ([^ .,:]+)", lesson.try_this)) <= {"→", "Space", "H", "G"}
    assert "probe" not in lesson.try_this or lesson.view.probe is not None


@EVERY_LESSON
def test_shows_its_points_and_only_names_what_exists(lesson_id):
    lesson = load_lesson(lesson_id)
    figure = Figure.of(replace(lesson, view=replace(lesson.view, concealed=False)))
    snapshots = [figure.snapshot(pane) for pane in range(len(figure.outcomes))]
    low, high = lesson.view.limits[::2], lesson.view.limits[1::2]
    assert ((lesson.scene.points > low) & (lesson.scene.points < high)).all()
    known = {layer.key for snapshot in snapshots for layer in available_layers(snapshot)}
    for snapshot in snapshots:
        known |= {f"section-{part.key}" for part in explanation(viewed(snapshot, step=1))}
    assert set(lesson.view.layers) <= known
    assert bool(figure.enlarged()) == bool(lesson.view.enlarged)
    assert lesson.view.shading in ("auto", *shading_options(figure.outcomes[0]))
    check_words(figure.focus)
    for plot in figure.plots(400, 300):
        check_plot(plot)


def test_discriminant(lesson):
    (line,) = models(lesson.scene)
    w0, *w = line.weights[0]
    assert (np.hypot(*w), -w0 / np.hypot(*w)) == pytest.approx((2, 3))
    assert not len(wrong(line, lesson.scene))
    assert "r = y(x)/‖w‖ = 2\n" in text_of(shown(lesson), "probe")
    assert "r = y(x)/‖w‖ = −2\n" in text_of(shown(lesson, probe=(3, -1)), "probe")


def test_ambiguous(lesson):
    x, (rest, pairs) = in_view(lesson), models(lesson.scene)
    claims = (rest.scores(x) >= 0).sum(axis=0)
    assert np.array_equal(rest.labels(x) == UNDECIDED, claims != 1)
    assert (claims == 0).mean() > 0.02 and (claims == 2).mean() > 0.02
    tied = pairs.labels(x) == UNDECIDED
    assert tied.mean() > 0.02  # large enough to see from the back
    assert (pairs.votes(pairs.scores(x[tied])) == 1).all()
    assert pairs.labels(np.array([lesson.view.probe]))[0] == UNDECIDED


def test_convex(lesson):
    random, x = np.random.default_rng(0), in_view(lesson)
    assert set(models(lesson.scene)[0].labels(x)) == {0, 1, 2, 3, 4}
    scattered = dragged(lesson.scene, np.arange(25), random.uniform(-5, 5, (25, 2)))
    for (fisher,) in map(models, (lesson.scene, scattered)):
        others = random.permutation(x)
        same = fisher.labels(x) == fisher.labels(others)
        between = (x + random.random((len(x), 1)) * (others - x))[same]
        assert np.array_equal(fisher.labels(between), fisher.labels(x[same]))


def test_outliers(lesson):
    scene = lesson.scene
    far = np.flatnonzero(scene.points[:, 0] > 5)
    squares, logistic = models(scene)
    assert len(far) == 6 and (squares.scores(scene.points[far]) < -1).all()
    assert len(wrong(squares, scene)) >= 3 and not set(wrong(squares, scene)) & set(far)
    assert not len(wrong(logistic, scene))
    without = models(edits.remove_points(scene, far))
    assert not len(wrong(without[0], scene))
    assert turn(squares, without[0]) > 20 and turn(logistic, without[1]) < 0.1
    further = models(dragged(scene, far[0], (6, -1)))
    assert turn(squares, further[0]) > 3 and turn(logistic, further[1]) < 0.1


def test_masking(lesson):
    scene, (squares,) = lesson.scene, models(lesson.scene)
    assert np.array_equal(wrong(squares, scene), np.flatnonzero(scene.labels == 1))
    assert (squares.labels(in_view(lesson)) == 1).mean() < 0.02
    centre, direction, distances = charts.line_through(fit_pane(scene).fit)
    outputs = squares.scores(centre + np.outer(distances, direction))
    assert outputs[1] == pytest.approx(1 / 3, abs=0.01)
    low, middle, high = (scene.points[scene.labels == k] @ direction for k in range(3))
    assert low.max() < middle.min() and middle.max() < high.min()


def test_fisher(lesson):
    scene = lesson.scene
    means, best = fit_pane(scene).fit, changed(scene, direction="fisher").fit
    assert len(wrong(means.classifier, scene)) >= 8 and not len(wrong(best.classifier, scene))
    gap = np.subtract(*means.data.class_means(scene.points))
    assert best.classifier.weights[0, 1:] @ gap < 0.8 * means.classifier.weights[0, 1:] @ gap
    turned = [changed(scene, direction="manual", angle=a).fit.projection for a in range(0, 180, 2)]
    peak = max(projection.criterion for projection in turned)
    assert 0.98 < peak / best.projection.criterion <= 1


def test_fisher_least_squares(lesson):
    squares, fisher = models(lesson.scene)
    middle = lesson.scene.points.mean(axis=0, keepdims=True)
    assert squares.scores(middle) == pytest.approx(0, abs=1e-12)
    assert abs(fisher.scores(middle).item()) > 0.3  # so the two lines can be told apart
    moved = models(dragged(lesson.scene, 0, (4, 2)))
    assert turn(squares, fisher) < 1e-9 and turn(*moved) < 1e-9
    assert turn(squares, moved[0]) > 1


def test_fisher_classes(lesson):
    scene, (one, two) = lesson.scene, models(lesson.scene)
    assert set(scene.labels[wrong(one, scene)]) == {1, 2} and len(wrong(one, scene)) > 32 / 3
    assert not len(wrong(two, scene))
    first, second = fit_pane(scene, 1).fit.projection.eigenvalues
    assert first > second > 0
    (moved, _) = models(dragged(scene, np.flatnonzero(scene.labels == 0)[:3], (5, 0)))
    assert turn(one, moved) > 45


def test_perceptron(lesson):
    scene, fit = lesson.scene, fit_pane(lesson.scene).fit
    w, path = np.zeros(3), []
    for x, label in list(zip(scene.points, scene.labels, strict=True)) * 10:
        change = np.array([1, *x]) * (1 if label == 0 else -1)
        if w @ change <= 0:
            w = w + change
            path.append(w.tolist())
    assert fit.status == Status.OK and 3 <= len(path) <= 6 and lesson.view.step == 0
    assert path == [fit.at(step + 1).weights[0].tolist() for step in range(fit.steps)]
    assert (scene.points % 1 == 0).all()


def test_margin(lesson):
    fit = fit_pane(lesson.scene).fit
    radius, margin = fit.radius_and_margin()
    assert fit.status == Status.OK and 40 < fit.steps <= (radius / margin) ** 2
    assert (np.diff(fit.measure(np.arange(fit.steps + 1))[0]) > 0).sum() >= 5
    wider = fit_pane(dragged(lesson.scene, [0, 1], [(0, 1), (0, -1)])).fit
    assert wider.steps <= 5 and wider.radius_and_margin()[1] > 5 * margin


def test_xor(lesson):
    plain, cured = (fit_pane(lesson.scene, pane).fit for pane in (0, 1))
    assert plain.status == Status.NOT_SEPARABLE and plain.run.cycle_start == 0
    assert plain.steps == 4 and not plain.classifier.weights.any()
    assert cured.status == Status.OK and not len(wrong(cured.classifier, lesson.scene))
    assert cured.classifier.basis.names[3:] == ("x1*x2",)


def test_sigmoid(lesson):
    fit, x = fit_pane(lesson.scene).fit, in_view(lesson)
    joint = np.exp(fit.densities.log_density(x)) * fit.densities.priors[:, None]
    w0, *w = fit.classifier.weights[0]
    assert joint[0] / joint.sum(axis=0) == pytest.approx(expit(w0 + x @ w))
    first, posterior, second, _ = section(shown(lesson), "densities").plot().shapes[:4]
    higher = first.rings[0][1:-1, 1] > second.rings[0][1:-1, 1]
    assert np.array_equal(higher, posterior.paths[0][:, 1] > 0.5) and 0 < higher.mean() < 1


def test_priors(lesson):
    (ghost,) = lesson.scene.ghosts
    (equal,), (tilted,) = models(ghost.scene), models(lesson.scene)
    assert fit_pane(ghost.scene).fit.densities.priors.tolist() == [0.5, 0.5]
    assert tilted.weights[0] - equal.weights[0] == pytest.approx([np.log(9), 0, 0])
    assert lesson.view.concealed


def test_covariance(lesson):
    scene, (shared, own) = lesson.scene, models(lesson.scene)
    assert shared.basis.is_linear
    around = 6 * CIRCLE
    assert (own.labels(around) == 1).all() and (shared.labels(around) == 0).any()
    assert len(wrong(own, scene)) < len(wrong(shared, scene))
    moved = dragged(scene, np.flatnonzero(scene.labels == 0)[0], (-4, 4))
    for pane, expected in enumerate(([True, True], [True, False])):
        before, after = (fit_pane(s, pane).fit.densities.covariances for s in (scene, moved))
        assert (np.abs(after - before).max(axis=(1, 2)) > 1e-9).tolist() == expected
    tight, broad = np.linalg.det(before)
    assert tight < broad / 4


def test_naive_bayes(lesson):
    (bayes,), probe = models(lesson.scene), np.array([lesson.view.probe])
    assert len(np.unique(bayes.posteriors(in_view(lesson))[0])) == 4
    neither, first, second, both = bayes.scores(np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]]))[0]
    assert both - second == pytest.approx(first - neither)
    assert np.array_equal(bayes.posteriors(probe), bayes.posteriors(probe + 1))
    past = changed(lesson.scene, threshold2=probe[0, 1] + 0.2).classifier()
    assert abs(past.posteriors(probe) - bayes.posteriors(probe)).max() > 0.2


def test_exponential_family(lesson):
    scene = lesson.scene
    assert (scene.points >= 0).all() and (skew(scene.points) > 1).all()

    def reach(scene):
        """Of the first class's innermost contour along x₁, having checked that all are straight."""
        snapshot = shown(replace(lesson, scene=scene))
        assert snapshot.classifier.has_linear_preferences
        colour = snapshot.theme.deep(snapshot.colours[0])
        (contours,) = shapes(main_plot(snapshot), Lines, colour=colour)
        for path in contours.paths:
            assert np.linalg.svd(path - path.mean(axis=0))[1][1] < 1e-9
        return contours.paths[0][:, 0].max()

    assert reach(dragged(scene, np.flatnonzero(scene.labels == 0)[0], (8, 0))) > reach(scene) + 0.2


def test_gaussian_features(lesson):
    scene, (bumps,) = lesson.scene, models(lesson.scene)
    assert fit_pane(edits.choose_model(scene, 0, "perceptron")).fit.status == Status.NOT_SEPARABLE
    assert not len(wrong(bumps, scene))
    for corner in ((3.2, -3.2), (-3.2, 3.2)):
        moved = changed(scene, centres=[bumps.basis.centres[0], corner]).classifier()
        assert len(wrong(moved, scene)) >= 5


def test_separable(lesson):
    scene, fit = lesson.scene, fit_pane(lesson.scene).fit
    lengths = [np.hypot(*fit.at(step).weights[0, 1:]) for step in range(fit.steps + 1)]
    assert fit.status == Status.SEPARABLE
    assert (np.diff(lengths) > 0.3).all() and (np.diff(errors(fit)) < 0).all()
    gentle, cliff = (fit.at(step).posteriors(in_view(lesson)).max(axis=0) for step in (1, 99))
    assert (gentle < 0.9).mean() > 0.5 and (cliff < 0.9).mean() < 0.05
    row, target = scene.labels.argmin(), scene.points[scene.labels == 1].mean(axis=0)
    mixed = fit_pane(dragged(scene, row, target - scene.points[row])).fit
    assert mixed.status == Status.OK
    assert mixed.at(mixed.steps - 1).weights == pytest.approx(mixed.classifier.weights, abs=1e-3)


def test_newton(lesson):
    gradient, newton = (fit_pane(lesson.scene, pane).fit for pane in (0, 1))
    assert not gradient.at(0).weights.any() and not newton.at(0).weights.any()
    assert newton.status == Status.OK and newton.steps == 6
    assert gradient.objective().value(newton.classifier.weights) == pytest.approx(
        errors(newton)[-1]
    )
    assert gradient.steps > 100 and errors(gradient)[100] > errors(newton)[4]
    curvatures = np.linalg.eigvalsh(gradient.objective().expansion(newton.classifier.weights)[2])
    assert curvatures[-1] > 20 * curvatures[0]  # a narrow valley


def test_softmax(lesson):
    scene, (softmax,) = lesson.scene, models(lesson.scene)
    assert np.array_equal(scene.points, load_lesson("masking").scene.points)
    assert np.array_equal(scene.labels, load_lesson("masking").scene.labels)
    assert not len(wrong(softmax, scene))
    posteriors = softmax.posteriors(in_view(lesson))
    assert (posteriors >= 0).all() and posteriors.sum(axis=0) == pytest.approx(1)
    assert (posteriors.argmax(axis=0) == 1).mean() > 0.3


def test_generative_discriminative(lesson):
    scene, (gaussian, logistic) = lesson.scene, models(lesson.scene)
    assert gaussian.link is logistic.link and gaussian.basis.is_linear
    assert len(wrong(gaussian, scene)) >= 5 and not len(wrong(logistic, scene))
    for row in np.flatnonzero(scene.points[:, 0] > 5):
        moved = models(dragged(scene, row, (0, lesson.view.limits[2] - scene.points[row, 1])))
        assert turn(gaussian, moved[0]) > 3 and turn(logistic, moved[1]) < 0.01


def test_loss_reject(lesson):
    scene, outcome, x = lesson.scene, fit_pane(lesson.scene), in_view(lesson)
    ill, labels = outcome.classifier().posteriors(x)[1], outcome.classifier().labels(x)
    assert np.array_equal(labels == UNDECIDED, np.maximum(ill, 1 - ill) < 0.75)
    assert np.array_equal(labels == 0, 20 * ill < 1 - ill)
    assert x[labels == 0, 0].max() < x[labels == UNDECIDED, 0].min()  # so its line is leftmost
    assert np.array_equal(models(scene.ghosts[0].scene)[0].labels(x), ill > 0.5)
    plain = edits.change_settings(scene, 0, {"loss": None, "reject": 0})
    assert fit_pane(plain, last=outcome).fit is outcome.fit
    w0, w1, _ = outcome.classifier().weights[0]
    on_line = text_of(shown(lesson, probe=((np.log(20) - w0) / w1, 0)), "probe")
    assert "expected loss\nHealthy, 0.952\nSick, 0.952" in on_line


def test_bayesian(lesson):
    scene, (bayes,), x = lesson.scene, models(lesson.scene), in_view(lesson)
    averaged, plain = bayes.posteriors(x)[0], expit(bayes.scores(x)[0])
    assert np.array_equal(averaged > 0.5, plain > 0.5)
    assert (np.abs(averaged - 0.5) <= np.abs(plain - 0.5)).all()

    def band(classifier, height):
        """How wide the stretch is where neither posterior reaches 0.75."""
        across = charts.curve(np.linspace(-6, 6, 1200), np.full(1200, height))
        return (classifier.posteriors(across).max(axis=0) < 0.75).sum() / 100

    assert band(bayes, 5) > 2 * band(bayes, 0)
    w0, w1, w2 = bayes.weights[0]
    heights = np.array([4.5, 5, 5.4])
    for label, aside in enumerate((-0.8, 0.8)):
        beside = charts.curve(aside - (w0 + w2 * heights) / w1, heights)
        scene = edits.add_points(scene, beside, label)
    assert band(models(scene)[0], 5) < 0.5 * band(bayes, 5)
