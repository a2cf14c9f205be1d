import numpy as np
import pytest
from sklearn import datasets

from linviz.errors import InputError
from linviz.files import lessons
from linviz.files.bundled import BUNDLED, open_bundled
from linviz.files.scenes import deck_bytes
from linviz.files.sources import TableOptions, from_table, open_source
from linviz.files.tables import choose_columns, parse_table, read_table
from linviz.scene.fitting import fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Slide
from tests.files.helpers import TABLES


def test_a_table_opens_framed_and_cannot_be_saved_over(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("u,v,w,kind\n1,2,30,a\n3,4,50,b\n5,6,NA,b\n")
    opened = open_source(str(path), TableOptions(y="w", classes=["b", "a"]))
    (slide,) = opened.slides
    assert (slide.scene.axes, slide.scene.class_names) == (("u", "w"), ("b", "a"))
    assert slide.view.limits == pytest.approx((0.8, 3.2, 28, 52))
    assert (opened.path, opened.columns.y, len(opened.table.lines)) == (None, 2, 3)
    assert any("line 4" in note for note in opened.notes)


def test_with_too_many_classes_the_user_can_pick(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("u,v,class\n" + "".join(f"{k}.5,1,c{k}\n" for k in range(20)))
    with pytest.raises(InputError, match=r"t\.csv: .*20 classes"):
        open_source(str(path))
    table = read_table(path)
    opened = from_table(table, choose_columns(table), ["c7", "c3"])
    assert opened.slides[0].scene.points[:, 0].tolist() == [3.5, 7.5]


def test_a_note_names_the_positive_class_and_how_to_swap_it():
    name = str(TABLES / "true-false.csv")
    opened = open_source(name)
    assert opened.slides[0].scene.class_names == ("False", "True")
    (note,), (in_window,) = opened.notes, opened.window_notes
    assert note.startswith('A positive score means "False"') and "--classes True,False" in note
    assert in_window.startswith('A positive score means "False"')
    assert "Swap the two classes" in in_window and "--" not in in_window
    swapped = open_source(name, TableOptions(classes=["True", "False"]))
    assert (swapped.slides[0].scene.class_names, swapped.notes) == (("True", "False"), ())


@pytest.mark.parametrize(
    ("names", "order"),
    [
        (("No", "Yes"), "Yes,No"),
        (("tested_negative", "tested_positive"), "tested_positive,tested_negative"),
        (("not spam", "spam"), '"spam,not spam"'),
        (("admitted", "not admitted"), None),
        (("0", "1"), None),
        (("F", "M"), None),
        (("Yes", "yes"), None),
    ],
)
def test_only_an_order_that_puts_no_before_yes_gets_the_note(names, order):
    table = parse_table("1.5,2.5,{}\n3.5,4.5,{}\n".format(*names))
    notes = from_table(table, choose_columns(table)).notes
    orders = [note.split("--classes ")[1] for note in notes if "positive score" in note]
    assert orders == ([f"{order}."] if order else [])


def test_a_scene_file_opens_in_any_letter_case(tmp_path):
    path = tmp_path / "DECK.LinViz"
    path.write_bytes(deck_bytes([Slide(Scene.empty(), title="T")]))
    opened = open_source(str(path))
    assert (opened.slides[0].title, opened.path, opened.table) == ("T", path, None)
    with pytest.raises(InputError, match="--label applies to a table"):
        open_source(str(path), TableOptions(label="3"))


@pytest.mark.parametrize("name", ["absent.csv", "absent.linviz"])
def test_a_missing_file_is_named_once(tmp_path, name):
    with pytest.raises(InputError, match=r"^Cannot read") as caught:
        open_source(str(tmp_path / name))
    assert str(caught.value).count(name) == 1


def test_lessons_come_in_the_order_of_their_numbers(tmp_path, monkeypatch, request):
    for name in ("10-a-last", "02-z-first"):
        (tmp_path / f"{name}.linviz").write_bytes(deck_bytes([Slide(Scene.empty(), title=name)]))
    monkeypatch.setattr(lessons, "FOLDER", tmp_path)
    request.addfinalizer(lessons._lesson.cache_clear)
    assert lessons.lesson_ids() == ["z-first", "a-last"]
    deck = open_source("lesson:all")
    assert [slide.title for slide in deck.slides] == ["02-z-first", "10-a-last"]
    assert deck.path is None
    assert open_source("lesson:a-last").slides == [deck.slides[1]]
    with pytest.raises(InputError, match='no lesson "first"'):
        open_source("lesson:first")


@pytest.mark.parametrize(
    ("key", "counts"),
    [("iris", [50, 50, 50]), ("wine", [59, 71, 48]), ("penguins", [151, 68, 123])],
)
def test_a_bundled_set_opens_on_columns_that_tell_its_classes_apart(key, counts):
    scene = open_bundled(key).slides[0].scene
    outcome = fit_pane(scene)
    assert np.bincount(scene.labels).tolist() == counts
    assert outcome.training_tally(outcome.classifier()).accuracy > 0.9
    assert "licence" in BUNDLED[key].credit


@pytest.mark.parametrize(
    ("key", "load"), [("iris", datasets.load_iris), ("wine", datasets.load_wine)]
)
def test_every_measurement_is_scikit_learns(key, load):
    opened, reference = open_bundled(key), load()
    cells = np.array(opened.table.preview(len(opened.table.lines)))
    assert np.array_equal(cells[:, :-1].astype(float), reference.data)
    assert np.array_equal(opened.slides[0].scene.labels, reference.target)
