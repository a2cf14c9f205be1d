"""One set of checks for every registered model, over the values that its settings declare."""

import json

import numpy as np
import pytest
import scipy.optimize
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit, softmax
from scipy.stats import norm

from linviz.errors import InputError
from linviz.files.weights import weights_json, weights_record
from linviz.models import MODELS, find_model
from linviz.models.classifier import UNDECIDED
from linviz.models.guessing import GUESS_KEYS
from linviz.models.model import Status
from linviz.models.settings import Choice, Number
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from tests.models.samples import (
    AWKWARD,
    BASE,
    NAMES,
    PROBES,
    S,
    blobs,
    classes,
    counts_sample,
    fitted,
    mixtures,
    other_values,
    scene_of,
    short_runs,
    square,
    variants,
)

every_model = pytest.mark.parametrize("model", MODELS)
two_and_three = pytest.mark.parametrize("n_classes", [2, 3])
solving_once = pytest.mark.usefixtures("solving_once")
FAR = np.array([[0, 0], [1e4, 0], [-1e4, 0], [1e30, -1e30]])


def parameters(classifier):
    """Its weights, or the points of a model that has none."""
    return np.array(classifier.exported().get("weights") or classifier.exported()["points"])


def assert_sound(outcome):
    """A status and a sentence, and numbers that can be shown at every step."""
    fit, why = outcome.fit, dict(outcome.settings)
    assert isinstance(fit.status, Status)
    assert fit.sentence.endswith(".") == (fit.status != Status.OK), why
    assert (fit.classifier is None) == (fit.status == Status.TOO_FEW_CLASSES), why
    assert "NaN" not in json.dumps(weights_record(outcome)), why
    if fit.classifier is None:
        return
    x = np.vstack([outcome.scene.points, FAR])
    for step in {0, fit.steps}:
        classifier = outcome.classifier(step)
        assert np.isfinite(parameters(classifier)).all() or "infinite" in "".join(fit.notes), why
        assert not np.isnan(classifier.shown_scores(x)).any(), why
        assert not np.isnan(classifier.preferences(x)).any(), why
        assert set(classifier.labels(x)) <= {UNDECIDED, *range(fit.data.n_classes)}, why
        if classifier.has_posteriors:
            p = classifier.posteriors(x)
            assert p.shape == (fit.data.n_classes, len(x)), why
            assert p.min() >= 0 and np.abs(p.sum(axis=0) - 1).max() < 1e-12, why


@every_model
def test_declarations_are_consistent(model):
    declared = find_model(model).settings
    keys = [setting.key for setting in declared]
    assert len(set(keys)) == len(keys)
    for setting in declared:
        assert setting.label and setting.help and set(setting.resets) <= set(keys)
        assert setting.parse(setting.default, "ABC") == setting.default
        if isinstance(setting, Number) and setting.slider:
            assert setting.limits[0] <= setting.slider[0] < setting.slider[1] <= setting.limits[1]
        for raw in other_values(setting, 3):
            value = setting.parse(raw, "ABC")
            assert setting.parse(json.loads(json.dumps(setting.dump(value, "ABC"))), "ABC") == value


def test_an_unknown_model_is_named():
    with pytest.raises(InputError, match=r"no model 'tree'.*logistic"):
        find_model("tree")


@every_model
@pytest.mark.parametrize("name", AWKWARD)
@solving_once
def test_awkward_data(model, name):
    n_classes = max(2, AWKWARD[name][1].max(initial=0) + 1)
    random = np.random.default_rng(list(AWKWARD).index(name))
    mixed = [mixtures(model, n_classes, random, extreme=bool(i % 2)) for i in range(4)]
    for settings in [*variants(model, n_classes), *mixed]:
        assert_sound(fitted(model, AWKWARD[name], **settings))


@every_model
@pytest.mark.parametrize("name", ["ordinary", "huge and separable", "tinier"])
@solving_once
def test_extreme_settings(model, name):
    sample = AWKWARD.get(name) or blobs(3, size=6)
    for settings in variants(model, sample[1].max() + 1, extreme=True):
        assert_sound(fitted(model, sample, **settings))


@every_model
@solving_once
def test_sixteen_classes(model):
    sample = blobs(16, size=3, radius=9)
    for settings in variants(model, 16):
        assert_sound(fitted(model, sample, **settings))


def features_from(record, x):
    columns = {"1": np.ones(len(x)), "x1": x[:, 0], "x2": x[:, 1]}
    for i, threshold in enumerate(record.get("thresholds", ())):
        columns[f"b{i + 1}"] = 1.0 * (x[:, i] > threshold)
    for j, centre in enumerate(record.get("centres", ())):
        columns[f"rbf{j + 1}"] = np.exp(-((x - centre) ** 2).sum(axis=1) / 2 / record["width"] ** 2)

    def feature(name):
        factors = (factor.partition("^") for factor in name.split("*"))
        return np.prod([columns[base] ** int(power or 1) for base, _, power in factors], axis=0)

    return np.column_stack([feature(name) for name in record["features"]])


def predict_from(record, x):
    """Scores, posteriors and labels from the weights file alone, as its reader would get them."""
    if record["weights"] is None:
        distances = np.linalg.norm(x[:, None] - record["points"], axis=2)
        nearest = np.array(record["point_classes"])[distances.argsort()[:, : record["k"]]]
        p = np.eye(len(record["classes"]))[nearest].mean(axis=1)
        return p[:, :1] - p[:, 1:] if p.shape[1] == 2 else p, p, decided(record, p, p)
    phi = features_from(record, x)
    if any(None in row for row in record["weights"]):  # infinite, so use the table
        joint = np.array(record["joint"]).T[(phi[:, 1:] @ [1, 2]).astype(int)]
        with np.errstate(divide="ignore"):
            a = np.log(joint) if joint.shape[1] > 2 else np.log(joint[:, :1] / joint[:, 1:])
    else:
        a = phi @ np.array(record["weights"]).T
    if record["link"] == "votes":
        votes = np.zeros((len(x), len(record["classes"])))
        for score, (first, second) in zip(a.T, record["contests"], strict=True):
            votes[:, first] += score >= 0
            if second is not None:
                votes[:, second] += score < 0
        tied = (votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1
        return a, None, np.where(tied, UNDECIDED, votes.argmax(axis=1))
    z = np.hstack([a, -a]) if a.shape[1] == 1 else a
    if record["link"] == "none":
        return a, None, z.argmax(axis=1)
    if "covariance" in record:
        z = z / np.sqrt(1 + np.pi / 8 * ((phi @ record["covariance"]) * phi).sum(axis=1))[:, None]
    link = {"sigmoid": expit, "probit": norm.cdf, "softmax": lambda z: softmax(z, axis=1)}
    p = link[record["link"]](z)
    return a, p, decided(record, z, p)


def decided(record, z, p):
    labels = z.argmax(axis=1) if record["loss"] is None else (p @ record["loss"]).argmin(axis=1)
    return np.where(p.max(axis=1) < record["reject"], UNDECIDED, labels)


@every_model
@two_and_three
@solving_once
def test_the_exported_record_predicts_alone(model, n_classes):
    random = np.random.default_rng(n_classes)
    x, y = blobs(n_classes, seed=3)
    mixed = [mixtures(model, n_classes, random, extreme=False) for _ in range(10)]
    for settings in [*variants(model, n_classes), *mixed]:
        outcome = fitted(model, (x + 2, y), **settings)
        assert_sound(outcome)
        for step in {(outcome.fit.steps + 1) // 2, outcome.fit.steps}:
            record = json.loads(weights_json(weights_record(outcome, step)))
            classifier, why = outcome.classifier(step), str(settings)
            a, p, labels = predict_from(record, PROBES)
            assert_allclose(classifier.shown_scores(PROBES).T, a, 1e-8, 1e-8, err_msg=why)
            assert_array_equal(classifier.labels(PROBES), labels, err_msg=why)
            assert (p is not None) == classifier.has_posteriors
            if p is not None:
                assert_allclose(classifier.posteriors(PROBES).T, p, atol=1e-8, err_msg=why)


@every_model
@two_and_three
def test_a_fit_depends_only_on_the_scene(model, n_classes):
    for settings in variants(model, n_classes):
        first, second = (fitted(model, blobs(n_classes, size=8), **settings) for _ in range(2))
        assert weights_record(first) == weights_record(second)


@every_model
@two_and_three
def test_a_hidden_setting_changes_nothing(model, n_classes):
    sample = counts_sample(n_classes)
    usual = fitted(model, sample)
    for setting in MODELS[model].settings:
        if setting.key not in ("picks", *GUESS_KEYS) and not setting.applies(
            usual.settings, n_classes
        ):
            lowest = [setting.limits[0]] if isinstance(setting, Number) else []
            for value in other_values(setting, n_classes) + lowest:
                other = fitted(model, sample, **{setting.key: value}).classifier()
                assert_array_equal(parameters(other), parameters(usual.classifier()), setting.key)


@pytest.mark.parametrize("model", [model for model in MODELS if model != "manual"])
def test_a_positive_score_means_the_first_class(model):
    for x, y in (BASE, (BASE[0], 1 - BASE[1])):
        classifier = fitted(model, (x - [2, 0], y)).classifier()
        assert_array_equal(classifier.scores(x - [2, 0])[0] > 0, y == 0)
        assert_array_equal(classifier.labels(x - [2, 0]), y)


@every_model
def test_an_empty_class_is_left_out(model):
    x, y = counts_sample(3)
    gapped = fitted(model, (x, 2 * y), **short_runs(model))
    plain = fitted(model, (x, y), **short_runs(model))
    assert gapped.class_names == list("ACE"[: len(plain.class_names)])
    assert_array_equal(parameters(gapped.classifier()), parameters(plain.classifier()))


@pytest.mark.parametrize("offset", [0, 0.3, 1e7 + 0.3])
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    "model", [m for m in MODELS if m not in ("manual", "perceptron", "neighbours")]
)
def test_equal_means_draw_no_line(model, n_classes, offset):
    x, y = classes(*(S * size for size in (0.1, 0.7, 0.3)[:n_classes]))
    outcome = fitted(model, (x + offset, y))
    assert outcome.fit.status == "no-direction"
    assert not outcome.classifier().labels(PROBES * 1e3 + offset).any()


UNPENALISED = [
    *(
        (model, {"features": features, **settings})
        for model, settings in [
            ("least-squares", {}),
            ("fisher", {}),
            ("logistic", {"penalty": 0}),
            ("probit", {"penalty": 0}),
        ]
        for features in ("linear", "product", "quadratic", "cubic")
    ),
    *(("gaussian", {"covariance": kind}) for kind in ("shared", "per-class", "diagonal")),
    ("naive-bayes", {}),
]
MOVES = [(1, 1e7), (1e-7, 0), (1e-7, 1), (0.1, 1e7 + 0.3), (1e25, 0), ([1e-6, -1e6], [3, -1e9])]


def unit_free(classifier, x):
    if classifier.link:
        return classifier.posteriors(x)
    return classifier.scores(x) / np.abs(classifier.scores(x)).max()


@pytest.mark.parametrize(("model", "settings"), UNPENALISED, ids=str)
@two_and_three
def test_unpenalised_fits_ignore_units_and_offset(model, settings, n_classes):
    x, y = blobs(n_classes, seed=5, size=40, radius=0.7)
    usual = fitted(model, (x, y), **settings)
    for scale, offset in MOVES:
        moved = fitted(model, (x * scale + offset, y), **settings)
        assert moved.fit.status == usual.fit.status == "ok"
        assert_allclose(
            unit_free(moved.classifier(), PROBES * scale + offset),
            unit_free(usual.classifier(), PROBES),
            atol=1e-5,
        )


@pytest.mark.parametrize(("model", "settings"), UNPENALISED, ids=str)
def test_rounding_in_a_constant_feature_is_not_fitted(model, settings):
    x, y = classes(S, square(4), square(8))  # x₂² is the same at every point
    usual = fitted(model, (x, y), **settings)
    for scale, offset in [(1e-7, 1), (0.1, 1e7 + 0.3)]:
        moved = fitted(model, (x * scale + offset, y), **settings)
        assert moved.fit.status == usual.fit.status
        assert_allclose(
            unit_free(moved.classifier(), PROBES * scale + offset),
            unit_free(usual.classifier(), PROBES),
            atol=1e-4,
        )


@every_model
@two_and_three
def test_a_preview_solves_no_programme_and_leaves_no_trace(model, n_classes, monkeypatch):
    declared = {setting.key: setting for setting in MODELS[model].settings}
    unpenalised = {"penalty": 0} if "penalty" in declared else {}
    sample = blobs(n_classes, size=6, radius=2)
    for settings in variants(model, n_classes):
        if not all(
            isinstance(declared[key], Choice) for key in settings.keys() - short_runs(model)
        ):
            continue
        scene = scene_of(model, sample, **settings | unpenalised)
        last = fit_pane(scene)
        with monkeypatch.context() as patch:
            patch.setattr(scipy.optimize, "linprog", lambda *_, **__: pytest.fail("A programme"))
            for point in (1, 2, 3):  # onto other points, some of them in another class
                scene = edits.move_points(scene, np.array([0]), scene.points[[point]])
                last = fit_pane(scene, 0, last, preview=True)
                assert last.is_preview
                assert_sound(last)
        full = fit_pane(scene, 0, last)
        assert not full.is_preview
        assert weights_record(full) == weights_record(fit_pane(scene))


@every_model
def test_a_preview_survives_any_change_of_problem(model):
    random = np.random.default_rng(0)
    last = fitted(model, classes([]))
    for n_classes in (2, 3, 3, 4, 3, 2, 2, 3):
        sample = blobs(n_classes, size=1500 // n_classes)  # large enough for a warm start
        scene = scene_of(model, sample, **mixtures(model, n_classes, random, extreme=False))
        last = fit_pane(scene, 0, last, preview=True)
        assert_sound(last)


@every_model
def test_held_out_points_are_not_fitted(model):
    x, y = counts_sample(2)
    outcome = fitted(model, (x, y), holdout=0.4, seed=3, **short_runs(model))
    held, classifier = outcome.scene.held_out, outcome.classifier()
    rest = fitted(model, (x[~held], y[~held]), **short_runs(model))
    assert held.sum() == 18
    assert_array_equal(parameters(classifier), parameters(rest.classifier()))
    right = classifier.labels(x) == y
    assert outcome.training_tally(classifier).accuracy == right[~held].mean()
    assert outcome.test_tally(classifier).accuracy == right[held].mean()
    assert outcome.class_names == list(NAMES[:2])


def test_the_seed_chooses_the_held_out_points():
    def held(share, seed):
        return scene_of("logistic", blobs(), holdout=share, seed=seed).held_out

    assert_array_equal(held(0.3, 1), held(0.3, 1))
    assert (held(0.3, 1) != held(0.3, 2)).any()
    assert (held(0.3, 1) <= held(0.6, 1)).all()
