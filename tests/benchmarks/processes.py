"""Launch time, peak memory and a denser screen, each in a process of its own."""

import os
import subprocess
import sys
import time

FINISH = """
import os, re
def finish():
    print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], flush=True)
    os._exit(0)
"""
EMPTY_PLOT = """
from PySide6.QtWidgets import QApplication
import pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        finish()
app = QApplication([])
plot = Plot()
plot.resize(1280, 900)
plot.show()
app.exec()
"""
LAUNCH = """
import sys
class Watcher:  # imports nothing until the command itself would
    def find_spec(name, *_):
        if name == "linviz.ui.window":
            from linviz.ui.canvas.canvas import Canvas
            paint = Canvas.paintEvent
            Canvas.paintEvent = lambda c, event: (paint(c, event), c.is_current and finish())
sys.meta_path.insert(0, Watcher)
from linviz.cli import main
main([])
"""
CROWD = """
import scipy.optimize  # as the app does once it is up
from tests.benchmarks.window import Bench, scene_of
Bench(scene_of(100_000, 5)).drag(10)
finish()
"""
DENSE = """
import numpy as np
from tests.benchmarks.window import Bench, scene_of
bench = Bench(scene_of(200, 3))
assert bench.you.canvas.devicePixelRatio() == 2
print(*bench.drag(250)[0], flush=True)
os._exit(0)
"""


def dense_screen():
    """The times of a drag where each of the plot's pixels is four."""
    env = os.environ | {"QT_SCALE_FACTOR": "2"}
    command = [sys.executable, "-c", FINISH + DENSE]
    return list(
        map(float, subprocess.run(command, env=env, capture_output=True, check=True).stdout.split())
    )


def run(script):
    """Milliseconds until it finishes, and its peak resident megabytes."""
    env = dict(os.environ)
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    began = time.perf_counter()
    output = subprocess.run(
        [sys.executable, "-c", FINISH + script], env=env, capture_output=True, check=True
    )
    return 1000 * (time.perf_counter() - began), int(output.stdout) / 1024
