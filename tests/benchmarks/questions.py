"""What it costs to have an answer to one of the room's questions on show."""

from collections import defaultdict
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from linviz.scene import studies
from tests.benchmarks.waits import CONTROL, longest_wait
from tests.benchmarks.window import Bench, run_until, scene_of

TWO = scene_of(200, 2, kind="overlapping")
THREE = scene_of(200, 3)
TRUTH = {"layers": {"truth": True}}
CASES = {  # the scene and its view, and the scene whose plain drag it is held against
    "Turning the posterior, 2 classes": (TWO, {"surfaces": ("posterior",)}, TWO),
    "Turning the posterior, 3 classes": (THREE, {"surfaces": ("posterior",)}, THREE),
    "Turning the densities, 3 classes": (
        scene_of(200, 3, ["gaussian"]), {"surfaces": ("density",)}, THREE,
    ),
    "Drag with the truth, 2 classes": (TWO, TRUTH, TWO),
    "Drag with the truth, 3 classes": (THREE, TRUTH, THREE),
    "Drag with the threshold and ROC curve": (TWO, {"enlarged": "roc"}, TWO),
    "Drag under `svm`, 2 classes": (scene_of(200, 2, ["svm"], "overlapping"), {}, TWO),
    "Drag under `neighbours`, 2 classes": (
        scene_of(200, 2, ["neighbours"], "overlapping"), {}, TWO,
    ),
}  # fmt: skip


def measure(rounds, moves, cases=CASES):
    """By case, and by plain scene."""
    times = defaultdict(list)
    for _ in range(rounds):
        for scene in {plain for _, _, plain in cases.values()}:
            with Bench(scene) as bench:
                times[scene] += bench.drag(moves)[0]
        for name, (scene, view, _) in cases.items():
            with Bench(scene, **view) as bench:
                times[name] += bench.turn(moves) if "surfaces" in view else bench.drag(moves)[0]
    return times


def filling_in():
    """The longest wait while each study is made, and how long it takes."""
    scene = scene_of(200, 2, ["logistic", "gaussian"], "overlapping")
    for name, command, study in (
        ("Many samples", "samples", studies.many_samples),
        ("The learning curve", "learning-curve", studies.learning_curve),
    ):
        with Bench(scene) as bench:
            wanted = [study(scene, pane) for pane in (0, 1)]
            yield f"{name}, two models", longest_wait(partial(_fill_in, bench, command, wanted))


def _fill_in(bench, command, wanted):
    bench.you.window.commands[command].trigger()
    run_until(lambda: all(len(studies.STUDIES.so_far(study)) == study.count for study in wanted))


def point_table():
    with Bench(scene_of(200_000, 5, ["gaussian"])) as bench:
        you, handle = bench.you, bench.you.window.windowHandle()

        def keys(*pressed):
            for key in pressed:
                QTest.keyClick(handle, key)

        yield (
            "Open the table of points",
            longest_wait(you.window.commands["table-of-points"].trigger),
        )
        you.click_cell(0, 1)
        yield "Go to its last row", longest_wait(lambda: keys(Qt.Key.Key_End))
        typed = Qt.Key.Key_Return, Qt.Key.Key_7, Qt.Key.Key_Return
        yield "Edit a cell", longest_wait(lambda: keys(*typed))
        assert you.scene.points[-1, 0] == 7
        yield (
            "Select every row",
            longest_wait(lambda: QTest.keyClick(handle, Qt.Key.Key_A, CONTROL)),
        )
        assert len(you.session.editor.selected) == 200_000
