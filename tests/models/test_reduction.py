"""Fisher's axes and PCA's for many measurements, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from linviz.models.reduction import METHODS, fisher, pca, scatters

TABLES = {"iris": load_iris(return_X_y=True), "wine": load_wine(return_X_y=True)}


def assert_same_axes(ours, theirs):
    assert_allclose(ours, theirs * np.sign((ours * theirs).sum(axis=0)), atol=1e-6)


@pytest.mark.parametrize("name", TABLES)
def test_fishers_axes(name):
    x, y = TABLES[name]
    ours, theirs = fisher(x, y), LinearDiscriminantAnalysis(solver="eigen").fit(x, y)
    assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    assert_same_axes(ours(x), theirs.transform(x - x.mean(axis=0)))
    assert_allclose(scatters(ours(x), y)[0] / len(x), np.eye(2), atol=1e-9)


@pytest.mark.parametrize("name", TABLES)
def test_principal_components(name):
    x, y = TABLES[name]
    ours, theirs = pca(x, y), PCA(2, svd_solver="full").fit(x)
    assert_allclose(ours.shares, theirs.explained_variance_ratio_)
    assert_same_axes(ours(x), theirs.transform(x))


def test_with_two_classes_the_second_axis_is_the_principal_one_of_what_is_left():
    x, y = (part[50:] for part in TABLES["iris"])
    first, second = fisher(x, y)(x).T
    centred = x - x.mean(axis=0)
    left = centred - np.outer(first, first @ centred) / (first @ first)
    assert abs(np.corrcoef(second, PCA(1).fit_transform(left)[:, 0])[0, 1]) == pytest.approx(1)
    assert fisher(x, y).shares.tolist() == [1, 0]


@pytest.mark.parametrize("start", [0, 50])
def test_no_moved_point_mirrors_fishers_first_axis(start):
    x, y = (part[start:] for part in TABLES["iris"])
    random = np.random.default_rng(0)
    for row in range(0, len(x), 5):
        moved = x.copy()
        moved[row] += 20 * random.normal(size=4)
        assert fisher(moved, y)(moved)[y == y[0], 0].mean() < 0


def test_fishers_axes_ignore_units_and_constant_columns():
    x, y = TABLES["iris"]
    other = np.column_stack([x * [1e-9, 1, 1e12, 3] + [0, 1e6, 0, 0], np.full(len(x), 0.1)])
    assert_same_axes(fisher(other, y)(other), fisher(x, y)(x))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "x",
    [np.ones((4, 3)), np.outer(np.arange(4), [1, 2, 3]), np.eye(4, 9), np.eye(4, 3) * 1e-200],
    ids=["constant", "on a line", "wide", "tiny"],
)
def test_awkward_tables_give_finite_axes(method, x):
    found = METHODS[method](x.astype(float), np.array([0, 0, 1, 1]))
    assert np.isfinite(found(x)).all() and 0 <= found.shares.sum() <= 1 + 1e-12
