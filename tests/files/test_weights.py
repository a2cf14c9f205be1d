import io
import json
import subprocess
import sys

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.files.weights import weights_bytes, weights_record
from linviz.models import MODELS
from linviz.scene.fitting import fit_pane
from tests.files.helpers import AWKWARD_NAMES, BLACKBOARD, SAMPLES, csv_rows, named
from tests.models.samples import PROBES, blobs, classes, fitted, mixtures, scene_of, variants

# Without smoothing, no class can be in the cell (1, 0).
CERTAIN = classes([(0, 0), (0, 0.2), (0, 2)], [(2, 2), (2, 2.2)])


def exported(outcome, suffix, step=None):
    return weights_bytes(weights_record(outcome, step), suffix)


def test_json_still_holds_all_of_version_1():
    sample = json.loads((SAMPLES / "weights-version-1.json").read_bytes())
    record = json.loads(exported(fitted("perceptron", BLACKBOARD), ".json"))
    assert record.pop("settings").items() >= sample.pop("settings").items()
    assert record.items() >= sample.items()


def test_weights_are_those_of_the_step():
    record = json.loads(exported(fitted("perceptron", BLACKBOARD), ".JSON", step=1))
    assert (record["weights"], record["steps"], record["total_steps"]) == ([[1, 2, 1]], 1, 3)


def test_a_model_without_weights_exports_its_points():
    x, y = blobs(3, size=8)
    outcome = fitted("neighbours", (x, y))
    record = json.loads(exported(outcome, ".json"))
    assert (record["weights"], record["points"], record["k"]) == (None, x.tolist(), 5)
    assert np.load(io.BytesIO(exported(outcome, ".npz")))["point_classes"].tolist() == y.tolist()
    with pytest.raises(InputError, match="no weights to put in a table"):
        exported(outcome, ".csv")


@pytest.mark.parametrize("model", [model for model in MODELS if model != "neighbours"])
def test_every_format_holds_the_weights_at_full_precision(model):
    scheme = (
        {"multiclass": "one-vs-rest"}
        if "multiclass" in scene_of(model, CERTAIN).declared(0)
        else {}
    )
    outcome = fitted(model, blobs(3, size=8), **scheme)
    weights = outcome.classifier().weights.tolist()
    assert json.loads(exported(outcome, ".json"))["weights"] == weights
    rows = csv_rows(exported(outcome, ".csv"))
    assert [[float(cell) for cell in list(row.values())[1:]] for row in rows] == weights
    arrays = dict(np.load(io.BytesIO(exported(outcome, ".npz")), allow_pickle=False))
    assert (arrays["weights"].tolist(), arrays["classes"].tolist()) == (weights, ["A", "B", "C"])
    assert json.loads(arrays["settings"].item()).items() >= scheme.items()


def test_an_infinite_weight_is_null_or_empty():
    outcome = fitted("naive-bayes", CERTAIN, smoothing=0)
    record = json.loads(exported(outcome, ".json"))
    assert record["weights"][0][1] is None
    assert any("infinite" in note for note in record["notes"])
    assert csv_rows(exported(outcome, ".csv"))[0]["b1"] == ""


def test_a_formula_stays_text_in_a_spreadsheet():
    outcome = fit_pane(named(scene_of("gaussian", blobs(3)), ["=1+1", "붓꽃", "c"]))
    assert [row["row"] for row in csv_rows(exported(outcome, ".csv"))] == ["'=1+1", "붓꽃", "c"]


def test_only_json_can_say_that_there_are_no_weights():
    outcome = fitted("logistic", classes([(0, 0)]))
    assert json.loads(exported(outcome, ".json"))["status"] == "too-few-classes"
    for suffix in (".csv", ".npz", ".py"):
        with pytest.raises(InputError, match="no weights"):
            exported(outcome, suffix)
    with pytest.raises(InputError, match=r"not '\.txt'"):
        exported(outcome, ".txt")


def assert_script_agrees(outcome, step=None):
    classifier, script = outcome.classifier(step), {"__name__": "exported"}
    exec(exported(outcome, ".py", step), script)
    names = [*outcome.class_names, None]
    points = np.vstack([PROBES, 3 * PROBES])
    assert script["predict"](points) == [names[k] for k in classifier.labels(points)]
    assert ("predict_proba" in script) == classifier.has_posteriors
    if classifier.has_posteriors:
        assert np.allclose(script["predict_proba"](points), classifier.posteriors(points).T)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.usefixtures("solving_once")
def test_the_script_predicts_as_linviz_does(model, n_classes):
    (x, y), random = blobs(n_classes, size=10), np.random.default_rng(1)
    mixed = [mixtures(model, n_classes, random, extreme=False) for _ in range(8)]
    for settings in [*variants(model, n_classes), *mixed]:
        outcome = fitted(
            model, (np.abs(x + 1) if model == "exponential-family" else x, y), **settings
        )
        for step in (None, 0) if outcome.fit.steps else (None,):
            assert_script_agrees(outcome, step)


@pytest.mark.parametrize("rule", [{}, {"reject": 1}, {"loss": "0,5;1,0"}])
def test_the_script_leaves_an_impossible_cell_undecided(rule):
    outcome = fitted("naive-bayes", CERTAIN, smoothing=0, **rule)
    assert -1 in outcome.classifier().labels(PROBES)
    assert_script_agrees(outcome)


def test_names_stay_text_in_the_script():
    assert_script_agrees(fit_pane(named(scene_of("gaussian", blobs(6)), AWKWARD_NAMES)))


def test_the_script_is_short_and_runs_alone(tmp_path):
    content = exported(fitted("perceptron", BLACKBOARD), ".py")
    assert content.count(b"\n") < 45
    assert b"import linviz" not in content
    (tmp_path / "line.py").write_bytes(content)
    command = [sys.executable, tmp_path / "line.py", "1", "-2"]
    assert subprocess.check_output(command, text=True) == "[1.0, -2.0] B\n"
