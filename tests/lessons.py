"""Scenes for the tests of every layer: some with beats, and the first release's lessons."""

import json
from functools import cache

import numpy as np

from linviz.files.scenes import parse_deck, read_deck
from tests.files.helpers import SAMPLES

RELEASED = {path.stem[3:]: path for path in sorted((SAMPLES / "released-lessons").iterdir())}
POINTS = [[0, 0, 0], [2, 2, 0], [1, 2, 0], [3, 0, 1], [5, 2, 1], [4, 0, 1]]
CLASSES = [{"name": "A", "style": 0}, {"name": "B", "style": 1}]
THREE_BEATS = [
    {
        "say": r"Project on the line between the means: $J = \val{J}$.",
        "set": {"direction": "means"},
        "notes": "Ask who can do better.",
    },
    {
        "say": r"$$\link{w}{\mathbf{w}} \propto \link{S_W}{\mathbf{S}_W^{-1}}"
        r"(\mathbf{m}_1-\mathbf{m}_2) \propto \val{w}$$",
        "set": {"direction": "fisher"},
    },
    {"say": r"Logistic regression finds $\val{w}$.", "model": "logistic", "view": {"step": 1}},
]

_W, _T, _GAP = r"\mathbf{w}", r"^\mathrm{T}", r"(\mathbf{m}_1 - \mathbf{m}_2)"
_SB, _SW = r"\mathbf{S}_\mathrm{B}", r"\mathbf{S}_\mathrm{W}"
DERIVATION = [
    "Far-apart means, little spread:\n"
    rf"$$J({_W}) = \frac{{{_W}{_T}{_SB}{_W}}}{{{_W}{_T}{_SW}{_W}}} = \val{{J}} \tag{{4.26}}$$",
    "Set its gradient to zero:\n"
    rf"\[ ({_W}{_T}{_SB}{_W})\,{_SW}{_W} = ({_W}{_T}{_SW}{_W})\,{_SB}{_W} \] (4.29)",
    "The brackets are numbers, and so is this:\n"
    rf"$${_SB}{_W} = {_GAP}\underbrace{{{_GAP}{_T}{_W}}}_{{\val{{projected_gap}}}}$$",
    "Only the direction matters, so drop them:\n\\begin{align}\n"
    rf"\link{{w}}{{{_W}}} &\propto \link{{S_W}}{{{_SW}^{{-1}}}}\link{{gap}}{{{_GAP}}} \tag{{4.30}}"
    "\\\\\n"
    r"&= \val{S_W}^{-1}\val{gap} \propto \val{w}"
    "\n\\end{align}",
]


def stored_scene(beats=THREE_BEATS, model="fisher", **more):
    beats = [{"say": beat} if isinstance(beat, str) else beat for beat in beats]
    scene = {"classes": CLASSES, "panes": [{"model": model}], "points": POINTS, "beats": beats}
    return {"title": "Fisher's direction", "view": {"limits": [-2, 7, -3, 5]}, **scene, **more}


def deck_text(*scenes, version=2):
    return json.dumps({"format": "linviz-scenes", "version": version, "scenes": scenes}).encode()


def lesson(*arguments, **more):
    return parse_deck(deck_text(stored_scene(*arguments, **more))).slides[0]


@cache
def released(name):
    """A scene without beats, which stays as it is when the built-in lessons change."""
    return read_deck(RELEASED[name]).slides[0]


def fisher_by_numpy(scene, direction="fisher"):
    first, second = (scene.points[scene.labels == k] for k in (0, 1))
    gap = first.mean(axis=0) - second.mean(axis=0)
    within = sum(len(x) * np.cov(x.T, bias=True) for x in (first, second))
    w = np.linalg.inv(within) @ gap if direction == "fisher" else gap
    w = w / np.linalg.norm(w)
    criterion = (w @ gap) ** 2 / (w @ within @ w)
    return {"J": criterion, "S_W": within, "gap": gap, "w": w, "projected_gap": w @ gap}


def assert_reads(written, value):
    """Each entry is the value, rounded to the digits that it shows."""
    entries = [entry.replace("−", "-") for row in written.rows for entry in row]
    assert len(entries) == np.size(value)
    for entry, exact in zip(entries, np.ravel(value), strict=True):
        decimals = len(entry.partition(".")[2])
        assert abs(float(entry) - exact) <= 0.5001 * 10.0**-decimals, (entry, exact)
        assert decimals or abs(exact) >= 100 or np.isclose(float(entry), exact), (entry, exact)
