"""The course by lecture, each lesson with a small picture."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from linviz.files.lessons import ALL, LECTURES, Part, course, lesson_ids, load_lesson
from linviz.text import plural, tr
from linviz.ui.guard import guarded
from linviz.ui.widgets.controls import described, label, push_button
from linviz.ui.widgets.layout import column, holding, row
from linviz.ui.widgets.slide_grid import CELL, Entry, SlideGrid

MOST_COLUMNS, TALLEST = 6, 1000
EDGES, CLEARANCE = 44, QSize(10, 40)  # beside the columns; and round the dialog, for its frame


def lesson_entry(name: str, minutes: int | None = None) -> Entry:
    slide = load_lesson(name)
    details = slide.section and f"§{slide.section}", minutes and tr("{n} min", n=minutes)
    return Entry(slide.title, slide, name, " · ".join(each for each in details if each))


@guarded
class Gallery(QDialog):
    chosen = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("gallery")
        self.setWindowTitle(tr("Lessons"))
        self._last = ""  # it opens again at the lesson that was chosen
        self._list = described(
            SlideGrid(), "lesson-list", tr("Lessons"), tr("Click a lesson to open it")
        )
        self._list.chosen.connect(self._choose)
        text = tr("Open all {count} as a deck", count=len(lesson_ids()))
        everything = self._opener(ALL, "all-lessons", text)
        hint = label(tr("Every lesson is live: move its points, change its model."), "aside")
        self.setLayout(column(self._list, row(hint, None, everything), gap=10, margins=(12,) * 4))
        room = window.size() - CLEARANCE
        columns = min((room.width() - EDGES) // CELL.width(), MOST_COLUMNS)
        self.resize(columns * CELL.width() + EDGES, min(room.height(), TALLEST))

    def showEvent(self, event: QShowEvent) -> None:
        groups, beside = {}, {}
        for name, part in course().items():
            heading = part.title
            if name in LECTURES:
                heading = tr("Lecture {number}: {title}", number=LECTURES[name], title=part.title)
                beside[heading] = self._about(name, part)
            groups[heading] = [lesson_entry(*lesson) for lesson in part.minutes.items()]
        self._list.present(groups, self._last, beside)

    def _about(self, lecture: str, part: Part) -> QWidget:
        time = label(plural("{count} minute", "{count} minutes", part.total), "aside")
        text = tr("Open lecture {number}", number=LECTURES[lecture])
        opener = self._opener(lecture, f"open-{lecture}", text)
        opener.setProperty("leading", True)
        return holding(row(time, opener, gap=12), f"about-{lecture}")

    def _opener(self, deck: str, name: str, text: str) -> QPushButton:
        tip = tr("Then PageDown goes through its lessons in order")
        return push_button(name, text, tip, lambda: self._choose(deck))

    def _choose(self, name: str) -> None:
        self._last = name
        self.accept()
        self.chosen.emit(name)
