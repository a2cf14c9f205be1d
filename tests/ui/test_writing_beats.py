"""Writing a lecture through the window alone."""

from pathlib import Path

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linviz.scene.scene import Scene
from tests.lessons import DERIVATION, POINTS, assert_reads, fisher_by_numpy, lesson
from tests.ui.lecturer import LEFT, PLAIN, settle


def paste(you, text):
    QApplication.clipboard().setText(text)
    you.press("Ctrl+V")


def listed(you):
    view = you.find("scene-list")
    return [" ".join(view.item(row).text().split()) for row in range(view.count())]


def says(you):
    return [beat.say for beat in you.session.editor.slide.beats]


def pick(you, button, name):
    you.click(button)
    view = you.find("quantities")
    (item,) = (
        i for i in map(view.topLevelItem, range(view.topLevelItemCount())) if i.text(0) == name
    )
    view.scrollToItem(item)
    shown = item.text(2), not item.icon(1).isNull()
    you._send(QTest.mouseClick, view.viewport(), view.visualItemRect(item).center(), LEFT, PLAIN)
    you.activate()
    return shown


def test_fishers_lesson_is_written_saved_given_by_clicker_and_right_after_a_drag(launch):
    you = launch(Scene.empty())
    you.tap((-3, -1), (-2, 0.5), (-1, 0.5), (0, 2), (1, 2.5))
    you.press("2")
    you.tap((-1, -2), (0, -1.5), (1, 0), (2, 0), (3.5, 2))
    you.click("model-fisher")
    you.pick("setting-direction", "between the means")
    you.press("K")
    paste(you, DERIVATION[0])
    you.type("scene-title", "Fisher's direction")
    you.type("scene-section", "4.1.4")

    you.tab("Model")
    you.pick("setting-direction", "Fisher's")
    you.tab("Show")
    you.click("layer-axis")
    assert "Sets Direction to Fisher's. Hides “Projection axis”." in you.remark("beat-changes")
    you.press("K")
    assert you.remark("beat-changes") == "Sets Direction to Fisher's. Hides “Projection axis”."
    paste(you, DERIVATION[1])
    for text in DERIVATION[2:]:
        you.press("Ctrl+Return")
        paste(you, text)
    you.type("beat-notes", "Now drag a point.", enter=False)
    assert not you.sees("beat-fault")
    you.press("Esc")
    you.answering(lambda: you.press("Ctrl+S"), Path("fisher.linviz").absolute())

    you = launch(size=(1600, 900))
    you.drop(Path("fisher.linviz").absolute())
    you.press("F5")
    assert len(you.board) == 1
    assert_reads(you.value("J"), fisher_by_numpy(you.scene, "means")["J"])
    you.press("PgDown PgDown PgDown")
    you.arrive()
    assert [line.split("\n")[0] for line in you.board] == [t.split("\n")[0] for t in DERIVATION]
    assert set(you.canvas.plots[0].linked) == {"w", "S_W", "gap", "m1", "m2"}
    assert "Now drag" not in you.find("board").accessibleDescription()
    before = you.board
    you.drag(you.scene.points[0], (-3, 2))
    assert you.board != before
    expected = fisher_by_numpy(you.scene)
    for name in ("S_W", "gap", "w", "projected_gap"):
        assert_reads(you.value(name), expected[name])
    assert_reads(you.value("J"), fisher_by_numpy(you.scene, "means")["J"])


def test_the_first_beat_keeps_the_picture_that_was_set_up(launch):
    you = launch(lesson([]))
    kinds = [type(shape) for shape in you.canvas.plots[0].shapes]
    you.press("K")
    assert [type(shape) for shape in you.canvas.plots[0].shapes] == kinds


def test_later_beats_leave_the_side_panel_on_its_tab(launch):
    you = launch(lesson(["a"]))
    you.press("K")
    assert you.sees("scene-list")
    you.press("Escape")
    you.tab("Model")
    you.press("K")
    you.spell("c", enter=False)
    assert says(you) == ["a", "", "c"]
    assert not you.sees("scene-list")


def test_the_result_shows_as_it_is_typed_with_the_reason_for_a_fault(launch):
    you = launch(lesson([""]))
    you.press("Shift+K")
    you.type("beat-say", r"N is $\val{n}$", enter=False)
    assert you.remark("beat-fault") == "Fisher has no quantity n; it has N."
    you.press("Left Left Backspace")
    paste(you, "N")
    assert you.board == ["N is 6"] and not you.sees("beat-fault")
    you.press("Esc Ctrl+Z")
    assert says(you) == [""]


def test_quantities_are_picked_from_a_list_of_symbols_and_values(launch):
    you = launch(lesson([""]))
    you.press("Shift+K")
    assert pick(you, "pick-symbol", "m1") == ("(1.00, 1.33)", True)
    you.press("Left")
    pick(you, "pick-value", "m1")
    assert says(you) == [r"$\link{m1}{\mathbf{m}_1}\val{m1}$"]
    assert list(you.canvas.plots[0].linked) == ["m1"]


def test_typing_narrows_the_list_of_quantities(launch):
    you = launch(lesson([""]))
    you.press("Shift+K")
    you.click("pick-value")
    view = you.find("quantities")

    def rows():
        items = map(view.topLevelItem, range(view.topLevelItemCount()))
        return {item.text(0) for item in items if not item.isHidden()}

    everything = rows()
    QTest.keyClicks(view, "scatter within")
    assert "S_W" in rows() and "m1" not in rows()
    assert view.headerItem().text(0) == "scatter within"
    QTest.keyClicks(view, "zz")
    you.press("Return")
    assert view.isVisible() and not rows() and says(you) == [""]
    you.press(" ".join(["Backspace"] * 16))
    assert rows() == everything
    QTest.keyClicks(view, "m2")
    you.press("Return")
    assert says(you) == [r"$\val{m2}$"]
    you.activate()
    you.click("pick-value")
    assert rows() == everything
    you.press("Escape")


@pytest.mark.parametrize(("word", "name"), [("bias", "w0"), ("weights", "w")])
def test_a_word_goes_to_the_quantity_that_it_is_about(launch, word, name):
    you = launch(lesson([""], "logistic"))
    you.press("Shift+K")
    you.click("pick-value")
    QTest.keyClicks(you.find("quantities"), word)  # which many other meanings have too
    you.press("Return")
    assert says(you) == [rf"$\val{{{name}}}$"]


def test_beats_are_listed_rearranged_and_deleted_with_undo(launch):
    you = launch(lesson(["a", {"say": "b $x$", "model": "gaussian"}, "c"]), lesson(["d"]))
    you.tab("Scenes")
    assert listed(you) == ["1 Fisher's direction", "1 a", "2 b x", "3 c", "2 Fisher's direction"]
    you.click_item("scene-list", 2)
    states = [says(you)]
    for button in ("beat-up", "duplicate-beat", "beat-down", "delete-beat"):
        you.click(button)
        states.append(says(you))
    assert ["".join(say[0] for say in state) for state in states] == [
        "abc", "bac", "bbac", "babc", "bac"
    ]  # fmt: skip
    for state in states[-2::-1]:
        you.press("Ctrl+Z")
        assert says(you) == state
    assert not you.session.editor.deck.modified


def test_a_beat_is_recorded_again_and_can_clear_the_board_or_play(launch):
    you = launch(lesson(["a", "b"], "logistic").at(2))
    you.tab("Scenes")
    you.drag((0, 0), (-1, 1))
    you.press("Ctrl+Shift+K")
    you.click("beat-clears")
    you.click("beat-plays")
    assert you.remark("beat-changes") == "Clears the board. Moves 1 point. Plays the run."
    assert you.board == ["b"]
    you.press("PgUp")
    assert you.scene.points[0].tolist() == POINTS[0][:2]


def test_a_linked_plot_can_be_part_of_a_beat(launch):
    you = launch(lesson(["a"]))
    you.tab("Show")
    you.pick("linked-plot", "J by angle · PRML (4.26)")
    you.press("K Esc")
    you.arrive()
    assert you.canvas.figure_layout.chart_rect.isValid()
    you.press("PgUp")
    assert not you.canvas.figure_layout.chart_rect.isValid()


def test_too_long_a_text_is_refused_and_the_old_one_stays(launch):
    you = launch(lesson(["kept"]))
    you.press("Shift+K")
    paste(you, "x" * 6000)
    settle()
    assert "at most 5,000 characters" in you.sentence
    assert says(you) == [you.find("beat-say").toPlainText()] == ["kept"]


def test_the_window_exports_the_hand_out(launch):
    you = launch(lesson())
    path = Path("notes.md").absolute()
    you.answering(lambda: you.menu("export-handout"), {"kind": "Markdown", "notes": True}, path)
    assert "Ask who can do better." in path.read_text(encoding="utf-8")
    assert len(list(Path("notes-pictures").glob("*.png"))) == 3
    page, slides = path.with_suffix(".html"), path.with_suffix(".pdf")
    you.answering(lambda: you.menu("export-handout"), {"kind": "Web page"}, page)
    assert page.read_text(encoding="utf-8").count('class="step"') == 3
    you.answering(lambda: you.menu("export-handout"), {"kind": "16:9 slides"}, slides)
    assert slides.read_bytes().count(b"/MediaBox [0 0 960.") == 3
