"""Ties checks of algebra to the formulas of the lessons, and makes their random data.

A check quotes the board in the short form that `plain` gives: `w^T(x_A - x_B) = 0`.
"""

import re
from functools import cache

import numpy as np

from linviz.files.lessons import load_lesson

SEEDS = range(3)
D = 4
SIGNS = {
    "alpha": "α", "gamma": "γ", "eta": "η", "theta": "θ", "kappa": "κ", "lambda": "λ", "mu": "μ",
    "pi": "π", "sigma": "σ", "tau": "τ", "phi": "φ", "Delta": "Δ", "Sigma": "Σ", "Phi": "Φ",
    "sum": "∑", "prod": "∏", "int": "∫", "nabla": "∇", "partial": "∂", "infty": "∞", "ell": "ℓ",
    "le": "≤", "ge": "≥", "approx": "≈", "propto": "∝", "in": "∈", "iff": "⇔", "to": "→",
    "mid": "|", "|": "‖", "perp": "⊥", "dagger": "†", "cdot": "·", "tfrac": "frac",
    "quad": "", "left": "", "right": "", ",": "", ";": "",
}  # fmt: skip
_WRAPPER = re.compile(r"\\(?:link\{\w+\}|math(?:bf|rm|cal|bb)|boldsymbol|text)\{")


def plain(latex):
    """Without links, fonts, tags, spaces and backslashes, and with # for each value."""
    text = re.sub(r"\\val(\[\d\])?\{\w+\}", "#", latex)
    text = re.sub(r"\\tag\{.*?\}|\{\}|&|\$|\\\\", "", text)
    text = re.sub(r"\\([a-zA-Z]+|[|,;])", lambda m: SIGNS.get(m[1], m[0]), text)
    while found := _WRAPPER.search(text):
        end, depth = found.end(), 1
        while depth:
            depth += {"{": 1, "}": -1}.get(text[end], 0)
            end += 1
        text = text[: found.start()] + text[found.end() : end - 1] + text[end:]
    text = re.sub(r"[\s\\]", "", text).replace("frac{1}{2}", "½")
    return re.sub(r"tilde\{(.)\}", r"~\1", text)


@cache
def wording(lesson):
    beats = load_lesson(lesson).beats
    return "\n".join(plain(text) for beat in beats for text in (beat.say, beat.notes))


def assert_quoted(lesson, quote):
    assert plain(quote) in wording(lesson), f"{lesson} no longer says: {quote}"


def checks(lesson, *quotes):
    """The test fails unless the lesson has each quote, and runs on each seed. These stack."""

    def decorate(check):
        body = getattr(check, "body", check)

        def test():
            for name, quote in test.quotes:
                assert_quoted(name, quote)
            for seed in SEEDS:
                body(np.random.default_rng(seed))

        test.body = body
        test.quotes = [(lesson, quote) for quote in quotes] + getattr(check, "quotes", [])
        return test

    return decorate


def same(first, *others, within=1e-6):
    for other in others:
        assert np.shape(other) in (np.shape(first), ())
        np.testing.assert_allclose(first, other, rtol=within, atol=within, equal_nan=False)


def along(u, v):
    same(unit(u), unit(v))


def unit(v):
    return v / np.linalg.norm(v)


def slope(f, at, step=1e-5):
    """Central differences by each entry of `at`, whose axes come first."""
    at = np.asarray(at, float)
    nudges = step * np.eye(at.size).reshape(at.size, *at.shape)
    found = np.array([(f(at + nudge) - f(at - nudge)) / (2 * step) for nudge in nudges])
    return found.reshape(at.shape + found.shape[1:])


def covariance(rng):
    root = rng.normal(size=(D, D))
    return root @ root.T / D + np.eye(D) / 2


def classes(rng, sizes=(23, 14)):
    """Tilted clouds of unequal size that overlap, away from the origin: an array for each."""
    shape = np.linalg.cholesky(covariance(rng))
    return [rng.normal(size=(n, D)) @ shape.T + rng.normal(0.5, 0.4, D) for n in sizes]


def design(groups):
    """The points as rows after a dummy 1, and their one-hot targets."""
    X, sizes = np.vstack(groups), [len(group) for group in groups]
    return np.c_[np.ones(len(X)), X], np.repeat(np.eye(len(groups)), sizes, axis=0)


def scatter(rows):
    return sum(np.outer(row, row) for row in rows - rows.mean(axis=0))
