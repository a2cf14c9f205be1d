"""Two lectures from end to end, at 1280×720, with mouse and keys alone."""

import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from linviz.files.scenes import deck_bytes
from tests.ui.lecturer import DISCARD, SHIFT
from tests.ui.test_stepping import by_hand


def accuracies(you):
    panes = range(len(you.scene.panes))
    return [you.session.figure.snapshot(pane).tally.accuracy for pane in panes]


def angle(weights, other):
    (a, b), (c, d) = np.ravel(weights)[1:], np.ravel(other)[1:]
    return abs(np.degrees(np.arctan2(a * d - b * c, a * c + b * d)))


def prepare(you):
    def begin(title, new=True):
        you.press("Ctrl+D" * new)
        you.tab("Scenes")
        you.type("scene-title", title)
        you.tab("Model")

    you.press("Ctrl+N")
    begin("Draw a line", new=False)
    you.click("model-manual")

    begin("Outliers")
    you.menu("dataset-overlapping")
    you.click("model-least-squares")
    you.click("model-logistic", keys=SHIFT)
    you.press("- - - -")

    begin("Guess the direction")
    you.click("remove-pane")
    you.menu("dataset-elongated")
    you.click("model-fisher")
    you.press("H")

    begin("The perceptron")
    you.menu("clear")
    you.click("model-perceptron")
    you.press("H F N 1")
    you.tap((2, 1), (0, 3))
    you.press("2")
    you.tap((-1, -1), (1, -2), (1, 0))

    begin("XOR")
    you.menu("dataset-xor")
    you.press("N")
    you.answering(lambda: you.press("Ctrl+S"), Path("lecture.linviz").absolute())


def first_lecture(you):
    you.press("[ [ [ [ F5 1")
    assert not len(you.scene.points)
    you.tap((-2, 1), (-3, 0), (-2, -1))
    you.press("2")
    you.tap((2, 2), (3, 0), (2, -2))
    line = you.weights
    tip = next(h.where[0] for h in you.canvas.plots[0].handles if "w" in h.hint.split())
    you.drag(tip, (-2.5, 0.5))
    assert you.weights != line and accuracies(you) == [1]
    you.press("3")
    you.tap((0, 3), (0.5, 3.5))
    assert you.scene.n_present == 3

    you.press("PgDown")
    before = [outcome.classifier().weights for outcome in you.session.figure.outcomes]
    safe = you.scene.points[you.scene.labels == 1]
    you.drag(safe[safe[:, 0].argmax()], (8, 1))
    after = [outcome.classifier().weights for outcome in you.session.figure.outcomes]
    # Being too correct pulls least squares about, and leaves logistic regression alone.
    squares, logistic = (
        np.abs(new / old - 1)[0, 1] for old, new in zip(before, after, strict=True)
    )
    assert squares > 3 * logistic

    you.press("PgDown")
    assert "Where will the boundary go" in you.sentence
    you.drag(you.canvas.plots[0].handles[0].where[0], (2, -2))
    guess = you.scene.settings(0)["angle"]
    assert 120 < guess < 150 and you.session.editor.view.concealed
    you.press("PgDown")
    assert any(getattr(shape, "text", "") == "guessed axis" for shape in you.canvas.plots[0].shapes)
    x, y = you.scene.points, you.scene.labels
    within = sum(np.cov(x[y == k].T) for k in (0, 1))
    direction = np.linalg.solve(within, x[y == 0].mean(axis=0) - x[y == 1].mean(axis=0))
    assert angle(you.weights, [0, *direction]) < 1e-6

    you.press("PgDown")
    run = by_hand(you.scene.points, you.scene.labels)
    for key, step in (("PgDown", 1), ("PgDown", 2), ("PgUp", 1), ("PgDown", 2)):
        you.press(key)
        assert you.weights == [run[step]]
    you.window.session.playback.pause()
    assert "(0, 1, 3) = (1, 2, 1) + (−1, −1, 2)" in you.reads("arithmetic")
    you.drag((2, 1), (3, 1))
    assert you.weights == [by_hand(you.scene.points, you.scene.labels)[2]]

    you.press("]")
    assert "never converge" in you.sentence
    you.press("Esc")
    you.keep("In every scene")
    you.press("Ctrl+S")


def second_lecture(you):
    you.press("Ctrl+Home ] Q")
    you.click("remove-pane")
    you.click("model-gaussian")
    you.press("F")
    you.tap((0, 0))

    def posterior():
        return you.snapshot.classifier.posteriors(you.snapshot.probe)[0, 0]

    odds = posterior() / (1 - posterior())
    you.type("setting-priors-1", "0.75")
    assert posterior() / (1 - posterior()) == pytest.approx(3 * odds)
    assert f"{posterior():.3f}" in you.reads("probe")
    you.pick("setting-covariance", "per class")
    assert len(you.weights[0]) == 6
    for model in ("naive-bayes", "exponential-family", "gaussian"):
        you.click(f"model-{model}")
        assert accuracies(you)[0] > 0.6
    you.click("model-logistic", keys=SHIFT)
    assert len(you.canvas.figure_layout.areas) == 2

    you.press("] ] ]")
    you.pick("setting-features", "with x₁x₂")
    assert accuracies(you) == [1]
    you.answering(lambda: you.menu("export-gif"), {"width": 200, "height": 150}, Path.cwd() / "run")

    you.click("model-logistic")
    you.menu("bundled-penguins")
    assert accuracies(you)[0] > 0.95
    you.answering(lambda: you.press("Ctrl+E"), {"explanation": True}, Path.cwd() / "slide")
    you.answering(lambda: you.menu("export-weights"), Path.cwd() / "weights")
    you.answering(lambda: you.menu("export-weights"), Path.cwd() / "predict.py")
    you.answering(lambda: you.menu("export-homework"), {"count": 2}, Path.cwd())


def test_two_lectures(launch):
    you = launch()
    prepare(you)
    first_lecture(you)
    left = deck_bytes(you.session.editor.deck.slides)
    assert you.window.close()

    you = launch()
    you.answering(lambda: you.press("Ctrl+O"), Path("lecture.linviz").absolute())
    assert (
        deck_bytes(you.session.editor.deck.slides) == left
        and you.session.editor.slide.title == "The perceptron"
    )
    second_lecture(you)

    with Image.open("slide.png") as slide, Image.open("run.gif") as animation:
        assert slide.size == (1600, 1000) and animation.n_frames > 1
    x, record = you.scene.points, json.loads(Path("weights.json").read_text(encoding="utf-8"))
    chosen = (np.c_[np.ones(len(x)), x] @ np.transpose(record["weights"])).argmax(axis=1)
    assert_allclose((chosen == you.scene.labels).mean(), accuracies(you))
    assert list(runpy.run_path("predict.py")["predict"](x)) == [
        record["classes"][k] for k in chosen
    ]

    exercise = np.genfromtxt(
        "homework/exercises/exercise-01.csv", str, delimiter=",", skip_header=1, encoding="utf-8"
    )
    key = Path("homework/keys/key-01.csv").read_text(encoding="utf-8-sig").splitlines()
    answer = by_hand(exercise[:, :2].astype(float), exercise[:, 2] != '"1"')[-1]
    assert [float(cell) for cell in key[-1].split(",")[-3:]] == answer
    you.answering(you.window.close, DISCARD)
