"""Typing a point's coordinates, and the table of points."""

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from linviz.errors import InputError
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.ui.commands.points import parse_coordinates
from tests.models.samples import BASE, scene_of
from tests.ui.lecturer import SHIFT


@pytest.mark.parametrize(
    "text", ["1, -2.5", "(1, −2.5)", "1 -2.5", "1;-2,5", " [1e0,-25e-1] ", "（1，－2.5）"]
)
def test_coordinates_as_people_type_them(text):
    assert parse_coordinates(text, 2).tolist() == [1, -2.5]


@pytest.mark.parametrize("text", ["", "1", "1,2,3", "1,5 2", "a, b", "nan, 1", "inf, 0", "1e31, 0"])
def test_anything_else_is_refused(text):
    with pytest.raises(InputError):
        parse_coordinates(text, 2)


@pytest.mark.parametrize("keys", ["", "F5"])
def test_put_that_point_exactly_there(launch, keys):
    you = launch(Slide.showing(scene_of("fisher", BASE)))
    you.press(keys)
    you.tap((-1, -1))
    you.press("Return")
    you.spell("oops")
    assert "two numbers" in you.find("point-fault").text()
    you.spell("0.25, 1")
    assert you.scene.points[3].tolist() == [0.25, 1] and not you.sees("point-place")
    you.press("Ctrl+Z")
    assert np.array_equal(you.scene.points, BASE[0])


def test_with_nothing_selected_it_adds_a_point(launch):
    you = launch(Slide.showing(scene_of("fisher", BASE)))
    you.press("2 Shift+P")
    you.spell("50 0")
    assert (you.scene.points[-1].tolist(), you.scene.labels[-1]) == ([50, 0], 1)
    assert "outside the view" in you.sentence


def test_the_table_and_the_plot_share_their_points_and_selection(launch):
    you = launch(Slide.showing(scene_of("fisher", BASE)))
    you.press("Ctrl+T")
    table, editor = you.find("point-table"), you.session.editor
    you.tap((5, -1))
    assert table.currentIndex().row() == 5
    you.drag((5, -1), (4, 0))
    assert float(table.model().index(5, 1).data()) == pytest.approx(4, abs=0.05)
    you.click_cell(0, 2, twice=True)
    you.spell("−0,5")
    assert you.scene.points[0].tolist() == [1, -0.5]
    you.click_cell(1, 0)
    you.click_cell(3, 0, SHIFT)
    assert editor.selected.tolist() == [1, 2, 3]
    you.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[1:3] == ["1.0\t-1.0\tA", "-1.0\t1.0\tA"]
    you.press("Del")
    assert table.model().rowCount() == 5
    you.press("Ctrl+Z Ctrl+Z Ctrl+Z")
    assert np.array_equal(you.scene.points, BASE[0]) and table.model().rowCount() == 8


def test_the_last_of_the_most_rows_is_edited(launch):
    you = launch(Slide.showing(generate("blobs", 200_000)))
    you.click("model-fisher")
    you.press("Ctrl+T")
    you.click_cell(0, 1)
    you.press("End Return")
    you.spell("7")
    assert you.scene.points[-1, 0] == 7 and you.session.editor.selected.tolist() == [199_999]
