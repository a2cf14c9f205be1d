"""A long run of the monkey: python -m tests.benchmarks.stress ACTIONS [SEED]"""

import ctypes
import gc
import os
import resource
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

import tests.conftest  # noqa: F401  for its screen
from linviz.files.scenes import deck_bytes
from linviz.scene.starter import starter_slide
from tests.ui.lecturer import Lecturer
from tests.ui.monkey import Monkey


class _Heap(ctypes.Structure):
    _fields_ = [("counts", ctypes.c_size_t * 10)]


def allocated_mb():
    """What malloc has handed out. Resident memory also counts what it keeps after that is freed."""
    report = ctypes.CDLL(None).mallinfo2
    report.restype = _Heap
    counts = report().counts
    return (counts[4] + counts[7]) / 2**20  # mapped blocks, and the rest


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def main(actions, seed=0):
    faults = []
    warnings.simplefilter("error", RuntimeWarning)
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    qInstallMessageHandler(
        lambda kind, _, text: "plugin does not support" in text or faults.append(Warning(text))
    )
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LINVIZ_DATA"] = folder
        monkey, began, failures = (
            Monkey(Lecturer([starter_slide()]), seed, Path(folder)),
            time.time(),
            0,
        )
        for count in range(1, actions + 1):
            try:
                monkey.step()
            except Exception as error:
                faults.append(error)
            if faults:
                failures += 1
                print(f"FAULT at action {count}, after", *list(monkey.log)[-5:])
                traceback.print_exception(faults[0], limit=-5, file=sys.stdout)
                Path(f"fault-{seed}-{count}.linviz").write_bytes(
                    deck_bytes([monkey.you.session.editor.slide])
                )
                monkey.end_spell()
                monkey.you.leave()
                monkey = Monkey(Lecturer([starter_slide()]), [seed, count], Path(folder))
                faults.clear()
            if count % (actions // 10) == 0:
                gc.collect()
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                print(
                    f"{count} actions, {time.time() - began:.0f} s, {failures} faults, "
                    f"{monkey.slow_actions} with a fit under way, "
                    f"peak {peak:.0f} MB, resident {resident_mb():.0f} MB, "
                    f"allocated {allocated_mb():.0f} MB, "
                    f"{len(QApplication.allWidgets())} widgets",
                    flush=True,
                )
        monkey.end_spell()
        monkey.you.leave()
    return failures


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
