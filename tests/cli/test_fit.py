import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from linviz.files.lessons import lesson_ids
from linviz.models import MODELS
from tests.files.helpers import csv_rows, files_in


def test_fit_prints_json_with_the_tables_notes(linviz):
    record = linviz.fit("--model perceptron board.csv --set rate=2")
    assert (record["weights"], record["steps"]) == ([[-2, 0, 6]], 3)
    assert "line 7" in record["notes"][0]
    assert linviz.err == ""
    assert linviz.fit("board.csv")["model"] == "logistic"
    assert linviz.fit("board.csv --model perceptron --step 1")["weights"] == [[1, 2, 1]]


def test_a_status_other_than_ok_is_a_result(linviz):
    assert linviz.fit("board.csv --set penalty=0")["status"] == "separable"
    record = linviz.fit("board.csv --classes A --predict board.csv")
    assert (record["status"], record["predictions"]) == ("too-few-classes", None)


def test_columns_and_classes_can_be_chosen(linviz):
    Path("signs.csv").write_bytes('t,ю,b\n1,0,1\n-1,2,3\n"a,b",5,5\n'.encode("cp1251"))
    record = linviz.fit("signs.csv --x b --y 2 --label t --encoding cp1251 --classes", '-1,"a,b"')
    assert (record["axes"], record["classes"]) == (["b", "ю"], ["-1", "a,b"])


def test_a_guessed_code_page_is_stated_beside_the_same_result(linviz):
    text = "길이,너비,종류\n1,0,붓꽃\n-1,2,장미\n"
    Path("plain.csv").write_text(text, encoding="utf-8")
    Path("korean.csv").write_text(text, encoding="cp949")
    plain = linviz.fit("plain.csv")
    assert linviz.fit("korean.csv --encoding cp949") == plain and linviz.err == ""
    assert linviz.fit("korean.csv") == plain
    stated = linviz.err
    assert "korean.csv was taken to be cp949" in stated
    for command in (
        "fit plain.csv --predict korean.csv",
        "export points korean.csv -o out.csv",
        "export run korean.csv -o out.csv",
        "export script korean.csv -o out.py",
    ):
        linviz(command)
        assert linviz.err == stated


def test_a_scene_keeps_its_model_unless_another_is_given(linviz):
    assert np.allclose(linviz.fit("deck.linviz")["weights"], [[8, -4, 0]])
    assert linviz.fit("deck.linviz --scene 2")["weights"] == [[-1, 0, 3]]
    assert np.allclose(linviz.fit("deck.linviz --model least-squares")["weights"], [[0.8, -0.4, 0]])


def test_predictions_need_no_labels(linviz):
    Path("new.csv").write_text("3,0\nNA,0\n", encoding="utf-16-le")
    record = linviz.fit("deck.linviz --predict new.csv --encoding utf-16-le")
    found = record["predictions"]
    assert (found["labels"], found["accuracy"]) == (["B"], None)
    assert found["posteriors"][0][1] == pytest.approx(0.98201, abs=1e-5)
    assert record["notes"][0].startswith("In the table to predict: Left out 1 row")
    found = linviz.fit("board.csv --model perceptron --predict board.csv")["predictions"]
    assert (found["posteriors"], found["accuracy"]) == (None, 1)


def test_the_suffix_picks_the_format(linviz):
    for suffix in ("JSON", "csv", "npz", "py"):
        assert linviz(f"fit deck.linviz --scene 2 --step 2 -o w.{suffix}") == ""
    linviz("export script deck.linviz --scene 2 --step 2 -o s.py")
    assert json.loads(Path("w.JSON").read_bytes())["weights"] == [[0, 1, 3]]
    assert csv_rows(Path("w.csv").read_bytes())[0]["x2"] == "3.0"
    assert dict(np.load("w.npz"))["weights"].tolist() == [[0, 1, 3]]
    assert b"[0.0, 1.0, 3.0]" in Path("w.py").read_bytes() == Path("s.py").read_bytes()


def test_points_and_runs_are_exported_with_notes_on_standard_error(linviz):
    linviz("export points board.csv -o points.csv")
    assert linviz.err.startswith("note: Left out 1 row")
    assert linviz.fit("points.csv")["weights"] == linviz.fit("board.csv")["weights"]
    linviz("export run board.csv --model perceptron --set max_updates=2 -o run.csv")
    assert "hit its limit" in linviz.err
    assert [row["point"] for row in csv_rows(Path("run.csv").read_bytes())] == ["1", "4"]
    linviz("export run -o run.tex deck.linviz --scene 2")
    assert Path("run.tex").read_bytes().startswith(b"\\documentclass")


@pytest.mark.parametrize(("what", "ids"), [("models", list(MODELS)), ("lessons", lesson_ids())])
def test_a_list_has_an_id_and_a_title_on_each_line(linviz, what, ids):
    titles = dict(line.split(maxsplit=1) for line in linviz(f"list {what}").splitlines())
    assert list(titles) == ids


@pytest.mark.parametrize("command", ["", "fit", "render", "export", "export homework", "list"])
def test_every_command_has_help(linviz, command):
    assert linviz(f"{command} --help").startswith(f"usage: linviz {command}")


def test_version(linviz):
    assert linviz("--version").startswith("linviz 0.")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit", "required: FILE"),
        ("fit absent.csv", "Cannot read absent.csv"),
        ("fit .", "Cannot read ."),
        ("fit lesson:absent", "no lesson"),
        ("fit board.csv --colour red", "unrecognized arguments: --colour"),
        ("fit board.csv --model tree", "no model 'tree'"),
        ("fit board.csv --set penalty", "expected KEY=VALUE"),
        ("fit board.csv --set penalty=-1", "penalty must be"),
        ("fit board.csv --set colour=red", "no setting 'colour'"),
        ("fit board.csv --x w", 'board.csv: There is no column "w"'),
        ("fit board.csv --classes A,C", 'no class "C"'),
        ("fit board.csv --classes=", "names with commas between"),
        ("fit board.csv --encoding klingon", "no text encoding"),
        ("fit board.csv --step -1", "0 or more"),
        ("fit board.csv --scene 2", "board.csv has 1 scene"),
        ("fit deck.linviz --scene 0", "deck.linviz has 2 scenes"),
        ("fit deck.linviz --x 1", "--x applies to a table"),
        ("fit board.csv --predict absent.csv", "Cannot read absent.csv"),
        ("fit board.csv --predict deck.linviz", "deck.linviz: "),
        ("fit board.csv --predict board.csv -o w.npz", "cannot hold predictions"),
        ("fit board.csv --classes A -o w.csv", "no weights"),
        ("fit board.csv -o w.txt", ".json, .csv, .npz or .py"),
        ("fit board.csv -o absent/w.json", "Cannot write"),
        ("fit board.csv -o ./board.csv", "it is an input"),
        ("export points board.csv -o board.csv", "it is an input"),
        ("export points board.csv", "required: -o"),
        ("export run deck.linviz -o run.csv", "has no steps"),
        ("export slides board.csv -o x", "invalid choice"),
        ("export homework --updates 6-3 -o pack", "smaller number first"),
        ("export homework --updates few -o pack", "such as 3-6"),
        ("export homework --model svm -o pack", "give a table or a scene as FILE"),
        ("export homework --model fisher --updates 3 -o pack", "Only the perceptron's"),
        ("export homework --model fisher --points 20 -o pack", "from 4 to 12"),
        ("export homework --scene 2 -o pack", "need a FILE"),
        ("export homework deck.linviz --scene 2 --count 3 -o pack", "give them no FILE"),
        ("export homework deck.linviz --model fisher -o pack", "pick it with --scene"),
        ("export homework --output=", "expected a name"),
        ("render board.csv -o plot.jpg", ".png, .svg, .pdf or .gif"),
        ("render board.csv --size big -o plot.png", "WIDTHxHEIGHT"),
        ("render deck.linviz --model fisher -o deck.pdf", "pick it with --scene"),
        ("list colours", "invalid choice"),
        ("absent.csv", "Cannot read absent.csv"),
        ("--label 3", "need a table"),
        ("fitt board.csv", "see `linviz --help`"),
    ],
)
def test_bad_input_is_one_line_and_writes_nothing(linviz, command, cause):
    before = files_in(Path())
    assert cause in linviz.refusal(command)
    assert files_in(Path()) == before


def test_a_line_break_in_an_argument_does_not_break_the_message(linviz):
    assert "no model 'a b'" in linviz.refusal("fit board.csv --model", "a\nb")


def test_tables_need_no_qt_and_print_utf_8_whatever_the_locale(linviz):
    program = """if True:
        import sys
        from linviz.cli import main
        for command in sys.argv[1:]:
            assert main(command.split()) == 0
        assert not {"PySide6", "pyqtgraph", "scipy"} & set(sys.modules)"""
    Path("wide.csv").write_text("길이,v,w,class\n1.5,2,3,A\n", encoding="utf-8")
    commands = ["fit deck.linviz", "list lessons", "export points wide.csv -o p.csv"]
    commands += ["export run board.csv -o r.tex", "export script board.csv -o s.py"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-c", program, *commands]
    assert "길이".encode() in subprocess.check_output(
        command, env=environment, stderr=subprocess.STDOUT
    )


def test_printed_json_is_ascii_and_a_file_is_not(linviz):
    Path("names.csv").write_text("길이,v,class\n1,2,é\\\n3,4,😀\n", encoding="utf-8")
    record = linviz.fit("names.csv")
    assert linviz.out.isascii()
    assert (record["axes"][0], record["classes"]) == ("길이", ["é\\", "😀"])
    linviz("fit names.csv -o w.json")
    saved = Path("w.json").read_text(encoding="utf-8")
    assert "길이" in saved and json.loads(saved) == record


def test_a_closed_pipe_is_quiet(linviz):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "linviz", "fit", "board.csv"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_empty_label_column_is_named(linviz):
    Path("unlabelled.csv").write_text("u,v,species\n1,2,\n3,4,\n")
    assert 'missing label in "species"' in linviz.refusal("fit unlabelled.csv")
