"""What --predict adds to the weights: a table's points classified, and how well."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from linviz.files.measurements import columns_like
from linviz.files.sources import Opened
from linviz.files.tables import Table, extract_queries
from linviz.files.weights import Record, predictions_record
from linviz.files.wording import listed
from linviz.models.data import Array
from linviz.scene.class_order import canonical_label
from linviz.scene.fitting import Outcome
from linviz.scene.limits import bounded
from linviz.scene.scene import Scene
from linviz.text import plural, tr


def predict(
    table: Table, training: Opened, outcome: Outcome, step: int | None
) -> tuple[Record | None, list[str]]:
    """The predictions, if anything was fitted, and notes."""
    points, truth, notes = _plotted(table, training, outcome.scene)
    classifier, names = outcome.classifier(step), outcome.class_names
    if truth and classifier is not None:
        # A deck's class may be called `+1`, which a table's reader spells `1`.
        spelling = {canonical_label(name): name for name in names} | {name: name for name in names}
        truth = [spelling.get(label, label) for label in truth]
        notes += _note_unfitted(truth, names)
    notes = [tr("In the table to predict: {note}", note=note) for note in notes]
    return predictions_record(classifier, names, points, truth), notes


def _plotted(
    table: Table, training: Opened, scene: Scene
) -> tuple[Array, list[str] | None, list[str]]:
    """The table's points on the scene's axes, their labels, and notes."""
    like, columns = training.table, training.columns
    if not (scene.projection and scene.measurements):
        return extract_queries(table, like, columns and replace(columns, measured=()))
    known = None if like else columns_like(table, scene.measurements.names)
    values, truth, notes = extract_queries(table, like, columns, known)
    return bounded(scene.projection.reduction(values)), truth, notes


def _note_unfitted(truth: Sequence[str], names: Sequence[str]) -> list[str]:
    unfitted = Counter(label for label in truth if label not in names)
    if not unfitted:
        return []
    values = {"labels": listed(list(unfitted)), "classes": listed(names)}
    if unfitted.total() == len(truth):
        note = plural(
            "No accuracy is given: the label {labels} is not among the fit's classes {classes}.",
            "No accuracy is given: the labels {labels} are not among the fit's classes {classes}.",
            len(unfitted),
            **values,
        )
    else:
        note = plural(
            "The accuracy leaves out {count} row of a class outside the fit: {labels}.",
            "The accuracy leaves out {count:,} rows of classes outside the fit: {labels}.",
            unfitted.total(),
            **values,
        )
    return [note]
