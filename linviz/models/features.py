"""Fixed basis functions φ(x) (PRML §4.3.1).

A basis works in scaled coordinates u = (x − origin) / scale, where sums stay accurate whatever the
data's units. `to_plotted` turns weights back into the coordinates on the axes.
"""

from dataclasses import dataclass, field, replace
from functools import cache
from math import comb
from typing import Self

import numpy as np

from linviz.caching import cached
from linviz.models.blocks import blocks
from linviz.models.data import Array
from linviz.models.export import Code, matrix
from linviz.models.settings import Choice, Number, Rows, Values, never, when
from linviz.text import message, tr


def up_to(degree: int) -> tuple[tuple[int, int], ...]:
    """(i, j) stands for x₁ⁱ x₂ʲ. They come by degree, and then by falling power of x₁."""
    return tuple((total - j, j) for total in range(degree + 1) for j in range(total + 1))


LINEAR, QUADRATIC = up_to(1), up_to(2)
POWERS = {"linear": LINEAR, "product": (*LINEAR, (1, 1)), "quadratic": QUADRATIC, "cubic": up_to(3)}
MOST_BUMPS = 12
LEAST_SPREAD = 1e-60  # below this, cubic weights would overflow
SAFE_DEGREE = 3  # up to this, no points that linviz accepts can overflow
MOST_DIGITS = 90  # in a higher power of a coordinate, which leaves room to multiply three

FEATURE_SETTINGS = (
    Choice(
        "features", "Features", "linear",
        "The fixed functions φ(x) that the model weighs",
        {"linear": "x₁, x₂", "product": "with x₁x₂", "quadratic": "quadratic", "cubic": "cubic",
         "polynomial": "polynomial", "rbf": "Gaussian bumps"},
    ),
    Number(
        "degree", "Degree", 6, "Every product of powers of x₁ and x₂, up to this degree",
        (1, 8), slider=(1, 8), whole=True, applies=when("features", "polynomial"),
    ),
    Number(
        "bumps", "Bumps", 2, "How many Gaussian bumps; drag their centres on the plot",
        (1, MOST_BUMPS), slider=(1, MOST_BUMPS), whole=True,
        applies=when("features", "rbf"), resets=("centres",),
    ),
    Number(
        "width", "Width s", None,
        "Each bump is exp(−‖x − centre‖² / 2s²); auto is the data's spread",
        (1e-30, 1e30), slider=(0.1, 10), log=True, applies=when("features", "rbf"),
    ),
    Rows(
        "centres", "Centres", None, "The bumps' centres; auto spreads them over the data",
        ("x1", "x2"), MOST_BUMPS, applies=never,
    ),
)  # fmt: skip


class Basis:
    """φ₀ is always the constant 1."""

    @property
    def names(self) -> tuple[str, ...]:
        raise NotImplementedError

    def __call__(self, x: Array) -> Array:
        """(N, 2) points → the (N, M) design matrix Φ, in scaled coordinates."""
        raise NotImplementedError

    @property
    def is_linear(self) -> bool:
        return False

    @property
    def has_high_powers(self) -> bool:
        return False

    @property
    def loses_digits(self) -> bool:
        """Whether plotted weights cancel so badly that an export needs the scaled ones too."""
        return False

    def plotted(self) -> Self:
        """The same functions of the coordinates on the axes."""
        return self

    def to_plotted(self, weights: Array) -> Array:
        return weights

    def from_plotted(self, weights: Array) -> Array:
        return weights

    def converted(self, weights: Array, other: Self) -> Array:
        """Weights in the other basis's scaled coordinates → the same function in these."""
        return weights

    def as_settings(self) -> dict[str, object]:
        """Those that give the same functions for some of the points."""
        return {}

    def exported(self) -> dict[str, object]:
        """What else it takes to compute φ, for the weights file."""
        return {}

    def code(self) -> Code:
        """A function `features(X)`, and its constants. It scales X only if it `loses_digits`."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Polynomial(Basis):
    powers: tuple[tuple[int, int], ...] = LINEAR
    origin: Array = field(default_factory=lambda: np.zeros(2))
    scale: Array = field(default_factory=lambda: np.ones(2))

    @classmethod
    def around(cls, x: Array, powers: tuple[tuple[int, int], ...] = LINEAR) -> Self:
        """Scaled coordinates in which the points have mean 0 and variance 1."""
        axes = np.ascontiguousarray(x.T)
        origin, scale = axes.mean(axis=1), axes.std(axis=1)
        # An axis with no spread beyond rounding borrows a unit: the other axis's, or its offset's.
        constant = scale <= 1e-14 * np.abs(origin) + LEAST_SPREAD
        unit = np.where(constant, 1e-6 * np.abs(origin), scale).max()
        return cls(powers, origin, np.where(constant, unit if unit > LEAST_SPREAD else 1.0, scale))

    @property
    def names(self) -> tuple[str, ...]:
        return _names(self.powers)

    @property
    def is_linear(self) -> bool:
        return self.powers == LINEAR

    @property
    def degree(self) -> int:
        return sum(self.powers[-1])

    @property
    def has_high_powers(self) -> bool:
        return self.degree > SAFE_DEGREE

    @property
    def loses_digits(self) -> bool:
        distance = 1 + np.abs(self.origin / self.scale).max()
        return self.has_high_powers and bool(distance**self.degree > 1e6)

    def __call__(self, x: Array) -> Array:
        phi = np.empty((len(self.powers), len(x)))
        phi[0] = 1
        for axis in (0, 1):
            np.divide(x[:, axis] - self.origin[axis], self.scale[axis], out=phi[1 + axis])
        if self.has_high_powers:  # so that a place absurdly far from the points has a finite score
            farthest = 10 ** (1.3 * MOST_DIGITS / self.degree)
            np.clip(phi[1:3], -farthest, farthest, out=phi[1:3])
        for m, (i, j) in enumerate(self.powers[3:], start=3):
            lower, factor = ((i - 1, j), phi[1]) if i else ((i, j - 1), phi[2])
            np.multiply(phi[self.powers.index(lower)], factor, out=phi[m])
        return phi.T

    def plotted(self) -> Self:
        return self if self._is_plotted else replace(self, origin=np.zeros(2), scale=np.ones(2))

    def to_plotted(self, weights: Array) -> Array:
        return weights @ self._expansion

    def from_plotted(self, weights: Array) -> Array:
        return weights @ self._expand(self.scale, self.origin)

    def converted(self, weights: Array, other: Self) -> Array:
        if other is self or (self._is_plotted and other._is_plotted):
            return weights
        shift = (self.origin - other.origin) / other.scale
        return weights @ self._expand(self.scale / other.scale, shift)

    def as_settings(self) -> dict[str, object]:
        return {"degree": self.degree}

    def exported(self) -> dict[str, object]:
        scaling = {"origin": self.origin.tolist(), "scale": self.scale.tolist()}
        return dict(scaling) if self.loses_digits else {}

    def code(self) -> Code:
        if not self.has_high_powers:
            terms = ", ".join(self.names[1:]).replace("*", " * ").replace("^", "**")
            return Code(functions=(_POLYNOMIAL_CODE.format(terms=terms),))
        constants, points = [f"DEGREE = {self.degree}"], "X"
        if self.loses_digits:
            points = "((X - ORIGIN) / SCALE)"
            constants += [
                "# W is for centred, scaled coordinates, whose powers keep their digits.",
                f"ORIGIN, SCALE = {self.origin.tolist()!r}, {self.scale.tolist()!r}",
            ]
        return Code(tuple(constants), (_HIGH_POWERS_CODE.format(points=points),))

    @cached
    def _is_plotted(self) -> bool:
        return self.origin.tolist() == [0, 0] and self.scale.tolist() == [1, 1]

    @cached
    def _expansion(self) -> Array:
        return self._expand(1 / self.scale, -self.origin / self.scale)

    def _expand(self, slope: Array, shift: Array) -> Array:
        """The matrix A with φ(slope·x + shift) = A φ(x), by the binomial theorem."""
        binomials, kept, dropped = _binomial_terms(self.powers)
        return (binomials * slope**kept * shift**dropped).prod(axis=2)


@dataclass(frozen=True, eq=False)
class Bumps(Basis):
    """φ_j(x) = exp(−‖x − centre_j‖² / 2 width²)."""

    centres: Array  # (J, 2)
    width: float

    @property
    def names(self) -> tuple[str, ...]:
        return ("1", *(f"rbf{j + 1}" for j in range(len(self.centres))))

    def __call__(self, x: Array) -> Array:
        phi = np.ones((1 + len(self.centres), len(x)))
        with np.errstate(over="ignore"):  # exp(−∞) = 0 is right
            for block in blocks(len(x), 2048):
                exponents = _squared_distances(x[block], self.centres) / (-2 * self.width**2)
                np.exp(exponents, out=phi[1:, block])
        return phi.T

    def as_settings(self) -> dict[str, object]:
        return {"centres": self.centres.tolist(), "width": self.width}

    def exported(self) -> dict[str, object]:
        return self.as_settings()

    def code(self) -> Code:
        constants = matrix("CENTRES", self.centres), f"WIDTH = {float(self.width)!r}"
        return Code(constants, (_BUMPS_CODE,))


def choose_basis(x: Array, settings: Values, earlier: Basis | None = None) -> Basis:
    """An earlier polynomial is kept if it has the same terms: its scaling changes no answer."""
    if settings["features"] != "rbf":
        powers = POWERS.get(settings["features"]) or up_to(_workable_degree(x, settings["degree"]))
        if isinstance(earlier, Polynomial) and earlier.powers == powers:
            return earlier
        return Polynomial.around(x, powers)
    spread = float(np.sqrt(np.mean(Polynomial.around(x).scale ** 2)))
    centres = settings["centres"] or _spread_over(x, settings["bumps"])
    return Bumps(np.array(centres), settings["width"] or spread)


def basis_notes(basis: Basis, settings: Values) -> tuple[str, ...]:
    """Says so if the degree is not the one that was asked for."""
    is_asked = settings.get("features") == "polynomial"
    if not (isinstance(basis, Polynomial) and is_asked and basis.degree < settings["degree"]):
        return ()
    sentence = message(
        "Higher powers would overflow, so the degree is {degree}; standardise the points."
    )
    return (tr(sentence, degree=basis.degree),)


def _workable_degree(x: Array, degree: int) -> int:
    if degree <= SAFE_DEGREE:
        return degree
    size = max(float(np.abs(x).max()), 1.0) / min(Polynomial.around(x).scale.min(), 1.0)
    return max(SAFE_DEGREE, min(degree, int(MOST_DIGITS / np.log10(max(size, 10.0)))))


@cache
def _names(powers: tuple[tuple[int, int], ...]) -> tuple[str, ...]:
    def name(pair: tuple[int, int]) -> str:
        factors = zip(("x1", "x2"), pair, strict=True)
        return "*".join(x if n == 1 else f"{x}^{n}" for x, n in factors if n) or "1"

    return tuple(map(name, powers))


@cache
def _binomial_terms(powers: tuple[tuple[int, int], ...]) -> tuple[Array, Array, Array]:
    """(M, M, 2) each: for the term xᵏ of (a·x + b)ⁿ on each axis, C(n, k), k and n − k."""
    n, k = np.broadcast_arrays(np.array(powers)[:, None], np.array(powers))
    binomials = np.vectorize(comb)(n, k)
    return binomials.astype(float), (k * (k <= n)).astype(float), np.maximum(n - k, 0.0)


def _squared_distances(x: Array, centres: Array) -> Array:
    """(J, N)."""
    return (x[:, 0] - centres[:, :1]) ** 2 + (x[:, 1] - centres[:, 1:]) ** 2


def _spread_over(x: Array, count: int) -> Array:
    """A few rounds of k-means, starting from points that are far apart."""
    x = x[:: len(x) // 1000 + 1]
    centres = x[:1]
    while len(centres) < count:
        centres = np.vstack([centres, x[_squared_distances(x, centres).min(axis=0).argmax()]])
    for _ in range(5):
        members = _squared_distances(x, centres).argmin(axis=0) == np.arange(count)[:, None]
        sizes = members.sum(axis=1, keepdims=True)
        centres = np.where(sizes > 0, members @ x / np.maximum(sizes, 1), centres)
    return centres


_POLYNOMIAL_CODE = '''def features(X):
    """(N, 2) points -> the design matrix, with a row of features for each."""
    x1, x2 = np.asarray(X, dtype=float).reshape(-1, 2).T
    return np.column_stack([np.ones_like(x1), {terms}])'''

_HIGH_POWERS_CODE = '''def features(X):
    """(N, 2) points -> their powers, by degree and then by falling power of x1."""
    X = np.asarray(X, dtype=float).reshape(-1, 2)
    x1, x2 = {points}.T
    terms = [x1 ** (n - j) * x2**j for n in range(DEGREE + 1) for j in range(n + 1)]
    return np.column_stack(terms)'''

_BUMPS_CODE = '''def features(X):
    """(N, 2) points -> the constant 1 and a Gaussian bump for each centre."""
    X = np.asarray(X, dtype=float).reshape(-1, 2)
    squared_distances = ((X[:, None] - CENTRES) ** 2).sum(axis=2)
    return np.column_stack([np.ones(len(X)), np.exp(-squared_distances / (2 * WIDTH**2))])'''
