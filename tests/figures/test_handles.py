"""Dragging a handle gives settings under which the thing dragged is where it was dropped."""

from dataclasses import replace

import numpy as np
import pytest

from linviz.figures.shapes import Arrow, Label, Lines
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.figures.looking import looking_at, main_plot, shapes, viewed
from tests.models.samples import BASE, CENTRES, blobs, with_features


def handles(snapshot, hint):
    return [handle for handle in main_plot(snapshot).handles if hint in handle.hint]


def dropped(snapshot, handle, at):
    scene = edits.change_settings(snapshot.scene, 0, handle.drag(np.array(at, dtype=float)))
    return replace(snapshot, outcome=fit_pane(scene))


@pytest.mark.parametrize("which", [0, 1], ids=["knob", "line"])
def test_the_line_slides_without_turning(which):
    snapshot = looking_at("manual", BASE, weights=[-2, 1, 0.5])
    handle = handles(snapshot, "move the line")[which]
    assert snapshot.classifier.scores(handle.where) == pytest.approx(0)
    after = dropped(snapshot, handle, (3, 0.4))
    assert after.classifier.weights[0] == pytest.approx([-3.2, 1, 0.5])
    assert handles(after, "move the line")[0].where[0] == pytest.approx([3, 0.4])


def test_w_turns_about_its_foot_and_follows_the_pointer():
    snapshot = looking_at("manual", BASE, weights=[-2, 1, 0], anchors=[2, -0.5])
    (tip,) = handles(snapshot, "turn w")
    assert tip.where.tolist() == [[3, -0.5]]
    after = dropped(snapshot, tip, (1, 1))
    assert after.classifier.weights[0] == pytest.approx([2.75, -1, 1.5])
    (arrow,) = shapes(main_plot(after), Arrow)
    assert [*arrow.tail, *arrow.tip] == pytest.approx([2, -0.5, 1, 1])
    assert tip.drag(np.array([2, -0.5])) == {}  # w = 0 would leave nothing to grab


def test_a_long_w_is_drawn_to_a_stated_scale_and_keeps_it_when_turned():
    snapshot = looking_at("manual", BASE, weights=[-200, 100, 0])
    (arrow,), (tip,) = shapes(main_plot(snapshot), Arrow), handles(snapshot, "turn w")
    assert arrow.label == "0.02 w" and arrow.tip - arrow.tail == pytest.approx([2, 0])
    after = dropped(snapshot, tip, (2, 2))
    assert after.classifier.weights[0] == pytest.approx([0, 0, 100])


def test_one_of_several_lines_moves_alone():
    snapshot = looking_at("manual", blobs(3), multiclass="one-vs-one")
    knobs = [handle for handle in handles(snapshot, "move the line") if len(handle.where) == 1]
    after = dropped(snapshot, knobs[1], (0, 1)).classifier
    assert after.scores(np.array([[0.0, 1]]))[1] == pytest.approx(0)
    assert np.array_equal(after.weights[[0, 2]], snapshot.classifier.weights[[0, 2]])


def test_the_hand_drawn_line_stays_as_a_ghost_while_the_answer_is_hidden():
    scene = edits.choose_model(
        looking_at("manual", BASE, weights=[-3, 1, 0]).scene, 0, "least-squares"
    )
    snapshot = replace(looking_at("least-squares", BASE), outcome=fit_pane(scene))
    for concealed in (False, True):
        plot = main_plot(viewed(snapshot, concealed=concealed))
        (ghost,) = shapes(plot, Lines, dashed=True, width=2.5)
        assert ghost.paths[0][:, 0] == pytest.approx(3)
        assert shapes(plot, Label, text="drawn by hand")
    assert not plot.handles and not plot.legend
    assert [lines for lines in shapes(plot, Lines) if lines.paths] == [ghost]


@pytest.mark.parametrize(("towards", "angle"), [((1, 1), 45), ((-2, -2), 45), ((-1, 1), 135)])
def test_fishers_axis_turns_to_the_pointer(towards, angle):
    x, y = blobs()
    snapshot, centre = looking_at("fisher", (x, y)), x.mean(axis=0)
    for knob in handles(snapshot, "turn the axis"):
        assert knob.drag(centre + towards) == {"direction": "manual", "angle": angle}
    knobs = handles(dropped(snapshot, knob, centre + towards), "turn the axis")
    assert len(knobs) == 2
    for knob in knobs:
        across, up = knob.where[0] - centre
        assert up / across == pytest.approx(np.tan(np.radians(angle)))
        assert snapshot.viewport.contains(knob.where).all()


def test_fishers_knobs_stay_in_view_when_the_points_are_off_centre():
    snapshot = looking_at("fisher", BASE, {"limits": (0, 12, -4, 4)})
    knobs = np.vstack([knob.where for knob in handles(snapshot, "turn the axis")])
    assert snapshot.viewport.contains(knobs).all() and knobs[:, 1] == pytest.approx(0)


@pytest.mark.parametrize("axis", [0, 1])
def test_a_threshold_moves_along_its_own_axis(axis):
    snapshot = looking_at("naive-bayes", BASE)
    grip, line = handles(snapshot, "threshold")[2 * axis : 2 * axis + 2]
    assert line.where[:, axis].tolist() == [(2, 0)[axis]] * 2
    for handle in (grip, line):
        bits = dropped(snapshot, handle, (3.5, 0.25)).fit.densities.bits
        assert bits.thresholds.tolist() == [[3.5, 0], [2, 0.25]][axis]


@pytest.mark.parametrize("model", ["least-squares", "perceptron", "logistic"])
@pytest.mark.parametrize("settings", [with_features("rbf"), {"features": "rbf", "bumps": 3}])
def test_one_bump_moves_and_the_others_stay(model, settings):
    snapshot = looking_at(model, blobs(size=8), **settings)
    before = np.vstack([handle.where for handle in handles(snapshot, "bump")])
    assert before.tolist() == snapshot.classifier.basis.centres.tolist()
    assert len(before) == len(CENTRES)
    after = dropped(snapshot, handles(snapshot, "bump")[1], (4, -2)).classifier.basis
    assert after.centres.tolist() == [before[0].tolist(), [4, -2], before[2].tolist()]
    assert after.width == snapshot.classifier.basis.width
