"""Whatever the user opens, as slides: a table, a scene file or a lesson."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from linviz.errors import refusal
from linviz.files import lessons
from linviz.files.measurements import find_measurements, note_measurements
from linviz.files.reading import naming
from linviz.files.scenes import SUFFIX, read_deck
from linviz.files.tables import Columns, Table, choose_columns, extract_points, read_table
from linviz.files.wording import quoted
from linviz.scene import edits
from linviz.scene.class_order import denies
from linviz.scene.slide import Slide
from linviz.text import tr


@dataclass(frozen=True)
class TableOptions:
    x: str | None = None
    y: str | None = None
    label: str | None = None
    encoding: str | None = None
    classes: Sequence[str] | None = None
    measurements: Sequence[str] | None = None
    project: str | None = None  # one of PROJECTIONS


@dataclass(frozen=True)
class Opened:
    slides: list[Slide]
    notes: tuple[str, ...] = ()
    path: Path | None = None  # only of a scene file, which saving may replace
    shown: int = 0  # the scene that the window opens on
    table: Table | None = None
    columns: Columns | None = None
    in_window: Mapping[str, str] = field(default_factory=dict)  # for each note that names a flag

    @property
    def window_notes(self) -> tuple[str, ...]:
        return tuple(self.in_window.get(note, note) for note in self.notes)


NO_OPTIONS = TableOptions()


def is_table(name: str) -> bool:
    return not (name.startswith(lessons.PREFIX) or name.lower().endswith(SUFFIX))


def open_source(name: str, options: TableOptions = NO_OPTIONS) -> Opened:
    path = Path(name)
    if is_table(name):
        with naming(path):
            table = read_table(path, options.encoding)
            columns = choose_columns(table, options.x, options.y, options.label)
            if options.project:
                columns = find_measurements(table, columns, options.measurements)
            elif options.measurements:
                raise refusal("--measurements goes with --project.")
            return from_table(table, columns, options.classes, options.project)
    for option, value in vars(options).items():
        if value is not None:
            raise refusal(
                "--{option} applies to a table, and {name} is not one.", option=option, name=name
            )
    if name.startswith(lessons.PREFIX):
        return Opened(lessons.lesson_deck(name.removeprefix(lessons.PREFIX)))
    deck = read_deck(path)
    return Opened(deck.slides, path=path, shown=deck.index)


def from_table(
    table: Table, columns: Columns, classes: Sequence[str] | None = None, project: str | None = None
) -> Opened:
    scene, notes = extract_points(table, columns, classes)
    if project:
        scene = edits.project(scene, project)
    if scene.projection:
        notes = [*note_measurements(table, columns), *notes]
    advice = {} if classes else _advise_on_order(scene.class_names)
    return Opened(
        [Slide.showing(scene)], (*notes, *advice), table=table, columns=columns, in_window=advice
    )


def _advise_on_order(names: Sequence[str]) -> dict[str, str]:
    """Sorting puts `False` before `True`, which few expect. Gives the note in both wordings."""
    if len(names) != 2 or not denies(*names):
        return {}
    order = f"{names[1]},{names[0]}"
    values = {
        "first": quoted(names[0]),
        "second": quoted(names[1]),
        "order": order if re.fullmatch(r"[\w,-]+", order) else f'"{order}"',
    }
    note = tr(
        "A positive score means {first}, the first class; "
        "to make it mean {second}, swap the classes with --classes {order}.",
        **values,
    )
    in_window = tr(
        "A positive score means {first}, the first class; "
        "to make it mean {second}, choose Swap the two classes in the Edit menu.",
        **values,
    )
    return {note: in_window}
