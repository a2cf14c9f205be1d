"""The syllable that an input method is still composing, which is not yet in the field's text."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from linviz.ui.guard import guarded

Key, Type = Qt.Key, QEvent.Type
LEAVING = (Type.FocusAboutToChange, Type.MouseButtonPress, Type.Close)
ENDING_KEYS = {
    Key[f"Key_{name}"]
    for name in ("Return", "Enter", "Escape", "Tab", "Backtab", "PageUp", "PageDown")
} | {Key[f"Key_F{number}"] for number in range(1, 13)}


@guarded
class Composition(QObject):
    """Puts it into the text before a key, a click or a change of focus can act on that text."""

    def __init__(self, field: QWidget) -> None:
        super().__init__(field)
        self.pending = ""
        self._has_landed = False
        field.installEventFilter(self)

    def finish(self) -> None:
        if not (pending := self.pending):
            return
        self.pending, self._has_landed = "", False
        method = QGuiApplication.inputMethod()
        method.commit()
        if not self._has_landed:  # some input methods commit only on a reset, and some drop it
            method.reset()
        if not self._has_landed and (field := self.parent()):
            event = QInputMethodEvent()
            event.setCommitString(pending)
            QCoreApplication.sendEvent(field, event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent) and isinstance(watched, QWidget):
            self.pending = event.preeditString()
            self._has_landed |= bool(event.commitString())
            if window := watched.window().windowHandle():  # a click on a button moves no focus
                window.installEventFilter(self)
        elif self.pending and (event.type() in LEAVING or _ends_typing(event)):
            self.finish()
        return False


def _ends_typing(event: QEvent) -> bool:
    if not isinstance(event, QKeyEvent) or event.type() == Type.KeyRelease:
        return False
    is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return event.key() in ENDING_KEYS or bool(is_command and event.key() < Key.Key_Escape)


def is_composing(field: QWidget) -> bool:
    return any(each.pending for each in field.findChildren(Composition))
