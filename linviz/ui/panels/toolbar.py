"""The row of tools, classes and menus along the top."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QSizePolicy

from linviz.text import message, tr
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.panels.class_chips import ClassChips
from linviz.ui.state.session import Session
from linviz.ui.style import icon
from linviz.ui.widgets.controls import described, show_words, tool_button
from linviz.ui.widgets.layout import row

MENU_BUTTONS = {
    "data": (message("Data"), message("Generated sets, real data and your own tables")),
    "compare": (message("Compare"), message("Several models on the same points")),
    "export": (message("Export"), message("Pictures, animations, tables, weights and homework")),
}
# As room runs short: how far the classes are abbreviated, and whether tools and menus have words.
LEVELS = (
    (0, True, True), (1, True, True), (1, False, True), (2, False, True), (2, False, False),
    (3, False, False),
)  # fmt: skip


@guarded
class Toolbar(QFrame):
    def __init__(
        self, session: Session, commands: Commands, menus: Mapping[str, QMenu], chips: ClassChips
    ) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._session, self._chips = session, chips
        self._tools = [tool_button(commands[name]) for name in commands.names("tool-")]
        self._menus = {key: tool_button() for key in MENU_BUTTONS}
        for key, button in self._menus.items():
            title, tip = map(tr, MENU_BUTTONS[key])
            described(button, key, title, tip).setText(title)
            button.setMenu(menus[key])
        data, compare, export = self._menus.values()
        lessons, present = tool_button(commands["lessons"]), tool_button(commands["present"])
        self._doors = [data, lessons, compare, export, present]
        add, undo, redo = (tool_button(commands[name]) for name in ("add-class", "undo", "redo"))
        self._row = row(
            *self._tools, chips, add, None, undo, redo, *self._doors, gap=2, margins=(6, 3, 6, 5)
        )
        self._row.insertSpacing(len(self._tools), 14)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._row)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        session.panels_outdated.connect(self._present)
        session.appearance.changed.connect(self._restyle)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _present(self) -> None:
        if self._chips.present():
            self._fit()

    def _restyle(self) -> None:
        for key, button in self._menus.items():
            button.setIcon(icon(key, self._session.appearance.theme.ink))

    def _fit(self) -> None:
        for abbreviation, tools, doors in LEVELS:
            self._chips.abbreviate(abbreviation)
            show_words(self._tools, tools)
            show_words(self._doors, doors)
            self._row.invalidate()
            if self._row.sizeHint().width() <= self.width():
                break
