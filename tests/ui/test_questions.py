"""The room's questions, each answered in a few actions while presenting."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linviz.figures.labels import label_boxes, on_screen
from linviz.figures.plot import BOUNDARY_WIDTH
from linviz.figures.shapes import Label, Lines
from linviz.files.lessons import load_lesson
from linviz.files.scenes import deck_bytes, parse_deck
from linviz.files.weights import weights_record
from linviz.jobs import Job
from linviz.models.truth import priors
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.scene.studies import STUDIES, errors_against, many_samples
from tests.figures.looking import shapes
from tests.models.samples import BASE, blobs, scene_of
from tests.ui.lecturer import LEFT, PLAIN, QTest


@pytest.fixture(autouse=True)
def without_lessons(monkeypatch):
    """These tests take the search's first result, which a lesson's title could claim."""
    monkeypatch.setattr("linviz.ui.commands.catalogue.lesson_ids", list)


@pytest.fixture
def you(launch):
    you = launch(Slide.showing(generate("overlapping", 40)))
    you.press("F5")
    return you


def texts(plot):
    return [label.text for label in shapes(plot, Label)]


def knob(plot, hint):
    return next(handle.where[0] for handle in plot.handles if hint in handle.hint)


def test_is_that_the_ideal_boundary(you):
    you.press("Y")
    assert "Bayes: error 17.4%" in texts(you.canvas.plots[0]) and "17.4%" in you.sentence
    you.press("Y")
    assert not texts(you.canvas.plots[0])


def test_the_cross_covers_no_boundarys_name(launch):
    you = launch(load_lesson("classification").at_end())
    you.press("F5 Y")
    viewport, names = you.canvas.figure_layout.viewport, shapes(you.canvas.plots[0], Label)
    centres, halves = label_boxes(viewport, names)
    gaps = np.abs(on_screen(viewport, you.snapshot.probe) - centres) - halves
    assert len(names) >= 2 and gaps.max(axis=1).min() > 10


def test_overfitting_treats_every_degree_alike(launch):
    you = launch(load_lesson("logistic").at_end())
    you.search("overfit")
    errors = STUDIES.results(errors_against(you.scene, 0, "degree", range(1, 9)))
    assert errors[-1].training == 0 and errors[-1].held_out > errors[0].held_out


def test_a_class_added_by_hand_is_no_part_of_the_truth_until_it_has_a_gaussian(you):
    you.press("Y 3")
    you.tap((-3, -2), (-2.5, -2), (-3, -1.5))
    assert not texts(you.canvas.plots[0]) and "Bayes" not in you.sentence
    assert weights_record(you.snapshot.outcome, None).get("true_error") is None
    you.press("Y")
    assert "added by hand" in you.sentence
    assert_allclose(priors(you.scene.truth), np.array([20, 20, 3]) / 43)
    assert any("Bayes: error" in text for text in texts(you.canvas.plots[0]))


def test_a_truth_is_drawn_by_hand_sampled_and_undone(launch):
    you = launch(Slide.showing(scene_of("gaussian", BASE)))
    start = you.scene
    you.press("Y")
    assert "stands in" in you.sentence and not you.canvas.plots[0].handles
    you.press("Shift+Y")
    you.drag((0, 0), (0.5, 1.2))
    assert_allclose(you.scene.truth[0].mean, (0.5, 1.2), atol=0.02)
    you.press("R")
    assert len(you.scene.points) == 8 and not np.isin(you.scene.points, start.points).all()
    you.press("Ctrl+Z Ctrl+Z Ctrl+Z")
    assert you.scene is start


def test_other_samples_arrive_one_by_one_while_the_window_works(you, qtbot):
    you.press("Shift+R")
    done = "fits to 30 other samples of 40 points"
    assert done not in texts(you.canvas.plots[0])
    you.press("Y")
    qtbot.waitUntil(lambda: done in texts(you.canvas.plots[0]), timeout=20_000)
    assert "Bayes: error 17.4%" in texts(you.canvas.plots[0])


def test_the_learning_curve_has_each_pane(you):
    you.search("beside fisher")
    you.search("little data")
    (chart,) = you.canvas.charts
    assert texts(chart) == ["Logistic", "Fisher", "Bayes error"]


def test_a_study_waits_for_a_slow_picture_and_then_goes_on(you, monkeypatch, qtbot):
    """Or else each slice would cancel the picture, and none would be seen until the last."""
    monkeypatch.setattr("linviz.ui.state.studies.WANTED_FOR", 0.2)
    study = replace(many_samples(you.scene, 0), key="not kept yet")
    is_drawn = threading.Event()
    picture = Job(is_drawn.wait)
    you.session.studies.results(study, False)
    qtbot.wait(400)
    so_far = STUDIES.so_far(study)
    is_drawn.set()
    picture.wait()
    assert not so_far
    qtbot.waitUntil(lambda: bool(STUDIES.so_far(study)), timeout=20_000)


@pytest.mark.parametrize(
    ("model", "hint"),
    [("least squares", "move the line"), ("svm", "turn w"), ("gaussian", "move the mean")],
)
def test_why_is_that_the_best(you, model, hint):
    you.search(model)
    best = you.weights
    you.press("A")
    assert_allclose(you.weights, best, atol=1e-9)
    start = knob(you.canvas.plots[0], hint)
    you.drag(start, start + np.array([0.8, -0.6]))
    guessed = you.weights
    assert not np.allclose(guessed, best, atol=0.05) and "the fit's" in you.sentence
    you.press("A")
    you.arrive()
    assert you.weights == best and not you.canvas.plots[0].handles
    you.press("Ctrl+Z")
    assert you.weights == guessed


def test_a_hidden_answer_is_guessed_blind_and_revealed_by_letting_go(you):
    best = you.weights
    you.press("H A")
    assert you.weights[0][1] == 0 and "best ?" in texts(you.canvas.plots[0])
    you.press("A")
    assert you.weights == best and you.snapshot.has_answer


def test_what_cannot_be_guessed_says_why(you):
    you.search("features cubic")
    you.press("A")
    assert "needs the features x₁, x₂" in you.sentence
    you.search("perceptron")
    you.press("A")
    assert "can be guessed: Least squares" in you.sentence


def test_a_surface_rises_turns_and_follows_a_drag_beside_it(you):
    you.press("Shift+Z")
    assert you.session.figure.tilts[1].share < 1 or not you.session.transition.motion
    you.arrive()
    assert [plot.is_tilted for plot in you.canvas.plots] == [False, True]
    assert not you.sees("explanation")
    picture, scene, turn = you.canvas.plots[1].shapes[0].pixels, you.scene, you.snapshot.view.turn
    you.drag(scene.points[0], (3, 0))
    assert (you.canvas.plots[1].shapes[0].pixels != picture).mean() > 0.02
    scene = you.scene
    you.drag((0, 0), (1, 0), pane=1)
    assert you.scene is scene and you.snapshot.view.turn[0] > turn[0] + 10
    you.press("Z")
    you.arrive()
    assert not you.canvas.plots[1].is_tilted and you.sees("explanation")


def test_the_sentence_forgets_a_surface_once_it_lies_flat(you):
    flat = you.sentence
    you.press("Z")
    you.arrive()
    assert "The height is" in you.sentence
    you.press("Z")
    you.arrive()
    assert you.sentence == flat


def test_the_error_surface_is_tilted_turned_and_laid_flat(you):
    you.search("error surface")
    you.arrive()
    (chart,) = you.canvas.charts
    assert chart.is_tilted and "error over two of the weights" in you.sentence
    left, right, bottom, top = chart.limits
    middle = np.array([left + right, bottom + top]) / 2
    you.drag_on_chart(0, middle, (right, middle[1]))
    assert you.snapshot.view.turn is not None
    you.search("error surface")
    you.arrive()
    assert not you.canvas.charts[0].is_tilted


def test_overlaid_models_share_the_surface_of_the_chosen_one(you):
    you.search("add fisher")
    you.press("O Z")
    you.arrive()
    (plot,) = you.canvas.plots
    assert plot.is_tilted and {"Logistic", "Fisher (the surface)"} <= set(texts(plot))
    assert len({line.colour for line in shapes(plot, Lines, width=BOUNDARY_WIDTH)}) == 2
    assert not you.session.figure.points(0, you.snapshot.viewport)  # they stand on the surface
    you.press("Z")
    you.arrive()
    (plot,) = you.canvas.plots
    assert not plot.is_tilted and "Fisher" in texts(plot)


def test_the_surface_beside_a_plot_follows_its_model_settings_and_guess(you):
    def weights():
        return [each.classifier().weights.tolist() for each in you.session.figure.outcomes]

    you.press("Shift+Z")
    you.search("svm")
    you.arrive()
    best = you.weights
    you.drag((0, 0), (1, 0), pane=1)
    you.press("A")
    start = knob(you.canvas.plots[0], "move the line")
    you.drag(start, start + 1)
    assert weights() == [you.weights] * 2 != [best] * 2
    assert you.canvas.plots[1].is_tilted and "best" in texts(you.canvas.plots[1])
    you.press("A")
    you.arrive()
    assert weights() == [best] * 2
    you.press("Shift+Z")
    assert [pane.model for pane in you.scene.panes] == ["svm"]


def test_drawing_over_a_truth_of_another_shape_says_so(launch):
    you = launch(Slide.showing(generate("moons", 20)))
    truth = you.scene.truth
    you.press("Shift+Y")
    assert "have replaced the truth" in you.sentence
    you.press("Ctrl+Z")
    assert you.scene.truth == truth


def test_a_new_pane_is_flat_though_an_undone_one_was_not(you):
    you.press("Shift+Z Ctrl+Z")
    you.search("beside fisher")
    you.arrive()
    assert [plot.is_tilted for plot in you.canvas.plots] == [False, False]


def test_what_about_false_positives(you):
    you.search("false positives")
    false = you.snapshot.tally.confusion[1, 0]
    start = knob(you.canvas.charts[0], "threshold")
    you.drag_on_chart(0, start, start - np.array([2.5, 0]))
    assert you.snapshot.tally.confusion[1, 0] > false
    assert f"{you.snapshot.tally.confusion[1, 0]} false positives" in texts(you.canvas.charts[0])
    you.drag_on_chart(1, knob(you.canvas.charts[1], "threshold"), (0, 0.3))
    assert you.snapshot.tally.confusion[1, 0] == 0
    you.press("Ctrl+Z Ctrl+Z")
    assert "loss" not in you.scene.shared

    cross = you.canvas.figure_layout.closer.center() * you.session.appearance.scale
    you._send(QTest.mouseClick, you.canvas.viewport(), cross.toPoint(), LEFT, PLAIN)
    assert not you.canvas.charts and you.sees("explanation")


def test_reaching_for_a_small_chart_enlarges_it(you):
    you.reads("weights")
    you.click("body-link")
    assert you.snapshot.view.enlarged == "link"


def test_can_it_overfit(launch):
    you = launch(Slide.showing(scene_of("gaussian", blobs(2, size=12))))
    you.search("overfit")
    assert you.scene.held_out.any() and len(you.weights[0]) == 28
    start = knob(you.canvas.charts[0], "Degree")
    you.drag_on_chart(0, start, (2, start[1]))
    assert len(you.weights[0]) == 6


def test_all_four_iris_measurements(you):
    you.search("all four")
    assert you.scene.axes[0] == "Fisher 1 (99.12%)"
    you.search("pca")
    assert you.scene.axes[0].startswith("PCA 1 (92.")
    you.search("choose columns")
    assert you.find("projection").currentText() == "PCA's projection"
    you.press("Esc")
    you.activate()
    you.press("Ctrl+Z")
    assert you.scene.axes[0] == "Fisher 1 (99.12%)"


def test_how_sure_and_one_against_the_rest(you):
    you.search("how sure")
    assert "± s.e." in you.reads("weights")
    you.search("separable")
    you.search("how sure")
    assert "do not overlap" in you.sentence
    you.search("iris")
    you.search("one vs rest")
    assert you.snapshot.is_vote and you.scene.panes[0].model == "logistic"


def test_beats_record_the_answers_and_a_file_keeps_them(launch):
    you = launch(Slide.showing(generate("overlapping", 20)))
    you.press("K Esc Y A")
    start = knob(you.canvas.plots[0], "move the line")
    you.drag(start, start + 1)
    guessed = you.weights
    you.press("K")
    you.spell(r"$\val{guess} > \val{best}$ and $\val{bayes_error}$", enter=False)
    you.press("Esc A Z K Esc")
    other = launch(*parse_deck(deck_bytes([you.session.editor.slide.at(0)])).slides)
    while other.session.editor.slide.number < 2:
        other.press("PgDown")
    other.arrive()
    assert other.weights == guessed and other.value("bayes_error").plain == "0.174"
    other.press("PgDown")
    other.arrive()
    assert other.canvas.plots[0].is_tilted and not other.snapshot.fit.is_guess
    assert float(other.value("guess").plain) > float(other.value("best").plain)
