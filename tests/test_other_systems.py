"""What Windows and macOS need, as far as any system can check it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence

from linviz.cli import main
from linviz.errors import InputError
from linviz.files.scenes import deck_bytes
from linviz.files.tables import read_table
from linviz.scene.slide import Slide
from tests.files.helpers import BLACKBOARD
from tests.models.samples import scene_of

ROOT = Path(__file__).parents[1]
ILLEGAL = re.compile(r'[<>:"\\|?*\x00-\x1f]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def run(script, *arguments):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)


def test_a_workbook_is_not_blamed_when_its_reader_cannot_load(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(InputError, match="library that reads workbooks cannot load") as refusal:
        read_table(ROOT / "tests/files/samples/tables/book.xls")
    assert "damaged" not in str(refusal.value)


@pytest.mark.usefixtures("qapp")
def test_the_names_of_files_are_legal_on_windows_whatever_a_scene_is_called(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    slide = Slide(scene_of("perceptron", BLACKBOARD), title='con: a/b <"why?"> *|.')
    Path("deck.linviz").write_bytes(deck_bytes([slide]))
    for command in (
        "handout deck.linviz -o notes.md",
        "frames deck.linviz --step 1 --size 160x120 -o frames",
        "homework deck.linviz --count 1 -o homework",
    ):
        assert main(["export", *command.split()]) == 0
    paths = [*tmp_path.rglob("*"), *(ROOT / "resources").rglob("*")]
    assert not [path for path in paths if ILLEGAL.search(path.name)]
    assert len({str(path).lower() for path in paths}) == len(paths)


def test_on_a_mac_no_command_needs_a_function_key(qapp, monkeypatch):
    from tests.ui.lecturer import Lecturer

    monkeypatch.setattr("linviz.ui.commands.registry.IS_MAC", True)
    you = Lecturer([Slide(scene_of("perceptron", BLACKBOARD))])
    try:
        actions = you.window.actions()
        assert not [a.text() for a in actions if re.search(r"F\d|Del", a.shortcut().toString())]
        keys = [key.toString() for action in actions for key in action.shortcuts()]
        assert len(set(keys)) == len(keys)
        assert QKeySequence("F5") in you.window.commands["present"].shortcuts()  # for a clicker
        you.press("Ctrl+Alt+P")
        assert you.session.showing.presenting
    finally:
        you.leave()


def test_a_deck_from_finder_opens_in_the_window():
    script = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from linviz.cli import main
from linviz.ui.application import application

def look():
    for window in app.topLevelWidgets():
        if window.windowTitle().startswith("fisher"):
            window.close()

app = application()
QTimer.singleShot(0, lambda: app.sendEvent(app, QFileOpenEvent(sys.argv[1])))
timer = QTimer(interval=20, timeout=look)
timer.start()
sys.exit(main([]))
"""
    result = run(script, ROOT / "docs/fisher.linviz")
    assert result.returncode == 0 and "Traceback" not in result.stderr


def test_from_an_icon_a_refusal_comes_in_a_box_unless_a_command_was_run():
    script = """
import sys
from PySide6.QtWidgets import QMessageBox
from linviz.cli import main_from_icon

boxes, sys.stdout, sys.stderr = [], None, None
QMessageBox.exec = lambda box: boxes.append(box.text())
for sys.argv[1:] in (["missing.linviz"], ["fit", "missing.csv"]):
    assert main_from_icon() == 2
print(*boxes, sep="\\n", file=sys.__stdout__)
"""
    (box,) = run(script).stdout.splitlines()
    assert "missing.linviz" in box
