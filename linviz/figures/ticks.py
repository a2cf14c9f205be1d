"""Axis ticks that differ and stay short at any zoom."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from linviz.figures.numerals import power_of_ten, round_number

LONGEST = 5  # characters that fit beside the vertical axis


@dataclass(frozen=True)
class Ticks:
    values: list[float]
    labels: list[str]
    title: str  # the axis's name, and what was taken out of the labels


def ticks(
    low: float,
    high: float,
    most: float,
    name: str = "",
    whole: bool = False,
    fits: Callable[[str], bool] = lambda label: len(label) <= LONGEST,
) -> Ticks:
    """Labels that do not fit are shortened, by moving an offset or a power of ten to the title."""
    step = round_number((high - low) / max(most, 2.5) * 2.5)
    while math.floor(high / step) <= math.ceil(low / step):  # one tick alone gives no scale
        step = round_number(0.9 * step)
    if whole:
        step = max(step, 1)
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    labels = _labels(values, step)
    if all(map(fits, labels)):
        return Ticks(values, labels, name)

    offset = 0.0
    if min(abs(low), abs(high)) > 20 * (high - low):
        unit = 10.0 ** math.ceil(math.log10(high - low))
        offset = round((low + high) / 2 / unit) * unit
        name += f" {'−' if offset > 0 else '+'} {abs(offset):,.13g}".replace(",", "\u202f")
    labels = _labels([value - offset for value in values], step)
    if not all(map(fits, labels)):
        exponent = math.floor(math.log10(step) + 1e-9)
        unit = 10.0**exponent
        labels = _labels([(value - offset) / unit for value in values], 1)
        name += f"  (× {power_of_ten(exponent)})"
    return Ticks(values, labels, name.strip())


def named_ticks(named: Mapping[float, str], most: float, name: str) -> Ticks:
    """Every second or third of them, if there is no room for all."""
    values = list(named)[:: max(math.ceil(len(named) / max(most, 1)), 1)]
    return Ticks(values, [named[value] for value in values], name)


def _labels(values: list[float], step: float) -> list[str]:
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    return [f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−") for value in values]
