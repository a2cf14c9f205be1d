"""More than two measurements, from the command line."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.preprocessing import scale

from linviz.errors import InputError
from linviz.files.bundled import open_bundled
from linviz.files.scenes import deck_bytes, parse_deck
from linviz.files.sources import TableOptions, open_source
from linviz.models.reduction import fisher
from linviz.resources import RESOURCES
from linviz.scene import beat_edits, edits, projecting
from linviz.scene.slide import Beat, Slide
from tests.figures.looking import snapshot_of
from tests.figures.test_quantities import values_of
from tests.lessons import lesson

X, Y = load_iris(return_X_y=True)
FISHER = "--project fisher --model gaussian"


def write(name, x, y=None, headings="a,b,c,d"):
    labels = [] if y is None else [np.array(list("PQR"))[y]]
    rows = np.column_stack([x.astype(str), *labels])
    Path(name).write_text("\n".join([headings + ",kind" * len(labels), *map(",".join, rows)]))


@pytest.fixture(autouse=True)
def table(linviz):
    write("four.csv", X, Y)


def test_the_bundled_iris(linviz):
    record = linviz.fit(FISHER, RESOURCES / "datasets" / "iris.csv")
    assert record["axes"] == ["Fisher 1 (99.12%)", "Fisher 2 (0.88%)"]
    assert record["accuracy"] == 0.98


def test_the_weights_file_the_script_and_predict_all_apply_the_projection(linviz):
    write("new.csv", X[::-1, ::-1], headings="D,C,B,A")
    record = linviz.fit(f"four.csv {FISHER} --predict new.csv")
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(X, Y)
    assert_allclose(record["predictions"]["posteriors"], theirs.predict_proba(X[::-1]), atol=1e-9)
    labels = ["PQR"[k] for k in theirs.predict(X)]
    x = (X - record["projection"]["mean"]) @ record["projection"]["matrix"]
    scores = np.c_[np.ones(len(x)), x] @ np.transpose(record["weights"])
    assert ["PQR"[k] for k in scores.argmax(axis=1)] == labels
    linviz(f"fit four.csv {FISHER} --set reject=0.4 -o model.py")
    script = {"__name__": "exported"}
    exec(Path("model.py").read_text(encoding="utf-8"), script)
    assert script["predict"](X) == labels


@pytest.mark.parametrize("has_header", [True, False])
def test_a_saved_scene_predicts_from_its_measurements(linviz, has_header):
    slides = open_source("four.csv", TableOptions(project="fisher")).slides
    Path("saved.linviz").write_bytes(deck_bytes(slides))
    write("new.csv", X[:, ::-1] if has_header else X, Y, "d,c,b,a")
    Path("new.csv").write_text(Path("new.csv").read_text().split("\n", 1 - has_header)[-1])
    found = linviz.fit("saved.linviz --model gaussian --predict new.csv")["predictions"]
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(X, Y)
    assert_allclose(found["posteriors"], theirs.predict_proba(X), atol=1e-9)
    assert found["accuracy"] == theirs.score(X, Y)
    assert 'column called "a"' in linviz.refusal("fit saved.linviz --predict board.csv")


def test_standardising_takes_every_measurement_before_projecting():
    scene = open_bundled("wine", "pca").slides[0].scene
    theirs = PCA(2).fit_transform(scale(scene.measurements.values))
    assert_allclose(abs(edits.standardise(scene).points), abs(theirs), atol=1e-9)


def test_a_projection_that_is_written_by_hand_is_found_on_opening():
    rows = [[n, *values] for n, values in enumerate(X[:100].tolist())]
    points = [[0, 0, label] for label in Y[:100].tolist()]
    table = {"measurements": {"names": list("abcd")}, "measured": rows, "points": points}
    scene = lesson([], projection={"method": "pca"}, **table).scene
    assert_allclose(abs(scene.points), abs(PCA(2).fit_transform(X[:100])), atol=1e-9)
    for damage, cause in (
        ({"measured": [[0, 1, 2]]}, "an id and 4 values"),
        ({"measured": rows[:1] * 2}, "a different point"),
        ({"measurements": {"names": list("abcd"), "columns": [1, 4]}}, "two of the measurements"),
        ({"measurements": None}, 'need "measurements"'),
        ({"projection": {"method": "tsne"}}, '"fisher" or "pca"'),
        ({"projection": {"method": "pca", "mean": [0]}}, "for each measurement"),
    ):
        with pytest.raises(InputError, match=cause):
            lesson([], **table | damage)


def test_held_out_points_take_no_part_in_finding_it():
    scene = open_bundled("iris", "fisher").slides[0].scene
    scene = edits.change_settings(scene, 0, {"holdout": 0.4})
    kept, values = ~scene.held_out, scene.measurements.values
    found = fisher(values[kept], scene.labels[kept])
    assert_allclose(scene.projection.reduction.matrix, found.matrix)
    assert_allclose(scene.points, found(values))


def test_a_moved_point_stays_moved_through_other_axes():
    scene = open_bundled("iris").slides[0].scene
    moved = edits.move_points(scene, np.array([3]), np.array([[9.0, 1]]))
    back = edits.project(edits.project(moved, "pca"), "columns")
    assert_allclose(back.points, moved.points)
    assert back.axes == scene.axes


def test_its_quantities():
    scene = open_bundled("iris", "fisher").slides[0].scene
    x, values = scene.measurements.values, values_of(snapshot_of(scene))
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(x, scene.labels)
    within = 150 * theirs.covariance_
    between = 150 * np.cov(x.T, bias=True) - within
    eigenvalues = np.sort(np.linalg.eigvals(np.linalg.solve(within, between)).real)[::-1]
    assert_allclose(values["measured_S_W"], within)
    assert_allclose(values["measured_S_B"], between)
    for name in ("measured_eigenvalues", "projection_eigenvalues"):
        assert_allclose(values[name], eigenvalues, atol=1e-9)
    assert_allclose(values["projection_shares"], theirs.explained_variance_ratio_)
    assert_allclose(abs(values["projection"]), abs(theirs.scalings_[:, :2]))
    assert values_of(snapshot_of(edits.choose_model(scene, 0, "fisher")))["D"] == 4


def test_some_of_the_columns(linviz):
    record = linviz.fit("four.csv --project pca --measurements d,1,b")
    assert record["projection"]["columns"] == ["a", "b", "d"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("deck.linviz --project pca", "no measurements"),
        ("four.csv --project pca --measurements a", "at least two"),
        ("four.csv --project pca --measurements a,kind", "is the label"),
        ("four.csv --project pca --predict board.csv", 'column called "a"'),
        ("four.csv --project tsne", "invalid choice"),
    ],
)
def test_a_refusal_names_its_cause(linviz, command, cause):
    assert cause in linviz.refusal(f"fit {command}")


@pytest.mark.parametrize("seed", range(8))
def test_a_beat_that_changes_which_points_are_held_out_leaves_the_table_as_it_was(seed):
    random = np.random.default_rng(seed)
    scene = open_source("four.csv", TableOptions(project="fisher")).slides[0].scene
    scene = edits.change_settings(scene, 0, {"holdout": 0.3})
    slide = replace(Slide.showing(scene), beats=(Beat("Iris"),)).at(1)
    edited = edits.remove_points(slide.scene, random.choice(150, 10 * (seed % 2), replace=False))
    edited = edits.add_points(edited, random.normal(0, 3, (8, 2)), seed % 3)
    slide = beat_edits.record(slide.with_scene(edited))
    assert not projecting.have_same_axes(slide.scene, scene)

    saved = deck_bytes([slide])
    for _ in range(2):
        slide = parse_deck(deck_bytes([slide])).slides[0]
        assert_allclose(projecting.measured(slide.scene), X, atol=1e-12)
        slide = slide.at(2)
        assert_allclose(slide.scene.points, edited.points, atol=1e-12)
        assert not projecting.has_leak(slide.scene) and deck_bytes([slide]) == saved
