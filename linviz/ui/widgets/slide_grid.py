"""Slides as small pictures, under headings. The pictures come one by one, so it opens at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QIcon, QImage, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from linviz.figures.board.markdown import summary
from linviz.figures.figure import Figure
from linviz.scene.fitting import Outcome, fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from linviz.ui.guard import guarded
from linviz.ui.paint.page import prepare
from linviz.ui.paint.shapes import Frame, ShapePainter
from linviz.ui.paint.text import colour, draw_paragraph, font
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.words import tooltip

THUMBNAIL, CELL = QSize(176, 104), QSize(194, 166)
SHRINK, HEADING_HEIGHT = 0.42, 34

Entry = tuple[str, Slide, object]  # its name, the slide, and what choosing it gives


@guarded
class SlideGrid(QListWidget):
    chosen = Signal(object)

    def __init__(
        self, fit: Callable[[Scene, int], Outcome] = fit_pane, reveals: bool = True
    ) -> None:
        """Unless it `reveals`, a hidden answer stays hidden, as the room may be watching."""
        super().__init__()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(THUMBNAIL)
        self.setWordWrap(True)
        self._fit, self._reveals = fit, reveals
        self._entries: dict[int, Entry] = {}  # by row; the other rows are headings
        self._icons: WeakKeyDictionary[Slide, QIcon] = WeakKeyDictionary()
        self._worker = Worker(self, self._land)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.choose(self.row(item)))

    def present(self, groups: Mapping[str, Sequence[Entry]], current: object = None) -> None:
        self.clear()
        self._entries = {}
        blank = QPixmap(THUMBNAIL)
        blank.fill(Qt.GlobalColor.transparent)
        for heading, entries in groups.items():
            if heading and entries:
                item = QListWidgetItem(heading, self)
                item.setFlags(Qt.ItemFlag.NoItemFlags)
                item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
                item.setFont(font(16, True))
            for entry in entries:
                name, slide, _ = self._entries[self.count()] = entry
                item = QListWidgetItem(self._icons.get(slide, QIcon(blank)), name, self)
                item.setToolTip(tooltip(summary(slide.caption, 400) or name))
                item.setSizeHint(CELL)
        self._stretch_headings()
        rows = [row for row, entry in self._entries.items() if entry[2] == current]
        self.setCurrentRow(next(iter([*rows, *self._entries]), -1))
        self._draw_next()

    def choose(self, row: int) -> None:
        if self.isVisible() and row in self._entries:  # a click can count as activation too
            self.chosen.emit(self._entries[row][2])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._stretch_headings()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()

    def _stretch_headings(self) -> None:
        for row in set(range(self.count())) - self._entries.keys():
            self.item(row).setSizeHint(QSize(self.width() - 24, HEADING_HEIGHT))

    def _draw_next(self) -> None:
        """Those nearest the chosen one come first, as they are the ones in sight."""
        missing = [row for row, entry in self._entries.items() if entry[1] not in self._icons]
        if missing:
            slide = self._entries[min(missing, key=lambda row: abs(row - self.currentRow()))][1]
            shown = slide.revealed() if self._reveals else slide.at(1)
            drawing = partial(_thumbnail, shown, self._fit, self.devicePixelRatio())
            self._worker.run(lambda: (slide, drawing()), patience=0)

    def _land(self, drawn: tuple[Slide, QImage]) -> None:
        slide, picture = drawn[0], QPixmap.fromImage(drawn[1])
        icon = self._icons[slide] = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        for row, entry in self._entries.items():
            if entry[1] is slide:
                self.item(row).setIcon(icon)
        self._draw_next()


def _thumbnail(slide: Slide, fit: Callable[[Scene, int], Outcome], ratio: float) -> QImage:
    figure = Figure.of(slide, fit)
    width, height = THUMBNAIL.width() / SHRINK / figure.n_plots, THUMBNAIL.height() / SHRINK
    picture = QImage(THUMBNAIL * ratio, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(ratio)
    picture.fill(colour(figure.theme.note if slide.is_text else figure.theme.paper))
    with QPainter(picture) as painter:
        prepare(painter, SHRINK)
        if slide.is_text:
            rect = QRectF(20, 20, width * figure.n_plots - 40, height)
            draw_paragraph(painter, rect, summary(slide.beats[0].say), figure.theme.muted, 30)
        for pane, plot in enumerate([] if slide.is_text else figure.plots(width - 4, height)):
            frame = Frame(QRectF(pane * width + 2, 0, width - 4, height), plot.limits)
            ShapePainter(painter, frame, figure.theme).paint(plot.shapes)
    return picture
