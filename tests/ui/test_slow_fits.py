"""A slow fit goes on out of the way. These fits last until the test lets them end."""

import gc
import json
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linviz.files.scenes import read_deck
from linviz.jobs import checkpoint
from linviz.models import MODELS
from linviz.scene.fitting import fit_pane
from linviz.scene.slide import Slide
from linviz.ui.dialogs import progress
from linviz.ui.state import fitter
from tests.models.samples import BASE, scene_of
from tests.ui.lecturer import DISCARD, settle


class Gate:
    """Holds up the Gaussian model's fits while it is shut."""

    def __init__(self):
        self.fit, self.open = MODELS["gaussian"].fit, threading.Event()
        self.open.set()
        self.sizes, self.waiting = [], 0
        self.heeds_cancelling = True

    def __call__(self, task):
        self.sizes.append(len(task.data))
        self.waiting += 1
        try:
            while not self.open.wait(0.001):
                if self.heeds_cancelling:
                    checkpoint(0.25)
        finally:
            self.waiting -= 1
        return self.fit(task)


@pytest.fixture
def gate(monkeypatch):
    gate = Gate()
    monkeypatch.setitem(MODELS, "gaussian", replace(MODELS["gaussian"], fit=gate))
    monkeypatch.setattr(fitter, "TICK_MS", 5)
    monkeypatch.setattr(fitter, "STALE_AFTER", 0.01)
    monkeypatch.setattr(fitter, "PROGRESS_AFTER", 0.02)
    yield gate
    gate.open.set()


@pytest.fixture
def you(launch, gate):
    you = launch(scene_of("gaussian", BASE), scene_of("gaussian", BASE))
    you.wait_for_fits(False)
    gate.open.clear()
    yield you
    gate.open.set()


def finish(you, gate):
    gate.open.set()
    you.wait_for_fits()
    return fit_pane(you.scene).classifier().weights.tolist()


def darkness_of_the_boundary(you):
    x, y = you.pixel((2, -3)).astype(int)
    return 255 - you.screenshot()[y, x - 2 : x + 3].max(axis=1).min()


def test_the_point_follows_while_the_last_boundary_stays_faded(you, gate, qtbot):
    weights, fresh = you.weights, darkness_of_the_boundary(you)
    you.grab((-1, 1))
    for place in [(-2, 2), (-3, 3)]:
        you.hover(place)
        x, y = you.pixel(place).astype(int)
        assert you.screenshot()[y, x].tolist() == [0x00, 0x72, 0xB2]
    you.let_go((-3, 3))
    qtbot.waitUntil(lambda: "25%" in you.sentence)
    settle()
    assert you.weights == weights and 30 < darkness_of_the_boundary(you) < fresh / 2
    assert finish(you, gate) == you.weights != weights
    assert "classified correctly" in you.sentence and not you.session.fitter.is_stale


def test_esc_stops_a_fit_until_it_is_asked_for_again(you, gate, qtbot):
    you.press("F5")
    you.tap((0, 3))
    you.press("Esc")
    qtbot.waitUntil(lambda: gate.waiting == 0)
    you.wheel((0, 0), 1)
    assert "stopped" in you.sentence and you.session.showing.presenting
    assert not you.session.fitter.jobs
    you.click("offer")
    assert finish(you, gate) == you.weights


def test_the_next_edit_cancels_a_fit(you, gate, qtbot):
    you.tap((0, 3), (1, 3))
    qtbot.waitUntil(lambda: gate.sizes[-1] == 10 and gate.waiting == 1)
    assert finish(you, gate) == you.weights


def test_a_late_result_never_replaces_a_newer_one(you, gate, qtbot):
    gate.heeds_cancelling = False
    you.tap((0, 3))
    you.click("model-least-squares")
    weights = finish(you, gate)
    qtbot.waitUntil(lambda: gate.waiting == 0)
    qtbot.wait(20)
    assert you.weights == weights and you.snapshot.outcome.model.id == "least-squares"


def test_a_quick_model_beside_a_slow_one_does_not_wait_for_it(you, qtbot):
    you.menu("beside-least-squares")
    you.tap((0, 3))
    qtbot.waitUntil(lambda: you.session.figure.outcomes[1].scene is you.scene)
    assert you.session.figure.outcomes[0].scene is not you.scene


def test_the_explanation_follows_the_texts_size_during_a_slow_fit(you):
    height = you.find("body-formula").height()
    you.tap((0, 3))
    you.press("Ctrl+-")
    you.window.explanation.present()
    assert not you.session.fitter.is_current and you.find("body-formula").height() < height


def test_another_scene_does_not_borrow_the_last_ones_boundary(you):
    you.press("]")
    assert not you.snapshot.has_answer and "Fitting" in you.sentence


def test_undo_redo_pinning_and_exporting_reuse_fits(you, gate, tmp_path):
    start = you.weights
    you.tap((0, 3))
    edited = finish(you, gate)
    count = len(gate.sizes)
    you.press("Ctrl+Z")
    assert you.weights == start
    you.press("Ctrl+Y G")
    you.answering(lambda: you.press("Ctrl+E"), {}, tmp_path / "figure.png")
    assert you.weights == edited and len(gate.sizes) == count


def test_painting_fits_nothing(you, gate):
    you.press("G")
    count = len(gate.sizes)
    you.window.grab()
    assert len(gate.sizes) == count and you.session.figure.pinned[0].fit.classifier


def when_progress_shows(monkeypatch, act):
    def look():
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.objectName() == "progress":
            timer.stop()
            act(dialog)

    monkeypatch.setattr(progress, "DIALOG_AFTER", 0)
    timer = QTimer(interval=1, timeout=look)
    timer.start()
    return timer


@pytest.mark.parametrize("keys", ["", "Esc"])
def test_an_export_waits_for_the_finished_fit(you, gate, monkeypatch, tmp_path, keys):
    you.tap((0, 3))
    you.press(keys)
    timer = when_progress_shows(monkeypatch, lambda dialog: gate.open.set())
    you.answering(lambda: you.menu("export-weights"), tmp_path / "w.json")
    assert not timer.isActive()
    assert json.loads(Path("w.json").read_bytes())["weights"] == finish(you, gate)


def test_that_wait_can_be_cancelled(you, monkeypatch, tmp_path):
    you.tap((0, 3))
    timer = when_progress_shows(monkeypatch, lambda box: QTest.keyClick(box, Qt.Key.Key_Escape))
    you.answering(lambda: you.menu("export-weights"), tmp_path / "w.json")
    assert not timer.isActive() and "Cancelled" in you.sentence and not Path("w.json").exists()


def test_saving_autosaving_and_closing_do_not_wait_for_a_fit(
    you, gate, qtbot, tmp_path, data_folder
):
    gate.heeds_cancelling = False
    you.tap((0, 3))
    qtbot.waitUntil(lambda: any(data_folder.glob("recovery/*.json")))
    you.answering(lambda: you.press("Ctrl+S"), tmp_path / "deck.linviz")
    assert len(read_deck(tmp_path / "deck.linviz").slides[0].scene.points) == 9
    you.tap((1, 3))
    you.answering(you.window.close, DISCARD)
    assert not you.window.isVisible() and gate.waiting


def test_a_window_opens_on_its_points_before_a_slow_first_fit(launch, gate):
    from linviz.scene.deck import Deck
    from linviz.ui.window import Window

    gate.open.clear()
    window = Window(Deck([Slide(scene_of("gaussian", BASE))]))
    assert not window.session.figure.focus.has_answer and window.session.fitter.jobs
    window.session.fitter.stop()
    window.deleteLater()


def test_garbage_is_collected_only_on_the_windows_thread(you, gate, qtbot):
    """Elsewhere, destroying a Qt object can deadlock."""
    threads = set()
    gc.callbacks.append(note := lambda *_: threads.add(threading.current_thread()))
    try:
        gate.fit, fit = (lambda task: ([[] for _ in range(50_000)], fit(task))[1]), gate.fit
        you.tap((0, 3))
        finish(you, gate)
    finally:
        gc.callbacks.remove(note)
    assert threads <= {threading.main_thread()}
    qtbot.waitUntil(gc.isenabled)
