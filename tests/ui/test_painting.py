import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from linviz.figures.labels import arrow_labels
from linviz.figures.shapes import Arrow
from linviz.figures.theme import load_theme
from linviz.figures.viewport import Viewport
from linviz.ui.application import application
from linviz.ui.paint.shapes import Frame, ShapePainter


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
