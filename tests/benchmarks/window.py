"""Times the real window, with its panels open and a 1280×900 plot."""

import time
from dataclasses import replace
from unittest import mock

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, QSize, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import delete

from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.ui.state import fitter
from tests.ui.lecturer import LEFT, PLAIN, Lecturer, settle

PLOT = QSize(1280, 900)
TICK = 1 / 60  # how often the hand moves


def scene_of(points, n_classes, models=("logistic",), kind="blobs", **settings):
    scene = generate(kind, size=points, noise=1.3, n_classes=n_classes)
    scene = edits.change_settings(edits.choose_model(scene, 0, models[0]), 0, settings)
    for model in models[1:]:
        scene = edits.add_pane(scene, model)
    return scene


def rest(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()
    delete(loop)


def run_until(is_done, seconds=300):
    """Runs the event loop. It sleeps between events, as a real one does, so that jobs can run."""
    end = time.time() + seconds
    while not is_done():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        assert time.time() < end, "it never happened"


def two_screen_drags(scene, beats, moves):
    """While presenting on one screen, and with the console, on which the drag is then made."""
    times = []
    for keys in ("F5", "Ctrl+F5"):
        with Bench(scene, beats) as bench:
            bench.you.session.editor.show_beat(len(beats))
            bench.you.press(keys)
            for window in {bench.you.window, bench.you.canvas.window()}:
                window.setGeometry(0, 0, 1920, 1080)
                window.windowHandle().resize(1920, 1080)
            rest(1.5)
            assert bench.you.window.size() == bench.you.window.centre.size() == QSize(1920, 1080)
            assert bench.you.canvas.window().windowHandle().size() == QSize(1920, 1080)
            times.append(bench.drag(moves)[0])
    return times


class Bench:
    def __init__(self, scene, beats=(), **view):
        slide = replace(Slide.showing(scene), beats=beats).at(1)
        self.you = you = Lecturer([replace(slide, view=replace(slide.view, **view))])
        self.painted, self.shown, self._painted_at, self._mirrored = 0, None, 0, 0
        QTimer(you.canvas, interval=1000, objectName="alarm").start()  # ends a wait that is in vain
        you.canvas.painted.connect(self._count)
        for _ in range(16):  # a board takes a share of whatever is added
            you.window.resize(you.window.size() + PLOT - you.canvas.size())
            rest(0.05)
            settle()
            if you.canvas.size() == PLOT:
                break
        rest(0.2)
        settle()
        assert you.canvas.size() == PLOT and you.sees("sidebar")
        assert you.sees("board" if beats else "explanation") or you.canvas.charts

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.you.leave()

    def _count(self):
        self.painted += 1
        # The console's copy paints the plot once more, from inside its own paint.
        console = self.you.window.screens.console
        if console and console.mirror.testAttribute(Qt.WidgetAttribute.WA_WState_InPaintEvent):
            self._mirrored = self.painted
        else:
            self._painted_at = self.painted
        self.shown = self.you.session.figure if self.you.canvas.is_current else None

    def _shows_the_fit(self):
        session = self.you.session
        figure = session.figure
        if session.showing.is_apart and self._mirrored <= self._painted_at:
            return False
        return self.shown is figure and all(o.scene is figure.scene for o in figure.outcomes)

    def timed(self, actions):
        """Milliseconds from when each action is due until the paint that holds its fit.

        Whatever else the window does between actions counts if it makes one late.
        """
        times, due = [], time.perf_counter()
        for act in actions:
            while time.perf_counter() < due:
                QApplication.processEvents()
            before = self.painted
            act()
            run_until(lambda before=before: self.painted > before and self._shows_the_fit())
            done = time.perf_counter()
            times.append(1000 * (done - due))
            due = max(due + TICK, done)
        return times

    def _circle(self, start, moves):
        """Drags round a circle. Returns the time of each move, and of letting go."""
        you, handle = self.you, self.you.window.windowHandle()
        widget, at = you.reach(
            you.canvas.viewport(), QPoint(*you.pixel(start).round().astype(int).tolist())
        )
        centre = widget.mapTo(you.window, at)
        angles = np.arange(1, moves + 4) / 8
        path = [centre + QPoint(round(60 * np.sin(a)), round(60 - 60 * np.cos(a))) for a in angles]
        you.grab(start)
        times = self.timed([lambda at=at: QTest.mouseMove(handle, at) for at in path])
        assert all(outcome.scene is you.scene for outcome in you.session.figure.outcomes)
        (release,) = self.timed([lambda: QTest.mouseRelease(handle, LEFT, PLAIN, path[-1])])
        settle()
        return times[3:], release

    def drag(self, moves):
        """Of a point."""
        before = self.you.scene.points
        times = self._circle(before[0], moves)
        assert (self.you.scene.points != before).any(axis=1).sum() == 1
        return times

    def turn(self, moves):
        """Of a surface."""
        times, _ = self._circle(self.you.snapshot.viewport.centre, moves)
        assert self.you.canvas.plots[0].is_tilted and self.you.snapshot.view.turn
        return times

    def frames_alone(self, moves):
        """A drag in which each fit is the last one again, so that it costs nothing."""

        def last_fit(scene, pane, last, preview, playhead):
            return replace(last, scene=scene, is_preview=True)

        with mock.patch.object(fitter, "fit_pane", last_fit):
            return self.drag(moves)[0]

    def repaint(self, count):
        return self.timed([self.you.canvas.viewport().update] * count)

    def keys(self, key, count):
        handle = self.you.window.windowHandle()
        return self.timed([lambda: QTest.keyClick(handle, key)] * count)

    def frames(self, count):
        """Of a run that is playing, with this clock in place of its own."""
        playback = self.you.window.session.playback
        playback.toggle()
        playback.findChild(QTimer).stop()

        def frame():
            playback.advance(TICK)
            self.you.canvas.viewport().update()  # a pause between steps draws nothing new

        times = self.timed([frame] * count)
        playback.pause()
        return times

    def idle(self, seconds):
        """Timers still running and paints made, once the window has been left alone."""
        rest(3)  # past the autosave
        before = self.painted
        rest(seconds)
        timers = self.you.window.findChildren(QTimer)
        return sum(
            timer.isActive() for timer in timers if timer.objectName() != "alarm"
        ), self.painted - before
