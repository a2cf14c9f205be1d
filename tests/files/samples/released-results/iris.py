"""A classifier exported from linviz: logistic.

Import predict(), or run this file with a point's two coordinates as its arguments.
"""

import sys

import numpy as np

AXES = ['petal length (cm)', 'petal width (cm)']
CLASSES = ['setosa', 'versicolor', 'virginica']
# Columns: 1, x1, x2
W = np.array([
    [11.127676372269535, -2.7486631939859913, -1.1688980089512933],
    [3.227173348112274, 0.08356648018849497, -0.9080340788473263],
    [-14.354849720381813, 2.665096713797497, 2.0769320877986197],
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
    a = scores(X)
    p = np.exp(a - a.max(axis=1, keepdims=True))
    return p / p.sum(axis=1, keepdims=True)


def predict(X):
    """The class of each point, or None if undecided."""
    chosen = scores(X).argmax(axis=1)
    return [CLASSES[k] for k in chosen]


if __name__ == "__main__":
    points = np.array(sys.argv[1:] or [0, 0], dtype=float).reshape(-1, 2)
    for point, label in zip(points.tolist(), predict(points)):
        print(point, label)
