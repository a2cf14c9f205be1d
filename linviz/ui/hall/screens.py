"""Which screen the room gets, and which the lecturer.

The main window never changes screen, as a window manager may refuse to move a full one. A second
window fills the other screen, and the picture and the console are moved between the two.
"""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from linviz.ui.centre import Centre
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.hall.console import Console
from linviz.ui.state.detours import Detours
from linviz.ui.state.session import Session
from linviz.ui.state.showing import Seating
from linviz.ui.widgets.controls import PRESENTING
from linviz.ui.widgets.layout import row


@guarded
class SecondWindow(QWidget):
    def __init__(self, main: QWidget, place: QRect | None, leave: Callable[[], None]) -> None:
        """`place` is a screen's. In a rehearsal it has none, and is seen only in the console."""
        super().__init__(main, Qt.WindowType.Window)
        self.setObjectName("second-window")
        self.setProperty(PRESENTING, True)
        self.setWindowTitle("linviz")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, place is None)
        self._main = main
        self.place, self._leave, self.body = place, leave, row(gap=0)
        self.body.setSizeConstraint(QBoxLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self.body)
        self.addActions(main.actions())  # so that the keys work whichever window has them
        # The system's window would stay over the main one. winId() would make it too, but with
        # one for each of the main window's parts.
        self.create()
        handle, area = self.windowHandle(), place or main.screen().geometry()
        handle.setTransientParent(None)  # type: ignore[arg-type]
        handle.setScreen(QGuiApplication.screenAt(area.center()) or main.screen())
        self.setGeometry(area)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter does here what it does in the main window."""
        QApplication.sendEvent(self._main, event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.ignore()
        QTimer.singleShot(0, self, self._leave)


class Screens(QObject):
    moved = Signal()  # the picture is in another window

    def __init__(
        self,
        main: QWidget,
        session: Session,
        commands: Commands,
        detours: Detours,
        body: QBoxLayout,
        sidebar: QWidget,
        centre: Centre,
    ) -> None:
        """`body` is the main window's row, which has the sidebar and the centre."""
        super().__init__(main)
        self._main, self._session, self._commands, self._body = main, session, commands, body
        self._sidebar, self._centre, self._detours = sidebar, centre, detours
        self.console: Console | None = None  # made when it is first needed
        self.second: SecondWindow | None = None
        self._placed: object = (Seating.SHARED, None, False)
        self._soon = QTimer(self, singleShot=True, interval=0)  # Qt moves windows off it first
        self._soon.timeout.connect(self._place)
        session.showing.changed.connect(self._place)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        for signal in (application.screenAdded, application.screenRemoved):
            signal.connect(self._follow_screens)

    @property
    def desk(self) -> QWidget:
        """The window that the lecturer looks at."""
        return self._sidebar.window()

    def on_desk(self, part: QWidget, place: QPointF) -> QPoint:
        """Where the lecturer sees a place in a part of the room's picture."""
        if self.second and self.console:
            mirror = self.console.mirror
            part, place = mirror, mirror.from_room.map(part.mapTo(self._centre, place))
        return part.mapTo(self.desk, place).toPoint()

    def _follow_screens(self) -> None:
        self._soon.start()

    def _wanted(self) -> tuple[Seating, QRect | None, bool]:
        """The seating, the second window's place, and whether the room gets that window."""
        # Screens go by their places: a QScreen that is kept can be gone by the next time.
        showing, own = self._session.showing, self._main.screen().geometry()
        places = (screen.geometry() for screen in QGuiApplication.screens())
        others = [place for place in places if not place.intersects(own)]  # or the system mirrors
        if showing.presenting and showing.rehearsing:
            return Seating.CONSOLE, None, True
        if not (showing.presenting and others):
            return Seating.SHARED, None, False
        is_laptop = own == QGuiApplication.primaryScreen().geometry()
        seating = Seating.MIRROR if showing.mirrored else Seating.CONSOLE
        return seating, others[0], is_laptop != showing.swapped

    def _place(self) -> None:
        self._main.setProperty(PRESENTING, self._session.showing.presenting)
        if (wanted := self._wanted()) == self._placed:
            return
        self._placed = seating, place, is_rooms = wanted
        showing, old, centre = self._session.showing, self.second, self._centre
        self._session.editor.finish()
        if seating == Seating.SHARED:
            self.second = None
        elif old is None or old.place != place:
            self.second = SecondWindow(self._main, place, showing.stop)
        if self.second and self.console is None:
            self.console = Console(self._session, self._commands, centre, self._detours)
        second = self.second.body if self.second else self._body
        desk, room = (self._body, second) if is_rooms else (second, self._body)
        desk.insertWidget(0, self._sidebar)
        room.addWidget(centre)
        centre.show()
        if self.console:
            desk.addWidget(self.console)
            self.console.setVisible(self.second is not None)
            self.console.mirror.reflect(self.second is not None)
        if self.second:
            (self.second.showFullScreen if place else self.second.show)()
        self.moved.emit()
        if old and old is not self.second:
            old.hide()
            old.deleteLater()
        if self.second and not showing.is_apart:  # the room sees the plot and the board alone
            self._session.appearance.set(explained=False)
        showing.set(seating=seating)
        self.desk.activateWindow()
        centre.canvas.setFocus()
