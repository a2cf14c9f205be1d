"""Lets the keys work under a layout, or an input method, whose letters are not Latin."""

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from linviz.ui.guard import guarded

_LETTERS = "QWERTYUIOPASDFGHJKLZXCVBNM"
# What a key gives in another layout → what the same key gives in an English one.
LATIN = {
    **dict(zip("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬХЪЮ", _LETTERS + "[].", strict=True)),  # Russian
    **dict(
        zip("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", _LETTERS, strict=True)
    ),  # Korean
    **dict(zip("ㅃㅉㄸㄲㅆㅒㅖ", "QWERTOP", strict=True)),  # likewise, with Shift
}
# Without Shift, a French top row gives these. Its 6 is a minus, which zooms out, and the key of a
# clicker's full stop gives a colon.
FRENCH = dict(zip("&É\"'(È_ÇÀ:", "123457890.", strict=True))


@guarded
class Keyboard(QObject):
    """A window is sent only the keys that no shortcut took, so nothing is done twice."""

    def __init__(self, main: QWidget) -> None:
        super().__init__(main)
        self._main = main

    def watch(self, window: QWidget) -> None:
        if handle := window.windowHandle():
            handle.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit):
            return False
        if QApplication.activePopupWidget():
            return False
        given = (chr(event.key()) if 0 < event.key() < 0x10000 else event.text()).upper()
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.GroupSwitchModifier
        if not (latin := LATIN.get(given) or (None if modifiers else FRENCH.get(given))):
            return False
        keys = QKeySequence(QKeyCombination(modifiers, Qt.Key(ord(latin))))
        for action in self._main.actions():
            if action.isEnabled() and keys in action.shortcuts():
                action.trigger()
                return True
        return False
