"""Ctrl+K finds things by the words that a lecturer would use."""

from linviz.figures.plot import available_layers
from linviz.files.lessons import lesson_ids, load_lesson
from linviz.models import MODELS
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.ui.widgets.matching import match

WORDS = {
    "svm": "Support vector machine", "knn": "Nearest neighbours", "ideal": "Show the truth",
    "bayes boundary": "Show the truth", "another sample": "Many samples", "3d": "Tilt into 3D",
    "sigmoid plane": "Posterior surface", "roc": "ROC curve", "losses": "Five losses",
    "overfit": "Overfitting", "best": "Guess, or let go", "widest": "Widest margin",
    "coordinates": "Type a point's coordinates", "table": "Table of the points",
    "standard errors": "Standard errors", "one vs rest": "K classes: one vs the rest",
    "perceptron": "Perceptron", "POLY": "Features: polynomial",
    "learning": "Learning curve", "threshold": "Threshold and ROC curve",
    "neighbours": "Nearest neighbours",
}  # fmt: skip


def test_the_first_result_is_what_was_meant(launch):
    you = launch(Slide.showing(generate("separable", 20)))
    found, titles = {}, [load_lesson(name).title for name in lesson_ids()]
    you.press("Ctrl+K")
    for words in WORDS:
        you.press("Ctrl+A")
        you.spell(words, enter=False)
        # A lesson may come first only if its title has those words.
        titled = {title for title in titles if match(words, title)}
        rest = (n for n, kind, *_ in you.results if not (kind.startswith("Lesson") and n in titled))
        found[words] = next(rest, None)
    assert found == WORDS


def test_every_command_layer_model_and_lesson_is_there(launch):
    you = launch()
    you.search("", enter=False)
    names = [command.text for command in you.window.commands.declared]
    names += [layer.label for layer in available_layers(you.snapshot)]
    names += [model.title for model in MODELS.values()]
    names += [load_lesson(name).title for name in lesson_ids()]
    assert set(names) <= {result[0] for result in you.results}
    assert all(match(name, name) for name in names)


def test_nothing_found_and_escape_change_nothing(launch):
    you = launch()
    scene = you.scene
    you.press("F5")
    you.search("<b>zzz")
    assert you.remark("search-tip") == "Nothing has those words."
    you.press("Esc")
    assert you.scene is scene and you.session.showing.presenting and not you.sees("search-field")


def test_a_setting_is_reached_while_presenting(launch):
    you = launch()
    you.press("F5")
    you.search("reject below")
    you.spell("0.8")
    assert you.scene.shared["reject"] == 0.8


def test_results_that_come_late_leave_the_chosen_row(launch):
    you = launch()
    you.search("export", enter=False)
    you.press("Down Down")
    chosen = you.find("search-results").currentItem().text(0)
    you.find("search-box")._add_charts({"late": "Export"})
    assert you.find("search-results").currentItem().text(0) == chosen
