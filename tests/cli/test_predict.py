"""The accuracy that --predict gives when the table's classes are not the fit's."""

from pathlib import Path

from linviz.files.scenes import deck_bytes
from linviz.scene.slide import Slide
from tests.files.helpers import BLACKBOARD, TABLES, named
from tests.models.samples import scene_of

PICKED = TABLES / "predict-picked.csv"


def test_rows_of_classes_outside_the_fit_are_predicted_but_not_scored(linviz):
    record = linviz.fit("--classes A,B", PICKED, "--predict", PICKED)
    assert record["predictions"]["labels"] == ["A", "A", "B", "B", "B", "B"]
    assert record["predictions"]["accuracy"] == 1
    assert 'leaves out 2 rows of classes outside the fit: "C".' in record["notes"][-1]


def test_a_wrong_prediction_still_counts(linviz):
    Path("new.csv").write_text("0,0,A\n0,0,B\n0,0,C\n")
    record = linviz.fit("--classes A,B --predict new.csv", PICKED)
    assert record["predictions"]["accuracy"] == 0.5


def test_labels_in_another_spelling_give_no_accuracy(linviz):
    record = linviz.fit("--classes A,B", PICKED, "--predict", TABLES / "predict-other-spelling.csv")
    assert record["predictions"]["accuracy"] is None
    assert """"a", "b" are not among the fit's classes "A", "B".""" in record["notes"][-1]


def test_a_decks_numbered_classes_match_in_any_spelling(linviz):
    Path("signs.linviz").write_bytes(
        deck_bytes([Slide(named(scene_of("logistic", BLACKBOARD), ["+1", "-1"]))])
    )
    Path("new.csv").write_text("0,3,+1\n1,-2,-1.0\n")
    record = linviz.fit("signs.linviz --predict new.csv")
    assert record["predictions"]["accuracy"] == 1
    assert not any("predict" in note for note in record["notes"])
