"""The weights file: everything that prediction needs, in the plotted coordinates."""

import io
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from linviz.errors import refusal
from linviz.files.projection import projection_entries, projection_notes
from linviz.files.script import script_bytes
from linviz.files.tables import csv_bytes
from linviz.models.classifier import UNDECIDED, Classifier
from linviz.models.data import Array
from linviz.models.roc import auc
from linviz.models.truth import bayes_error
from linviz.scene.fitting import Outcome
from linviz.scene.truth import TRUTH
from linviz.text import in_english

FORMAT, VERSION = "linviz-weights", 1

Record = dict[str, Any]


class WeightsRecord(Record):
    """The file's entries, and the classifier behind them, which writes its own script."""

    classifier: Classifier | None = None


def weights_record(
    outcome: Outcome, step: int | None = None, notes: Sequence[str] = ()
) -> WeightsRecord:
    scene, fit, classifier = outcome.scene, outcome.fit, outcome.classifier(step)
    declared = scene.declared(outcome.pane)
    entries = {
        "format": FORMAT,
        "version": VERSION,
        "model": outcome.model.id,
        "settings": {
            key: declared[key].dump(value, scene.class_names)
            for key, value in outcome.settings.items()
            if value is not None and key != TRUTH.key
        },
        "axes": list(scene.axes),
        **projection_entries(scene),
        "classes": outcome.class_names,
        "counts": fit.data.counts.tolist(),
        "features": None,
        "weights": None,
        "status": fit.status.value,
        "accuracy": None,
        "notes": [*notes, *projection_notes(scene), *filter(None, [fit.sentence]), *fit.notes],
    }
    record = WeightsRecord(entries)
    record.classifier = classifier
    if classifier is None:
        return record
    loss = classifier.rule.loss
    with in_english():  # a program looks a row up by its name
        rows = classifier.row_names(outcome.class_names)
    record |= {
        "accuracy": outcome.training_tally(classifier).accuracy,
        "rows": rows,
        **classifier.exported(),
        "loss": None if loss is None else loss.tolist(),
        "reject": classifier.rule.reject,
    }
    if fit.data.n_classes == 2:
        record["auc"] = auc(classifier.roc_scores(fit.data.x), fit.data.y == 0)
    if outcome.clamped(step) == fit.steps and (errors := fit.standard_errors()) is not None:
        record["standard_errors"] = errors.tolist()
    if scene.held_out.any():
        record["test_accuracy"] = outcome.test_tally(classifier).accuracy
    if scene.known_truth:
        record["bayes_error"] = round(bayes_error(scene.known_truth), 4)
        record["true_error"] = round(outcome.true_error(classifier) or 0, 4)
    if fit.is_iterative:
        record["steps"] = outcome.clamped(step)
        record["total_steps"] = fit.steps
    return record


def predictions_record(
    classifier: Classifier | None, names: Sequence[str], points: Array, truth: Sequence[str] | None
) -> Record | None:
    if classifier is None:
        return None
    labels = [None if k == UNDECIDED else names[k] for k in classifier.labels(points).tolist()]
    # A point of a class that was not fitted cannot be got right, and says nothing about the fit.
    pairs = zip(labels, truth or (), strict=False)
    hits = [label == true for label, true in pairs if true in names]
    return {
        "labels": labels,
        "posteriors": classifier.posteriors(points).T.tolist()
        if classifier.has_posteriors
        else None,
        "accuracy": sum(hits) / len(hits) if hits else None,
    }


def weights_json(record: Record) -> bytes:
    """One key to a line. An infinite weight becomes null."""
    lines = (b'  "%s": %s' % (key.encode(), _one_line(value)) for key, value in record.items())
    return b"{\n" + b",\n".join(lines) + b"\n}\n"


def _one_line(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=0)


def weights_csv(record: Record) -> bytes:
    rows = (
        [name, *(weight if np.isfinite(weight) else None for weight in weights)]
        for name, weights in zip(record["rows"], record["weights"], strict=True)
    )
    return csv_bytes([["row", *record["features"]], *rows])


def weights_npz(record: Record) -> bytes:
    """Plain arrays only, so that loading needs no pickle."""
    arrays = {key: value for key, value in record.items() if value is not None}
    arrays["settings"] = _one_line(record["settings"]).decode()
    arrays["notes"] = np.array(record["notes"], dtype=str)
    if "contests" in arrays:
        arrays["contests"] = [[-1 if k is None else k for k in pair] for pair in arrays["contests"]]
    arrays.pop("predictions", None)
    arrays |= {f"projection_{key}": part for key, part in arrays.pop("projection", {}).items()}
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return stream.getvalue()


SUFFIXES = (".json", ".csv", ".npz", ".py")


def weights_bytes(record: WeightsRecord, suffix: str) -> bytes:
    """Only JSON can say that nothing was fitted."""
    kind = suffix.lower()
    if kind not in SUFFIXES:
        raise refusal(
            "Weights are written as {known}, not '{suffix}'.",
            known=", ".join(SUFFIXES),
            suffix=suffix,
        )
    if kind == ".json":
        return weights_json(record)
    if record.classifier is None:
        raise refusal("There are no weights yet: fewer than two classes have points.")
    if kind == ".py":
        return script_bytes(record.classifier, record)
    if kind == ".npz":
        return weights_npz(record)
    if record["weights"] is None:
        raise refusal("This model has no weights to put in a table; export a script instead.")
    return weights_csv(record)
