"""Naive Bayes on two bits, by counting (PRML §4.2.3)."""

import numpy as np

from linviz.files.homework.exact import Exact, exact, stated
from linviz.files.homework.notation import C1, C2, QUERY, SYMBOLS, about, in_full, plain, shown
from linviz.files.homework.working.problem import (
    Part,
    Problem,
    Working,
    priors,
    priors_line,
    verdict,
)
from linviz.scene.edits import change_settings
from linviz.text import tr

BITS = r"\mathbf{b}_\mathrm{new}"
THRESHOLDS = ("threshold1", "threshold2")


def working(problem: Problem) -> Working | None:
    write, settings = problem.write, problem.settings
    chosen = enumerate(settings[key] for key in THRESHOLDS)
    cuts = exact([_middle(problem, axis) if cut is None else stated(cut) for axis, cut in chosen])
    alpha, (shares, about_priors) = stated(settings["smoothing"]), priors(problem)
    bits = [(points > cuts).astype(int) for points in problem.classes]
    counts = [each.sum(axis=0).tolist() for each in bits]
    mu: Exact = np.array(
        [
            [(c + alpha) / (len(b) + 2 * alpha) for c in row]
            for row, b in zip(counts, bits, strict=True)
        ]
    )
    asked = problem.query > cuts
    factors = np.where(asked, mu, 1 - mu)
    joint = shares * factors.prod(axis=1)
    if not joint.any():
        return None
    posterior = joint[0] / joint.sum()

    conventions = tr(
        "Turn each point into two bits: $b_1 = 1$ if $x_1 > {first}$, and $b_2 = 1$ if "
        "$x_2 > {second}$; otherwise a bit is 0. Naive Bayes takes them to be independent within a "
        "class. Estimate {chance} as {estimate}, where {count} of the class's $N_k$ points have "
        "$b_i = 1$, with the smoothing $\\alpha = {alpha}$. {priors} A point goes to {C1} if that "
        "class's posterior is at least a half, and otherwise to {C2}.",
        first=in_full(cuts[0]),
        second=in_full(cuts[1]),
        chance=r"$\mu_{ki} = p(b_i = 1 \mid \mathcal{C}_k)$",
        estimate=r"$(n_{ki} + \alpha)/(N_k + 2\alpha)$",
        count="$n_{ki}$",
        alpha=in_full(alpha),
        priors=about_priors,
        **SYMBOLS,
    )
    counting = [
        tr("The bits of {name} are {bits}.", name=f"${name}$", bits=", ".join(map(plain, own)))
        * problem.by_hand
        + shown(f"(n_{{{k}1}}, n_{{{k}2}})", write.row(row))
        for k, name, own, row in zip((1, 2), (C1, C2), bits, counts, strict=True)
    ]
    smoothing = write.number(alpha)
    estimates = [
        shown(
            rf"\mu_{{{k + 1}{i + 1}}}",
            rf"\frac{{{counts[k][i]} + {smoothing}}}{{{len(bits[k])} + 2 \cdot {smoothing}}}",
            write.number(mu.item(k, i)),
        )
        for k, i in np.ndindex(2, 2)
    ]
    joints = [
        shown(
            f"p({BITS}, {name})",
            f"p({name})"
            + "".join(
                rf"\,\mu_{{{k + 1}{i}}}" if bit else rf"\,(1 - \mu_{{{k + 1}{i}}})"
                for i, bit in enumerate(asked, start=1)
            ),
            r" \cdot ".join(map(write.number, (shares[k], *factors[k]))),
            write.number(joint[k]),
        )
        for k, name in enumerate((C1, C2))
    ]
    first, second = map(write.number, joint)
    is_long = problem.by_hand and 1000 % posterior.denominator > 0
    bayes = shown(
        rf"p({C1} \mid {QUERY})",
        rf"{first} \div \left({first} + {second}\right)",
        write.number(posterior) + about(float(posterior)) * is_long,
    )
    parts = [
        Part(tr("Count {count} for each class and bit.", count="$n_{ki}$"), counting),
        Part(
            tr("Give the priors, and find the four {chance}.", chance=r"$\mu_{ki}$"),
            [priors_line(write, shares), *estimates],
        ),
        Part(
            tr(
                "Find the bits {bits} of {query}, and {joint} for each class.",
                bits=f"${BITS}$",
                joint=rf"$p({BITS}, \mathcal{{C}}_k)$",
                **SYMBOLS,
            ),
            [shown(BITS, write.row(asked.astype(int).tolist())), *joints],
        ),
        Part(
            tr("Find {posterior}, and classify {query}.", **SYMBOLS),
            [bayes + verdict(2 * posterior >= 1)],
        ),
    ]
    solved = change_settings(problem.outcome.scene, 0, dict(zip(THRESHOLDS, cuts, strict=True)))
    return Working(conventions, parts, solved, {"thresholds": True})


def _middle(problem: Problem, axis: int) -> float:
    """The mean, with the fewest digits that give every point the same bit."""
    values = np.append(problem.x[:, axis], problem.query[axis]).astype(float)
    middle = float(values[:-1].mean())
    shorter = (float(f"{middle:.{digits}g}") for digits in range(2, 18))
    return next(cut for cut in shorter if np.array_equal(values > cut, values > middle))
