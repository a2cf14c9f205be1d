"""Ways in which work could be lost."""

import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.files.autosave import recovery_bytes
from linviz.files.scenes import PointsText, check_room, deck_bytes, read_deck, schema, writer
from linviz.scene import edits
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.ui.state import autosave
from tests.files.helpers import SAMPLES
from tests.lessons import released
from tests.models.samples import BASE, scene_of
from tests.ui.lecturer import SHIFT

DECK = Path("deck.linviz")


def titles(you):
    return "".join(slide.title for slide in you.session.editor.deck.slides)


def write_deck(names):
    DECK.write_bytes(deck_bytes([Slide(scene_of("logistic", BASE), title=name) for name in names]))


def leave_behind(data_folder, content):
    (file := data_folder / "recovery/left.json").parent.mkdir(exist_ok=True)
    file.write_bytes(content)
    return file


@pytest.fixture
def you(launch):
    write_deck("ABC")
    return launch(*read_deck(DECK).slides, path=DECK)


@pytest.fixture
def killed(you, qtbot, data_folder, monkeypatch):
    """Leaves what a window with one more point would if it were killed."""
    monkeypatch.setattr(autosave, "DELAY_MS", 1)
    you.tap((0, 3))
    qtbot.waitUntil(lambda: any(data_folder.glob("recovery/*.json")))
    content = next(data_folder.glob("recovery/*.json")).read_bytes()
    you.leave()
    qtbot.waitUntil(lambda: not any(data_folder.glob("recovery/*.json")))
    return leave_behind(data_folder, content)


def test_restored_work_saves_to_its_file_if_that_has_not_changed(killed, launch):
    you = launch()
    assert "deck.linviz (3 scenes)" in you.find("banner-text").text()
    you.click("restore")
    you.press("Ctrl+S")
    assert len(read_deck(DECK).slides[0].scene.points) == 9


@pytest.mark.parametrize("restored_first", [False, True])
def test_restored_work_does_not_overwrite_a_newer_file(killed, launch, restored_first):
    you = launch()
    if restored_first:
        you.click("restore")
    write_deck("WXYZ")
    if not restored_first:
        you.click("restore")
    you.press("Ctrl+S")
    assert "changed by another" in you.sentence and len(read_deck(DECK)) == 4


def test_work_that_does_not_know_its_files_version_asks_for_a_name(launch, data_folder):
    write_deck("WXYZ")
    leave_behind(data_folder, recovery_bytes([Slide(scene_of("logistic", BASE))], 0, DECK))
    you = launch()
    you.click("restore")
    you.press("Ctrl+S")
    assert "may have been changed" in you.sentence and len(read_deck(DECK)) == 4
    you.answering(lambda: you.click("offer"), Path("mine.linviz").absolute())
    assert len(read_deck(Path("mine.linviz"))) == 1


@pytest.mark.parametrize("lock", [b"", b"\0\0\0", b"1\nlinviz\nanother-host\n", b"1\n\n\n"])
def test_a_lock_that_nobody_holds_hides_no_work(launch, data_folder, lock):
    file = leave_behind(data_folder, (SAMPLES / "recovery-version-1.json").read_bytes())
    file.with_suffix(".lock").write_bytes(lock)
    you = launch()
    assert not launch().sees("banner")  # the first window has it now
    you.activate()
    you.click("restore")
    assert you.window.isWindowModified()


def test_failing_autosave_is_on_show_beside_an_offer_and_while_presenting(
    launch, data_folder, monkeypatch, qtbot
):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    leave_behind(data_folder, (SAMPLES / "recovery-version-1.json").read_bytes())
    monkeypatch.setattr(autosave, "DELAY_MS", 1)
    you = launch()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        you.tap((0, 3))
        qtbot.waitUntil(lambda: you.sees("autosave-warning"))
        assert you.sees("restore")
        you.press("F5")
        assert you.sees("autosave-warning") and not you.sees("restore")
    you.tap((1, 3))
    qtbot.waitUntil(lambda: not you.sees("autosave-warning"))


def test_autosave_turns_only_the_edited_scene_into_text(monkeypatch):
    slides, kept, turned = [Slide(generate("xor", seed=k)) for k in range(3)], PointsText(), []
    deck_bytes(slides, 0, kept)
    slides[1] = Slide(edits.add_points(slides[1].scene, np.zeros((1, 2)), 0))
    whole, rows = deck_bytes(slides), writer.point_rows
    monkeypatch.setattr(
        writer, "point_rows", lambda *given: turned.append(given[0]) or rows(*given)
    )
    assert deck_bytes(slides, 0, kept) == whole and turned == [slides[1].scene]


def test_whatever_the_window_accepts_can_be_saved(launch, monkeypatch):
    monkeypatch.setattr(schema, "MAX_BYTES", 100_000)
    you = launch(Slide.showing(generate("overlapping", 900)))
    editor = you.session.editor

    def is_refused(act):
        act()
        assert len(deck_bytes(editor.deck.slides)) <= schema.MAX_BYTES
        return "too large to save" in you.sentence

    assert any(is_refused(lambda: you.press("Ctrl+D")) for _ in range(6))
    assert is_refused(lambda: you.menu("standardise"))  # which gives every number more digits
    you.wheel((0, 0), 1)
    assert not is_refused(lambda: you.menu("clear"))
    you.press("[")
    assert not is_refused(lambda: you.press("Ctrl+D"))
    you.press("]")
    assert is_refused(lambda: you.press("Ctrl+Z Ctrl+Z")) or len(editor.deck) < 4


@pytest.mark.parametrize("standardised", [False, True])
def test_the_room_left_is_told_to_within_its_margin(monkeypatch, standardised):
    scene = generate("blobs", 20_000)
    scene = edits.standardise(scene) if standardised else scene
    scene = edits.remove_points(edits.pin_ghost(scene, 0, None), np.arange(0, 20_000, 3))
    size = len(deck_bytes(slides := [Slide(scene, caption="붓꽃" * 1000)]))
    monkeypatch.setattr(schema, "MAX_BYTES", round(1.05 * size))
    check_room([], slides)
    monkeypatch.setattr(schema, "MAX_BYTES", round(1.01 * size))
    with pytest.raises(InputError, match="too large to save"):
        check_room([], slides)


def test_rearranging_scenes_is_undone_in_its_turn_among_edits(you):
    you.tap((0, 3))
    you.menu("scene-down")
    you.menu("scene-down")
    you.tap((1, 3))
    you.press("Ctrl+D")
    you.menu("delete-scene")
    states = [(titles(you), len(you.session.editor.deck), len(you.scene.points))]
    for _ in range(6):
        you.press("Ctrl+Z")
        states.append((titles(you), len(you.session.editor.deck), len(you.scene.points)))
    assert states == [
        ("BCA", 3, 10), ("BCA", 4, 10), ("BCA", 3, 10), ("BCA", 3, 9), ("BAC", 3, 9),
        ("ABC", 3, 9), ("ABC", 3, 8),
    ]  # fmt: skip
    assert not you.window.isWindowModified()
    for state in states[-2::-1]:
        you.press("Ctrl+Y")
        assert (titles(you), len(you.session.editor.deck), len(you.scene.points)) == state


def test_undo_does_not_take_away_an_added_scene_that_has_work_in_it(you):
    you.press("Ctrl+D")
    you.tap((0, 3))
    you.press("[ Ctrl+Z")
    assert len(you.session.editor.deck) == 4


def test_resetting_a_scene_keeps_its_new_words(you):
    you.tab("Scenes")
    you.type("scene-title", "New")
    you.tap((0, 3))
    you.press("Ctrl+R")
    assert titles(you) == "NewBC" and len(you.scene.points) == 8


def test_a_lessons_words_go_with_its_points_and_the_users_own_stay(launch):
    lesson = released("covariance")
    you = launch(lesson)
    you.tab("Scenes")
    you.type("scene-title", "Mine")
    you.menu("bundled-iris")
    assert (titles(you), you.session.editor.slide.caption) == ("Mine", "")
    you.press("Ctrl+R")
    assert vars(you.session.editor.slide) == vars(replace(lesson, title="Mine"))


def test_draw_again_follows_the_scene_through_undo_and_reopening(launch, tmp_path):
    you = launch()
    you.menu("dataset-rings")
    you.menu("dataset-moons")
    you.press("Ctrl+Z R")
    assert np.array_equal(you.scene.points, generate("rings", seed=1).points)
    you.answering(lambda: you.press("Ctrl+S"), tmp_path / "deck.linviz")
    other = launch(*read_deck(DECK).slides)
    other.press("R")
    assert np.array_equal(other.scene.points, generate("rings", seed=2).points)
    other.tap((0, 2), keys=SHIFT)
    assert other.scene.recipe is None
    other.press("R")  # from the truth, which outlives the edit
    assert other.scene.recipe.dataset == "truth" and len(other.scene.points) == 61
