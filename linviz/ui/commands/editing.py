"""Tools, classes, the selection, and undo."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from linviz.models.data import Ints
from linviz.scene import edits
from linviz.scene.editor import NOTHING, Tool
from linviz.scene.limits import MAX_CLASSES
from linviz.text import message, plural, tr
from linviz.ui.commands.registry import Command, Keys
from linviz.ui.state.session import Session

TOOLS = {
    Tool.POINT: (
        "P",
        # Translate as a tool's name, like Spray, Select, Erase and Probe. It adds points.
        message("Point"),
        message("Click to add a point, drag one to move it, drag the background to pan"),
    ),
    Tool.SPRAY: ("S", message("Spray"), message("Drag to spray points of the chosen class")),
    Tool.SELECT: (
        "V",
        message("Select"),
        message("Drag a box round points, to move, relabel or delete them together"),
    ),
    Tool.ERASE: ("X", message("Erase"), message("Drag over points to remove them")),
    Tool.PROBE: (
        "Q",
        message("Probe"),
        message("Click to pin a probe, and see the computation at that place"),
    ),
}


def select_points(session: Session, rows: Ints) -> None:
    session.notices.clear()
    session.editor.select(rows)
    if len(rows):
        text = plural(
            "{count} point selected. Drag or press Enter to move, press a class's number to "
            "relabel, or Delete to remove.",
            "{count:,} points selected. Drag to move, press a class's number to relabel, or "
            "Delete to remove.",
            len(rows),
        )
        session.notices.tell(text)


def relabel_selection(session: Session, label: int) -> None:
    if (session.editor.scene.labels[rows := session.editor.selected] != label).any():
        session.editor.edit(lambda scene: edits.relabel_points(scene, rows, label))
        text = plural(
            "{count} point relabelled as {name}.",
            "{count:,} points relabelled as {name}.",
            len(rows),
            name=session.editor.scene.classes[label].name,
        )
        session.notices.tell(text, offer="undo")


def choose_class(session: Session, label: int) -> None:
    """With Select in hand it goes to the selection. The number after the last makes a new class."""
    n_classes = len(session.editor.scene.classes)
    if label > n_classes:
        text = message("There are {count} classes; press {key} to add another.")
        session.notices.tell(tr(text, count=n_classes, key=n_classes + 1))
        return
    if label == n_classes:
        session.editor.edit(edits.add_class)
    if label < len(session.editor.scene.classes):
        if session.editor.tool == Tool.SELECT:
            relabel_selection(session, label)
        elif len(session.editor.selected):  # a point that was only clicked keeps its class
            select_points(session, NOTHING)
        session.editor.choose(label=label)


def editing_commands(session: Session, rename: Callable[[], None]) -> Iterator[Command]:
    editor = session.editor

    def swap() -> None:
        editor.edit(edits.swap_classes)
        first = editor.scene.classes[0].name
        session.notices.tell(tr("A positive score now means {name}.", name=first), offer="undo")

    def select_all() -> None:
        editor.choose(tool=Tool.SELECT)
        select_points(session, np.arange(len(editor.scene.points)))

    undo, redo = (partial(editor.travel, backwards) for backwards in (True, False))

    def holds(tool: Tool) -> bool:
        return editor.tool == tool

    for tool, (key, text, tip) in TOOLS.items():
        choose = partial(editor.choose, tool=tool)
        yield Command(f"tool-{tool}", tr(text), tr(tip), choose, key, tool, partial(holds, tool))
    for number in range(1, 10):
        yield Command(
            f"key-{number}", tr("Class {number}", number=number), tr("Choose this class"),
            partial(choose_class, session, number - 1), str(number),
        )  # fmt: skip
    yield from (
        Command(
            "undo", tr("Undo"), tr("Take back the last edit"), undo, Keys.Undo, "undo",
            enabled=lambda: editor.can_travel(backwards=True),
        ),
        Command(
            "redo", tr("Redo"), tr("Make the edit again"), redo, "Ctrl+Shift+Z Ctrl+Y", "redo",
            enabled=lambda: editor.can_travel(backwards=False),
        ),
        Command(
            "select-all", tr("Select all"), tr("Select every point"), select_all, Keys.SelectAll,
        ),
        Command(
            "delete", tr("Delete the selection"), tr("Remove the selected points"),
            lambda: editor.edit(lambda scene: edits.remove_points(scene, editor.selected)),
            "Del Backspace", enabled=lambda: len(editor.selected) > 0,
        ),
        Command(
            "add-class", tr("Add a class"), tr("Add a class"),
            lambda: choose_class(session, len(editor.scene.classes)), icon="add",
            enabled=lambda: len(editor.scene.classes) < MAX_CLASSES,
        ),
        Command(
            "swap-classes", tr("Swap the two classes"),
            tr("Put the other class first, so that a positive score means it"), swap,
            enabled=lambda: len(editor.scene.classes) == 2,
        ),
        Command(
            "rename-class", tr("Rename the class…"), tr("Rename the chosen class"), rename, "F2",
        ),
        Command(
            "remove-class", tr("Remove the class"), tr("Remove the chosen class and its points"),
            lambda: editor.edit(lambda scene: edits.remove_class(scene, editor.label)),
            enabled=lambda: len(editor.scene.classes) > 2,
        ),
    )  # fmt: skip
