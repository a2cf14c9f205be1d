"""Points and classes, by mouse and key."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linviz.scene.datasets import DATASETS
from linviz.scene.fitting import fit_pane
from linviz.scene.scene import Scene
from tests.models.samples import classes, scene_of, square
from tests.ui.lecturer import RIGHT, SHIFT

APART = classes(square(-2), square(2))
NEAR = 0.03  # a pixel and a half


def test_clicks_place_points_of_the_chosen_class_and_a_boundary_appears(launch):
    you = launch(Scene.empty())
    assert "Click the plot" in you.sentence
    you.tap((-2, 1))
    assert "Fewer than two classes" in you.sentence
    you.press("2")
    you.tap((2, -1))
    assert_allclose(you.scene.points, [(-2, 1), (2, -1)], atol=NEAR)
    assert you.scene.labels.tolist() == [0, 1]
    assert "All 2 points are classified correctly." in you.sentence


def test_a_drag_refits_on_the_way_is_one_step_and_ends_on_the_cold_fit(launch):
    you = launch(scene_of("logistic", APART))
    start, weights, limits = you.scene, you.weights, you.canvas.figure_layout.viewport.limits
    you.grab((-1, 1))
    you.hover((1.5, 3))
    assert_allclose(you.scene.points[0], (1.5, 3), atol=NEAR)
    assert you.weights != weights
    you.hover((4, 3))
    you.let_go((4, 3))
    assert you.weights == fit_pane(you.scene).classifier().weights.tolist()
    assert you.canvas.figure_layout.viewport.limits == limits
    moved = you.scene
    you.press("Ctrl+Z")
    assert you.scene is start and you.weights == weights
    assert not you.find("undo").isEnabled()
    you.click("redo")
    assert you.scene is moved


def test_undo_in_the_middle_of_a_drag_lets_go_of_the_point(launch):
    you = launch(scene_of("logistic", APART))
    start = you.scene
    you.grab((-1, 1))
    you.hover((0, 3))
    you.press("Ctrl+Z")
    you.hover((1, 3))
    you.let_go((1, 3))
    assert you.scene is start


def test_right_click_removes_the_point_under_it_and_nothing_else(launch):
    you = launch(scene_of("logistic", APART))
    you.tap((0, 3), (-1, 1), button=RIGHT)
    assert you.scene.points.tolist() == APART[0][1:].tolist()


def test_spray_and_erase_are_one_step_each(launch):
    you = launch(Scene.empty())
    you.click("tool-spray")
    you.drag((-3, 2), (3, 2))
    sprayed = you.scene
    assert len(sprayed.points) > 20 and abs(sprayed.points[:, 1].mean() - 2) < 0.3
    you.press("X")
    you.drag((-4, 2), (0, 2), moves=1)
    left = you.scene.points
    assert 0 < len(left) < len(sprayed.points)
    assert not ((left[:, 0] < -0.1) & (abs(left[:, 1] - 2) < 0.3)).any()
    you.press("Ctrl+Z")
    assert you.scene is sprayed
    you.press("Ctrl+Z")
    assert not len(you.scene.points)


def test_a_selection_moves_is_relabelled_and_is_deleted(launch):
    you = launch(scene_of("logistic", APART))
    you.press("V")
    you.drag((-3.5, 1.5), (-0.5, 0.5))
    assert "2 points selected" in you.sentence
    you.drag((-1, 1), (-1, 3))
    assert_allclose(you.scene.points[[0, 2]], [(-1, 3), (-3, 3)], atol=NEAR)
    you.press("2")
    assert you.scene.labels.tolist() == [1, 0, 1, 0, 1, 1, 1, 1]
    you.press("Del")
    assert you.scene.labels.tolist() == [0, 0, 1, 1, 1, 1]


def test_snap_gives_whole_numbers_and_shift_click_stacks_a_point(launch):
    you = launch(Scene.empty())
    you.press("N")
    you.tap((1.3, -1.8))
    you.drag((1, -2), (2.8, 0.3))
    you.tap((3, 0), keys=SHIFT)
    assert you.scene.points.tolist() == [[3, 0], [3, 0]]


def test_pan_zoom_and_fit_move_the_view_and_cause_no_fit(launch):
    you = launch(scene_of("logistic", APART))
    fit, anchor = you.snapshot.fit, you.pixel((3, 2))
    width = np.ptp(you.canvas.figure_layout.viewport.limits[:2])
    you.wheel((3, 2), 3)
    assert np.ptp(you.canvas.figure_layout.viewport.limits[:2]) == pytest.approx(width * 0.85**3)
    assert_allclose(you.pixel((3, 2)), anchor, atol=1)
    you.drag((2, 2.5), (2.5, 2.5), moves=1)
    assert you.pixel((3, 2))[0] > anchor[0] + 20
    you.press("F")
    assert you.snapshot.viewport.contains(you.scene.points).all()
    assert you.snapshot.fit is fit and not you.session.editor.can_travel(backwards=True)
    assert_allclose(
        np.ravel(you.canvas.view_box().viewRange()), you.canvas.figure_layout.viewport.limits
    )


def test_classes_are_added_renamed_and_removed_and_keep_their_colours(launch):
    you = launch(scene_of("logistic", APART))
    you.press("3")
    you.tap((0, 3))
    you.press("F2")
    you.type("class-name", "<b>R&D 붓꽃")
    assert you.scene.class_names == ("A", "B", "<b>R&D 붓꽃")
    assert "&lt;b&gt;R&amp;D" in you.find("class-3").toolTip()
    assert "<b>R&D 붓꽃" in you.reads("accuracy")
    you.click("class-1")
    you.menu("remove-class")
    assert [(c.name, c.style) for c in you.scene.classes] == [("B", 1), ("<b>R&D 붓꽃", 2)]
    assert you.scene.labels.tolist() == [0, 0, 0, 0, 1]


def test_sixteen_classes_fit_in_a_narrow_toolbar(launch):
    you = launch(Scene.empty(), size=(1024, 768))
    for _ in range(14):
        you.click("add-class")
    assert len(you.scene.classes) == 16 and not you.find("add-class").isEnabled()
    for name in ("class-16", "tool-probe", "present"):
        assert you.find(name).width() >= you.find(name).sizeHint().width()


def test_each_generated_set_is_one_step_and_its_sliders_spare_edited_points(launch):
    you = launch()
    start = you.scene
    for name in DATASETS:
        you.menu(f"dataset-{name}")
        assert len(you.scene.points) == 60
        you.press("Ctrl+Z")
        assert you.scene is start
    you.menu("dataset-moons")
    first = you.scene.points
    you.press("R")
    assert not np.array_equal(first, you.scene.points)

    def set_size(text):
        you.press("Alt+D")
        you.type("setting-size", text)
        you.press("Esc Esc")

    set_size("200")
    assert len(you.scene.points) == 200
    you.tap(you.scene.points[0], button=RIGHT)
    set_size("20")
    assert len(you.scene.points) == 199


def test_hovering_reads_out_the_position_scores_and_posteriors(launch):
    you = launch(scene_of("gaussian", APART))
    you.press("N")
    you.hover((1, 3))
    # Σ = I and the means are (∓2, 0), so the score is −4x₁ and σ(−4) = 0.018.
    assert (
        you.find("readout").text() == "(1, 3)  →  B\nA vs B:  score −4,  posterior 0.018 vs 0.982"
    )


def test_a_release_that_never_arrives_does_not_leave_the_point_on_the_pointer(launch):
    you = launch(scene_of("logistic", APART))
    you.grab((-1, 1))
    you.hover((0, 3))
    you.press("F1")
    you.let_go((0, 3))
    you.press("Esc")
    you.hover((-4, 3))
    assert_allclose(you.scene.points[0], (0, 3), atol=NEAR)
    assert not you.session.editor.dragging


def test_standardising_keeps_the_priors_and_undo_keeps_later_ways_of_looking(launch):
    you = launch(scene_of("gaussian", APART, priors="9,1"))
    limits = you.session.editor.view.limits
    you.menu("standardise")
    assert you.scene.settings(0)["priors"] == (9, 1) and you.session.editor.view.limits != limits
    you.press("N Ctrl+Z")
    assert you.session.editor.view.snap and you.session.editor.view.limits == limits
