"""Exercises as files, with their keys in a separate folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

from linviz.files.atomic import write_folder
from linviz.files.homework.exercise import Exercise, stem
from linviz.files.homework.options import PERCEPTRON
from linviz.files.run_table import run_csv, run_latex
from linviz.files.tables import points_csv
from linviz.jobs import tracked
from linviz.scene.slide import Slide

Typeset = Callable[[Sequence[Slide]], bytes]  # as an A4 PDF, with each slide on a new page


def write_pack(folder: Path, exercises: Sequence[Exercise], typeset: Typeset) -> None:
    """Nothing is written until the whole pack is ready."""
    files: dict[str, bytes] = {}
    documents = {
        "exercises.pdf": [each.sheet for each in exercises],
        "keys.pdf": [each.key for each in exercises],
    }
    for number, exercise in enumerate(exercises, start=1):
        sheet, key = f"exercises/{stem(number)}", f"keys/key-{number:02}"
        scene = exercise.sheet.scene
        documents |= {f"{sheet}.pdf": [exercise.sheet], f"{key}.pdf": [exercise.key]}
        files[f"{sheet}.csv"] = points_csv(
            scene.points, scene.labels, scene.class_names, scene.axes
        )
        if exercise.outcome.model.id == PERCEPTRON and exercise.outcome.fit.steps:
            files[f"{key}.csv"] = run_csv(exercise.outcome)
            files[f"{key}.tex"] = run_latex(exercise.outcome)
    for name in tracked(documents):
        files[name] = typeset(documents[name])
    write_folder(folder, files)
