"""The manual's ten-minute lesson, step by step, and what a newcomer trips over on the way."""

import re
from pathlib import Path

import numpy as np
import pytest

from linviz.figures.board.markdown import ends_in_formula
from linviz.files.homework import scene_exercises
from linviz.scene.slide import Slide
from linviz.scene.starter import starter_slide
from tests.lessons import assert_reads, fisher_by_numpy, lesson
from tests.models.samples import classes, scene_of
from tests.ui.test_writing_beats import paste

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "teaching.md"


def test_the_lesson_is_written_given_and_handed_out(launch, monkeypatch):
    monkeypatch.setattr(
        "linviz.ui.export.study_notes.worksheets", lambda slides: slides[0].title.encode()
    )
    first, second = re.findall(r"```text\n\s*(.*)\n", MANUAL.read_text(encoding="utf-8"))
    you = launch(starter_slide())
    you.menu("dataset-elongated")
    you.click("model-fisher")
    you.pick("setting-direction", "between the means")
    you.press("K")
    paste(you, first)
    you.tab("Model")
    you.pick("setting-direction", "Fisher's")
    you.press("K")
    paste(you, second)
    assert not you.sees("beat-fault")
    you.tab("Scenes")
    you.type("scene-title", "Why not join the means?")
    you.answering(lambda: you.press("Ctrl+S"), Path("own.linviz").absolute())

    prepared = you.scene.points
    you.press("PgUp F5")
    assert len(you.board) == 1
    you.press("Right")
    you.arrive()
    you.drag(prepared[0], prepared[0] + (0, 1))
    assert not np.array_equal(you.scene.points, prepared)
    assert_reads(you.value("J", 1), fisher_by_numpy(you.scene, "means")["J"])
    assert_reads(you.value("J", 2), fisher_by_numpy(you.scene)["J"])
    you.press("Esc")
    assert np.array_equal(you.scene.points, prepared)

    you.answering(lambda: you.menu("export-handout"), {}, Path("notes").absolute())
    assert Path("notes.html").read_text(encoding="utf-8").count('class="step"') == 2
    you.answering(lambda: you.menu("export-homework"), {}, Path.cwd())
    assert Path("homework/exercises.pdf").read_text() == "Exercise 1: Why not join the means?"


@pytest.mark.parametrize("tool", ["Q", "X"])
def test_a_showing_starts_with_the_tool_that_drags(launch, tool):
    you = launch(lesson())
    you.press(tool)
    chosen = you.session.editor.tool
    you.press("F5")
    you.drag((2, 2), (2, 3))
    assert you.scene.points[1] == pytest.approx((2, 3), abs=0.05)
    you.press("Esc")
    assert you.session.editor.tool == chosen


def test_a_formula_left_open_is_pointed_out_and_a_long_title_shows_its_start(launch):
    you = launch(lesson())
    you.press("Shift+K")
    paste(you, r" So $\sigma(a)")
    assert you.remark("beat-fault") == "A formula is not closed, so it is shown as text."
    paste(you, "$")
    assert not you.sees("beat-fault")
    you.type("scene-title", "Two kinds of apple seed, and a Gaussian for each")
    title = you.find("scene-title")
    assert title.cursorForPosition(title.viewport().rect().topLeft()).position() == 0


@pytest.mark.parametrize("text", ["It costs $5.", "It costs 5$ each.", r"A \$ sign", "$x$ and $y$"])
def test_money_is_no_open_formula(text):
    assert not ends_in_formula(text)


def test_an_exercise_has_squares_and_its_new_point_hides_no_other():
    points = classes([(12.1, 3.1), (11.5, 2.8), (14, 4.4)], [(15, 3.7), (17.2, 3.8), (14.2, 3)])
    (exercise,), _ = scene_exercises([Slide(scene_of("gaussian", points))])
    view = exercise.sheet.view
    assert view.layers["grid"]
    assert np.abs(exercise.sheet.scene.points - view.probe).max(axis=1).min() > 0.2
