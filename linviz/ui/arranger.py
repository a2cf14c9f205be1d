"""Which panels the window shows, and at what scale: when presenting, or short of room."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWindowStateChangeEvent
from PySide6.QtWidgets import QApplication, QFrame, QWidget

from linviz.figures.answers import needs_room
from linviz.text import tr
from linviz.ui.centre import Centre
from linviz.ui.guard import guarded
from linviz.ui.panels.sidebar import WIDTH, Sidebar
from linviz.ui.state.appearance import SLIGHTLY
from linviz.ui.state.session import Session
from linviz.ui.state.showing import Seating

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
        sidebar: Sidebar,
        centre: Centre,
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._bars, self._sidebar, self._centre = bars, sidebar, centre
        self._is_narrow = self._put_explanation_away = self._has_second_picture = False
        self._presenting = self._tuning = False
        self._is_writing = False  # the beat editor is out, and stays while the picture is set up
        self._kind: object = None  # the kind of slide that the panels are arranged for
        self._blank = QFrame(window)
        self._blank.setObjectName("blank")
        self._blank.setVisible(False)
        self._blank.setCursor(Qt.CursorShape.BlankCursor)
        window.installEventFilter(self)
        session.showing.changed.connect(self._present)
        session.appearance.changed.connect(self._make_room)
        session.panels_outdated.connect(self._follow)
        sidebar.tabs.currentChanged.connect(self._follow_tabs)
        sidebar.turned.connect(self._measure)

    def follow_centre(self) -> None:
        """It has moved to another window."""
        self._blank.setParent(self._stage)
        self._stage.installEventFilter(self)

    @property
    def _stage(self) -> QWidget:
        """The window that the plot is in."""
        return self._centre.window()

    @property
    def _shares_with_panels(self) -> bool:
        showing = self._session.showing
        is_asked_for = showing.tuning or self._sidebar.has_table
        return not showing.presenting or (is_asked_for and not showing.is_apart)

    def open_beat_editor(self) -> None:
        self._sidebar.turn_to_scenes()
        self._follow_tabs()

    def open_setting(self, key: str) -> None:
        """Brings out the side panel, with the cursor in that setting's field."""
        showing = self._session.showing
        self._sidebar.show_table(False)
        if showing.presenting and showing.seating != Seating.MIRROR:
            showing.show_side_panel(True)
        if self._sidebar.isHidden():
            self._session.appearance.set(explained=False)
        if not self._sidebar.turn_to_setting(key):
            self._session.notices.tell(tr("This screen has no room for the settings."), True)

    def _follow_tabs(self) -> None:
        self._is_writing = self._is_writing or self._sidebar.is_on_scenes
        self._show_panels()

    def _follow(self) -> None:
        session, slide = self._session, self._session.editor.slide
        kind = session.editor.deck, session.has_board, slide.is_text, bool(slide.beats)
        if kind != self._kind:
            self._kind = kind
            self._is_writing = self._sidebar.is_on_scenes
            self._measure()
        if (is_two := needs_room(slide.view, len(slide.scene.panes))) != self._has_second_picture:
            self._has_second_picture = is_two
            self._make_room()

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in WATCHED:
            return False
        if kind == QEvent.Type.Resize:
            self._blank.setGeometry(self._stage.rect())
            self._measure()
        elif isinstance(event, QWindowStateChangeEvent) and window is self._window:
            was_full = event.oldState() & Qt.WindowState.WindowFullScreen
            if was_full and self._presenting and not self._window.isFullScreen():
                self._session.showing.stop()  # by the system's own control
        elif kind == QEvent.Type.MouseButtonPress and self._blank.isVisible():
            self._session.showing.blank(False)
        return False

    def _present(self) -> None:
        showing, window = self._session.showing, self._window
        self._blank.setGeometry(self._stage.rect())
        self._blank.setVisible(showing.blanked)
        self._blank.raise_()
        if (showing.presenting, showing.tuning) != (self._presenting, self._tuning):
            self._tuning = showing.tuning
            self._sidebar.show_table(False)
        if showing.presenting != self._presenting:
            self._presenting = showing.presenting
            self._centre.canvas.setFocus()
            for panel in self._bars:
                panel.setVisible(not showing.presenting)
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # frees its least size
            full, state = Qt.WindowState.WindowFullScreen, window.windowState()
            window.setWindowState(state | full if showing.presenting else state & ~full)
        self._measure()

    def _show_panels(self) -> None:
        showing, explained = self._session.showing, self._session.appearance.explained
        is_beside = explained or self._session.has_board
        has_room = self._shares_with_panels and not (self._stage.width() < NARROW and is_beside)
        is_on_console = showing.seating == Seating.CONSOLE and showing.has_side_panel
        self._sidebar.setVisible(has_room or is_on_console or self._sidebar.has_table)
        self._centre.arrange(self._is_writing and not showing.presenting)

    def _make_room(self) -> None:
        """The explanation gives way to models, large text or a second picture, until asked for."""
        showing, appearance = self._session.showing, self._session.appearance
        spare = self._stage.width() - (self._sidebar.minimumWidth() - WIDTH)  # the table is wider
        is_narrow = spare < NARROW and self._shares_with_panels
        if showing.presenting and appearance.size > SLIGHTLY:
            is_narrow |= self._stage.width() < NARROW * appearance.size * appearance.boost
        is_narrow |= self._has_second_picture and spare < 2 * NARROW * appearance.boost
        if is_narrow != self._is_narrow:
            explained = not is_narrow and (appearance.explained or self._put_explanation_away)
            self._is_narrow = is_narrow
            self._put_explanation_away = is_narrow and appearance.explained
            appearance.set(explained=explained)
        self._show_panels()

    def _measure(self) -> None:
        """Text grows with a large screen, and never past what the window can hold."""
        width, height = self._stage.width(), self._stage.height()
        showing, appearance = self._session.showing, self._session.appearance
        self._make_room()
        boost = min(width / USUAL[0], height / USUAL[1]) if showing.presenting else 1
        if self._shares_with_panels:
            width, height = width - PANELS[0], height - PANELS[1]
        largest = min(width / LEAST[0], height / LEAST[1])
        boost = max(round(boost, 1), 1.0)
        if self._session.has_board:  # whose text grows by itself, while the plot keeps its room
            largest = min(largest, SLIGHTLY * boost)
        largest = max(round(largest, 1), SMALLEST)
        if (boost, largest) != (appearance.boost, appearance.largest):
            self._session.appearance.set(boost=boost, largest=largest)
