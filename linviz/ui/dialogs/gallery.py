"""The built-in lessons, each with a small picture."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QPushButton, QWidget

from linviz.figures.board.markdown import plain_text
from linviz.figures.figure import Figure
from linviz.files.lessons import ALL, lesson_ids, load_lesson
from linviz.scene.slide import Slide
from linviz.text import tr
from linviz.ui.paint.page import prepare
from linviz.ui.paint.shapes import Frame, ShapePainter
from linviz.ui.paint.text import colour
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.controls import described, label
from linviz.ui.widgets.layout import column, row
from linviz.ui.widgets.words import tooltip

THUMBNAIL, CELL = QSize(176, 104), QSize(194, 166)
SHRINK = 0.42


class Gallery(QDialog):
    chosen = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("gallery")
        self.setWindowTitle("Lessons")
        self._ids = lesson_ids()
        self._list = described(QListWidget(), "lesson-list", "Lessons", "Click a lesson to open it")
        self._list.setViewMode(QListWidget.ViewMode.IconMode)
        self._list.setMovement(QListWidget.Movement.Static)
        self._list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self._list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._list.setIconSize(THUMBNAIL)
        self._list.setGridSize(CELL)
        self._list.setWordWrap(True)
        for slide in map(load_lesson, self._ids):
            item = QListWidgetItem(f"{slide.section}  {slide.title}", self._list)
            item.setToolTip(tooltip(plain_text(slide.caption) or slide.caption))
            item.setSizeHint(CELL - QSize(4, 4))
        for signal in (self._list.itemClicked, self._list.itemActivated):
            signal.connect(lambda item: self._choose(self._ids[self._list.row(item)]))

        text = tr("Open all {count} as a deck", count=len(self._ids))
        everything = QPushButton(text, autoDefault=False)
        described(everything, "all-lessons", text, "Then PageDown goes through them in order")
        everything.clicked.connect(lambda: self._choose(ALL))
        hint = label("Every lesson is live: move its points, change its model.", "aside")
        self.setLayout(column(self._list, row(hint, None, everything), gap=10, margins=(12,) * 4))
        self.resize(QSize(5 * CELL.width() + 44, 700).boundedTo(window.size() - QSize(10, 40)))
        self._drawn = 0
        self._worker = Worker(self, self._show_thumbnail)
        self._draw_next()

    def _choose(self, name: str) -> None:
        if self.isVisible():  # a click can count as activation too
            self.accept()
            self.chosen.emit(name)

    def _draw_next(self) -> None:
        """One at a time, so that the gallery opens at once."""
        if self._drawn < len(self._ids):
            slide = load_lesson(self._ids[self._drawn])
            self._worker.run(partial(_thumbnail, slide, self.devicePixelRatio()), patience=0)

    def _show_thumbnail(self, image: QImage) -> None:
        picture = QPixmap.fromImage(image)
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        self._list.item(self._drawn).setIcon(icon)
        self._drawn += 1
        self._draw_next()


def _thumbnail(slide: Slide, ratio: float) -> QImage:
    figure = Figure.of(replace(slide, view=replace(slide.view, concealed=False, step=None)))
    width, height = THUMBNAIL.width() / SHRINK / figure.n_plots, THUMBNAIL.height() / SHRINK
    picture = QImage(THUMBNAIL * ratio, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour(figure.theme.paper))
    with QPainter(picture) as painter:
        prepare(painter, SHRINK)
        for pane, plot in enumerate(figure.plots(width - 4, height)):
            frame = Frame(QRectF(pane * width + 2, 0, width - 4, height), plot.limits)
            ShapePainter(painter, frame, figure.theme).paint(plot.shapes)
    return picture
