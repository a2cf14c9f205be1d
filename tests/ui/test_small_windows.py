"""Nothing is cut off, in a small window or with many classes or awkward words."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QComboBox, QLineEdit

from linviz.figures.shapes import Plot
from linviz.figures.theme import load_theme
from linviz.scene.datasets import generate
from linviz.scene.slide import Slide
from linviz.ui.paint import axes
from linviz.ui.paint.text import paragraph_height, text_width
from tests.lessons import released
from tests.models.samples import BASE, scene_of


def blobs(n_classes):
    return Slide.showing(generate("blobs", 10 * n_classes, n_classes=n_classes))


def box(widget, within):
    return QRect(widget.mapTo(within, QPoint()), widget.size())


@pytest.mark.parametrize("n_classes", [5, 6, 16])
def test_every_loss_can_be_seen_and_typed(launch, n_classes):
    you = launch(blobs(n_classes), size=(1366, 720))
    you.unfold()
    settings = you.find("settings")
    page = settings.parentWidget().parentWidget()
    for control in (*settings.findChildren(QLineEdit), *settings.findChildren(QComboBox)):
        if control.isVisible():
            assert box(control, page).right() < page.width() and control.width() >= 30
    if n_classes > 5:
        you.pick("setting-loss-row", "If it is Class 3")
    you.type(f"setting-loss-3-{n_classes}", "7")
    expected = 1 - np.eye(n_classes)
    expected[2, -1] = 7
    assert np.array_equal(you.scene.shared["loss"], expected)


@pytest.mark.parametrize("model", ["fisher", "gaussian", "logistic"])
def test_a_tall_window_keeps_each_setting_by_its_label(launch, model):
    you = launch(blobs(2), size=(1280, 1400))
    you.click(f"model-{model}")
    you.unfold()
    settings = you.find("settings")
    assert settings.height() == settings.sizeHint().height()


@pytest.mark.parametrize("size", [(800, 570), (683, 360)])
@pytest.mark.parametrize("slide", [lambda: released("perceptron"), lambda: blobs(16)])
def test_a_small_window_keeps_its_controls_and_a_plot(launch, size, slide):
    you = launch(slide(), size=size)
    assert you.window.size().toTuple() == size
    for name in ("export", "present", "play", "playhead", "sentence", "model-manual"):
        control = you.find(name)
        assert you.window.rect().contains(box(control, you.window)), name
        assert control.width() >= min(control.minimumSizeHint().width(), 20), name
    assert you.canvas.frame().area.height() * you.session.appearance.scale > 100
    you.press("E")
    assert you.sees("explanation") and not you.sees("sidebar")
    you.press("E")
    assert you.sees("sidebar")


def test_the_explanation_comes_back_with_the_room(launch):
    you = launch(size=(800, 570))
    you.window.resize(1280, 720)
    you.activate()
    assert you.sees("explanation") and you.sees("sidebar")


def test_enter_leaves_a_title_and_breaks_a_captions_line(launch):
    you = launch()
    you.tab("Scenes")
    you.type("scene-title", "One")
    you.press("2")
    assert you.find("scene-title").toPlainText() == "One" and you.session.editor.label == 1
    you.type("scene-caption", "first")
    height = you.find("heading").height()
    you.press("x Esc 1")
    assert you.session.editor.slide.caption.lower() == "first\nx" and you.session.editor.label == 0
    assert you.find("heading").height() > height


def test_a_line_break_in_a_class_name_shows_as_a_space(launch):
    def named(name):
        scene = scene_of("gaussian", BASE)
        return replace(scene, classes=(replace(scene.classes[0], name=name), scene.classes[1]))

    broken, spaced = launch(named("two\nwords")), launch(named("two words"))
    assert np.array_equal(broken.screenshot(), spaced.screenshot())
    assert broken.find("class-1").text() == "two words"


@pytest.mark.usefixtures("qapp")
def test_a_word_too_long_for_its_line_is_broken():
    word = "W" * 60
    lines = paragraph_height(word, 300, 20) / paragraph_height("W", 300, 20)
    assert lines >= text_width(word, 20) / 300


@pytest.mark.parametrize("top", [9, 9000, 90_000, -0.009, 1e7])
def test_the_upright_axis_title_keeps_clear_of_its_ticks(launch, monkeypatch, top):
    from PySide6.QtCore import QRectF
    from PySide6.QtGui import QImage, QPainter

    launch()
    drawn = []
    monkeypatch.setattr(axes, "draw_text", lambda *given, align: drawn.append((given[3], align)))
    with QPainter(picture := QImage(500, 500, QImage.Format.Format_RGB32)) as painter:
        plot = Plot((0, 1, min(0, top), max(0, top)), [], ("age", "income"))
        axes.paint_plot(painter, QRectF(60, 0, 400, 400), plot, load_theme())
    size, labels = axes.LARGE, [text for text, align in drawn if align == 1]
    assert picture and len(set(labels)) == len(labels) >= 3
    title_edge = 3.65 * size - 0.6 * size  # from the axis
    assert 6 + max(text_width(label, size) for label in labels) <= title_edge + 0.5


def test_swapping_the_classes_turns_the_scores_round_and_nothing_else(launch):
    you = launch(scene_of("gaussian", BASE, priors=[1, 3]))
    weights, picture = np.array(you.weights), you.screenshot()[60:]
    you.menu("swap-classes")
    assert np.allclose(you.weights, -weights) and "means B" in you.sentence
    assert np.abs(you.screenshot()[60:] - picture).mean() < 0.1
