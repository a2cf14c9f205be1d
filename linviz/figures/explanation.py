"""The sections of the explanation panel, in order."""

from linviz.figures.by_model import illustration_for
from linviz.figures.by_model.any_model import any_model_charts, row_cells, weight_names
from linviz.figures.by_model.losses import loss_charts
from linviz.figures.numerals import number, numbers, percent
from linviz.figures.probe import probe_sections
from linviz.figures.quantities.common import held_out_accuracy
from linviz.figures.quantities.likelihood import standard_errors
from linviz.figures.sections import Block, Cell, Chart, Section, Table, Typeset
from linviz.figures.snapshot import Snapshot
from linviz.figures.studies import study_charts
from linviz.figures.threshold import threshold_charts
from linviz.models.linear import LinearClassifier
from linviz.models.model import Approach, Formula
from linviz.scene.fitting import Tally
from linviz.text import message, tr

APPROACHES = {
    Approach.DISCRIMINANT: message("Discriminant: from x straight to a class."),
    Approach.GENERATIVE: message("Generative: class densities, then Bayes."),
    Approach.DISCRIMINATIVE: message("Discriminative: fits the posterior itself."),
}
WIDEST = 4  # columns of numbers that fit side by side


def formula_of(snapshot: Snapshot) -> Formula:
    """The model's own, unless its settings or the number of classes call for another."""
    model = snapshot.outcome.model
    return (snapshot.fit.classifier and illustration_for(model).formula(snapshot)) or model.formula


def explanation(snapshot: Snapshot) -> list[Section | Chart]:
    model = snapshot.outcome.model
    illustration = illustration_for(model)
    formula = formula_of(snapshot)
    title = formula.title
    if formula.equation:
        title = tr("{title} · PRML ({equation})", title=title, equation=formula.equation)
    opening: list[Block] = [Typeset(formula.latex)]
    approach = APPROACHES.get(model.approach, "")
    opening += filter(None, [formula.remark, tr(approach)])
    sections: list[Section | Chart] = [Section("formula", title, lambda: opening)]
    if not snapshot.has_answer:
        return sections
    sections += probe_sections(snapshot)
    own = [*any_model_charts(snapshot), *illustration.sections(snapshot)]
    if own and snapshot.is_vote:
        opening.append(
            tr("The working below is for one vote: {contest}.", contest=snapshot.contest)
        )
    few = snapshot.fit.data.n_classes <= 6
    sections += own[:1]
    if isinstance(snapshot.classifier, LinearClassifier):
        sections.append(Section("weights", tr("Weights"), lambda: _weights(snapshot)))
    sections.append(
        Section("accuracy", _accuracy_title(snapshot), lambda: _confusion(snapshot), few or not own)
    )
    sections += [*own[1:], *loss_charts(snapshot, illustration)]
    sections += [*threshold_charts(snapshot), *study_charts(snapshot)]
    if snapshot.fit.notes:
        sections.append(Section("notes", tr("Notes on the fit"), lambda: snapshot.fit.notes))
    return sections


def is_open(snapshot: Snapshot, section: Section | Chart) -> bool:
    return snapshot.view.layers.get(f"section-{section.key}", section.open)


def linked_charts(snapshot: Snapshot) -> dict[str, Chart]:
    return {each.key: each for each in explanation(snapshot) if isinstance(each, Chart)}


def is_enlarged(snapshot: Snapshot, chart: Chart) -> bool:
    return snapshot.view.enlarged in (chart.key, *chart.group)


def enlarged_charts(snapshot: Snapshot) -> list[Chart]:
    charts = linked_charts(snapshot).values() if snapshot.view.enlarged else ()
    return [chart for chart in charts if is_enlarged(snapshot, chart)]


def _weights(snapshot: Snapshot) -> list[Block]:
    """A row for each score; turned on its side, or else cut into parts, if that is too wide."""
    names = weight_names(snapshot.linear.basis)
    rows = [numbers(row) for row in snapshot.linear.weights]
    if snapshot.linear.basis.has_high_powers:  # whose weights are rightly specks beside the bias
        rows = [tuple(map(number, row)) for row in snapshot.linear.weights]
    if len(rows) == 1:
        first, rule = snapshot.cell(snapshot.fit.data.classes[0]), snapshot.classifier.rule
        # Translate as a row's heading, before the name of a class.
        meaning = tr("wᵀφ ≥ 0 chooses") if rule.is_plain else tr("wᵀφ ≥ 0 favours")
        headings = [Cell("w")]
        if (errors := standard_errors(snapshot)) is not None:
            # Translate as a narrow heading: standard error.
            headings, rows = [*headings, Cell(tr("± s.e."))], [*rows, tuple(map(number, errors))]
        return [*_in_parts(names, headings, rows), Table([], [[meaning, first]])]
    if len(rows) <= WIDEST < len(names):
        return [
            Table(["", *row_cells(snapshot, named=False)], list(zip(names, *rows, strict=True)))
        ]
    return _in_parts(names, row_cells(snapshot), rows)


def _in_parts(names: list[str], headings: list[Cell], rows: list[tuple[str, ...]]) -> list[Block]:
    width = WIDEST if len(names) <= WIDEST else WIDEST - 1
    parts = (slice(start, start + width) for start in range(0, len(names), width))
    headed = list(zip(headings, rows, strict=True))
    return [
        Table(["", *names[part]], [[heading, *row[part]] for heading, row in headed])
        for part in parts
    ]


def _accuracy_title(snapshot: Snapshot) -> str:
    training = percent(snapshot.tally.accuracy or 0)
    if (test := held_out_accuracy(snapshot)) is not None:
        return tr("Accuracy {training} · held out {test}", training=training, test=percent(test))
    return tr("Accuracy {training}", training=training)


def _confusion(snapshot: Snapshot) -> list[Block]:
    # Translate as a table's corner: rows are true classes, and columns chosen ones.
    tallies = {tr("true \\ chosen"): snapshot.tally}
    blocks: list[Block] = []
    if snapshot.scene.held_out.any() and len(snapshot.test_tally.rows):
        tallies = {tr("training"): snapshot.tally, tr("held out"): snapshot.test_tally}
        errors = [
            Cell(percent(1 - (tally.accuracy or 0)), strong=True) for tally in tallies.values()
        ]
        # Translate as a rate: the share of the points that are misclassified.
        blocks.append(Table(["", *tallies], [[tr("Error"), *errors]]))
    return blocks + [_matrix(snapshot, corner, tally) for corner, tally in tallies.items()]


def _matrix(snapshot: Snapshot, corner: str, tally: Tally) -> Table:
    classes = snapshot.fit.data.classes
    named = len(classes) <= 6
    header: list[str | Cell] = [
        corner if named else "",
        *(snapshot.cell(k, named=False) for k in classes),
    ]
    if tally.undecided:
        header.append("?")
    rows = [
        [snapshot.cell(label, named)]
        + [
            Cell(str(count), None if count else snapshot.theme.muted, strong=j == k)
            for j, count in enumerate(counts[: len(header) - 1])
        ]
        for k, (label, counts) in enumerate(zip(classes, tally.confusion.tolist(), strict=True))
    ]
    return Table(header, rows)
