"""A button for each class."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from linviz.figures.shapes import Key
from linviz.scene import edits
from linviz.text import message, tr
from linviz.ui.commands.editing import choose_class
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.paint.text import elided
from linviz.ui.state.session import Session
from linviz.ui.style import marker_icon
from linviz.ui.widgets.controls import Entry, described, show_words, tool_button
from linviz.ui.widgets.escaping import button_text
from linviz.ui.widgets.layout import discard, row

LONGEST = 110  # pixels of a name


@guarded
class ClassChips(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self._session, self._commands = session, commands
        self._keys: list[Key] = []
        self._chips: list[QToolButton] = []
        self._level = 0
        self._row = row(gap=1)
        self.setLayout(self._row)

    def present(self) -> bool:
        """Whether the classes have changed."""
        keys = self._session.figure.class_keys
        if changed := keys != self._keys:
            self._keys = keys
            while len(self._chips) > len(keys):
                discard(self._chips.pop())
            self._chips += [self._chip(label) for label in range(len(self._chips), len(keys))]
            for number, (chip, key) in enumerate(zip(self._chips, keys, strict=True), start=1):
                chip.setIcon(marker_icon(key.style or 0, key.colour))
                tip = tr("{name}. Right-click to rename or remove", name=key.text)
                if number < 10:
                    text = message("{name} ({key}). Right-click to rename or remove")
                    tip = tr(text, name=key.text, key=number)
                described(chip, f"class-{number}", key.text, tip)
        self._show_chosen()
        return changed

    def _show_chosen(self) -> None:
        """The plot's legend chooses a class too, so the others can give way."""
        for label, chip in enumerate(self._chips):
            chip.setChecked(label == self._session.editor.label)
            chip.setVisible(self._level < 3 or chip.isChecked())

    def abbreviate(self, level: int) -> None:
        """Names at 0, then numbers, then markers alone, then only the chosen class's marker."""
        self._level = level
        self._show_chosen()
        for number, (chip, key) in enumerate(zip(self._chips, self._keys, strict=True), start=1):
            chip.setText(str(number) if level else button_text(elided(key.text, LONGEST, 14)))
        show_words(self._chips, level <= 1)
        self._row.invalidate()
        self.updateGeometry()

    def rename(self) -> None:
        """In a field of the window itself: an input method can fail in a pop-up."""
        session, label, window = self._session, self._session.editor.label, self.window()
        entry = described(Entry(), "class-name", tr("Class name"), tr("Type, then Enter"))
        entry.setParent(window)
        entry.present(self._keys[label].text)
        entry.entered.connect(
            lambda name: session.editor.edit(lambda scene: edits.rename_class(scene, label, name))
        )
        entry.left.connect(lambda: discard(entry))
        corner = (
            window.mapFromGlobal(self._below(label)) if self.isVisible() else window.rect().center()
        )
        entry.setGeometry(QRect(corner, QSize(2 * LONGEST, entry.sizeHint().height())))
        entry.show()
        window.activateWindow()  # the room's may have the keys
        entry.selectAll()
        entry.setFocus()

    def eventFilter(self, chip: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonDblClick:
            self.rename()
            return True
        return False

    def _chip(self, label: int) -> QToolButton:
        chip = tool_button()
        chip.setCheckable(True)
        chip.clicked.connect(lambda: choose_class(self._session, label))
        chip.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        chip.customContextMenuRequested.connect(partial(self._offer, label))
        chip.installEventFilter(self)
        self._row.addWidget(chip)
        chip.show()
        return chip

    def _offer(self, label: int, _: QPoint) -> None:
        self._session.editor.choose(label=label)
        menu = self._commands.menu("", ["rename-class", "remove-class"])
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self._below(label))

    def _below(self, label: int) -> QPoint:
        chip = self._chips[label]
        return chip.mapToGlobal(chip.rect().bottomLeft())
