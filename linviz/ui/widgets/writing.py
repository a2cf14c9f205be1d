"""A field for a title, a caption or a beat's text."""

from PySide6.QtCore import QEvent, QMimeData, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from linviz.figures.board.markdown import unwrapped
from linviz.ui.guard import guarded
from linviz.ui.widgets.composing import Composition
from linviz.ui.widgets.controls import passes_key_on


@guarded
class Writing(QPlainTextEdit):
    left = Signal()
    went_on = Signal()  # with Ctrl+Enter

    def __init__(self, one_line: bool = False, placeholder: str = "") -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self._one_line = one_line
        if one_line:
            self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        Composition(self)

    @property
    def written(self) -> str:
        text = self.toPlainText()
        return " ".join(text.split()) if self._one_line else text.strip()

    def event(self, event: QEvent) -> bool:
        return passes_key_on(self, event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc hands the keys back to the plot, and so does Enter where there is one line."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape or (is_enter and self._one_line):
            self.clearFocus()
        elif is_enter and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.went_on.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.horizontalScrollBar().setValue(0)  # so that a long title shows its start
        self.left.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(unwrapped(source.text().replace("\r\n", "\n")))

    def present(self, text: str) -> None:
        if text not in (self.written, self.toPlainText()):
            with QSignalBlocker(self):
                self.setPlainText(text)
