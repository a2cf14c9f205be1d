import csv
import io
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from linviz.files.tables import choose_columns, extract_points
from linviz.scene.scene import PointClass
from tests.models.samples import classes

SAMPLES = Path(__file__).parent / "samples"
TABLES = SAMPLES / "tables"
BLACKBOARD = classes([(2, 1), (0, 3)], [(-1, -1), (1, -2), (1, 0)])
AWKWARD_NAMES = ["=1+1", "<=50K", "$x$", "붓꽃", '"""\nraise SystemExit #', "\\input{x} 5% a_b&c~^"]


class Loaded(NamedTuple):
    points: np.ndarray
    labels: np.ndarray
    class_names: tuple
    axis_names: tuple
    notes: tuple


def loaded(table, columns=None, classes=None):
    scene, notes = extract_points(table, columns or choose_columns(table), classes)
    return Loaded(scene.points, scene.labels, scene.class_names, scene.axes, tuple(notes))


def contents(value):
    """Slides and scenes compare by identity; this gives something that compares by value."""
    if is_dataclass(value):
        return {field.name: contents(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, np.ndarray):
        return value.dtype, value.shape, value.tobytes()
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(contents, value))
    return value


def named(scene, names):
    return replace(scene, classes=tuple(PointClass(name, k) for k, name in enumerate(names)))


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }
