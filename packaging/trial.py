"""Uses the built program from inside, as it may lack a module or a file that only use would find.

make.py starts it on a lesson, in a folder that has book.xls, and reads what it writes to REPORT.
"""

import os
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

import linviz
from linviz.cli import main
from linviz.files.tables import read_table
from linviz.models import MODELS
from linviz.scene import edits
from linviz.scene.arrays import scene_from_arrays
from linviz.ui.application import application
from linviz.ui.state.storage import data_folder
from linviz.ui.window import Window

REPORT = Path("report.txt")
EXPORTS = {
    "slide.png": "render lesson:fisher --explanation",
    "slide.svg": "render lesson:softmax",
    "slide.pdf": "render lesson:fisher",
    "run.gif": "render book.xls --model perceptron --size 320x200",
    "notes.html": "export handout lesson:fisher",
    "notes.pdf": "export handout lesson:fisher",
    "korean.html": "export handout lesson:masking --language ko",
    "weights.npz": "fit book.xls",
    "predict.py": "export script book.xls",
    "homework": "export homework --count 1",
}


def begin() -> None:
    application()
    QTimer.singleShot(0, _run)


def _run() -> None:
    with REPORT.open("w", encoding="utf-8", buffering=1) as report:
        try:
            (window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, Window))
            for done in _steps(window):
                print(done, file=report)
            log = data_folder() / "errors.log"
            assert not log.exists(), log.read_text(encoding="utf-8")
        except Exception:
            traceback.print_exc(file=report)
            os._exit(1)  # closing the window might ask a question
    window.session.editor.deck.mark_saved(Path("unsaved.linviz"))
    window.close()


def _steps(window: Window) -> Iterator[str]:
    session, editor = window.session, window.session.editor
    assert editor.deck.path and editor.slide.beats
    window.commands["present"].trigger()
    assert session.showing.presenting
    for beat in range(1, len(editor.slide.beats) + 1):
        if beat > 1:
            window.commands["next"].trigger()
        _wait(partial(_is_on_the_board, window, beat))
        faults = [line.faults for line in window.centre.lines.worked.lines]
        assert not any(faults), faults
    session.showing.stop()
    yield f"Presented the {beat} beats of a lesson, on Qt's {QApplication.platformName()} platform."

    window.documents.open(Path("book.xls"))
    assert len(editor.scene.points) == 2
    rows = "".join(f"{n},{n % 3},{('café crème', 'thé glacé')[n % 2]}\n" for n in range(20))
    Path("old.csv").write_bytes(f"durée,été,goût\n{rows}".encode("cp1252"))
    assert read_table(Path("old.csv")).code_page
    yield "Read a workbook, and a table in a legacy code page."

    y = np.arange(20_000) % 2
    x = np.random.default_rng(0).normal(size=(len(y), 2)) + y[:, None]
    slow = edits.choose_model(scene_from_arrays(x, y)[0], 0, "logistic")
    editor.edit(lambda _: edits.change_settings(slow, 0, {"solver": "gradient", "rate": 1e-6}))
    assert session.fitter.jobs
    _wait(lambda: session.fitter.is_current)
    yield f"Fitted {len(y):,} points in {session.figure.steps} steps, while the window went on."

    for model in MODELS:
        counts = np.abs(x[:40]).round()  # which every model accepts
        assert len(linviz.fit(model, counts, y[:40]).predict(counts)) == 40
    yield f"Fitted all {len(MODELS)} models."

    for name, command in EXPORTS.items():
        assert main([*command.split(), "-o", name]) == 0 and Path(name).exists(), command
    yield f"Exported {', '.join(EXPORTS)}."


def _is_on_the_board(window: Window, beat: int) -> bool:
    board = window.centre.lines
    return board.worked.slide.number == beat and not board.is_stale


def _wait(is_done: Callable[[], bool], seconds: float = 120) -> None:
    loop, deadline = QEventLoop(), time.monotonic() + seconds
    while True:
        QTimer.singleShot(50, loop.quit)
        loop.exec()
        if is_done():
            return
        assert time.monotonic() < deadline, "The window did not catch up."
