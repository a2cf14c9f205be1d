"""A drag, without a window."""

import numpy as np

from linviz.scene import edits


def dragged(scene, rows, by):
    rows = np.atleast_1d(rows)
    return edits.move_points(scene, rows, scene.points[rows] + by)
