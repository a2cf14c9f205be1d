"""Each sheet is solved from its own words, in fractions, and compared with its key as printed."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from linviz.errors import InputError
from linviz.figures.board.markdown import Text, formulas, paragraphs
from linviz.files.bundled import open_bundled
from linviz.files.homework import HomeworkOptions, invented_exercises, scene_exercises
from linviz.models import MODELS
from linviz.scene.edits import change_settings, choose_model
from linviz.scene.fitting import fit_pane
from linviz.scene.scene import Scene
from linviz.scene.slide import Beat, Slide
from linviz.scene.view import View
from tests.files.student import Key, Sheet, eliminate, numbers, text_of, value
from tests.scikit import penalised_logistic

POINTS = [[2, 1], [0, 3], [1.5, 2], [-1, -1], [1, -2], [1, 0], [0, -1]]
LABELS = [0, 0, 0, 1, 1, 1, 1]


def manual(sheet, key):
    w, w0 = sheet.given(r"\mathbf{w} ="), sheet.given("w_0 =")
    y, length = sheet.x @ w + w0, math.sqrt(w @ w)
    length = Fraction(length) if length.is_integer() else length
    assert key.has("|w|", length) and key.has("y", *y) and key.has("r", *(y / length))
    assert key.has("r_0", w0 / length)
    assert re.findall(r"goes to \S+_\{(\d)", key.text) == ["1" if v >= 0 else "2" for v in y]
    assert key.mistakes == np.flatnonzero((y >= 0) != sheet.first).tolist()
    return w0, *w


def least_squares(sheet, key):
    t = np.where(sheet.first, *map(value, re.findall(r"\$t = (.*?)\$", sheet.text)))
    gram, moments = sheet.phi.T @ sheet.phi, sheet.phi.T @ t
    w0, *w = eliminate(gram, moments)
    assert key.has("Phi^TPhi", gram) and key.has("Phi^Tt", moments)
    assert key.has("w", w) and key.has("w_0", w0)
    assert key.has("y(x_new)", y := sheet.query @ w + w0) and key.chooses(y >= 0)
    return w0, *w


def means_and_scatter(sheet):
    means = [sum(own) / len(own) for own in sheet.classes]
    pairs = zip(sheet.classes, means, strict=True)
    return *means, sum(np.outer(x - m, x - m) for own, m in pairs for x in own)


def fisher(sheet, key):
    m1, m2, within = means_and_scatter(sheet)
    w = eliminate(within, m1 - m2)
    w0 = -(w @ m1 + w @ m2) / 2
    assert key.has("m_1", m1) and key.has("m_2", m2) and key.has("S_W", within)
    assert key.has("w", w) and key.has("w^Tm_1", w @ m1) and key.has("w_0", w0)
    assert key.has("y(x_new)", y := sheet.query @ w + w0) and key.chooses(y >= 0)
    return w0, *w


def priors(sheet):
    given = [value(each) for each in re.findall(r"\$p\(\S+\) = (.*?)\$", sheet.text)]
    return given or [Fraction(len(own), len(sheet.x)) for own in sheet.classes]


def gaussian(sheet, key):
    m1, m2, within = means_and_scatter(sheet)
    sigma, (p1, p2) = within / sheet.given("divides by $N ="), priors(sheet)
    log_odds = math.log(p1 / p2) or 0

    def distance(x, m):
        return (x - m) @ eliminate(sigma, x - m)

    w0, a = ((distance(x, m2) - distance(x, m1)) / 2 + log_odds for x in (0, sheet.query))
    w = eliminate(sigma, m1 - m2)
    assert key.has("mu_1", m1) and key.has("mu_2", m2) and key.has("Sigma", sigma)
    assert key.has("w", w) and key.has("w_0", w0) and key.has("a", a)
    assert key.has("p(C_1midx_new)", 1 / (1 + math.exp(-a))) and key.chooses(a >= 0)
    return w0, *w


def naive_bayes(sheet, key):
    cuts, alpha = [sheet.given("x_1 >"), sheet.given("x_2 >")], sheet.given(r"\alpha =")
    joint = priors(sheet)
    for k, i in np.ndindex(2, 2):
        own = sheet.classes[k]
        mu = (sum(x[i] > cuts[i] for x in own) + alpha) / (len(own) + 2 * alpha)
        assert key.has(f"mu_{k + 1}{i + 1}", mu)
        joint[k] *= mu if sheet.query[i] > cuts[i] else 1 - mu
    assert key.has("p(b_new,C_1)", joint[0]) and key.has("p(b_new,C_2)", joint[1])
    assert key.has("p(C_1midx_new)", joint[0] / sum(joint)) and key.chooses(joint[0] >= joint[1])


def logistic(sheet, key):
    terms = [(Fraction(1, 2) - int(t)) * phi for t, phi in zip(sheet.first, sheet.phi, strict=True)]
    w = -sheet.given(r"\eta =") * sum(terms)
    scores, a = sheet.phi @ w, w[0] + w[1:] @ sheet.query
    assert key.has("E", len(terms) * math.log(2)) and key.has("(y-t)phi", *terms)
    assert key.has("nablaE", sum(terms)) and key.has("w", w) and key.has("a", *scores, a)
    assert key.mistakes == np.flatnonzero((scores >= 0) != sheet.first).tolist()
    assert key.has("p(C_1midx_new)", 1 / (1 + math.exp(-a))) and key.chooses(a >= 0)
    return w


def perceptron(sheet, key):
    w, rate, updates, passed, n = sheet.given(r"\mathbf{w} ="), sheet.given(r"\eta ="), [], 0, 0
    while passed < len(sheet.x):
        signed = sheet.phi[n] * (1 if sheet.first[n] else -1)
        passed += 1
        if w @ signed <= 0:
            step = rate * signed
            updates.append([len(updates) + 1, n + 1, w @ signed, *w, *step, *(w + step)])
            w, passed = w + step, 0
        n = (n + 1) % len(sheet.x)
    assert list(map(numbers, re.findall("Update .*", key.text))) == updates
    return w


SOLVERS = {
    solver.__name__.replace("_", "-"): solver
    for solver in (manual, least_squares, fisher, gaussian, naive_bayes, logistic, perceptron)
}


def check(model, exercise):
    key = Key(exercise.key)
    assert exercise.by_hand and "computer" not in text_of(exercise.sheet)
    if (weights := SOLVERS[model](Sheet(exercise.sheet), key)) is not None:
        assert key.has_boundary(*weights)
        drawn = fit_pane(exercise.key.scene).fit.classifier.weights[0]
        assert drawn == pytest.approx([float(each) for each in weights])


def scene(model, points=POINTS, labels=LABELS, names=(), **settings):
    return change_settings(choose_model(Scene.of(points, labels, names), 0, model), 0, settings)


def made(shown, **view):
    (exercise,), _ = scene_exercises([Slide(shown, View(**view))])
    return exercise


@pytest.mark.parametrize("model", SOLVERS)
@pytest.mark.parametrize(("count", "points"), [(5, None), (1, 4), (1, 11)])
def test_an_invented_exercise_matches_its_key(model, count, points):
    for exercise in invented_exercises(HomeworkOptions(count, points=points, model=model)):
        check(model, exercise)
        assert set(exercise.sheet.scene.points.flat) <= set(range(-4, 5))


@pytest.mark.parametrize("model", ["fisher", "gaussian"])
def test_invented_classes_have_whole_means_and_a_small_determinant(model):
    for exercise in invented_exercises(HomeworkOptions(model=model)):
        m1, m2, ((a, b), (_, c)) = means_and_scatter(Sheet(exercise.sheet))
        assert all(each.denominator == 1 for each in (*m1, *m2))
        assert b and a * c - b * b <= 40


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("manual", {"weights": "-1.5,1,2"}),
        ("least-squares", {}),
        ("least-squares", {"coding": "fisher"}),
        ("fisher", {}),
        ("gaussian", {"priors": "1,2"}),
        ("naive-bayes", {"smoothing": 0.5, "priors": "3,1"}),
        ("logistic", {"rate": 0.3}),
        ("perceptron", {"rate": 0.5, "start": "manual", "weights": "1,-1,0.5"}),
    ],
)
def test_a_small_scene_is_worked_with_its_own_settings(model, settings):
    exercise = made(scene(model, **settings), probe=(2.04, -0.48))
    check(model, exercise)
    if model not in ("manual", "perceptron"):
        assert Sheet(exercise.sheet).query.tolist() == [2, -0.5]


def test_a_pair_keeps_its_order_and_the_other_class_is_left_out():
    three = scene("manual", labels=[0, 0, 1, 1, 2, 2, 2], names="abc", pair="b,a", weights="1,0,-1")
    exercise = made(three)
    check("manual", exercise)
    assert exercise.sheet.scene.class_names == ("b", "a")
    assert Key(exercise.key).mistakes == [0, 2]


def crowd(model, **settings):
    labels = np.arange(40) % 2
    points = np.random.default_rng(0).normal(size=(40, 2)).round(2) + labels[:, None]
    return scene(model, points, labels, **settings)


def test_a_large_scene_says_so_and_its_key_is_rounded():
    (exercise,), notes = scene_exercises([Slide(crowd("fisher", holdout=0.25))])
    sheet = Sheet(exercise.sheet)
    assert len(sheet.x) == 30 and "use a computer" in sheet.text
    assert notes == ["Exercise 1 cannot be done by hand, and its sheet says so."]
    m1, m2, within = means_and_scatter(sheet)
    printed = re.search(r"= ([^=]*) \\tag\{4.30", text_of(exercise.key))[1]
    assert numbers(printed) == pytest.approx(eliminate(within, m1 - m2).tolist(), rel=1e-4)


def test_points_with_many_digits_are_left_to_the_csv():
    (exercise,), _ = scene_exercises(open_bundled("iris", "fisher").slides)
    assert text_of(exercise.sheet).count("exercise-01.csv") == 3


def test_a_fit_without_working_states_its_settings_and_gives_its_result():
    exercise = made(crowd("logistic", penalty=2))
    sheet = Sheet(exercise.sheet)
    reference = penalised_logistic(float(sheet.given("Penalty λ:")), tol=1e-9)
    reference.fit(sheet.x.astype(float), sheet.first)
    printed = numbers(re.search(r"w = \(.*", text_of(exercise.key))[0])
    assert printed == pytest.approx([*reference.intercept_, *reference.coef_[0]], rel=1e-3)


@pytest.mark.parametrize("model", MODELS)
def test_every_model_makes_an_exercise_even_of_awkward_points(model):
    lined_up = scene(model, [[0, 0], [1, 1], [2, 2], [3, 3]], [0, 0, 1, 1])
    for shown in (lined_up, scene(model, labels=[0, 0, 1, 1, 2, 2, 2], names="abc")):
        exercise = made(shown)
        assert exercise.sheet.view.concealed and not exercise.sheet.scene.shared
        assert "**(b)**" in text_of(exercise.sheet) and "**(b)**" in text_of(exercise.key)


def test_scenes_with_nothing_to_fit_are_left_out():
    page = Slide(Scene.empty(), beats=(Beat("Welcome"),))
    (exercise,), notes = scene_exercises([page, page, Slide(scene("fisher"), title="Week 2")])
    assert exercise.sheet.title == "Exercise 1: Week 2"
    assert notes == ["Scenes 1–2 have nothing to fit, so they were left out."]
    with pytest.raises(InputError, match="at least two classes"):
        scene_exercises([page])


def test_names_stay_text():
    names = r"$\frac{1}{2}$ {w}", r"**b** \[x\] <i>"
    sheet = made(replace(scene("fisher", names=names), axes=names[::-1])).sheet
    runs = [run for beat in sheet.beats for each in paragraphs(beat.say) for run in each.runs]
    shown = "".join(run.text for run in runs if isinstance(run, Text) and not run.bold)
    assert [shown.count(name) for name in names] == [2, 2]


def test_a_key_can_be_typeset(qapp):
    from linviz.figures.board.lines import Line
    from linviz.ui.paint.set_lines import fault_in

    key = made(scene("gaussian")).key
    for beat in key.beats:
        assert not any(fault_in(each, Line(1, beat.say)) for each in formulas(beat.say))


@pytest.mark.parametrize(("model", "equation"), [("logistic", "4.104"), ("fisher", "4.51")])
def test_three_classes_are_set_with_their_own_formula(model, equation):
    points = [[0, 0], [1, 2], [4, 0], [5, 1], [2, 5], [3, 7], [0, 1]]
    sheet = text_of(made(scene(model, points, [0, 0, 1, 1, 2, 2, 0], "ABC")).sheet)
    assert re.findall(r"4\.\d+", sheet)[:1] == [equation]


def test_a_line_that_is_to_be_drawn_is_on_the_sheet():
    exercise = made(scene("logistic", np.add(POINTS, 9)))
    (w,) = fit_pane(exercise.key.scene).classifier().weights
    left, right, bottom, top = exercise.sheet.view.limits
    corners = [w @ (1, x, y) for x in (left, right) for y in (bottom, top)]
    assert exercise.by_hand and min(corners) < 0 < max(corners)
