"""Tables in and exports out, through the window."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from linviz.figures.theme import channels
from linviz.resources import RESOURCES
from linviz.scene import edits
from linviz.scene.slide import Slide
from linviz.ui.dialogs import progress
from linviz.ui.export import render
from linviz.ui.paint.page import Page
from tests.lessons import released
from tests.models.samples import blobs, scene_of
from tests.ui.lecturer import LEFT
from tests.ui.test_stepping import BOARD, RUN

WIDE = "id;mass;span;age;kind\n1;1,5;10;3;x\n2;2,5;20;4;y\n3;NA;30;5;x\n4;4,5;40;6;y\n"


def written(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name).absolute()


def test_a_wide_table_opens_on_a_stated_guess_that_can_be_changed(launch):
    you = launch()
    start = you.scene
    you.answering(lambda: you.press("Ctrl+O"), written("wide.csv", WIDE))
    assert you.scene.axes == ("mass", "span") and len(you.scene.points) == 3
    assert "as the axes" in you.sentence and "line 4" in you.sentence
    you.click("offer")
    assert you.find("preview").item(0, 0).text() == "1,5"
    you.pick("column-x", "age")
    you.click("accept")
    assert you.scene.points.tolist() == [[3, 10], [4, 20], [5, 30], [6, 40]]
    you.menu("standardise")
    assert np.allclose(you.scene.points.std(axis=0), 1)
    you.press("Ctrl+Z Ctrl+Z Ctrl+Z")
    assert you.scene is start


def test_the_column_chooser_projects_all_the_measurements(launch):
    you = launch()
    you.drop(RESOURCES / "datasets" / "iris.csv")
    you.click("offer")
    you.pick("projection", "Fisher's projection")
    assert you.find("measurements").count() == 4 and not you.sees("column-x")
    you.click("accept")
    assert you.scene.axes == ("Fisher 1 (99.12%)", "Fisher 2 (0.88%)")


def test_a_table_that_was_opened_on_two_columns_is_projected_by_name(launch):
    you = launch()
    you.drop(RESOURCES / "datasets" / "iris.csv")
    you.search("project by fisher")
    assert you.scene.axes == ("Fisher 1 (99.12%)", "Fisher 2 (0.88%)")


def test_cells_are_pasted_from_a_spreadsheet(launch):
    you = launch()
    QApplication.clipboard().setText("키\t몸무게\t종\r\n1\t2\t붓꽃\r\n3\t4\t=1+1\r\n")
    you.press("Ctrl+V")
    assert you.scene.axes == ("키", "몸무게") and set(you.scene.class_names) == {"붓꽃", "=1+1"}


def test_with_too_many_classes_the_user_picks_which(launch):
    you = launch()
    start = you.scene
    you.drop(written("many.csv", "".join(f"{n}.5,{n % 7}.5,c{n % 20}\n" for n in range(100))))
    assert you.scene is start and "20 classes" in you.sentence and "--" not in you.sentence
    you.click("offer")
    you.find("classes").setFocus()
    you.find("classes").setCurrentRow(0)
    you.press("Space")
    you.click("accept")
    assert len(you.scene.classes) == 15 and len(you.scene.points) == 75


def test_a_garbled_name_is_cured_by_naming_the_encoding(launch):
    Path("names.csv").write_bytes("a,b,class\n1,2,да\n3,4,нет\n".encode("cp1251"))
    you = launch()
    you.drop(Path("names.csv").absolute())
    assert "The text was taken to be" in you.sentence
    you.click("offer")
    you.pick("encoding", "Cyrillic")
    you.click("accept")
    assert you.scene.class_names == ("да", "нет")


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("1,2\n3,4\n", "2 columns")])
def test_a_bad_table_names_the_cause_and_leaves_the_scene(launch, text, cause):
    you = launch()
    start = you.scene
    you.drop(written("bad.csv", text))
    assert cause in you.sentence and "bad.csv" in you.sentence and you.scene is start


def test_real_data_comes_with_its_credit(launch):
    you = launch()
    you.menu("bundled-penguins")
    assert len(you.scene.points) == 342 and "Gorman" in you.sentence


@pytest.fixture
def cancelling(monkeypatch):
    """Presses Cancel as soon as work shows its progress."""
    monkeypatch.setattr(progress, "DIALOG_AFTER", 0)
    monkeypatch.setattr(progress.ALLOWANCE, "wait_for", lambda *_: False)

    def cancel():
        dialog = QApplication.activeModalWidget()
        if dialog and dialog.objectName() == "progress":
            QTest.mouseClick(dialog.findChild(QPushButton), LEFT)

    timer = QTimer(interval=0, timeout=cancel, timerType=Qt.TimerType.PreciseTimer)
    timer.start()
    yield
    timer.stop()


@pytest.mark.usefixtures("cancelling")
def test_a_long_load_and_a_long_export_can_be_cancelled(launch, tmp_path):
    you = launch(scene_of("perceptron", BOARD))
    start = you.scene
    you.drop(written("long.csv", "".join(f"{n}.5,1.5,{n % 2}\n" for n in range(40_000))))
    assert you.scene is start and "Cancelled" in you.sentence
    you.answering(lambda: you.menu("export-gif"), {}, tmp_path / "run.gif")
    assert "Cancelled" in you.sentence and not (tmp_path / "run.gif").exists()


def test_points_survive_the_round_trip_exactly(launch, tmp_path):
    you = launch(scene_of("gaussian", blobs(3)))
    start = you.scene
    you.answering(lambda: you.menu("export-points"), tmp_path / "points")
    you.drop(tmp_path / "points.csv")
    assert you.scene is not start and you.scene.class_names == start.class_names
    assert (you.scene.points == start.points).all() and (you.scene.labels == start.labels).all()


def test_weights_are_those_of_the_step_on_show(launch, tmp_path):
    you = launch(scene_of("perceptron", BOARD))
    you.press("Home Right Right")
    for name in ("w.json", "w.csv", "w.npz"):
        you.answering(lambda: you.menu("export-weights"), tmp_path / name)
    assert json.loads(Path("w.json").read_bytes())["weights"] == [RUN[2]]
    assert np.load("w.npz")["weights"].tolist() == [RUN[2]]
    assert np.loadtxt("w.csv", delimiter=",", skiprows=1, usecols=(1, 2, 3)).tolist() == RUN[2]


def test_an_export_names_the_step_of_its_own_model_alone(launch, tmp_path):
    you = launch(scene_of("perceptron", BOARD))
    you.press("Home Right Right")
    you.answering(lambda: you.menu("export-weights"), tmp_path / "first.json")
    assert f"at step 2 of {len(RUN) - 1}" in you.sentence
    you.menu("beside-least-squares")
    you.answering(lambda: you.menu("export-weights"), tmp_path / "second.json")
    assert "second.json" in you.sentence and "step" not in you.sentence


def test_a_figure_is_on_white_even_from_the_dark_theme(launch, tmp_path):
    you = launch()
    you.press("D")
    options = {"width": 900, "height": 500, "explanation": True}
    you.answering(lambda: you.press("Ctrl+E"), options, tmp_path / "slide")
    with Image.open("slide.png") as picture:
        assert picture.size == (900, 500) and picture.getpixel((0, 0))[:3] == (255, 255, 255)
    you.press("Ctrl+C")
    assert QApplication.clipboard().image().size().toTuple() == (900, 500)


def test_a_refused_option_keeps_its_dialog_open(launch):
    you = launch()
    seen = []

    def answer():
        you.type("setting-width", "80000", enter=False)
        you.click("accept")
        seen.append(you.sees("options"))
        you.click("cancel")

    QTimer.singleShot(0, answer)
    you.window.commands["export-figure"].trigger()
    assert seen == [True]


def test_a_run_leaves_as_a_gif_frames_and_a_table(launch, tmp_path):
    you = launch(scene_of("perceptron", BOARD))
    small = {"width": 240, "height": 160}
    you.answering(lambda: you.menu("export-gif"), small, tmp_path / "run")
    you.answering(lambda: you.menu("export-frames"), small, tmp_path)
    you.answering(lambda: you.menu("export-run"), tmp_path / "key.tex")
    you.answering(lambda: you.menu("export-handout"), {"kind": "16:9 slides"}, tmp_path / "deck")
    with Image.open("run.gif") as animation:
        assert animation.n_frames > 3 * len(RUN)
    assert len(list(Path("frames").iterdir())) == len(RUN)
    assert r"\begin{document}" in Path("key.tex").read_text(encoding="utf-8")
    assert Path("deck.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("model", ["least-squares", "logistic"])
@pytest.mark.parametrize(
    ("suffix", "command"),
    [
        (".svg", "rsvg-convert figure.svg -o other.png"),
        (".pdf", "pdftoppm -r 96 -png -singlefile figure.pdf other"),
    ],
)
def test_vector_files_look_the_same_in_another_renderer(tmp_path, model, suffix, command):
    if not shutil.which(command.split()[0]):
        pytest.skip(f"{command.split()[0]} is not installed")
    render.headless()
    slide = Slide.showing(edits.rename_class(scene_of(model, blobs(3)), 0, "<img src=x>&"))
    for kind in (".png", suffix):
        (tmp_path / f"figure{kind}").write_bytes(
            render.page_bytes(Page.of(slide), kind, (1000, 620))
        )
    subprocess.run(command.split(), cwd=tmp_path, check=True)
    ours, theirs = (
        np.asarray(Image.open(tmp_path / name).convert("RGB").reduce(4), float)
        for name in ("figure.png", "other.png")
    )
    assert np.abs(ours - theirs).mean() < 2 < np.abs(ours - channels("#ffffff")).mean()
    bitmaps = (
        (tmp_path / f"figure{suffix}")
        .read_bytes()
        .count(b"<image" if suffix == ".svg" else b"/Subtype /Image")
    )
    assert bitmaps == (model == "logistic")  # only a heatmap may be one


def test_a_figure_takes_the_format_of_its_name_and_shows_no_knobs(launch, tmp_path):
    you = launch(scene_of("manual", BOARD))
    you.answering(lambda: you.press("Ctrl+E"), {}, tmp_path / "figure.svg")
    accent = you.session.appearance.theme.accent
    assert (you.screenshot() == channels(accent)).all(axis=2).any()
    assert "<svg" in (svg := Path("figure.svg").read_text(encoding="utf-8")) and accent not in svg


def test_other_points_take_a_lessons_words_away_until_undone(launch):
    you = launch(released("covariance"))
    you.menu("bundled-iris")
    assert not you.session.editor.slide.caption and len(you.scene.panes) == 2
    you.press("Ctrl+Z")
    assert you.session.editor.slide.caption
