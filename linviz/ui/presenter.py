"""Presenter mode: the whole screen, without the editing panels."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from linviz.ui.guard import guarded
from linviz.ui.state.session import Session

# Widths and heights: a screen that suits a scale of 1, the least that holds it, and the panels.
USUAL, LEAST, PANELS = (1100, 650), (560, 420), (260, 70)


@guarded
class Presenter(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        bars: Sequence[QWidget],
        sidebar: QWidget,
        plot: QWidget,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._plot = window, session, plot
        self._bars, self._sidebar = bars, sidebar
        self._presenting = False
        self._blank = QFrame(window)
        self._blank.setObjectName("blank")
        self._blank.setVisible(False)
        self._blank.setCursor(Qt.CursorShape.BlankCursor)
        window.installEventFilter(self)
        session.showing.changed.connect(self._present)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._blank.setGeometry(self._window.rect())
            self._measure()
        elif isinstance(event, QWindowStateChangeEvent):
            was_full = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full and self._presenting and not self._window.isFullScreen():
                self._session.showing.present(False)  # by the system's own control
        elif event.type() == QEvent.Type.MouseButtonPress and self._blank.isVisible():
            self._session.showing.blank(False)
        return False

    def _present(self) -> None:
        showing, window = self._session.showing, self._window
        self._blank.setVisible(showing.blanked)
        self._blank.raise_()
        self._sidebar.setVisible(showing.tuning or not showing.presenting)
        if showing.presenting != self._presenting:
            self._presenting = showing.presenting
            self._plot.setFocus()
            for panel in self._bars:
                panel.setVisible(not showing.presenting)
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # frees its least size
            full, state = Qt.WindowState.WindowFullScreen, window.windowState()
            window.setWindowState(state | full if showing.presenting else state & ~full)
        self._measure()

    def _measure(self) -> None:
        """Text grows with a large screen, and never past what the window can hold."""
        width, height, appearance = (
            self._window.width(),
            self._window.height(),
            self._session.appearance,
        )
        showing = self._session.showing
        boost = min(width / USUAL[0], height / USUAL[1]) if showing.presenting else 1
        if showing.tuning or not showing.presenting:
            width, height = width - PANELS[0], height - PANELS[1]
        largest = min(width / LEAST[0], height / LEAST[1])
        boost, largest = (max(round(factor, 1), 1.0) for factor in (boost, largest))
        if (boost, largest) != (appearance.boost, appearance.largest):
            self._session.appearance.set(boost=boost, largest=largest)
