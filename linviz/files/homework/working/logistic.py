"""One step of gradient descent on the cross-entropy, from w = 0 (PRML §4.3.2)."""

import math
from fractions import Fraction

from linviz.files.homework.exact import stated, with_bias
from linviz.files.homework.notation import (
    C1,
    PHI,
    SYMBOLS,
    T,
    W,
    about,
    added,
    in_full,
    inline,
    shown,
)
from linviz.files.homework.working.problem import (
    Part,
    Problem,
    Working,
    boundary,
    mistakes,
    point_line,
    score,
    sigmoid_line,
    verdict,
)
from linviz.scene.edits import change_settings
from linviz.text import tr

USUAL_RATE = 0.1
GRADIENT = r"\nabla E"


def working(problem: Problem) -> Working | None:
    if not problem.by_hand:  # with a computer, the whole fit is the better exercise
        return None
    write, n, phi = problem.write, len(problem.x), with_bias(problem.x)
    write.decimals = True
    rate = stated(problem.settings["rate"] or USUAL_RATE)
    errors = problem.y.astype(object) - Fraction(1, 2)  # y − t, with y = ½ and t = 1 − the class
    gradient = errors @ phi
    if not gradient[1:].any():
        return None
    weights = -rate * gradient

    conventions = tr(
        "Logistic regression has {model}, with {phi}, {weights} and {sigmoid}. The target is "
        "$t = 1$ for {C1} and $t = 0$ for {C2}. The error {error} is a sum, not divided by $N$, "
        "and has no penalty. Start from {start}, with the rate $\\eta = {rate}$. A point goes to "
        "{C1} if $y$ is at least a half, and otherwise to {C2}.",
        model=rf"$y = p({C1} \mid \mathbf{{x}}) = \sigma({W}{T}{PHI})$",
        weights=f"${W} = (w_0, w_1, w_2){T}$",
        sigmoid=r"$\sigma(a) = 1/(1 + e^{-a})$",
        error=r"$E = -\sum_n [t_n \ln y_n + (1 - t_n)\ln(1 - y_n)]$",
        start=f"${W} = (0, 0, 0){T}$",
        rate=in_full(rate),
        **SYMBOLS,
    )
    starting = [
        tr("Every score is 0, so every $y_n = \\sigma(0) = 0.5$, and each point adds $\\ln 2$:")
        + shown("E", rf"{n} \ln 2" + about(n * math.log(2)), tag="4.90")
    ]
    terms = [
        point_line(
            row,
            inline(f"(y - t){PHI}", write.number(error) + write.row(own), write.row(error * own)),
        )
        for row, (error, own) in enumerate(zip(errors, phi, strict=True))
    ]
    total = shown(GRADIENT, rf"\sum_n (y_n - t_n){PHI}_n", write.matrix(gradient), tag="4.91")
    step = shown(
        W,
        rf"\mathbf{{0}} - \eta{GRADIENT}",
        write.number(-rate) + write.matrix(gradient),
        write.matrix(weights),
    )
    scores = phi @ weights
    scoring = [
        point_line(row, inline("a", added(write.products(weights, own)), write.number(scores[row])))
        for row, own in enumerate(phi)
    ]
    wrong = [row for row in range(n) if (scores[row] < 0) != problem.y[row]]
    a, features = score(weights, problem.query), with_bias(problem.query[None])[0]
    deciding = [
        boundary(write, weights),
        shown("a", added(write.products(weights, features)), write.number(a)),
        sigmoid_line(write.number(a), float(a)) + verdict(a >= 0),
    ]
    parts = [
        Part(tr("Find each $y_n$ at the start, and $E$."), starting),
        Part(tr("Find the gradient {gradient} there.", gradient=f"${GRADIENT}$"), [*terms, total]),
        Part(tr("Take one step of gradient descent, and give the new {w}.", **SYMBOLS), [step]),
        Part(
            tr(
                "Find each point's new score {score}. Which points are misclassified?",
                score=f"$a = {W}{T}{PHI}$",
            ),
            [*scoring, mistakes(wrong)],
        ),
        Part(
            tr("Draw the new boundary, find {posterior}, and classify {query}.", **SYMBOLS),
            deciding,
        ),
    ]
    one_step = {"solver": "gradient", "rate": float(rate), "max_steps": 1, "penalty": 0}
    return Working(conventions, parts, change_settings(problem.outcome.scene, 0, one_step))
