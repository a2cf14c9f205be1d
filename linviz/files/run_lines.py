"""A training run as lines of a table: one for each row of weights that a step changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from linviz.errors import refusal
from linviz.jobs import tracked
from linviz.models.data import Array
from linviz.models.likelihood import DescentFit
from linviz.models.model import Fit, Status
from linviz.models.multiclass import CommitteeFit
from linviz.models.perceptron_run import PerceptronFit
from linviz.scene.fitting import Outcome


@dataclass(frozen=True, eq=False)
class RunRow:
    step: int
    row: int  # of the weights
    before: Array
    after: Array
    point: int | None = None  # its position in the scene, where one point made the step
    target: int | None = None
    score: float | None = None  # the row's score at the point, before the step
    error: float | None = None  # after a step that used every point
    pocket: int | None = None  # the step whose weights the pocket holds afterwards


def run_lines(outcome: Outcome) -> Iterator[RunRow]:
    """Made as they are needed, since a run can have millions."""
    fit = outcome.fit
    if fit.is_iterative:
        if not isinstance(fit, CommitteeFit | PerceptronFit | DescentFit):
            raise refusal(
                "The steps of {model} cannot be listed in a table.", model=outcome.model.id
            )
        steps = _committee(fit) if isinstance(fit, CommitteeFit) else _steps(fit)
        return (line for _ in tracked(range(fit.steps)) for line in next(steps))
    if fit.status in (Status.TOO_FEW_CLASSES, Status.NO_DIRECTION):
        raise refusal("There is no run to list. {reason}", reason=fit.sentence)
    raise refusal(
        "There is no run to list: {model} has no steps to show. "
        "Choose an iterative model, such as perceptron or logistic.",
        model=outcome.model.id,
    )


def _committee(fit: CommitteeFit) -> Iterator[Sequence[RunRow]]:
    runs: dict[int, Iterator[Sequence[RunRow]]] = {}
    # A member counts its own steps, and the table those of the whole committee.
    numbers, step = [[0] for _ in fit.members], 0
    for made in range(max(member.steps for member in fit.members)):
        for k, member in enumerate(fit.members):
            if made < member.steps:
                if k not in runs:
                    runs[k] = _steps(fit.member(k))
                step += 1
                numbers[k].append(step)
                yield [
                    replace(line, step=step, row=k, pocket=line.pocket and numbers[k][line.pocket])
                    for line in next(runs[k])
                ]


def _steps(fit: Fit) -> Iterator[Sequence[RunRow]]:
    if isinstance(fit, PerceptronFit):
        return (_update(fit, step) for step in range(1, fit.steps + 1))
    assert isinstance(fit, DescentFit)
    return _descent(fit)


def _update(fit: PerceptronFit, step: int) -> list[RunRow]:
    run, n = fit.run, fit.run.points[step - 1]
    rows, unit_scores = fit.changed_rows(step), run.unit_path[step - 1].dot(fit.phi(n))
    targets = [1, -1] if run.is_joint else [1 - 2 * int(fit.data.y[n])]
    return [
        RunRow(
            step,
            row,
            run.weights(step - 1)[row] + 0.0,
            run.weights(step)[row] + 0.0,
            point=int(fit.data.rows[n]),
            target=target,
            score=run.rate * float(unit_scores[row]) + 0.0,
            pocket=None if run.pocket is None else run.reported_step(step),
        )
        for row, target in zip(rows, targets, strict=True)
    ]


def _descent(fit: DescentFit) -> Iterator[list[RunRow]]:
    descent, data, before = fit.descent, fit.data, fit.at(0)
    objective = fit.objective()
    for step in range(1, fit.steps + 1):
        after = fit.at(step)
        pairs = zip(before.weights, after.weights, strict=True)
        lines = [RunRow(step, row, old, new) for row, (old, new) in enumerate(pairs)]
        if descent.points is None:
            error = objective.value(descent.path[step])
            yield [replace(line, error=error) for line in lines]
        else:
            n = descent.points[step - 1]
            scores = descent.path[step - 1] @ objective.phi[n]
            yield [
                replace(
                    line,
                    point=int(data.rows[n]),
                    target=int(data.y[n] == line.row),
                    score=float(scores[line.row]),
                )
                for line in lines
            ]
        before = after
