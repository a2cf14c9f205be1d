"""A lesson in which a beat projects the measurements on other axes."""

import pytest

from linviz.resources import RESOURCES


@pytest.fixture
def you(launch):
    """With a first beat on two columns, and the projection made but not yet recorded."""
    you = launch()
    you.drop(RESOURCES / "datasets" / "iris.csv")
    you.press("K Esc")
    you.search("project by fisher")
    you.arrive()
    return you


def test_the_editor_says_what_the_next_beat_would_do(you):
    assert "Projects the measurements on Fisher's axes." in you.remark("beat-changes")


def test_going_back_shows_a_moved_point_and_no_truth_from_the_other_axes(you):
    you.press("K Esc")
    you.press("F5")
    you.drag(you.scene.points[0], (9, 2.5))
    you.press("Y")
    assert you.scene.truth
    you.press("Left")
    you.arrive()
    assert you.scene.truth is None and "Fisher" not in you.scene.axes[0]
    assert you.canvas.figure_layout.viewport.contains(you.scene.points).all()
