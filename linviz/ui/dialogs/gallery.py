"""The built-in lessons, each with a small picture."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from linviz.files.lessons import ALL, lesson_ids, load_lesson
from linviz.text import tr
from linviz.ui.guard import guarded
from linviz.ui.widgets.controls import described, label
from linviz.ui.widgets.layout import column, row
from linviz.ui.widgets.slide_grid import CELL, Entry, SlideGrid


def lesson_entries() -> list[Entry]:
    slides = {name: load_lesson(name) for name in lesson_ids()}
    return [(f"{slide.section}  {slide.title}", slide, name) for name, slide in slides.items()]


@guarded
class Gallery(QDialog):
    chosen = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("gallery")
        self.setWindowTitle("Lessons")
        self._list = described(SlideGrid(), "lesson-list", "Lessons", "Click a lesson to open it")
        self._list.chosen.connect(self._choose)
        text = tr("Open all {count} as a deck", count=len(lesson_ids()))
        everything = QPushButton(text, autoDefault=False)
        described(everything, "all-lessons", text, "Then PageDown goes through them in order")
        everything.clicked.connect(lambda: self._choose(ALL))
        hint = label("Every lesson is live: move its points, change its model.", "aside")
        self.setLayout(column(self._list, row(hint, None, everything), gap=10, margins=(12,) * 4))
        self.resize(QSize(5 * CELL.width() + 44, 700).boundedTo(window.size() - QSize(10, 40)))

    def showEvent(self, event: QShowEvent) -> None:
        self._list.present({"": lesson_entries()})

    def _choose(self, name: str) -> None:
        self.accept()
        self.chosen.emit(name)
