"""The perceptron's run, update by update (PRML §4.1.7)."""

import numpy as np

from linviz.files.homework.exact import exact, with_bias
from linviz.files.homework.notation import PHI, SYMBOLS, T, W, in_full, plain
from linviz.files.homework.options import UPDATES
from linviz.files.homework.working.problem import Part, Problem, Working, boundary
from linviz.models.perceptron_run import PerceptronFit
from linviz.text import plural, tr


def working(problem: Problem) -> Working | None:
    fit, settings, write = problem.outcome.fit, problem.settings, problem.write
    assert isinstance(fit, PerceptronFit)
    is_usual = settings["order"] == "cyclic" and settings["bias"] and not settings["picks"]
    if not (problem.by_hand and is_usual and fit.run.converged and fit.steps <= UPDATES[1]):
        return None
    write.decimals = True
    (rate,), w = exact([settings["rate"]]), exact(np.round(fit.run.weights(0)[0], 12))
    phi, t = with_bias(problem.x), (1 - 2 * problem.y).astype(object)
    conventions = tr(
        "Run the perceptron from {start} with $\\eta = {rate}$ and {phi}. The target is $t = 1$ "
        "for {C1} and $t = -1$ for {C2}. Visit the points by number, round and round. Whenever "
        "{mistake}, add {update} to {w} and go on to the next point. Stop when no point is a "
        "mistake.",
        start=f"${W} = ({', '.join(map(in_full, w))}){T}$",
        rate=in_full(rate),
        mistake=rf"$t\,{W}{T}{PHI} \leq 0$",
        update=rf"$\eta\,t\,{PHI}$",
        **SYMBOLS,
    )

    # These lines are text, as a hundred formulas would be slow to typeset.
    lines: list[str] = []
    visited: list[int] = []
    while wrong := np.flatnonzero(t * (phi @ w) <= 0).tolist():
        n = next((row for row in wrong if visited and row > visited[-1]), wrong[0])
        visited.append(n)
        if visited != fit.run.points[: len(visited)].tolist():
            return None  # rounding broke a tie, so the run's table would disagree
        change = rate * t[n] * phi[n]
        write.row(w + change)
        lines.append(
            tr(
                "Update {number}: point {point} has t wᵀφ = {margin}, so w = {working}.",
                number=len(visited),
                point=n + 1,
                margin=plain([t[n] * (phi[n] @ w)]).strip("()"),
                working=f"{plain(w)} + {plain(change)} = {plain(w + change)}",
            )
        )
        w = w + change
    if len(visited) != fit.steps:
        return None
    result = plural(
        "After {count} update, w = {weights}.",
        "After {count} updates, w = {weights}.",
        len(visited),
        weights=plain(w),
    )
    check = tr(
        "The points' values of t wᵀφ are {values}, so none is a mistake.",
        values=plain(t * (phi @ w)),
    )
    parts = [
        Part(tr("List each update, with its point and the new {w}.", **SYMBOLS), [*lines, result]),
        Part(tr("Draw the final boundary, and check it."), [boundary(write, w), check]),
    ]
    return Working(conventions, parts, problem.outcome.scene, has_query=False)
