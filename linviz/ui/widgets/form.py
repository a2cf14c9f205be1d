"""Labelled fields, built from declared settings."""

from collections.abc import Callable, Collection, Iterable, Sequence

from PySide6.QtWidgets import QLabel, QWidget

from linviz.figures.shapes import Key
from linviz.models.settings import Setting, Values
from linviz.ui.widgets.controls import label
from linviz.ui.widgets.escaping import tooltip
from linviz.ui.widgets.fields import ChoiceField, Field, Target, field_for
from linviz.ui.widgets.layout import Pair, column

LABEL_WIDTH = 86
ARROW = 26  # what a chooser needs beside its words


class _Row(Pair):
    def __init__(self, name: QLabel, field: Field) -> None:
        super().__init__(name, field, gap=2, is_stacked=field.wide)
        self._field = field

    def is_crowded(self) -> bool:
        field = self._field
        if isinstance(field, ChoiceField):  # a chooser would shrink, and cut its words
            advance = field.chooser.fontMetrics().horizontalAdvance
            longest = max(map(advance, field.setting.options.values()))
            return longest + ARROW > self.room_beside
        return super().is_crowded()


class Form(QWidget):
    def __init__(
        self,
        settings: Iterable[Setting],
        target: Callable[[Setting], Target],
        classes: Sequence[Key] = (),
        label_width: int = LABEL_WIDTH,
    ) -> None:
        super().__init__()
        self.fields = [field_for(setting, target(setting), classes) for setting in settings]
        self._rows = []
        for field in self.fields:
            name = label(field.setting.label)
            name.setToolTip(tooltip(field.setting.help))
            name.setMinimumWidth(label_width)
            name.setMinimumHeight(22)
            name.setContentsMargins(0, 0, 4, 0)
            self._rows.append(_Row(name, field))
        self.setLayout(column(*self._rows, gap=3))

    def present(
        self,
        values: Values,
        counts: Sequence[int] = (),
        n_classes: int = 0,
        folded: Collection[str] = (),
    ) -> None:
        """`counts` are the points fitted, by class; `n_classes` have points in the scene."""
        for field, holder in zip(self.fields, self._rows, strict=True):
            applies = field.setting.key not in folded and field.setting.applies(values, n_classes)
            if applies:
                field.present(values[field.setting.key], counts)
            if applies == holder.isHidden():
                holder.setVisible(applies)

    @property
    def is_empty(self) -> bool:
        return all(holder.isHidden() for holder in self._rows)
