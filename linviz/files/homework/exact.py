"""Arithmetic in fractions, so that a key has what a student's own working gives."""

from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Exact = NDArray[Any]  # of fractions


def exact(values: Any) -> Exact:
    """Each number as it is written: 0.1 is a tenth."""
    array = np.asarray(values, dtype=float)
    fractions = [Fraction(repr(value)) for value in array.ravel().tolist()]
    return np.array(fractions, dtype=object).reshape(array.shape)


def stated(value: float | Fraction) -> Fraction:
    """Short enough to print in full, for a value that was dragged or worked out."""
    return Fraction(f"{float(value):.6g}")


def mean(rows: Exact) -> Exact:
    return rows.sum(axis=0) / len(rows)


def with_bias(rows: Exact) -> Exact:
    """φ = (1, x₁, x₂) for each row."""
    return np.column_stack([exact(np.ones(len(rows))), rows])


def determinant(m: Exact) -> Fraction:
    return m[0, 0] * m[1, 1] - m[0, 1] * m[1, 0]


def adjugate(m: Exact) -> Exact:
    """The inverse of a 2 × 2 matrix, times its determinant."""
    return np.array([[m[1, 1], -m[0, 1]], [-m[1, 0], m[0, 0]]])


def solved(m: Exact, b: Exact) -> Exact:
    return adjugate(m) @ b / determinant(m)
