"""Each command is declared once. Menus, buttons, keys and the shortcut sheet all come from that."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeVarTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from linviz.errors import InputError
from linviz.jobs import Cancelled
from linviz.text import IS_MAC, tr
from linviz.ui.state.session import Session
from linviz.ui.style import icon
from linviz.ui.widgets.escaping import button_text, tooltip

Keys = QKeySequence.StandardKey
Given = TypeVarTuple("Given")

# A Mac's function keys need Fn, Cmd+F5 starts VoiceOver, and its delete key is Qt's Backspace.
# There these come first. Qt reads Ctrl as Cmd.
ON_A_MAC = {
    "F1": "Ctrl+/",
    "F2": "Ctrl+Alt+N",
    "F5": "Ctrl+Alt+P",
    "Ctrl+F5": "Ctrl+Alt+R",
    "F7": "Ctrl+Alt+S",
    "F8": "Ctrl+Alt+B",
    "Del": "Backspace",
}


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    tip: str
    run: Callable[[], object]
    keys: str | Keys = ""  # alternatives have spaces between them
    icon: str = ""
    checked: Callable[[], bool] | None = None
    enabled: Callable[[], bool] | None = None


class Commands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._actions: dict[str, QAction] = {}
        self.declared: list[Command] = []
        session.panels_outdated.connect(self._refresh)
        session.notices.changed.connect(self._refresh)
        session.appearance.changed.connect(self._restyle)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def names(self, prefix: str = "") -> list[str]:
        return [name for name in self._actions if name.startswith(prefix)]

    def key(self, name: str) -> str:
        """Its first, as the platform writes it."""
        return self[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            action = QAction(button_text(command.text), self._window)
            action.setObjectName(command.name)
            if isinstance(command.keys, str):
                keys = command.keys.split()
                first = [ON_A_MAC[key] for key in keys if IS_MAC and key in ON_A_MAC]
                action.setShortcuts([QKeySequence(key) for key in dict.fromkeys(first + keys)])
            else:
                action.setShortcuts(command.keys)
            self._actions[command.name] = action
            key = self.key(command.name)
            action.setToolTip(tooltip(f"{command.tip} ({key})" if key else command.tip))
            action.setCheckable(command.checked is not None)
            action.setIconVisibleInMenu(False)
            action.triggered.connect(lambda _=False, run=command.run: self._trigger(run))
            self._window.addAction(action)  # so that its keys work while the menus are hidden
            self.declared.append(command)

    def menu(self, title: str, names: Iterable[str]) -> QMenu:
        """A dash is a separator, and a name that ends in * stands for all that begin so."""
        menu = QMenu(title, self._window, toolTipsVisible=True)
        for name in names:
            if name == "-":
                menu.addSeparator()
            else:
                group = self.names(name[:-1]) if name.endswith("*") else [name]
                menu.addActions([self[member] for member in group])
        return menu

    def _trigger(self, run: Callable[[], object]) -> None:
        """Behind a black screen, any key brings the picture back and does nothing else."""
        showing = self._session.showing
        self.attempt(partial(showing.blank, False) if showing.blanked else run)

    def attempt(self, run: Callable[[*Given], object], *given: *Given) -> None:
        try:
            run(*given)
        except InputError as error:
            self._session.notices.tell(error.in_window, warning=True)
        except Cancelled:
            self._session.notices.tell(tr("Cancelled; nothing was changed."))
        self._refresh()

    def _refresh(self) -> None:
        for command in self.declared:
            if command.checked:
                self[command.name].setChecked(command.checked())
            if command.enabled:
                self[command.name].setEnabled(command.enabled())

    def _restyle(self) -> None:
        for command in self.declared:
            if command.icon:
                self[command.name].setIcon(icon(command.icon, self._session.appearance.theme.ink))
