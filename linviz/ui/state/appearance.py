"""How a window looks, whatever the scene."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from linviz.figures.theme import Theme, load_theme
from linviz.ui.state.storage import preferences

SIZES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)
SLIGHTLY = 1.15  # larger than usual, which costs the plot little of its room


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        stored = preferences()
        self.dark = bool(stored.value("dark", False, bool))
        # Of text, markers and lines together, as the user chose it.
        self.size = next((size for size in SIZES if str(size) == str(stored.value("size"))), 1.0)
        self.boost = 1.0  # on top of that, for presenting on a large screen
        self.largest = SIZES[-1]  # the scale that the window has room for
        self.explained = self.captioned = True
        self.in_full = False  # the explanation has the board's place

    def set(self, **changes: Any) -> None:
        vars(self).update(changes)
        self.changed.emit()

    @property
    def scale(self) -> float:
        return min(self.size * self.boost, self.largest)

    @property
    def control_scale(self) -> float:
        """For buttons, which the room need not read."""
        return min(self.scale, SLIGHTLY * self.boost)

    @property
    def theme(self) -> Theme:
        return load_theme("dark" if self.dark else "light")
