"""A projector for the room, and a console on the laptop."""

from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from linviz.figures.plot import BOUNDARY_WIDTH
from linviz.figures.shapes import Label, Lines
from linviz.files.lessons import load_lesson
from linviz.files.scenes import deck_bytes
from linviz.scene import edits
from tests.figures.looking import shapes
from tests.lessons import DERIVATION, RELEASED, assert_reads, fisher_by_numpy, lesson, released
from tests.ui.lecturer import one_frame, pixels_of, plug_in, settle
from tests.ui.test_showings import CLICKERS, place


@pytest.fixture(autouse=True)
def _projector(qapp):
    plug_in(True)
    yield
    plug_in(False)


def screen_of(you, name):
    return you.find(name).window().screen().name()


def test_a_lesson_found_by_name_is_a_detour_that_leads_back(launch):
    you = launch(lesson())
    you.press("F5 Right")
    you.search("convex")
    assert you.session.editor.slide.title == load_lesson("convex").title
    you.press("Left")
    assert place(you) == (0, 2) and len(you.session.editor.deck) == 1


def test_long_notes_shrink_rather_than_scroll(launch):
    heights = []
    you = launch(lesson([{"say": "a", "notes": "Say this. " * count} for count in (2, 70, 2)]))
    you.press("F5")
    for _ in range(2):
        you.window.screens.console.draw_next()
        you.arrive()
        notes = you.find("notes")
        heights.append(notes.height())
        assert notes.visibleRegion().boundingRect().height() == notes.height()
        you.press("Right")
    assert heights[1] > 8 * heights[0]


def test_the_room_has_the_plot_and_board_alone_and_the_laptop_the_console(launch):
    you = launch(lesson(), lesson(["b"], title="Then"))
    you.press("F5")
    room = you.canvas.window()
    assert room.isFullScreen() and room.size().toTuple() == (1024, 768)
    assert {screen_of(you, name) for name in ("canvas", "board", "heading")} == {"projector"}
    ours = ("mirror", "notes", "next-beat", "clock", "setting-direction", "transport")
    assert {screen_of(you, name) for name in ours} == {"laptop"}
    assert you.find("notes").accessibleDescription() == "Ask who can do better."
    assert you.find("clock").text().startswith("0:0")
    for keys, coming in (("", r"\propto"), ("Right", "Logistic"), ("Right", "b")):
        you.press(keys)
        you.window.screens.console.draw_next()
        settle()
        assert coming in you.find("next-beat").accessibleDescription()
        assert pixels_of(you.find("next-beat")).std() > 5
    you.press("[ [")
    assert you.find("console-sentence").text() == "This is the first scene."
    assert not you.sees("sentence")


def test_without_beats_too_the_room_has_only_the_plot_until_more_is_asked_for(launch):
    you = launch(lesson([]))
    you.press("F5")
    assert not any(map(you.sees, ("sentence", "explanation")))
    you.press("E")
    assert screen_of(you, "explanation") == "projector"
    you.press("E Esc")
    assert you.sees("explanation")


def test_the_console_shows_the_rooms_picture_and_a_drag_on_it_is_live(launch):
    you = launch(lesson(DERIVATION).at_end())
    you.press("F5")
    you.grab((0, 0))
    you.hover((-1, 2))
    assert you.scene.points[0] == pytest.approx([-1, 2], abs=0.05)
    assert_reads(you.value("w"), fisher_by_numpy(you.scene)["w"])
    mirror = you.find("mirror")
    left, top, right, bottom = mirror.shown_rect.toRect().getCoords()

    def blurred(pixels):
        cells = (np.array_split(rows, 16, axis=1) for rows in np.array_split(pixels, 12))
        return np.array([[cell.mean() for cell in row] for row in cells])

    def assert_alike():
        ours, theirs = pixels_of(mirror)[top:bottom, left:right], pixels_of(you.window.centre)
        assert np.abs(blurred(ours) - blurred(theirs)).max() < 6 < blurred(theirs).std()

    assert_alike()  # in a drag it is painted at its own size
    you.let_go((-1, 2))
    assert_alike()
    for change in (
        lambda: you.press("E"),
        lambda: you.click("section-weights"),
        lambda: you.press("E Left"),
    ):
        change()
        you.arrive()
        assert mirror._picture == you.window.centre.grab().toImage().convertToFormat(
            mirror._picture.format()
        )
    you.press("Right")
    you.pick("setting-direction", "between the means")
    assert_reads(you.value("w"), fisher_by_numpy(you.scene, "means")["w"])


def test_a_question_is_answered_with_another_model_and_one_key_comes_back(launch):
    def labels():
        return [shape.text for shape in you.canvas.plots[0].shapes if isinstance(shape, Label)]

    you = launch(load_lesson("outliers"))
    you.press("F5 Right Right")
    you.arrive()
    prepared = you.weights, you.board
    assert not you.sees("way-back") and "Least squares" not in labels()
    you.grab(you.scene.points[-1])  # which a beat placed
    you.hover((11, -9))
    you.let_go((11, -9))
    you.click("model-svm")
    assert "Support vector machine" in labels() and you.sees("way-back")
    you.press("Right Left U")
    you.arrive()
    assert (you.weights, you.board) == prepared and you.session.editor.slide.number == 3
    assert not you.sees("way-back") and "Support vector machine" not in labels()
    you.press("Ctrl+Z")
    assert you.scene.model(0).id == "svm"


def test_the_lines_that_come_after_a_change_of_model_keep_the_lessons_numbers(launch):
    you = launch(load_lesson("outliers"))
    you.press("Shift+F5 Right Right Right Right")
    prepared = you.value("E_D", 4), you.value("E_D", 5), you.value("mistakes", 5)
    you.press("Left Left")
    you.click("model-logistic")
    you.press("Right")
    you.arrive()
    assert shapes(you.canvas.plots[0], Label, text="Logistic / softmax: a guess")
    you.press("Right")
    assert (you.value("E_D", 4), you.value("E_D", 5), you.value("mistakes", 5)) == prepared
    assert you.board[-2].endswith("(These numbers are still for this model: Least squares.)")


def test_a_setting_changed_by_hand_leaves_the_earlier_lines_once_a_beat_replaces_it(launch):
    means, fisher = (
        {"say": r"$\val{J}$", "set": {"direction": each}} for each in ("means", "fisher")
    )
    turnable = {"say": r"$\val{J}$", "view": {"layers": {"axis": True}}}
    you = launch(lesson([means, turnable, fisher]))
    you.press("Shift+F5 Right")
    prepared = you.value("J", 1)
    you.arrive()
    knob = you.canvas.plots[0].handles[0].where[0]
    you.drag(knob, you.snapshot.viewport.centre + np.array([0.1, 1]))
    assert you.value("J", 1) == you.value("J", 2) != prepared
    you.press("Right")
    assert you.value("J", 1) == you.value("J", 2) == prepared


def test_an_earlier_line_is_as_prepared_when_a_beat_undoes_a_change_of_model(launch):
    you = launch(load_lesson("covariance").at(6))
    you.press("Shift+F5 Right Right")
    prepared = you.window.centre.lines.worked.fits[6].settings
    you.press("Left Left")
    you.click("model-logistic")
    you.press("Right Right")
    assert prepared["covariance"] == "per-class"
    assert you.window.centre.lines.worked.fits[6].settings == prepared


def test_the_room_is_told_what_is_still_changed_when_the_lecture_goes_on(launch):
    you = launch(lesson([r"$\val{w}$", r"$\val{w0}$", "It bends."], "logistic"))
    you.press("Shift+F5")
    you.type("setting-penalty", "5")
    assert "Changed" not in you.board[-1]
    you.press("Right")
    assert you.board[-1].endswith("(Changed by hand: Penalty λ.)")
    you.click("model-perceptron")
    you.press("Right")
    assert you.board[-1] == "It bends.\n(The plot is now of this model: Perceptron.)"
    you.press("U")
    assert you.board[-1] == "It bends."


@pytest.mark.parametrize(
    ("name", "change", "label"),
    [
        ("priors", {"priors": "0.2, 0.8"}, "Priors"),
        ("threshold", {"loss": "0, 1; 6, 0"}, "Loss matrix"),
    ],
)
def test_so_is_a_setting_that_an_earlier_beat_had_set(launch, name, change, label):
    you = launch(load_lesson(name).at(4))
    you.press("Shift+F5")
    you.session.editor.edit(lambda scene: edits.change_settings(scene, 0, change))
    you.press("Right")
    assert any(line.endswith(f"(Changed by hand: {label}.)") for line in you.board)


def test_a_beat_that_replaces_the_models_takes_a_change_by_hand_off_the_earlier_lines(launch):
    you = launch(load_lesson("logistic").at(4))
    you.press("Shift+F5")
    prepared = you.value("sigma_slope", 4)
    you.type("setting-penalty", "10")
    assert you.value("sigma_slope", 4) != prepared
    you.press("Right")
    assert you.value("sigma_slope", 4) == prepared


def test_touching_another_pane_changes_no_later_line(launch):
    two = {"say": "Two.", "panes": [{"model": "fisher"}, {"model": "logistic"}]}
    you = launch(lesson([two, r"$\val{w}$"]))
    you.press("Shift+F5 Right")
    prepared = you.board
    you.press("Left")
    you.session.editor.look_at(pane=1)
    you.press("Right")
    assert you.board == prepared


def test_the_console_previews_the_numbers_that_the_room_will_get(launch):
    you = launch(load_lesson("outliers").at(3))
    you.press("Shift+F5")
    you.click("model-logistic")
    you.window.screens.console.draw_next()
    settle()
    preview = you.find("next-beat").accessibleDescription()
    you.press("Right")
    assert preview == you.board[-1] and "Least squares" in preview


def test_coming_back_restores_a_chart_that_a_beat_had_put_up(launch):
    you = launch(load_lesson("newton"))
    you.press("F5")
    chart = you.snapshot.view.enlarged
    you.press("Ctrl+K")
    you.spell("threshold")
    assert you.snapshot.view.enlarged != chart
    you.click("way-back")
    assert you.snapshot.view.enlarged == chart and not you.sees("way-back")


def test_the_room_is_warned_of_what_an_edit_did_to_the_fit(launch):
    you = launch(load_lesson("pseudo-inverse").at_end())
    you.press("F5")
    assert not you.sees("sentence")
    for x, y in you.scene.points[you.scene.points[:, 1] != 2]:
        you.grab((x, y))
        you.hover((x, 2))
        you.let_go((x, 2))
    assert "ridge" in you.find("sentence").text()


def test_the_consoles_settings_give_way_to_its_picture(launch):
    you = launch(lesson(DERIVATION))
    you.press("F5")
    width = you.find("mirror").width()
    you.press("T")
    assert not you.sees("sidebar") and you.find("mirror").width() > width + 100
    you.press("T")
    assert you.sees("sidebar") and you.find("mirror").width() == width


def test_the_wheel_works_on_the_console_too(launch):
    you = launch(lesson())
    you.press("F5")
    limits, mirror = you.session.editor.view.limits, you.find("mirror")
    where = mirror.mapTo(you.window, mirror.shown_rect.center() - QPointF(100, 0))
    QTest.wheelEvent(you.window.windowHandle(), where, QPoint(0, 120))
    assert you.session.editor.view.limits != limits


def test_the_screens_are_swapped_or_mirrored(launch):
    you = launch(lesson())
    you.press("F5 F7")
    assert (screen_of(you, "canvas"), screen_of(you, "notes")) == ("laptop", "projector")
    you.press("Right F7 F8")
    assert (screen_of(you, "canvas"), screen_of(you, "mirror")) == ("projector", "laptop")
    assert not any(map(you.sees, ("notes", "sidebar", "clock"))) and place(you) == (0, 2)
    you.press("B")
    assert (
        not pixels_of(you.canvas.window()).any()
        and not pixels_of(you.find("mirror"))[360, 640].any()
    )
    you.press("Esc Esc")
    assert you.canvas.window() is you.window and you.sees("sidebar") and not you.sees("mirror")


@pytest.mark.parametrize("keys", ["F5", "F5 F7"])
def test_unplugging_mid_drag_loses_nothing_and_plugging_in_goes_on(launch, keys):
    you = launch(lesson(), lesson())
    you.press(f"{keys} ] Right")
    you.grab((0, 0))
    you.hover((-1, 2))
    plug_in(False)
    you.let_go((-1, 2))
    assert you.canvas.window() is you.window and you.window.isFullScreen()
    assert place(you) == (1, 2) and you.scene.points[0, 1] > 1.9 and not you.sees("console")
    plug_in(True)
    you.press("Right")
    assert place(you) == (1, 3) and you.sees("console")


def test_the_console_is_rehearsed_on_one_screen(launch):
    plug_in(False)
    you = launch(lesson())
    you.press("Ctrl+F5 Right")
    before = pixels_of(you.find("mirror"))
    you.drag((0, 0), (-1, 2))
    assert screen_of(you, "notes") == "laptop" and you.scene.points[0, 1] > 1.9
    assert (pixels_of(you.find("mirror")) != before).any()
    you.press("Esc F5")
    assert not you.sees("console")


def test_twenty_scenes_are_given_twice_and_the_second_showing_starts_as_the_first(launch):
    clickers = cycle(CLICKERS)  # each press is from the next kind
    lessons = [each for each in map(released, RELEASED) if len(each.scene.panes) == 1]
    slides = [lesson(DERIVATION), *lessons[:13], *(replace(lesson(), title=t) for t in "abcdef")]
    you, saved = launch(*slides), deck_bytes(slides)
    assert len(slides) == 20

    def start():
        you.press("F5")
        you.arrive()
        return pixels_of(you.canvas.window())

    def give(meddling):
        visited = [place(you)]
        while place(you) != (19, 3):
            if meddling and place(you)[0] % 6 == 0 and visited[-2:-1] != visited[-1:]:
                you.arrive()
                you.drag(you.scene.points[0], you.scene.points[0] + 0.4, moves=1)
                you.press("I")
                you.drag(you.scene.points[1], you.scene.points[2], moves=1)
                you.press("I -")
            you.press(next(clickers)[0])
            visited.append(place(you))
        return list(dict.fromkeys(visited))

    first = start()
    route = give(meddling=True)
    you.press("Left Up PgUp C E L")
    assert len(you.session.showing.copy.changed) == 4
    you.press("Esc")
    assert deck_bytes(you.session.editor.deck.slides) == saved
    assert (start() == first).all()
    with one_frame(you.window), one_frame(you.canvas.window()):  # the first showing painted these
        assert give(meddling=False) == route
    assert {index for index, _ in route} == set(range(20))


def test_only_windows_get_a_window_of_the_system(launch):
    """A part that has one, and is moved between windows, can crash Qt when they are closed."""
    you = launch(lesson())
    you.press("Ctrl+K Esc F5 F7 F8 Esc Ctrl+F5 Esc")
    parts = [part for part in you.window.findChildren(QWidget) if not part.isWindow()]
    assert len(parts) > 100 and not [part for part in parts if part.internalWinId()]


def test_the_showing_can_end_in_the_middle_of_a_drag_on_the_console(launch):
    you = launch(lesson())
    you.press("Ctrl+F5")
    scene, mirror = you.scene, you.find("mirror")
    you.grab(scene.points[0])
    you.press("F5")
    mirror.resize(0, 0)
    you.hover(scene.points[1])
    you.let_go(scene.points[1])
    assert you.scene is scene and not you.session.editor.dragging


def test_the_room_gets_the_standard_errors_over_the_title_and_keeps_its_board(launch):
    you = launch(load_lesson("logistic").at(4))
    you.press("Shift+F5")
    you.search("how sure")
    told, canvas = you.find("sentence"), you.canvas
    assert told.isVisible() and "standard errors" in told.text() and you.sees("board")
    assert told.mapTo(canvas.window(), told.rect().bottomLeft()).y() < canvas.height() / 4
    you.press("E U")
    assert you.sees("board") and not you.sees("way-back")


def test_another_model_has_its_boundary_and_its_name_whatever_the_lesson_hid(launch):
    you = launch(load_lesson("three-roads").at(3))
    you.press("Shift+F5")
    you.click("model-least-squares")
    assert shapes(you.canvas.plots[0], Lines, width=BOUNDARY_WIDTH)[-1].paths
    you.press("Z")
    you.arrive()
    assert you.canvas.plots[0].is_tilted and shapes(
        you.canvas.plots[0], Label, text="Least squares"
    )


def test_once_the_lecture_has_gone_on_from_a_jump_an_answer_is_taken_back_first(launch):
    you = launch(*map(load_lesson, ("plane", "masking", "outliers")))
    you.press("F5 J")
    you.type("jump-search", "masks")
    assert you.sees("way-back")
    you.press("Right Right Right Right Right")
    you.click("model-logistic")
    you.press("U")
    assert place(you) == (2, 2) and you.scene.model(0).id == "least-squares"
    you.press("U")
    assert place(you) == (0, 1) and not you.sees("way-back")


def test_other_data_puts_the_board_away_until_you_come_back(launch):
    you = launch(load_lesson("fisher-threshold").at(3))
    you.press("Shift+F5")
    before = you.board
    you.click("model-logistic")  # whose `threshold` is another thing
    named = f"{before[-1]}\n(These numbers are still for this model: Fisher.)"
    assert you.board == [*before[:-1], named]
    you.press("U")
    you.search("all four")
    you.search("one vs rest")
    assert not you.sees("board") and you.scene.model(0).id == "logistic"
    you.press("U")
    you.arrive()
    assert you.sees("board") and you.board == before


def test_a_part_with_nothing_to_add_shows_no_empty_tooltip(launch):
    you = launch(lesson([{"say": "a", "notes": "Say this."}, "b"]))
    you.press("F5")
    for name in ("notes", "next-beat"):
        part = you.find(name)
        hovering = QHelpEvent(QEvent.Type.ToolTip, QPoint(), part.mapToGlobal(QPoint()))
        QApplication.sendEvent(part, hovering)
        assert not QToolTip.isVisible()
