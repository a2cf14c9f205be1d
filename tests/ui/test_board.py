"""Giving a lecture with beats."""

import numpy as np
import pytest
from PySide6.QtCore import QElapsedTimer, QPoint, QPointF
from PySide6.QtTest import QTest

from linviz.figures.board.latex import Mention
from linviz.figures.shapes import Lines
from linviz.figures.theme import channels
from linviz.files.scenes import parse_deck
from linviz.ui.paint.prose import Word
from tests.files.helpers import BLACKBOARD
from tests.lessons import (
    DERIVATION,
    assert_reads,
    deck_text,
    fisher_by_numpy,
    lesson,
    released,
    stored_scene,
)
from tests.ui.lecturer import LEFT, PLAIN, pixels_of, settle

RUN = np.column_stack(BLACKBOARD).tolist()


def perceptron(beats):
    return lesson(beats, "perceptron", points=[[x, y, int(k)] for x, y, k in RUN])


def board_pixels(you):
    return pixels_of(you.find("board"))


@pytest.fixture
def held_clock(monkeypatch):
    """A move to a beat goes on only as the test advances it."""
    monkeypatch.setattr(QElapsedTimer, "restart", lambda clock: 0)


def test_the_clicker_goes_through_the_beats_and_scenes_and_back(launch):
    you = launch(lesson(), lesson(["a", "b"]))
    editor, visited = you.session.editor, []
    for key in ["PgDown"] * 5 + ["PgUp"] * 5:
        you.press(key)
        visited.append((editor.deck.index, editor.slide.number))
    there = [(0, 2), (0, 3), (1, 1), (1, 2)]
    assert visited == [*there, (1, 2), (1, 1), (0, 3), (0, 2), (0, 1), (0, 1)]
    you.press("PgDown ] [")
    assert editor.slide.number == 1 and not editor.deck.modified


def test_a_student_has_the_arrow_keys_buttons_and_dots(launch):
    you = launch(lesson())
    you.press("Right Right Left")
    assert you.session.editor.slide.number == 2
    you.click("previous")
    assert you.board == ["Project on the line between the means: J = 3.99."]
    you.click("next")
    assert len(you.board) == 2
    dots = you.find("beat-dots")
    you._send(QTest.mouseClick, dots, dots.places()[2].toPoint(), LEFT, PLAIN)
    assert dots.accessibleDescription() == "Beat 3 of 3"


def test_the_board_has_the_explanations_place_and_one_key_swaps_them(launch):
    you = launch(lesson(), lesson([]))
    assert you.sees("board") and not you.sees("explanation")
    you.press("E")
    assert not you.sees("board") and "wᵀφ" in you.reads("weights")
    you.press("PgDown")
    assert you.sees("board") and not you.sees("explanation")
    you.press("]")
    assert you.sees("explanation") and not you.sees("board")


def test_every_number_follows_a_drag_and_no_formula_moves(launch):
    you = launch(lesson(DERIVATION).at_end(), size=(1600, 1000))
    before, spots = board_pixels(you), you.find("board").spots()
    you.grab((0, 0))
    for place in [(-1, 1), (0.5, 4), (2.5, -2)]:
        you.hover(place)
        expected = fisher_by_numpy(you.scene)
        for name in expected:
            assert_reads(you.value(name), expected[name])
        assert you.find("board").spots() == spots
    changed = (board_pixels(you) != before).any(axis=2)
    assert changed.any()
    for _, rect in spots:
        left, top, right, bottom = rect.toAlignedRect().getCoords()
        changed[top:bottom, left:right] = False
    assert not changed.any()
    you.let_go(place)
    assert you.find("board").spots() == spots


def test_an_earlier_line_about_another_model_follows_a_drag_too(launch):
    you = launch(lesson().at_end())
    you.grab((0, 0))
    you.hover((-1, 2))
    assert_reads(you.value("J", 1), fisher_by_numpy(you.scene, "means")["J"])
    you.let_go((-1, 2))
    assert_reads(you.value("w", 2), fisher_by_numpy(you.scene)["w"])


def test_earlier_lines_go_grey_and_the_newest_has_its_colours(launch):
    you = launch(lesson([r"$\link{S_W}{\mathbf{SSS}}$", r"$\link{m1}{\mathbf{mmm}}$"]))

    def has(name, line):
        colour = you.window.centre.lines.worked.lines[line].line.colours[name]
        return (board_pixels(you) == channels(colour)).all(axis=2).any()

    assert has("S_W", 0)
    you.press("PgDown")
    you.arrive()
    assert has("m1", 1) and not has("S_W", 0)


def test_pointing_at_a_symbol_or_at_its_shape_lights_both(launch):
    you = launch(lesson().at(2))
    board, quiet = you.find("board"), (board_pixels(you), you.screenshot())

    def are_lit():
        return (board_pixels(you) != quiet[0]).any(), (you.screenshot() != quiet[1]).any()

    you._send(QTest.mouseMove, board, dict(board.spots())["S_W"].center().toPoint())
    assert you.session.pointed == "S_W" and are_lit() == (True, True)
    you._send(QTest.mouseMove, board, QPoint(5, board.height() - 5))
    assert are_lit() == (False, False)
    ellipses = you.canvas.plots[0].linked["S_W"][0]
    assert isinstance(ellipses, Lines)
    you.hover(ellipses.paths[1][10])
    assert you.session.pointed == "S_W" and are_lit() == (True, True)


def test_what_changes_moves_there_and_a_press_meanwhile_is_not_lost(launch, held_clock):
    beats = [{"set": {"direction": "means"}}, {"set": {"direction": "fisher"}}]
    you = launch(lesson([*beats, {"points": [[-2, 4, 0, 0]]}, {}]))
    session, start = you.session, you.weights[0][1:]

    def angle(w):
        return np.arctan2(w[1], w[0]) % (2 * np.pi)

    you.press("PgDown")
    session.transition.advance(0.18)
    shown, end = session.figure.snapshot(0).classifier.weights[0, 1:], you.weights[0][1:]
    assert angle(end) + 0.1 < angle(shown) < angle(start) - 0.1
    you.press("PgDown")
    assert angle(session.figure.snapshot(0).classifier.weights[0, 1:]) == pytest.approx(
        angle(shown), abs=0.01
    )
    session.transition.advance(0.184)
    assert session.figure.shown_scene.points[0] == pytest.approx([-1, 2])
    you.press("PgDown")
    session.transition.advance(0.39)
    assert (session.editor.slide.number, session.figure.motion) == (4, None)


def test_a_pan_that_cuts_a_zoom_short_moves_the_view_as_far_as_the_mouse(launch, held_clock):
    beats = [{"view": {"limits": [0, side, 0, side]}} for side in (900, 9)]
    you = launch(lesson(beats))
    you.press("PgDown")
    you.session.transition.advance(0.1)
    plot, start = you.canvas.viewport(), you.canvas.rect().center()
    you._send(QTest.mousePress, plot, start, LEFT, PLAIN)
    you._send(QTest.mouseMove, plot, start + QPoint(40, 0))
    you._send(QTest.mouseRelease, plot, start + QPoint(40, 0), LEFT, PLAIN)
    frame = you.canvas.frame()
    moved = frame.to_pixels(np.array([4.5, 4.5])) - (frame.corner + frame.size / 2)
    assert moved * you.session.appearance.scale == pytest.approx([40, 0], abs=1)


def test_a_beat_takes_one_update_or_plays_the_run(launch):
    you = launch(perceptron([{"view": {"step": 0}}, {"view": {"step": 1}}, {"play": True}, {}]))
    playback = you.session.playback
    you.press("PgDown")
    assert playback.animating and not playback.playing and you.weights == [[1, 2, 1]]
    you.press("PgDown")
    assert playback.playing and you.snapshot.step == 2
    you.press("PgDown")
    assert not playback.playing and you.weights == [[-1, 0, 3]]
    you.press("PgUp PgUp")
    assert you.snapshot.step == 1 and not you.session.editor.deck.modified


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
@pytest.mark.parametrize("keys", ["", "Ctrl+= " * 5 + "D", "Ctrl+- Ctrl+-"])
def test_the_back_row_can_read_the_board_and_see_the_plot(launch, size, keys):
    you = launch(lesson(DERIVATION, section="4.1.4").at_end())
    you.press(f"F5 {keys}")
    you.window.setGeometry(0, 0, *size)
    settle()
    board, area = you.find("board"), you.canvas.frame().area
    assert you.window.size().toTuple() == size and not you.sees("sentence")
    scale = you.session.appearance.scale
    assert area.width() * area.height() * scale**2 >= 0.4 * size[0] * size[1]
    items = [item for entry in board.laid.entries for _, _, item in entry.prose.items]
    assert min(item.size for item in items) >= size[1] / 36
    assert board.laid.seen(board.scrolled).contains(board.laid.entries[-1].rect)
    assert tuple(board_pixels(you)[-1, -1]) == tuple(channels(you.snapshot.theme.paper))


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_larger_text_leaves_the_plot_its_room_without_beats_too(launch, size):
    you = launch(released("perceptron"))
    you.press("F5")
    you.window.setGeometry(0, 0, *size)
    shares = []
    for _ in range(6):
        settle()
        you.window.explanation.present()  # rather than wait out its rest
        settle()
        area, scale = you.canvas.frame().area, you.session.appearance.scale
        shares.append(area.width() * area.height() * scale**2 / size[0] / size[1])
        you.press("Ctrl+=")
    assert scale >= 1.5 * you.session.appearance.boost and min(shares) >= 0.8 * shares[0], shares
    you.press("Ctrl+- " * 5)
    assert you.sees("explanation")


def test_news_floats_over_the_plot_while_presenting(launch):
    you = launch(lesson(["a"]), lesson(["b"]))
    you.press("F5")
    area = you.canvas.frame().area
    you.press("PgUp")
    assert you.sentence == "This is the first scene." and you.canvas.frame().area == area
    you.press("PgDown")
    assert not you.sees("sentence")


def test_the_wheel_reaches_the_first_of_many_lines(launch):
    you = launch(lesson([f"Line {n}\nand more" for n in range(1, 21)]).at_end())
    board = you.find("board")
    for _ in range(70):
        where = board.mapTo(you.window, QPointF(50, 50))
        QTest.wheelEvent(you.window.windowHandle(), where, QPoint(0, 120))
        settle()
    assert (board.scrolled, board.laid.entries[0].line.line.number) == (0, 1)


def test_a_scene_without_points_is_a_page_of_text(launch):
    you = launch(lesson(["Three roads", "to $y(x)$"], points=[]))
    assert not you.sees("canvas") and you.find("board").width() > 900
    you.press("E")
    you.tap((1, 1))
    you.press("E")
    assert you.sees("canvas") and you.board == ["Three roads"]


def test_a_wrong_formula_is_marked_and_the_lecture_goes_on(launch):
    deep = r"\frac{1}{" * 20 + "x" + "}" * 20
    you = launch(lesson([rf"$\val{{nope}}$ and $${deep}$$", r"$\val{N}$"]))
    words = [item for _, _, item in you.find("board").laid.entries[0].prose.items]
    assert all(isinstance(word, Word) for word in words)
    assert "".join(w.text for w in words if w.is_faulty) == rf"$\val{{nope}}$$${deep}$$"
    you.press("PgDown")
    assert (
        you.window.centre.lines.worked.lines[1].line.values[Mention("N", is_alone=True)].plain
        == "6"
    )


def test_a_caption_is_markdown_with_live_values_unless_it_is_from_version_1(launch):
    caption = r"*J* is $\val{J}$, <b>for $5 or $6"
    scene = stored_scene([], caption=caption, title="")
    you = launch(*(parse_deck(deck_text(scene, version=v)).slides[0] for v in (1, 2)))
    assert you.find("heading").accessibleDescription() == caption
    you.press("]")
    you.drag((0, 0), (-1, 1))
    said = f"J is {fisher_by_numpy(you.scene)['J']:#.3g}, <b>for $5 or $6"
    assert you.find("heading").accessibleDescription() == said
