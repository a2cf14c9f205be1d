import numpy as np
import pytest

from linviz.errors import InputError
from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.limits import MAX_CLASSES, MAX_COORDINATE, MAX_PANES, MAX_POINTS
from linviz.scene.scene import MAX_GHOSTS, Scene

NONE, FIRST = np.array([], dtype=int), np.array([0])


@pytest.fixture
def scene():
    return Scene.of([[0, 0], [1, 0], [2, 1], [3, 5]], [0, 1, 2, 2], "ABC")


def using(scene, model, **settings):
    return edits.change_settings(edits.choose_model(scene, 0, model), 0, settings)


def test_an_edit_that_changes_nothing_gives_the_same_scene(scene):
    for result in (
        edits.add_points(scene, np.zeros((0, 2)), 0),
        edits.move_points(scene, FIRST, scene.points[FIRST]),
        edits.relabel_points(scene, FIRST, 0),
        edits.remove_points(scene, NONE),
        edits.rename_class(scene, 0, " A "),
        edits.rename_class(scene, 0, ""),
        using(scene, "logistic", penalty="1"),
        edits.remove_pane(scene, 0),
        edits.clear_ghosts(scene),
    ):
        assert result is scene


def test_points_keep_their_ids_and_the_old_scene_is_untouched(scene):
    new = edits.remove_points(scene, np.array([1]))
    new = edits.add_points(new, np.array([[7.0, 8]]), 1)
    new = edits.relabel_points(edits.move_points(new, FIRST, np.array([[1e99, 0]])), FIRST, 2)
    assert new.points.tolist() == [[MAX_COORDINATE, 0], [2, 1], [3, 5], [7, 8]]
    assert (new.labels.tolist(), new.ids.tolist()) == ([2, 2, 2, 1], [0, 2, 3, 4])
    assert (scene.points[0].tolist(), scene.labels.tolist()) == ([0, 0], [0, 1, 2, 2])
    assert not new.points.flags.writeable


def test_removing_a_point_hardly_changes_the_held_out_set():
    scene = edits.change_settings(generate("blobs", 100), 0, {"holdout": 0.3})
    fewer = edits.remove_points(scene, FIRST)
    assert scene.held_out.sum() == 30
    assert (fewer.held_out != scene.held_out[1:]).sum() <= 1


def test_removing_a_point_forgets_points_chosen_by_number(scene):
    scene = using(scene, "perceptron", picks="1,3", rate=2)
    assert edits.remove_points(scene, FIRST).panes[0].settings == {"perceptron": {"rate": 2}}


def test_classes_keep_their_styles_and_a_new_one_fills_the_gap(scene):
    scene = edits.remove_class(scene, 1)
    assert (scene.labels.tolist(), [each.style for each in scene.classes]) == ([0, 1, 1], [0, 2])
    scene = edits.add_class(edits.rename_class(scene, 0, "Class  2"))
    assert (scene.class_names, scene.classes[2].style) == (("Class 2", "C", "Class 3"), 1)
    with pytest.raises(InputError, match="already called C"):
        edits.rename_class(scene, 0, "C")
    with pytest.raises(InputError, match="at least two"):
        edits.remove_class(Scene.empty(), 0)


def test_every_models_settings_follow_their_classes(scene):
    scene = using(scene, "gaussian", priors="1,2,4", loss="0,1,2;3,0,4;5,6,0")
    scene = using(scene, "perceptron", pair="C,B")
    assert edits.remove_class(scene, 1).settings(0)["pair"] is None
    scene = edits.add_class(edits.remove_class(scene, 0))
    assert scene.settings(0)["pair"] == (1, 0)
    assert scene.panes[0].settings["gaussian"] == {"priors": (2, 4, 3)}
    assert scene.shared["loss"] == ((0, 4, 1), (6, 0, 1), (1, 1, 0))


def test_each_model_remembers_its_own_settings_and_panes_share_some(scene):
    scene = edits.add_pane(using(scene, "logistic", penalty=5, reject=0.6), "logistic")
    assert (scene.settings(1)["penalty"], scene.settings(1)["reject"]) == (1, 0.6)
    scene = using(scene, "probit")
    assert scene.settings(0)["penalty"] == 1
    assert using(scene, "logistic").settings(0)["penalty"] == 5
    assert using(scene, "probit", reject=0).shared == {}
    with pytest.raises(InputError, match="probit has no setting 'pocket'"):
        using(scene, "probit", pocket=True)


def test_a_new_number_of_bumps_forgets_their_centres(scene):
    scene = using(scene, "logistic", features="rbf", centres="0,0;1,1")
    assert using(scene, "logistic", bumps=3).settings(0)["centres"] is None


def test_new_data_keeps_the_model_but_not_what_described_the_old_points(scene):
    scene = edits.pin_ghost(
        using(scene, "gaussian", covariance="diagonal", priors="1,2,3"), 0, None
    )
    scene = edits.replace_data(scene, generate("xor"))
    assert scene.panes[0].settings == {"gaussian": {"covariance": "diagonal"}}
    assert (len(scene.classes), scene.ghosts) == (2, ())


def test_standardising_says_so_once_on_the_axes(scene):
    scene = edits.standardise(edits.standardise(scene))
    assert np.allclose([scene.points.mean(axis=0), scene.points.std(axis=0)], [[0], [1]])
    assert scene.axes == ("x₁ (z)", "x₂ (z)")


def test_a_ghost_keeps_the_scene_that_it_was_pinned_in(scene):
    pinned = edits.pin_ghost(edits.add_pane(scene, "perceptron"), 1, 3)
    (ghost,) = edits.remove_points(pinned, FIRST).ghosts
    assert (len(ghost.scene.points), ghost.scene.model(0).id, ghost.step) == (4, "perceptron", 3)


@pytest.mark.parametrize(
    ("edit", "times"),
    [
        (edits.add_class, MAX_CLASSES - 2),
        (lambda scene: edits.add_pane(scene, "fisher"), MAX_PANES - 1),
        (lambda scene: edits.pin_ghost(scene, 0, None), MAX_GHOSTS),
        (lambda scene: edits.add_points(scene, np.zeros((MAX_POINTS // 2, 2)), 0), 2),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(edit, times):
    scene = Scene.empty()
    for _ in range(times):
        scene = edit(scene)
    with pytest.raises(InputError, match="t most"):
        edit(scene)
