"""A guess is measured as the fit is, is never better, and slides home."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.metrics import hinge_loss, log_loss

from linviz.figures.figure import Figure
from linviz.figures.motion import Motion
from linviz.figures.quantities import gaussian
from linviz.figures.sentence import sentence
from linviz.figures.shapes import Label
from linviz.files.weights import weights_record
from linviz.models.guessing import GUESSING, NOTE
from linviz.scene import edits
from linviz.scene.fitting import fit_pane
from linviz.scene.slide import Slide
from tests.figures.looking import check_plot, check_words, looking_at, main_plot, shapes
from tests.figures.test_quantities import values_of
from tests.models.samples import AWKWARD, blobs, fitted, scene_of

X, Y = TWO = blobs(2, size=10)
LINE = [1, -0.5, 2, 0.7]  # a point on it, and w
A = (X - LINE[:2]) @ LINE[2:]
HALF_SQUARE = np.dot(LINE[2:], LINE[2:]) / 2
CASES = [
    ("least-squares", 2, {}), ("least-squares", 2, {"coding": "fisher"}), ("logistic", 2, {}),
    ("logistic", 3, {"penalty": 0, "multiclass": "pair"}), ("svm", 2, {"cost": 3}),
    ("gaussian", 2, {}), ("gaussian", 3, {"covariance": "per-class"}),
    ("gaussian", 3, {"covariance": "diagonal", "priors": [1, 2, 9]}),
]  # fmt: skip


@pytest.mark.parametrize(
    ("model", "error"),
    [
        ("least-squares", ((np.c_[1 + A, 1 - A] / 2 - np.eye(2)[Y]) ** 2).sum() / 2),
        ("logistic", log_loss(Y == 0, 1 / (1 + np.exp(-A)), normalize=False) + HALF_SQUARE),
        ("svm", len(Y) * hinge_loss(1 - 2 * Y, A) + HALF_SQUARE),
    ],
)
def test_a_lines_error(model, error):
    values, own = values_of(looking_at(model, TWO, guessed_line=LINE)), looking_at(model, TWO)
    name = "E_D" if model == "least-squares" else "E"
    assert values["guess"] == pytest.approx(error) == values[name]
    assert values["best"] == pytest.approx(values_of(own)[name])
    assert_allclose(values["w_tilde"], [-1.65, 2, 0.7])
    assert "guess" not in values_of(own)


def test_the_gaussians_likelihood():
    rows = [[1, 0, 1, 2, 0.5, 1], [3, 2, -1, 1, 0, 3]]
    snapshot = looking_at("gaussian", TWO, covariance="per-class", guessed_gaussians=rows)
    first = multivariate_normal([0, 1], [[2, 0.5], [0.5, 1]]).pdf(X) / 4
    second = multivariate_normal([2, -1], [[1, 0], [0, 3]]).pdf(X) * 3 / 4
    assert values_of(snapshot)["guess"] == pytest.approx(np.log(np.where(Y, second, first)).sum())
    assert_allclose(snapshot.classifier.posteriors(X)[0], first / (first + second))


@pytest.mark.parametrize(("model", "n_classes", "settings"), CASES, ids=str)
def test_home_is_the_fit_and_no_guess_beats_it(model, n_classes, settings):
    outcome, guessing = fitted(model, blobs(n_classes, size=10), **settings), GUESSING[model]
    random, home = np.random.default_rng(0), guessing.home(outcome.best)

    def loss(rows):
        guess = guessing.fit(outcome.best, {**outcome.settings, guessing.setting.key: rows})
        return guessing.measure(guess, outcome.settings) * (-1 if model == "gaussian" else 1)

    assert abs(loss(home)) == pytest.approx(abs(guessing.measure(outcome.best, outcome.settings)))
    assert loss(guessing.blind(outcome.best)) > loss(home)
    for size in np.repeat([0.003, 0.1], 15):
        assert loss(home * (1 + size * random.uniform(-1, 1, home.shape))) > loss(home)


@pytest.mark.parametrize(("model", "n_classes", "settings"), CASES, ids=str)
def test_every_handle_makes_the_guess_worse(model, n_classes, settings):
    sample, guessing = blobs(n_classes, size=10), GUESSING[model]
    home = {guessing.setting.key: guessing.home(fitted(model, sample, **settings).best)}
    snapshot = looking_at(model, sample, **settings | home)
    handles = main_plot(snapshot).handles
    assert len(handles) == (
        3 * n_classes + (n_classes - 1) * ("priors" not in settings) if model == "gaussian" else 3
    )
    for handle in handles:
        changes = handle.drag(handle.where.mean(axis=0) + np.array([0.4, 0.3]))
        values = values_of(looking_at(model, sample, **settings | changes))
        assert (values["guess"] < values["best"]) == (model == "gaussian")
        assert values["guess"] != pytest.approx(values["best"])


@pytest.mark.parametrize("model", GUESSING)
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_can_be_guessed_at_or_not(model, name):
    outcome, guessing = fitted(model, AWKWARD[name]), GUESSING[model]
    if not guessing.suits(outcome.best):
        assert outcome.fit is outcome.best
        return
    rows = guessing.blind(outcome.best)
    snapshot = looking_at(model, AWKWARD[name], **{guessing.setting.key: rows})
    assert snapshot.fit.is_guess
    check_plot(main_plot(replace(snapshot, in_motion=True)))
    assert sentence(snapshot).endswith("A lets go.")


def test_a_guess_needs_no_refit_and_is_exported_as_a_guess():
    last = fitted("logistic", TWO, penalty=0)
    outcome = fit_pane(edits.change_settings(last.scene, 0, {"guessed_line": LINE}), 0, last)
    record = weights_record(outcome)
    assert outcome.best is last.best and NOTE in record["notes"]
    assert_allclose(record["weights"], [[-1.65, 2, 0.7]])
    assert "standard_errors" in weights_record(last).keys() - record.keys()


def test_a_guess_that_does_not_suit_waits():
    assert not fitted("logistic", TWO, guessed_line=LINE, features="quadratic").fit.is_guess
    assert not fitted("svm", blobs(3), guessed_line=LINE, multiclass="one-vs-one").fit.is_guess


def test_while_the_answer_is_hidden_the_best_is_too():
    snapshot = looking_at("svm", TWO, {"concealed": True}, guessed_line=LINE)
    plot = main_plot(snapshot)
    check_words(snapshot)
    assert "best ?" in [label.text for label in shapes(plot, Label)] and plot.handles
    assert "the fit's ?" in sentence(snapshot)


def test_letting_go_passes_through_ever_better_guesses():
    guessed = Slide.showing(scene_of("least-squares", TWO, guessed_line=[3, 2, -0.2, 0.4]))
    home = Figure.of(Slide.showing(scene_of("least-squares", TWO)))
    errors = []
    for share in np.linspace(0, 1, 6):
        figure = replace(home, motion=Motion(guessed.scene, guessed.view, (), {}, share))
        errors.append(figure.snapshot(0).fit.error)
        assert not figure.focus.fit.is_guess
    assert errors[0] == Figure.of(guessed).focus.fit.error and (np.diff(errors) < 0).all()
    assert errors[-1] == pytest.approx(home.focus.fit.error)


def test_guessed_means_are_drawn_where_they_were_guessed():
    rows = [[0.5, 5, 5, 1, 0, 1], [0.5, -5, -4, 1, 0, 1]]
    snapshot = looking_at("gaussian", TWO, guessed_gaussians=rows)
    named = {quantity.name: quantity for quantity in gaussian.QUANTITIES}
    (arrow,) = named["gap"].draw(snapshot, snapshot.theme.ink)
    assert_allclose([arrow.tip, arrow.tail], [[5, 5], [-5, -4]])
    marks = named["mu"].draw(snapshot, snapshot.theme.ink)
    assert_allclose(np.vstack([mark.points for mark in marks]), [[5, 5], [-5, -4]])
