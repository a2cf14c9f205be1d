"""A table as a LaTeX document of its own, in which users' text stays text."""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain

_ESCAPES = {
    **{symbol: "\\" + symbol for symbol in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    '"': r"\textquotedbl{}",
}
_LIGATURE = re.compile(r"([-,<>])(?=\1)")
_HANGUL = re.compile("[가-힣]")

_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,landscape,margin=15mm]{geometry}
\usepackage{array,iftex,longtable}
\ifPDFTeX\usepackage[T1]{fontenc}\fi
\setlength\tabcolsep{4pt}
\newcolumntype{P}[1]{>{\raggedright\arraybackslash}p{#1\linewidth}}"""

_STAND_IN = r"""% pdfLaTeX stops at a character that it does not know, so show its code instead.
\newcommand\standin[2]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else
  \DeclareUnicodeCharacter{#2}{[U+#2]\allowbreak}\fi\fi}"""


def text(words: str) -> str:
    letters = unicodedata.normalize("NFC", words)
    shown = "".join(_ESCAPES.get(c, c) if c.isprintable() else " " for c in letters)
    return _LIGATURE.sub(r"\1{\\kern0pt}", shown)


def number(value: float) -> str:
    digits, _, power = f"{value:.6g}".partition("e")
    return f"${digits}\\times10^{{{int(power)}}}$" if power else f"${digits}$"


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(map(number, values))})"


def table_document(
    introduction: str, columns: str, header: Sequence[str], rows: Iterable[Sequence[str]]
) -> bytes:
    """Everything given is LaTeX already. The table runs over as many pages as it needs."""
    lines = [
        r"\begin{document}",
        r"\small",
        rf"\noindent {introduction}",
        rf"\begin{{longtable}}{{{columns}}}",
        " & ".join(header) + r" \\ \hline",
        r"\endhead",
    ]
    body, used = io.BytesIO(), set[str]()
    ending = [r"\end{longtable}", r"\end{document}"]
    for line in chain(lines, (" & ".join(row) + r" \\" for row in rows), ending):
        body.write(f"{line}\n".encode())
        if not line.isascii():
            used.update(line)
    return "\n".join([_PREAMBLE, *_beyond_ascii(used), ""]).encode() + body.getbuffer()


def _beyond_ascii(used: set[str]) -> list[str]:
    letters = sorted(letter for letter in used if not letter.isascii())
    korean = "".join(_stand_in(letter) for letter in letters if _HANGUL.match(letter))
    lines = [_stand_in(letter) for letter in letters if not _HANGUL.match(letter)]
    if korean:
        lines.append(rf"\IfFileExists{{kotex.sty}}{{\usepackage{{kotex}}}}{{{korean}}}")
    return [_STAND_IN, *lines] if lines else []


def _stand_in(letter: str) -> str:
    return rf"\standin{{{letter}}}{{{ord(letter):04X}}}"
