"""Draws every picture in the manual: python docs/pictures/make.py"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageQt
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from linviz.files.bundled import open_bundled
from linviz.files.lessons import load_lesson
from linviz.files.scenes import read_deck
from linviz.scene.datasets import generate
from linviz.scene.deck import Deck
from linviz.scene.edits import copy_pane
from linviz.scene.slide import Slide
from linviz.ui.export import render
from linviz.ui.paint.page import Page
from linviz.ui.window import Window

HERE = Path(__file__).parent
POINTER = [(0, 0), (0, 40), (10, 31), (17, 46), (24, 43), (17, 28), (30, 28)]


def wait(milliseconds):
    loop = QEventLoop()  # QTest.qWait would keep the jobs from running
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def opened(slide, presenting=False, rehearsing=False):
    window = Window(Deck([slide]))
    window.resize(1280, 720)
    window.show()
    if presenting or rehearsing:
        window.session.showing.start(rehearsing=rehearsing)
        wait(100)  # for it to fill the screen, whose size it is not to have
        window.setGeometry(0, 0, 1280, 720)
    if rehearsing:
        window.canvas.window().resize(1024, 768)
    wait(2000)
    return window


def screenshot(slide, name, rehearsing=False):
    window = opened(slide, rehearsing=rehearsing)
    window.grab().save(str(HERE / name))
    window.close()


def dragging(slide, start, end, name):
    """While presenting, the mouse takes the point at `start` to `end`, and back."""
    window, frames = opened(slide, presenting=True), []
    plot, scale = window.canvas.viewport(), window.session.appearance.scale
    shares = (1 - np.cos(np.linspace(0, np.pi, 24)))[:, None] / 2
    path = window.canvas.frame(0).to_pixels(start + shares * np.subtract(end, start)) * scale
    places = [plot.mapTo(window, QPointF(*pixel)).toPoint() for pixel in path]
    QTest.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton, pos=places[0])
    for place in places:
        QTest.mouseMove(window.windowHandle(), place)
        wait(300)
        frame = ImageQt.fromqpixmap(window.grab()).convert("RGB")
        arrow = [(place.x() + x, place.y() + y) for x, y in POINTER]
        ImageDraw.Draw(frame).polygon(arrow, "black", "white", 2)  # a grab leaves it out
        frames.append(frame.resize((960, 540), Image.Resampling.LANCZOS))
    colours = frames[0].quantize(128, Image.Quantize.MAXCOVERAGE)
    frames = [frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames]
    frames += frames[-2:0:-1]
    pauses = [1200, *[70] * (len(places) - 2)] * 2
    frames[0].save(HERE / name, save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    QTest.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton, pos=places[-1])
    window.hide()  # closing would offer to keep the change


with tempfile.TemporaryDirectory() as folder:
    os.environ["LINVIZ_DATA"] = folder  # so that no preference shows
    render.headless()
    screenshot(open_bundled("penguins").slides[0], "window.png")
    screenshot(load_lesson("outliers").at(3), "lesson.png")
    sigmoid = Slide.showing(copy_pane(generate("overlapping", 40), 0))
    sigmoid = replace(sigmoid, view=sigmoid.view.with_surface(1, "posterior"))
    (HERE / "surface.png").write_bytes(render.page_bytes(Page.of(sigmoid), ".png", (1280, 560)))
    (fisher,) = read_deck(HERE.parent / "fisher.linviz").slides
    screenshot(fisher, "console.png", rehearsing=True)
    board = Page.of(fisher.at_end(), True)
    (HERE / "board.png").write_bytes(render.page_bytes(board, ".png", (1280, 720)))
    dragging(fisher.at_end(), (4.09, 2.3), (3.2, -2.9), "dragging.gif")
