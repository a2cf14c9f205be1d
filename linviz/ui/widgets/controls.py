"""Stock controls, set up once: named, described, and safe for a user's text."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QToolButton,
    QWidget,
)

from linviz.ui.guard import guarded
from linviz.ui.style import ICON
from linviz.ui.widgets.composing import Composition
from linviz.ui.widgets.escaping import tooltip

W = TypeVar("W", bound=QWidget)

PRESENTING = "presenting"  # a window's property
CLICKER_KEYS = {
    Qt.Key[f"Key_{name}"] for name in ("Left", "Right", "Up", "Down", "PageUp", "PageDown")
}


def is_for_the_clicker(field: QWidget, event: QEvent) -> bool:
    """While presenting, a field that was left with the cursor must not swallow a clicker's keys."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    is_plain = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return is_plain and event.key() in CLICKER_KEYS and bool(field.window().property(PRESENTING))


def passes_key_on(field: QWidget, event: QEvent) -> bool:
    """Whether a text field leaves it to the window. It takes Esc ahead of the shortcut."""
    if is_for_the_clicker(field, event):
        event.ignore()
        return True
    if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
        event.accept()
    return False


def described(widget: W, name: str, spoken: str, tip: str) -> W:
    widget.setObjectName(name)
    widget.setAccessibleName(spoken)
    widget.setToolTip(tooltip(tip))
    if isinstance(widget, QAbstractButton):  # a click leaves the keys with the plot
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return widget


def label(text: str = "", name: str = "", wrapped: bool = False) -> QLabel:
    result = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrapped)
    result.setObjectName(name)
    result.setText(text)
    return result


@guarded
class Remark(QLabel):
    """One line, cut short where it must be. Its tooltip has it whole."""

    def __init__(self, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._whole = ""

    def present(self, text: str) -> None:
        self._whole = text
        self.setAccessibleName(text)
        self.setToolTip(tooltip(text))
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self._whole)


def group(title: str) -> QLabel:
    result = label(title.upper(), "group")
    result.setIndent(0)
    return result


def tool_button(action: QAction | None = None) -> QToolButton:
    button = QToolButton()
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setIconSize(QSize(ICON, ICON))
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    if action:
        button.setDefaultAction(action)
        button.setObjectName(action.objectName())
        button.setAccessibleName(action.iconText())
    return button


def show_words(buttons: Iterable[QToolButton], shown: bool) -> None:
    styles = Qt.ToolButtonStyle
    for button in buttons:
        button.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if shown else styles.ToolButtonIconOnly
        )


def push_button(name: str, text: str, tip: str, run: Callable[[], object]) -> QPushButton:
    button = described(QPushButton(text, autoDefault=False), name, text, tip)
    button.clicked.connect(lambda: run())
    return button


def press(button: QAbstractButton) -> None:
    if isinstance(button, QToolButton) and button.menu():
        button.showMenu()
    else:
        button.click()


@guarded
class Chooser(QComboBox):
    def __init__(self, choose: Callable[[Any], object]) -> None:
        super().__init__(maxVisibleItems=20)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: list[tuple[Any, str]] = []
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.activated.connect(lambda index: choose(self._options[index][0]))

    def present(self, options: Mapping[Any, str], value: Any) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            self.addItems([" ".join(text.splitlines()) for text in options.values()])
        self.setCurrentIndex(list(options).index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer


@guarded
class Slider(QSlider):
    def __init__(self, maximum: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(maximum)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def present(self, position: int, maximum: int | None = None) -> None:
        with QSignalBlocker(self):
            self.setMaximum(self.maximum() if maximum is None else maximum)
            if not self.isSliderDown():
                self.setValue(position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


@guarded
class Entry(QLineEdit):
    """Typed text counts on Enter or on leaving. Enter and Esc hand the keys back to the plot."""

    entered = Signal(str)
    left = Signal()

    def __init__(self, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self._shown, self._composition = "", Composition(self)

    def present(self, text: str) -> None:
        if self._composition.pending:
            self._shown = text
        elif text != self._shown or not self.isModified():
            self._shown = text
            self._restore()

    def event(self, event: QEvent) -> bool:
        return passes_key_on(self, event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._restore()
            self.clearFocus()
            event.ignore()  # a dialog or a menu closes too
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clearFocus()
            self._commit()
            event.setAccepted(not isinstance(self.window(), QDialog))  # which goes ahead too
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._commit()
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # such as its own menu
            self.left.emit()

    def _commit(self) -> None:
        if self.isModified():
            typed = self.text()
            self._restore()
            self.entered.emit(typed)

    def _restore(self) -> None:
        if self.text() != self._shown or self.isModified():
            self.setText(self._shown)
            self.setCursorPosition(0)
