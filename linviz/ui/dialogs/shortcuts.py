"""The shortcut sheet. Its keys are read from the commands, so it cannot go out of date."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from linviz.text import message, tr
from linviz.ui.commands.registry import Commands
from linviz.ui.guard import guarded
from linviz.ui.widgets.controls import group, label
from linviz.ui.widgets.layout import column, row

COLUMNS = (
    {
        message("Presenting"): "present rehearse next previous next-scene previous-scene "
        "first-scene jump come-back conceal blank pen wipe pointer tune explain caption "
        "reset-shown swap-screens mirror-screens escape"
    },
    {
        # Translate as going through a training run step by step.
        message("Stepping"): "right left forward back play first last",
        message("Points"): "tool-point tool-spray tool-select tool-erase tool-probe remove-probe "
        "snap type-point table-of-points select-all delete rename-class redraw undo redo",
        message("Beats"): "add-beat write-beat record-beat",
    },
    {
        message("Models"): "next-model previous-model pin unpin overlay",
        message("View"): "search fit zoom-in zoom-out larger smaller dark",
        message("Files"): "new open save lessons add-scene reset-scene paste copy export-figure",
    },
)
BY_HAND = (
    ("1 – 9", message("Choose a class")),
    (message("Right-click"), message("Remove a point")),
    (message("Drag"), message("Move a point, or pan")),
    (message("Wheel"), message("Zoom")),
    (message("Shift-click"), message("A model: add it beside")),
    (message("Tab, Enter"), message("Reach and press a control")),
)


@guarded
class Shortcuts(QDialog):
    def __init__(self, window: QWidget, commands: Commands) -> None:
        super().__init__(window)
        self.setObjectName("shortcut-sheet")
        self.setWindowTitle(tr("Shortcuts"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def line(name: str) -> tuple[str, str]:
            return commands.key(name), commands[name].text()

        tables = [
            {tr(title): [*map(line, names.split())] for title, names in part.items()}
            for part in COLUMNS
        ]
        # Translate as a heading over gestures, such as those of the mouse.
        tables[0][tr("By hand")] = [(tr(gesture), tr(effect)) for gesture, effect in BY_HAND]
        self.setLayout(
            row(*(column(_grid(table), None) for table in tables), gap=22, margins=(20, 10, 20, 18))
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Any key puts it away, so that a clicker is never stuck behind it."""
        self.accept()


def _grid(table: dict[str, list[tuple[str, str]]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(12)
    grid.setVerticalSpacing(3)
    for title, lines in table.items():
        grid.addWidget(group(title), grid.rowCount(), 0, 1, 2)
        for key, text in lines:
            grid.addWidget(label(key, "aside"), grid.rowCount(), 0)
            grid.addWidget(label(text.rstrip("…")), grid.rowCount() - 1, 1)
    return grid
