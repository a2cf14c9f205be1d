import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.files import latex
from linviz.files.run_table import run_csv, run_latex
from linviz.models.model import Fit
from linviz.scene.fitting import fit_pane
from tests.files.helpers import AWKWARD_NAMES, BLACKBOARD, csv_rows, named
from tests.models.samples import BASE, XOR, blobs, classes, fitted, scene_of


def numbers(row, *headings):
    return [float(row[heading]) for heading in headings]


def weights(row, when):
    return [float(cell) for heading, cell in row.items() if heading.endswith(when)]


def test_the_blackboard_run_is_the_one_worked_by_hand():
    outcome = fitted("perceptron", BLACKBOARD)
    assert run_csv(outcome).decode("utf-8-sig").replace('"', "").replace(".0", "").splitlines() == [
        "step,point,x1,x2,class,target,score,"
        "w0 before,w1 before,w2 before,w0 after,w1 after,w2 after",
        "1,1,2,1,A,1,0,0,0,0,1,2,1",
        "2,4,1,-2,B,-1,1,1,2,1,0,1,3",
        "3,5,1,0,B,-1,1,0,1,3,-1,0,3",
    ]
    row = r"$2$ & $4$ & ($1$, $-2$) & B & $-1$ & $1$ & ($1$, $2$, $1$) & ($0$, $1$, $3$) \\"
    assert row in run_latex(outcome).decode().splitlines()


@pytest.mark.parametrize("scheme", ["joint", "pair", "one-vs-rest", "one-vs-one"])
@pytest.mark.parametrize(
    "settings", [{}, {"rate": 0.5, "order": "shuffled", "start": "random", "holdout": 0.3}]
)
def test_every_line_is_a_mistake_and_its_update(scheme, settings):
    outcome = fitted("perceptron", blobs(3, size=8), multiclass=scheme, max_updates=15, **settings)
    rows = csv_rows(run_csv(outcome))
    assert len(rows) == outcome.fit.steps * (2 if scheme == "joint" else 1) > 0
    for row in rows:
        point, target, score = numbers(row, "point", "target", "score")
        phi = np.array([1, *outcome.scene.points[int(point) - 1]])
        before, after = weights(row, "before"), weights(row, "after")
        assert numbers(row, "x1", "x2") == phi[1:].tolist()
        assert score == pytest.approx(phi @ before)
        assert after == pytest.approx(before + settings.get("rate", 1) * target * phi)
        assert scheme == "joint" or target * score <= 0


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("perceptron", {"max_updates": 9}),
        ("perceptron", {"max_updates": 9, "multiclass": "one-vs-one", "features": "rbf"}),
        ("logistic", {"features": "quadratic"}),
        ("logistic", {"solver": "gradient", "max_steps": 9}),
        ("logistic", {"solver": "stochastic", "max_steps": 9}),
        ("probit", {"solver": "stochastic", "max_steps": 9, "multiclass": "one-vs-rest"}),
        ("bayesian-logistic", {"multiclass": "one-vs-one"}),
    ],
)
def test_the_table_follows_the_playhead(model, settings):
    outcome = fitted(model, blobs(3, size=8), **settings)
    names = outcome.classifier().row_names(outcome.class_names)
    rows = csv_rows(run_csv(outcome))
    assert {int(row["step"]) for row in rows} == set(range(1, outcome.fit.steps + 1))
    for row in rows:
        step, k = int(row["step"]), names.index(row["row"])
        assert weights(row, "before") == pytest.approx(outcome.classifier(step - 1).weights[k])
        assert weights(row, "after") == pytest.approx(outcome.classifier(step).weights[k])


@pytest.mark.parametrize("n_classes", [2, 3])
def test_the_pocket_column_names_the_step_whose_weights_are_kept(n_classes):
    settings = {"pocket": True, "max_updates": 20, "multiclass": "one-vs-rest"}
    outcome = fitted("perceptron", blobs(n_classes, radius=0.5), **settings)
    rows = csv_rows(run_csv(outcome))
    names = outcome.classifier().row_names(outcome.class_names)
    assert any(row["pocket"] != row["step"] for row in rows)
    for row in rows:
        kept = outcome.classifier(int(row["step"])).weights[names.index(row.get("row", names[0]))]
        assert weights(rows[int(row["pocket"]) - 1], "after") == pytest.approx(kept)


def test_a_batch_step_has_the_error_and_a_stochastic_one_its_point():
    x, y = BASE
    for row in csv_rows(run_csv(fitted("logistic", BASE))):
        w = np.array(weights(row, "after"))
        error = np.logaddexp(0, (2 * y - 1) * (w[0] + x @ w[1:])).sum() + w[1:] @ w[1:] / 2
        assert float(row["error"]) == pytest.approx(error)
    for row in csv_rows(run_csv(fitted("logistic", BASE, solver="stochastic", max_steps=9))):
        assert row["target"] == {"A": "1", "B": "0"}[row["class"]]
        phi = [1, *numbers(row, "x1", "x2")]
        assert float(row["score"]) == pytest.approx(np.dot(phi, weights(row, "before")))


def test_a_run_of_no_updates_is_an_empty_table():
    assert csv_rows(run_csv(fitted("perceptron", BASE, max_updates=0))) == []


@pytest.mark.parametrize(
    ("model", "sample", "reason"),
    [
        ("fisher", BASE, "has no steps"),
        ("neighbours", BASE, "neighbours has no steps"),
        ("logistic", XOR, "same mean"),
        ("perceptron", classes([(0, 0)]), "Fewer than two classes"),
    ],
)
def test_without_a_run_the_message_says_why(model, sample, reason):
    for write in (run_csv, run_latex):
        with pytest.raises(InputError, match=reason):
            write(fitted(model, sample))


def test_a_new_kind_of_run_is_refused_in_words():
    class Stepped(Fit):
        is_iterative, steps = True, 1

    outcome = fitted("least-squares", BASE)
    with pytest.raises(InputError, match="cannot be listed"):
        run_csv(replace(outcome, best=Stepped(outcome.fit.data, outcome.fit.classifier)))


def test_names_stay_text():
    outcome = fit_pane(named(scene_of("perceptron", BLACKBOARD), ["=1+1", "$x$"]))
    assert csv_rows(run_csv(outcome))[0]["class"] == "'=1+1"
    assert b"$x$" not in run_latex(outcome)
    assert latex.text("\\input{x}\n5%--") == r"\textbackslash{}input\{x\} 5\%-{\kern0pt}-"
    assert latex.number(-1.5e-7) == r"$-1.5\times10^{-7}$"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_a_long_run_with_awkward_names_compiles(tmp_path):
    scene = scene_of("perceptron", blobs(7, size=4), max_updates=60, features="quadratic")
    outcome = fit_pane(named(scene, [*AWKWARD_NAMES, "é x₁ 😀"]))
    (tmp_path / "run.tex").write_bytes(run_latex(outcome))
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-draftmode", "run.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, (tmp_path / "run.log").read_text(errors="replace")[-1000:]
