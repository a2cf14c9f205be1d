import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from linviz.figures.labels import arrow_labels
from linviz.figures.shapes import Arrow
from linviz.figures.theme import load_theme
from linviz.figures.viewport import Viewport
from linviz.jobs import Cancelled
from linviz.ui.application import application
from linviz.ui.export import render
from linviz.ui.paint.page import Page
from linviz.ui.paint.shapes import Frame, ShapePainter
from tests.lessons import released


def red_pixels(*arrows):
    application()
    names = arrow_labels(Viewport((0, 1, 0, 1), 200, 200), arrows, np.zeros((0, 2)))
    picture = QImage(200, 200, QImage.Format.Format_RGB32)
    picture.fill("white")
    with QPainter(picture) as painter:
        ShapePainter(painter, Frame(QRectF(picture.rect()), (0, 1, 0, 1)), load_theme()).paint(
            [*arrows, *names]
        )
    return (np.frombuffer(picture.constBits(), np.uint32) == 0xFFFF0000).sum()


def test_one_arrows_name_does_not_cover_anothers():
    tail, tip = np.array([0.1, 0.5]), np.array([0.9, 0.5])
    red, blue = Arrow(tail, tip, "#ff0000", "w"), Arrow(tail, tip, "#0000ff", "w")
    name_alone = red_pixels(red, Arrow(tail, tip, "#0000ff"))
    assert red_pixels(red, blue) == name_alone > 0


@pytest.mark.parametrize("checkpoints", range(1, 20, 6))
def test_painting_that_is_cancelled_leaves_qt_nothing_to_complain_of(
    qtbot, monkeypatch, checkpoints
):
    application()
    page, left = (
        Page.of(released("fisher"), explained=True),
        iter(range(checkpoints, -1, -1)),
    )

    def checkpoint():
        if not next(left):
            raise Cancelled

    monkeypatch.setattr("linviz.ui.paint.shapes.checkpoint", checkpoint)
    with pytest.raises(Cancelled):  # and qtbot fails the test on any warning
        render.image(page, (800, 500))
