"""A scene's points alone, with no fit: enough to tell whether the right columns were chosen."""

import numpy as np

from linviz.figures.shapes import Markers, Plot, Shape
from linviz.figures.theme import Theme
from linviz.scene.slide import Slide

MOST = 2000  # points drawn


def sketch(slide: Slide, theme: Theme) -> Plot:
    scene = slide.scene
    rows = np.random.default_rng(0).permutation(len(scene.points))[:MOST]
    shapes: list[Shape] = [
        Markers(
            scene.points[rows[scene.labels[rows] == k]], theme.classes[c.style], None, 5, c.style
        )
        for k, c in enumerate(scene.classes)
    ]
    return Plot(slide.view.limits, shapes, scene.axes)
