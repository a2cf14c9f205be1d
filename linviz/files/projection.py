"""A scene's projection, as the weights file and the standalone script give it."""

from typing import Any

import numpy as np

from linviz.models.export import matrix
from linviz.scene.scene import Scene
from linviz.text import translated

_PROJECT = '''def project(X):
    """From a row of MEASUREMENTS for each point, to its two coordinates."""
    return (np.array(X, dtype=float, ndmin=2) - MEAN) @ PROJECTION'''


def projection_entries(scene: Scene) -> dict[str, Any]:
    """A point's coordinates are (x − mean) @ matrix. Without a projection there is no entry."""
    if not (scene.projection and scene.measurements):
        return {}
    found = scene.projection.reduction
    entry = {
        "method": scene.projection.method,
        "columns": list(scene.measurements.names),
        "mean": found.mean.tolist(),
        "matrix": found.matrix.tolist(),
        "eigenvalues": found.eigenvalues.tolist(),
        "shares": found.shares.tolist(),
    }
    return {"projection": entry}


def projection_notes(scene: Scene) -> list[str]:
    return list(map(translated, scene.projection.reduction.notes)) if scene.projection else []


def projection_code(entry: dict[str, Any]) -> list[str]:
    """The constants and the function `project`, as blocks of a script."""
    constants = [
        f"MEASUREMENTS = {entry['columns']!r}",
        f"MEAN = np.array({entry['mean']!r})",
        matrix("PROJECTION", np.array(entry["matrix"])),
    ]
    return ["\n".join(constants), _PROJECT]
