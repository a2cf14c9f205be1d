"""Settings declared as data. The side panel, --set, scene files and validation all use these."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from linviz.errors import InputError
from linviz.text import message, tr, translating

Values = Mapping[str, Any]
Condition = Callable[[Values, int], bool]  # the values, and the number of classes with points
# For each class of a new list, its number in the old list, or None if it is new.
Renumbering = Sequence[int | None]

LARGEST = 1e100  # leaves room to square without overflow


def always(values: Values, n_classes: int) -> bool:
    return True


def never(values: Values, n_classes: int) -> bool:
    return False


def when(key: str, *options: object) -> Condition:
    return lambda values, n_classes: values[key] in options


@translating("label", "help")
@dataclass(frozen=True)
class Setting:
    """A default of None means "work it out from the data", and is typed as `auto`."""

    key: str
    label: str
    default: Any
    help: str
    _: KW_ONLY
    applies: Condition = always  # whether the side panel shows it
    shared: bool = False  # belongs to the scene, so every model sees the same value
    resets: tuple[str, ...] = ()  # settings that return to their default when this one changes

    def parse(self, raw: Any, class_names: Sequence[str]) -> Any:
        """Check typed text, or a value from Python or JSON."""
        if self.default is None and (raw is None or (isinstance(raw, str) and _is_auto(raw))):
            return None
        try:
            return self._convert(raw, class_names)
        except (ValueError, TypeError, OverflowError):
            given = " ".join(str(raw).split())[:40]
            raise InputError(self._complaint(class_names, key=self.key, given=given)) from None

    def dump(self, value: Any, class_names: Sequence[str]) -> Any:
        """The value as JSON holds it, which parse reads back."""
        return value

    def renumbered(self, value: Any, classes: Renumbering) -> Any:
        """The value after classes were added or removed."""
        return value

    def _convert(self, raw: Any, class_names: Sequence[str]) -> Any:
        raise NotImplementedError

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        """What is expected instead. `typed` has the `key`, and the text that was `given`."""
        raise NotImplementedError


@translating("options")
@dataclass(frozen=True)
class Choice(Setting):
    options: Mapping[str, str]  # value → label

    def _convert(self, raw: Any, class_names: Sequence[str]) -> str:
        value = str(raw).strip().lower()
        _require(value in self.options)
        return value

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr(
            "{key} must be one of {options}, not '{given}'.",
            options=", ".join(self.options),
            **typed,
        )


@dataclass(frozen=True)
class Toggle(Setting):
    def _convert(self, raw: Any, class_names: Sequence[str]) -> bool:
        word = str(raw).strip().lower()
        _require(word in ("true", "on", "yes", "1", "false", "off", "no", "0"))
        return word in ("true", "on", "yes", "1")

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr("{key} must be true or false, not '{given}'.", **typed)


@dataclass(frozen=True)
class Number(Setting):
    limits: tuple[float, float]  # what may be typed
    _: KW_ONLY
    slider: tuple[float, float] | None = None  # what the slider covers; None for no slider
    log: bool = False
    whole: bool = False

    def _convert(self, raw: Any, class_names: Sequence[str]) -> float:
        (value,) = _numbers(raw)
        _require(self.limits[0] <= value <= self.limits[1])
        _require(not self.whole or value.is_integer())
        return int(value) if self.whole else value

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        low, high = (f"{limit:.12g}" for limit in self.limits)
        if self.whole:
            sentence = message("{key} must be a whole number from {low} to {high}, not '{given}'.")
        elif self.limits[0] == -LARGEST:
            sentence = message("{key} must be a number, not '{given}'.")
        else:
            sentence = message("{key} must be a number from {low} to {high}, not '{given}'.")
        return tr(sentence, low=low, high=high, **typed)


@dataclass(frozen=True)
class Rows(Setting):
    """Rows of numbers, typed as `1,2;3,4`."""

    columns: tuple[str, ...]
    most: int

    def _convert(self, raw: Any, class_names: Sequence[str]) -> Any:
        rows = _rows(raw, len(self.columns))
        _require(1 <= len(rows) <= self.most)
        return rows

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr(
            "{key} must be numbers {columns}, with ; between rows (at most {most}), not '{given}'.",
            columns=",".join(self.columns),
            most=self.most,
            **typed,
        )


@dataclass(frozen=True)
class Picks(Rows):
    """Rows of (update, point), both counted from 1."""

    def _convert(self, raw: Any, class_names: Sequence[str]) -> Any:
        rows = super()._convert(raw, class_names)
        _require(all(number >= 1 and number.is_integer() for row in rows for number in row))
        return tuple((int(update), int(point)) for update, point in rows)


@dataclass(frozen=True)
class Shares(Setting):
    """One positive number for each class; only their ratios matter."""

    def _convert(self, raw: Any, class_names: Sequence[str]) -> tuple[float, ...]:
        shares = _numbers(raw)
        _require(len(shares) == len(class_names) and min(shares) >= 1 / LARGEST)
        return shares

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr(
            "{key} must be {count} positive numbers, one for each class, not '{given}'.",
            count=len(class_names),
            **typed,
        )

    def renumbered(self, value: Any, classes: Renumbering) -> Any:
        # Rounding must not take the mean past the limits that parse checks.
        mean = min(max(sum(value) / len(value), min(value)), max(value))
        return tuple(mean if k is None else value[k] for k in classes)


@dataclass(frozen=True)
class ClassMatrix(Setting):
    """A number for each true class (row) and chosen class (column)."""

    def _convert(self, raw: Any, class_names: Sequence[str]) -> Any:
        rows = _rows(raw, len(class_names))
        _require(len(rows) == len(class_names) and min(map(min, rows)) >= 0)
        return rows

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr(
            "{key} must be {count} rows of {count} numbers of 0 or more, with ; between rows, "
            "not '{given}'.",
            count=len(class_names),
            **typed,
        )

    def renumbered(self, value: Any, classes: Renumbering) -> Any:
        return tuple(
            tuple(
                float(row != column) if k is None or j is None else value[k][j]
                for column, j in enumerate(classes)
            )
            for row, k in enumerate(classes)
        )


@dataclass(frozen=True)
class ClassPair(Setting):
    def _convert(self, raw: Any, class_names: Sequence[str]) -> tuple[int, int]:
        if isinstance(raw, str):  # a name may hold commas of its own, so try each as the divide
            commas = (i for i, character in enumerate(raw) if character == ",")
            readings = ((raw[:i].strip(), raw[i + 1 :].strip()) for i in commas)
            raw = next((names for names in readings if set(names) <= set(class_names)), ())
        first, second = (_class_number(name, class_names) for name in raw)
        _require(first != second)
        return first, second

    def _complaint(self, class_names: Sequence[str], **typed: str) -> str:
        return tr(
            "{key} must be two of the classes {names}, not '{given}'.",
            names=", ".join(class_names),
            **typed,
        )

    def dump(self, value: Any, class_names: Sequence[str]) -> Any:
        return value and [class_names[k] for k in value]

    def renumbered(self, value: Any, classes: Renumbering) -> Any:
        kept = all(k in classes for k in value)
        return tuple(classes.index(k) for k in value) if kept else None


def _class_number(label: object, class_names: Sequence[str]) -> int:
    whole = isinstance(label, float) and label.is_integer() and str(label) not in class_names
    return list(class_names).index(f"{label:.0f}" if whole else str(label))  # 1.0 is the class 1


def _is_auto(text: str) -> bool:
    return text.strip().lower() in ("", "auto", "none")


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def _numbers(raw: Any) -> tuple[float, ...]:
    if isinstance(raw, str):
        raw = [word for word in re.split(r"[\s,;()\[\]]+", raw.replace("−", "-")) if word]
    numbers = tuple(float(item) for item in np.ravel(raw))
    _require(all(math.isfinite(number) and abs(number) <= LARGEST for number in numbers))
    return numbers


def _rows(raw: Any, width: int) -> tuple[tuple[float, ...], ...]:
    """One flat list is cut into rows; rows that are marked must have the right length."""
    if isinstance(raw, str):
        rows = [row for row in map(_numbers, re.split(r"[;\])]", raw)) if row]
    else:
        rows = [_numbers(row) for row in np.atleast_2d(raw)]
    _require(len(rows) == 1 or all(len(row) == width for row in rows))
    return tuple(map(tuple, np.reshape(rows, (-1, width)).tolist()))
