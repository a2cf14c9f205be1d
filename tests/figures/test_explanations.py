"""What each model shows of its working, against numbers found another way."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm

from linviz.figures.explanation import enlarged_charts, explanation
from linviz.figures.figure import Figure
from linviz.figures.plot import overlay_plot
from linviz.figures.sections import Chart
from linviz.figures.sentence import sentence
from linviz.figures.shapes import Fill, Label, Lines, Markers
from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.slide import Slide
from tests.figures.looking import (
    figures_in,
    inside,
    looking_at,
    main_plot,
    section,
    shapes,
    text_of,
    viewed,
)
from tests.models.samples import BASE, S, blobs, classes, design, scene_of, square


def curves(snapshot, key, **wanted):
    return [lines.paths[0] for lines in shapes(section(snapshot, key).plot(), Lines, **wanted)]


def dots(plot):
    return sorted(np.vstack([group.points for group in shapes(plot, Markers)]).round(6).tolist())


@pytest.mark.parametrize("model", MODELS)
def test_every_model_cites_the_book_and_any_chart_can_be_enlarged(model):
    snapshot = looking_at(model, blobs(size=8))
    sections = explanation(snapshot)
    chapter = {"svm": 7, "neighbours": 2}.get(model, 4)
    assert f" · PRML ({chapter}." in sections[0].title
    keys = {part.key for part in sections}
    assert "accuracy" in keys and ("weights" in keys) == (model != "neighbours")
    for chart in (part for part in sections if isinstance(part, Chart)):
        assert chart.title in [
            c.title for c in enlarged_charts(viewed(snapshot, enlarged=chart.key))
        ]
    assert [part.key for part in explanation(viewed(snapshot, concealed=True))] == ["formula"]


def test_the_panel_says_which_vote_its_working_is_for():
    snapshot = looking_at("probit", blobs(3), {"step": 2}, multiclass="one-vs-rest")
    assert text_of(snapshot, "formula").endswith("for one vote: B against the rest.")
    assert "vote" not in text_of(looking_at("probit", blobs(3)), "formula")


def test_weights_and_confusion():
    assert text_of(looking_at("gaussian", BASE), "weights").startswith("w₀, w₁, w₂\nw, 8, −4, 0")
    snapshot = looking_at("manual", BASE, weights=[0, -1, 0])
    assert section(snapshot, "accuracy").title == "Accuracy 75%"
    assert text_of(snapshot, "accuracy").splitlines()[1:] == ["A, 2, 2", "B, 0, 4"]
    assert sentence(snapshot).endswith(
        "6 of 8 points are classified correctly; 2 mistakes are ringed."
    )
    (rings,) = shapes(main_plot(snapshot), Markers, fill=None, edge=snapshot.theme.ink)
    assert rings.points.tolist() == [[1, 1], [1, -1]]


def test_held_out_points_are_hollow_and_scored_apart():
    x, y = blobs(size=40)
    snapshot = looking_at("logistic", (x, y), holdout=0.3)
    held, wrong = snapshot.scene.held_out, snapshot.classifier.labels(x) != y
    hollow = shapes(main_plot(snapshot), Markers, fill=snapshot.theme.paper)
    assert sorted(np.vstack([group.points for group in hollow]).tolist()) == sorted(
        x[held].tolist()
    )
    errors = figures_in(text_of(snapshot, "accuracy").splitlines()[1])
    assert errors == pytest.approx([100 * wrong[~held].mean(), 100 * wrong[held].mean()], abs=0.05)


def test_overlaid_boundaries_are_named_and_nothing_is_said_to_be_ringed():
    slide = Slide.showing(edits.add_pane(scene_of("least-squares", blobs()), "fisher"))
    figure = Figure.of(replace(slide, view=replace(slide.view, overlay=True)))
    plot = overlay_plot([figure.snapshot(0), figure.snapshot(1)])
    tags = shapes(plot, Label)
    assert [tag.text for tag in tags] == ["Least squares", "Fisher"]
    for tag, outcome in zip(tags, figure.outcomes, strict=True):
        assert outcome.classifier().scores(tag.at[None, :]) == pytest.approx(0, abs=1e-9)
    assert "ringed" in Figure.of(slide).sentence() and "ringed" not in figure.sentence()


def test_least_squares_error_and_outputs():
    snapshot = looking_at("least-squares", BASE)  # outputs 0.9 − 0.2 x₁, and 1 less that
    assert text_of(snapshot, "error").splitlines()[1:4] == [
        "Sum-of-squares error, 0.4",
        "Outputs range over, −0.1 to 1.1",
        "Outputs sum to, 1",
    ]
    first, second = curves(snapshot, "outputs", width=2.5)
    assert first[:, 1] == pytest.approx(0.5 - 0.2 * first[:, 0])
    assert first[:, 1] + second[:, 1] == pytest.approx(1)


def test_fishers_histograms_threshold_and_criterion():
    x, y = blobs()
    snapshot = looking_at("fisher", (x, y), {"layers": {"drop-lines": True}})
    w0, *w = snapshot.classifier.weights[0]
    groups = [x[y == k] @ w for k in (0, 1)]
    *bells, threshold = curves(snapshot, "projection")
    assert threshold[:, 0] == pytest.approx(-w0)
    bars = shapes(section(snapshot, "projection").plot(), Fill)
    for along, bell, (outline,) in zip(groups, bells, (bar.rings for bar in bars), strict=True):
        assert outline[:, 1].sum() == 2 * len(along)
        area = len(along) * (outline[2, 0] - outline[0, 0])
        assert bell[:, 1] == pytest.approx(area * norm.pdf(bell[:, 0], along.mean(), along.std()))
    j = (groups[0].mean() - groups[1].mean()) ** 2 / sum(len(g) * g.var() for g in groups)
    by_angle, now = curves(snapshot, "criterion")
    assert by_angle[by_angle[:, 1].argmax()] == pytest.approx([now[0, 0], j])
    assert figures_in(section(snapshot, "projection").title) == pytest.approx([j], rel=5e-3)
    drops = [lines.paths for lines in shapes(main_plot(snapshot), Lines, width=1.0)]
    assert np.diff(np.vstack(drops), axis=1) @ w == pytest.approx(0, abs=1e-9)


def test_total_scatter_is_within_plus_between():
    snapshot = looking_at("fisher", classes(S, square(4), square(2, 6)))
    assert text_of(snapshot, "scatter").splitlines()[1:3] == ["λ₁, 8, kept", "λ₂, 2.67, kept"]
    total, parts = (figures_in(line) for line in text_of(snapshot, "scatter").splitlines()[3:])
    assert (total, parts) == ([44, 0, 0, 108], [12, 0, 0, 12, 32, 0, 0, 96])
    assert section(snapshot, "projection").title == "Projected · J = 10.7"


def test_gaussian_parameters():
    lines = text_of(looking_at("gaussian", BASE), "parameters").splitlines()
    assert lines[1:5] == [
        "A, 0.5, 0, 0",
        "B, 0.5, 4, 0",
        "var x₁, cov, var x₂",
        "pooled Σ, 1, 0, 1",
    ]
    assert figures_in(lines[-1]) == pytest.approx([-8 * (1 + np.log(4 * np.pi))], abs=0.005)


def test_naive_bayes_counts_and_products():
    snapshot = looking_at("naive-bayes", classes([(0, 0), (0, 0), (4, 4)], [(4, 0)]), smoothing=0)
    assert text_of(snapshot, "independence").splitlines()[1:3] == [
        "observed, 0.67, 0.00, 0.00, 0.33",
        "product, 0.44, 0.22, 0.22, 0.11",
    ]
    labels = [label for label in shapes(main_plot(snapshot), Label) if label.text.startswith("A:")]
    cells = snapshot.fit.densities.bits.cell(np.array([label.at for label in labels]))
    assert cells.tolist() == [0, 1, 2, 3]
    assert [label.text for label in labels] == ["A: 2", "A: 0", "A: 0", "A: 1"]


def test_outside_the_support_is_grey_and_its_points_are_flagged():
    sample = classes([(1, 1), (2, 3), (-1, 2)], [(4, 1), (5.2, 2), (3, -1)])
    snapshot = looking_at("exponential-family", sample, family="poisson")
    plot, theme = main_plot(snapshot), snapshot.theme
    (grey,), (flags,) = shapes(plot, Fill), shapes(plot, Markers, edge=theme.accent)
    assert np.array_equal(inside(grey.rings, sample[0]), (sample[0] < 0).any(axis=1))
    assert flags.points.tolist() == [[-1, 2], [3, -1]]
    (lattice,) = shapes(plot, Markers, fill=theme.muted)
    assert (lattice.points % 1 == 0).all() and lattice.points.min() == 0
    assert "Left out 2 of 6" in sentence(snapshot) and "Rounded 1 of 4" in sentence(snapshot)


def test_logistic_error_residuals_and_step():
    x, y = blobs(size=10)
    snapshot = looking_at(
        "logistic", (x, y), {"step": 1}, solver="gradient", rate=0.05, max_steps=9
    )
    w = 0.05 * (0.5 - y) @ design(x)
    a = design(x) @ w
    error = np.logaddexp(0, (2 * y - 1) * a).sum() + w[1:] @ w[1:] / 2
    expected = [1, 0.05, len(y) * np.log(2), error]
    assert figures_in(sentence(snapshot)) == pytest.approx(expected, rel=1e-4)
    assert figures_in(text_of(snapshot, "arithmetic")) == pytest.approx(
        [*w, 0, 0, 0, *-w], rel=5e-3
    )
    assert curves(snapshot, "loss")[0][1] == pytest.approx([1, error])
    assert curves(snapshot, "length")[0][1] == pytest.approx([1, np.hypot(*w[1:])])
    on_curve = np.column_stack([a, expit(a)]).round(6)
    assert dots(section(snapshot, "link").plot()) == sorted(on_curve.tolist())


def test_probit_draws_both_links():
    snapshot = looking_at("probit", blobs())
    (own,), (other,) = curves(snapshot, "link", width=2), curves(snapshot, "link", dashed=True)
    assert own[:, 1] == pytest.approx(norm.cdf(own[:, 0]))
    assert other[:, 1] == pytest.approx(expit(other[:, 0]))


def test_posterior_ellipse_and_sampled_boundaries():
    snapshot = looking_at("bayesian-logistic", blobs())
    posterior = snapshot.classifier
    offsets = curves(snapshot, "posterior", colour=snapshot.theme.ink)[0] - posterior.weights[0, 1:]
    precision = np.linalg.inv(posterior.covariance[1:, 1:])
    assert (offsets @ precision * offsets).sum(axis=1) == pytest.approx(1)
    (samples,) = shapes(section(snapshot, "posterior").plot(), Markers, fill=snapshot.theme.ink)
    (lines,) = shapes(main_plot(snapshot), Lines, width=1.0)
    along = np.diff(lines.paths, axis=1)[:, 0]
    assert (along * samples.points).sum(axis=1) == pytest.approx(0, abs=1e-9)


def test_feature_space_has_the_same_boundary_straightened():
    x, y = blobs()
    snapshot = looking_at("logistic", (x, y), features="rbf")
    w0, *w = snapshot.classifier.weights[0]
    (line,) = curves(snapshot, "feature-space")
    assert len(line) == 2 and w0 + line @ w == pytest.approx(0, abs=1e-9)
    places = snapshot.classifier.basis(x)[:, 1:].round(6)
    assert dots(section(snapshot, "feature-space").plot()) == sorted(places.tolist())


def test_a_points_number_keeps_off_its_neighbour():
    sample = classes([(0, 0), (5, 5)], [(-0.2, 0.2), (-5, -5)])
    snapshot = looking_at("least-squares", sample, {"layers": {"numbers": True}})
    offsets = {
        label.text: np.sign(label.offset).tolist() for label in shapes(main_plot(snapshot), Label)
    }
    assert offsets == {"1": [1, -1], "2": [-1, -1], "3": [-1, -1], "4": [-1, -1]}
