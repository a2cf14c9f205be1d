"""Every model in the window: its picture, its settings, its handles and its explanation."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QComboBox, QLineEdit, QSlider

from linviz.figures.theme import channels
from linviz.models import MODELS
from linviz.models.settings import Choice
from linviz.scene.slide import Slide
from linviz.scene.view import View
from tests.models.samples import blobs, classes, scene_of, square
from tests.ui.lecturer import RIGHT, SHIFT, one_frame

APART = classes(square(-2), square(2))
THREE = blobs(3, size=8, radius=2.5)


def colour_agrees(you, pane=0):
    """The share of the plot's tinted pixels whose hue is that of the class predicted there."""
    snapshot, frame = you.session.figure.snapshot(pane), you.canvas.frame(pane)
    pixels = frame.corner + frame.size * np.random.default_rng(0).uniform(0.02, 0.98, (400, 2))
    columns, rows = (pixels * you.session.appearance.scale).astype(int).T
    paper = channels(snapshot.theme.paper)
    tints = you.screenshot()[rows, columns] - paper
    hues = np.array([channels(colour) - paper for colour in snapshot.colours])
    seen = (tints @ hues.T / np.linalg.norm(hues, axis=1)).argmax(axis=1)
    predicted = snapshot.classifier.labels(frame.to_data(pixels))
    judged = (np.abs(tints).max(axis=1) > 8) & (predicted >= 0)
    assert judged.sum() > 100
    return (seen == predicted)[judged].mean()


def test_the_pixels_agree_with_the_predictions_of_every_model(launch):
    you = launch(Slide.showing(scene_of("manual", THREE)))
    for model in MODELS:
        you.click(f"model-{model}")
        assert you.scene.panes[0].model == model
        assert colour_agrees(you) > 0.93, model  # lines and markers cover the rest
        assert "Class" not in you.reads("accuracy")


@pytest.mark.parametrize("model", MODELS)
def test_every_choice_of_every_setting_can_be_made_and_undone(launch, model):
    you = launch(Slide.showing(scene_of(model, blobs(2, size=6))))
    start = you.scene
    you.unfold()
    for setting in MODELS[model].settings:
        if isinstance(setting, Choice) and you.sees(f"setting-{setting.key}"):
            for value, text in reversed(setting.options.items()):
                you.pick(f"setting-{setting.key}", text)
                assert you.scene.settings(0)[setting.key] == value
                assert you.sentence.endswith(".") and you.reads("weights")
    with one_frame(you.window):  # each of these pictures was painted on the way here
        while you.session.editor.can_travel(backwards=True):
            you.press("Ctrl+Z")
    assert you.scene is start


def test_only_the_settings_that_apply_are_shown(launch):
    you = launch(scene_of("logistic", APART))
    you.unfold()
    assert not you.sees("setting-rate") and not you.sees("setting-bumps")
    you.pick("setting-solver", "gradient descent")
    you.pick("setting-features", "Gaussian bumps")
    assert you.sees("setting-rate") and you.sees("setting-bumps")


def test_a_slider_is_one_step_shows_its_value_and_takes_a_typed_one(launch):
    you = launch(scene_of("logistic", APART))
    you.slide("setting-penalty-slider", 0.7, 0.9, 1)
    assert you.scene.settings(0)["penalty"] == 1000 and you.find("setting-penalty").text() == "1000"
    you.press("Ctrl+Z")
    assert you.find("setting-penalty").text() == "1" and not you.session.editor.can_travel(
        backwards=True
    )
    you.type("setting-penalty", "0")
    assert "separable" in you.sentence
    you.type("setting-penalty", "-3")
    assert "penalty must be a number from 0" in you.sentence
    assert you.find("setting-penalty").text() == "0"


def test_a_text_field_keeps_its_keys_until_enter(launch):
    you = launch(scene_of("logistic", APART))
    you.click("setting-penalty")
    you.press("Ctrl+A 2 Home 1 Return")
    assert (you.scene.settings(0)["penalty"], you.session.editor.label) == (12, 0)
    you.press("2")
    assert you.session.editor.label == 1


def test_priors_and_losses_move_the_boundary_by_their_log_ratio(launch):
    you = launch(scene_of("gaussian", APART))
    you.type("setting-priors-1", "0.8")
    assert you.find("setting-priors-2").text() == "0.2"
    assert_allclose(you.weights, [[np.log(4), -4, 0]], atol=1e-6)
    you.unfold()
    you.type("setting-loss-2-1", "4")  # which undoes it
    assert you.snapshot.classifier.labels(np.array([[-0.01, 0], [0.01, 0]])).tolist() == [0, 1]
    you.type("setting-reject", "0.99")
    assert "undecided" in you.sentence


def test_a_pair_of_classes_is_chosen_by_name(launch):
    you = launch(Slide.showing(scene_of("probit", THREE, multiclass="pair")))
    you.pick("setting-pair-first", "C")
    assert "C against B" in you.sentence


def test_held_out_points_get_their_own_error(launch):
    you = launch(Slide.showing(scene_of("gaussian", THREE)))
    you.unfold()
    you.type("setting-holdout", "0.25")
    assert "on the 8 held out" in you.sentence
    assert "training, held out" in you.reads("accuracy")


@pytest.mark.parametrize(
    ("model", "settings"),
    [("manual", {}), ("fisher", {}), ("naive-bayes", {}), ("logistic", {"features": "rbf"})],
)
def test_each_handle_can_be_dragged_and_undone(launch, model, settings):
    you = launch(Slide.showing(scene_of(model, blobs(2, size=6, radius=2), **settings)))
    start, weights = you.scene, you.weights
    knobs = [h.where[0] for h in you.canvas.plots[0].handles if len(h.where) == 1]
    assert knobs
    for knob in knobs:
        you.drag(knob, knob + 0.3 * (you.snapshot.viewport.centre - knob) + [0.9, -0.7])
        assert you.scene.points is start.points
        assert you.scene.settings(0) != start.settings(0)
        you.press("Ctrl+Z")
        assert you.scene is start and you.weights == weights


def test_the_probe_is_pinned_dragged_and_removed(launch):
    you = launch(Slide(scene_of("gaussian", APART), View(snap=True)))
    you.press("Q")
    you.tap((1, 3))
    assert "0.982" in you.reads("probe")
    you.press("P")
    you.drag((1, 3), (0, -3))
    assert you.session.editor.view.probe == (0, -3) and "0.500" in you.reads("probe")
    you.tap((0, -3), button=RIGHT)
    assert you.session.editor.view.probe is None


def test_a_linked_plot_is_enlarged_and_a_section_folded(launch):
    you = launch(scene_of("fisher", APART))
    you.reads("weights")
    width = you.canvas.frame().area.width()
    button = next(
        b for b in you.window.findChildren(QAbstractButton)
        if b.objectName().startswith("enlarge-") and b.isVisible()
    )  # fmt: skip
    you.click(button)
    assert you.session.figure.enlarged() and you.canvas.frame().area.width() < 0.6 * width
    you.click("section-weights")
    you.window.explanation.present()
    assert not you.sees("body-weights")


def test_the_explanation_follows_an_edit_by_itself(launch, qtbot):
    you = launch(scene_of("gaussian", APART))
    you.tap((-2, 3))
    qtbot.waitUntil(lambda: "A, 5, 0" in you.find("body-accuracy").accessibleDescription())


def test_layers_and_shading_change_the_picture_and_not_the_fit(launch):
    you = launch(scene_of("gaussian", APART))
    fit = you.snapshot.fit
    you.tab("Show")
    boxes = [b for b in you.window.findChildren(QCheckBox) if b.objectName().startswith("layer-")]
    for box in (box for box in boxes if box.objectName() != "layer-rings"):
        before = you.screenshot()
        you.click(box)
        assert (you.screenshot() != before).any(), box.objectName()
    you.pick("shading", "regions")
    assert colour_agrees(you) > 0.9 and you.snapshot.fit is fit


def test_compared_models_all_follow_a_drag_in_one_pane(launch):
    you = launch(scene_of("least-squares", APART))
    you.click("model-logistic", keys=SHIFT)
    you.menu("beside-gaussian")
    assert [pane.model for pane in you.scene.panes] == ["least-squares", "logistic", "gaussian"]
    before = [outcome.classifier().weights for outcome in you.session.figure.outcomes]
    you.drag((3, 1), (4.5, 3), pane=1)
    for pane, (outcome, old) in enumerate(zip(you.session.figure.outcomes, before, strict=True)):
        assert not np.allclose(outcome.classifier().weights, old)
        assert colour_agrees(you, pane) > 0.85
    assert you.sees("setting-penalty")  # the pane that was touched is the one being edited
    you.press("O")
    assert len(you.canvas.figure_layout.areas) == 1
    you.click("remove-pane")
    assert [pane.model for pane in you.scene.panes] == ["least-squares", "gaussian"]


def test_a_pinned_boundary_stays_where_it_was(launch):
    you = launch(Slide(scene_of("gaussian", APART), View(shading="none")))
    you.press("G")
    you.type("setting-priors-1", "0.999")
    x, y = you.pixel((0, 3)).astype(int)
    assert you.screenshot()[y - 15 : y + 15, x].min() < 150
    you.press("Shift+G")
    assert you.screenshot()[y - 15 : y + 15, x].min() == 255


def test_the_picture_is_still_right_after_zooming_to_extremes(launch):
    slide = Slide.showing(scene_of("least-squares", APART))
    you = launch(replace(slide, view=replace(slide.view, limits=(-1e-9, 1e-9, -1e-9, 1e-9))))
    assert colour_agrees(you) > 0.97
    for _ in range(30):
        you.wheel((0, 0), -10)
    assert you.canvas.figure_layout.viewport.limits[1] > 1e11 and colour_agrees(you) > 0.97


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_every_control_is_described_reachable_and_whole(launch, size):
    you = launch(Slide.showing(scene_of("manual", THREE)), size=size)
    views = [lambda model=model: you.click(f"model-{model}") for model in MODELS]
    for show in [
        *views,
        lambda: you.tab("Show"),
        lambda: you.tab("Scenes"),
        lambda: you.press("F5"),
    ]:
        show()
        you.reads("formula")
        kinds = (QAbstractButton, QComboBox, QSlider, QLineEdit)
        controls = {c for kind in kinds for c in you.window.findChildren(kind) if c.isVisible()}
        reached = set()
        for _ in range(len(controls) + 12):
            you.window.focusNextChild()
            reached.add(you.window.focusWidget())
        for control in controls:
            name = control.objectName()
            assert name and control.accessibleName() and len(control.toolTip()) > 12, name
            assert control in reached or not control.isEnabled(), name
            assert isinstance(control, QSlider | QLineEdit | QComboBox) or (
                control.width() >= control.sizeHint().width()
            ), name


def test_a_hand_drawn_line_can_be_grabbed_when_overlaid_on_a_fit(launch):
    you = launch(scene_of("logistic", APART))
    you.menu("beside-manual")
    you.press("O")
    weights = you.weights
    knob = next(h.where[0] for h in you.canvas.plots[0].handles if len(h.where) == 1)
    you.drag(knob, knob + np.array([0.7, 0.9]))
    assert you.weights != weights


def test_the_prior_sliders_show_the_priors_in_use(launch):
    you = launch(Slide.showing(scene_of("gaussian", THREE, holdout=0.4)))
    shown = [float(you.find(f"setting-priors-{k}").text()) for k in (1, 2, 3)]
    assert_allclose(shown, you.snapshot.fit.densities.priors, atol=1e-3)


@pytest.mark.parametrize("keys", ["", "Ctrl+="])
def test_the_screen_itself_keeps_up_with_a_drag(launch, qtbot, keys):
    you = launch(scene_of("least-squares", APART))
    you.menu("beside-gaussian")
    you.press(keys)

    you.reads("weights")
    you.grab((-1, 1))
    for x in (0, 1, 2, 3):
        you.hover((x, 3))
    assert you.stale_pixels() < 0.005  # at most the headings' accuracies
    qtbot.waitUntil(lambda: you.stale_pixels() == 0)
    you.let_go((3, 3))
    assert you.stale_pixels() == 0
