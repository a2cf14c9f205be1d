"""Whatever is drawn under the points agrees with what the model predicts."""

import numpy as np
import pytest

from linviz.figures import regions
from linviz.figures.shading import DEEPEST, FLAT
from linviz.figures.shapes import Fill, Key, Lines, Ramp, Raster
from linviz.figures.theme import channels
from linviz.models import MODELS
from linviz.models.classifier import UNDECIDED
from tests.figures.looking import boundary, inside, main_plot, shapes, snapshot_of, viewed
from tests.models.samples import FEATURES, blobs, mixtures, scene_of, short_runs

SIZE = (360, 270)
RING = np.array([[np.cos(a), np.sin(a)] for a in np.arange(12) * np.pi / 6])
LOSS = [[0, 1, 4], [2, 0, 1], [1, 6, 0]]


def problems():
    """Each model with each of its features, schemes and decision rules."""
    for model in MODELS.values():
        declared = {setting.key: setting for setting in model.settings}
        for features in FEATURES if "features" in declared else [None]:
            base = {"features": features} if features else {}
            yield model.id, 2, base
            for scheme in declared["multiclass"].options if "multiclass" in declared else [None]:
                yield model.id, 4, base | ({"multiclass": scheme} if scheme else {})
        if "loss" in declared:
            for rule in ({"reject": 0.6}, {"loss": LOSS}, {"reject": 0.55, "loss": LOSS}):
                yield model.id, 3, rule
    yield "gaussian", 4, {"covariance": "per-class"}
    yield "gaussian", 3, {"covariance": "diagonal", "reject": 0.5}
    yield "gaussian", 4, {"covariance": "per-class", "reject": 0.45}
    yield "logistic", 4, {"penalty": 1e-3, "reject": 0.51}  # a band thinner than the grid
    yield "probit", 9, {"multiclass": "one-vs-one"}  # too many lines for exact geometry
    yield "logistic", 16, {}


def looking(model, sample, settings, **view):
    return snapshot_of(scene_of(model, sample, **short_runs(model) | settings), SIZE, **view)


def distances(points, paths, viewport):
    """In pixels, from each point to the nearest of the paths."""
    if not paths:
        return np.full(len(points), np.inf)
    start, along = (
        np.vstack([part(path) for path in paths]) / viewport.pixel
        for part in (lambda path: path[:-1] - viewport.low, lambda path: np.diff(path, axis=0))
    )
    offsets = ((points - viewport.low) / viewport.pixel)[:, None] - start
    share = np.clip((offsets * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-30), 0, 1)
    return np.linalg.norm(offsets - share[..., None] * along, axis=2).min(axis=1)


def labels_round(snapshot, points, pixels):
    around = points[:, None] + pixels * RING * snapshot.viewport.pixel
    return snapshot.classifier.labels(around.reshape(-1, 2)).reshape(len(points), -1)


def check_regions(snapshot):
    view, classifier = snapshot.viewport, snapshot.classifier
    plot = main_plot(
        viewed(
            snapshot,
            shading="regions",
            layers={"support": False, "margin": False, "guess-handles": False},
        )
    )
    x = view.from_square(np.random.default_rng(0).uniform(-0.97, 0.97, (250, 2)))
    labels = classifier.labels(x)
    meaning = {snapshot.theme.tint(colour, FLAT): k for k, colour in enumerate(snapshot.colours)}
    painted = np.full(len(x), -9)
    for fill in shapes(plot, Fill):
        painted[inside(fill.rings, x)] = meaning.get(fill.colour, UNDECIDED)
    # A curve is traced between samples three pixels apart; a straight edge is exact.
    clear = (labels_round(snapshot, x, 3) == labels[:, None]).all(axis=1)
    exact = classifier.cuts(x) is not None and len(classifier.weights) <= regions.MOST_CUTS
    exact |= classifier.has_linear_preferences and not classifier.rule.reject
    assert clear.mean() > 0.5
    assert np.array_equal(painted[clear | exact], labels[clear | exact])
    if (painted == UNDECIDED).any():
        assert Key("undecided", snapshot.theme.muted, hatched=True) in plot.legend

    # A line is drawn wherever the label changes, and nowhere else.
    paths = regions.boundaries(classifier, snapshot.grid)
    changes = np.flatnonzero(np.diff(labels))[:40]
    low, high = x[changes], x[changes + 1]
    for _ in range(14):
        middle = (low + high) / 2
        same = (classifier.labels(middle) == classifier.labels(low))[:, None]
        low, high = np.where(same, middle, low), np.where(same, high, middle)
    if classifier.has_jumps and len(low):  # such regions have spikes thinner than the spacing
        share = (labels_round(snapshot, low, 3) == classifier.labels(low)[:, None]).mean(axis=1)
        low = low[abs(share - 0.5) <= 0.25]
    assert (distances(low, paths, view) < (0.1 if exact else 6)).all()
    for path in paths:
        on = (path[1:] + path[:-1])[::5] / 2
        around = np.hstack([labels_round(snapshot, on, pixels) for pixels in (0.2, 1, 3)])
        assert (np.ptp(around, axis=1) > 0).all()


@pytest.mark.parametrize(("model", "n_classes", "settings"), list(problems()), ids=str)
def test_regions_and_boundaries_agree_with_the_model(model, n_classes, settings):
    check_regions(looking(model, blobs(n_classes, size=12, radius=1.8), settings))


@pytest.mark.parametrize("model", MODELS)
def test_they_agree_for_mixed_settings_steps_and_units(model):
    random = np.random.default_rng(4)
    for seed in range(4):
        x, y = blobs(2 + seed % 3, seed, size=12, radius=2)
        sample = (x + 6) * [1, (1, 1e3)[seed % 2]], y
        settings = mixtures(model, y.max() + 1, random, extreme=False)
        check_regions(looking(model, sample, settings, step=(None, 2)[seed // 2]))


def cells_of(raster):
    """The centre and the colour of each pixel."""
    left, right, bottom, top = raster.extent
    rows, columns = raster.pixels.shape
    x, y = np.meshgrid((np.arange(columns) + 0.5) / columns, (np.arange(rows) + 0.5) / rows)
    centres = np.column_stack([left + x.ravel() * (right - left), top - y.ravel() * (top - bottom)])
    return centres, (raster.pixels.reshape(-1, 1) >> [16, 8, 0]) & 255


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1, 1e7), (1e-7, 0), ((1e4, 1e-3), 5)])
@pytest.mark.parametrize(
    ("model", "n_classes", "settings"),
    [("gaussian", 2, {}), ("gaussian", 3, {"covariance": "per-class"}),
     ("logistic", 3, {"penalty": 0})],
    ids=str,
)  # fmt: skip
def test_heatmap_is_aligned_with_the_boundary(model, n_classes, settings, scale, offset):
    x, y = blobs(n_classes)
    snapshot = looking(model, (x * scale + offset, y), settings, layers={"ellipses": False})
    plot, paper = main_plot(snapshot), channels(snapshot.theme.paper)
    (raster,) = shapes(plot, Raster)
    assert (np.subtract(raster.extent, plot.limits) * [-1, 1, -1, 1] > 0).all()
    centres, colours = cells_of(raster)
    posteriors = snapshot.classifier.posteriors(centres)
    strength = (posteriors.max(axis=0) - 1 / n_classes) / (1 - 1 / n_classes)
    hues = np.array([channels(colour) for colour in snapshot.colours])[posteriors.argmax(axis=0)]
    assert np.abs(colours - (paper + DEEPEST * strength[:, None] * (hues - paper))).max() < 1.01
    second, first = np.sort(snapshot.classifier.posteriors(np.vstack(boundary(plot, snapshot))), 0)[
        -2:
    ]
    assert np.median(first - second) < 1e-3
    iso_lines = [
        (k, path)
        for k, colour in enumerate(snapshot.colours)
        for lines in shapes(plot, Lines, colour=snapshot.theme.deep(colour))
        for path in lines.paths
    ]
    assert iso_lines
    for k, path in iso_lines:
        assert snapshot.classifier.posteriors(path)[k] == pytest.approx(0.9, abs=0.002)


@pytest.mark.parametrize(
    ("model", "shading", "title"),
    [("fisher", "scores", "score |y(x)|"), ("fisher", "posterior", None),
     ("gaussian", "densities", "density"), ("gaussian", "posterior-1", "p(B | x)")],
)  # fmt: skip
def test_a_map_is_labelled_as_what_it_is(model, shading, title):
    plot = main_plot(looking(model, blobs(), {}, shading=shading))
    assert [key.title for key in plot.legend if isinstance(key, Ramp)] == [title] * bool(title)
    assert len(shapes(plot, Raster)) == bool(title)


def test_a_line_stays_exact_at_any_zoom():
    snapshot = looking("least-squares", blobs(), {})
    w0, w1, w2 = snapshot.classifier.weights[0]
    for half in (1e-9, 1, 1e12):
        x1 = -w0 / w1
        zoomed = viewed(snapshot, limits=(x1 - half, x1 + half, -half, half))
        (ends,) = boundary(main_plot(zoomed), zoomed)
        assert np.abs(w0 + ends @ [w1, w2]).max() < 0.01 * zoomed.viewport.pixel[0]
