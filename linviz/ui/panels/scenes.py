"""The scenes of the deck with the beats of the one on show, and the words that go with it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QToolButton, QWidget

from linviz.figures.board.markdown import summary
from linviz.figures.names import pane_name
from linviz.scene.slide import Slide
from linviz.text import message, tr
from linviz.ui.commands.registry import Commands
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described, group, tool_button
from linviz.ui.widgets.layout import Pair, column, holding, row
from linviz.ui.widgets.writing import Writing

BUTTONS = ("scene-up", "scene-down", "reset-scene", "delete-scene")
WORDS = {  # the slide's field: its name, its tip, and its height in lines
    "title": (message("Title"), message("The name of this scene"), 1),
    # Translate as a section of the book.
    "section": (message("Section"), message("Its section of PRML, such as 4.1.4"), 1),
    "caption": (
        message("Caption"),
        message("Shown above the plot: Markdown, with formulas between dollars"),
        4,
    ),
    "try_this": (
        message("Try this"),
        message("A question for the class, shown under the caption"),
        2,
    ),
}
SMALL, PLUS = QSize(14, 14), QSize(12, 12)  # the icons under the list, which just fit in one row
UNDER = "\u2003\u2002"  # what sets a beat in from its scene


class ScenesPanel(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self._rows: dict[tuple[int, int], str] = {}  # by scene and beat; a scene's own has beat 0
        tip = tr("Click a scene or a beat to show it")
        self._list = described(QListWidget(), "scene-list", tr("Scenes and beats"), tip)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._choose)
        adders = (
            _adder(commands, "add-scene", tr("Scene")),
            _adder(commands, "add-beat", tr("Beat")),
        )
        arrangers = [tool_button(commands[name]) for name in BUTTONS]
        for button in arrangers:
            button.setIconSize(SMALL)
        buttons = Pair(holding(row(*adders, gap=0)), holding(row(None, *arrangers, gap=0)), gap=0)
        layout = column(self._list, buttons, gap=3, margins=(0, 8, 0, 0))
        layout.setStretch(0, 1)
        self._words: dict[str, Writing] = {}
        fields = []
        for key, (name, tip, lines) in WORDS.items():
            words = described(Writing(lines == 1), f"scene-{key}", tr(name), tr(tip))
            self._words[key] = words
            words.setFixedHeight(17 * lines + 14)
            words.textChanged.connect(partial(self._typed, key))
            words.left.connect(session.editor.release)
            fields.append(column(group(tr(name)), words, gap=3))
        self._words["section"].setFixedWidth(64)
        self._words["title"].setMinimumWidth(64)
        for part in (row(*fields[:2], gap=4), *fields[2:]):
            layout.addLayout(part)
        self.setLayout(layout)
        session.panels_outdated.connect(self._present)

    def _choose(self, position: int) -> None:
        session, (index, beat) = self._session, list(self._rows)[position]
        if index != session.editor.deck.index:
            session.editor.show_slide(index)
        else:
            session.show_beat(max(beat, 1))
            self._present()

    def _typed(self, key: str) -> None:
        text = self._words[key].written
        self._session.editor.type_in(replace(self._session.editor.slide, **{key: text}))  # type: ignore[arg-type]

    def _present(self) -> None:
        deck, slide = self._session.editor.deck, self._session.editor.slide
        rows = {}
        for index, each in enumerate(deck.slides):
            rows[index, 0] = scene_name(index, each)
            for number, beat in enumerate(each.beats if each is slide else (), start=1):
                rows[index, number] = f"{UNDER}{number}  {summary(beat.say)}"
        current = list(rows).index((deck.index, slide.number))
        with QSignalBlocker(self._list):
            if rows != self._rows:
                self._rows = rows
                self._list.clear()
                self._list.addItems(list(rows.values()))
            if self._list.currentRow() != current:
                self._list.setCurrentRow(current)
        for key, words in self._words.items():
            words.present(getattr(slide, key))


def _adder(commands: Commands, name: str, text: str) -> QToolButton:
    button = tool_button(commands[name])
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    button.setIconSize(PLUS)
    commands[name].setIconText(text)
    return button


def scene_name(index: int, slide: Slide) -> str:
    return f"{index + 1}  {slide.title or pane_name(slide.scene, 0)}"
