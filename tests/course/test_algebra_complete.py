"""No displayed formula of the course escapes the checks of algebra."""

import re
from importlib import import_module
from pathlib import Path

import pytest

from linviz.files.lessons import lesson_ids, load_lesson
from tests.course.algebra import assert_quoted, checks, plain

# These name something, and so have no two sides to compare.
DEFINITIONS = [
    ("classification", "t = (0, 1, 0, 0, 0)^T"),
    ("classification", "y(x) = f(w^T x + w_0)"),
    ("gaussian-features", "φ_j(x) = exp{-frac{‖x - c_j‖^2}{2s^2}}"),
    ("gaussian-features", "w_0 + w_1 φ_1 + w_2 φ_2 = 0"),
    ("losses", "ℓ = begin{cases} 1, ty ≤ 0 0, ty > 0"),
]


def displayed(say):
    """Each equation: rows and commas part them, but a row that opens with a sign carries on."""
    for _, body in re.findall(r"(?s)(\$\$|\\begin\{align\})(.*?)(?:\$\$|\\end\{align\})", say):
        body = re.sub(r"(?s)\\begin.*?\\end", lambda inner: inner[0].replace(r"\\", ""), body)
        for part in re.split(r"(?:,\s*\\quad|\\\\)(?!(?:\s|&|\\quad)*[=<>+-])", body):
            yield plain(re.sub(r"\\text\{ [^}]*\}", "", part)).rstrip(",")


def is_read_out(formula):
    """A name and its value, or arithmetic on values alone."""
    formula = re.sub(r"begin\{matrix\}[a-z()]*end\{matrix\}", "", formula)  # the names of rows
    name, *sides = re.split("[=≈]", formula)
    values = re.compile(r"(\^T|ln|[#½+→])+")
    named = values.fullmatch(name) or not re.search(r"[+∑∏∫<≤≥]|frac|(?<![a-z])-", name)
    return bool(named) and all(values.fullmatch(side) for side in sides or [name])


def test_every_displayed_formula_is_checked_or_defines_or_reads_out():
    quotes = list(DEFINITIONS)
    for path in Path(__file__).parent.glob("test_algebra_*.py"):
        for name, test in vars(import_module(f"tests.course.{path.stem}")).items():
            quotes += getattr(test, "quotes", []) if name.startswith("test_") else []
    unchecked = [
        f"{lesson}: {formula}"
        for lesson in lesson_ids()
        for beat in load_lesson(lesson).beats
        for formula in displayed(beat.say)
        if not is_read_out(formula)
        and not any(name == lesson and plain(quote) in formula for name, quote in quotes)
    ]
    assert not unchecked, "\n".join(["No check quotes these:", *unchecked])


def test_the_definitions_are_still_in_the_course():
    for lesson, quote in DEFINITIONS:
        assert_quoted(lesson, quote)


def test_a_check_fails_when_its_formula_is_not_on_the_board():
    with pytest.raises(AssertionError, match="no longer says"):
        checks("discriminant", "w^T(x_A + x_B) = 0")(lambda rng: None)()


def test_algebra_beside_a_read_out_is_not_taken_for_one():
    say = r"""So $a = b$: \begin{align} \link{J}{J} &= \frac{a}{b} \tag{4.25} \\ &= \val{J} \\
        \mathbf{w} &= \val[2]{w}, \quad a + b = \val{c} \end{align}"""
    found = {formula: is_read_out(formula) for formula in displayed(say)}
    assert found == {"J=frac{a}{b}=#": False, "w=#": True, "a+b=#": False}
