"""Slides as small pictures, under headings. The pictures come one by one, so it opens at once."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QIcon, QImage, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from linviz.figures.board.lines import gist
from linviz.figures.board.markdown import summary
from linviz.figures.figure import Figure
from linviz.scene.fitting import Fitting, fit_pane
from linviz.scene.slide import Slide
from linviz.ui.guard import guarded
from linviz.ui.paint.shapes import Frame, ShapePainter
from linviz.ui.paint.text import colour, draw_paragraph, draw_text, elided, font, prepare, saved
from linviz.ui.state.worker import Worker
from linviz.ui.widgets import layout
from linviz.ui.widgets.escaping import tooltip

THUMBNAIL, CELL = QSize(176, 104), QSize(194, 166)
SHRINK, HEADING_HEIGHT = 0.42, 44
DETAIL_HEIGHT, DETAIL_SIZE, DETAIL = 18, 12, Qt.ItemDataRole.AccessibleDescriptionRole
PADDING, MOST_LINES = 3, 3  # round a cell, as in the style sheet; and of a name

Index = QModelIndex | QPersistentModelIndex


class Entry(NamedTuple):
    name: str
    slide: Slide
    target: object  # what choosing it gives
    detail: str = ""  # in small print, between the picture and the name


@guarded
class _Cell(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(DETAIL):
            option.decorationSize = THUMBNAIL + QSize(0, DETAIL_HEIGHT)
            option.decorationAlignment = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter
        if option.features & QStyleOptionViewItem.ViewItemFeature.HasDecoration:
            option.displayAlignment = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if detail := index.data(DETAIL):
            cell, muted = QRectF(option.rect), option.palette.placeholderText().color().name()
            y = cell.top() + 2 * PADDING + THUMBNAIL.height() + DETAIL_HEIGHT / 2
            text = elided(detail, THUMBNAIL.width(), DETAIL_SIZE)
            with saved(painter):
                draw_text(painter, cell.center().x(), y, text, muted, DETAIL_SIZE, align=0.5)


@guarded
class SlideGrid(QListWidget):
    chosen = Signal(object)

    def __init__(self, fit: Fitting = fit_pane, reveals: bool = True) -> None:
        """Unless it `reveals`, a hidden answer stays hidden, as the room may be watching."""
        super().__init__()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setIconSize(THUMBNAIL)
        self.setWordWrap(True)
        self.setItemDelegate(_Cell(self))
        self._fit, self._reveals = fit, reveals
        self._entries: dict[int, Entry] = {}  # by row; the other rows are headings
        self._icons: WeakKeyDictionary[Slide, QIcon] = WeakKeyDictionary()
        self._worker = Worker(self, self._land)
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.choose(self.row(item)))

    def present(
        self,
        groups: Mapping[str, Sequence[Entry]],
        current: object = None,
        beside: Mapping[str, QWidget] | None = None,
    ) -> None:
        """`beside` has controls to put at the end of some of the headings."""
        self.clear()
        self._entries = {}
        blank = QPixmap(THUMBNAIL)
        blank.fill(Qt.GlobalColor.transparent)
        for heading, entries in groups.items():
            if heading and entries:
                self._add_heading(heading, (beside or {}).get(heading))
            size = QSize(CELL.width(), max([CELL.height(), *map(self._height_for, entries)]))
            for entry in entries:
                name, slide, _, detail = self._entries[self.count()] = entry
                item = QListWidgetItem(self._icons.get(slide, QIcon(blank)), name, self)
                item.setToolTip(tooltip(gist(slide) or name))
                item.setData(DETAIL, detail)
                item.setSizeHint(size)
        self._stretch_headings()
        rows = [row for row, entry in self._entries.items() if entry.target == current]
        self.setCurrentRow(next(iter([*rows, *self._entries]), -1))
        self._draw_next()

    def choose(self, row: int) -> None:
        if self.isVisible() and row in self._entries:  # a click can count as activation too
            self.chosen.emit(self._entries[row].target)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._stretch_headings()

    def hideEvent(self, event: QHideEvent) -> None:
        self._worker.cancel()

    def _add_heading(self, text: str, controls: QWidget | None) -> None:
        item = QListWidgetItem(text, self)
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        item.setFont(font(16, True))
        if controls:
            at_the_end = layout.row(None, controls, margins=(0, 0, 4, 0))
            self.setItemWidget(item, layout.holding(at_the_end))

    def _height_for(self, entry: Entry) -> int:
        metrics, room = self.fontMetrics(), QRect(0, 0, THUMBNAIL.width(), CELL.height())
        name = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, entry.name).height()
        words = min(name, MOST_LINES * metrics.lineSpacing()) + DETAIL_HEIGHT * bool(entry.detail)
        return THUMBNAIL.height() + words + 4 * PADDING

    def _stretch_headings(self) -> None:
        for row in set(range(self.count())) - self._entries.keys():
            self.item(row).setSizeHint(QSize(self.width() - 24, HEADING_HEIGHT))
        self.scheduleDelayedItemsLayout()  # a heading's controls have had it laid out already

    def _draw_next(self) -> None:
        """Those in sight come first, and then those nearest the chosen one."""

        def remoteness(row: int) -> tuple[bool, int]:
            is_in_sight = self.visualItemRect(self.item(row)).intersects(self.viewport().rect())
            return not is_in_sight, abs(row - self.currentRow())

        missing = [row for row, entry in self._entries.items() if entry.slide not in self._icons]
        if missing:
            slide = self._entries[min(missing, key=remoteness)].slide
            shown = slide.revealed() if self._reveals else slide.at(1)
            drawing = partial(_thumbnail, shown, self._fit, self.devicePixelRatio())
            self._worker.run(lambda: (slide, drawing()), patience=0)

    def _land(self, drawn: tuple[Slide, QImage]) -> None:
        slide, picture = drawn[0], QPixmap.fromImage(drawn[1])
        icon = self._icons[slide] = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        for row, entry in self._entries.items():
            if entry.slide is slide:
                self.item(row).setIcon(icon)
        self._draw_next()


def _thumbnail(slide: Slide, fit: Fitting, ratio: float) -> QImage:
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
