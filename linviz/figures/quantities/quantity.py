"""A quantity: something with a name, a symbol and a value, that a lecture can put on the board."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace

import numpy as np

from linviz.figures.shapes import Shape
from linviz.figures.snapshot import Snapshot
from linviz.figures.theme import Colour
from linviz.models.data import Array, Ints
from linviz.text import translating

# A number, an (M,) column or an (R, C) matrix. Counts are ints, and are written without decimals.
Value = float | Array | Ints
Ink = Callable[[Snapshot], Colour]
Condition = Callable[[Snapshot], bool]
Draw = Callable[[Snapshot, Colour], Iterable[Shape]]

# Class colours, by style, that are dark enough for a symbol, and unlike the accent and each other.
_SPARE_STYLES = (2, 6, 4, 7, 13, 11, 9, 15)


def accent(snapshot: Snapshot) -> Colour:
    return snapshot.theme.accent


def ink(snapshot: Snapshot) -> Colour:
    return snapshot.theme.ink


def muted(snapshot: Snapshot) -> Colour:
    return snapshot.theme.muted


def spare(number: int) -> Ink:
    """One of four colours. If a class of the scene has it, another stands in."""

    def colour(snapshot: Snapshot) -> Colour:
        taken = {each.style for each in snapshot.scene.classes}
        skipped = len(taken.intersection(_SPARE_STYLES[:number]))
        others = [style for style in _SPARE_STYLES[4:] if style not in taken][skipped:]
        free = others if _SPARE_STYLES[number] in taken else [_SPARE_STYLES[number]]
        theme = snapshot.theme
        return theme.deep(theme.classes[free[0]], 0.15) if free else theme.ink

    return colour


def of_class(k: int) -> Ink:
    """The colour of the fit's first, second… class."""

    def colour(snapshot: Snapshot) -> Colour:
        classes = snapshot.fit.data.classes
        label = classes[k] if k < len(classes) else min(k, len(snapshot.scene.classes) - 1)
        return snapshot.theme.deep(snapshot.colour(label), 0.15)

    return colour


@translating("meaning", formula="symbol")
@dataclass(frozen=True, eq=False)
class Quantity:
    name: str
    symbol: str  # in LaTeX
    meaning: str
    compute: Callable[[Snapshot], Value | None]  # None where there is no such thing just now
    # Its picture in the plot, in the given colour, or nothing if it has none just now. It is drawn
    # at every move of a drag, and the symbol is put beside the last of its shapes.
    draw: Draw | None = None
    colour: Ink = accent
    _: KW_ONLY
    brings: tuple[str, ...] = ()  # other quantities, whose shapes its own makes no sense without
    is_answer: bool = True  # so it is hidden while the class guesses
    needs_fit: bool = True
    is_coming: Condition = lambda _: False  # whether the many fits that it takes are under way
    # Quick tests, made in order, that `compute` and `draw` can rely on.
    conditions: tuple[Condition, ...] = ()

    def value(self, snapshot: Snapshot) -> Value | None:
        if not self.can_exist(snapshot) or self.is_coming(snapshot):
            return None
        with np.errstate(all="ignore"):  # what overflows is ∞, and ∞ − ∞ has no value
            value = self.compute(snapshot)
        if value is None or np.isnan(value).any():
            return None
        return value if np.ndim(value) else np.asarray(value).item()

    def can_exist(self, snapshot: Snapshot) -> bool:
        if self.needs_fit and snapshot.fit.classifier is None:
            return False
        return all(holds(snapshot) for holds in self.conditions)

    def is_hidden(self, snapshot: Snapshot) -> bool:
        return self.is_answer and snapshot.view.concealed


def given(condition: Condition, *quantities: Quantity) -> tuple[Quantity, ...]:
    """These exist only where the condition holds, which is tested before any of their own."""
    return tuple(replace(each, conditions=(condition, *each.conditions)) for each in quantities)


def columns(rows: Array) -> Array:
    """The fits keep a row for each score, where the book has a column, or one plain vector."""
    return rows[0] if len(rows) == 1 else rows.T
