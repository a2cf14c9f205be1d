"""Finding the course, its lectures and its lessons. Nothing here depends on what they say."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication

from linviz.cli import main
from linviz.figures.board.lines import gist
from linviz.files.lessons import LECTURES, course, lesson_deck, lesson_ids, load_lesson
from linviz.files.scenes import read_deck
from linviz.ui.widgets.slide_grid import DETAIL, DETAIL_HEIGHT, THUMBNAIL
from tests.lessons import lesson, released
from tests.ui.lecturer import CANCEL, DISCARD, SAVE
from tests.ui.test_documents import titles
from tests.ui.test_launch import CLOSE_WHEN_PAINTED


def titles_of(deck):
    return [slide.title for slide in lesson_deck(deck)]


def row_of(you, name):
    shown = [each for part in course().values() for each in part.minutes]
    return you.rows("lesson-list")[shown.index(name)]


@pytest.fixture
def newcomer(launch, monkeypatch):
    """At the window that plain `linviz` opens."""
    window_of = {}

    def window(deck):
        window_of["you"] = launch(*deck.slides)
        return window_of["you"].window

    monkeypatch.setattr("linviz.ui.launch.Window", window)
    monkeypatch.setattr("linviz.ui.launch.is_ours", lambda _: False)
    assert main([]) == 0
    window_of["you"].activate()
    return window_of["you"]


def test_the_first_screen_starts_the_course_and_says_how_to_go_on(newcomer):
    you, (first, second, *_) = newcomer, lesson_deck("lecture-1")
    assert you.find("offer").text() == "Start the course" and "add a point" in you.sentence
    you.click("offer")
    assert titles(you) == titles_of("lecture-1") and not you.sees("offer")
    assert (you.session.editor.deck.index, you.session.editor.slide.number) == (
        0,
        bool(first.beats),
    )
    assert "PgDown to go on" in you.sentence and "F5 presents" in you.sentence
    you.press("PgDown " * max(len(first.beats), 1))
    assert you.session.editor.slide.title == second.title
    assert not you.session.editor.deck.modified


def test_the_offer_goes_with_the_first_edit(newcomer):
    newcomer.tap((0, 4))
    assert not newcomer.sees("offer")


def test_launching_reads_no_lesson_and_no_index():
    script = """
import sys
from linviz.cli import main
from linviz.files.lessons import FOLDER
sys.addaudithook(lambda _, about: about and str(about[0]).startswith(str(FOLDER)) and print(about))
sys.exit(main([]))
"""
    command = [sys.executable, "-c", CLOSE_WHEN_PAINTED + script]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (0, "")


def test_starting_the_course_loses_no_work(launch):
    you = launch()
    you.tap((0, 4))
    scene = you.scene
    you.answering(lambda: you.menu("start-course"), CANCEL)
    assert you.scene is scene and "PgDown" not in you.sentence
    you.answering(lambda: you.search("start the course"), SAVE, Path("mine.linviz").absolute())
    assert len(read_deck(Path("mine.linviz")).slides[0].scene.points) == len(scene.points)
    assert titles(you) == titles_of("lecture-1") and you.session.editor.deck.path is None


def test_each_lecture_opens_from_the_gallery_the_menu_and_the_search(launch):
    you = launch()
    you.press("Ctrl+L")
    grid = you.find("lesson-list")
    grid.scrollToItem(grid.item(row_of(you, next(iter(course()["lecture-2"].minutes))) - 1))
    you.click("open-lecture-2")
    assert titles(you) == titles_of("lecture-2") and not you.sees("gallery")
    you.activate()
    you.menu("lecture-1")
    assert titles(you) == titles_of("lecture-1")
    you.search("lecture 3")
    assert titles(you) == titles_of("lecture-3") and "F5 presents" in you.sentence


def test_a_lesson_opens_from_the_gallery_and_joins_unsaved_work(launch, qtbot):
    you = launch()
    you.click("lessons")
    first = you.find("lesson-list").item(you.rows("lesson-list")[0])
    qtbot.waitUntil(lambda: first.icon().pixmap(THUMBNAIL).toImage().pixelColor(9, 9).alpha() > 0)
    you.wait_for_pictures("lesson-list")
    you.click_item("lesson-list", row_of(you, "masking"))
    assert titles(you) == [load_lesson("masking").title]
    you.press("M Ctrl+L")
    assert you.find("lesson-list").currentRow() == row_of(you, "masking")
    you.click_item("lesson-list", you.rows("lesson-list")[0])
    assert len(titles(you)) == 2
    you.press("Ctrl+L")
    you.answering(lambda: you.click("all-lessons"), DISCARD)
    assert titles(you) == titles_of("all")


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_the_gallery_shows_the_course_by_lecture_with_nothing_clipped(launch, monkeypatch, size):
    long = replace(load_lesson("xor"), title="Understanding misclassification probabilities")
    slides = {name: load_lesson(name) for name in lesson_ids()} | {"xor": long}
    monkeypatch.setattr("linviz.ui.dialogs.gallery.load_lesson", slides.get)
    you = launch(size=size)
    you.press("Ctrl+L")
    grid, gallery = you.find("lesson-list"), you.find("gallery")
    assert gallery.width() <= size[0] and gallery.height() <= size[1]
    items, bottom = map(grid.item, range(grid.count())), -1
    for name, part in course().items():
        heading = next(items)
        strip = grid.visualItemRect(heading)
        assert part.title in heading.text() and strip.left() == 0 and strip.top() > bottom
        if name in LECTURES:
            about = you.find(f"about-{name}")
            place = QRect(about.mapTo(grid.viewport(), QPoint()), about.size())
            assert heading.text().startswith(f"Lecture {LECTURES[name]}") and strip.contains(place)
            assert about.layout().itemAt(0).widget().text() == f"{part.total} minutes"
        for lesson_id, minutes in part.minutes.items():
            item, slide = next(items), slides[lesson_id]
            cell = grid.visualItemRect(item)
            assert item.text() == slide.title and "\\" not in item.toolTip()
            assert slide.section in item.data(DETAIL) and f"{minutes} min" in item.data(DETAIL)
            room = QRect(
                0, 0, THUMBNAIL.width(), cell.height() - THUMBNAIL.height() - DETAIL_HEIGHT
            )
            words = grid.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, slide.title)
            assert room.contains(words) and cell.top() > strip.bottom()
            bottom = cell.bottom()
    assert next(items, None) is None


def test_while_presenting_the_course_raises_no_dialog(launch):
    you = launch(lesson())
    you.tap((0, 4))
    you.press("F5")
    for words in ("start the course", "open lecture 2"):
        you.search(words)
        assert you.results[0][2] == "not now"
        you.press("Esc")
    you.press("Ctrl+L")
    assert you.sees("overview") and not QApplication.activeModalWidget()
    assert you.session.showing.presenting and len(titles(you)) == 1


def test_a_scene_without_a_caption_is_described_by_its_first_words(launch, monkeypatch):
    slide = lesson([{}, r"$$\frac{a}{b}$$", r"Where does $\link{w}{\mathbf{w}}$ **point**?", "No"])
    assert gist(slide) == "Where does w point?" and not gist(lesson([r"$\val{w}$"]))
    assert gist(released("xor")).startswith(released("xor").caption[:10])
    monkeypatch.setattr("linviz.ui.commands.catalogue.load_lesson", lambda _: slide)
    you = launch(slide)
    you.search("where does w point", enter=False)
    assert you.remark("search-tip") == gist(slide)
    you.press("Esc J")
    assert gist(slide) in you.find("jump-list").currentItem().toolTip()


def test_the_gallery_is_worked_by_keys_alone(launch):
    you = launch()
    you.press("Ctrl+L")
    grid, first = you.find("lesson-list"), course()["lecture-1"]
    for _ in first.minutes:
        if grid.currentRow() <= len(first.minutes):
            you.press("Down")
    you.press("Return")
    assert titles(you)[0] in titles_of("lecture-2") and len(titles(you)) == 1
    you.press("Ctrl+L")
    for _ in range(len(LECTURES) + 2):
        if QApplication.focusWidget().objectName() != "open-lecture-3":
            you.press("Tab")
    you.press("Space")
    assert titles(you) == titles_of("lecture-3")
