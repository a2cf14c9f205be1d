"""pyqtgraph's items draw the plot, and draw what an exported picture does."""

import io
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyqtgraph as pg
import pytest
from numpy.testing import assert_allclose
from PIL import Image
from PySide6.QtCore import QSize

from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.ui.export import render
from linviz.ui.paint.page import Page
from tests.lessons import released
from tests.ui.lecturer import settle

PAGE = QSize(1000, 620)  # which an export draws at the screen's own scale


def blobs(model="logistic", size=90, times=1.0, plus=0.0, **settings):
    scene = generate("blobs", size, noise=1.3)
    scene = edits.move_points(scene, np.arange(size), scene.points * times + plus)
    return Slide.showing(edits.change_settings(edits.choose_model(scene, 0, model), 0, settings))


def at_step(slide, step):
    return replace(slide, view=replace(slide.view, step=step))


PICTURES = {
    "heatmap": blobs,
    "curves and hatching": lambda: blobs(
        "gaussian", covariance="per-class", reject=0.8, holdout=0.3
    ),
    "regions and arrows": lambda: at_step(released("perceptron"), 3),
    "two panes": lambda: released("covariance"),
    "a linked plot": lambda: released("sigmoid"),
    "a crowd": lambda: blobs(size=5000),
    "far from the origin": lambda: blobs("gaussian", times=1e-3, plus=1e7),
    "tiny": lambda: blobs("gaussian", times=1e-25),
    "huge": lambda: blobs("gaussian", times=1e28),
}


def items(you, kind):
    found = you.canvas.scene().items()
    return [item for item in found if isinstance(item, kind) and item.isVisible()]


@pytest.mark.parametrize("name", PICTURES)
def test_the_screen_shows_what_an_exported_picture_does(launch, name):
    slide = PICTURES[name]()
    you = launch(slide, size=(1600, 900))
    you.press("E")
    you.canvas.setFixedSize(PAGE)
    settle()
    ratio = round(you.canvas.devicePixelRatio())
    png = render.page_bytes(Page.of(slide), ".png", (PAGE * ratio).toTuple())
    exported = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    # Only the screen marks the chosen class and the active pane, above the plots.
    top = round(you.canvas.frame().area.top()) * ratio
    gaps = np.maximum.reduce([*np.abs(you.screenshot() - exported)[top:].transpose(2, 0, 1)])
    assert gaps.mean() < 0.2 and (gaps > 64).mean() < 0.001


def test_so_does_a_screen_of_twice_the_density():
    test = f"{__file__}::{test_the_screen_shows_what_an_exported_picture_does.__name__}"
    result = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "-q",
            "-n0",
            "-pno:hypothesispytest",  # slow to load
            test,
            "-k",
            "heatmap or hatching or arrows or crowd",
        ],
        env=os.environ | {"QT_SCALE_FACTOR": "2"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert "4 passed" in result.stdout, result.stdout


@pytest.mark.parametrize("kind", [pg.ImageItem, pg.PlotCurveItem, pg.ScatterPlotItem, pg.AxisItem])
def test_each_kind_of_item_paints_part_of_the_plot_and_lasts_through_a_drag(launch, kind):
    you = launch(blobs())
    start = you.scene.points[0]
    you.drag(start, start + 0.3)
    before = set(items(you, kind))
    you.drag(start + 0.3, start)
    assert before and set(items(you, kind)) == before
    picture = you.screenshot()
    for item in before:
        item.hide()
    assert (you.screenshot() != picture).any(axis=2).sum() > 500


def test_the_items_hold_the_points_in_the_plots_coordinates(launch):
    you = launch(blobs())
    you.grab(you.scene.points[0])
    you.hover((0.5, 0.25))
    shown = {
        point
        for item in items(you, pg.ScatterPlotItem)
        for point in zip(*item.getData(), strict=True)
    }
    assert shown == set(map(tuple, you.scene.points))


def test_an_item_added_to_the_view_box_is_drawn_in_its_place(launch):
    you = launch(blobs())
    you.canvas.view_box().addItem(item := pg.ScatterPlotItem([1], [-2], size=15, brush="#ff00ff"))
    item.setZValue(100)
    settle()
    x, y = you.pixel((1, -2)).round().astype(int)
    assert you.screenshot()[y, x].tolist() == [255, 0, 255]


def test_each_pane_is_a_view_box_and_any_of_them_moves_the_view(launch):
    you = launch(released("covariance"))
    first, second = items(you, pg.ViewBox)
    left = you.canvas.frame().limits[0]
    second.translateBy(x=2)
    settle()
    assert you.canvas.frame().limits[0] == pytest.approx(left + 2)
    assert_allclose(first.viewRange(), second.viewRange())
    across = [axis.range for axis in items(you, pg.AxisItem) if axis.orientation == "bottom"]
    assert_allclose(across, [first.viewRange()[0]] * 2)
    you.menu("remove-pane")
    assert len(items(you, pg.ViewBox)) == 1


def test_a_crowd_is_drawn_once_for_a_whole_drag(launch, monkeypatch):
    from linviz.ui.canvas import items

    you, drawn = launch(blobs(size=3000)), []
    draw = items.crowd_image
    monkeypatch.setattr(items, "crowd_image", lambda *given: drawn.append(1) or draw(*given))
    start = you.scene.points[0]
    you.grab(start)
    for step in range(1, 5):
        you.hover(start + 0.3 * step)
    assert len(drawn) == 1
