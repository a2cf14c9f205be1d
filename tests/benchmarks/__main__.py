"""Prints the tables of docs/performance.md: python -m tests.benchmarks"""

import gc
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import chain
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, qInstallMessageHandler

from linviz.models import MODELS
from linviz.models.features import FEATURE_SETTINGS
from linviz.ui.application import application
from tests.benchmarks import board, peers, processes, questions, waits
from tests.benchmarks.window import Bench, scene_of, two_screen_drags

ROUNDS, MOVES = 5, 50
PEERS = (peers.scikit_learn, peers.mlxtend)
TUNED_TARGETS = {(200, 3): 5, (10_000, 5): 4, (100_000, 5): 3}
PEER_TARGETS = {(200, 3): 6, (10_000, 5): 12, (100_000, 5): 5}  # by points and classes
HOPELESS = scene_of(200, 2, ["perceptron"], "overlapping")
FEATURES = FEATURE_SETTINGS[0]
COMPARED = ("least-squares", "perceptron", "gaussian", "logistic")


def spread(times):
    return f"{np.median(times):.1f} / {np.percentile(times, 95):.1f}"


def table(*header):
    print()
    line(*header)
    line(*["---"] * len(header))


def line(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def at_most(ratio, target):
    return f"{ratio:.1f}×", f"≤ {target}×" + " **missed**" * bool(ratio > target)


def measure():
    """Times pooled over several rounds of everything, so that a slow spell hits all alike."""
    scenes = {size: scene_of(*size) for size in PEER_TARGETS}
    for model in MODELS.values():
        kinds = FEATURES.options if FEATURES in model.settings else [None]
        for kind in kinds:
            settings = {"features": kind} if kind else {}
            scenes[model.id, kind or "linear"] = scene_of(200, 3, [model.id], **settings)
    scenes |= {"hopeless": HOPELESS, "compared": scene_of(200, 3, COMPARED)}
    times = defaultdict(list)
    for _ in range(ROUNDS):
        for key, scene in scenes.items():
            with Bench(scene) as bench:
                moves, release = bench.drag(MOVES)
                times[key] += moves
                if key in PEER_TARGETS:
                    times[key, "release"].append(release)
                    times[key, "floor"] += bench.repaint(MOVES)
            if key in PEER_TARGETS:
                times[key, "tuned"] += peers.tuned_times(scene, 10)
            for draw in PEERS if key in PEER_TARGETS else ():
                times[key, draw] += peers.redraw_times(draw, scene, 3)
        for points in (200, 200_000):
            with Bench(scene_of(points, 5)) as bench:
                times["frame", points] += bench.frames_alone(MOVES)
    return times


def at_least(gain, target):
    return f"{gain:.1f}×", f"≥ {target}×" + " **missed**" * bool(gain < target)


def against_peers(times):
    table(
        "Points, classes",
        "linviz",
        "Letting go",
        "Bare repaint",
        "Tuned matplotlib",
        "Faster by",
        "Target",
    )
    for size, target in TUNED_TARGETS.items():
        ours, theirs = times[size], times[size, "tuned"]
        release, floor = f"{np.median(times[size, 'release']):.0f}", spread(times[size, "floor"])
        gain = at_least(np.median(theirs) / np.median(ours), target)
        line("{:,}, {}".format(*size), spread(ours), release, floor, spread(theirs), *gain)
    table("Points, classes", "scikit-learn", "mlxtend", "Faster by", "Target")
    for size, target in PEER_TARGETS.items():
        theirs = [times[size, draw] for draw in PEERS]
        gain = at_least(min(map(np.median, theirs)) / np.median(times[size]), target)
        line("{:,}, {}".format(*size), *map(spread, theirs), *gain)


def every_model(times, first_row):
    table("Model", *FEATURES.options, "Slowest", "Target")
    for model in MODELS:
        rows = [times[model, kind] for kind in FEATURES.options]
        slowest = max(np.median(row) for row in rows if row)
        line(
            f"`{model}`",
            *(spread(row) if row else "" for row in rows),
            *at_most(slowest / first_row, 2),
        )


def other_work(drags, first_row):
    table("Work", "linviz", "Against", "Ratio", "Target")
    for work, times, target in (
        ("Drag, a perceptron that cannot converge", drags["hopeless"], 2),
        ("Drag, four models compared", drags["compared"], 3),
    ):
        line(
            work,
            spread(times),
            f"first row, {first_row:.1f}",
            *at_most(np.median(times) / first_row, target),
        )
    dense, small = processes.dense_screen(), np.median(drags["frame", 200])
    ratio = f"{np.median(dense) / first_row:.1f}×"
    line("Drag on a 2× screen", spread(dense), f"first row, {first_row:.1f}", ratio, "")
    large = drags["frame", 200_000]
    line(
        "The frame alone, 200,000 points", spread(large), f"200 points, {small:.1f}",
        *at_most(np.median(large) / small, 1.5),
    )  # fmt: skip
    with Bench(HOPELESS) as bench:
        assert bench.you.session.figure.steps == 1000
        back, floor = bench.keys(Qt.Key.Key_Left, 2 * MOVES), np.median(bench.repaint(MOVES))
        for work, times in (
            ("A step back in a 1,000-update run", back),
            ("An animation frame", bench.frames(5 * MOVES)),
        ):
            line(
                work,
                spread(times),
                f"bare repaint, {floor:.1f}",
                *at_most(np.median(times) / floor, 3),
            )
        timers, paints = bench.idle(2)
    runs = [
        [processes.run(script) for script in (processes.LAUNCH, processes.EMPTY_PLOT)]
        for _ in range(9)
    ]
    (launch, _), (empty, empty_memory) = np.median(runs, axis=0)
    line(
        "Launch to first fitted picture",
        f"{launch:.0f}",
        f"empty plot, {empty:.0f}",
        *at_most(launch / empty, 1.8),
    )
    memory = processes.run(processes.CROWD)[1]
    line(
        "Peak memory at 100,000 points",
        f"{memory:.0f} MB",
        f"empty plot, {empty_memory:.0f} MB",
        *at_most(memory / empty_memory, 3),
    )
    line("Idle for two seconds", f"{timers} timers, {paints} repaints", "", "", "none")


def with_a_board():
    times = board.measure(ROUNDS, 2 * MOVES)
    table("Board", "Drag without", "Drag with", "Ratio", "Target", "Numbers a second", "A press")
    for name in board.CASES:
        without, full, rate, press = (times[name, k] for k in ("without", "with", "rate", "press"))
        line(
            name, spread(without), spread(full),
            *at_most(np.median(full) / np.median(without), 1.3),
            f"{np.median(rate):.1f}" + " **missed**" * bool(np.median(rate) < 10),
            spread(press) + " **missed**" * bool(np.median(press) > 50),
        )  # fmt: skip


def on_two_screens():
    table("Presenting at 1920×1080", "One screen", "With the console", "Ratio", "Target")
    cases = {**board.CASES, "Softmax without beats": (scene_of(200, 3), ())}
    for name, case in cases.items():
        rounds = [two_screen_drags(*case, MOVES) for _ in range(ROUNDS)]
        one, two = (np.concatenate(times) for times in zip(*rounds, strict=True))
        line(name, spread(one), spread(two), *at_most(np.median(two) / np.median(one), 2))


def with_an_answer():
    times = questions.measure(ROUNDS, MOVES)
    table("Work", "linviz", "Plain drag", "Ratio", "Target")
    for name, (_, _, plain) in questions.CASES.items():
        ratio = np.median(times[name]) / np.median(times[plain])
        line(name, spread(times[name]), spread(times[plain]), *at_most(ratio, 2))


def longest_waits():
    def wait(milliseconds):
        return f"{milliseconds:.0f}" + " **missed**" * bool(milliseconds > 100)

    table("16 classes", "Click", "Undo", "Drag", "The click's fit, s")
    for name, edits in waits.slow_fits():
        line(name, *(wait(longest) for longest, _ in edits.values()), f"{edits['click'][1]:.1f}")
    for heading, works in (
        ("200,000 points", chain(waits.large_files(), questions.point_table())),
        ("200 points", questions.filling_in()),
    ):
        table(heading, "Longest wait", "In all, s")
        for name, (longest, seconds) in works:
            line(name, wait(longest), f"{seconds:.1f}")


def hand_outs():
    table("The whole course", "Seconds", "MB")
    for name, options in (("course.html", []), ("course.pdf", []), ("slides.pdf", ["--slides"])):
        with tempfile.TemporaryDirectory() as folder:
            path, start = Path(folder, name), time.perf_counter()
            command = [sys.executable, "-m", "linviz", "export", "handout", "lesson:all", *options]
            subprocess.run([*command, "-o", path], check=True, capture_output=True)
            seconds, size = time.perf_counter() - start, path.stat().st_size / 1e6
        # Only the web page has a target for its size: it is the one that phones download.
        too_large = path.suffix == ".html" and size > 25
        line(
            name,
            f"{seconds:.0f}" + " **missed**" * (seconds > 120),
            f"{size:.0f}" + " **missed**" * too_large,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QT_QPA_PLATFORM"] = (
            f"offscreen:configfile={Path(__file__).with_name('screen.json')}"
        )
        application()
        os.environ["QT_QPA_PLATFORM"] = "offscreen"  # for the processes that it starts
        gc.freeze()  # as the `linviz` command does
        os.environ["LINVIZ_DATA"] = folder
        qInstallMessageHandler(lambda kind, _, text: "plugin does not" in text or print(text))
        print("Milliseconds: median / 95th percentile.")
        measured = measure()
        against_peers(measured)
        every_model(measured, first_row := np.median(measured[200, 3]))
        other_work(measured, first_row)
        with_a_board()
        on_two_screens()
        with_an_answer()
        longest_waits()
        hand_outs()
