"""The deck's scenes and the lessons at a glance, to jump to. It lies over the lecturer's screen."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from linviz.files.lessons import load_lesson
from linviz.scene.deck import History
from linviz.scene.slide import Slide
from linviz.ui.dialogs.gallery import lesson_entries
from linviz.ui.guard import guarded
from linviz.ui.panels.scenes import scene_name
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described, label
from linviz.ui.widgets.layout import column
from linviz.ui.widgets.slide_grid import Entry, SlideGrid

Key = Qt.Key
MOVES = (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown)


@guarded
class Overview(QFrame):
    def __init__(
        self, main: QWidget, session: Session, jump: Callable[[History | Slide], None]
    ) -> None:
        super().__init__(main)
        self.setObjectName("overview")
        self._main, self._session, self._jump = main, session, jump
        hint = "Type to find a scene or a lesson. Enter goes there, and U later comes back."
        self._search = described(QLineEdit(placeholderText=hint), "jump-search", "Find", hint)
        self._grid = described(
            SlideGrid(session.fitter.cache.fit, reveals=False), "jump-list", "Scenes and lessons",
            "Click one to go to it",
        )  # fmt: skip
        self._grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._nothing = label("No scene or lesson has those words.", "jump-nothing")
        self.setLayout(column(self._search, self._nothing, self._grid, margins=(12,) * 4))
        self._search.textChanged.connect(self._fill)
        self._search.installEventFilter(self)
        self._grid.chosen.connect(self._go)
        session.showing.changed.connect(self.close_up)
        self.hide()

    def open_over(self, window: QWidget) -> None:
        self._session.playback.pause()
        self._session.editor.finish()
        self.setParent(window)
        self.setGeometry(window.rect())
        self.show()
        self.raise_()
        self._search.clear()
        self._fill()
        window.activateWindow()
        self._search.setFocus()

    def close_up(self) -> None:
        if not self.isHidden():
            self._search.clearFocus()
            self.hide()
            self.setParent(self._main)  # the other window may go

    def eventFilter(self, search: QObject, event: QEvent) -> bool:
        """No key reaches the scene behind it."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in MOVES:
                self._grid.keyPressEvent(event)
            elif event.key() in (Key.Key_Return, Key.Key_Enter):
                self._grid.choose(self._grid.currentRow())
            elif event.key() in (Key.Key_Escape, Key.Key_F5):
                self.close_up()
            else:
                return event.key() in (Key.Key_Tab, Key.Key_Backtab)
            return True
        return False

    def _fill(self) -> None:
        deck, words = self._session.editor.deck, self._search.text().casefold().split()
        groups: dict[str, list[Entry]] = {}
        heading = "Scenes"
        for index, history in enumerate(deck.histories):
            if section := re.match(r"\d+(\.\d+)?|.+", history.now.section):
                heading = f"§{section[0]}" if section[0][0].isdigit() else section[0]
            groups.setdefault(heading, []).append(
                (scene_name(index, history.now), history.now, history)
            )
        titles = {slide.title for slide in deck.slides}
        groups["Lessons"] = [
            *groups.get("Lessons", ()),
            *(e for e in lesson_entries() if e[1].title not in titles),
        ]
        ranks = {id(entry): _rank(entry, words) for entries in groups.values() for entry in entries}
        found = {name: [e for e in entries if ranks[id(e)]] for name, entries in groups.items()}
        best = max(
            (e for entries in found.values() for e in entries),
            key=lambda e: ranks[id(e)],
            default=None,
        )
        self._nothing.setVisible(best is None)
        self._grid.present(found, best[2] if words and best else deck.history)

    def _go(self, target: History | str) -> None:
        self.close_up()
        self._jump(load_lesson(target) if isinstance(target, str) else target)


def _rank(entry: Entry, words: list[str]) -> int:
    """0 unless it has every word: best at the start of a word of its name, worst in its text."""
    name, slide, _ = entry
    name = f" {name} {slide.section}".casefold()
    said = (slide.caption, *(beat.say for beat in slide.beats))
    texts = (*said, *(slide.scene.model(pane).title for pane in range(len(slide.scene.panes))))
    rest = " ".join(texts).casefold() if words else ""
    return min(
        (3 if f" {w}" in name else 2 if w in name else int(w in rest) for w in words), default=1
    )
