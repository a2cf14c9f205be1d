"""Lines, ellipses and arrows in the plane. A line is its three weights, with the bias first."""

import numpy as np

from linviz.figures.numerals import round_number
from linviz.figures.viewport import Viewport
from linviz.models.data import Array

ORIGIN = np.zeros(2)
TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(TURN), np.sin(TURN)])


def is_line(weights: Array) -> bool:
    """Slopes that are nothing beside the bias put the line beyond what floats can hold."""
    return bool(np.abs(weights[1:]).max() > 1e-150 * max(abs(weights[0]), 1))


def unit_normal(weights: Array) -> Array:
    """w / ‖w‖."""
    return weights[1:] / np.hypot(*weights[1:])


def distance(weights: Array, x: Array) -> float:
    """r = y(x) / ‖w‖ (4.7)."""
    return float((weights[0] + weights[1:] @ x) / np.hypot(*weights[1:]))


def foot(weights: Array, x: Array) -> Array:
    """x⊥ (4.6)."""
    return x - distance(weights, x) * unit_normal(weights)


def ellipse(centre: Array, covariance: Array, radius: float = 1.0) -> Array:
    variances, axes = np.linalg.eigh(covariance)
    return centre + radius * (CIRCLE * np.sqrt(np.maximum(variances, 0))) @ axes.T


def arrow_scale(viewport: Viewport, base: Array, vectors: Array) -> float:
    """1 if arrows from the base can be drawn as they are; otherwise a round factor that suits."""
    room = np.maximum(
        0.48 * viewport.span - np.sign(vectors) * (base - viewport.centre), 0.1 * viewport.span
    )
    needed = float((np.abs(vectors) / room).max())
    visible = np.abs(vectors / viewport.span).max() >= 0.05
    return 1.0 if (visible and needed <= 1) or needed < 1e-200 else round_number(0.9 / needed)
