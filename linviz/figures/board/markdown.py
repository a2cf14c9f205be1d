"""Markdown with formulas → paragraphs of plain runs. There is no HTML, and no link or image."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from linviz.figures.board.latex import ENVIRONMENTS
from linviz.scene.limits import MAX_LETTERS

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


@dataclass(frozen=True)
class Text:
    text: str  # a newline in it breaks the line
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True)
class Maths:
    latex: str
    is_displayed: bool = False

    @property
    def source(self) -> str:
        return f"$${self.latex}$$" if self.is_displayed else f"${self.latex}$"


@dataclass(frozen=True)
class Paragraph:
    runs: tuple[Text | Maths, ...]  # a displayed formula is alone in its paragraph
    depth: int = 0  # in lists
    bullet: str = ""  # or number, if it opens an item

    @property
    def displayed(self) -> Maths | None:
        first = self.runs[0] if self.runs else None
        return first if isinstance(first, Maths) and first.is_displayed else None


# What Markdown would not show as typed: marks, what opens a list or a comment, and spare space.
_MARKS = re.compile(
    r"[\\$*_]|&(?=#?\w+;)|^[-+](?= |\t|$)|^%|(?:(?<=^\d)|(?<=\d\d))[.)](?= |\t|$)", re.MULTILINE
)
_SPARE = re.compile(r"^[^\S\n]|[^\S\n]$|\A\n|\n\Z|(?<=\n\n)\n|\r", re.MULTILINE)
_OPENERS, _CLOSERS = (r"\(", r"\[", r"\begin"), (r"\)", r"\]", r"\end")
_ESCAPE = re.compile(r"\\([^\w\s]|_)|&#\d+;")


def escaped(text: str) -> str:
    """Markdown that shows this plain text exactly."""
    return _SPARE.sub(lambda space: f"&#{ord(space[0])};", _MARKS.sub(r"\\\g<0>", text))


def plain_text(markdown: str) -> str | None:
    """The text that `escaped` made this from, if it is such; it then needs no parser."""
    text = _ESCAPE.sub(lambda mark: mark[1] or _character(mark[0]), markdown)
    return text if escaped(text) == markdown else None


def _character(reference: str) -> str:
    return chr(int(reference[2:-1])) if len(reference) <= 8 else html.unescape(reference)


@lru_cache(maxsize=512)
def paragraphs(markdown: str) -> tuple[Paragraph, ...]:
    if (text := plain_text(markdown)) is not None or len(markdown) > MAX_LETTERS:
        parts = (markdown if text is None else text).split("\n\n")
        return tuple(Paragraph((Text(part),)) for part in parts if part.strip())
    found: list[Paragraph] = []
    depth, bullet = 0, ""
    for token in _parser().parse(_from_latex(markdown)):
        if token.type.endswith(("list_open", "list_close")):
            depth += token.nesting
        elif token.type == "list_item_open":
            bullet = f"{token.info}." if token.info else "•"
        elif token.type == "inline":
            for runs in _round_displays(list(_runs(token))):
                found.append(Paragraph(runs, depth, bullet))
                bullet = ""
    return tuple(found)


def formulas(markdown: str) -> list[Maths]:
    return [run for each in paragraphs(markdown) for run in each.runs if isinstance(run, Maths)]


@lru_cache(maxsize=512)
def summary(markdown: str, longest: int = 80) -> str:
    """Its first words, for a list. A formula is left out, unless it is a symbol or all there is."""
    runs = [run for each in paragraphs(markdown[:MAX_LETTERS]) for run in (*each.runs, Text(" "))]
    noise = r"\\link\{[^{}]*\}|\\math[a-z]+|[{}^_]"

    def short(latex: str) -> str:
        letters = re.sub(noise, "", latex)
        return letters if len(letters) <= 4 and "\\" not in letters else "…"

    text = " ".join(
        "".join(short(r.latex) if isinstance(r, Maths) else r.text for r in runs).split()
    )
    return (text if text.strip("… ") else " ".join(markdown[:longest].split()))[:longest]


def is_in_formula(before: str) -> bool:
    """Whether what follows this text would be."""
    marks = re.findall(r"\$\$?|\\[()\[\]]|\\(?:begin|end)\b|\\.", before)
    depth = sum((mark in _OPENERS) - (mark in _CLOSERS) for mark in marks)
    return depth > 0 or sum(mark[0] == "$" for mark in marks) % 2 == 1


def ends_in_formula(markdown: str) -> bool:
    """Whether one was opened and never closed. A price opens none."""
    words = (run.text for each in paragraphs(markdown) for run in each.runs if type(run) is Text)
    return is_in_formula(markdown) and not any(re.search(r"\$\d|\d\$", text) for text in words)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # imported late, as most captions need none of it
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("zero").enable(["list", "newline", "escape", "emphasis", "entity"])
    parser.use(dollarmath_plugin, double_inline=True)
    return parser.disable("math_block")


def _runs(inline: "Token") -> Iterator[Text | Maths]:
    bold = italic = 0
    for token in inline.children or ():
        bold += token.nesting * (token.tag == "strong")
        italic += token.nesting * (token.tag == "em")
        if token.type.startswith("math_inline"):
            yield Maths(token.content.strip(), token.type.endswith("double"))
        elif token.type.endswith("break"):
            yield Text("\n")
        elif token.content:
            yield Text(token.content, bold > 0, italic > 0)


def _round_displays(runs: list[Text | Maths]) -> Iterator[tuple[Text | Maths, ...]]:
    """Each displayed formula, and what comes between them."""
    between: list[Text | Maths] = []
    for run in [*runs, None]:
        if isinstance(run, Text) or (run and not run.is_displayed):
            between.append(run)
            continue
        for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
            while between and isinstance(edge := between[end], Text):
                if text := strip(edge.text):
                    between[end] = replace(edge, text=text)
                    break
                del between[end]
        yield from filter(None, [tuple(between), run and (run,)])
        between = []


_BODY = r"(?:\\.|[^\\])*?"
_BALANCED = r"(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*"  # with braces up to three deep
_STARS = dict.fromkeys(("textit", "emph", "underline", "em", "it"), "*")
_STARS |= dict.fromkeys(("texttt", "textsc", "textrm"), "")
_LATEX = re.compile(
    rf"""(?P<opening>\$\$|\\\[)(?P<displayed>{_BODY})(?:\$\$|\\\])
            (?:[ ]*\((?P<tag>[\w.,–\ -]{{1,20}})\)[ ]*$)?
    |(?P<environment>\\begin\{{(?P<name>{ENVIRONMENTS})\}}.*?\\end\{{(?P=name)\}})
    |~?\\\((?P<inline>{_BODY})\\\)
    |(?P<price>(?<=\d)\$(?=\s)|\$(?=\d[^$\\]*(?:\s\$|\$\d)))
    |~?\$(?P<dollars>(?:\\text\{{[^{{}}]*\}}|\\.|[^\\$\n]|\n(?!\n))+?)\$
    |\\(?P<style>text(?:bf|it|tt|sc|rm)|emph|underline|(?:sub)*section|paragraph)\*?
            \{{(?P<styled>{_BALANCED})\}}
    |\{{\\(?P<switch>em|it|bf)\b(?P<switched>{_BALANCED})\}}
    |(?P<spelled>\\l?dots\b(?:\{{\}})?|\\[ ,]|\\\\[ ]*$)
    |\\begin\{{(?P<list>itemize|enumerate)\}}(?P<items>.*?)\\end\{{(?P=list)\}}
    |(?P<value>\\val(?:\[\d+\])?\{{[^{{}}]*\}})
    |~?\\(?:eqref|ref|cite[pt]?)\{{(?P<reference>[^{{}}]*)\}}
    |(?P<idle>^%[^\n]*\n?|\\label\{{[^{{}}]*\}}|\\noindent\b[ ]*)
    |(?P<money>\$)
    |\\.""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def _from_latex(text: str) -> str:
    """What notes written in LaTeX have, as Markdown has it. "$5 or $6" is money."""
    return _LATEX.sub(_converted, text)


def _converted(match: re.Match[str]) -> str:
    if (displayed := match["displayed"] or match["environment"]) is not None:
        tag = rf"\tag{{{match['tag']}}}" if match["tag"] else ""
        return f"$${_one_line(displayed)}{tag}$$"
    if inline := match["inline"] or match["dollars"] or match["value"]:
        return "\u00a0" * match[0].startswith("~") + f"${_one_line(inline)}$"
    if style := match["style"] or match["switch"]:
        stars, words = _STARS.get(style, "**"), match["styled"] or match["switched"] or ""
        return f"{stars}{_from_latex(words).strip()}{stars}"
    if match["spelled"]:
        return "…" if "dots" in match[0] else " "
    if match["list"]:
        items = [_one_line(_from_latex(item)) for item in match["items"].split(r"\item")[1:]]
        marks = (f"{n}." if match["list"] == "enumerate" else "-" for n in range(1, len(items) + 1))
        return "\n\n" + "".join(map("{} {}\n".format, marks, items)) + "\n"
    if match["reference"] is not None:
        return "\u00a0" * match[0].startswith("~") + f"({escaped(match['reference'])})"
    return "" if match["idle"] else "\\$" if match["money"] or match["price"] else match[0]


def _one_line(latex: str) -> str:
    """Or a line of it that begins with a plus or a minus would be taken for a list."""
    latex = re.sub(r"(?<!\\)%[^\n]*\n", "\n", latex)
    latex = re.sub(r"\\text\{[^{}]*\}", lambda text: _out_of_text(text[0]), latex)
    return " ".join(latex.split())


def _out_of_text(text: str) -> str:
    r"""A formula inside a \text comes out of it."""
    return re.sub(r"(?<!\\)\$([^$]*)\$", r"}\1\\text{", text).replace(r"\text{}", "")


def unwrapped(pasted: str) -> str:
    """LaTeX's source is wrapped anywhere, but here a new line is a break."""
    if not re.search(r"\\[a-zA-Z(\[]", pasted):
        return pasted
    pasted = re.sub(r"(?<=[^\d\s\\]) +%[^\n]*", "", pasted)  # a comment, but not "50 %"
    pasted = re.sub(r"``(.*?)''", r"“\1”", pasted, flags=re.S).replace("---", "—")
    prose = r"^(?![ \t]*%)(?:\\.|[^%\n\\]){40,}(?<!\\\\)(?<!\$\$)(?<!\\\])\n"
    carries_on = r"(?=[ \t]*(?:[^\W\d]|\(|\\\(|\$[^$]|\\(?:emph|text|eqref)))"
    return re.sub(prose + carries_on, lambda line: line[0].rstrip() + " ", pasted, flags=re.M)
