"""A given line: each point's side, and its distance (PRML §4.1.1)."""

import math
from fractions import Fraction

from linviz.files.homework.exact import exact, stated
from linviz.files.homework.notation import (
    C1,
    C2,
    SYMBOLS,
    Notation,
    W,
    about,
    in_full,
    inline,
    rounded,
    shown,
)
from linviz.files.homework.working.problem import (
    DISCRIMINANT,
    Part,
    Problem,
    Working,
    boundary,
    mistakes,
    point_line,
    score,
    score_terms,
)
from linviz.models.model import LinearFit
from linviz.text import tr

NORM = rf"\|{W}\|"
SAMPLE = 6  # of many points, so many are asked about one by one


def working(problem: Problem) -> Working | None:
    fit, write = problem.outcome.fit, problem.write
    assert isinstance(fit, LinearFit)
    weights = exact([stated(w) for w in fit.classifier.weights[0]])
    w0, w1, w2 = weights
    write.decimals = True
    if not (square := w1**2 + w2**2):
        return None
    scores = [score(weights, x) for x in problem.x]
    asked = range(len(scores) if problem.by_hand else min(SAMPLE, len(scores)))
    conventions = tr(
        "A line is given by {discriminant}, with {weights} and {bias}. A point goes to {C1} if "
        "$y \\geq 0$, and otherwise to {C2}. Distances are signed: positive on the side that {w} "
        "points to.",
        discriminant=f"${DISCRIMINANT}$",
        weights=f"${W} = ({in_full(w1)}, {in_full(w2)})$",
        bias=f"$w_0 = {in_full(w0)}$",
        **SYMBOLS,
    )
    root, length = _root(square), math.sqrt(square)
    squares = rf"\sqrt{{{write.factor(w1)}^2 + {write.factor(w2)}^2}}"
    norm = write.number(root) if root else _surd(write, square) + about(length) * write.is_exact
    sides = [
        point_line(
            n,
            tr(
                "{score}, so it goes to {chosen}.",
                score=inline("y", score_terms(write, weights, problem.x[n]), write.number(y)),
                chosen=f"${C1 if y >= 0 else C2}$",
            ),
        )
        for n, y in zip(asked, scores, strict=False)
    ]
    distances = [point_line(n, inline("r", *_over(write, scores[n], square))) for n in asked]
    wrong = [n for n, y in enumerate(scores) if (y < 0) != problem.y[n]]
    parts = [
        Part(
            tr("Draw the line, and find {norm}.", norm=f"${NORM}$"),
            [boundary(write, weights), shown(NORM, squares, norm)],
        ),
        Part(
            tr("For points 1 to {last}, find $y$ and the class it gives.", last=len(asked)), sides
        ),
        Part(
            tr("For the same points, find the signed distance $r$ from the line."),
            [shown("r", rf"\frac{{y(\mathbf{{x}})}}{{{NORM}}}", tag="4.7"), *distances],
        ),
        Part(
            tr("Find the signed distance of the origin from the line."),
            [shown("r_0", rf"\frac{{w_0}}{{{NORM}}}", *_over(write, w0, square))],
        ),
        Part(tr("Which of all the points does the line misclassify?"), [mistakes(wrong)]),
    ]
    return Working(conventions, parts, problem.with_line(weights), {"normal": True}, False)


def _root(square: Fraction) -> Fraction | None:
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root**2 == square else None


def _surd(write: Notation, square: Fraction) -> str:
    return rf"\sqrt{{{write.number(square)}}}" if write.is_exact else rounded(math.sqrt(square))


def _over(write: Notation, y: Fraction, square: Fraction) -> list[str]:
    """y/‖w‖, and what it comes to."""
    root, value = _root(square), y / math.sqrt(square)
    below = write.number(root) if root else _surd(write, square)
    quotient = "-" * (y < 0) + rf"\frac{{{write.number(abs(y))}}}{{{below}}}"
    if root or not y:
        return [quotient, write.number(y / (root or 1))]
    return [quotient + about(value)] if write.is_exact else [quotient, rounded(value)]
