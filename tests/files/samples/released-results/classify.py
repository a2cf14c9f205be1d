"""A classifier exported from linviz: probit.

Import predict(), or run this file with a point's two coordinates as its arguments.
"""

import math
import sys

import numpy as np

AXES = ['petal length (cm)', 'petal width (cm)']
CLASSES = ['setosa', 'virginica']
# Columns: 1, x1, x2
W = np.array([
    [4.8906119078021595, -1.270727921781105, -0.5787319995191961],
])


def features(X):
    """(N, 2) points -> the design matrix, with a row of features for each."""
    x1, x2 = np.asarray(X, dtype=float).reshape(-1, 2).T
    return np.column_stack([np.ones_like(x1), x1, x2])


def scores(X):
    """A column for each row of W."""
    return features(X) @ W.T


def predict_proba(X):
    """A column of posteriors for each class."""
    a = scores(X)[:, 0]
    normal_cdf = np.vectorize(lambda z: math.erfc(-z / math.sqrt(2)) / 2, otypes=[float])
    return normal_cdf(np.column_stack([a, -a]))


def predict(X):
    """The class of each point, or None if undecided."""
    chosen = np.where(scores(X)[:, 0] >= 0, 0, 1)
    return [CLASSES[k] for k in chosen]


if __name__ == "__main__":
    points = np.array(sys.argv[1:] or [0, 0], dtype=float).reshape(-1, 2)
    for point, label in zip(points.tolist(), predict(points)):
        print(point, label)
