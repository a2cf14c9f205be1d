from dataclasses import asdict

import numpy as np
import pytest
import ziamath
from ziamath.nodes import Mrow

from linviz.figures.board.latex import FormulaError
from linviz.figures.board.lines import worked_line
from linviz.figures.board.values import written
from linviz.figures.figure import Figure
from linviz.ui.application import application
from linviz.ui.paint.board import BoardLayout
from linviz.ui.paint.prose import Term, Word, laid_out
from linviz.ui.paint.set_lines import set_line
from linviz.ui.paint.typesetting import _mathml, _pieces, typeset
from linviz.ui.paint.values import _glyphs, room_for, value_outline
from tests.lessons import DERIVATION, lesson


@pytest.fixture
def setting(qtbot):
    application()
    snapshot = Figure.of(lesson()).focus
    return lambda text, number=1: set_line(worked_line(number, text, snapshot))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (r"\frac{1}{" * 20 + "x" + "}" * 20, "nested at most 10 deep"),
        (r"\left(" * 20 + "x" + r"\right)" * 20, "nested at most 10 deep"),
        (r"\sqrt " * 30 + "x", "too long for its nesting"),
        (r"\sqrt{a+b+c+d+e+f+" * 9 + "x" + "}" * 9, "too long for its nesting"),
        ("x+" * 1001, "at most 2,000 characters"),
        (r"\frac{1}{2", "no partner"),
        (r"\wrong x", r"no command \\wrong"),
        ("x^", "not LaTeX"),
        (r"\newcommand{\a}{\a\a}\a", "cannot be used"),
        (r"\link{w}", "Write"),
        (r"\val[40]{w}", "at most 12 decimals"),
    ],
    ids=lambda text: text[:24],
)
def test_a_formula_that_is_wrong_or_past_a_limit_never_reaches_the_typesetter(
    source, reason, monkeypatch
):
    calls = []
    monkeypatch.setattr(ziamath, "Math", lambda *given, **_: calls.append(given))
    with pytest.raises(FormulaError, match=reason):
        typeset(source)
    assert not calls


@pytest.mark.parametrize(
    "source",
    [
        r"\operatorname{Tr}\left\{(\tilde{\mathbf X}\tilde{\mathbf W}-\mathbf T)^\top\right\}",
        r"\frac{1}{1+\exp\left(-\frac{\boldsymbol\mu}{\sqrt{1+\frac{\pi s^2}{8}}}\right)}",
        r"f(a) = \begin{cases} +1, & a \ge 0 \\ -1, & a < 0 \end{cases}",
        r"\cancel{x^T x} + \boxed{y} + \color{#ff0000}{z} + \sum_{n \in \mathcal{M}} \|\nabla E\|",
        r"\text{<=50K \& </mtext>}",
    ],
)
def test_what_a_lecturer_writes_is_typeset(source):
    assert sum(piece.width for piece in typeset(source)) > 3


@pytest.mark.parametrize(
    "inside", [r"\sum_k a", r"\prod_k a", r"\bigcup_k a", r"\int_A a", r"\|a\|_2", r"|a|_1 [b]_k"]
)
def test_brackets_are_about_as_tall_as_what_they_hold(inside):
    def height(source):
        pieces = typeset(source)
        return max(each.above for each in pieces) + max(each.below for each in pieces)

    assert height(inside) <= height(rf"\left({inside}\right)") < 1.6 * height(inside)


def test_a_bold_letter_is_upright_with_or_without_braces():
    assert typeset(r"\mathbf w")[0].svg == typeset(r"\mathbf{w}")[0].svg


def test_the_font_has_every_letter_of_a_value(qtbot):
    application()
    outlines = [path.boundingRect().getRect() for path, _ in _glyphs().values()]
    assert len(set(outlines)) > len(outlines) - 3  # a missing letter is always the same box


def test_a_value_keeps_its_room_through_a_drag(qtbot):
    application()
    room = room_for(written(np.array([0.61, 0.79])))
    for moved in ([-0.61, -0.79], [-104.3, 5.0], [0.001, 0.002], [1.0, 0.0]):
        assert room_for(written(np.array(moved)), room, in_motion=True) == room
    assert room_for(written(np.array([-0.61, -0.79])), room) == room
    assert room_for(written(np.zeros(3)), room) != room


def test_a_value_among_words_leaves_no_gap(qtbot):
    application()
    snapshot = Figure.of(lesson()).focus
    alone, in_formula = (
        next(iter(set_line(worked_line(1, text, snapshot)).rooms.values()))[0]
        for text in (r"It is $\val{accuracy}$.", r"$a = \val{accuracy}$")
    )
    assert snapshot.tally.accuracy == 1 and 0.45 < alone <= 0.5 < in_formula  # a digit is ½ em


@pytest.mark.parametrize("width", [90, 200, 375, 700])
def test_nothing_is_clipped_at_any_width(setting, width):
    long = r"$$a = " + "+".join("bcdefghijklmnop") + r" = \underbrace{qqqqqqqqqqqq}_{r} \tag{4.1}$$"
    for text in [*DERIVATION, long, "- a\n  - " + "w" * 80 + r" $\val{S_W} = \val{S_B}$ $\bad$"]:
        prose = laid_out(setting(text), width, 23, strong=True, display=1.4)
        for x, baseline, item in prose.items:
            wide, above, below = item.extent
            spare = 7 * (isinstance(item, Word) and item.text.endswith(" "))
            assert 0 <= x <= x + wide <= width + spare + 0.1, item
            assert -0.01 <= baseline - above < baseline + below <= prose.height + 0.01


def test_a_long_formula_breaks_at_a_relation_rather_than_shrink(setting):
    prose = laid_out(setting(DERIVATION[3]), 375, 23)
    terms = [(y, item) for _, y, item in prose.items if isinstance(item, Term)]
    assert len({y for y, _ in terms}) == 3 and min(item.size for _, item in terms) >= 23


def test_two_equations_break_between_them_and_brackets_can_be_broken(setting):
    prose = laid_out(setting(r"$$\mathbf{S} = \val{S_W}, \quad \mathbf{B} = \val{S_B}$$"), 300, 23)
    (first, _), (second, _) = (rect.getCoords()[1::2] for _, rect, _, _ in prose.places)
    assert first < second and len({y for _, y, _ in prose.items}) == 2
    assert [y for _, y, _ in prose.items].count(prose.items[0][1]) == 2
    terms = r"t_n \ln \pi + t_n \ln N(x_n | \mu_1, \Sigma) + (1 - t_n) \ln (1 - \pi) + (1 - t_n)"
    prose = laid_out(setting(rf"$$L = \sum_n \left\{{ {terms} \right\}}$$"), 375, 23)
    assert min(item.size for _, _, item in prose.items) >= 23


def test_a_full_board_scrolls_by_whole_lines(setting):
    lines = [setting(text, number) for number, text in enumerate(DERIVATION * 2, start=1)]
    board = BoardLayout(lines, 8, 400, 700, 23)
    assert board.scroll > 0 and board.scroll in [entry.corner.y() for entry in board.entries]
    assert board.seen(board.scroll).contains(board.entries[-1].rect)


@pytest.mark.parametrize(
    "source",
    [
        r"\frac{\mathbf{w}^\mathrm{T}\mathbf{x}_n}{\sqrt{1 + a_{n}^{2}}} - \sum_{k} \hat{t}_{nk}",
        r"\left(\frac ab\right)^2 \left\langle\frac ab\middle| c\right\rangle \left.c\right|_c",
        r"\begin{cases} \frac12 & (a) \\ b & \|\frac cd\| \end{cases} \binom{a}{b}",
        r"\overbrace{\frac ab}^c \xrightarrow{a} \widehat{ab} \boxed{\frac ab | c} \Big(\int\Big]",
    ],
)
def test_the_short_cuts_through_ziamath_change_nothing(source, monkeypatch):
    quick = typeset(source)
    monkeypatch.setattr(ziamath.styles, "asdict", asdict)
    monkeypatch.setattr(Mrow, "_get_height_nostretch", Mrow._get_height_nostretch.__wrapped__)
    assert _pieces(_mathml(source, False, ())) == quick


def test_a_number_with_no_room_on_its_row_goes_on_the_row_that_continues_it(setting):
    text = r"\begin{align} E &= a + b + c + d + e + f \tag{4.90} \\ &= 1 \end{align}"
    prose = laid_out(setting(text), 300, 23)
    (tag,) = (y for _, y, item in prose.items if isinstance(item, Word))
    first, second = sorted({y for _, y, item in prose.items if isinstance(item, Term)})
    assert tag == second > first


def test_a_value_stands_against_the_comma_after_it(setting):
    line = setting(r"$\val{J}, \val{J}$")
    gaps = [
        rect.right()
        - value_outline(line.line.values[each], rect, size, each.is_before_stop)
        .boundingRect()
        .right()
        for each, rect, size, _ in laid_out(line, 300, 23).places
    ]
    assert gaps[0] < 2 < gaps[1]


def test_a_bold_term_stands_out_in_the_newest_line_too(setting):
    words = [item for *_, item in laid_out(setting("a **term**"), 300, 23, strong=True).items]
    assert [(word.bold, word.italic) for word in words] == [(True, False), (True, True)]
