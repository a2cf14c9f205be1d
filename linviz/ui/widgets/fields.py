"""An editor for each kind of declared setting."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QSizePolicy, QWidget

from linviz.errors import InputError
from linviz.figures.shapes import Key
from linviz.models.settings import Choice, ClassMatrix, ClassPair, Number, Setting, Shares, Toggle
from linviz.text import tr
from linviz.ui.style import marker_icon
from linviz.ui.widgets.controls import Chooser, Entry, Slider, W, described
from linviz.ui.widgets.escaping import tooltip
from linviz.ui.widgets.layout import column, row

NOTCHES = 200
WIDEST_MATRIX, ROW_WIDTH = 5, 4  # classes in a whole grid, and on a line of one row's entries
LEAST_SHARE = 0.001


@dataclass(frozen=True)
class Target:
    """Where a field's values go. They may be typed text, which the setting checks."""

    commit: Callable[[Any], object]
    slide: Callable[[Any], object]  # while a slider is held
    release: Callable[[], object] = lambda: None


class Field(QWidget):
    wide = False  # goes under its label, not beside it

    def __init__(self, setting: Setting, target: Target, classes: Sequence[Key] = ()) -> None:
        super().__init__()
        self.setting, self.target, self.classes = setting, target, classes
        self.build()

    def build(self) -> None:
        self.entry = self.named(Entry(tr("auto") if self.setting.default is None else ""))
        self.entry.entered.connect(self.target.commit)
        self.setLayout(row(self.entry))

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        """`counts` are the classes' sizes, which some defaults follow."""
        rows = [] if value is None else np.atleast_2d(value).tolist()
        self.entry.present("; ".join(", ".join(map(_typed, numbers)) for numbers in rows))

    def take_focus(self) -> QWidget:
        """Gives the control that took it, which is one to type in if there is one."""
        control: QWidget = self.findChild(Entry) or self.findChild(Chooser) or self
        control.setFocus(Qt.FocusReason.ShortcutFocusReason)  # which selects its text
        return control

    def named(self, widget: W, part: str = "", spoken: str = "") -> W:
        setting = self.setting
        name, spoken = f"setting-{setting.key}-{part}", f"{setting.label} {spoken or part}"
        return described(widget, name.rstrip("-"), spoken.strip(), setting.help)


class ChoiceField(Field):
    setting: Choice

    def build(self) -> None:
        self.chooser = self.named(Chooser(self.target.commit))
        self.setLayout(row(self.chooser))

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        self.chooser.present(self.setting.options, value)


class ToggleField(Field):
    def build(self) -> None:
        self.box = self.named(QCheckBox())
        self.box.clicked.connect(lambda: self.target.commit(self.box.isChecked()))
        self.setLayout(row(self.box, None))

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        self.box.setChecked(value)


class SliderField(Field):
    setting: Number

    def build(self) -> None:
        setting = self.setting
        assert setting.slider
        self._warp = math.log if setting.log else float
        self._low, self._high = map(self._warp, setting.slider)
        one_by_one = setting.whole and not setting.log
        slider = Slider(int(self._high - self._low) if one_by_one else NOTCHES)
        # Translate as a word that a screen reader says after a setting's name.
        self.slider = self.named(slider, "slider", tr("slider"))
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self.target.release)
        super().build()
        self.entry.setFixedWidth(56)
        self.layout().insertWidget(0, self.slider)  # type: ignore[union-attr]

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        super().present(value)
        if value is None or (self.setting.log and value <= 0):
            share = 0.5 if value is None else 0.0
        else:
            share = (self._warp(value) - self._low) / (self._high - self._low)
        position = round(min(max(share, 0), 1) * self.slider.maximum())
        if self._value(self.slider.value()) != value:  # or rounding would undo a key press
            self.slider.present(position)

    def _slid(self, position: int) -> None:
        send = self.target.slide if self.slider.isSliderDown() else self.target.commit
        send(self._value(position))

    def _value(self, position: int) -> float:
        setting, span = self.setting, self._high - self._low
        place = self._low + span * position / self.slider.maximum()
        if not setting.log:
            return round(place, 0 if setting.whole else 2 - math.floor(math.log10(span) + 0.5))
        if position == 0 and setting.limits[0] == 0:
            return 0
        value = float(f"{math.exp(place):.2g}")
        return round(value) if setting.whole else value


class SharesField(Field):
    wide = True

    def build(self) -> None:
        self._shares = np.ones(len(self.classes))
        self.parts = [self._part(k) for k in range(len(self.classes))]
        rows = (row(_marker(key), part) for key, part in zip(self.classes, self.parts, strict=True))
        self.setLayout(column(*rows, gap=3))

    def _part(self, k: int) -> SliderField:
        setting, target = self.setting, self.target
        share = Number(
            f"{setting.key}-{k + 1}", f"{setting.label} {self.classes[k].text}", None,
            tr("{help}. Empty the box to follow the data again", help=setting.help), (0, 1),
            slider=(0, 1),
        )  # fmt: skip

        def with_share(raw: Any) -> Any:
            """The other classes divide what is left as they did before."""
            try:
                value = share.parse(raw, ())
            except InputError:
                return raw  # for the setting to refuse
            if value is None:
                return None
            value = min(max(value, LEAST_SHARE), 1 - LEAST_SHARE)
            others = np.delete(self._shares, k) + 1e-9
            return np.insert(others * (1 - value) / others.sum(), k, value).round(9).clip(1e-9)

        return SliderField(
            share,
            replace(
                target,
                commit=lambda raw: target.commit(with_share(raw)),
                slide=lambda raw: target.slide(with_share(raw)),
            ),
        )

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        shares = np.array(value or counts, dtype=float)
        self._shares = shares / (shares.sum() or 1)
        for part, share in zip(self.parts, self._shares.tolist(), strict=True):
            part.present(round(share, 3))


class MatrixField(Field):
    """A grid; or, where that would be too wide, the row of one true class at a time."""

    wide = True

    def build(self) -> None:
        self._matrix = 1 - np.eye(len(self.classes))
        self._row = 0  # the one on show, if only one is
        self._entries: dict[tuple[int | None, int], Entry] = {}  # None stands for that row
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        if len(self.classes) <= WIDEST_MATRIX:
            for k, key in enumerate(self.classes):
                grid.addWidget(_marker(key), k + 1, 0)
                grid.addWidget(_marker(key), 0, k + 1, Qt.AlignmentFlag.AlignCenter)
                grid.setColumnStretch(k + 1, 1)
                for j in range(len(self.classes)):
                    grid.addWidget(self._entry(k, j), k + 1, j + 1)
        else:
            chooser = self.named(Chooser(self._show_row), "row", tr("The true class"))
            names = [tr("If it is {name}", name=key.text) for key in self.classes]
            chooser.present(dict(enumerate(names)), 0)
            grid.addWidget(chooser, 0, 0, 1, 2 * ROW_WIDTH)
            for j, key in enumerate(self.classes):
                line, place = divmod(j, ROW_WIDTH)
                grid.addWidget(_marker(key), line + 1, 2 * place)
                grid.addWidget(self._entry(None, j), line + 1, 2 * place + 1)
                grid.setColumnStretch(2 * place + 1, 1)
        self.setLayout(grid)
        self._show_row(0)

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        self._matrix = 1 - np.eye(len(self.classes)) if value is None else np.array(value)
        for cell, entry in self._entries.items():
            entry.present(_typed(self._matrix[self._cell(*cell)]))

    def _entry(self, true: int | None, chosen: int) -> Entry:
        entry = self._entries[true, chosen] = Entry()
        entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        entry.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        entry.entered.connect(lambda text: self._enter(self._cell(true, chosen), text))
        return entry

    def _cell(self, true: int | None, chosen: int) -> tuple[int, int]:
        return self._row if true is None else true, chosen

    def _show_row(self, true: int) -> None:
        self._row = true
        for cell, entry in self._entries.items():
            k, j = self._cell(*cell)
            names = {"true": self.classes[k].text, "chosen": self.classes[j].text}
            self.named(entry, f"{k + 1}-{j + 1}", tr("true {true}, chosen {chosen}", **names))
        self.present(self._matrix)

    def _enter(self, cell: tuple[int, int], text: str) -> None:
        cells = self._matrix.astype(object)
        cells[cell] = text
        self.target.commit("; ".join(", ".join(map(str, numbers)) for numbers in cells))


class PairField(Field):
    def build(self) -> None:
        # Translate as the first and the second class of a pair.
        parts = ("first", tr("first")), ("second", tr("second"))
        self.choosers = [
            self.named(Chooser(lambda k, side=side: self._choose(side, k)), *part)  # type: ignore[misc]
            for side, part in enumerate(parts)
        ]
        self.setLayout(column(*self.choosers, gap=3))

    def present(self, value: Any, counts: Sequence[int] = ()) -> None:
        self._pair = list(value or np.argsort(np.equal(counts, 0), kind="stable")[:2].tolist())
        for chooser, k in zip(self.choosers, self._pair, strict=True):
            chooser.present(dict(enumerate(key.text for key in self.classes)), k)

    def _choose(self, side: int, k: int) -> None:
        pair = self._pair[::-1] if k == self._pair[1 - side] else list(self._pair)
        pair[side] = k
        self.target.commit([self.classes[k].text for k in pair])


def field_for(setting: Setting, target: Target, classes: Sequence[Key] = ()) -> Field:
    kind = Field
    match setting:
        case Choice():
            kind = ChoiceField
        case Toggle():
            kind = ToggleField
        case Number() if setting.slider:
            kind = SliderField
        case Shares():
            kind = SharesField
        case ClassMatrix():
            kind = MatrixField
        case ClassPair():
            kind = PairField
    return kind(setting, target, classes)


def _typed(value: float) -> str:
    return f"{value:.0f}" if value == round(value) and abs(value) < 1e10 else f"{value:.4g}"


def _marker(key: Key) -> QLabel:
    marker = QLabel()
    marker.setToolTip(tooltip(key.text))
    marker.setPixmap(marker_icon(key.style or 0, key.colour).pixmap(16))
    return marker
