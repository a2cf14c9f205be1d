"""A showing of the deck to a room."""

from PySide6.QtCore import QObject, Signal

from linviz.scene.editor import Editor


class Showing(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, editor: Editor) -> None:
        super().__init__(parent)
        self._editor = editor
        self.presenting = False
        self.blanked = False  # the screen is black
        self.tuning = False  # the side panel is out

    def present(self, presenting: bool) -> None:
        self._editor.finish()
        self.presenting, self.blanked, self.tuning = presenting, False, False
        self.changed.emit()

    def blank(self, blanked: bool) -> None:
        self.blanked = blanked
        self.changed.emit()

    def tune(self, tuning: bool) -> None:
        self.tuning = tuning
        self.changed.emit()
