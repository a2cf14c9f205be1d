"""The probe's and the read-out's numbers, against sums done by hand."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import poisson

from linviz.figures.sentence import readout
from linviz.figures.shapes import Fill, Label, Lines
from linviz.models import MODELS
from tests.figures.looking import figures_in, looking_at, main_plot, section, shapes, text_of
from tests.models.samples import BASE, S, blobs, classes, counts_sample, square

THREE = classes(S, square(4), square(8))


def probed(model, sample, at, **settings):
    return looking_at(model, sample, {"probe": at}, **settings)


def lines(snapshot):
    return text_of(snapshot, "probe").splitlines()


def test_from_densities_to_the_posterior():
    snapshot = probed("gaussian", BASE, (3, 0))  # densities exp(−9/2)/2π and exp(−1/2)/2π
    assert section(snapshot, "probe").title == "Probe at (3, 0)"
    assert lines(snapshot)[:3] == [
        "density, × prior, → ln, → posterior",
        "0.00177, 0.5, −7.03, 0.018",
        "0.0965, 0.5, −3.03, 0.982",
    ]
    assert lines(snapshot)[-1] == "Decision, B"
    assert readout(snapshot, snapshot.probe[0]) == (
        "(3, 0)  →  B\nA vs B:  score −4,  posterior 0.018 vs 0.982"
    )


def test_bars_are_as_tall_as_the_posteriors():
    snapshot = probed("gaussian", THREE, (3, 0))
    bars = shapes(section(snapshot, "probe-bars").plot(), Fill)
    heights = [bar.rings[0][:, 1].max() for bar in bars]
    assert heights == pytest.approx([0.01799, 0.98201, 0.00001], abs=1e-5)
    assert [bar.colour for bar in bars] == snapshot.colours


def test_distance_and_foot():
    snapshot = probed("manual", BASE, (4, 2), weights=[-10, 3, 4])
    assert lines(snapshot)[:4] == [
        "φ = (1, 4, 2)",
        "wᵀφ = −10 + 12 + 8 = 10",
        "r = y(x)/‖w‖ = 2",
        "x⊥ = x − r w/‖w‖ = (2.8, 0.4)",
    ]
    plot = main_plot(snapshot)
    (drop,) = shapes(plot, Lines, colour=snapshot.theme.accent)
    assert drop.paths[0].ravel() == pytest.approx([4, 2, 2.8, 0.4])
    assert {label.text for label in shapes(plot, Label)} == {"−w₀/‖w‖ = 2", "r = 2", "x⊥", "0.2 w"}


def test_least_squares_outputs_sum_to_one_and_leave_the_unit_interval():
    snapshot = probed("least-squares", BASE, (7, 0))
    assert "Outputs: −0.5 + 1.5 = 1" in lines(snapshot)
    assert "posterior" not in text_of(snapshot, "probe") + readout(snapshot, snapshot.probe[0])


def test_each_vote_is_shown():
    weights = [[0, 1, 0], [-1, 0, 1], [-5, 1, 1]]
    snapshot = probed("manual", THREE, (2, 3), weights=weights, multiclass="one-vs-rest")
    votes = [row[2] for row in section(snapshot, "probe").blocks()[1].rows]
    assert [vote.style for vote in votes] == [0, 1, 2]  # a score of 0 is a claim
    assert lines(snapshot)[-1] == "Decision, undecided"
    snapshot = probed("manual", THREE, (2, 0), weights=weights, multiclass="one-vs-rest")
    assert lines(snapshot)[2:5] == [
        "A vs the rest, 2",
        "B vs the rest, −1, none",
        "C vs the rest, −3, none",
    ]
    assert lines(snapshot)[-1] == "Decision, A"


def test_expected_losses_and_rejection():
    snapshot = probed("gaussian", BASE, (3, 0), loss=[[0, 100], [1, 0]])
    assert lines(snapshot)[-4:] == ["A, 0.982", "B, 1.8", "", "Decision, A"]
    assert lines(probed("gaussian", BASE, (3, 0), reject=0.99))[-1] == "Decision, undecided"


def test_naive_bayes_bits():
    snapshot = probed("naive-bayes", BASE, (3, 1))  # μ = (1/6, 1/2) and (5/6, 1/2)
    assert lines(snapshot)[0] == "b = (1, 1)"
    assert lines(snapshot)[2:4] == ["0.0833, 0.5, −3.18, 0.167", "0.417, 0.5, −1.57, 0.833"]


@pytest.mark.parametrize(
    ("model", "settings", "words"),
    [("naive-bayes", {"smoothing": 0}, "impossible under every class"),
     ("exponential-family", {"family": "exponential"}, "outside the support")],
)  # fmt: skip
def test_no_posterior_is_given_where_no_class_can_be(model, settings, words):
    snapshot = probed(model, classes(square(2, 2), square(8, 8)), (-1, 9), **settings)
    assert lines(snapshot) == ["Every class has zero density here."]
    assert readout(snapshot, snapshot.probe[0]) == f"(−1, 9)  {words}"


def test_poisson_probabilities():
    x, y = counts_sample()
    snapshot = probed("exponential-family", (x, y), (3, 5), family="poisson")
    for k, line in enumerate(lines(snapshot)[1:3]):
        expected = poisson.pmf([3, 5], x[y == k].mean(axis=0)).prod()
        assert figures_in(line)[0] == pytest.approx(expected, rel=5e-3)


def test_uncertainty_shrinks_the_score():
    snapshot = probed("bayesian-logistic", blobs(), (6, 4))
    phi, posterior = np.array([1, 6, 4]), snapshot.classifier
    variance = phi @ posterior.covariance @ phi
    kappa = (1 + np.pi * variance / 8) ** -0.5
    shrunk = kappa * posterior.weights[0] @ phi
    assert figures_in(lines(snapshot)[2]) == pytest.approx([variance, kappa, shrunk], rel=5e-3)
    assert figures_in(lines(snapshot)[4]) == pytest.approx([expit(shrunk)], abs=5e-4)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_probe_and_readout_give_the_models_decision(model, n_classes):
    x, y = blobs(n_classes, size=10, radius=2)
    for point in x[:4]:
        snapshot = probed(model, (x, y), tuple(point))
        name = snapshot.outcome.class_names[snapshot.classifier.labels(snapshot.probe)[0]]
        assert lines(snapshot)[-1] == f"Decision, {name}"
        assert readout(snapshot, point).splitlines()[0].endswith(f"→  {name}")
