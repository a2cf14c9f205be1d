"""Rows, columns and containers."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QSizePolicy, QWidget

from linviz.ui.guard import guarded

Part = QWidget | QLayout | None  # None is stretch


def row(
    *parts: Part, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QBoxLayout:
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif part is None:
            layout.addStretch()
        else:
            layout.addLayout(part)
    return layout


def column(
    *parts: Part, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)
) -> QBoxLayout:
    layout = row(*parts, gap=gap, margins=margins)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


def holding(layout: QLayout, name: str = "") -> QWidget:
    widget = QWidget()
    widget.setObjectName(name)
    widget.setLayout(layout)
    return widget


@guarded
class Pair(QWidget):
    """Side by side, or one above the other if they do not fit, as in a wordier language."""

    def __init__(self, first: QWidget, second: QWidget, gap: int, is_stacked: bool = False) -> None:
        """One that `is_stacked` is so at any width."""
        super().__init__()
        self._first, self._second, self._is_stacked = first, second, is_stacked
        self._box = (column if is_stacked else row)(first, second, gap=gap)
        self._box.setStretch(1, 1)
        # Stacked, that stretch would take the panel's spare height.
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setLayout(self._box)

    @property
    def room_beside(self) -> int:
        first = max(self._first.sizeHint().width(), self._first.minimumWidth())
        return self.width() - first - self._box.spacing()

    def is_crowded(self) -> bool:
        return self._second.minimumSizeHint().width() > self.room_beside

    def minimumSizeHint(self) -> QSize:
        widths = (part.minimumSizeHint().width() for part in (self._first, self._second))
        return QSize(max(widths), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        ways, is_stacked = QBoxLayout.Direction, self._is_stacked or self.is_crowded()
        self._box.setDirection(ways.TopToBottom if is_stacked else ways.LeftToRight)


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


def discard(widget: QWidget) -> None:
    """It may be the one whose signal is being handled, so it is deleted later."""
    for part in (widget, *widget.findChildren(QWidget)):
        part.blockSignals(True)
        part.setObjectName("")
        part.clearFocus()  # or it would pass to a neighbour, and scroll the panel there
    widget.hide()
    widget.deleteLater()
