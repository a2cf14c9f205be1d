"""A training run as a table, in CSV or LaTeX: the answer key to an exercise."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from linviz.files import latex
from linviz.files.run_lines import RunRow, run_lines
from linviz.files.tables import csv_bytes
from linviz.models.linear import LinearClassifier
from linviz.scene.fitting import Outcome
from linviz.text import in_english, plural, tr

LONG_NAME = 14  # characters; a column with a longer name wraps


@dataclass(frozen=True)
class _Column:
    heading: str
    value: Callable[[RunRow], Any]
    parts: tuple[str, ...] = ()  # a vector's headings in CSV, where each number has a cell
    names: tuple[str, ...] = ()  # of a column of text: all that it can hold


def run_csv(outcome: Outcome) -> bytes:
    first, lines = _lines(outcome)
    with in_english():  # a program reads it
        columns = _columns(outcome, first)
    header = [heading for column in columns for heading in column.parts or [column.heading]]
    rows = (
        [
            cell
            for column in columns
            for cell in (column.value(line).tolist() if column.parts else [column.value(line)])
        ]
        for line in lines
    )
    return csv_bytes(chain([header], rows))


def run_latex(outcome: Outcome) -> bytes:
    first, lines = _lines(outcome)
    columns = _columns(outcome, first)
    return latex.table_document(
        _introduction(outcome),
        "".join(map(_alignment, columns)),
        [latex.text(column.heading) for column in columns],
        ([_typeset(column, line) for column in columns] for line in lines),
    )


def _lines(outcome: Outcome) -> tuple[RunRow | None, Iterator[RunRow]]:
    """The first, and all of them."""
    lines = run_lines(outcome)
    first = next(lines, None)
    return first, chain([first] if first else [], lines)


def _final(outcome: Outcome) -> LinearClassifier:
    assert isinstance(outcome.fit.classifier, LinearClassifier)
    return outcome.fit.classifier


def _columns(outcome: Outcome, first: RunRow | None) -> list[_Column]:
    scene, final = outcome.scene, _final(outcome)
    rows, classes = tuple(final.row_names(outcome.class_names)), scene.class_names
    weights = [f"w{m}" for m in range(len(final.basis.names))]
    before, after = (tuple(f"{w} {when}" for w in weights) for when in ("before", "after"))
    columns = [_Column(tr("step"), lambda line: line.step)]
    if len(rows) > 1:
        columns.append(_Column(tr("row"), lambda line: rows[line.row], names=rows))
    if first and first.point is not None:
        numbers = np.arange(1, len(scene.points) + 1)
        columns += [
            _Column(tr("point"), lambda line: numbers[line.point].item()),
            _Column(tr("position"), lambda line: scene.points[line.point], ("x1", "x2")),
            _Column(tr("class"), lambda line: classes[scene.labels[line.point]], names=classes),
            _Column(tr("target"), lambda line: line.target),
            _Column(tr("score"), lambda line: line.score),
        ]
    columns += [
        _Column(tr("weights before"), lambda line: line.before, before),
        _Column(tr("weights after"), lambda line: line.after, after),
    ]
    if first and first.error is not None:
        # Translate as the value of the error function, and not a rate.
        columns.append(_Column(tr("error"), lambda line: line.error))
    if first and first.pocket is not None:
        # Translate as a heading: the step whose weights the pocket algorithm keeps.
        columns.append(_Column(tr("pocket"), lambda line: line.pocket))
    return columns


def _alignment(column: _Column) -> str:
    if column.names:
        return "P{0.1}" if max(map(len, column.names)) > LONG_NAME else "l"
    if column.parts:
        return "P{0.19}" if len(column.parts) > 2 else "l"
    return "r"


def _typeset(column: _Column, line: RunRow) -> str:
    value = column.value(line)
    if column.names:
        return latex.text(value)
    return latex.vector(value) if column.parts else latex.number(value)


def _introduction(outcome: Outcome) -> str:
    fit, final = outcome.fit, _final(outcome)
    features = ", ".join(final.basis.names).replace("*", "").replace("rbf", r"\phi")
    features = re.sub(r"(?<=[xi])(\d+)", r"_{\1}", features)
    title = rf"\textbf{{{latex.text(outcome.model.title)}}}"
    values = {"model": title, "status": fit.status.value}
    if outcome.model.animates_updates:
        length = plural(
            "{model}: {count} update, status {status}.",
            "{model}: {count} updates, status {status}.",
            fit.steps,
            **values,
        )
    else:
        length = plural(
            "{model}: {count} step, status {status}.",
            "{model}: {count} steps, status {status}.",
            fit.steps,
            **values,
        )
    sentences = [length, tr("The weights multiply {features}.", features=f"$({features})$")]
    if len(final.weights) == 1:
        first = latex.text(outcome.class_names[0])
        sentences.append(tr("A score of 0 or more chooses {name}.", name=first))
    return " ".join(sentences)
