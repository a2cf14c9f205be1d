"""The table of the points, which shares its selection with the plot."""

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from linviz.text import CTRL, message, plural, tr
from linviz.ui.commands.editing import relabel_selection
from linviz.ui.guard import guarded
from linviz.ui.panels.point_rows import (
    CLASS,
    COORDINATES,
    HELD_OUT,
    NUMBER,
    Index,
    PointRows,
    as_cells,
)
from linviz.ui.state.session import Session
from linviz.ui.state.worker import Worker
from linviz.ui.style import scale_text
from linviz.ui.widgets.composing import Composition, is_composing
from linviz.ui.widgets.controls import Chooser, described, is_for_the_clicker

Key, Modifier = Qt.Key, Qt.KeyboardModifier
MOVES = {
    Key[f"Key_{n}"] for n in ("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown")
}
EDITS = (Key.Key_Return, Key.Key_Enter, Key.Key_F2)
DIGITS = set("123456789")
OPENINGS = DIGITS | set("0-−+.")  # of a number
PADDING = 18  # round a heading


@guarded
class CellEditors(QStyledItemDelegate):
    def __init__(self, rows: PointRows, parent: QObject) -> None:
        super().__init__(parent)
        self._rows = rows

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor: QWidget
        if index.column() == CLASS:
            editor = Chooser(lambda label: self._finish(editor))
            described(editor, "cell-class", tr("Class"), tr("Choose this point's class"))
        else:
            editor = described(QLineEdit(), "cell", tr("Coordinate"), tr("Type, then Enter"))
            Composition(editor)
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        scene = self._rows.scene
        if isinstance(editor, Chooser):
            editor.present(dict(enumerate(scene.class_names)), int(scene.labels[index.row()]))
        elif isinstance(editor, QLineEdit) and not (editor.isModified() or is_composing(editor)):
            editor.setText(index.data())
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Chooser):
            model.setData(index, editor.currentIndex())
        elif isinstance(editor, QLineEdit) and editor.isModified():  # what it showed was rounded
            editor.setModified(False)
            model.setData(index, editor.text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(editor, QLineEdit) and is_for_the_clicker(editor, event):
            event.ignore()
            return True
        return super().eventFilter(editor, event)

    def _finish(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)


@guarded
class PointTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        tip = message(
            "Double-click a coordinate or a class to change it. {ctrl}+C copies the selection"
        )
        described(self, "point-table", tr("Points"), tr(tip, ctrl=CTRL))
        self._session, self._rows = session, PointRows(session, self)
        self._anchor = 0  # where a range of rows starts
        self._is_picking = False
        self._copying = Worker(self, self._hand_over)
        self.setModel(self._rows)
        self.setItemDelegate(CellEditors(self._rows, self))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.DoubleClicked | self.EditTrigger.AnyKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(CLASS, QHeaderView.ResizeMode.Stretch)
        session.panels_outdated.connect(self._present)

    def showEvent(self, event: QShowEvent) -> None:
        self._present()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_cells()

    def _present(self) -> None:
        if not self.isVisible():
            return
        scale_text(self, self._session.appearance.control_scale)
        editor, rows = self._session.editor, self._rows
        marked = editor.held if len(editor.held) else editor.selected
        is_new, has_other_rows = marked is not rows.marked, editor.scene.ids is not rows.scene.ids
        top = self.verticalScrollBar().value()
        rows.present(editor.scene, marked)
        if has_other_rows:
            self._size_cells()
            self.doItemsLayout()
            self.verticalScrollBar().setValue(top)
        if is_new and 0 < len(marked) < rows.rowCount() and not self._is_picking:
            self._anchor = int(marked[0])
            self.setCurrentIndex(rows.index(self._anchor, max(self.currentIndex().column(), 1)))
            self.scrollTo(self.currentIndex())

    def _size_cells(self) -> None:
        """From samples, since Qt would measure row after row."""
        metrics = self.fontMetrics()
        samples = {
            NUMBER: "0" * max(len(str(self._rows.rowCount())), 3),
            **dict.fromkeys(COORDINATES, "−0.000000"),
            HELD_OUT: tr("Held out"),
        }
        for position, sample in samples.items():
            self.setColumnWidth(position, metrics.horizontalAdvance(sample) + PADDING)
        if self.verticalHeader().defaultSectionSize() != (height := metrics.height() + 8):
            self.verticalHeader().setDefaultSectionSize(height)

    # Selecting

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(self.rowAt(round(event.position().y())), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_held = event.buttons() == Qt.MouseButton.LeftButton and not event.modifiers()
        row = self.rowAt(round(event.position().y()))
        if is_held and row not in (-1, self.currentIndex().row()):
            self.setCurrentIndex(self._rows.index(row, self.currentIndex().column()))
            self._pick(row, Modifier.ShiftModifier)

    def _pick(self, row: int, modifiers: Qt.KeyboardModifier) -> None:
        editor = self._session.editor
        if not 0 <= row < len(editor.scene.points):
            return
        if modifiers & Modifier.ShiftModifier:
            low, high = sorted((min(self._anchor, len(editor.scene.points) - 1), row))
            rows = np.arange(low, high + 1)
        else:
            self._anchor, rows = row, np.array([row])
            if modifiers & Modifier.ControlModifier:
                rows = np.setxor1d(editor.selected, rows, assume_unique=True)
        self._is_picking = True
        try:
            editor.select(rows)
        finally:
            self._is_picking = False

    # The keys

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            event.setAccepted(self._wants(event) and not is_for_the_clicker(self, event))
            return True
        return super().event(event)

    def _wants(self, event: QKeyEvent) -> bool:
        """The window keeps its other keys, such as Delete and undo."""
        if event.matches(QKeySequence.StandardKey.Copy):
            return True
        if event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier):
            return False
        typed = OPENINGS if self.currentIndex().column() in COORDINATES else DIGITS
        is_typing = event.text() in typed and len(self._session.editor.selected) > 0
        return event.key() in MOVES or event.key() in EDITS or is_typing

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, index = self._session, self.currentIndex()
        if self.state() == self.State.EditingState:
            return  # the cell's editor has had it
        if not self._wants(event):
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        elif event.key() in MOVES:
            if event.key() in (Key.Key_Home, Key.Key_End):
                row = 0 if event.key() == Key.Key_Home else self._rows.rowCount() - 1
                self.setCurrentIndex(self._rows.index(row, max(index.column(), 0)))
            else:
                super().keyPressEvent(event)
            self._pick(self.currentIndex().row(), event.modifiers() & Modifier.ShiftModifier)
        elif event.key() in EDITS:
            self.edit(index, self.EditTrigger.AllEditTriggers, event)
        elif index.column() in COORDINATES and len(session.editor.selected) == 1:
            self.edit(index, self.EditTrigger.AnyKeyPressed, event)
        elif event.text() in DIGITS and int(event.text()) <= len(session.editor.scene.classes):
            relabel_selection(session, int(event.text()) - 1)

    def _copy(self) -> None:
        """All the points, if none is selected."""
        scene, selected = self._session.editor.scene, self._session.editor.selected
        rows = selected if len(selected) else np.arange(len(scene.points))
        self._session.notices.tell(tr("Copying the points…"))
        self._copying.run(lambda: (as_cells(scene, rows), len(rows)))

    def _hand_over(self, copied: tuple[str, int]) -> None:
        text, count = copied
        QApplication.clipboard().setText(text)
        self._session.notices.tell(
            plural("{count} point copied.", "{count:,} points copied.", count)
        )
