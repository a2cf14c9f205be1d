from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linviz.figures.board import latex, markdown
from linviz.figures.board.changes import beat_in_words
from linviz.figures.board.latex import Mention, Row
from linviz.figures.board.lines import board_lines, board_texts
from linviz.figures.board.markdown import Maths, Paragraph, Text, escaped, paragraphs, plain_text
from linviz.figures.board.values import written
from linviz.figures.figure import Figure
from linviz.figures.labels import label_boxes, on_screen
from linviz.figures.motion import Motion
from linviz.figures.shapes import Arrow, Label, Lines, Markers, Symbol
from linviz.figures.theme import dimmed, load_theme
from linviz.files.lessons import load_lesson
from linviz.scene.datasets import DATASETS, generate
from linviz.scene.edits import add_pane, change_settings, choose_model, move_points, pin_ghost
from linviz.scene.fitting import fit_pane
from linviz.scene.slide import Slide
from linviz.scene.view import HOME, View, is_drawable
from tests.figures.looking import shapes
from tests.lessons import POINTS, THREE_BEATS, assert_reads, fisher_by_numpy, lesson


def lines_of(slide):
    lines = board_lines(slide, Figure.of(slide).focus, lambda _, *problem: fit_pane(*problem))
    return {line.number: line for line in lines}


def plot_of(slide):
    return Figure.of(slide).plots_without_points(800, 600)[0]


# Markdown


def test_paragraphs_breaks_lists_and_emphasis():
    assert paragraphs("a **b**\n*c*\n\n- d\n  1. $e$") == (
        Paragraph((Text("a "), Text("b", bold=True), Text("\n"), Text("c", italic=True))),
        Paragraph((Text("d"),), 1, "•"),
        Paragraph((Maths("e"),), 2, "1."),
    )


@pytest.mark.parametrize(
    "text",
    ["<b>x</b> <img src=x>", "[a](http://b) ![c](d) <http://e>", "$5 or $6", "# 1 > `2`", "a_b_c"],
)
def test_html_links_images_and_money_stay_text(text):
    ((*words, formula),) = (each.runs for each in paragraphs(f"{text} $y$"))
    assert ("".join(word.text for word in words), formula) == (f"{text} ", Maths("y"))


@given(st.text("\\$*_&#;-+%.)(1 \n\t\rab<[~{}", max_size=14))
@settings(derandomize=True, deadline=None, database=None, max_examples=600)
def test_escaped_text_is_read_back_exactly(text):
    assert plain_text(escaped(text)) == text


@pytest.mark.parametrize("text", ["$5 or $6, $x$", "*a* _b_ \\(c\\) &amp;", "1. a\n- b\n% c"])
def test_escaped_text_is_still_text_once_a_formula_is_added(text):
    ((*words, _),) = (each.runs for each in paragraphs(f"{escaped(text)} $y$"))
    assert "".join(word.text for word in words) == f"{text} "


NOTES = r"""% from my notes
The \emph{within-class} scatter~\(S_W\) is what we have to divide by, as the
argument round~\eqref{eq:J} shows:
\[
  a = b
  + c % the rest
\]
\begin{align}
  y &= w^T x \label{eq:y} \\[2pt]
    &\geq 0 \nonumber
\end{align}
\begin{gather*} p \\ q \end{gather*}
\begin{itemize}
  \item \textbf{one}
  \item two
\end{itemize}"""


def test_ordinary_latex_notes_can_be_pasted():
    words, first, second, third, one, two = paragraphs(markdown.unwrapped(NOTES))
    assert words.runs == (
        Text("The "),
        Text("within-class", italic=True),
        Text(" scatter\u00a0"),
        Maths("S_W"),
        Text(" is what we have to divide by, as the argument round\u00a0(eq:J) shows:"),
    )
    assert latex.rows(first.displayed.latex) == (Row("a = b + c"),)
    assert latex.rows(second.displayed.latex) == (Row("y", "= w^T x"), Row("", r"\geq 0"))
    assert latex.rows(third.displayed.latex) == (Row("p"), Row("q"))
    assert (one, two.bullet) == (Paragraph((Text("one", bold=True),), 1, "•"), "•")


@pytest.mark.parametrize(
    "text",
    [
        r"$$a \tag{4.1}$$",
        "$$a$$ (4.1)",
        r"\begin{equation}\begin{split}a\end{split}\tag{4.1}\end{equation}",
    ],
)
def test_an_equation_has_its_number(text):
    assert latex.rows(paragraphs(text)[0].displayed.latex) == (Row("a", tag="4.1"),)


def test_a_matrix_is_not_cut_into_rows():
    source = r"A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}"
    assert latex.rows(source) == (Row(source),)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (r"\textbf{the $E_{D}$}", (Text("the ", bold=True), Maths("E_{D}"))),
        (r"{\em a}\ldots e.g.\ b", (Text("a", italic=True), Text("… e.g. b"))),
        ("2$x$ and $x$2", (Text("2"), Maths("x"), Text(" and "), Maths("x"), Text("2"))),
        (r"$1 \text{ if $x>0$}$", (Maths(r"1 \text{ if }x>0"),)),
        ("5$ or 6$ *a*", (Text("5$ or 6$ "), Text("a", italic=True))),
    ],
)
def test_more_of_what_notes_have(text, runs):
    assert paragraphs(text)[0].runs == runs


# Values


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (0.36001, None, "0.360"),
        (-1.2249, None, "−1.22"),
        (0.99996, None, "1.00"),
        (12345.6, None, "12346"),
        (-3.0, None, "−3"),
        (60, None, "60"),
        (2.5e-7, None, "2.5×10⁻⁷"),
        (-1e-9, 2, "0.00"),
        (np.pi, 4, "3.1416"),
        (2.0, 2, "2.00"),
        (-np.inf, None, "−∞"),
        (np.nan, None, "–"),
        (None, None, "–"),
        (np.array([0.611, -0.792]), None, "(0.61, −0.79)"),
        (np.array([[1, 104.26], [1, 1e-15]]), None, "(1, 104.3; 1, 0.0)"),
    ],
)
def test_a_value_is_written_to_be_read(value, decimals, text):
    assert written(value, decimals).plain == text


def test_a_large_matrix_is_elided_and_a_handful_is_not():
    assert len(written(np.ones((6, 3))).rows) == 6
    rows = written(np.arange(200_000 * 8).reshape(-1, 8)).rows
    assert rows[0] == ("0", "1", "2", "⋯", "7") and rows[3] == ("⋮", "⋮", "⋮", "⋱", "⋮")
    assert (len(rows), rows[-1][-1]) == (5, "1599999")


def test_values_as_latex():
    assert written(-2.5e-7).latex == r"{-2.5\times 10^{-7}}"
    assert written(np.array([1.5, -2])).latex == r"\begin{bmatrix} 1.50 \\ -2.00 \end{bmatrix}"


# Lines


def test_an_earlier_line_stays_true_when_a_later_beat_changes_the_model():
    slide = lesson().at_end()
    lines = lines_of(slide)
    assert_reads(lines[1].values[Mention("J")], fisher_by_numpy(slide.scene, "means")["J"])
    assert_reads(lines[2].values[Mention("w")], fisher_by_numpy(slide.scene)["w"])
    assert_reads(
        lines[3].values[Mention("w", is_alone=True)],
        fit_pane(slide.scene).classifier(1).weights[0, 1:],
    )


def test_earlier_lines_stay_true_when_the_model_or_step_is_changed_by_hand():
    slide = lesson([{"say": r"$\val{w}$", "view": {"step": 1}}, r"$\val{E_P}$"], "perceptron").at(2)
    before = lines_of(slide)[1].values
    other = replace(slide.with_scene(choose_model(slide.scene, 0, "gaussian")), view=View(step=3))
    lines = lines_of(other)
    assert lines[1].values == before and not lines[2].fault(r"\val{E_P}")
    assert lines[2].values == lines_of(slide)[2].values and not lines[2].unknown  # it has no E_P
    counting = lesson([r"$\val{mistakes}$", r"$\val{E_P}$"], "gaussian").at(2)
    assert lines_of(counting)[2].values[Mention("E_P", is_alone=True)].plain == "–"
    assert "E_P" in lines_of(counting)[2].unknown


def test_the_newest_line_names_another_model_that_it_follows():
    slide = lesson([r"Fisher gets $\val{accuracy}$."])
    other = slide.with_scene(choose_model(slide.scene, 0, "svm"))
    assert lines_of(slide)[1].text == slide.beat.say
    assert "Support vector machine" in lines_of(other)[1].text


def test_the_blend_of_scores_outlasts_the_first_region():
    slide = load_lesson("convex").at_end()
    gone = change_settings(slide.scene, 0, {"weights": "-99,1,0; 0,0,1; 0,0,-1"})
    assert all(v.is_matrix for v in lines_of(slide.with_scene(gone))[6].values.values())


def test_an_answer_that_is_called_up_is_not_dimmed():
    slide = lesson().at(2)
    asked = replace(slide, view=replace(slide.view, layers={"truth": True}))
    assert plot_of(slide).linked and not plot_of(asked).linked


def test_a_line_stays_with_its_pane_whichever_is_touched():
    slide = lesson([r"$\val{w}$"], panes=[{"model": "fisher"}, {"model": "perceptron"}])
    touched = replace(slide, view=replace(slide.view, pane=1))
    assert lines_of(touched)[1].values == lines_of(slide)[1].values


def test_a_negative_number_is_bracketed_where_arithmetic_needs_it():
    (line,) = lines_of(lesson([r"$\val{w0} = \val[1]{w0}^2 - \val[2]{w0}$"], "manual",
                              shared={"weights": [[-3, 1, 0]]})).values()  # fmt: skip
    assert sorted(value.plain for value in line.values.values()) == ["(−3.0)", "(−3.00)", "−3"]


def test_hiding_the_answer_hides_it_in_the_line_above_too():
    slide = lesson([r"$\val{w}$", {"view": {"concealed": True}}]).at(2)
    assert lines_of(slide)[1].values[Mention("w", is_alone=True)].plain == "?"


def test_it_is_hidden_past_a_line_about_another_model_too():
    other = {"say": r"$\val{w}$", "model": "logistic"}
    slide = lesson([r"$\val{w}$", other, {"model": "fisher", "view": {"concealed": True}}]).at(3)
    values = {
        number: line.values[Mention("w", is_alone=True)] for number, line in lines_of(slide).items()
    }
    assert values[1].plain == "?" and values[2].is_matrix


def test_a_name_is_looked_up_and_never_evaluated():
    line = lines_of(lesson([r"$\val{__import__('os').abort()}$ $\link{s_w}{S}$ $\val{N}$"]))[1]
    assert line.fault(r"\link{s_w}{S}") == "Fisher has no quantity s_w; it has S_W."
    assert line.values[Mention("N", is_alone=True)].plain == "6" and len(line.unknown) == 2


def test_with_one_class_left_a_value_is_a_dash():
    line = lines_of(lesson([r"$\val{J}, \val{w}, \val{N}$"], points=POINTS[:3]))[1]
    assert {m.name: v.plain for m, v in line.values.items()} == {"J": "–", "w": "–", "N": "3"}


def test_a_hidden_answer_is_kept_off_the_board_until_it_is_revealed():
    say = r"$\link{w}{w} = \val{w} \quad \link{m1}{m} = \val{m1}$"
    slide = lesson([{"say": say, "view": {"concealed": True}}, {"view": {"concealed": False}}])
    values = lines_of(slide)[1].values
    assert (values[Mention("w")].plain, values[Mention("m1")].plain) == ("?", "(1.00, 1.33)")
    assert list(plot_of(slide).linked) == ["m1"]
    assert lines_of(slide.at(2))[1].values[Mention("w")].is_matrix


def test_a_beat_can_clear_the_board():
    slide = lesson(["a", {"say": "b", "clear": True}, "c"], caption="top", try_this="*Drag*.")
    assert list(board_texts(slide).values()) == ["top", "a"]
    assert list(board_texts(slide.at(3)).values()) == ["b", "c", r"Try this: \*Drag\*."]


# The picture


def test_a_linked_symbol_has_the_colour_of_its_shape_and_the_rest_is_dimmed():
    slide = lesson().at(2)
    plot, colours = plot_of(slide), lines_of(slide)[2].colours
    assert colours["w"] != colours["S_W"]
    for name, kind in (("w", Arrow), ("S_W", Lines)):
        shape, symbol = plot.linked[name]
        assert isinstance(shape, kind) and isinstance(symbol, Symbol)
        assert shape.colour == symbol.colour == colours[name]
    theme, figure = dimmed(load_theme()), Figure.of(slide)
    assert shapes(plot, Lines, colour=theme.ink) and not shapes(
        plot, Lines, colour=load_theme().ink
    )
    assert {each.fill for each in shapes(figure.plots(800, 600)[0], Markers)} == {
        *theme.classes[:2]
    }


@pytest.mark.parametrize("name", ["perceptron", "fisher"])
def test_symbols_cover_no_point_knob_or_arrow(name):
    figure = Figure.of(load_lesson(name).at(2))
    plot, viewport = figure.plots(635, 540)[0], figure.snapshot(0, 635, 540).viewport
    marks = [each.points for each in shapes(plot, Markers)]
    marks += [np.linspace(each.tail, each.tip) for each in shapes(plot, Arrow)]
    centres, halves = label_boxes(viewport, shapes(plot, Symbol))
    gaps = np.abs(on_screen(viewport, np.vstack(marks))[:, None] - centres) - halves
    assert len(centres) >= 2 and gaps.max(axis=2).min() > 0


@pytest.mark.parametrize(("name", "beat"), [("generative-discriminative", 4), ("covariance", 8)])
def test_a_boundarys_name_moves_along_it_if_both_sides_are_taken(name, beat):
    figure = Figure.of(load_lesson(name).at(beat))
    plot, viewport = figure.plots(630, 280)[0], figure.snapshot(0, 630, 280).viewport
    centres, halves = label_boxes(viewport, shapes(plot, Label))
    gaps = np.abs(on_screen(viewport, figure.scene.points)[:, None] - centres) - halves
    assert len(centres) == 2 and gaps.max(axis=2).min() > 5


@pytest.mark.parametrize("kind", DATASETS)
def test_the_names_of_overlaid_boundaries_keep_apart(kind):
    scene = generate(kind, size=60)
    for model in ("least-squares", "perceptron", "gaussian"):
        scene = add_pane(scene, model)
    figure = Figure.of(Slide(scene, View(overlay=True).framing(scene.points)))
    names = shapes(figure.plots(630, 280)[0], Label)
    centres, halves = label_boxes(figure.snapshot(0, 630, 280).viewport, names)
    overlaps = (np.abs(centres[:, None] - centres) < halves[:, None] + halves).all(axis=2)
    assert overlaps.sum() == len(names) > 0  # each with itself


def test_a_pinned_boundary_is_named_by_the_choice_that_made_it():
    slide = lesson([{"set": {"direction": "means"}}])
    pinned = pin_ghost(slide.scene, 0, None)
    changed = change_settings(pinned, 0, {"direction": "fisher"})
    moved = move_points(pinned, np.array([0]), np.array([[0.0, 9]]))
    covered, *others = (
        shapes(plot_of(slide.with_scene(s)), Label) for s in (pinned, moved, changed)
    )
    assert not covered and [label.text for (label,) in others] == ["before", "between the means"]


def test_the_picture_shows_only_what_the_beat_asks_for():
    slide = lesson([{}, {"view": {"layers": {"means": True}}}])
    assert not shapes(plot_of(slide), Markers) and not plot_of(slide).handles
    assert len(shapes(plot_of(slide.at(2)), Markers)) == 2


def test_a_beat_says_in_words_what_it_changes():
    more = {"points": [[9, 9, 1], [1, 1, 0, 0]], "remove": [2], "clear": True, "play": True}
    view = {"concealed": True, "layers": {"rings": True}, "probe": [1, 2]}
    slide = lesson([*THREE_BEATS, more, {"view": view, "set": {"direction": "means"}}])
    assert [beat_in_words(slide.at(number)) for number in (1, 3, 4, 5)] == [
        "Sets Direction to between the means.",
        "Changes the model to Logistic / softmax. Goes to step 1.",
        "Clears the board. Adds 1 point. Moves 1 point. Removes 1 point. Plays the run.",
        "Would set Direction, which Logistic / softmax does not have. Hides the answer. "
        "Shows “Ring mistakes”. Puts the probe at (1, 2).",
    ]


@pytest.mark.parametrize("share", [0.0, 0.5, 1 - 1e-16, 1.0])
def test_a_move_between_any_two_zooms_can_be_drawn(share):
    boxes = HOME, (-1e30, 1e30) * 2, (1e20, 2e20) * 2, (1, 1 + 1e-10) * 2, (-1e-30, 1e-30) * 2
    for start, end in permutations(boxes, 2):
        motion = Motion(lesson().scene, View(start), (), {}, share)
        limits = motion.view_towards(View(end)).limits
        assert is_drawable(limits) and (share < 1 or limits == end)
