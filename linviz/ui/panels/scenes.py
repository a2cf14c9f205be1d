"""The scenes of the deck, and the words that go with the one on show."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QWidget

from linviz.figures.plot import pane_name
from linviz.scene.deck import Slide
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described, group, tool_button
from linviz.ui.widgets.layout import column, row

BUTTONS = ("add-scene", "scene-up", "scene-down", "reset-scene", "delete-scene")
WORDS = {  # the slide's field: its name, its tip, and its height in lines
    "title": ("Title", "The name of this scene", 1),
    "caption": ("Caption", "Shown above the plot", 5),
    "try_this": ("Try this", "A question for the class, shown under the caption", 3),
}


@guarded
class Words(QPlainTextEdit):
    """The plot follows each letter, and all the typing is one step to undo."""

    left = Signal()

    def __init__(self, one_line: bool) -> None:
        super().__init__(tabChangesFocus=True)
        self._one_line = one_line

    @property
    def written(self) -> str:
        text = self.toPlainText()
        return " ".join(text.split()) if self._one_line else text.strip()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # ahead of the window's shortcut
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc hands the keys back to the plot, and so does Enter where there is one line."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if event.key() == Qt.Key.Key_Escape or (is_enter and self._one_line):
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def present(self, text: str) -> None:
        if text not in (self.written, self.toPlainText()):
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)


class ScenesPanel(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self._names: list[str] = []
        self._list = described(QListWidget(), "scene-list", "Scenes", "Click a scene to show it")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(session.editor.show_slide)
        add, *others = (tool_button(commands[name]) for name in BUTTONS)
        add.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        commands[BUTTONS[0]].setIconText("Add")
        layout = column(self._list, row(add, None, *others, gap=0), gap=3, margins=(0, 8, 0, 0))
        self._words: dict[str, Words] = {}
        for key, (name, tip, lines) in WORDS.items():
            words = self._words[key] = described(Words(lines == 1), f"scene-{key}", name, tip)
            words.setFixedHeight(17 * lines + 14)
            words.textChanged.connect(partial(self._typed, key))
            words.left.connect(session.editor.release)
            layout.addWidget(group(name))
            layout.addWidget(words)
        self.setLayout(layout)
        session.panels_outdated.connect(self._present)

    def _typed(self, key: str) -> None:
        text = self._words[key].written
        self._session.editor.type_in(replace(self._session.editor.slide, **{key: text}))  # type: ignore[arg-type]

    def _present(self) -> None:
        deck = self._session.editor.deck
        names = [f"{number}  {_name(slide)}" for number, slide in enumerate(deck.slides, start=1)]
        self._list.blockSignals(True)
        if names != self._names:
            self._names = names
            self._list.clear()
            self._list.addItems(names)
        if self._list.currentRow() != deck.index:
            self._list.setCurrentRow(deck.index)
        self._list.blockSignals(False)
        for key, words in self._words.items():
            words.present(getattr(self._session.editor.slide, key))


def _name(slide: Slide) -> str:
    return slide.title or pane_name(slide.scene, 0)
