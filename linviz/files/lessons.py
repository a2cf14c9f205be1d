"""The built-in lessons: one-scene files `NN-id.linviz`, where NN gives the order."""

from functools import cache
from pathlib import Path

from linviz.errors import InputError
from linviz.files.scenes import SUFFIX, read_deck
from linviz.files.tables.wording import quoted
from linviz.resources import RESOURCES
from linviz.scene.slide import Slide
from linviz.text import tr

FOLDER = RESOURCES / "lessons"
PREFIX = "lesson:"
ALL = "all"


def lesson_ids() -> list[str]:
    return list(_paths())


@cache
def load_lesson(lesson_id: str) -> Slide:
    paths = _paths()
    if lesson_id not in paths:
        raise InputError(
            tr("There is no lesson {name}; see `linviz list lessons`.", name=quoted(lesson_id))
        )
    return read_deck(paths[lesson_id]).slides[0]


def lesson_deck(name: str) -> list[Slide]:
    """One lesson, or all of them in order."""
    return [load_lesson(lesson_id) for lesson_id in (lesson_ids() if name == ALL else [name])]


def _paths() -> dict[str, Path]:
    return {path.stem[3:]: path for path in sorted(FOLDER.glob(f"[0-9][0-9]-*{SUFFIX}"))}
