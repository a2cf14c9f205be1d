"""The playhead, the clicker and presenter mode."""

import pytest
from PySide6.QtCore import Qt, QTimer

from linviz.figures.passages import stops
from linviz.scene.slide import Slide
from linviz.scene.view import View
from tests.lessons import RELEASED, released
from tests.models.samples import XOR, classes, scene_of
from tests.ui.lecturer import settle

BOARD = classes([(2, 1), (0, 3)], [(-1, -1), (1, -2), (1, 0)])


def by_hand(points, labels):
    """The perceptron's weights after each update, worked without linviz."""
    run, clean, n = [[0, 0, 0]], 0, 0
    while clean < len(points):
        t, phi = 1 - 2 * labels[n], [1, *points[n]]
        clean += 1
        if t * sum(w * f for w, f in zip(run[-1], phi, strict=True)) <= 0:
            run.append([w + t * f for w, f in zip(run[-1], phi, strict=True)])
            clean = 0
        n = (n + 1) % len(points)
    return run


RUN = by_hand(*BOARD)


@pytest.fixture
def you(launch):
    you = launch(Slide(scene_of("logistic", BOARD), View(snap=True)))
    you.click("model-perceptron")
    return you


def shown(you):
    return you.weights[0]


def test_it_opens_on_the_finished_run_and_steps_both_ways(you):
    assert len(RUN) > 3 and shown(you) == RUN[-1]
    for weights in RUN[-2::-1]:
        you.press("Left")
        assert shown(you) == weights
    you.press("Left")
    assert shown(you) == RUN[0]
    for step, weights in enumerate(RUN[1:], start=1):  # far faster than the animation
        you.press("Right")
        assert shown(you) == weights
        assert you.find("step").text() == f"Update {step} of {len(RUN) - 1}"


def test_the_buttons_and_the_slider_do_what_the_keys_do(you):
    for button, step in (("first", 0), ("forward", 1), ("forward", 2), ("back", 1), ("last", -1)):
        you.click(button)
        assert shown(you) == RUN[step]
    you.slide("playhead", 0.5, 2 / (len(RUN) - 1))
    assert shown(you) == RUN[2]


def test_an_update_animates_and_the_boundary_moves_last(you):
    you.press("Home Right Right")
    playback, pictures, drawn = you.window.session.playback, [], []
    timer = playback.findChild(QTimer)
    timer.setTimerType(Qt.TimerType.CoarseTimer)  # Windows has no precise one so long
    timer.setInterval(10**6)  # this test is the clock
    while playback.animating:
        drawn.append(you.session.figure.snapshot(0).classifier.weights[0].tolist())
        pictures.append(you.screenshot().tobytes())
        playback.advance(0.2)
        settle()
    assert drawn[:3] == [RUN[1]] * 3 and drawn[-1] not in (RUN[1], RUN[2])
    assert len(set(pictures)) >= 5 and shown(you) == RUN[2]


def test_play_runs_from_the_start_to_the_end_and_then_rests(you, qtbot):
    you.press("Space")
    assert shown(you) == RUN[0]
    you.press("Space")
    assert not you.window.session.playback.animating
    you.menu("speed-64")
    you.click("play")
    qtbot.waitUntil(lambda: not you.window.session.playback.playing)
    assert shown(you) == RUN[-1]
    you.session.editor.deck.mark_saved(None)
    you.press("F")
    timers = you.window.findChildren(QTimer)
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers))
    with qtbot.assertNotEmitted(you.canvas.painted, wait=200):
        pass


def test_after_an_edit_the_playhead_stays_where_it_was(you):
    you.drag((2, 1), (3, 2))
    assert shown(you) == by_hand(you.scene.points, you.scene.labels)[-1]
    you.press("Home Right Right End Home Right Right")
    you.window.session.playback.pause()
    you.drag((3, 2), (2, 2))
    assert shown(you) == by_hand(you.scene.points, you.scene.labels)[2]


def test_clicking_a_misclassified_point_makes_it_the_next_update(you):
    you.press("Home")
    you.tap((1, -2))
    assert shown(you) == [-1, -1, 2]


def test_the_keys_work_whichever_control_has_the_focus(you):
    for name in ("setting-order", "setting-rate-slider", "playhead", "tabs"):
        you.find(name).setFocus()
        you.press("Home Right PgDown PgDown Left PgUp")
        assert shown(you) == RUN[1]
    you.find("setting-rate").setFocus()
    you.press("PgDown")
    assert shown(you) == RUN[2]


def test_a_long_run_takes_few_clicks_and_can_be_skipped(launch):
    assert stops(1000) == [*range(11), 16, 32, 64, 128, 256, 512, 1000]
    you = launch(Slide(scene_of("perceptron", XOR), View(step=0)), scene_of("gaussian", XOR))
    you.press("PgDown ]")
    assert you.session.editor.deck.index == 1


def test_a_deck_without_beats_is_given_with_page_down_alone(launch):
    slides = [released(name) for name in RELEASED]
    you = launch(*slides)
    you.press("F5")
    visited, presses = [], 0
    while "last scene" not in you.sentence:
        figure, index = you.session.figure, you.session.editor.deck.index
        you.press("PgDown")
        presses += 1
        assert presses < 300
        if you.session.editor.deck.index != index or "last scene" in you.sentence:
            assert figure.step == figure.steps and not figure.view.concealed
            visited.append(index)
    assert visited == list(range(len(slides))) and not you.session.editor.deck.modified


def test_presenting_hides_the_editing_panels_and_points_still_move(you):
    you.press("F5")
    assert you.window.isFullScreen()
    assert not any(map(you.sees, ["toolbar", "sidebar"])) and you.sees("explanation")
    you.press("E")
    assert not you.sees("explanation")
    you.tap((-3, 2))
    you.drag((-3, 2), (-2, 3))
    assert you.scene.points[-1].tolist() == [-2, 3]
    you.press("Esc")
    assert not you.window.isFullScreen() and you.sees("sidebar")


def test_the_keys_that_clickers_send_destroy_nothing(you):
    you.press("Home Right F5")
    scene = you.scene
    you.press("B")
    assert you.window.grab().toImage().pixelColor(300, 300) == Qt.GlobalColor.black
    you.press("PgDown")
    assert not you.sees("blank")
    you.press(". . Esc Esc B . F5 Shift+F5 F5 B Esc Esc")
    assert you.scene is scene and shown(you) == RUN[1] and you.window.isVisible()


def test_a_hidden_answer_gives_nothing_away_until_it_is_revealed(you):
    you.press("H")
    you.window.explanation.present()
    you.hover((3, 3))
    x, y = you.pixel((3.5, -3)).astype(int)
    assert you.screenshot()[y, x].tolist() == [255, 255, 255]
    assert you.find("readout").text() == "(3, 3)"
    assert not you.sees("body-weights") and not you.sees("step")
    you.press("PgDown")
    assert you.screenshot()[y, x].tolist() != [255, 255, 255]


def test_one_control_scales_markers_and_text_and_is_remembered(you, launch):
    def marker_area():
        x, y = you.pixel((0, 3)).astype(int)
        return (
            (you.screenshot()[y - 20 : y + 20, x - 20 : x + 20] == [0, 114, 178]).all(axis=2).sum()
        )

    area, height = marker_area(), you.find("sentence").height()
    you.press("Ctrl+= Ctrl+= Ctrl+=")
    assert marker_area() / area == pytest.approx(1.5**2, rel=0.15)
    assert you.find("sentence").height() == 1.5 * height
    you.press("D")
    assert you.screenshot()[0, 0].max() < 40
    look = launch().session.appearance
    assert (look.size, look.dark) == (1.5, True)


def test_the_shortcut_sheet_opens_and_any_key_closes_it(you):
    you.press("F1")
    assert you.find("shortcut-sheet").width() <= 1024
    you.press("PgDown")
    assert not you.sees("shortcut-sheet")


def test_going_back_does_not_reveal_a_hidden_answer(you):
    you.press("H Left PgUp")
    assert you.session.editor.view.concealed


def test_undoing_a_change_of_model_returns_to_the_step(you):
    you.press("Home Right M Ctrl+Z")
    assert shown(you) == RUN[1]


def test_leaving_full_screen_by_the_system_ends_presenting(you):
    you.press("F5")
    you.window.showNormal()
    assert you.sees("sidebar")


def test_the_largest_text_still_fits_the_screen(launch):
    you = launch(released("newton"))
    for keys in ("Ctrl+= " * 6, "F5 E"):  # the explanation gives way until it is asked for
        you.press(keys)
        you.reads("weights")
        assert you.window.size().toTuple() == (1280, 720) and you.session.appearance.scale >= 1.5


def test_a_setting_can_be_changed_and_the_caption_hidden_while_presenting(launch):
    you = launch(released("priors"))
    you.press("F5 C")
    assert you.find("heading").accessibleDescription() == ""
    you.click("tune")
    you.type("setting-priors-1", "0.99")
    you.press("T")
    assert you.scene.settings(0)["priors"] == (0.99, 0.01)
    assert you.window.isFullScreen() and not you.sees("sidebar")


def test_points_placed_at_the_edge_stay_in_view_on_a_plot_of_another_shape(launch):
    you = launch(Slide(scene_of("gaussian", BOARD), View(limits=(-9, 9, -3, 3))))
    shown = you.canvas.figure_layout.viewport.limits
    you.tap((0, 0.95 * shown[3]))
    assert you.canvas.figure_layout.viewport.limits == pytest.approx(shown)
    you.press("F5 E")
    assert you.scene.points[-1, 1] < you.canvas.figure_layout.viewport.limits[3]


@pytest.mark.parametrize("larger", range(4))
def test_the_screen_itself_keeps_up_with_each_change(you, larger):
    """Most repaint only the inside of the plot, whose edges may then fall between pixels."""
    for keys in ["Ctrl+="] * larger + ["End", "Left", "Left", "Left", "2", "Home", "Ctrl+Z"]:
        you.press(keys)
        you.session.playback.pause()
        settle()
        assert you.stale_pixels() == 0, keys
