"""A deck as study notes: standard Markdown and LaTeX, with its pictures in a folder beside it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from linviz.figures.board import latex
from linviz.figures.board.lines import TRY_THIS, Line
from linviz.figures.board.markdown import Maths, Paragraph, Text, paragraphs
from linviz.figures.figure import Figure
from linviz.figures.passages import by_beat, title_of
from linviz.files.atomic import write_folder
from linviz.jobs import tracked
from linviz.scene.fitting import Fitting, fit_pane
from linviz.scene.slide import Slide
from linviz.text import tr

_SPECIAL = re.compile(r"[\\`*_\[\]<>$&#|~]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


@dataclass
class MarkdownNotes:
    draw: Callable[[Figure], bytes]  # as PNG
    fault: Callable[[Maths, Line], str]  # why a formula cannot be typeset, if it cannot
    with_notes: bool = False
    fit: Fitting = fit_pane
    _files: dict[str, bytes] = field(default_factory=dict)

    def write(self, path: Path, slides: Sequence[Slide]) -> None:
        """Each slide goes up to its beat on show. The files are written together or not at all."""
        folder = f"{path.stem}-pictures"
        blocks: list[str] = []
        for number, slide in enumerate(tracked(slides), start=1):
            blocks += self._scene(slide, number, folder)
        write_folder(
            path.parent,
            {**self._files, path.name: ("\n\n".join(blocks) + "\n").encode(errors="replace")},
        )

    def _scene(self, slide: Slide, number: int, folder: str) -> Iterator[str]:
        yield f"## {_text(title_of(slide, number))}"
        drawn = None
        for beat, passage in enumerate(by_beat(slide, self.fit), start=1):
            yield from (self._markdown(line) for line in passage.lines if line.number != TRY_THIS)
            if passage.has_picture and not (drawn and passage.looks_like(drawn)):
                name, drawn = f"{folder}/scene-{number:02}-{beat:02}.png", passage
                self._files[name] = self.draw(passage.figure)
                yield f"![{_text(passage.description)}]({quote(name)})"
            if self.with_notes and passage.notes:
                heading = _text(tr("Notes"))
                notes = f"**{heading}**\n\n{self._markdown(passage.notes)}"
                yield "\n".join(f"> {line}".rstrip() for line in notes.split("\n"))
            yield from (self._markdown(line) for line in passage.lines if line.number == TRY_THIS)

    def _markdown(self, line: Line) -> str:
        """Written afresh from what was parsed, so that nothing in it can be HTML or a link."""
        return "\n\n".join(self._paragraph(each, line) for each in paragraphs(line.text))

    def _paragraph(self, paragraph: Paragraph, line: Line) -> str:
        body = "".join(
            _styled(run) if isinstance(run, Text) else self._formula(run, line)
            for run in paragraph.runs
        )
        indent = "    " * paragraph.depth
        mark = paragraph.bullet.replace("•", "-").ljust(3) + " "
        return (indent[4:] + mark if paragraph.bullet else indent) + body.replace(
            "\n", "\n" + indent
        )

    def _formula(self, maths: Maths, line: Line) -> str:
        if self.fault(maths, line):
            return _text(maths.source)
        source = latex.filled(maths.latex, lambda each: line.values[each].latex, lambda _: "")
        # A reader that knows no formulas would take a < for the start of a tag.
        source = re.sub(r"<(?=[a-zA-Z/!?])", "< ", source).replace("](", "] (")
        if not maths.is_displayed:
            return f"${source}$"
        return f"$$\n{_standard(latex.rows(source))}\n$$"


def _standard(rows: Sequence[latex.Row]) -> str:
    """`aligned` and `gathered` work between dollars everywhere, but allow one tag in all."""
    if len(rows) == 1:
        (row,) = rows
        return f"{row.left} {row.right}".strip() + (rf" \tag{{{row.tag}}}" if row.tag else "")
    kind = "aligned" if any(row.right for row in rows) else "gathered"
    lines = (
        (f"{row.left} &{row.right}" if kind == "aligned" else row.left)
        + (rf" \qquad \text{{({row.tag})}}" if row.tag else "")
        for row in rows
    )
    return rf"\begin{{{kind}}} " + r" \\ ".join(lines) + rf" \end{{{kind}}}"


def _styled(run: Text) -> str:
    stars = "*" * (2 * run.bold + run.italic)
    return re.sub(r"\S.*\S|\S", lambda words: stars + words[0] + stars, _text(run.text))


def _text(text: str) -> str:
    """It stays text in any reader, and keeps its line breaks."""
    lines = (line.lstrip(" \t") if n else line for n, line in enumerate(text.split("\n")))
    return _SPECIAL.sub(r"\\\g<0>", "\n".join(lines)).replace("\n", "  \n")
