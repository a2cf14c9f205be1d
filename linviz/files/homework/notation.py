"""Exact numbers, vectors and sums as LaTeX, and the symbols that the sentences name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from linviz.figures.numerals import unbroken
from linviz.files.homework.exact import Exact

W, X, PHI, T = r"\mathbf{w}", r"\mathbf{x}", r"\boldsymbol{\phi}", r"^\mathrm{T}"
QUERY = X + r"_\mathrm{new}"
ROUNDED_DIGITS = 5


def class_symbol(k: int) -> str:
    """From its position, which is counted from 0."""
    return rf"\mathcal{{C}}_{{{k + 1}}}"


C1, C2 = class_symbol(0), class_symbol(1)
SYMBOLS = {
    name: f"${latex}$"
    for name, latex in {
        "C1": C1,
        "C2": C2,
        "w": W,
        "query": QUERY,
        "phi": PHI + " = (1, x_1, x_2)" + T,
        "posterior": rf"p({C1} \mid {QUERY})",
    }.items()
}


def shown(*sides: str, tag: str = "") -> str:
    """A displayed chain of equal things, in which none is said twice."""
    return "\n$$" + " = ".join(dict.fromkeys(sides)) + (rf" \tag{{{tag}}}" if tag else "") + "$$\n"


def inline(*sides: str) -> str:
    return "$" + " = ".join(dict.fromkeys(sides)) + "$"


def added(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ") or "0"


def about(value: float) -> str:
    """For a logarithm, a root or a sigmoid, which no fraction equals."""
    return rf" \approx {rounded(value, 3, keep_zeros=True)}"


def rounded(value: float, digits: int = ROUNDED_DIGITS, keep_zeros: bool = False) -> str:
    text = f"{value + 0.0:{'#' * keep_zeros}.{digits}g}"
    mantissa, _, exponent = text.partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else text.rstrip(".")


def in_full(value: float | Fraction) -> str:
    """A given number, which has a decimal, with all its digits."""
    return f"{Decimal(repr(float(value) + 0.0)).normalize():f}"


def plain(values: Iterable[float | Fraction]) -> str:
    """Given numbers as text, which needs no typesetting."""
    return unbroken(f"({', '.join(map(in_full, values))})".replace("-", "−"))


@dataclass
class Notation:
    is_exact: bool = True
    decimals: bool = False  # where they are exact, in place of fractions
    largest: int = 0  # of the numerators and denominators so far, which says how hard the work is

    def number(self, value: Fraction | int) -> str:
        return self._alike([value], _stacked)[0]

    def factor(self, value: Fraction | int) -> str:
        text = self.number(value)
        return rf"\left({text}\right)" if value < 0 or "times" in text else text

    def products(self, first: Iterable[Fraction], second: Iterable[Fraction]) -> list[str]:
        """The terms of a dot product."""
        pairs = zip(first, second, strict=True)
        return [rf"{self.number(a)} \cdot {self.factor(b)}" for a, b in pairs]

    def row(self, values: Iterable[Fraction]) -> str:
        return rf"\left({', '.join(self._alike(values))}\right)"

    def matrix(self, values: Exact) -> str:
        """A vector is a column."""
        cells, width = self._alike(values.ravel()), values.size // len(values)
        rows = (r" \; & ".join(cells[at : at + width]) for at in range(0, len(cells), width))
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"

    def _alike(
        self, values: Iterable[Fraction | int], spell: Callable[[Fraction], str] = str
    ) -> list[str]:
        """In a vector a fraction has a slash, as stacked ones would run together."""
        fractions = [Fraction(value) for value in values]
        if not self.is_exact:
            return [rounded(float(each)) for each in fractions]
        self.largest = max(self.largest, *(max(abs(f.numerator), f.denominator) for f in fractions))
        if self.decimals and all(10_000 % each.denominator == 0 for each in fractions):
            return [in_full(each) for each in fractions]
        return [spell(each) for each in fractions]


def _stacked(value: Fraction) -> str:
    if value.denominator == 1:
        return str(value)
    return "-" * (value < 0) + rf"\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
