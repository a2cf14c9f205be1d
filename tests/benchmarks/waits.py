"""The longest that an event would have waited, while the window did something slow."""

import tempfile
import time
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from shiboken6 import delete

from linviz.files.scenes import deck_bytes
from linviz.files.tables import points_csv
from linviz.scene.slide import Slide
from linviz.ui.dialogs import asking
from tests.benchmarks.window import Bench, rest, run_until, scene_of
from tests.ui.lecturer import LEFT, PLAIN, SHIFT, running_jobs

CONTROL = Qt.KeyboardModifier.ControlModifier
OPTIONS = {"width": 1600, "height": 1000}
SLOW_FITS = {  # a click needs room for one more point
    "perceptron, 2,000 points": (2000, "perceptron", {}),
    "logistic, 200,000 points": (199_999, "logistic", {}),
    "gradient descent, 200,000 points": (199_999, "logistic", {"solver": "gradient"}),
    "probit one-vs-one, 10,000 stochastic steps, 200 points": (
        200, "probit", {"multiclass": "one-vs-one", "solver": "stochastic", "max_steps": 10_000},
    ),
}  # fmt: skip


def longest_wait(act):
    """Milliseconds of the longest gap between turns of the event loop, and seconds in all."""
    ticks = [time.perf_counter()]
    pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: ticks.append(time.perf_counter()))
    pulse.start()
    act()
    while True:
        run_until(lambda: not running_jobs())
        ended = time.perf_counter()
        rest(0.3)  # for the panels, which follow
        if not running_jobs():
            delete(pulse)
            return 1000 * np.diff(ticks).max(), ended - ticks[0]


def edits_of(bench):
    """What to time, in order."""
    you, handle = bench.you, bench.you.window.windowHandle()
    where = you.canvas.viewport().mapTo(you.window, you.canvas.rect().center())

    def drag():
        point = QPoint(*you.pixel(you.scene.points[0]).round().astype(int).tolist())
        start = you.canvas.viewport().mapTo(you.window, point)
        QTest.mousePress(handle, LEFT, PLAIN, start)
        for move in range(5, 65):
            QTest.mouseMove(handle, start + QPoint(move, move))
            rest(0.016)
        QTest.mouseRelease(handle, LEFT, PLAIN, start + QPoint(64, 64))

    return {
        "click": lambda: QTest.mouseClick(handle, LEFT, SHIFT, where),
        "undo": lambda: QTest.keyClick(handle, Qt.Key.Key_Z, CONTROL),
        "drag": drag,
    }


def slow_fits():
    for name, (points, model, settings) in SLOW_FITS.items():
        with Bench(scene_of(points, 16, [model], **settings)) as bench:
            yield name, {edit: longest_wait(act) for edit, act in edits_of(bench).items()}


def large_files():
    scene = scene_of(200_000, 16, ["gaussian"])
    with tempfile.TemporaryDirectory() as name, Bench(scene) as bench:
        you, folder = bench.you, Path(name)
        (folder / "in.linviz").write_bytes(deck_bytes([Slide.showing(scene)]))
        table = points_csv(scene.points, scene.labels, scene.class_names, scene.axes)
        (folder / "in.csv").write_bytes(table)
        with pytest.MonkeyPatch.context() as patch:  # Qt's file dialog is not what is timed
            patch.setattr("linviz.ui.commands.exports.ask_options", lambda *_: OPTIONS)
            for work, command, file in (
                ("Export a PDF", "export-figure", "out.pdf"),
                ("Export an SVG", "export-figure", "out.svg"),
                ("Export the points", "export-points", "out.csv"),
                ("Save", "save", "out.linviz"),
            ):
                patch.setattr(asking, "file_to_save", lambda *_, file=file: folder / file)
                yield work, longest_wait(you.window.commands[command].trigger)
                assert (folder / file).exists()
        for work, file in (("Open a deck", "in.linviz"), ("Open a table", "in.csv")):
            yield work, longest_wait(lambda file=file: you.window.documents.open(folder / file))
