"""Least squares, by the normal equations (PRML §4.1.3)."""

from fractions import Fraction

import numpy as np

from linviz.files.homework.exact import determinant, mean, solved, with_bias
from linviz.files.homework.notation import SYMBOLS, Notation, T, W, X, added, shown
from linviz.files.homework.working.problem import (
    DISCRIMINANT,
    Part,
    Problem,
    Working,
    classify_part,
    determinant_line,
    inverse,
    scatter,
)
from linviz.text import tr

DESIGN, TARGETS = r"\mathbf{\Phi}", r"\mathbf{t}"
S, B, M = r"\mathbf{S}", r"\mathbf{b}", r"\mathbf{m}"
GRAM, MOMENTS = DESIGN + T + DESIGN, DESIGN + T + TARGETS


def working(problem: Problem) -> Working | None:
    write, x, n = problem.write, problem.x, len(problem.x)
    # Of two one-hot outputs only the difference decides, and that is the fit to ±1.
    codes = [Fraction(1), Fraction(-1)]
    if problem.settings["coding"] == "fisher":
        codes = [code * n / len(own) for code, own in zip(codes, problem.classes, strict=True)]
    t, phi = np.array(codes)[problem.y], with_bias(x)
    gram, moments, m, s = phi.T @ phi, phi.T @ t, mean(x), scatter(x)
    if not determinant(s) or not (b := moments[1:] - moments[0] * m).any():
        return None
    w, level = solved(s, b), moments[0] / n
    weights = np.array([level - w @ m, *w])

    conventions = tr(
        "Fit {discriminant} by least squares, to the targets {first} for {C1} and {second} for "
        "{C2}. The matrix {design} has a row $(1, x_1, x_2)$ for each point, and {targets} holds "
        "the targets. A point goes to {C1} if $y \\geq 0$, and otherwise to {C2}.",
        discriminant=f"${DISCRIMINANT}$",
        first=f"$t = {Notation().number(codes[0])}$",
        second=f"$t = {Notation().number(codes[1])}$",
        design=f"${DESIGN}$",
        targets=f"${TARGETS}$",
        **SYMBOLS,
    )
    sums = [
        tr("Each entry is a sum over the points, of a product of two of $1, x_1, x_2$ and $t$.")
        + shown(GRAM, write.matrix(gram)),
        shown(MOMENTS, write.matrix(moments)),
    ]
    spread = write.matrix(gram[1:, 1:]) + " - " + write.matrix(gram[1:, 1:] - s)
    pull = write.matrix(moments[1:]) + " - " + write.matrix(moments[1:] - b)
    solving = [
        tr(
            "The first equation gives {bias}, with the mean target and the mean point:",
            bias=rf"$w_0 = \bar{{t}} - {W}{T}{M}$",
        )
        + shown(r"\bar{t}", write.number(level))
        + shown(M, write.matrix(m)),
        tr("Put that into the other two, which become {equation}:", equation=f"${S}{W} = {B}$")
        + shown(S, rf"\sum_n {X}_n{X}_n{T} - N{M}{M}{T}", spread, write.matrix(s)),
        shown(B, rf"\sum_n t_n{X}_n - N\bar{{t}}\,{M}", pull, write.matrix(b)),
        determinant_line(write, S, s),
        shown(W, f"{S}^{{-1}}{B}", inverse(write, s) + write.matrix(b), write.matrix(w)),
        shown(
            "w_0",
            rf"{write.number(level)} - \left({added(write.products(w, m))}\right)",
            write.number(weights[0]),
        ),
    ]
    parts = [
        Part(tr("Find {gram} and {moments}.", gram=f"${GRAM}$", moments=f"${MOMENTS}$"), sums),
        Part(
            tr(
                "Solve the normal equations {equations} for $w_0$ and {w}.",
                equations=f"${GRAM}(w_0, w_1, w_2){T} = {MOMENTS}$",
                **SYMBOLS,
            ),
            solving,
        ),
        classify_part(problem, weights),
    ]
    return Working(conventions, parts, problem.with_line(weights))
