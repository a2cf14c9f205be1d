"""What a model's working starts from and comes to, and the steps that several models share."""

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction

from linviz.files.homework.exact import Exact, adjugate, determinant, exact, mean, stated
from linviz.files.homework.notation import (
    C1,
    C2,
    QUERY,
    SYMBOLS,
    Notation,
    T,
    W,
    about,
    added,
    shown,
)
from linviz.models.data import Ints
from linviz.models.settings import Values
from linviz.scene.fitting import Outcome
from linviz.scene.scene import Pane, Scene
from linviz.text import plural, tr


@dataclass(frozen=True, eq=False)
class Problem:
    """Two classes, with the features x₁ and x₂."""

    outcome: Outcome
    x: Exact  # (N, 2)
    query: Exact  # the point to classify
    write: Notation

    @property
    def y(self) -> Ints:
        return self.outcome.fit.data.y

    @property
    def settings(self) -> Values:
        return self.outcome.settings

    @property
    def classes(self) -> tuple[Exact, Exact]:
        return self.x[self.y == 0], self.x[self.y == 1]

    @property
    def by_hand(self) -> bool:
        """Otherwise the key is rounded, and has no line for each point."""
        return self.write.is_exact

    def with_line(self, weights: Exact) -> Scene:
        """The key's own boundary, whatever a model would make of the points."""
        shared = {"weights": (tuple(map(float, weights)),)}
        return replace(self.outcome.scene, panes=(Pane("manual"),), shared=shared)


@dataclass(frozen=True)
class Part:
    question: str
    lines: list[str]  # of the key


@dataclass(frozen=True, eq=False)
class Working:
    """Its text is Markdown."""

    conventions: str
    parts: list[Part]
    solved: Scene  # for the key's picture
    layers: dict[str, bool] = field(default_factory=dict)
    has_query: bool = True


def point_line(n: int, working: str) -> str:
    return tr("Point {number}: {working}", number=n + 1, working=working)


def mistakes(rows: list[int]) -> str:
    if not rows:
        return tr("No point is misclassified.")
    if len(rows) > 20:
        return plural(
            "{count} point is misclassified.", "{count:,} points are misclassified.", len(rows)
        )
    return plural(
        "Point {points} is misclassified.",
        "Points {points} are misclassified.",
        len(rows),
        points=", ".join(str(n + 1) for n in rows),
    )


def verdict(is_first: bool) -> str:
    return tr("So {query} goes to {chosen}.", chosen=f"${C1 if is_first else C2}$", **SYMBOLS)


def class_means(problem: Problem, symbol: str) -> list[str]:
    write = problem.write
    return [
        shown(
            f"{symbol}_{k}",
            rf"\frac{{1}}{{{len(points)}}}" + write.matrix(points.sum(axis=0)),
            write.matrix(mean(points)),
        )
        for k, points in enumerate(problem.classes, start=1)
    ]


def scatter(points: Exact) -> Exact:
    deviations = points - mean(points)
    return deviations.T @ deviations


def deviation_lines(problem: Problem) -> list[str]:
    if not problem.by_hand:
        return []
    return [
        tr(
            "Less their mean, the points of {name} are {deviations}.",
            name=f"${symbol}$",
            deviations=", ".join(f"${problem.write.row(d)}$" for d in points - mean(points)),
        )
        for symbol, points in zip((C1, C2), problem.classes, strict=True)
    ]


def inverse(write: Notation, m: Exact) -> str:
    """As one over the determinant, times the adjugate."""
    det = determinant(m)
    is_whole = det.denominator == 1 or not write.is_exact
    scale = rf"\frac{{1}}{{{write.number(det)}}}" if is_whole else write.number(1 / det)
    return ("" if det == 1 else scale) + write.matrix(adjugate(m))


def determinant_line(write: Notation, symbol: str, m: Exact) -> str:
    diagonal, cross = write.products(m[0], m[1, ::-1])
    if m[0, 1] < 0:
        cross = rf"{write.factor(m[0, 1])} \cdot {write.factor(m[1, 0])}"
    return shown(rf"\det\,{symbol}", f"{diagonal} - {cross}", write.number(determinant(m)))


def score_terms(write: Notation, weights: Exact, x: Exact) -> str:
    """wᵀx + w₀, from (w₀, w₁, w₂)."""
    return added([*write.products(weights[1:], x), write.number(weights[0])])


def score(weights: Exact, x: Exact) -> Fraction:
    return weights[0] + weights[1:] @ x


def boundary(write: Notation, weights: Exact, more: str = "") -> str:
    """`more` is a term of the bias that is no fraction."""
    terms = [
        {1: "", -1: "-"}.get(w, write.number(w)) + f"x_{i}"
        for i, w in enumerate(weights[1:], start=1)
        if w
    ]
    terms += [write.number(weights[0])] * bool(weights[0]) + [more] * bool(more)
    return tr("The boundary is this line:") + shown(f"{added(terms)} = 0")


def classify_part(problem: Problem, weights: Exact) -> Part:
    write, y = problem.write, score(weights, problem.query)
    working = shown(f"y({QUERY})", score_terms(write, weights, problem.query), write.number(y))
    return Part(
        tr("Draw the boundary, and classify {query}.", **SYMBOLS),
        [boundary(write, weights), working + verdict(y >= 0)],
    )


def priors(problem: Problem) -> tuple[Exact, str]:
    """And the sentence that states them."""
    chosen, data = problem.settings["priors"], problem.outcome.fit.data
    if chosen is None:
        text = tr("Each prior is its class's share of the points, $N_k/N$.")
        return exact(data.counts) / len(data), text
    first, second = map(stated, chosen)
    shares = exact([first, second]) / (first + second)
    stating = Notation(decimals=True)
    text = tr(
        "The priors are given: {first} and {second}.",
        first=f"$p({C1}) = {stating.number(shares[0])}$",
        second=f"$p({C2}) = {stating.number(shares[1])}$",
    )
    return shares, text


def priors_line(write: Notation, shares: Exact) -> str:
    return shown(rf"\left(p({C1}), p({C2})\right)", write.row(shares))


def sigmoid_line(argument: str, a: float) -> str:
    small = math.exp(-abs(a))
    value = (1 if a >= 0 else small) / (1 + small)
    ending = about(value) if a else r" = \frac{1}{2}"
    return shown(rf"p({C1} \mid {QUERY})", rf"\sigma\left({argument}\right){ending}")


DISCRIMINANT = rf"y(\mathbf{{x}}) = {W}{T}\mathbf{{x}} + w_0"
