"""Presenting a copy, by any clicker, and what can be had from it afterwards."""

import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import wakepy
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linviz.files.autosave import parse_recovery
from linviz.files.lessons import load_lesson
from linviz.files.scenes import deck_bytes, read_deck
from linviz.scene.scene import Scene
from linviz.ui.state.autosave import Autosave
from linviz.ui.widgets.slide_grid import Entry
from tests.lessons import DERIVATION, lesson, released
from tests.ui.lecturer import CANCEL, DISCARD, PLAIN, RIGHT, settle
from tests.ui.test_board import board_pixels

CLICKERS = [("Right", "Left"), ("Down", "Up"), ("PgDown", "PgUp")]


@pytest.fixture
def you(launch):
    hidden = lesson([], title="Guess", view={"concealed": True, "limits": [-2, 7, -3, 5]})
    slides = [lesson(section="4.1.4"), hidden, lesson(DERIVATION, title="Why", section="4.2")]
    path = Path("week.linviz").absolute()
    path.write_bytes(deck_bytes(slides))
    return launch(*read_deck(path).slides, path=path)


def place(you):
    return you.session.editor.deck.index, you.session.editor.slide.number


def prepared(you):
    return deck_bytes(you.session.showing.prepared.slides)


# The copy


def test_changes_last_through_a_showing_and_never_reach_the_deck(you):
    you.press("F5")
    you.drag((0, 0), (-1, 1))
    you.press("] Right + [")
    assert you.scene.points[0] == pytest.approx([-1, 1], abs=0.03)
    you.press("Ctrl+S Esc")
    assert not you.session.editor.deck.modified
    assert prepared(you) == Path("week.linviz").read_bytes()
    you.press("Shift+F5 ]")
    assert you.session.editor.view.concealed and you.session.editor.view.limits == (-2, 7, -3, 5)


def test_chosen_scenes_are_kept_beside_a_typo_fixed_meanwhile_and_can_be_undone(you):
    you.press("F5")
    for _ in range(2):
        you.drag((0, 0), (-1, 1))
        you.press("]")
    you.press("Esc")
    assert you.remark("afterwards-text").startswith("2 scenes were changed")
    assert QApplication.activeModalWidget() is None
    you.tab("Scenes")
    you.type("scene-title", "Fixed")
    you.keep("1  Fisher")
    first, second, _ = you.session.editor.deck.slides
    assert (first.title, second.scene.points[0].tolist()) == ("Fixed", [0, 0])
    assert first.scene.points[0] == pytest.approx([-1, 1], abs=0.03)
    assert you.remark("afterwards-text").startswith("1 scene was changed")
    you.press("Ctrl+Z")
    assert you.scene.points[0].tolist() == [0, 0]


def test_the_showing_is_saved_with_its_ink_but_not_over_the_prepared_deck(you):
    you.press("F5 I")
    you.drag((0, 3), (4, 4))
    you.press("Esc Esc")
    you.click("not-now")
    assert not you.sees("afterwards")
    path = Path("class.linviz").absolute()
    you.answering(lambda: you.menu("save-showing"), path)
    (stroke,) = read_deck(path).slides[0].ink
    assert stroke.places[[0, -1]] == pytest.approx(np.array([[0, 3], [4, 4]]), abs=0.03)
    assert prepared(you) == Path("week.linviz").read_bytes()


def test_a_showing_left_by_accident_can_be_resumed(you):
    you.press("F5 ] ] Right")
    you.drag((0, 0), (-1, 1))
    you.press("Esc")
    you.click("go-on")
    assert place(you) == (2, 2) and you.scene.points[0, 0] < -0.9 and you.window.isFullScreen()


def test_a_scene_added_while_presenting_is_kept_in_its_place(you):
    you.press("F5 ] Ctrl+D Esc")
    you.keep("3  Fisher")
    titles = [slide.title for slide in you.session.editor.deck.slides]
    assert titles == ["Fisher's direction", "Guess", "", "Why"]


def test_one_key_resets_a_scene(you):
    you.press("F5 Right")
    you.drag((0, 0), (-1, 1))
    you.press("I")
    you.drag((0, 3), (4, 4))
    you.press("I - 0")
    assert deck_bytes(you.session.editor.deck.slides) == prepared(you) and place(you) == (0, 1)


def test_what_is_placed_on_a_scratch_scene_stays(launch):
    you = launch(Scene.empty())
    you.press("F5")
    you.tap((1, 1), (2, 2))
    you.answering(you.window.close, CANCEL)
    assert len(you.scene.points) == 2 and not you.session.showing.presenting
    assert "now part of 1 scene" in you.sentence and not you.sees("afterwards")


def test_a_lesson_is_no_scratch_scene(launch):
    you = launch(released("fisher"))
    you.press("F5")
    you.tap((-4, 2))
    you.press("Esc")
    assert you.scene is released("fisher").scene and you.sees("afterwards")


def test_the_showing_and_the_deck_are_both_recovered_until_the_next_showing(
    you, data_folder, launch
):
    def copies():
        autosave = you.window.findChild(Autosave)
        autosave._save()
        autosave._writer.submit(int).result()
        decks = [parse_recovery(path.read_bytes()) for path in data_folder.glob("recovery/*.json")]
        return sorted((len(deck.slides[0].scene.points), deck.path is None) for deck in decks)

    you.tap((6, 4))
    you.press("F5")
    you.tap((6, 3))
    assert copies() == [(7, False), (8, True)]
    you.press("Esc")
    assert copies() == [(7, False), (8, True)]
    (file,) = (
        path for path in data_folder.glob("recovery/*.json") if b"showing" in path.read_bytes()
    )
    killed = file.read_bytes()
    you.press("F5")
    assert copies() == [(7, False)]
    file.write_bytes(killed)
    again = launch()
    assert "while presenting week.linviz" in again.find("banner-text").text()
    again.click("restore")
    assert len(again.scene.points) == 8 and again.session.editor.deck.path is None


def test_opening_another_deck_ends_the_showing(you):
    you.tap((6, 4))
    you.press("F5")
    you.answering(lambda: you.drop(Path("week.linviz").absolute()), DISCARD)
    assert not you.session.showing.presenting and len(you.scene.points) == 6


def test_no_single_key_throws_a_showing_away(you):
    you.press("F5")
    you.tap((6, 4))
    you.press("Ctrl+N")
    assert you.session.showing.presenting
    you.press("Ctrl+Q")
    assert you.window.isVisible() and you.sees("afterwards")


def test_a_field_left_with_the_cursor_does_not_stop_the_clicker(you):
    you.press("F5 T")
    you.unfold()
    you.type("setting-seed", "7", enter=False)
    you.press("Right")
    assert place(you) == (0, 2) and you.scene.shared["seed"] == 7


# Clickers


@pytest.mark.parametrize(("on", "back"), CLICKERS)
def test_every_clicker_turns_reveals_and_ends_the_black_screen(you, on, back):
    you.press(f"F5 {on} {on} {on}")
    assert place(you) == (1, 0) and you.session.editor.view.concealed
    you.press(f"B {on}")
    assert not you.sees("blank") and you.session.editor.view.concealed
    you.press(on)
    assert not you.session.editor.view.concealed
    you.press(f"{on} . {back} {back} {back} {back}")
    assert place(you) == (0, 3)


def test_nothing_changes_unseen_behind_a_black_screen(launch):
    you = launch(released("perceptron"), lesson())
    you.press("F5")
    you.tap((4, 4))
    for key in ("M", "H", "]", "Space", "Ctrl+Z", "F", "0", "3", "E", "J", "F5"):
        print(key)  # shown if it fails
        you.press("Space B")
        slide = you.session.editor.slide
        assert not you.session.playback.playing
        you.press(key)
        assert you.session.editor.slide is slide and you.window.isFullScreen()
        assert not you.sees("blank") and not you.sees("overview") and you.sees("explanation")


# Ink and the pointer


def red(pixels):
    return np.argwhere((pixels[..., 0] > 220) & (pixels[..., 1:] < 60).all(axis=-1))


def test_ink_stays_with_the_data_under_zoom_and_can_be_undone_and_wiped(you):
    you.press("F5 I")
    you.drag((1, 1), (1.2, 1.2))
    assert len(you.scene.points) == 6
    for keys in ("", "+ +"):
        you.press(keys)
        assert red(you.screenshot()).mean(axis=0)[::-1] == pytest.approx(
            you.pixel((1.1, 1.1)), abs=3
        )
    for keys, is_inked in (("Ctrl+Z", False), ("Ctrl+Y", True), ("W", False), ("Ctrl+Z", True)):
        you.press(keys)
        assert bool(len(red(you.screenshot()))) == is_inked


def test_ink_on_the_board_stays_with_its_line_and_a_finger_draws_too(you):
    you.press("F5 ] ] I")
    board, finger = you.find("board"), QTest.createTouchDevice()
    rect = dict(board.spots())["J"]
    start, end = (
        board.mapTo(you.window, p.toPoint()) for p in (rect.bottomLeft(), rect.bottomRight())
    )
    for move, where in (("press", start), ("move", end), ("release", end)):
        handle = you.window.windowHandle()
        getattr(QTest.touchEvent(handle, finger, False), move)(0, where, handle).commit()
        settle()
    for _ in range(3):
        rect, ink = dict(board.spots())["J"], red(board_pixels(you))
        assert ink.mean(axis=0) == pytest.approx([rect.bottom(), rect.center().x()], abs=3)
        you.press("Right")
        you.arrive()


def test_the_large_pointer_follows_the_mouse_and_points_can_still_be_dragged(you):
    you.press("F5 L")
    you.drag((0, 0), (-1, 1))
    trail = you.find("trail")
    assert you.scene.points[0, 0] < -0.9 and len(trail.places) > 3
    here = you.canvas.viewport().mapTo(you.window, QPointF(*you.pixel((-1, 1)))) + QPointF(0, 8)
    colour = you.window.grab().toImage().pixelColor(here.toPoint())
    assert colour.red() > 200 > 110 > colour.green()
    trail.places = type(trail.places)((when - 1, at) for when, at in trail.places)
    trail._fade()
    assert len(trail.places) == 1
    you.press("L")
    assert not you.sees("trail")


# Jumping


def test_the_overview_has_the_scenes_by_section_and_typing_goes_to_one(you, monkeypatch):
    # One lesson with known words, as a built-in one could be the better match.
    entry = Entry("Masking", released("masking"), "masking")
    monkeypatch.setattr("linviz.ui.hall.overview.lesson_ids", lambda: [entry.target])
    monkeypatch.setattr("linviz.ui.hall.overview.lesson_entry", lambda _: entry)
    you.press("F5 Right J")
    grid = you.find("jump-list")
    names = [grid.item(row).text() for row in range(6)]
    assert names == ["§4.1", "1  Fisher's direction", "2  Guess", "§4.2", "3  Why", "Lessons"]
    assert not grid.item(1).icon().isNull()
    you.type("jump-search", "why")
    assert place(you) == (2, 1) and not you.sees("overview")
    you.press("U")
    assert place(you) == (0, 2)
    you.press("J Right Return")
    assert place(you) == (1, 0)
    you.press("J M Esc")
    assert place(you) == (1, 0) and you.session.showing.presenting and not you.sees("overview")


@pytest.mark.parametrize("way_back", ["U", "Right"])
def test_a_lesson_is_borrowed_for_a_question_and_goes_again(you, way_back):
    you.press("F5 Right J")
    if way_back == "U":
        you.wait_for_pictures("jump-list")
    borrowed = load_lesson("masking")
    you.type("jump-search", borrowed.title)
    assert you.session.editor.deck.history.saved.title == borrowed.title
    assert you.session.editor.slide.beats == borrowed.beats
    assert (you.scene.points == borrowed.at(1).scene.points).all()
    for _ in borrowed.beats[1:]:
        you.press("Right")
    assert place(you) == (3, len(borrowed.beats))
    you.press(way_back)
    assert place(you) == (0, 2) and len(you.session.editor.deck) == 3
    you.press("Esc")
    assert not you.sees("afterwards")


# Accidents


def test_a_drag_that_misses_does_nothing_while_presenting(you):
    you.press("F5")
    slide = you.session.editor.slide
    you.drag((1, 4), (3, 3))
    assert you.session.editor.slide is slide
    you.grab((1, 4), button=RIGHT)
    you.hover((3, 3))
    you.let_go((3, 3), button=RIGHT)
    assert you.session.editor.view.limits != slide.view.limits


def test_the_display_is_kept_awake_for_as_long_as_the_showing(you, monkeypatch):
    asked, released = threading.Event(), threading.Event()

    @contextmanager
    def presenting(**_):
        asked.set()
        yield
        released.set()

    monkeypatch.setattr(wakepy.keep, "presenting", presenting)
    you.press("F5")
    assert asked.wait(10) and not released.is_set()
    you.press("Esc")
    assert released.wait(10)


def width(you):
    return np.diff(you.canvas.frame().limits)[0]


def test_a_flick_on_a_touchpad_is_gentle_and_a_pinch_zooms(you):
    before, where = width(you), you.canvas.viewport().mapTo(you.window, QPointF(*you.pixel((2, 1))))
    phases = Qt.ScrollPhase
    for phase in [phases.ScrollUpdate] * 10 + [phases.ScrollMomentum] * 15:  # 1,000 pixels
        QTest.wheelEvent(
            you.window.windowHandle(), where, QPoint(0, 80), QPoint(0, 40), PLAIN, phase
        )
        settle()
    assert 1.1 < before / width(you) < 1.5
    before, at = width(you), QPointF(*you.pixel((2, 1)))
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(you.canvas.viewport(), pinch)
    settle()
    assert before / width(you) == pytest.approx(1.25)
    assert you.pixel((2, 1)) == pytest.approx(at.toTuple(), abs=1)


def test_two_fingers_on_a_touch_screen_zoom(you):
    before, finger, handle = width(you), QTest.createTouchDevice(), you.window.windowHandle()
    middle = you.canvas.viewport().mapTo(you.window, QPointF(*you.pixel((2, 4)))).toPoint()
    for move, gap in (("press", 40), ("move", 45), ("move", 60), ("move", 80), ("release", 80)):
        touch = QTest.touchEvent(handle, finger, False)
        for number, side in enumerate((-1, 1)):
            getattr(touch, move)(number, middle + QPoint(side * gap, 0), handle)
        touch.commit()
        settle()
    assert 1.5 < before / width(you) < 2.1 and len(you.scene.points) == 6


def strike(you, letter, modifiers=PLAIN):
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), modifiers, letter)
    QApplication.sendEvent(you.window.windowHandle(), event)
    settle()


@pytest.mark.parametrize(("hide", "undo", "second"), ["ㅗㅋ2", "ря2", "hzé"])
def test_the_keys_work_in_korean_russian_and_french(you, hide, undo, second):
    def key(letter, modifiers=PLAIN):
        if letter.isascii():
            you.press("Ctrl+" * (modifiers != PLAIN) + letter.upper())
        else:
            strike(you, letter, modifiers)

    assert not you.canvas.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    key(second)
    you.tap((6, 4))
    assert you.scene.labels[-1] == 1 and len(you.scene.points) == 7
    key(hide)
    key(undo, Qt.KeyboardModifier.ControlModifier)
    assert you.session.editor.view.concealed and len(you.scene.points) == 6


@pytest.mark.parametrize("keys", ["F2", "F5 F2"])
def test_a_class_is_renamed_through_an_input_method(you, keys):
    you.press(keys)
    field = you.find("class-name")
    assert field.window() is you.window and field.hasFocus()
    QApplication.sendEvent(field, QInputMethodEvent("붓", []))
    typed = QInputMethodEvent()
    typed.setCommitString("붓꽃")
    QApplication.sendEvent(field, typed)
    you.press("Return")
    assert you.scene.class_names[0] == "붓꽃" and not you.sees("class-name")
