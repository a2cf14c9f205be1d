"""The rules that every lesson keeps to."""

import re

import numpy as np
import pytest

from linviz.figures.board import latex
from linviz.figures.board.markdown import Maths, formulas, paragraphs
from linviz.figures.explanation import linked_charts
from linviz.figures.figure import Figure
from linviz.figures.plot import available_layers
from linviz.figures.quantities import quantities_of
from linviz.figures.shading import shading_options
from linviz.files.lessons import FOLDER, LECTURES, course, lesson_deck, lesson_ids, load_lesson
from linviz.files.scenes.writer import deck_bytes
from linviz.scene import beat_edits
from linviz.scene.deck import History
from linviz.scene.slide import Slide
from tests.lessons import RELEASED

EVERY_LESSON = pytest.mark.parametrize("name", lesson_ids())
STARRED = {
    "pseudo-inverse": "How does setting the derivative",
    "fisher-least-squares": "find Fisher's direction?",
    "fisher-classes": "how do we find the best",
    "covariance": "justified, or only convenient",
    "likelihood": "how many points they get right",
}
TAUGHT_IN = {
    "manual": "classification", "least-squares": "least-squares", "fisher": "projection",
    "perceptron": "perceptron-criterion", "gaussian": "sigmoid", "naive-bayes": "naive-bayes",
    "exponential-family": "exponential-family", "logistic": "logistic", "probit": "probit",
    "bayesian-logistic": "laplace", "svm": "losses", "neighbours": "neighbours",
}  # fmt: skip


def every_beat(lesson):
    return [lesson := lesson.at(number) for number in range(1, len(lesson.beats) + 1)]


def words_of(text):
    """An inline formula counts as one."""
    prose = [each for each in paragraphs(text) if not each.displayed]
    runs = ("x" if isinstance(run, Maths) else run.text for each in prose for run in each.runs)
    return "".join(runs).split()


def test_every_released_lesson_still_opens():
    assert set(RELEASED) <= set(lesson_ids())


def test_three_lectures_of_75_minutes_ask_the_starred_questions():
    lectures = [course()[name] for name in LECTURES]
    assert [lecture.total for lecture in lectures] == [75, 75, 75]
    core = [name for lecture in lectures for name in lecture.minutes]
    assert core == sorted(core, key=lesson_ids().index)
    for name, question in STARRED.items():
        assert name in core and question in load_lesson(name).beats[0].say


def test_the_chapter_comes_in_the_books_order_with_every_equation():
    lessons = lesson_deck("all")
    chapter = lessons[: lesson_ids().index("losses")]  # the summary follows
    sections = [each.section.split(",")[0] for each in chapter if each.section[0] == "4"]
    assert sections == sorted(sections)
    said = " ".join(beat.say for lesson in lessons for beat in lesson.beats)
    numbers = re.findall(r"4\.(\d+)", " ".join(re.findall(r"\\tag\{(.*?)\}", said)))
    assert set(range(1, 117)) <= set(map(int, numbers))
    assert len(numbers) == len(set(numbers))


def test_no_model_is_used_before_it_is_taught():
    ids = lesson_ids()
    for index, name in enumerate(ids):
        for shown in every_beat(load_lesson(name)):
            panes = shown.scene.panes
            if name == "three-roads":  # a preview, where a lone pane does not show its model's name
                assert len(panes) == 1
            else:
                assert all(ids.index(TAUGHT_IN[pane.model]) <= index for pane in panes), name


@EVERY_LESSON
def test_it_opens_on_a_question_and_each_beat_has_one_idea(name):
    lesson = load_lesson(name)
    assert 4 <= len(lesson.beats) <= 10 and "?" in lesson.beats[0].say and lesson.try_this
    for beat in lesson.beats:
        assert 0 < len(words_of(beat.say)) <= 22, beat.say
        assert sum(each.is_displayed for each in formulas(beat.say)) <= 1
        typed = re.sub(r"\\tag\{.*?\}|\(\d\.\d+\)", "", beat.say)
        assert not re.search(r"\d\.\d", typed), "a measured number comes from \\val"


@EVERY_LESSON
def test_its_notes_give_the_time_a_question_and_the_usual_mistake(name):
    ((part, minutes),) = (
        (key, p.minutes[name]) for key, p in course().items() if name in p.minutes
    )
    time, ask, mistake, *_ = load_lesson(name).beats[0].notes.split("\n\n")
    assert time.startswith(f"About {minutes} minutes") and ("extra" in time) == (part == "extras")
    assert ask.startswith("**Ask:**") and mistake.startswith("**Common mistake:**")


@EVERY_LESSON
def test_it_is_what_the_editor_would_record_and_save(name):
    lesson = load_lesson(name)
    (path,) = FOLDER.glob(f"??-{name}.linviz")
    assert deck_bytes([lesson]) == path.read_bytes()
    for shown in every_beat(lesson):
        again = beat_edits.record_again(shown)
        assert again.view == shown.view
        assert deck_bytes([Slide(again.scene)]) == deck_bytes([Slide(shown.scene)])


@EVERY_LESSON
def test_each_beat_shows_its_points_and_names_only_what_is_there(name):
    for shown in every_beat(load_lesson(name)):
        view, figure = shown.view, Figure.of(shown)
        places = np.vstack([shown.scene.points, *filter(None, [view.probe])])
        assert ((places > view.limits[::2]) & (places < view.limits[1::2])).all(), shown.number
        snapshot = figure.focus
        switched_on = {key for key, on in shown.beat.changes.view.get("layers", {}).items() if on}
        assert switched_on <= {layer.key for layer in available_layers(snapshot)}
        assert view.enlarged in (None, *linked_charts(snapshot))
        assert view.shading in ("auto", *shading_options(snapshot.outcome))
        known = quantities_of(snapshot.outcome.model)
        for linked in map(known.get, latex.linked_names(shown.beat.say)):
            assert linked.can_exist(snapshot) and (linked.draw or linked.brings), linked.name


@pytest.mark.parametrize("name", lesson_ids())
def test_the_clicker_alone_never_leaves_the_script(name):
    history = History(load_lesson(name))
    count = len(history.now.beats)
    for number in (*range(1, count + 1), *range(count - 1, 0, -1)):
        history.now = history.now.at(number)
        assert history.is_as_saved(), number
        assert history.saved.model_at(number) == history.now.scene.panes[0].model
