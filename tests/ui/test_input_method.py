"""Typing Korean, where the last syllable is not in the field until something ends it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent, QInputMethodQueryEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from tests.ui.lecturer import LEFT, PLAIN, settle

HANGUL = (
    ("", "ㅎ"),
    ("", "한"),
    ("한", "ㄱ"),
    ("", "글"),
)  # committed, and pending


def compose(you, steps=HANGUL):
    """The panels are refreshed after each key."""
    field = QApplication.focusWidget()
    QApplication.sendEvent(field, query := QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled))
    assert query.value(Qt.InputMethodQuery.ImEnabled)
    assert field.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    for committed, pending in steps:
        event = QInputMethodEvent(pending, [])
        event.setCommitString(committed)
        QApplication.sendEvent(field, event)
        you.session.panels_outdated.emit()
        settle(1)
        if hasattr(field, "document"):
            assert field.textCursor().block().layout().preeditAreaText() == pending


def test_a_beat_keeps_its_last_syllable_however_it_is_left(launch):
    you = launch()
    editor = you.session.editor
    you.press("K")
    compose(you)
    assert editor.slide.beat.say == "한"
    you.press("Ctrl+Return")
    compose(you)
    you.press("Tab")
    compose(you, [("", "끝")])
    you.press("Escape")
    assert [(beat.say, beat.notes) for beat in editor.slide.beats] == [("한글", ""), ("한글", "끝")]

    you.press("Shift+K")
    compose(you, [("", "날")])
    button = you.find("beat-editor").findChild(object, "duplicate-beat")
    you._send(QTest.mouseClick, button, button.rect().center(), LEFT, PLAIN)  # it takes no focus
    assert [beat.say for beat in editor.slide.beats] == ["한글", "한글날", "한글날"]

    you.type("scene-title", "", enter=False)
    compose(you)
    you.press("Return")
    you.type("scene-caption", "", enter=False)
    compose(you, [("", "끝")])
    you.find("scene-try_this").setFocus()
    compose(you, [("", "왜"), ("왜", "")])  # which the input method ends by itself
    you.press("Escape")
    assert (editor.slide.title, editor.slide.caption, editor.slide.try_this) == ("한글", "끝", "왜")


def test_a_name_is_kept_whole_by_enter_or_leaving_and_dropped_whole_by_escape(launch):
    you = launch()
    before = you.scene.classes[0].name
    for ending, steps, name in (
        (lambda: you.press("Escape"), HANGUL, before),
        (lambda: you.press("Return"), HANGUL, "한글"),
        (you.canvas.setFocus, [("", "개")], "개"),
    ):
        you.window.commands["rename-class"].trigger()
        compose(you, steps)
        ending()
        assert you.scene.classes[0].name == name


def test_the_boxes_that_find_things_take_the_last_syllable(launch):
    scene = starter_slide().scene
    you = launch(Slide(scene, title="한식"), Slide(scene, title="옛 한글"))
    you.press("J")
    compose(you)
    you.press("Return")
    assert you.session.editor.slide.title == "옛 한글"

    you.press("Ctrl+K")
    compose(you)
    you.press("Return")
    assert you.find("search-field").text() == "한글"
    you.press("Escape K")
    you.click("pick-value")
    compose(you, [("", "W")])
    assert you.find("quantities").currentItem().text(0).lower().startswith("w")
    compose(you, [("", "w")])  # Qt has not switched it off
    you.press("Escape")


def test_coordinates_can_come_through_an_input_method(launch):
    you = launch()
    you.press("Return")
    compose(you, [("", "1, 2")])
    you.press("Return")
    assert you.scene.points[-1].tolist() == [1, 2]

    you.press("Ctrl+T")
    you.click_cell(0, 1, twice=True)
    compose(you, [("", "3")])
    you.press("Return")
    assert you.scene.points[0, 0] == 3
