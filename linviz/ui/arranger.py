"""Which panels the window shows, and at what scale: when presenting, or short of room."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from linviz.ui.guard import guarded
from linviz.ui.state.session import Session

# Widths and heights: a screen that suits a scale of 1, the least that holds it, and the panels.
USUAL, LEAST, PANELS = (1100, 650), (560, 420), (260, 70)
SMALLEST = 0.7  # of scales, for a screen that is small because its pixels are doubled
WATCHED = {QEvent.Type.Resize, QEvent.Type.WindowStateChange, QEvent.Type.MouseButtonPress}
NARROW = 880  # below this width, the plot has room for only one panel beside it


@guarded
class Arranger(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        bars: Sequence[QWidget],
        sidebar: QWidget,
        explanation: QWidget,
        plot: QWidget,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._plot = window, session, plot
        self._bars, self._sidebar, self._explanation = bars, sidebar, explanation
        self._is_narrow = self._put_explanation_away = False
        self._presenting = False
        self._blank = QFrame(window)
        self._blank.setObjectName("blank")
        self._blank.setVisible(False)
        self._blank.setCursor(Qt.CursorShape.BlankCursor)
        window.installEventFilter(self)
        session.showing.changed.connect(self._present)
        session.appearance.changed.connect(self._show_panels)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in WATCHED:
            return False
        if kind == QEvent.Type.Resize:
            self._blank.setGeometry(self._window.rect())
            self._measure()
        elif isinstance(event, QWindowStateChangeEvent):
            was_full = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full and self._presenting and not self._window.isFullScreen():
                self._session.showing.present(False)  # by the system's own control
        elif kind == QEvent.Type.MouseButtonPress and self._blank.isVisible():
            self._session.showing.blank(False)
        return False

    def _present(self) -> None:
        showing, window = self._session.showing, self._window
        self._blank.setVisible(showing.blanked)
        self._blank.raise_()
        if showing.presenting != self._presenting:
            self._presenting = showing.presenting
            self._plot.setFocus()
            for panel in self._bars:
                panel.setVisible(not showing.presenting)
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # frees its least size
            full, state = Qt.WindowState.WindowFullScreen, window.windowState()
            window.setWindowState(state | full if showing.presenting else state & ~full)
        self._measure()

    def _show_panels(self) -> None:
        showing, explained = self._session.showing, self._session.appearance.explained
        wanted = showing.tuning or not showing.presenting
        self._sidebar.setVisible(wanted and not (self._is_narrow and explained))
        self._explanation.setVisible(explained)

    def _make_room(self) -> None:
        """The explanation gives way to the models. Asking for it then puts it in their place."""
        showing, appearance = self._session.showing, self._session.appearance
        is_narrow = self._window.width() < NARROW and (showing.tuning or not showing.presenting)
        if is_narrow != self._is_narrow:
            explained = not is_narrow and (appearance.explained or self._put_explanation_away)
            self._is_narrow = is_narrow
            self._put_explanation_away = is_narrow and appearance.explained
            appearance.set(explained=explained)
        self._show_panels()

    def _measure(self) -> None:
        """Text grows with a large screen, and never past what the window can hold."""
        width, height, appearance = (
            self._window.width(),
            self._window.height(),
            self._session.appearance,
        )
        showing = self._session.showing
        self._make_room()
        boost = min(width / USUAL[0], height / USUAL[1]) if showing.presenting else 1
        if showing.tuning or not showing.presenting:
            width, height = width - PANELS[0], height - PANELS[1]
        largest = min(width / LEAST[0], height / LEAST[1])
        boost, largest = max(round(boost, 1), 1.0), max(round(largest, 1), SMALLEST)
        if (boost, largest) != (appearance.boost, appearance.largest):
            self._session.appearance.set(boost=boost, largest=largest)
