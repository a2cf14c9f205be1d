"""Decks as files, the scenes in them, and recovery."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from PySide6.QtWidgets import QMenu

from linviz.files.autosave import recovery_bytes
from linviz.files.scenes import deck_bytes, read_deck
from linviz.scene.slide import Slide
from linviz.ui.state import autosave
from tests.models.samples import BASE, scene_of
from tests.ui.lecturer import CANCEL, DISCARD, SAVE


def full_disk(descriptor):
    raise OSError(28, "No space left on device")


def titles(you):
    return [slide.title for slide in you.session.editor.deck.slides]


def test_a_saved_deck_opens_exactly_as_it_was_left(launch, tmp_path):
    you, file = launch(), tmp_path / "week 4.1.linviz"
    you.click("model-perceptron")
    you.press("Q")
    you.tap((0, 0))
    you.press("G Home Right Right Left +")
    assert you.window.isWindowModified()
    you.answering(lambda: you.press("Ctrl+S"), tmp_path / "week 4.1")
    assert not you.window.isWindowModified() and "week 4.1" in you.window.windowTitle()

    other = launch()
    recent = other.window.findChild(QMenu, "recent")
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    assert deck_bytes(other.session.editor.deck.slides) == file.read_bytes()
    assert other.weights == you.weights and other.session.editor.view == you.session.editor.view


def test_unsaved_work_is_not_discarded_without_asking(launch, tmp_path):
    you = launch()
    you.tap((0, 3))
    edited = you.scene
    for leave in (lambda: you.press("Ctrl+N"), you.window.close):
        you.answering(leave, CANCEL)
        you.answering(leave, SAVE, CANCEL)
        assert you.scene is edited and you.window.isVisible()
    you.answering(lambda: you.press("Ctrl+N"), SAVE, tmp_path / "kept.linviz")
    assert len(read_deck(tmp_path / "kept.linviz").slides[0].scene.points) == len(edited.points)
    assert not len(you.scene.points)
    you.tap((0, 3))
    you.answering(you.window.close, DISCARD)
    assert not you.window.isVisible()


def test_a_full_disk_leaves_the_old_file_and_the_window(launch, tmp_path, monkeypatch):
    file = tmp_path / "deck.linviz"
    file.write_bytes(old := deck_bytes([Slide(scene_of("gaussian", BASE))]))
    you = launch(*read_deck(file).slides, path=file)
    you.tap((0, 3))

    monkeypatch.setattr(os, "fsync", full_disk)
    you.press("Ctrl+S")
    assert "No space left" in you.sentence
    you.answering(you.window.close, SAVE)
    assert you.window.isVisible() and you.window.isWindowModified() and file.read_bytes() == old


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"{", "damaged"), (b'{"format": "linviz-scenes", "version": 99}', "newer")],
)
def test_a_bad_deck_is_refused_with_the_reason(launch, tmp_path, content, reason):
    you = launch()
    you.tap((0, 3))
    scene = you.scene
    (tmp_path / "bad.linviz").write_bytes(content)
    you.drop(tmp_path / "bad.linviz")
    assert reason in you.sentence and you.scene is scene


def test_scenes_are_added_named_reordered_deleted_and_reset(launch):
    you = launch()
    you.tab("Scenes")
    you.type("scene-title", "First")
    you.type("scene-caption", "Look at <b>x</b>.")
    assert you.find("heading").accessibleDescription() == "First Look at <b>x</b>."
    you.click("add-scene")
    you.type("scene-title", "Second")
    you.tap((0, 3))
    second = you.scene
    you.click("scene-up")
    assert titles(you) == ["Second", "First"]
    you.click_item("scene-list", 1)
    assert len(you.scene.points) == len(second.points) - 1
    you.press("PgUp")
    assert you.scene is second
    you.click("delete-scene")
    assert titles(you) == ["First"]
    you.click("offer")
    assert titles(you) == ["Second", "First"] and you.scene is second

    you.answering(lambda: you.press("Ctrl+S"), Path("deck.linviz").absolute())
    you.tap((1, 3))
    played = you.scene
    you.click("reset-scene")
    assert you.scene is second and not you.window.isWindowModified()
    you.press("Ctrl+Z")
    assert you.scene is played


def test_work_is_offered_back_after_the_process_is_killed_mid_drag(launch, qtbot, data_folder):
    script = """
        from PySide6.QtWidgets import QApplication
        from linviz.scene.slide import Slide
        from linviz.scene.scene import Scene
        from linviz.scene.view import View
        from tests.ui.lecturer import Lecturer

        you = Lecturer([Slide(Scene.empty(), View(snap=True))])
        you.tap((1, 2), (-3, 0))
        you.grab((-3, 0))
        you.hover((-2, -2))
        print("dragging", flush=True)
        QApplication.exec()
    """
    command, root = [sys.executable, "-c", textwrap.dedent(script)], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as victim:
        try:
            assert victim.stdout.readline().strip() == b"dragging"
            qtbot.waitUntil(lambda: any(data_folder.glob("recovery/*.json")), timeout=20_000)
            assert not launch().sees("banner")  # its window is still alive
        finally:
            victim.kill()
    assert autosave.DELAY_MS <= 5000

    you = launch()
    you.hover((0, 3))
    assert you.sees("banner") and you.sees("readout")
    you.click("restore")
    assert you.scene.points.tolist() == [[1, 2], [-2, -2]]
    assert you.window.isWindowModified() and not you.sees("banner")
    assert len(list(data_folder.glob("recovery/*.json"))) == 1


def test_two_windows_keep_their_own_recovery_files_until_they_close(
    launch, qtbot, data_folder, monkeypatch
):
    monkeypatch.setattr(autosave, "DELAY_MS", 1)
    windows = [launch(), launch()]
    for you in windows:
        you.tap((0, 3))
    qtbot.waitUntil(lambda: len(list(data_folder.glob("recovery/*.json"))) == 2)
    windows[1].answering(windows[1].window.close, DISCARD)
    assert len(list(data_folder.glob("recovery/*.json"))) == 1


@pytest.fixture
def saved(launch):
    """A window on a file of two scenes, opened by a relative name."""
    file, scene = Path("deck.linviz"), scene_of("logistic", BASE)
    file.write_bytes(deck_bytes([Slide(scene, title="A"), Slide(scene, title="B")]))
    return launch(*read_deck(file).slides, path=file)


def test_reopening_the_open_deck_and_saving_shows_what_was_saved(saved):
    saved.tap((0, 3))
    saved.answering(lambda: saved.drop(Path("deck.linviz").absolute()), SAVE)
    assert len(saved.scene.points) == 9


def test_a_file_changed_by_someone_else_is_not_saved_over(saved):
    Path("deck.linviz").write_bytes(theirs := deck_bytes([Slide(saved.scene)]))
    os.utime("deck.linviz", (1, 1))
    saved.tap((0, 3))
    saved.press("Ctrl+S Home Right")  # stepping does not sweep the warning away
    assert "changed by another" in saved.sentence and Path("deck.linviz").read_bytes() == theirs
    saved.answering(lambda: saved.click("offer"), Path("mine.linviz").absolute())
    assert not saved.window.isWindowModified()


def test_a_deleted_scene_can_be_restored_after_other_work(saved):
    saved.menu("delete-scene")
    saved.tap((0, 3))
    saved.menu("restore-scene")
    assert titles(saved) == ["A", "B"]


def test_a_half_typed_value_belongs_to_the_scene_it_was_typed_in(saved):
    saved.type("setting-penalty", "77", enter=False)
    saved.press("PgDown")
    saved.type("setting-penalty", "5", enter=False)
    saved.press("Esc 2")
    assert [slide.scene.settings(0)["penalty"] for slide in saved.session.editor.deck.slides] == [
        77,
        1,
    ]
    assert saved.session.editor.label == 1


def test_hiding_an_answer_is_work_to_save_and_clicking_through_is_not(saved):
    saved.press("H")
    assert saved.window.isWindowModified()
    saved.press("Ctrl+S PgDown Left + PgDown PgDown")
    assert not saved.window.isWindowModified()


def test_restored_work_keeps_its_copy_when_autosave_fails(launch, qtbot, data_folder, monkeypatch):
    (copy := data_folder / "recovery/left.json").parent.mkdir()
    copy.write_bytes(recovery_bytes([Slide(scene_of("logistic", BASE))], 0, None))
    monkeypatch.setattr(autosave, "DELAY_MS", 1)
    monkeypatch.setattr(os, "fsync", full_disk)
    you = launch()
    you.click("restore")
    qtbot.waitUntil(lambda: you.sees("autosave-warning"))
    assert "No space left" in you.find("autosave-problem").text() and copy.exists()
