"""Uses an installed linviz from an empty folder: each command, then the window."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

os.environ |= {"QT_QPA_PLATFORM": "offscreen", "LINVIZ_DATA": "data"}


def run(command):
    program = Path(sys.executable).with_name("linviz")
    return subprocess.run([program, *command.split()], check=True, stdout=subprocess.PIPE).stdout


assert len(run("list lessons").splitlines()) >= 20
samples = Path(__file__).parents[1] / "tests/files/samples"
shutil.copy(samples / "released-lessons/09-perceptron.linviz", "run.linviz")
run("export points run.linviz -o points.csv")
assert json.loads(run("fit points.csv --model perceptron"))["accuracy"] == 1
for command, output in {
    "render lesson:all": "deck.pdf",
    "export handout lesson:lecture-1": "lecture.md",
    "render lesson:fisher --explanation": "slide.png",
    "render lesson:softmax": "slide.svg",
    "render points.csv --model perceptron": "run.gif",
    "export frames points.csv --model perceptron": "frames",
    "export run run.linviz": "key.tex",
    "export script points.csv": "predict.py",
    "export homework --count 1": "homework",
}.items():
    run(f"{command} -o {output}")
    assert Path(output).stat().st_size

from PySide6.QtWidgets import QApplication  # noqa: E402

import linviz  # noqa: E402

assert Path(sys.prefix) in Path(linviz.__file__).parents
app = QApplication([])
window = linviz.show([[0, 0], [1, 1]], ["a", "b"])
window.commands["bundled-penguins"].trigger()
assert len(window.session.editor.scene.points) == 342
assert not window.grab().isNull()
window.session.editor.travel(backwards=True)
assert window.close()
print("The installed package works.")
