"""Numbers as they should read from the back row."""

import math
import re
from collections.abc import Iterable

import numpy as np

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, digits: int = 3) -> str:
    value = float(value) + 0.0
    if not math.isfinite(value):
        return "−∞" if value < 0 else "∞"
    if value and not 1e-3 <= abs(value) < 1e6:
        mantissa, exponent = f"{value:.{min(digits, 3) - 1}e}".split("e")
        return f"{float(mantissa):g}×{power_of_ten(int(exponent))}".replace("-", "−")
    return f"{value:.{max(digits, len(str(round(abs(value)))))}g}".replace("-", "−")


def numbers(values: Iterable[float], digits: int = 3) -> tuple[str, ...]:
    """Numbers that belong together, where a speck beside the others is rounding."""
    row = np.array(list(values), dtype=float)
    speck = 1e-14 * np.abs(row[np.isfinite(row)]).max(initial=0)
    return tuple(number(0 if abs(value) < speck else value, digits) for value in row)


def vector(values: Iterable[float], digits: int = 3) -> str:
    return f"({', '.join(numbers(values, digits))})"


def added_up(values: Iterable[float]) -> str:
    """`1 + 2 − 3`."""
    return " + ".join(numbers(values)).replace("+ −", "− ")


def probability(value: float) -> str:
    return f"{value:.3f}"


def unbroken(text: str) -> str:
    """Kept on one line."""
    return text.replace(" ", "\u00a0")


def position(point: Iterable[float], spans: Iterable[float]) -> str:
    """With enough digits to tell it from its neighbours in a view of these spans."""

    def coordinate(value: float, span: float) -> str:
        decimals = max(0, 3 - math.floor(math.log10(span)))
        if decimals > 9 or abs(value) > 1e12:
            return number(value)
        text = f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")
        return text.rstrip("0").rstrip(".") if decimals else text

    return f"({', '.join(map(coordinate, point, spans))})"


def percent(share: float) -> str:
    """Never 100% or 0% unless it is."""
    return f"{min(max(100 * share, 0.1), 99.9) if 0 < share < 1 else 100 * share:.3g}%"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPT)


def feature_name(name: str) -> str:
    """`x1^2*x2` → x₁²x₂."""
    if name == "1":
        return name
    raised = re.sub(r"\^(\d)", lambda power: power[1].translate(SUPERSCRIPT), name)
    return raised.replace("rbf", "φ").replace("*", "").translate(SUBSCRIPT)


def round_number(value: float) -> float:
    """The largest 1, 2 or 5 times a power of ten that is not above the value."""
    power = 10.0 ** math.floor(math.log10(value))
    return power * max(m for m in (0.5, 1, 2, 5) if m * power <= value)
