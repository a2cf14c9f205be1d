"""The window in another language: all of it, with room for it, and on a change of mind."""

import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QMessageBox
from shiboken6 import isValid

import linviz
from linviz import text
from linviz.cli import main
from linviz.figures.quantities import quantities_of
from linviz.files.autosave import recovery_bytes
from linviz.files.lessons import load_lesson
from linviz.files.sources import Opened
from linviz.models import MODELS
from linviz.scene.starter import starter_slide
from linviz.text import ENGLISH, language, speak, tr
from linviz.ui import launch
from linviz.ui.language import preferred_language, translate_qt
from linviz.ui.state.storage import prefer, preferences
from linviz.ui.widgets.matching import match
from tests.languages import pseudo
from tests.languages.reading import clipped, words_of
from tests.ui.lecturer import CANCEL, LEFT, Lecturer, plug_in, settle

KOREAN, HANGUL = "한국어", re.compile("[가-힣]")
TABLE = "α,β,γ,κ\n0,0,1,甲\n1,0,2,甲\n3,3,1,乙\n4,3,5,乙\n"
SYMBOLS = ("ED", "SW", "SBw", "SWw")  # what a lesson's formulas come to in plain text
MONTHS = [QLocale(pseudo.CODE).monthName(n, QLocale.FormatType.ShortFormat) for n in range(1, 13)]
NEVER_TRANSLATED = ("English", *SYMBOLS, *MONTHS)


class Polyglot(Lecturer):
    """At whichever window is open now."""

    def __init__(self):
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.window.setUpdatesEnabled(False)  # controls are read and measured, not looked at
        self.activate()

    window = property(lambda _: launch._windows[-1])
    session = property(lambda self: self.window.session)
    canvas = property(lambda self: self.window.canvas)
    titles = property(lambda self: [slide.title for slide in self.session.editor.deck.slides])

    def speak(self, name):
        bar, menu = self.window.menuBar(), self.window.findChild(QMenu, "language-menu")
        view = next(each for each in menu.menuAction().associatedObjects() if each is not menu)
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(view.menuAction()).center())
        view.setActiveAction(menu.menuAction())
        QTest.keyClick(view, Qt.Key.Key_Right)
        menu.setActiveAction(next(each for each in menu.actions() if each.text() == name))
        QTest.keyClick(menu, Qt.Key.Key_Return)
        settle()
        self.activate()

    def dialog(self, act, look):
        """Looks at the dialog that this opens, and cancels it."""
        usual = self._answer
        self._answer = lambda dialog, answer: (settle(1), look(dialog), usual(dialog, answer))
        self.answering(act, CANCEL)
        del self._answer


@pytest.fixture
def opened(qtbot, tmp_path, monkeypatch):
    """Opens a window as the command does, or else on some slides."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "_preload", lambda: None)
    monkeypatch.setattr(launch, "_windows", [])
    QApplication.setStyle("Fusion")

    def open_window(*what, path=None):
        if all(isinstance(each, str) for each in what):
            assert main(what) == 0
        else:
            launch.open_window(Opened(list(what), path=path))
        return Polyglot()

    yield open_window
    plug_in(False)
    for window in reversed(list(launch._windows)):
        window.session.showing.stop()
        window.session.editor.deck.mark_saved(None)
        assert window.close()
        window.deleteLater()
    settle()
    speak(ENGLISH)
    translate_qt(QApplication.instance())


@pytest.fixture
def korean_system(monkeypatch):
    prefer("language", "")
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("ko_KR"))


class Proofreader:
    def __init__(self):
        self.read, self.cut = set(), set()

    def look(self, top):
        self.cut.update(clipped(top))

    def read_through(self, top):
        self.look(top)
        self.read |= words_of(top)

    def approve(self):
        english = (each for each in self.read if pseudo.unmarked(each, NEVER_TRANSLATED))
        faults = [*(f"English: {each}" for each in english), *(f"Cut: {each}" for each in self.cut)]
        if faults:
            pytest.fail("\n".join(sorted(faults)), pytrace=False)


# Nothing is left in English, or cut short


def test_the_panels_and_menus_are_translated_and_have_room(opened, pseudo_language, data_folder):
    (data_folder / "recovery").mkdir()
    (data_folder / "recovery/left.json").write_bytes(recovery_bytes([starter_slide()], 0, None))
    you, reader = opened("--language", pseudo_language), Proofreader()
    assert you.sees("banner")
    you.click("more-settings")
    you.press("E")  # the explanation is painted, and is read with the figures
    for turn, _ in enumerate(MODELS):
        reader.read_through(you.find("sidebar"))
        you.tab(tr("Model") if turn % 2 else tr("Show"))
        reader.look(you.window)
        you.press("M")
    you.tab(tr("Scenes"))
    for keys in ("K", "Ctrl+T"):
        you.press(f"Esc {keys}")
        reader.look(you.window)
    you.click("pick-value")
    reader.read_through(you.window)
    reader.read -= set(quantities_of(you.snapshot.outcome.model))  # names that a formula uses
    you.press("Esc")
    reader.approve()


def test_the_dialogs_are_translated_and_have_room(opened, pseudo_language, tmp_path):
    (tmp_path / "τ.csv").write_text(TABLE, encoding="utf-8")
    you, reader = opened("τ.csv", "--language", pseudo_language), Proofreader()
    for command in ("export-figure", "export-handout", "export-homework"):
        you.dialog(lambda command=command: you.menu(command), reader.read_through)
    for command in ("open", "export-weights"):  # whose other words are Qt's
        you.dialog(
            lambda command=command: you.menu(command),
            lambda dialog: reader.read.update([dialog.windowTitle(), *dialog.nameFilters()]),
        )
    for command in ("columns", "shortcuts", "lessons"):
        you.menu(command)
        reader.read_through(QApplication.activeModalWidget())
        you.press("Esc")
    reader.approve()


def test_a_showing_is_translated_and_has_room(opened, pseudo_language):
    you, reader = opened(load_lesson("fisher")), Proofreader()
    you.press("F5")
    reader.look(you.window)
    you.press("F5 Ctrl+F5")
    you.tap(you.scene.points.mean(axis=0) + 0.4)
    reader.look(you.window)
    for keys, name in (("J", "overview"), ("Ctrl+K", "search-box"), ("Shift+P", "point-field")):
        you.press(keys)
        reader.read_through(you.find(name))
        you.press("Esc")
    you.window.screens.console.draw_next()
    reader.read_through(you.find("console"))
    you.press("F5")
    assert you.sees("keep-changes")
    reader.read_through(you.window)
    reader.approve()


def test_a_users_words_are_not_translated(opened, pseudo_language):
    slide = starter_slide()
    first, second = slide.scene.classes
    classes = replace(first, name="Export"), replace(second, name="{x}")
    you = opened(replace(slide, scene=replace(slide.scene, classes=classes), title="Save"))
    assert [you.find(f"class-{n}").accessibleName() for n in (1, 2)] == ["Export", "{x}"]
    assert "1  Save" in words_of(you.window)


# Changing it


def test_a_new_language_keeps_the_work_and_the_last_showing(opened):
    you = opened(load_lesson("fisher"), load_lesson("perceptron"), load_lesson("masking"))
    english, old, count = you.titles, you.window, len(you.scene.points)
    you.tap(you.scene.points.mean(axis=0) + 0.4)
    you.press("F5 ]")
    you.tap(you.scene.points.mean(axis=0) + 0.4)
    shown = you.scene
    you.press("F5")

    you.speak(KOREAN)
    assert (language(), preferences().value("language")) == ("ko", "ko")
    assert launch._windows == [you.window] and not isValid(old)
    assert you.window.size().toTuple() == (1280, 720) and you.window.isWindowModified()
    assert you.titles[:2] == english[:2] and HANGUL.search(you.titles[2])
    assert you.sees("keep-changes") and len(you.scene.points) == count + 1
    you.press("Ctrl+Z")
    assert len(you.scene.points) == count
    you.menu("resume")
    assert you.scene is shown and HANGUL.search(you.titles[2])
    you.search("language", enter=False)
    assert not [name for name, *_ in you.results if KOREAN in name]
    you.press("Esc F5")

    def is_korean(box):
        assert HANGUL.search(box.button(QMessageBox.StandardButton.Save).text())

    def has_korean_labels(dialog):
        assert all(HANGUL.search(dialog.labelText(each)) for each in QFileDialog.DialogLabel)

    you.press("Ctrl+Y")
    you.dialog(lambda: you.press("Ctrl+N"), is_korean)
    you.dialog(lambda: you.press("Ctrl+O"), has_korean_labels)
    you.speak("English")
    assert you.titles == english
    assert {each for each in words_of(you.window) if HANGUL.search(each)} == {KOREAN}
    assert not HANGUL.search(QFileDialog().labelText(QFileDialog.DialogLabel.FileName))


def test_the_window_follows_the_system_until_told_otherwise(opened, korean_system, data_folder):
    (data_folder / "recovery").mkdir()
    (data_folder / "recovery/left.json").write_bytes(recovery_bytes([starter_slide()], 0, None))
    you = opened()
    assert language() == "ko" and you.scene.class_names == starter_slide().scene.class_names
    you.search("english")
    assert (language(), preferences().value("language")) == (ENGLISH, ENGLISH)
    assert you.scene.class_names == ("Class 1", "Class 2")
    assert you.sees("restore") and not you.window.isWindowModified()
    you.speak("As the system")
    assert (language(), preferences().value("language")) == ("ko", "")


def test_a_lesson_keeps_its_beat_and_a_file_its_words(opened, korean_system, tmp_path):
    you = opened("lesson:fisher", "--beat", "2", "--language", "en")
    assert language() == ENGLISH
    you.speak(KOREAN)
    assert you.session.editor.slide.number == 2 and HANGUL.search(you.titles[0])
    you.answering(lambda: you.press("Ctrl+S"), tmp_path / "own.linviz")
    you.speak("English")
    assert HANGUL.search(you.titles[0]) and you.window.documents.stem == "own"


def test_finding_the_language_reads_no_catalogue(korean_system, monkeypatch):
    monkeypatch.delattr(text, "_catalogue")
    assert preferred_language() == "ko"


@pytest.mark.parametrize("typed", ["결정 경계", "결정경계", "경계", "결저", "결정ㄱ"])
def test_korean_is_found_without_its_spaces_or_half_typed(typed):
    assert match(typed, "결정 경계") > match(typed, "가능도", "결정 경계를 그립니다") > 0
    assert not match(typed, "사후 확률")


@pytest.mark.skipif(sys.platform != "linux", reason="the others take no locale from a variable")
def test_the_program_outlives_a_change_of_language():
    """On a Korean system, with a table from a pipe, which cannot be read again in Korean."""
    script = """
from PySide6.QtCore import QTimer
from linviz.cli import main
from linviz.text import language
from linviz.ui import launch

def painted():
    window = launch._windows[-1]
    print(language(), len(window.session.editor.scene.points))
    window.language_chosen.emit("en")
    QTimer.singleShot(100, leave)

def leave():
    (window,) = launch._windows
    print(language(), window.isVisible())
    window.close()

launch._preload = painted
print(main(["/dev/stdin"]))
"""
    system = os.environ | {"LANG": "ko_KR.UTF-8", "LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": ""}
    result = subprocess.run(
        [sys.executable, "-c", script], input=TABLE, capture_output=True, encoding="utf-8",
        env=system, timeout=60,
    )  # fmt: skip
    assert (result.returncode, result.stdout.split()) == (0, ["ko", "4", "en", "True", "0"])
    assert "Traceback" not in result.stderr


# The command line


@pytest.mark.parametrize(
    "command", ["list models", "export run --help", "fit missing.csv", "lesson:missing"]
)
def test_commands_are_in_english_unless_asked(command, pseudo_language, korean_system, capsys):
    def output(*arguments):
        main(arguments)
        return "".join(capsys.readouterr())

    words, flag = command.split(), ("--language", pseudo_language)
    prefer("language", pseudo_language)
    english, other = output(*words, "--language", "en"), output(*flag, *words)
    assert output(*words) == english != other
    assert output(words[0], *flag, *words[1:]) == output(*words, "=".join(flag)) == other


def test_an_unknown_language_is_refused(capsys):
    assert main(["list", "models", "--language", "xx"]) == 2
    codes = ", ".join(text.languages())
    assert capsys.readouterr().err == f"linviz: --language is one of {codes}, not 'xx'.\n"


def test_python_is_in_english_whatever_a_window_speaks(pseudo_language):
    notes = linviz.fit("gaussian", [[0, 0], [1, 1]], ["a", "b"]).notes
    with pytest.raises(ValueError, match="model"):
        linviz.fit("none", [[0, 0]], ["a"])
    speak(ENGLISH)
    assert notes and notes == linviz.fit("gaussian", [[0, 0], [1, 1]], ["a", "b"]).notes
