"""A quantity's value as it is written on the board."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np

from linviz.figures.numerals import SUPERSCRIPT, number
from linviz.figures.quantities.quantity import Value
from linviz.models.data import Array

MOST_IN_FULL, FIRST_FEW = 6, 3  # rows or columns; of more, the first few and the last are shown
DOWN, ACROSS, DIAGONAL = "⋮", "⋯", "⋱"
_LATEX = {"−": "-", "∞": r"\infty", "×": r"\times ", "–": r"\text{--}"}
_LATEX |= {DOWN: r"\vdots", ACROSS: r"\cdots", DIAGONAL: r"\ddots"}
_RAISED = {raised: chr(plain) for plain, raised in SUPERSCRIPT.items()}


@dataclass(frozen=True)
class WrittenValue:
    rows: tuple[tuple[str, ...], ...]
    is_matrix: bool = False
    is_snug: bool = False  # its place keeps no room to spare: a count, or a value among words

    @property
    def plain(self) -> str:
        if not self.is_matrix:
            return self.rows[0][0]
        between = ", " if len(self.rows[0]) == 1 else "; "
        return f"({between.join(map(', '.join, self.rows))})"

    @property
    def bracketed(self) -> "WrittenValue":
        """If it is a number that would not read as one thing."""
        is_compound = not self.is_matrix and (self.plain[0] == "−" or "×" in self.plain)
        return replace(self, rows=((f"({self.plain})",),)) if is_compound else self

    @property
    def latex(self) -> str:
        body = r" \\ ".join(" & ".join(map(_entry_latex, row)) for row in self.rows)
        return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}" if self.is_matrix else f"{{{body}}}"


MISSING, HIDDEN, COMING = (WrittenValue(((mark,),)) for mark in ("–", "?", ACROSS))


def written(value: Value | None, decimals: int | None = None) -> WrittenValue:
    """Three significant digits unless decimals are asked for. A matrix has the same throughout."""
    if value is None or not np.size(value):
        return MISSING
    is_count, is_matrix = np.asarray(value).dtype.kind in "iu", np.ndim(value) > 0
    whole = np.reshape(value, (len(value), -1) if is_matrix else (1, 1))  # type: ignore[arg-type]
    down, across = map(_shown, whole.shape)
    part = whole[np.ix_(down, across)].astype(float)
    largest = float(np.abs(part[np.isfinite(part)]).max(initial=0))
    places = decimals if decimals is not None else 0 if is_count else _places(largest, is_matrix)
    finite = part[np.isfinite(part)]
    if decimals is None and places and np.allclose(finite, finite.round(), 0, 1e-12 * largest):
        places = 0
    # The constant feature is 1, not 1.00.
    columns = [_column(c, 0 if len(c) > 1 and (c == 1).all() else places, largest) for c in part.T]
    rows = [list(row) for row in zip(*columns, strict=True)]
    if len(across) < whole.shape[1]:
        rows = [[*row[:-1], ACROSS, row[-1]] for row in rows]
    if len(down) < len(whole):
        rows.insert(-1, [DIAGONAL if entry == ACROSS else DOWN for entry in rows[0]])
    return WrittenValue(tuple(map(tuple, rows)), is_matrix, is_count)


def _shown(count: int) -> list[int]:
    return list(range(count)) if count <= MOST_IN_FULL else [*range(FIRST_FEW), count - 1]


def _places(largest: float, is_matrix: bool) -> int | None:
    """None where powers of ten are needed."""
    if largest and not 1e-3 <= largest < 1e6:
        return None
    size = math.floor(math.log10(float(f"{largest or 1:.3g}")))
    if is_matrix and -1 <= size <= 2:
        return 2 if size <= 0 else 1
    return max(2 - size, 0)


def _column(entries: Array, places: int | None, largest: float) -> list[str]:
    entries = np.where(np.abs(entries) < 1e-14 * largest, 0, entries)  # rounding, beside the rest
    return [_entry(entry, places) for entry in entries.tolist()]


def _entry(value: float, places: int | None) -> str:
    if math.isnan(value):
        return MISSING.plain
    if places is None or not abs(value) < 1e15:
        return number(value)
    return f"{round(value, places) + 0.0:.{places}f}".replace("-", "−")


def _entry_latex(text: str) -> str:
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda run: f"^{{{''.join(map(_lowered, run[0]))}}}", text)
    return text.translate(str.maketrans(_LATEX))


def _lowered(letter: str) -> str:
    return _RAISED[ord(letter)]
