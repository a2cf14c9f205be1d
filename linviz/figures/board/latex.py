r"""A formula's source: its rows, its limits, and linviz's own commands \val and \link."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from linviz.text import tr

# Typesetting takes twice as long for each level of nesting, so both are limited beforehand.
MOST_LETTERS, DEEPEST = 2000, 10
MOST_DECIMALS = 12

_VALUE = re.compile(r"\\val\s*(?:\[\s*(\d{1,2})\s*\])?\s*\{\s*([^{}\\]*?)\s*\}")
_LINK = re.compile(r"\\link\s*\{\s*([^{}\\]*?)\s*\}\s*(?=\{)")
_OPERATOR = re.compile(r"(?:[-+\d)]|\\cdot|\\times|\\val(?:\[\d+\])?\{[^{}]*\})(?:\s|\\[,;!])*$")
_TAG = re.compile(r"\\tag\*?\s*\{([^{}]*)\}")
_IDLE = re.compile(r"\\(?:label\s*\{[^{}]*\}|(?:nonumber|notag)(?![a-zA-Z]))")
_TOKEN = re.compile(r"\\\\(?:\s*\[[\d.-]+\s*[a-z]{2}\])?|\\[a-zA-Z]+|\\.|[{}&]", re.DOTALL)
_OPENING, _CLOSING = ("{", r"\left", r"\begin"), ("}", r"\right", r"\end")
ENVIRONMENTS = r"(?:equation|displaymath|align|aligned|gather|gathered|multline|split|eqnarray)\*?"
_WHOLE = re.compile(rf"\\begin\{{({ENVIRONMENTS})\}}((?:(?!\\end\{{\1\}}).)*)\\end\{{\1\}}", re.S)
# These define macros, which can grow without end, or reach outside the formula.
_REFUSED = re.compile(
    r"\\((?:re)?newcommand|newenvironment|[egx]?def|let|DeclareMathOperator|href|url|style|class)"
    r"(?![a-zA-Z])"
)


class FormulaError(Exception):
    """Its message tells the writer why the formula is shown as its source."""


@dataclass(frozen=True)
class Mention:
    r"""A \val."""

    name: str
    decimals: int | None = None
    is_operand: bool = False  # after a sign or a factor, or under a power: −3 must be (−3)
    is_before_stop: bool = False  # a comma or a full stop, which must not stand apart from it
    is_alone: bool = False  # the whole of its formula


@dataclass(frozen=True)
class Row:
    """One line of a displayed formula."""

    left: str  # what comes before the place at which rows line up, if they do
    right: str = ""
    tag: str = ""  # its number


@lru_cache(maxsize=1024)
def mentions(latex: str) -> tuple[Mention, ...]:
    return tuple(map(_mention, _VALUE.finditer(latex)))


@lru_cache(maxsize=1024)
def names(formula: str) -> list[str]:
    """Of all the quantities that it mentions or links."""
    return [*(each.name for each in mentions(formula)), *linked_names(formula)]


def linked_names(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(match[1] for match in _LINK.finditer(text)))


def filled(latex: str, value: Callable[[Mention], str], link: Callable[[str], str]) -> str:
    r"""With each \val replaced, and each `\link{NAME}`, whose second part stays."""
    latex = _LINK.sub(lambda match: link(match[1]), latex)
    return _VALUE.sub(lambda match: value(_mention(match)), latex)


def check(latex: str) -> None:
    """Raises FormulaError for whatever can be told without typesetting. It is quick."""
    if len(latex) > MOST_LETTERS:
        raise FormulaError(tr("A formula holds at most {most:,} characters.", most=MOST_LETTERS))
    depths = [0, *(depth for _, depth in _tokens(latex))]
    if max(depths) > DEEPEST:
        raise FormulaError(tr("A formula is nested at most {most} deep.", most=DEEPEST))
    if depths[-1] or min(depths) < 0:
        raise FormulaError(tr(r"A brace, \left or \begin has no partner."))
    if refused := _REFUSED.search(latex):
        raise FormulaError(tr("{command} cannot be used here.", command=refused[0]))
    if any((each.decimals or 0) > MOST_DECIMALS for each in mentions(latex)):
        raise FormulaError(tr("A value has at most {most} decimals.", most=MOST_DECIMALS))
    if re.search(r"\\(val|link)(?![a-zA-Z])", filled(latex, lambda _: "", lambda _: "")):
        # Translate the capitals, and keep the doubled braces.
        raise FormulaError(tr(r"Write \val{{NAME}}, \val[DECIMALS]{{NAME}} or \link{{NAME}}{{…}}."))


@lru_cache(maxsize=1024)
def rows(latex: str) -> tuple[Row, ...]:
    """The lines of an `align` or the like, each of which can then be broken if it is too long."""
    latex, tags = _IDLE.sub("", latex).strip(), ""
    while whole := _WHOLE.fullmatch(_TAG.sub("", latex).strip()):
        start, end = latex.index("}", latex.index(r"\begin")) + 1, latex.rindex(r"\end")
        tags += "".join(tag[0] for tag in _TAG.finditer(latex[:start] + latex[end:]))
        latex = latex[start : latex.rindex(rf"\end{{{whole[1]}}}")].strip()
    lines = [line for line in _split(latex, "\\\\") if line.strip()]
    return tuple(_row(line + tags * (n == len(lines))) for n, line in enumerate(lines, start=1))


def _row(line: str) -> Row:
    tags = _TAG.findall(line)
    left, *rest = _split(_TAG.sub("", line), "&")
    # In `align`, every second & begins another equation on the same line; `eqnarray` has two.
    gaps = (r"\quad " if n % 2 and len(rest) > 2 else "" for n in range(len(rest)))
    right = "".join(gap + part for gap, part in zip(gaps, rest, strict=True))
    return Row(left.strip(), right.strip(), tags[-1].strip() if tags else "")


def _split(latex: str, mark: str) -> list[str]:
    """At the marks that are outside every group."""
    parts, start = [], 0
    for token, depth in _tokens(latex):
        if depth == 0 and token[0].startswith(mark):
            parts.append(latex[start : token.start()])
            start = token.end()
    return [*parts, latex[start:]]


def _tokens(latex: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each command, brace and &, with how deeply what follows it is nested."""
    depth = 0
    for token in _TOKEN.finditer(latex):
        depth += (token[0] in _OPENING) - (token[0] in _CLOSING)
        yield token, depth


def _mention(match: re.Match[str]) -> Mention:
    before, after = match.string[: match.start()][-80:], match.string[match.end() :]
    is_operand = _OPERATOR.search(before) or after.lstrip().startswith("^")
    decimals = int(match[1]) if match[1] else None
    is_before_stop, is_alone = after.startswith((",", ".")), not (before + after).strip()
    return Mention(match[2], decimals, bool(is_operand), is_before_stop, is_alone)
