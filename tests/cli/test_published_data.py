"""Well-known files, as they are published. They are kept beside the repository, not in it."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the published files are not here")


def test_exam_scores(linviz):
    Path("student.txt").write_text("45,85\n")
    record = linviz.fit("--set penalty=0 --predict student.txt", DATA / "ex2data1.txt")
    assert record["weights"][0] == pytest.approx([-25.1613, 0.206232, 0.201472], rel=1e-5)
    assert (record["classes"], record["accuracy"]) == (["1", "0"], 0.89)
    assert record["predictions"]["posteriors"][0][0] == pytest.approx(0.77629, abs=1e-5)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("--model gaussian", 0.108),
        ("--model gaussian --set covariance=per-class", 0.102),
        ("--set penalty=0", 0.114),
    ],
)
def test_ripleys_test_errors(linviz, options, error):
    record = linviz.fit(options, DATA / "synth.tr", "--predict", DATA / "synth.te")
    assert 1 - record["predictions"]["accuracy"] == pytest.approx(error)


PENGUINS = "--x bill_length_mm --y bill_depth_mm --label species"


@pytest.mark.parametrize(
    ("name", "options", "points", "classes", "also"),
    [
        ("iris.data", "", 150, 3, {"axes": ["x₁", "x₂"], "notes": "column 1 and column 2"}),
        ("classification.txt", "", 200, 2, {"classes": ["1", "0"], "counts": [97, 103]}),
        ("penguins.csv", PENGUINS, 342, 3, {"notes": "Left out 2 rows"}),
        ("Heart.csv", "", 303, 2, {"axes": ["Age", "Sex"], "notes": '"AHD" as the label'}),
        ("vowel.train", "--label y", 528, 11, {"axes": ["x.1", "x.2"]}),
        ("wine.data", "--label 1", 178, 3, {}),
        ("winequality-red.csv", "", 1599, 6, {}),
        ("iris.2D.arff", "", 150, 3, {}),
        ("diabetes.arff", "", 768, 2, {}),
    ],
)
def test_a_file_is_read_whole(linviz, name, options, points, classes, also):
    record = linviz.fit(options, DATA / name)
    assert (sum(record["counts"]), len(record["classes"])) == (points, classes)
    for key, expected in also.items():
        assert expected in " ".join(record[key]) if key == "notes" else record[key] == expected


def test_how_sure_the_exam_weights_are(linviz):
    record = linviz.fit("--set penalty=0", DATA / "ex2data1.txt")
    assert record["standard_errors"][0] == pytest.approx([5.7986, 0.048001, 0.048625], rel=2e-5)
    assert record["auc"] == pytest.approx(0.97333, abs=1e-5)


def test_microchips_with_polynomial_features(linviz):
    record = linviz.fit("--set features=polynomial", DATA / "ex2data2.txt")
    (weights,) = record["weights"]
    assert len(weights) == 28 and record["accuracy"] == pytest.approx(0.83051, abs=1e-5)
    assert weights[:3] == pytest.approx([1.27274, 0.62527, 1.18109], abs=1e-5)


@pytest.mark.parametrize(("k", "error"), [(1, 0.15), (3, 0.134), (5, 0.13)])
def test_ripleys_neighbours(linviz, k, error):
    options = f"--model neighbours --set k={k}"
    record = linviz.fit(options, DATA / "synth.tr", "--predict", DATA / "synth.te")
    assert 1 - record["predictions"]["accuracy"] == pytest.approx(error)


def test_thirteen_measurements_of_wine(linviz):
    record = linviz.fit("--label 1 --project fisher --model gaussian", DATA / "wine.data")
    assert record["projection"]["shares"] == pytest.approx([0.6875, 0.3125], abs=5e-5)
    assert record["accuracy"] == 1
