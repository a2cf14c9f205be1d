"""Draws every picture in the manual: python docs/pictures/make.py"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from linviz.files.bundled import open_bundled
from linviz.files.lessons import load_lesson
from linviz.files.scenes import read_deck
from linviz.scene.datasets import generate
from linviz.scene.deck import Deck
from linviz.scene.edits import copy_pane
from linviz.scene.slide import Slide
from linviz.scene.view import View
from linviz.ui import render
from linviz.ui.window import Window

HERE = Path(__file__).parent


def screenshot(slide, name, rehearsing=False):
    window = Window(Deck([slide]))
    window.resize(1280, 720)
    window.show()
    if rehearsing:
        window.session.showing.start(rehearsing=True)
        QTest.qWait(100)  # for it to fill the screen, whose size it is not to have
        window.setGeometry(0, 0, 1280, 720)
        window.canvas.window().resize(1024, 768)
    loop = QEventLoop()  # QTest.qWait would keep the jobs from running
    QTimer.singleShot(2000, loop.quit)
    loop.exec()
    window.grab().save(str(HERE / name))
    window.close()


with tempfile.TemporaryDirectory() as folder:
    os.environ["LINVIZ_DATA"] = folder  # so that no preference shows
    render.headless()
    screenshot(open_bundled("penguins").slides[0], "window.png")
    screenshot(load_lesson("outliers").at(3), "lesson.png")
    sigmoid = Slide.showing(copy_pane(generate("overlapping", 40), 0))
    sigmoid = replace(sigmoid, view=sigmoid.view.with_surface(1, "posterior"))
    (HERE / "surface.png").write_bytes(
        render.page_bytes(render.page_of(sigmoid), ".png", (1280, 560))
    )
    (fisher,) = read_deck(HERE.parent / "fisher.linviz").slides
    screenshot(fisher, "console.png", rehearsing=True)
    board = render.page_of(fisher.at_end(), True)
    (HERE / "board.png").write_bytes(render.page_bytes(board, ".png", (1280, 720)))
    scene = load_lesson("perceptron").scene
    whole_run = Slide(scene, View((-4, 4, -3, 5), layers={"grid": True, "numbers": True}))
    (HERE / "perceptron.gif").write_bytes(render.gif_bytes(render.page_of(whole_run), (640, 480)))
