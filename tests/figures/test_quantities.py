"""Every quantity of every model has the value that an independent computation gives."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

from linviz.figures.quantities import guess, measurements, quantities_of, studies, truth
from linviz.models import MODELS
from linviz.ui.paint.typesetting import typeset
from tests.figures import references
from tests.figures.looking import looking_at, snapshot_of
from tests.figures.references import PROBE, Case
from tests.models.samples import BASE, blobs, counts_sample, scene_of, with_features

TWO, THREE = blobs(2, size=8, radius=1.2), blobs(3, size=8, radius=1.5)
APART, THREE_APART = blobs(2, 4, size=8, radius=2.2), blobs(3, size=4, radius=4)
QUADRATIC, BUMPS = with_features("quadratic"), with_features("rbf")
DECIDING = {"loss": [[0.5, 4], [1, 0]], "reject": 0.7}
GRADIENT = {"solver": "gradient", "rate": 0.02, "max_steps": 5}
STOCHASTIC = {"solver": "stochastic", "rate": 0.1, "max_steps": 25}
VOTERS = {"multiclass": "one-vs-one", "weights": [[-1, 1, 0], [1, 0, 1], [2, -1, -1]]}

CASES = {
    "manual": [
        Case(*TWO, {"weights": [[-2, 1.5, 0.5]]}), Case(*THREE, VOTERS),
        Case(*THREE, VOTERS | {"multiclass": "scores"}),
    ],
    "least-squares": [
        Case(*TWO), Case(*TWO, {"coding": "fisher"}), Case(*THREE), Case(*TWO, QUADRATIC),
    ],
    "fisher": [
        Case(*TWO), Case(*TWO, {"direction": "means"}), Case(*TWO, QUADRATIC), Case(*THREE),
        Case(*THREE, {"dimensions": 1}),
    ],
    "perceptron": [
        Case(*APART, {}, 2), Case(*APART, {"rate": 0.5}, 3), Case(*APART, {"pocket": True}, 3),
        Case(*APART, BUMPS, 2), Case(*THREE_APART, {}, 2),
    ],
    "gaussian": [
        Case(*TWO), Case(*TWO, {"priors": [1, 3]} | DECIDING), Case(*THREE),
        Case(*THREE, {"covariance": "per-class"}), Case(*TWO, {"covariance": "diagonal"}),
    ],
    "naive-bayes": [Case(*TWO), Case(*THREE, {"threshold1": 2.2, "smoothing": 0.5})],
    "exponential-family": [
        Case(*TWO), Case(*THREE, {"scale": 2.0}), Case(*counts_sample(3), {"family": "poisson"}),
        Case(*counts_sample(), {"family": "exponential", "scale": 1.5}),
    ],
    "logistic": [
        Case(*TWO, DECIDING), Case(*THREE), Case(*TWO, QUADRATIC, 2), Case(*THREE, GRADIENT, 3),
        Case(*TWO, STOCHASTIC, 21), Case(*TWO, {"penalty": 0.0}),
    ],
    "probit": [Case(*TWO, {"penalty": 0.0}), Case(*TWO, GRADIENT, 2), Case(*TWO, STOCHASTIC, 3)],
    "bayesian-logistic": [Case(*TWO), Case(*TWO, BUMPS | {"precision": 0.3}, 1)],
    "svm": [Case(*TWO), Case(*TWO, QUADRATIC | {"cost": 0.1})],
    "neighbours": [Case(*TWO), Case(*THREE, {"k": 3})],
}  # fmt: skip
# These need a truth, a guess or a table's other measurements. The tests of those have their values.
ELSEWHERE = {
    each.name
    for each in (*truth.QUANTITIES, *studies.QUANTITIES, *measurements.QUANTITIES, *guess.OF_A_LINE)
}
RUNS = ("logistic", "probit", "bayesian-logistic")
BY_DIFFERENCES = ("gradient", "gradient_before", "H", "H_before", "curvatures", "update")


def values_of(snapshot):
    known = quantities_of(snapshot.outcome.model)
    values = {name: each.value(snapshot) for name, each in known.items()}
    return {name: value for name, value in values.items() if value is not None}


@cache
def both(model, index):
    """Our values, and the reference's."""
    case = CASES[model][index]
    view = {"probe": tuple(PROBE), "step": case.step}
    snapshot = looking_at(model, (case.x, case.y), view, **case.settings)
    run = (snapshot.fit.steps, snapshot.fit.descent.points) if model in RUNS else ()
    return values_of(snapshot), getattr(references, model.replace("-", "_"))(case, *run)


@pytest.mark.parametrize(
    ("model", "index"), [(model, index) for model in CASES for index in range(len(CASES[model]))]
)
def test_values_agree_with_the_reference(model, index):
    ours, theirs = both(model, index)
    assert set(ours) == set(theirs)
    for name, value in ours.items():
        assert type(value) in (int, float, np.ndarray), name
        assert np.shape(value) == np.shape(theirs[name]), name
        assert np.asarray(value).dtype.kind == np.asarray(theirs[name]).dtype.kind, name
        noise = 1e-5 if name in BY_DIFFERENCES else 0 if name == "likelihood" else 1e-7
        assert_allclose(value, theirs[name], rtol=1e-5, atol=noise, err_msg=name)


@pytest.mark.parametrize("model", MODELS)
def test_every_quantity_has_a_reference(model):
    checked = {name for index in range(len(CASES[model])) for name in both(model, index)[1]}
    checked.add("held_out_accuracy")  # in the next test
    if model == "naive-bayes":  # whose boundary is never one line
        checked |= {"offset", "r", "x_perp", "x_A", "x_B", "x_AB"}
    if model in ("probit", "bayesian-logistic", "svm"):  # which have no score for each class
        checked |= {"w_gap", "w0_gap"}
    if model == "neighbours":  # which has no weights
        checked |= set(both("manual", 0)[1]) - {"region1", "region2"} | {"w_gap", "w0_gap"}
    assert set(quantities_of(MODELS[model])) - ELSEWHERE == checked - ELSEWHERE


@pytest.mark.parametrize("model", MODELS)
def test_held_out_points_are_apart_from_the_rest(model):
    x, y = blobs(2, size=15)
    snapshot = looking_at(model, (x, y), holdout=0.3)
    values, held = values_of(snapshot), snapshot.scene.held_out
    features = references.design(x > x[~held].mean(axis=0) if model == "naive-bayes" else x)
    if model == "neighbours":
        right = references.KNeighborsClassifier().fit(x[~held], y[~held]).predict(x) == y
    else:
        right = (features @ values["w_tilde"] < 0) == y
    assert values["held_out_accuracy"] == pytest.approx(right[held].mean())
    assert values["accuracy"] == pytest.approx(right[~held].mean())
    assert values["N"] == np.sum(~held)
    assert_allclose(values["m"], x[~held].mean(axis=0))
    if model == "perceptron":
        assert_allclose(values["phi_n"][1:], x[values["n"] - 1])


@pytest.mark.parametrize("model", MODELS)
def test_the_declarations_are_well_formed(model):
    known = quantities_of(MODELS[model])
    for name, each in known.items():
        assert name.isidentifier() and name.isascii()
        assert each.meaning[0].isupper() and len(each.meaning) <= 90
        assert all(known[other].draw for other in each.brings)
        assert typeset(each.symbol, inline=True)


@pytest.mark.parametrize("model", ["perceptron", *RUNS])
def test_there_is_no_update_at_the_start_or_in_a_vote(model):
    values = values_of(looking_at(model, APART, {"step": 0}))
    assert values["step"] == 0 and not values["w_tilde"].any()
    assert not {"update", "w_before", "w_after", "n", "x", "a", "offset"} & set(values)
    if model != "logistic":
        values = values_of(looking_at(model, THREE_APART, {"step": 2}, multiclass="one-vs-rest"))
        assert values["step"] == 2 and values["w"].shape == (2, 3)
        assert not {"update", "E", "E_P", "gradient", "S_N", "gamma", "L", "w_gap"} & set(values)


def test_one_class_leaves_only_its_points():
    values = values_of(snapshot_of(scene_of("fisher", (BASE[0][:4], BASE[1][:4]))))
    assert set(values) == {"N", "N1", "K", "m"}


def test_a_probe_that_no_class_can_produce_has_no_posterior():
    view = {"probe": (-1, 2)}
    values = values_of(looking_at("exponential-family", counts_sample(), view, family="poisson"))
    assert not values["density"].any() and not {"posterior", "y", "expected_loss"} & set(values)


def test_a_singular_scatter_is_given_without_its_ridge():
    x = np.array([[0.0, 0], [1, 1], [3, 2], [4, 3]])
    sample = x, np.array([0, 0, 1, 1])
    assert_allclose(values_of(looking_at("fisher", sample))["S_W"], np.ones((2, 2)), 1e-12)
    lined_up = x[:, [0, 0]], sample[1]
    assert "X_dagger" not in values_of(looking_at("least-squares", lined_up))


def test_inseparable_classes_have_no_margin():
    values = values_of(looking_at("perceptron", blobs(2, radius=0.3), max_updates=20))
    assert "R" in values and not {"gamma", "bound"} & set(values)


@pytest.mark.parametrize("model", MODELS)
def test_what_shows_while_the_class_guesses_does_not_depend_on_the_fit(model):
    known = quantities_of(MODELS[model])
    assert all(known[name].is_answer for name in ("w", "w0", "accuracy", "mistakes", "a", "r"))
    if model in ("perceptron", *RUNS):
        early, late = (values_of(looking_at(model, APART, {"step": step})) for step in (1, 2))
        assert all(np.array_equal(early[n], late[n]) for n in early if not known[n].is_answer)
