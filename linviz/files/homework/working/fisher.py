"""Fisher's direction, cut midway between the projected means (PRML §4.1.4)."""

import numpy as np

from linviz.files.homework.exact import determinant, mean, solved
from linviz.files.homework.notation import SYMBOLS, T, W, X, added, shown
from linviz.files.homework.working.problem import (
    DISCRIMINANT,
    Part,
    Problem,
    Working,
    class_means,
    classify_part,
    determinant_line,
    deviation_lines,
    inverse,
    scatter,
)
from linviz.text import tr

M, WITHIN = r"\mathbf{m}", r"\mathbf{S}_\mathrm{W}"
GAP = f"({M}_1 - {M}_2)"


def working(problem: Problem) -> Working | None:
    write = problem.write
    (m1, m2), (s1, s2) = map(mean, problem.classes), map(scatter, problem.classes)
    within, gap = s1 + s2, m1 - m2
    if problem.settings["direction"] != "fisher" or not (determinant(within) and gap.any()):
        return None
    w = solved(within, gap)
    weights = np.array([-w @ (m1 + m2) / 2, *w])

    conventions = tr(
        "Find Fisher's discriminant {discriminant}. The within-class scatter {scatter} is a sum, "
        "not divided by $N$. Take {direction}, and do not rescale it. A point goes to {C1} if "
        "$y \\geq 0$, and otherwise to {C2}.",
        discriminant=f"${DISCRIMINANT}$",
        scatter=rf"${WITHIN} = \sum_k \sum_{{n \in \mathcal{{C}}_k}} "
        rf"({X}_n - {M}_k)({X}_n - {M}_k){T}$",
        direction=f"${W} = {WITHIN}^{{-1}}{GAP}$",
        **SYMBOLS,
    )
    total = f"{write.matrix(s1)} + {write.matrix(s2)}"
    scattering = [
        *deviation_lines(problem),
        tr("Sum the outer products of each class's points less their mean, and add the two:")
        + shown(WITHIN, total, write.matrix(within), tag="4.28"),
    ]
    direction = [
        shown(f"{M}_1 - {M}_2", write.matrix(gap)),
        determinant_line(write, WITHIN, within),
        shown(W, inverse(write, within) + write.matrix(gap), write.matrix(w), tag="4.30"),
    ]
    heights = np.array([m1, m2]) @ w
    projected = [
        shown(f"{W}{T}{M}_{k}", added(write.products(w, m)), write.number(heights[k - 1]))
        for k, m in ((1, m1), (2, m2))
    ]
    middle = rf"-\frac{{1}}{{2}}\left({added(map(write.number, heights))}\right)"
    parts = [
        Part(
            tr("Find the class means {first} and {second}.", first=f"${M}_1$", second=f"${M}_2$"),
            class_means(problem, M),
        ),
        Part(tr("Find {within}.", within=f"${WITHIN}$"), scattering),
        Part(tr("Find {w}.", **SYMBOLS), direction),
        Part(
            tr(
                "Project both means on {w}, and find the $w_0$ that puts the boundary midway "
                "between them.",
                **SYMBOLS,
            ),
            [*projected, shown("w_0", middle, write.number(weights[0]))],
        ),
        classify_part(problem, weights),
    ]
    return Working(conventions, parts, problem.with_line(weights))
