"""Times a scene with a full board: a drag, how often its numbers follow, and a press."""

import time
from collections import defaultdict

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest

from linviz.scene.changes import Changes
from linviz.scene.slide import Beat
from tests.benchmarks.window import Bench, rest, run_until, scene_of
from tests.lessons import DERIVATION

SOFTMAX = [
    r"There are $N = \val{N}$ points, and a share $\val{accuracy}$ of them is right.",
    r"Their first two means: $$\mathbf{m}_1 = \val{m1}, \quad \mathbf{m}_2 = \val{m2}$$",
    r"The biases: $$\mathbf{w}_0 = \val{w0}$$",
    r"Between $\link{m1}{\mathbf{m}_1}$ and $\link{m2}{\mathbf{m}_2}$: $$\mathbf{W} = \val{w}$$",
]
MEANS, FISHERS = (Changes(settings={"direction": way}) for way in ("means", "fisher"))
# Fisher's first line is about another direction, so the board has a fit of its own to make.
CASES = {
    "Fisher's derivation": (
        scene_of(200, 2, ["fisher"]),
        (
            Beat(DERIVATION[0], changes=MEANS),
            Beat(DERIVATION[1], changes=FISHERS),
            *map(Beat, DERIVATION[2:]),
        ),
    ),
    "Softmax": (scene_of(200, 3), tuple(map(Beat, SOFTMAX))),
}


class Paints(QObject):
    """When the board was painted, and which beat it had then."""

    def __init__(self, you):
        super().__init__(you.window)
        self.state, self.seen = you.window.centre.lines, []
        you.find("board").installEventFilter(self)

    def eventFilter(self, board, event):
        if event.type() == QEvent.Type.Paint:
            self.seen.append((time.perf_counter(), self.state.worked))
        return False


def press(bench, paints):
    """Milliseconds until both the plot and the board have been painted for the next beat."""
    you, painted, began = bench.you, bench.painted, time.perf_counter()
    QTest.keyClick(you.window.windowHandle(), Qt.Key.Key_PageDown)
    number = you.session.editor.slide.number
    run_until(
        lambda: (
            bench.painted > painted and paints.seen and paints.seen[-1][1].slide.number == number
        )
    )
    return 1000 * (time.perf_counter() - began)


def measure(rounds, moves):
    times = defaultdict(list)
    for _ in range(rounds):
        for name, (scene, beats) in CASES.items():
            with Bench(scene) as bench:
                times[name, "without"] += bench.drag(moves)[0]
            with Bench(scene, beats) as bench:
                paints = Paints(bench.you)
                for _ in beats[1:]:
                    rest(1)
                    times[name, "press"].append(press(bench, paints))
                rest(1)
                paints.seen.clear()
                times[name, "with"] += bench.drag(moves)[0]
                firsts = list({id(worked): when for when, worked in paints.seen[::-1]}.values())[1:]
                times[name, "rate"].append((len(firsts) - 1) / (max(firsts) - min(firsts)))
    return times
