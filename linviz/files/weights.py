"""The weights file: everything that prediction needs, in the plotted coordinates."""

import io
from collections.abc import Sequence
from typing import Any

import msgspec
import numpy as np

from linviz.errors import InputError
from linviz.files.script import script_bytes
from linviz.files.tables import csv_bytes
from linviz.models.classifier import UNDECIDED, Classifier
from linviz.models.data import Array
from linviz.scene.fitting import Outcome

FORMAT, VERSION = "linviz-weights", 1

Record = dict[str, Any]


def weights_record(outcome: Outcome, step: int | None = None, notes: Sequence[str] = ()) -> Record:
    scene, fit, classifier = outcome.scene, outcome.fit, outcome.classifier(step)
    declared = scene.declared(outcome.pane)
    record: Record = {
        "format": FORMAT,
        "version": VERSION,
        "model": outcome.model.id,
        "settings": {
            key: declared[key].dump(value, scene.class_names)
            for key, value in outcome.settings.items()
            if value is not None
        },
        "axes": list(scene.axes),
        "classes": outcome.class_names,
        "counts": fit.data.counts.tolist(),
        "features": None,
        "weights": None,
        "status": fit.status.value,
        "accuracy": None,
        "notes": [*notes, *filter(None, [fit.sentence]), *fit.notes],
    }
    if classifier is None:
        return record
    loss = classifier.rule.loss
    record |= {
        "features": list(classifier.basis.names),
        "weights": classifier.weights.tolist(),
        "accuracy": outcome.training_tally(classifier).accuracy,
        "rows": classifier.row_names(outcome.class_names),
        **classifier.recipe(),
        "loss": None if loss is None else loss.tolist(),
        "reject": classifier.rule.reject,
    }
    if scene.held_out.any():
        record["test_accuracy"] = outcome.test_tally(classifier).accuracy
    if fit.replay:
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
        "posteriors": classifier.posteriors(points).T.tolist() if classifier.link else None,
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
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return stream.getvalue()


_WRITERS = {".json": weights_json, ".csv": weights_csv, ".npz": weights_npz, ".py": script_bytes}
SUFFIXES = tuple(_WRITERS)


def weights_bytes(record: Record, suffix: str) -> bytes:
    """Only JSON can say that there are no weights."""
    write = _WRITERS.get(suffix.lower())
    if write is None:
        raise InputError(f"Weights are written as {', '.join(SUFFIXES)}, not '{suffix}'.")
    if record["weights"] is None and write is not weights_json:
        raise InputError("There are no weights yet: fewer than two classes have points.")
    return write(record)
