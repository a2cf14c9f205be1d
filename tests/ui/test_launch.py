"""Opening the window from a terminal, a script and a notebook."""

import json
import os
import subprocess
import sys

import pytest

import linviz

CLOSE_WHEN_PAINTED = """
from PySide6.QtCore import QTimer
from linviz.ui.canvas.canvas import Canvas

def paint(canvas, event, usual=Canvas.paintEvent):
    usual(canvas, event)
    QTimer.singleShot(0, canvas.window().close)

Canvas.paintEvent = paint
"""


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, env=os.environ | environment, timeout=60
    )


def test_a_script_waits_for_each_window_that_it_shows():
    script = """
import linviz
for model in ("fisher", "perceptron"):
    print(linviz.show([[0, 0], [1, 1]], ["a", "b"], model).isVisible())
from linviz.cli import main
print(main([]))
"""
    result = python("-c", CLOSE_WHEN_PAINTED + script)
    assert (result.returncode, result.stdout.split()) == (0, ["False", "False", "0"])
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(("size", "maximised"), [((1280, 720), True), ((1920, 1080), False)])
def test_the_window_and_its_frame_fit_the_screen(tmp_path, monkeypatch, size, maximised):
    monkeypatch.chdir(tmp_path)
    screen = {"width": size[0], "height": size[1]}
    (tmp_path / "screen.json").write_text(json.dumps({"screens": [screen]}))
    script = """
from PySide6.QtWidgets import QApplication
import linviz
app = QApplication([])
window = linviz.show([[0, 0], [1, 1]], ["a", "b"])
app.processEvents()
print(window.screen().availableGeometry().contains(window.frameGeometry()), window.isMaximized())
window.close()
"""
    result = python("-c", script, QT_QPA_PLATFORM="offscreen:configfile=screen.json")
    assert result.stdout.split() == ["True", str(maximised)]


@pytest.mark.usefixtures("qapp")
def test_in_a_running_application_show_returns_the_open_window():
    window = linviz.show([[0, 0], [1, 1]], ["a", "b"], model="perceptron", rate=2)
    assert window.isVisible() and window.session.editor.scene.settings(0)["rate"] == 2
    assert window.close()
    window.deleteLater()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_one_line_says_what_to_do():
    result = python("-m", "linviz", QT_QPA_PLATFORM="", DISPLAY="", WAYLAND_DISPLAY="")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and "no display" in line


def test_a_missing_system_library_is_named():
    script = """
import sys
class Missing:
    def find_spec(self, name, *_):
        if name == "PySide6.QtWidgets":
            raise ImportError("libEGL.so.1: cannot open shared object file")
sys.meta_path.insert(0, Missing())
from linviz.cli import main
sys.exit(main([]))
"""
    result = python("-c", script)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2 and "libEGL.so.1" in line


def test_quitting_does_not_wait_for_work_that_cannot_be_stopped():
    script = """
import sys, threading
from linviz.cli import main
from linviz.jobs import Job
Job(threading.Event().wait)  # it never ends, and has no checkpoint
sys.argv = ["linviz", "list", "models"]
sys.exit(main())
"""
    result = python("-c", script)
    assert result.returncode == 0 and "perceptron" in result.stdout
