"""A field that lies over the lecturer's screen, and has the keys until it is put away.

It is part of the window: an input method can fail in a pop-up, and a dialog stops the clicker.
"""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QLineEdit, QWidget

from linviz.ui.guard import guarded
from linviz.ui.state.session import Session
from linviz.ui.style import scale_text
from linviz.ui.widgets.composing import Composition

Key = Qt.Key
# The focus comes back after these, as it does after the field's own menu.
PASSING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
UP_AND_DOWN = (Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)
TEXT_SIZE = 18


@guarded
class Overlay(QFrame):
    moves: tuple[Key, ...] = ()  # the keys that go to its choices, if it has any
    _choices: QAbstractItemView

    def __init__(self, main: QWidget, session: Session, field: QLineEdit) -> None:
        super().__init__(main)
        self._main, self._session, self._field = main, session, field
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(field)
        self._composition = Composition(field)
        field.installEventFilter(self)
        session.showing.changed.connect(self.close_up)
        session.interrupted.connect(self.close_up)
        self.hide()

    def open_over(self, window: QWidget) -> None:
        self._session.playback.pause()
        self._session.editor.finish()
        self.setParent(window)
        self._prepare(window)
        self.show()
        self.raise_()
        window.activateWindow()
        self._field.setFocus()

    def close_up(self) -> None:
        if not self.isHidden():
            self._field.removeEventFilter(self)
            self._field.clearFocus()
            self._field.installEventFilter(self)
            self.hide()
            self.setParent(self._main)  # the other window may go

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        """No key reaches the scene behind it."""
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.ShortcutOverride:
            event.accept()
        elif isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            if event.key() in (Key.Key_Return, Key.Key_Enter):
                self._composition.finish()
                self._accept()
            elif event.key() in (Key.Key_Escape, Key.Key_F5):
                self.close_up()
            elif event.key() in self.moves:
                self._choices.keyPressEvent(event)
            else:
                return event.key() in (Key.Key_Tab, Key.Key_Backtab)
            return True
        elif isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in PASSING:
            self.close_up()
        return False

    def _scale_text(self) -> float:
        """For one that the room reads too. Gives the scale."""
        session = self._session
        scale = 1.0 if session.showing.is_apart else session.appearance.control_scale
        scale_text(self, scale, TEXT_SIZE)
        return scale

    def _prepare(self, window: QWidget) -> None:
        """Fills it, and places it in the window."""
        raise NotImplementedError

    def _accept(self) -> None:
        raise NotImplementedError
