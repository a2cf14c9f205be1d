"""The deck's scenes and the lessons at a glance, to jump to. It lies over the lecturer's screen."""

import re
from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from linviz.files.lessons import lesson_ids, load_lesson
from linviz.scene.deck import History
from linviz.scene.slide import Slide
from linviz.text import tr
from linviz.ui.dialogs.gallery import lesson_entry
from linviz.ui.hall.overlay import UP_AND_DOWN, Key, Overlay
from linviz.ui.panels.scenes import scene_name
from linviz.ui.state.session import Session
from linviz.ui.widgets.controls import described, label
from linviz.ui.widgets.layout import column
from linviz.ui.widgets.matching import match
from linviz.ui.widgets.slide_grid import Entry, SlideGrid


class Overview(Overlay):
    moves = (Key.Key_Left, Key.Key_Right, *UP_AND_DOWN)

    def __init__(
        self, main: QWidget, session: Session, jump: Callable[[History | Slide], None]
    ) -> None:
        hint = tr("Type to find a scene or a lesson. Enter goes there, and U later comes back.")
        field = described(QLineEdit(placeholderText=hint), "jump-search", tr("Find"), hint)
        super().__init__(main, session, field)
        self.setObjectName("overview")
        self._jump = jump
        self._grid = self._choices = described(
            SlideGrid(session.fitter.cache.fit, reveals=False), "jump-list",
            tr("Scenes and lessons"), tr("Click one to go to it"),
        )  # fmt: skip
        self._grid.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._nothing = label(tr("No scene or lesson has those words."), "jump-nothing")
        self.setLayout(column(field, self._nothing, self._grid, margins=(12,) * 4))
        field.textChanged.connect(self._fill)
        self._grid.chosen.connect(self._go)

    def _prepare(self, window: QWidget) -> None:
        self.setGeometry(window.rect())
        self.show()  # so that the grid knows its size, and scrolls to the scene on show
        self._field.clear()
        self._fill()

    def _accept(self) -> None:
        self._grid.choose(self._grid.currentRow())

    def _fill(self) -> None:
        deck, words = self._session.editor.deck, self._field.text().strip()
        groups: dict[str, list[Entry]] = {}
        heading = tr("Scenes")
        for index, history in enumerate(deck.histories):
            if section := re.match(r"\d+(\.\d+)?|.+", history.now.section):
                heading = f"§{section[0]}" if section[0][0].isdigit() else section[0]
            groups.setdefault(heading, []).append(
                Entry(scene_name(index, history.now), history.now, history)
            )
        titles = {slide.title for slide in deck.slides}
        groups[tr("Lessons")] = [
            *groups.get(tr("Lessons"), ()),
            *(e for e in map(lesson_entry, lesson_ids()) if e.slide.title not in titles),
        ]
        rank = partial(_rank, words=words)
        found = {name: list(filter(rank, entries)) for name, entries in groups.items()}
        best = max(chain(*found.values()), key=rank, default=None)
        self._nothing.setVisible(best is None)
        self._grid.present(found, best.target if words and best else deck.history)

    def _go(self, target: History | str) -> None:
        self.close_up()
        self._jump(load_lesson(target) if isinstance(target, str) else target)


def _rank(entry: Entry, words: str) -> float:
    name, slide = entry.name, entry.slide
    said = (slide.caption, *(beat.say for beat in slide.beats))
    texts = (*said, *(slide.scene.model(pane).title for pane in range(len(slide.scene.panes))))
    return match(words, f"{name} {slide.section}", " ".join(texts))
