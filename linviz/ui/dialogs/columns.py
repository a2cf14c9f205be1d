"""Choosing a table's axes, label, classes and encoding, with its first rows on show."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from linviz.errors import InputError, refusal
from linviz.figures.sketch import sketch
from linviz.figures.theme import Theme, translucent
from linviz.files.measurements import measurement_columns, measuring
from linviz.files.projection import projection_notes
from linviz.files.sources import Opened, from_table
from linviz.files.tables import Columns, Table, read_table
from linviz.jobs import Cancelled
from linviz.scene.class_order import order_classes
from linviz.scene.limits import MAX_CLASSES
from linviz.scene.measurements import COLUMNS
from linviz.scene.projecting import method_of
from linviz.text import message, plural, tr
from linviz.ui.dialogs.options import buttons
from linviz.ui.dialogs.progress import with_progress
from linviz.ui.paint.blocks import chart_box
from linviz.ui.paint.box import stacked
from linviz.ui.paint.text import colour
from linviz.ui.state.worker import Worker
from linviz.ui.widgets.box_view import BoxView
from linviz.ui.widgets.controls import Chooser, described, group, label
from linviz.ui.widgets.layout import column, row

ROLES = {
    # Translate as the plot's horizontal axis, for which a column is chosen.
    "x": message("Across"),
    # Translate as the plot's vertical axis.
    "y": message("Up"),
    "label": message("Label"),
}
TIPS = {
    "x": message("The column across"),
    "y": message("The column up"),
    "label": message("The column of classes"),
}
AXES = {
    COLUMNS: message("two columns"),
    "fisher": message("Fisher's projection"),
    "pca": message("PCA's projection"),
}
ENCODINGS = {
    # Translate as a choice: find the text's encoding by looking at it.
    None: message("detect"),
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    # Translate as a text encoding, like the languages after it.
    "cp1252": message("Western"),
    "cp949": message("Korean"),
    "cp1250": message("Central European"),
    "cp1251": message("Cyrillic"),
    "cp932": message("Japanese"),
    "gb18030": message("Chinese"),
}
PREVIEW_ROWS, MOST_LISTED, SKETCH_WIDTH = 8, 500, 300
TICKED, UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def _opened(
    table: Table, columns: Columns, classes: list[str], method: str, measured: list[int] | None
) -> Opened | str:
    if not 0 < len(classes) <= MAX_CLASSES:
        return tr("Tick from 1 to {most} classes.", most=MAX_CLASSES)
    try:
        if measured is None:
            return from_table(table, columns, classes)
        return from_table(table, measuring(table, columns, measured), classes, method)
    except InputError as error:
        return error.in_window


class _TickList(QListWidget):
    def __init__(self, height: int, changed: Callable[[], None]) -> None:
        super().__init__()
        self.offered: list[Any] = []
        self.setFixedHeight(height)
        self.itemChanged.connect(changed)

    def present(self, texts: Mapping[Any, str], ticked: Collection[Any]) -> None:
        self.offered = list(texts)
        self.clear()
        for key, text in texts.items():
            item = QListWidgetItem(text)
            item.setCheckState(TICKED if key in ticked else UNTICKED)
            self.addItem(item)

    @property
    def ticked(self) -> list[Any]:
        return [key for i, key in enumerate(self.offered) if self.item(i).checkState() == TICKED]


class ColumnsDialog(QDialog):
    chosen = Signal(object)  # an Opened

    def __init__(self, window: QWidget, opened: Opened, theme: Theme) -> None:
        super().__init__(window)
        self.setObjectName("columns-dialog")
        self.setWindowTitle(tr("Choose columns"))
        assert opened.table
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._table = opened.table
        start = opened.columns or Columns(0, 1, len(opened.table.names) - 1)
        self._columns = {role: getattr(start, role) for role in ROLES}
        self._method = method_of(opened.slides[0].scene) if opened.slides else COLUMNS
        self._kept = start.measured  # those that the scene has already
        self._theme = theme
        self._result: Opened | None = None
        self._counter, self._reader = Worker(self, self._show_classes), Worker(self, self._show)

        form = self._form = QFormLayout()
        self._choosers = {}
        axes = described(
            Chooser(self._choose_axes), "projection", tr("Axes"),
            tr("Plot two columns, or make two axes from all the measurements"),
        )  # fmt: skip
        axes.present({key: tr(text) for key, text in AXES.items()}, self._method)
        form.addRow(tr("Axes"), axes)
        self._measurements = _TickList(104, self._try)
        tip = tr("Tick the columns to project")
        described(self._measurements, "measurements", tr("Measurements"), tip)
        # Translate as the label of the list of columns that a projection is made from.
        form.addRow(tr("From"), self._measurements)
        for role, text in ROLES.items():
            chooser = Chooser(partial(self._choose, role))
            self._choosers[role] = described(chooser, f"column-{role}", tr(text), tr(TIPS[role]))
            form.addRow(tr(text), chooser)
        if path := self._table.path:
            encoding = Chooser(partial(self._reread, path))
            described(encoding, "encoding", tr("Encoding"), tr("Change this if names look garbled"))
            encoding.present({key: tr(text) for key, text in ENCODINGS.items()}, None)
            form.addRow(tr("Encoding"), encoding)
        self._classes = _TickList(124, self._try)
        tip = tr("Tick up to {most} classes", most=MAX_CLASSES)
        described(self._classes, "classes", tr("Classes"), tip)
        self._preview = described(
            QTableWidget(), "preview", tr("First rows"), tr("The first rows of the table")
        )
        self._preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._preview.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self._preview.setTabKeyNavigation(False)
        self._preview.verticalHeader().setDefaultSectionSize(26)
        self._summary = label(name="summary", wrapped=True)
        box = buttons(self, tr("Use these"), self.accept)
        self._accept = box.buttons()[0 if box.buttons()[0].objectName() == "accept" else 1]
        self._sketch = BoxView()
        self._sketch.setAccessibleName(tr("The points in these columns"))
        self._sketch.setMinimumWidth(SKETCH_WIDTH)
        top = row(
            column(group(tr("Columns")), form, None),
            column(group(tr("Classes")), self._classes, None),
            self._sketch,
            gap=18,
        )
        for part, share in enumerate((5, 3, 5)):
            top.setStretch(part, share)
        layout = column(top, self._preview, self._summary, box, gap=8, margins=(16, 8, 16, 16))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize(QSize(860, 560).boundedTo(self.screen().availableSize() - QSize(10, 40)))
        self.accepted.connect(lambda: self.chosen.emit(self._result))
        self._list_classes(opened.slides[0].scene.class_names if opened.slides else ())

    def _choose_axes(self, method: str) -> None:
        self._method = method
        self._try()

    def _list_measurements(self, offered: list[int]) -> None:
        """What was unticked stays so."""
        listed = self._measurements
        unticked = set(listed.offered) - set(listed.ticked)
        if self._kept and not listed.offered:
            unticked = set(offered) - set(self._kept)
        names = {index: " ".join(self._table.names[index][:80].splitlines()) for index in offered}
        listed.present(names, set(offered) - unticked)

    def _measured(self) -> list[int] | None:
        """With two plain columns, a scene that has measurements keeps them if it can."""
        ticked, plotted = self._measurements.ticked, {self._columns["x"], self._columns["y"]}
        return (
            ticked if self._method != COLUMNS or (self._kept and plotted <= set(ticked)) else None
        )

    def _choose(self, role: str, index: int) -> None:
        """A column that had another role swaps with this one."""
        columns, old_label = self._columns, self._columns["label"]
        self._columns = {r: columns[role] if c == index else c for r, c in columns.items()}
        self._columns[role] = index
        if self._columns["label"] == old_label:
            self._try()
        else:
            self._list_classes()

    def _reread(self, path: Path, encoding: str | None) -> None:
        try:
            doing = tr("Reading {name}…", name=path.name)
            table = with_progress(self, doing, partial(read_table, path, encoding))
            if len(table.names) != len(self._table.names):
                raise refusal("In that encoding the file is not the same table.")
        except InputError as error:
            self._summary.setText(error.in_window)
            return
        except Cancelled:
            return
        self._table = table
        self._list_classes()

    def _list_classes(self, ticked: tuple[str, ...] = ()) -> None:
        table, label = self._table, self._columns["label"]
        self._reader.cancel()
        self._show(tr("Reading…"))
        kept = set(self._kept) - {label}

        def read() -> tuple[Counter[str], tuple[str, ...], list[int]]:
            offered = sorted({*measurement_columns(table, label), *kept})
            return Counter(filter(None, table.labels(label))), ticked, offered

        self._counter.run(read)

    def _show_classes(self, found: tuple[Counter[str], tuple[str, ...], list[int]]) -> None:
        counts, ticked, offered = found
        self._list_measurements(offered)
        names = order_classes([*ticked, *(name for name, _ in counts.most_common(MOST_LISTED))])
        texts = {name: f"{name}  ({counts[name]:,})" for name in names if name in counts}
        wanted = ticked or [name for name, _ in counts.most_common(MAX_CLASSES)]
        self._classes.present(texts, wanted)
        self._try()

    def _try(self) -> None:
        self._show(tr("Reading…"))
        if not self._counter.job:  # or it will try again
            columns, classes = Columns(**self._columns), self._classes.ticked
            self._reader.run(
                partial(_opened, self._table, columns, classes, self._method, self._measured())
            )

    def _show(self, result: Opened | str) -> None:
        """The points that the choices give, or why there are none."""
        table, self._result = self._table, None if isinstance(result, str) else result
        if isinstance(result, Opened):
            scene = result.slides[0].scene
            points = plural("{count} point.", "{count:,} points.", len(scene.points))
            result = " ".join([points, *result.window_notes, *projection_notes(scene)])
        self._summary.setText(result)
        self._accept.setEnabled(self._result is not None)
        for role, chooser in self._choosers.items():
            chooser.present(dict(enumerate(table.names)), self._columns[role])
        self._form.setRowVisible(self._measurements, self._method != COLUMNS)
        for role in ("x", "y"):
            self._form.setRowVisible(self._choosers[role], self._method == COLUMNS)
        self._fill_preview()
        self._draw_sketch()

    def _draw_sketch(self) -> None:
        box, theme = stacked([]), self._theme
        if result := self._result:
            box = chart_box(sketch(result.slides[0], theme), SKETCH_WIDTH, theme)
        self._sketch.present(box, 1.0, "")

    def _fill_preview(self) -> None:
        table, preview = self._table, self._preview
        roles = {index: tr(ROLES[role]) for role, index in self._columns.items()}
        if self._method != COLUMNS:
            measured = dict.fromkeys(self._measurements.ticked[:MOST_LISTED], tr("Measurement"))
            roles = measured | {self._columns["label"]: tr(ROLES["label"])}
        shown = list(dict.fromkeys([*roles, *range(min(len(table.names), MOST_LISTED))]))
        rows = table.preview(PREVIEW_ROWS)
        preview.setRowCount(len(rows))
        preview.setColumnCount(len(shown))
        preview.setHorizontalHeaderLabels(
            [f"{roles.get(c, '')}\n{table.names[c][:40]}" for c in shown]
        )
        preview.setVerticalHeaderLabels([str(line) for line in table.lines[: len(rows)]])
        for r, cells in enumerate(rows):
            for position, c in enumerate(shown):
                item = QTableWidgetItem(cells[c][:40])
                if c in roles:
                    item.setBackground(colour(translucent(self._theme.classes[0], 0.16)))
                preview.setItem(r, position, item)
        preview.resizeColumnsToContents()
