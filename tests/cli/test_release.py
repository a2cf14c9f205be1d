"""The first release's commands give what they gave then. A result may only gain keys."""

import json
import runpy
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import linviz as api
from linviz.resources import RESOURCES
from tests.files.helpers import SAMPLES

THEN = SAMPLES / "released-results"
LINES = (THEN / "commands.txt").read_text(encoding="utf-8").splitlines()
COMMANDS = [words[1:] for line in LINES if (words := shlex.split(line, comments=True))]
PICTURES = {"slide.png": (960, 540), "update.gif": (480, 300)}
QUERIES = np.random.default_rng(0).uniform(0, 7, (50, 2))


def located(word):
    folders = {"resources": RESOURCES.parent, "released-lessons": SAMPLES}
    return folders[top] / word if (top := word.split("/")[0]) in folders else word


def assert_holds(now, then):
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (pytest.approx(then, rel=1e-6, abs=1e-9) if type(then) is float else then)


def contents(path):
    if path.is_dir():
        return {part.name: contents(part) for part in path.iterdir() if part.suffix != ".pdf"}
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            saved = {key: array.tolist() for key, array in arrays.items()}
        return saved | {"settings": json.loads(saved["settings"])}
    if path.suffix == ".py":
        script = runpy.run_path(str(path))
        return [script["predict"](QUERIES), script["predict_proba"](QUERIES).tolist()]
    return json.loads(path.read_bytes()) if path.suffix == ".json" else path.read_text("utf-8")


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[-1])
def test_a_command_gives_the_same_result(linviz, command):
    shutil.copy(THEN / "two.csv", "two.csv")
    linviz("", *map(located, command))
    out = command[-1]
    if out in PICTURES:
        with Image.open(out) as picture:
            assert picture.size == PICTURES[out]
    else:
        assert_holds(contents(Path(out)), contents(THEN / out))
    for table in Path(out).glob("*/*.csv"):
        assert table.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


def test_the_python_examples_give_the_same_results():
    points, labels = [[2, 1], [0, 3], [-1, -1], [1, -2], [1, 0]], ["A", "A", "B", "B", "B"]
    result = api.fit("perceptron", points, labels, rate=1)
    assert (result.status, result.steps, result.weights.tolist()) == ("ok", 3, [[-1, 0, 3]])
    assert result.predict([[0, 1]]).tolist() == ["A"]

    rows = np.loadtxt(THEN / "two.csv", dtype=str, delimiter=",", skiprows=1, encoding="utf-8-sig")
    settings = {"priors": [1, 3], "loss": [[0, 5], [1, 0]]}
    result = api.fit("gaussian", rows[:, :2].astype(float), rows[:, 2], **settings)
    assert_holds(result.weights.tolist(), contents(THEN / "loss.json")["weights"])
