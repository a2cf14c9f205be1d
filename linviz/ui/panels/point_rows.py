"""The points as the rows of a table. A cell is worked out only when it is looked at."""

import csv
import io
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from linviz.errors import InputError
from linviz.files.tables.cells import guard
from linviz.jobs import tracked
from linviz.models.data import Ints
from linviz.scene import edits
from linviz.scene.editor import NOTHING
from linviz.scene.scene import Scene
from linviz.text import tr
from linviz.ui.commands.points import parse_coordinates, put_point, typed_number
from linviz.ui.paint.text import colour
from linviz.ui.state.session import Session
from linviz.ui.style import marker_icon
from linviz.ui.widgets.escaping import tooltip

Index = QModelIndex | QPersistentModelIndex
NUMBER, FIRST, SECOND, CLASS, HELD_OUT = range(5)
COORDINATES = (FIRST, SECOND)
# As plain numbers, because Qt asks about every role of every cell, and its enums are slow.
TEXT, EDIT, ICON, TIP, ALIGNMENT, BACKGROUND, DESCRIPTION = (
    Qt.ItemDataRole[f"{name}Role"].value
    for name in (
        "Display", "Edit", "Decoration", "ToolTip", "TextAlignment", "Background",
        "AccessibleDescription",
    )
)  # fmt: skip
LEFT, RIGHT = (
    (side | Qt.AlignmentFlag.AlignVCenter).value
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
FIXED = Qt.ItemFlag.ItemIsEnabled
EDITABLE = FIXED | Qt.ItemFlag.ItemIsEditable
TOP = QModelIndex()
BLOCK = 1000  # rows copied between checkpoints


class PointRows(QAbstractTableModel):
    """It marks the selection itself: Qt's takes seconds over many scattered rows."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._theme = session, session.appearance.theme
        self.scene, self.marked = Scene.empty(), NOTHING
        self._is_marked = np.zeros(0, dtype=bool)

    def present(self, scene: Scene, marked: Ints) -> None:
        theme = self._session.appearance.theme
        if scene is self.scene and marked is self.marked and theme is self._theme:
            return
        has_other_rows = scene.ids is not self.scene.ids or scene.axes != self.scene.axes
        if has_other_rows:
            self.beginResetModel()
        self.scene, self.marked, self._theme = scene, marked, theme
        self._is_marked = np.zeros(len(scene.points), dtype=bool)
        self._is_marked[marked] = True
        if has_other_rows:
            self.endResetModel()
        elif len(scene.points):
            self.dataChanged.emit(self.index(0, 0), self.index(len(scene.points) - 1, HELD_OUT))

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.scene.points)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else HELD_OUT + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if FIRST <= index.column() <= CLASS else FIXED

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = TEXT) -> Any:
        if role not in (TEXT, TIP, ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        if role == ALIGNMENT:
            return RIGHT if section <= SECOND else LEFT
        # Translate as short for "number", over the points' numbers.
        title = (tr("No."), *self.scene.axes, tr("Class"), tr("Held out"))[section]
        return title if role == TEXT else tooltip(title)

    def data(self, index: Index, role: int = TEXT) -> Any:
        if role in (TEXT, EDIT):
            return self._text(index.row(), index.column())
        if role == ALIGNMENT:
            return RIGHT if index.column() <= SECOND else LEFT
        if role == BACKGROUND and self._is_marked[index.row()]:
            return colour(self._theme.highlight)
        if role == ICON and index.column() == CLASS:
            style = self.scene.classes[self.scene.labels[index.row()]].style
            return marker_icon(style, self._theme.classes[style])
        if role == DESCRIPTION and self._is_marked[index.row()]:
            return tr("Selected")
        if role == TIP and FIRST <= index.column() <= CLASS:
            return tooltip(self._text(index.row(), index.column()))
        return None

    def _text(self, row: int, column: int) -> str:
        scene = self.scene
        if column == NUMBER:
            return str(row + 1)
        if column == CLASS:
            return scene.class_names[scene.labels[row]]
        if column == HELD_OUT:
            return tr("yes") if scene.held_out[row] else tr("no")
        return typed_number(scene.points[row, column - FIRST])

    def setData(self, index: Index, value: Any, role: int = EDIT) -> bool:
        """A coordinate is typed text, and a class is its number."""
        session, row = self._session, index.row()
        if session.editor.scene.ids is not self.scene.ids:  # the row is now another point's
            return False
        if index.column() == CLASS:
            session.editor.edit(lambda scene: edits.relabel_points(scene, np.array([row]), value))
            return True
        place = session.editor.scene.points[row].copy()
        try:
            (place[index.column() - FIRST],) = parse_coordinates(value, 1)
        except InputError as error:
            session.notices.tell(error.in_window, warning=True)
            return False
        put_point(session, row, place)
        return True


def as_cells(scene: Scene, rows: Ints) -> str:
    """In full precision, to paste into a spreadsheet or back into linviz."""
    stream, names = io.StringIO(), [guard(name) for name in scene.class_names]
    writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
    writer.writerow([*(guard(name, heading=True) for name in scene.axes), "class"])
    for start in tracked(range(0, len(rows), BLOCK)):
        block = rows[start : start + BLOCK]
        classes = (names[label] for label in scene.labels[block].tolist())
        writer.writerows(zip(*scene.points[block].T.tolist(), classes, strict=True))
    return stream.getvalue()
