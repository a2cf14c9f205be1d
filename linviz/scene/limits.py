"""How much a scene can hold."""

import numpy as np

from linviz.models.data import Array

MAX_POINTS = 200_000
MAX_CLASSES = 16
MAX_PANES = 4
MAX_COORDINATE = 1e30  # cubic features and their squares still fit in a float
MAX_BEATS = 200
MAX_LETTERS = 5000  # in a beat's text, or its notes
MAX_MEASUREMENTS = 500  # columns behind a projection, which is found while the window waits
MAX_MEASURED_VALUES = 2_000_000  # in those columns; at most half of a scene file
MAX_NAME = 120  # letters that are kept of such a column's name


def bounded(points: Array) -> Array:
    return np.minimum(np.maximum(points, -MAX_COORDINATE), MAX_COORDINATE)
