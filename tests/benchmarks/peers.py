"""What a lecturer would otherwise use: move a point, refit, and redraw a 1280×900 figure."""

import time
import warnings

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from mlxtend.plotting import plot_decision_regions
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression


def scikit_learn(model, x, y, axes):
    """With its defaults, which draw flat regions: its heatmap is slower."""
    DecisionBoundaryDisplay.from_estimator(model, x, response_method="predict", ax=axes, alpha=0.4)
    axes.scatter(*x.T, c=y)


def mlxtend(model, x, y, axes):
    plot_decision_regions(x, y, model, ax=axes)


def tuned_times(scene, count):
    """As an expert would write it: a warm start, lasting artists, no contours, and blitting."""
    figure = Figure(figsize=(12.8, 9), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
    x, y = scene.points.copy(), scene.labels
    (left, bottom), (right, top) = x.min(axis=0), x.max(axis=0)
    across, up = np.meshgrid(np.linspace(left, right, 100), np.linspace(bottom, top, 71))
    grid, rows = np.column_stack([across.ravel(), up.ravel()]), [y == k for k in np.unique(y)]
    colours = to_rgba_array([f"C{k}" for k in range(len(rows))])
    image = axes.imshow(
        np.zeros((71, 100, 4), np.uint8), extent=(left, right, bottom, top), origin="lower",
        aspect="auto", interpolation="nearest", animated=True,
    )  # fmt: skip
    size = 6 if len(x) <= 1000 else 2
    lines = [axes.plot(*x[own].T, "o", ms=size, mew=0, animated=True)[0] for own in rows]
    canvas.draw()
    background = canvas.copy_from_bbox(axes.bbox)
    model, times = LogisticRegression(warm_start=True), []
    for _ in range(count + 1):
        began = time.perf_counter()
        x[0] += 0.05
        posteriors = model.fit(x, y).predict_proba(grid)
        pixels = colours[posteriors.argmax(axis=1)]
        pixels[:, 3] = 0.5 * posteriors.max(axis=1)
        image.set_data((255 * pixels).astype(np.uint8).reshape(71, 100, 4))
        lines[y[0]].set_data(*x[rows[y[0]]].T)
        canvas.restore_region(background)
        for artist in (image, *lines):
            axes.draw_artist(artist)
        canvas.blit(axes.bbox)
        times.append(1000 * (time.perf_counter() - began))
    return times[1:]


def redraw_times(draw, scene, count):
    figure = Figure(figsize=(12.8, 9), dpi=100)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot()
    x, y, times = scene.points.copy(), scene.labels, []
    for _ in range(count + 1):
        began = time.perf_counter()
        x[0] += 0.05
        axes.clear()
        with warnings.catch_warnings(action="ignore"):
            draw(LogisticRegression().fit(x, y), x, y, axes)
        canvas.draw()
        times.append(1000 * (time.perf_counter() - began))
    return times[1:]
